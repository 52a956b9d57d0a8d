//! What levels and sheets need from outside the game's folders.

use std::fs;
use std::path::{Path, PathBuf};

use kineo::prelude::*;
use kineo::tools::AssetKind;
use kineo::{LoadOptions, Picture};

use crate::command::Folder;
use crate::fixtures::{pictures, png};
use crate::{assert_ships_none_of, assets_of, games, names, shipped};

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples")
}

fn frames(assets: &Assets, path: impl AsRef<Path>) -> Vec<Picture> {
    let sheet = assets.load_sheet(path, &LoadOptions::new()).unwrap();
    sheet.frames().iter().map(CSpriteFrame::picture).collect()
}

fn picture_of_level(assets: Assets, path: &Path) -> Picture {
    let mut world = World::new(32, 32).with_assets(assets);
    let level = world.level(path).unwrap();
    world.enter(&level).unwrap();
    world.screenshot()
}

/// Every sheet and level of `game/assets` is the same for a player as it is on disk.
fn assert_loads_as_on_disk(top: &Folder, count: usize) {
    let on_disk = Assets::in_folder(top.path("game"));
    let players = assets_of(shipped(&top.path("game")));
    let (sheets, levels) = (AssetKind::SHEET.find(&on_disk, &["assets"]), AssetKind::LEVEL.find(&on_disk, &["assets"]));
    assert!(sheets.len() + levels.len() >= count, "{sheets:?} {levels:?}");
    for path in sheets {
        assert!(frames(&players, &path) == frames(&on_disk, &path), "{path:?}");
    }
    for path in levels {
        assert!(picture_of_level(players.clone(), &path) == picture_of_level(on_disk.clone(), &path), "{path:?}");
    }
}

#[test]
fn every_format_keeps_its_image_wherever_that_is_and_however_it_is_spelled() {
    for (place, stated) in [
        ("game/art/page.png", "../art/page.png"),
        ("game/art/page.png", "../Art/PAGE.png"),
        ("game/art/page.png", "../../game/art/page.png"),
        ("game/assets/backups/page.png", "backups/page.png"),
        ("game/assets/page.png", "C:/private/page.png"),
        ("game/assets/page.png", "TOP/game/assets/page.png"),
        ("private/é/page.png", "../../private/é/page.png"),
        ("private/page.png", "TOP/private/page.png"),
    ] {
        let top = Folder::new(&[(place, &fs::read(samples().join("page.png")).unwrap())]);
        let top_path = top.path("").to_str().unwrap().replace('\\', "/");
        top.write(place.replace("page.png", "secret-ending.png").replace("assets", "other").as_str(), png("a"));
        for entry in fs::read_dir(samples()).unwrap().map(Result::unwrap) {
            // A GameMaker sprite states no path: its images are beside it.
            if let Ok(text) = fs::read_to_string(entry.path())
                && !text.contains("GMSprite")
            {
                let text = text.replace("page.png", &stated.replace("TOP/", &top_path));
                top.write(&format!("game/assets/{}", entry.file_name().display()), text);
            }
        }
        println!("{stated}");
        assert_loads_as_on_disk(&top, 20);
        assert_ships_none_of(&top.path("game"), &["private", "secret-ending", "game/", &top_path]);
    }
}

#[test]
fn what_an_outside_file_names_is_shipped_in_its_turn() {
    for (folder, stated) in [("game/art", "../art"), ("private/art", "../../private/art")] {
        let top = Folder::new(&[]);
        games::copy_folder(&samples(), &top.path(folder));
        let map = fs::read_to_string(samples().join("level-map.tmx")).unwrap();
        top.write(
            "game/assets/a.tmx",
            map.replace("\"level-", &format!("\"{stated}/level-")).replace("\"page", &format!("\"{stated}/page")),
        );
        for name in ["run_1.png", "run_2.png", "walk/a_1.png", "walk/a_2.png", "plain.png", "running.png"] {
            top.write(&format!("{folder}/{name}"), png("ab"));
        }
        top.write(&format!("{folder}/plain.json"), r#"{"grid": {"width": 1, "height": 1}}"#);
        top.write(&format!("{folder}/walk/invoice.txt"), "");
        let sources = ["pixi-0.json", "darkfunction.anim", "aseprite-grey.aseprite", "run", "walk", "plain.json"];
        for (index, source) in sources.iter().enumerate() {
            top.write(&format!("game/assets/{index}.kineo.json"), format!(r#"{{"source": "{stated}/{source}"}}"#));
        }
        assert_loads_as_on_disk(&top, 7);
        assert_ships_none_of(&top.path("game"), &["private", "invoice", "running", "sparrow"]);
    }
}

#[test]
fn a_rewritten_path_is_right_in_any_encoding_and_with_any_character() {
    let xml = r#"<sheet image="../../private/a &amp; &#233;.png"/>"#;
    let json = r#"/* "a */ {"image": "..\\..\\private\/a & \u00e9.png"}"#;
    let latin = b"<?xml version='1.0' encoding='ISO-8859-1'?><sheet image='../../private/a &amp; \xe9.png'/>";
    let wide = |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes));
    let top = Folder::new(&[
        ("private/a & é.png", &png("ab")),
        ("game/assets/a.xml", xml.as_bytes()),
        ("game/assets/b.xml", &wide(xml)),
        ("game/assets/c.json", json.as_bytes()),
        ("game/assets/d.xml", latin),
    ]);
    let players = assets_of(shipped(&top.path("game")));
    for name in ["a.xml", "b.xml", "c.json", "d.xml"] {
        let sheet = players.load_sheet(format!("assets/{name}"), &LoadOptions::new()).unwrap();
        assert_eq!(pictures(sheet.frames()), ["ab"]);
    }
    assert_ships_none_of(&top.path("game"), &["private"]);
}

#[test]
fn a_map_keeps_its_classes_wherever_its_project_is() {
    for project in ["game/assets/a.tiled-project", "game/a.tiled-project", "a.tiled-project"] {
        let top = Folder::new(&[]);
        games::copy("outside-files", &top.path("game"));
        fs::rename(top.path("game/game.tiled-project"), top.path(project)).unwrap();
        let level = assets_of(shipped(&top.path("game"))).level("assets/level.tmx").unwrap();
        let bridge = level.objects().find(|object| object.kind == "Bridge").unwrap();
        assert_eq!(bridge.properties.flag("solid"), Some(true), "{project}");
    }
}

#[test]
fn a_level_that_a_property_leads_to_is_shipped() {
    let top = Folder::new(&[]);
    games::copy("outside-files", &top.path("private"));
    let door = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><properties>
        <property name="next" type="file" value="../../private/assets/level.tmx"/></properties></map>"#;
    top.write("game/assets/a.tmx", door);
    let players = assets_of(shipped(&top.path("game")));
    let first = players.level("assets/a.tmx").unwrap();
    let next = players.level(first.properties().text("next").unwrap()).unwrap();
    assert!(next.objects().any(|object| object.properties.flag("solid") == Some(true)));
    assert_ships_none_of(&top.path("game"), &["private", "outside-image"]);
}

#[test]
fn the_separate_levels_of_an_ldtk_project_count_their_paths_from_it() {
    let top = Folder::new(&[
        ("game/assets/world/a.ldtkl", br#"{"layerInstances": [{"__tilesetRelPath": "../../private/a.png"}]}"#),
        ("private/a.png", b""),
    ]);
    assert_eq!(names(&top.path("game")), ["_outside/1/a.png", "assets/world/a.ldtkl"]);
    assert!(games::holds(&shipped(&top.path("game"))[1].1, r#""../_outside/1/a.png""#));
}

#[test]
#[cfg(unix)]
fn a_path_that_leaves_a_linked_folder_leads_where_it_does_on_disk() {
    let top = Folder::new(&[("shared/sheets/a.xml", br#"<sheet image="../a.png"/>"#), ("shared/a.png", &png("ab"))]);
    top.write("game/assets/a.png", png("cd"));
    std::os::unix::fs::symlink("../../shared/sheets", top.path("game/assets/sheets")).unwrap();
    assert_loads_as_on_disk(&top, 2);
}

#[test]
fn no_damage_to_a_file_stops_it_being_shipped() {
    let mut random = fastrand::Rng::with_seed(1);
    let game = Folder::new(&[]);
    let mut paths = Vec::from_iter(fs::read_dir(samples()).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    // A `.meta` is shipped only if it still makes sprites.
    paths.retain(|path| path.extension().is_none_or(|ending| ending != "meta"));
    for _ in 0..40 {
        for path in &paths {
            let mut bytes = fs::read(path).unwrap();
            bytes.truncate(random.usize(..=bytes.len()));
            for _ in 0..4 {
                let at = random.usize(..=bytes.len());
                let piece = random.choice(["\"", "\\", "<", ">", "'", "/*", "é", "&#", "}", "<!--", "\\é"]).unwrap();
                bytes.splice(at..at, piece.bytes());
            }
            game.write(&format!("assets/{}", path.file_name().unwrap().display()), bytes);
        }
        assert_eq!(shipped(&game.path("")).len(), paths.len());
    }
}

#[test]
fn a_level_with_an_ending_of_its_own_keeps_its_image() {
    let game = Folder::new(&[]);
    games::copy("outside-files", &game.path(""));
    fs::rename(game.path("assets/outside-image.tmx"), game.path("assets/a.level")).unwrap();
    assets_of(shipped(&game.path(""))).level("assets/a.level").unwrap();
}

#[test]
fn ten_times_the_documents_in_a_folder_take_about_ten_times_the_allocations() {
    let documents = ["{}", r#"{"image": "gone.png"}"#, r#"{"source": "run"}"#, "<map/>"];
    for document in documents {
        let [few, many] = [20, 200].map(|count| {
            let game = Folder::new(&[]);
            for number in 0..count {
                game.write(&format!("assets/{number}.json"), document);
            }
            allocation_counter::measure(|| assert_eq!(names(&game.path("")).len(), count)).count_total
        });
        assert!(many < 12 * few, "{document}: {few}, then {many}");
    }
}

#[test]
fn a_font_ships_its_pages_and_fallbacks_from_anywhere_and_without_the_authors_paths() {
    let font = fs::read_to_string(samples().join("font-text.fnt")).unwrap();
    let folder = Folder::new(&[
        ("game/assets/fonts/far.fnt", font.replace("page.png", "../../../secret/page.png").as_bytes()),
        ("game/assets/fonts/near.fnt", font.replace("page.png", r"C:\Users\secret\near.png").as_bytes()),
        ("game/assets/fonts/near.png", &png("ab.. cdef ..gh ..ij")),
        (
            "game/assets/fonts/all.font.json",
            br#"{"source": "far.fnt", "fallbacks": ["../../../secret/a.ttf", "built-in"]}"#,
        ),
        ("game/assets/fonts/binary.fnt", &fs::read(samples().join("font-binary.fnt")).unwrap()),
        ("game/assets/fonts/page.png", &png("ab.. cdef ..gh ..ij")),
        ("secret/page.png", &png("ab.. cdef ..gh ..ij")),
        ("secret/a.ttf", &fs::read(samples().join("font-pixel.ttf")).unwrap()),
    ]);
    let home = folder.path("game");
    assert_ships_none_of(&home, &["secret"]);
    let assets = assets_of(shipped(&home));
    assert!(["far", "near", "binary"].iter().all(|name| assets.font(name).unwrap().has('A')));
    assert_eq!(GameObject2D::text("oz").with_font(&assets.font("all").unwrap()).size().x, 7.0);
    assert_eq!(assets.warnings(), []);
}

#[test]
fn the_normal_map_of_an_image_outside_the_games_folders_goes_with_it() {
    let normals = crate::fixtures::encode(&Picture::filled(2, 1, Color::rgb(128, 128, 255)), image::ImageFormat::Png);
    for suffix in ["_n", "_normal", "_Normals", "-n", "-normal"] {
        let top = Folder::new(&[
            ("game/assets/hero.json", br#"{"image": "../../art/hero.png"}"#),
            ("art/hero.png", &png("ab")),
            (&format!("art/hero{suffix}.png"), &normals),
            ("art/villain_n.png", &normals),
        ]);
        let sheet = assets_of(shipped(&top.path("game"))).load_sheet("assets/hero.json", &LoadOptions::new()).unwrap();
        assert_eq!((sheet.files().len(), names(&top.path("game")).len()), (3, 3), "{suffix}");
    }
}

#[test]
fn a_world_ships_its_maps_and_a_map_its_object_types_wherever_they_are() {
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup><object type="slime"/></objectgroup></map>"#;
    let types =
        r#"<objecttypes><objecttype name="slime"><property name="speed" default="40"/></objecttype></objecttypes>"#;
    let door = r#"<properties><property name="to" type="file" value="../far/b.world"/></properties><objectgroup>"#;
    let top = Folder::new(&[
        ("game/assets/a.world", br#"{"maps": [{"fileName": "../../maps/one.tmx"}, {"fileName": "two.tmx"}]}"#),
        ("game/assets/two.tmx", map.replace("<objectgroup>", door).as_bytes()),
        ("game/objecttypes.xml", types.as_bytes()),
        ("game/far/b.world", br#"{"patterns": [{"regexp": "(\\d)_(\\d)"}]}"#),
        ("game/far/0_0.tmx", map.as_bytes()),
        ("maps/one.tmx", map.as_bytes()),
        ("maps/a.tiled-project", br#"{"objectTypesFile": "../kinds/all.xml"}"#),
        ("kinds/all.xml", types.replace("40", "7").as_bytes()),
    ]);
    let players = assets_of(shipped(&top.path("game")));
    for (world, name, speed) in
        [("assets/a.world", "one", 7.0), ("assets/a.world", "two", 40.0), ("far/b.world", "0_0", 40.0)]
    {
        let level = players.level_in(world, name).unwrap();
        assert_eq!(level.objects().next().unwrap().properties.number("speed"), Some(speed), "{name}");
    }
}
