//! `add`: downloads of every shape, and archives that must be refused.

use std::io::{Cursor, Write};

use kineo::{Body, Picture, SpriteSheet};
use zip::write::SimpleFileOptions;

use crate::command::Folder;
use crate::fixtures::png;

fn case(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/cases/art-{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A pack with a knight in strips, a slime in loose frames, previews and a licence.
fn pack() -> Vec<u8> {
    let [idle, run] = ["idle", "run"].map(|name| case(&format!("padded-canvas/hero/{name}.png")));
    let frame = case("version-suffix/hero/scout-idle-00-2.1.png");
    zip_of(&[
        ("Tiny Pack/LICENSE.txt", b"CC0"),
        ("Tiny Pack/Preview.png", &png("ab")),
        ("Tiny Pack/GIFs/knight_run.gif", include_bytes!("../samples/bare-film.gif")),
        ("Tiny Pack/Sprites/01-Knight/Knight_Idle.png", &idle),
        ("Tiny Pack/Sprites/01-Knight/Knight_Walking.png", &run),
        ("Tiny Pack/Sprites/01-Knight/Knight_Attack1.png", &idle),
        ("Tiny Pack/Sprites/01-Knight/Knight_Double Jump.png", &idle),
        ("Tiny Pack/Sprites/01-Knight/Knight_Spritesheet.png", &run),
        ("Tiny Pack\\Sprites\\Slime\\idle\\1.png", &frame),
        ("Tiny Pack\\Sprites\\Slime\\idle\\2.png", &frame),
        ("Tiny Pack\\Sprites\\Slime\\hop\\1.png", &frame),
        ("__MACOSX/Tiny Pack/._Preview.png", b"junk"),
    ])
}

fn added(folder: &Folder, name: &str) -> SpriteSheet {
    let sheet = SpriteSheet::load(folder.path(&format!("sprites/{name}.json"))).unwrap();
    assert_eq!(sheet.warnings(), []);
    sheet
}

fn summary(sheet: &SpriteSheet) -> Vec<(&str, usize, Option<u32>)> {
    sheet.animations().iter().map(|it| (it.name(), it.frames().len(), it.repeat())).collect()
}

#[test]
fn a_zip_gives_each_character_a_descriptor_that_needs_no_guess() {
    let folder = Folder::new(&[("tiny.zip", &pack())]);
    let said = folder.ok("add tiny.zip").stdout;
    let knight = added(&folder, "knight");
    assert_eq!(summary(&knight), [("attack", 4, Some(1)), ("jump", 4, Some(1)), ("idle", 4, None), ("run", 6, None)]);
    assert!(knight.frames().iter().all(|frame| frame.pivot() == kineo::vec2(38.0, 52.0)));
    assert_eq!(Body::from_box(&knight, "hurt").unwrap().rect().max().y, 0.0);
    assert_eq!(summary(&added(&folder, "slime")), [("jump", 1, Some(1)), ("idle", 2, None)]);

    for line in ["was `Walking`", r#"world.sheet("knight")?"#, "tiny.zip/Tiny Pack/Sprites/01-Knight", "Preview.png"] {
        assert!(said.contains(line), "{line}: {said}");
    }
    assert!(said.contains("assets/licenses/tiny/: `LICENSE.txt`"), "{said}");
    let files = folder.files();
    assert_eq!(files["assets/licenses/tiny/LICENSE.txt"], b"CC0");
    let is_unwanted =
        |name: &&String| ["Preview", "gif", "Spritesheet", ".kineo-add"].iter().any(|it| name.contains(it));
    assert_eq!(files.keys().find(is_unwanted), None);
    assert!(folder.ok("check").stdout.contains("0 errors, 0 warnings"));
}

#[test]
fn a_name_takes_the_main_character_and_pick_takes_another() {
    let folder = Folder::new(&[("tiny.zip", &pack())]);
    assert!(folder.ok("add tiny.zip --as player").stdout.contains("It also holds `slime`"));
    folder.ok("add tiny.zip --pick slime --as blob --faces-left");
    assert_eq!(added(&folder, "player").animations().len(), 4);
    assert!(added(&folder, "blob").animations().iter().all(|sprite| sprite.faces_left()));
    assert!(!folder.path("sprites/knight.json").exists());
    folder.refuses("add tiny.zip --pick dragon", "it holds `knight`, `slime`");
    folder.fails("add tiny.zip --as ../a", 2, "letters, digits");
}

#[test]
fn nothing_is_replaced_or_hidden() {
    let folder = Folder::new(&[("tiny.zip", &pack()), ("sprites/Slime.aseprite", b"mine")]);
    folder.refuses("add tiny.zip --as slime", "first delete or rename `sprites/Slime.aseprite`");
    assert!(folder.ok("add tiny.zip").stdout.contains("as the game has those names: `slime`"));
    assert!(!folder.path("sprites/slime.json").exists());
    folder.refuses("add tiny.zip", "nothing is replaced");

    let folder = Folder::new(&[("tiny.zip", &pack()), ("assets/licenses/tiny/LICENSE.txt", b"another")]);
    folder.ok("add tiny.zip");
    assert_eq!(folder.read("assets/licenses/tiny/LICENSE.txt"), b"another");
    assert_eq!(folder.read("assets/licenses/tiny_2/LICENSE.txt"), b"CC0");
}

#[test]
fn characters_in_one_folder_are_told_apart_by_the_starts_of_their_names() {
    let strip = case("padded-canvas/hero/idle.png");
    let names =
        ["orc_idle", "orc_crouch_walk", "orc_run", "orc2_idle", "orc2_run", "coin"].map(|it| format!("in/{it}.png"));
    let folder = Folder::new(&names.each_ref().map(|name| (name.as_str(), &strip[..])));
    folder.ok("add in");
    assert_eq!(["orc", "orc2", "coin"].map(|name| added(&folder, name).animations().len()), [3, 2, 1]);
}

#[test]
fn one_image_of_unnamed_rows_gets_names_for_standing_and_running() {
    let folder = Folder::new(&[("in/fox.png", &case("unnamed-rows/hero.png"))]);
    assert!(folder.ok("add in/fox.png").stdout.contains("`idle` and `run` are guesses"));
    assert_eq!(summary(&added(&folder, "fox")), [("idle", 4, None), ("run", 6, None), ("row_2", 8, None)]);
    assert_eq!(folder.read("sprites/fox/fox.png"), folder.read("in/fox.png"));
}

#[test]
fn a_described_sheet_keeps_its_pixels_and_timing_without_its_download() {
    let art = include_bytes!("../samples/aseprite-layers.aseprite");
    let folder = Folder::new(&[("in/bat.aseprite", art)]);
    folder.ok("add in");
    let facts = |sheet: SpriteSheet| -> Vec<(Picture, _)> {
        sheet.frames().iter().map(|it| (it.picture(), it.duration())).collect()
    };
    let before = facts(SpriteSheet::load(folder.path("in/bat.aseprite")).unwrap());
    std::fs::remove_dir_all(folder.path("in")).unwrap();
    assert_eq!(facts(added(&folder, "bat")), before);
}

#[test]
fn a_level_comes_with_its_tileset_and_a_sound_with_its_name() {
    let map = map("../art/tiles.png", "");
    let files =
        [("cave/maps/one.tmx", map.as_bytes()), ("cave/art/tiles.png", &png("ab")), ("cave/Big Coin.WAV", WAVE)];
    let folder = Folder::new(&[("cave.zip", &zip_of(&files))]);
    let said = folder.ok("add cave.zip").stdout;
    assert!(
        said.contains(r#"world.level("assets/levels/cave/maps/one.tmx")"#)
            && said.contains(r#"play_sound("big_coin")"#)
    );
    assert!(folder.ok("check").stdout.contains("0 errors"));
    assert!(!folder.path("sprites").exists(), "the tileset's image is no sheet");
}

#[test]
fn a_level_of_another_engine_gets_a_sidecar_with_which_any_game_can_play_it() {
    use kineo::prelude::*;

    use crate::maps::{layer, objects, tiles_png};
    let rows = |last: &str| "............ ".repeat(7) + last;
    let layers = [
        objects("things", r#"<object id="1" name="Spawn point" x="20" y="40"><point/></object>"#),
        layer("background", &"bbbbbbbbbbbb ".repeat(8), ""),
        layer("Tile Layer 2", &rows("aaaaaaaaaaaa"), ""),
    ];
    let level = crate::maps::map((12, 8), "", &layers);
    let world_file =
        br#"{"maps": [{"fileName": "one.tmx", "x": 0, "y": 0}, {"fileName": "two.tmx", "x": 96, "y": 0}]}"#;
    let files = [("in/one.tmx", level.as_bytes()), ("in/two.tmx", level.as_bytes()), ("in/all.world", world_file)];
    let folder = Folder::new(&files);
    folder.write("in/tiles.png", tiles_png());
    let said = folder.ok("add in").stdout;
    assert!(said.contains("starts at `Spawn point`") && said.contains("assets/levels/in/one.tmx.level.json"), "{said}");
    assert_eq!(folder.read("assets/levels/in/one.tmx"), level.as_bytes());
    assert!(folder.path("assets/levels/in/two.tmx.level.json").exists());
    let checked = folder.ok("check");
    assert!(checked.stdout.contains("0 errors") && !checked.stderr.contains("level.json"), "{}", checked.stderr);

    let mut world = World::new(96, 64).with_assets(Assets::in_folder(folder.path("")));
    let start = crate::maps::enter(&mut world, "assets/levels/in/all.world").start().unwrap();
    let hero = GameObject2D::rectangle(4.0, 4.0).at(start.x, start.y);
    let hero = world.spawn(hero.with_body(Body::new(4.0, 4.0)));
    (0..60).for_each(|_| world.step(&Tick::hz(60)));
    assert_eq!(world[hero].position, vec2(20.0, 56.0));
    assert!(world.screenshot().pixels().contains(&Color::WHITE), "the hero is in front of the background");
}

#[test]
fn a_level_with_large_tiles_comes_with_settings_that_suit_them() {
    let level = br#"<map orientation="orthogonal" width="2" height="1" tilewidth="48" tileheight="48">
        <tileset firstgid="1" name="a" tilewidth="48" tileheight="48"><image source="a.png"/></tileset>
        <layer name="solid" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
    let tile = crate::fixtures::encode(&Picture::filled(48, 48, kineo::Color::WHITE), image::ImageFormat::Png);
    let folder = Folder::new(&[("in/big.tmx", &level[..]), ("in/a.png", &tile)]);
    let said = folder.ok("add in/big.tmx").stdout;
    assert!(said.contains("to 960 and 540"), "{said}");
    folder.write("player.json", said.lines().find(|line| line.contains("run_speed")).unwrap());
    let world = kineo::World::new(1, 1).with_assets(kineo::Assets::in_folder(folder.path("")));
    let settings = world.settings::<kineo::PlatformerSettings>("player.json").unwrap().get();
    assert_eq!((settings.run_speed, settings.jump_height, settings.time_to_apex), (330.0, 162.0, 0.4));
}

#[test]
fn an_archive_cannot_write_outside_the_game_or_take_files_from_there() {
    let art = png("a");
    for name in ["../evil.png", "a/../../evil.png", "/tmp/evil.png", "..\\evil.png", "C:\\evil.png"] {
        Folder::new(&[("a.zip", &zip_of(&[("hero.png", &art), (name, &art)]))]).refuses("add a.zip", "leads out of it");
    }
    let descriptor = br#"{"image": "../../../private.png", "grid": {"width": 1, "height": 1}}"#;
    let folder = Folder::new(&[("a.zip", &zip_of(&[("hero.json", descriptor)])), ("private.png", &art)]);
    folder.refuses("add a.zip", "outside the archive");

    let mut linked = zip::ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("hero.png", folder.path("private.png").to_str().unwrap(), SimpleFileOptions::default()).unwrap();
    folder.write("b.zip", linked.finish().unwrap().into_inner());
    folder.refuses("add b.zip", "nothing here that can be added");
}

#[test]
fn an_archive_cannot_unpack_past_the_limit_or_past_the_size_that_it_states() {
    let honest = zip_of(&[("hero.png", &[0; 100_000])]);
    for (stated, cause) in [(2_000_000_000_u32, "limit of 1 GiB"), (10, "cannot be unpacked")] {
        let mut zip = honest.clone();
        // The size is at byte 24 of an entry in the archive's directory.
        let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&stated.to_le_bytes());
        Folder::new(&[("a.zip", &zip)]).refuses("add a.zip", cause);
    }
}

#[test]
fn a_damaged_archive_gives_an_error_or_is_added_but_never_panics() {
    let whole = zip_of(&[("hero/idle.png", &png("a")), ("hero/run.png", &png("b"))]);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut zip = whole.clone();
        zip[random.usize(..whole.len())] = random.u8(..);
        let outcome = Folder::new(&[("a.zip", &zip)]).run("add a.zip");
        assert!(matches!(outcome.status, Some(0 | 1)), "{outcome:?}");
    }
    Folder::new(&[("a.zip", &whole[..whole.len() / 2])]).refuses("add a.zip", "download it again");
    Folder::new(&[("a.rar", b"Rar!....")]).refuses("add a.rar", "a RAR archive");
}

#[test]
fn a_broken_file_is_passed_over_with_a_warning_unless_it_is_all_there_is() {
    let folder = Folder::new(&[("in/coin.png", &png("a")), ("in/gem.png", b"not an image")]);
    folder.refuses("add in/gem.png", "gem.png");
    assert!(folder.ok("add in").stderr.contains("passed over in/gem.png"));
    folder.refuses("add .", "holds the game itself");
}

#[test]
fn another_engines_character_is_stood_on_its_feet_and_needs_none_of_its_project() {
    let folder = Folder::new(&[]);
    let scene = format!("{}/tests/cases/art-godot-scene/actors/scout.tscn", env!("CARGO_MANIFEST_DIR"));
    assert!(folder.command("add").arg(scene).output().unwrap().status.success());
    let scout = added(&folder, "scout");
    assert_eq!(summary(&scout), [("idle", 2, None), ("run", 3, None)]);
    let frame = &scout.animations()[0].frames()[0];
    assert_eq!((frame.pivot().y, frame.duration().as_millis()), (frame.opaque_bounds().unwrap().max().y, 200));
}

#[test]
fn an_attack_plays_once_whatever_its_file_says_and_missing_moves_are_pointed_out() {
    let descriptor = br#"{"grid": {"width": 1, "height": 1}, "animations": [{"name": "Stand", "frames": [0]},
        {"name": "Slash", "frames": [1]}, {"name": "jump", "frames": [0]}, {"name": "wave", "repeat": 2, "frames": [0]}]}"#;
    let folder = Folder::new(&[("in/elf.json", descriptor), ("in/elf.png", &png("ab")), ("in/sky.png", &png("c"))]);
    let said = folder.ok("add in --as hero").stdout;
    let expected = [("idle", 1, None), ("attack", 1, Some(1)), ("jump", 1, None), ("wave", 1, Some(2))];
    assert_eq!(summary(&added(&folder, "hero")), expected);
    assert!(said.contains("No animation is named as a run") && said.contains("draw a box `sword`"), "{said}");
}

#[test]
fn a_tall_character_gets_the_line_that_shrinks_it() {
    let giant = png(&["..aaaa.."; 60].join(" "));
    let folder = Folder::new(&[("giant/idle.png", &giant), ("giant/run.png", &giant)]);
    assert!(folder.ok("add giant").stdout.contains(".scaled(0.50).with_body(Body::new(2.0, 27.0))"));
}

#[test]
fn it_does_not_run_in_a_folder_inside_a_game_and_a_zip_is_no_sheet() {
    let folder = Folder::new(&[("Cargo.toml", b""), ("sprites/a.png", &png("a")), ("tiny.zip", &pack())]);
    let outcome = crate::command::Outcome::of(folder.command("add ../tiny.zip").current_dir(folder.path("sprites")));
    assert!(outcome.status == Some(1) && outcome.stderr.contains("a folder inside a game"), "{outcome:?}");
    folder.refuses("inspect tiny.zip", "give it to `kineo add`");
}

fn game_maker_sprite(name: &str, frame: &str) -> String {
    format!(
        r#"{{"resourceType": "GMSprite", "name": "{name}", "playbackSpeed": 8, "frames": [{{"name": "{frame}"}}]}}"#
    )
}

/// A GameMaker sprite of one frame, with the layer that GameMaker keeps beside it.
fn write_game_maker_sprite(folder: &Folder, path: &str) {
    let name = path.rsplit('/').next().unwrap();
    folder.write(&format!("{path}/{name}.yy"), game_maker_sprite(name, "f"));
    folder.write(&format!("{path}/f.png"), png(".a. aaa"));
    folder.write(&format!("{path}/layers/f/layer.png"), png(".a. aaa"));
}

/// Unity's `.meta` file that cuts the top of an image into two sprites of 2×3, and a clip that plays them.
fn unity_files(guid: char, clip: &str) -> [String; 2] {
    [include_str!("../samples/unity.png.meta"), include_str!("../samples/unity-run.anim")]
        .map(|text| text.replace("guid: a", &format!("guid: {guid}")).replace("unity-run", clip))
}

fn write_unity_strip(folder: &Folder, image: &str, guid: char, clip: &str) {
    let [meta, text] = unity_files(guid, clip.rsplit('/').next().unwrap());
    folder.write(&format!("{image}.png"), png(&["aabbcccc"; 8].join(" ")));
    folder.write(&format!("{image}.png.meta"), meta.replace("hero_", &format!("{guid}_")));
    folder.write(&format!("{clip}.anim"), text);
}

fn descriptors(folder: &Folder) -> Vec<String> {
    folder.files().keys().filter_map(|it| Some(it.strip_prefix("sprites/")?.strip_suffix(".json")?.into())).collect()
}

const WAVE: &[u8] = include_bytes!("../../assets/sounds/coin.wav");

/// A map of one tile from that image. `more` is put after its layer.
fn map(image: &str, more: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="t" tilewidth="1" tileheight="1"><image source="{image}"/></tileset>
        <layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer>{more}</map>"#
    )
}

#[test]
fn a_download_that_is_one_character_still_brings_its_licence_sounds_and_levels() {
    let [unity, game_maker] = [(); 2].map(|()| Folder::new(&[("elf/LICENSE.txt", b"CC0"), ("elf/step.wav", WAVE)]));
    write_unity_strip(&unity, "elf/a", '1', "elf/Idle");
    write_unity_strip(&unity, "elf/b", '2', "elf/Run");
    unity.write("elf/cave.tmx", map("a.png", ""));
    write_game_maker_sprite(&game_maker, "elf/idle");
    write_game_maker_sprite(&game_maker, "elf/run");
    for folder in [&unity, &game_maker] {
        assert!(folder.ok("add elf").stdout.contains("Its licence is in assets/licenses/elf/: `LICENSE.txt`"));
        assert_eq!(folder.read("assets/sounds/step.wav"), WAVE);
        assert_eq!(descriptors(folder), ["elf"]);
    }
    assert!(unity.path("assets/levels/elf/cave.tmx").exists());
}

#[test]
fn a_game_maker_project_gives_its_characters_whole_and_none_of_its_layers() {
    let folder = Folder::new(&[]);
    for name in ["s_orc_idle", "s_orc_walk", "s_orc_start_running", "sBatIdle", "sBatFly", "spr_door"] {
        write_game_maker_sprite(&folder, &format!("game/project/sprites/{name}"));
    }
    folder.write("game/project/icon.png", png("a"));
    folder.ok("add game");
    assert_eq!(descriptors(&folder), ["bat", "door", "icon", "orc"]);
    assert_eq!(summary(&added(&folder, "orc")), [("idle", 1, None), ("start_running", 1, None), ("run", 1, None)]);
}

#[test]
fn images_that_are_joined_keep_the_cuts_and_the_clips_that_unity_gave_them() {
    for (other_art, path) in [("in/coin.png", "in"), ("in/Assets/art/coin.png", "in"), ("in/coin.png", "in/Assets/art")]
    {
        let folder = Folder::new(&[(other_art, &png("a"))]);
        write_unity_strip(&folder, "in/Assets/art/orc_idle", '1', "in/Assets/clips/orc/Idle");
        write_unity_strip(&folder, "in/Assets/art/orc_run", '2', "in/Assets/clips/orc/Run");
        folder.ok(&format!("add {path} --as orc"));
        let orc = added(&folder, "orc");
        let run = orc.animation("run").unwrap();
        let frames = Vec::from_iter(run.frames().iter().map(|it| (it.width(), it.height(), it.duration().as_millis())));
        assert_eq!(frames, [(2, 3, 250), (2, 3, 125)], "{other_art}, {path}");
    }
}

#[test]
fn things_whose_names_differ_only_in_a_number_are_not_taken_for_copies() {
    let level = map("../tiles.png", "");
    let folder = Folder::new(&[("in/tiles.png", &png("ab"))]);
    for number in ["1", "2"] {
        folder.write(&format!("in/maps/{number}.tmx"), &level);
        folder.write(&format!("in/music/0{number}.wav"), WAVE);
        folder.write(&format!("in/orcs/{number}/idle.png"), png(".a."));
        folder.write(&format!("in/orcs/{number}/run.png"), png(".b."));
    }
    assert!(!folder.ok("add in").stdout.contains("Left out"));
    assert_eq!(descriptors(&folder), ["orcs_1", "orcs_2"]);
    for file in ["levels/in/maps/1.tmx", "levels/in/maps/2.tmx", "sounds/music_01.wav", "sounds/music_02.wav"] {
        assert!(folder.path(&format!("assets/{file}")).exists(), "{file}");
    }
}

#[test]
fn of_a_levels_images_only_a_character_that_an_object_shows_is_a_sheet_too() {
    let object = r#"<objectgroup name="o"><object id="1" gid="1" x="0" y="1" width="1" height="1"/></objectgroup>"#;
    for (more, expected) in [("", &[][..]), (object, &["fox"])] {
        let level = map("fox.png", more);
        let folder = Folder::new(&[("in/a.tmx", level.as_bytes()), ("in/fox.png", &case("unnamed-rows/hero.png"))]);
        folder.ok("add in");
        assert_eq!(descriptors(&folder), expected);
    }
}

#[test]
fn a_level_keeps_a_tileset_from_a_hidden_folder() {
    let folder = Folder::new(&[("in/a.tmx", map(".art/t.png", "").as_bytes()), ("in/.art/t.png", &png("ab"))]);
    folder.ok("add in");
    assert!(kineo::Level::load(folder.path("assets/levels/in/a.tmx")).is_ok());
}

#[test]
fn a_tileset_beside_a_ladder_is_no_copy_of_it() {
    let [strip, tile] = ["abab", "c"].map(png);
    let folder = Folder::new(&[("in/world/ladder.png", &strip), ("in/world/tileset.png", &tile)]);
    assert!(!folder.ok("add in").stdout.contains("Left out"));
    assert!(descriptors(&folder).contains(&"tileset".into()));
}

#[test]
fn a_grid_of_solid_cells_or_a_background_is_no_character() {
    let folder = Folder::new(&[("gray.png", &png("abcd efgh ijkl mnop"))]);
    assert!(!folder.ok("add gray.png --grid 2x2").stdout.contains("guesses"));
    folder.write("in/Background/fox.png", case("unnamed-rows/hero.png"));
    assert!(!folder.ok("add in").stdout.contains("guesses"));
}

#[test]
fn a_move_that_is_drawn_for_both_sides_stays_a_pair_and_turns_on_the_spot() {
    let descriptor = br#"{"grid": {"width": 10, "height": 2}, "animations": [{"name": "stand", "frames": [0]},
        {"name": "walkRight", "frames": [0]}, {"name": "walkLeft", "frames": [1]}]}"#;
    let art = png(".aa..............aa. .aa..............aa.");
    let folder = Folder::new(&[("in/elf.json", descriptor), ("in/elf.png", &art)]);
    folder.ok("add in");
    let facts = |name| {
        let sheet = added(&folder, name);
        Vec::from_iter(
            sheet.animations().iter().map(|it| (it.name().to_owned(), it.faces_left(), it.frames()[0].pivot().x)),
        )
    };
    assert_eq!(facts("elf"), [("idle".into(), false, 2.0), ("run".into(), false, 2.0), ("run_left".into(), true, 8.0)]);
    folder.ok("add in --as other --faces-left");
    assert_eq!(Vec::from_iter(facts("other").iter().map(|it| it.1)), [true, false, true]);
}

#[test]
fn a_warning_names_a_file_by_its_place_in_the_archive_and_is_given_once() {
    let files =
        [("a/coin.png", &png("a")[..]), ("a/orc_idle.png", &png("a")), ("a/orc_run.png", b""), ("a/b.anim", &[0; 40])];
    let folder = Folder::new(&[("in/pack.zip", &zip_of(&files))]);
    let said = folder.ok("add in/pack.zip").stderr;
    let places = Vec::from_iter(said.lines().map(|line| line.split(": ").nth(1).unwrap().replace('\\', "/")));
    assert_eq!(places, ["passed over pack.zip/a/b.anim", "passed over pack.zip/a/orc_run.png"], "{said}");
}

#[test]
fn a_sprite_in_an_archive_cannot_take_an_outside_image_into_its_character() {
    let idle = game_maker_sprite("orc_idle", "f");
    let run = game_maker_sprite("orc_run", "../../../../../../private");
    let art = png("a");
    let files =
        [("orc_idle/orc_idle.yy", idle.as_bytes()), ("orc_idle/f.png", &art), ("orc_run/orc_run.yy", run.as_bytes())];
    let folder = Folder::new(&[("a.zip", &zip_of(&files)), ("private.png", &png("z"))]);
    folder.ok("add a.zip");
    assert!(!folder.files().keys().any(|name| name.starts_with("sprites") && name.contains("private")));
}

#[test]
#[cfg(unix)]
fn a_link_that_is_named_like_a_licence_brings_no_file_from_outside() {
    let folder = Folder::new(&[("in/coin.png", &png("a")), ("in/OFL.txt", b"OFL"), ("secret", b"mine")]);
    std::os::unix::fs::symlink(folder.path("secret"), folder.path("in/README")).unwrap();
    assert!(folder.ok("add in").stdout.contains(": `OFL.txt`. Read it"));
}
