//! Saving and packing keep all that a sheet holds, and harm no other file.

#[path = "support/facts.rs"]
mod facts;
#[path = "support/fixtures.rs"]
mod fixtures;
#[path = "support/random_sheet.rs"]
mod random_sheet;

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use fixtures::*;
use kineo::tools::{self, AssetKind, Destination, PackOptions};
use kineo::{Assets, Color, LoadOptions, Picture, SpriteSheet};
use random_sheet::NAMES;
use tempfile::tempdir;

const CELLS: &str = r#"{ "image": "hero.png", "grid": { "width": 1, "height": 1 } }"#;

fn pack(paths: &[PathBuf], options: &PackOptions) -> SpriteSheet {
    tools::pack(paths, options, |_, _| {}).unwrap()
}

fn save(sheet: &SpriteSheet, path: impl AsRef<Path>) -> kineo::Result<Vec<PathBuf>> {
    Destination::new(path.as_ref(), &[], true).save(sheet)
}

fn names(files: &[PathBuf]) -> Vec<&str> {
    files.iter().map(|file| file.file_name().unwrap().to_str().unwrap()).collect()
}

/// Writes a [`picture`] for each name, and gives the paths.
fn images(folder: &Path, images: &[(&str, &str)]) -> Vec<PathBuf> {
    images
        .iter()
        .map(|(name, rows)| picture(rows).save(folder.join(name)).map(|()| folder.join(name)).unwrap())
        .collect()
}

/// The same sheet with no files on disk, as one whose pixels an importer made.
fn in_memory(sheet: &SpriteSheet) -> SpriteSheet {
    let folder = sheet.path().parent().unwrap();
    let inner = |file: &Path| file.strip_prefix(folder).unwrap().to_path_buf();
    let add = |assets: Assets, file: &PathBuf| assets.with_file(inner(file), fs::read(file).unwrap());
    sheet.files().iter().fold(Assets::in_memory(), add).load_sheet(inner(sheet.path()), &LoadOptions::new()).unwrap()
}

#[test]
fn a_saved_sheet_loads_as_the_same_sheet() {
    for seed in 0..200 {
        let folder = tempdir().unwrap();
        let path = random_sheet::write(&mut Rng::with_seed(seed), &folder.path().join("art"), "hero");
        let on_disk = SpriteSheet::load(&path).unwrap();
        let expected = facts::sheet(&on_disk, &NAMES);
        let sheet = if seed % 2 == 0 { on_disk } else { in_memory(&on_disk) };
        for name in ["out/deep/hero.json", "hero.xml"] {
            let out = folder.path().join(name);
            save(&sheet, &out).unwrap();
            let saved = SpriteSheet::load(&out).unwrap();
            assert_eq!(facts::sheet(&saved, &NAMES), expected, "seed {seed}: {}", fs::read_to_string(&out).unwrap());
            assert!(saved.warnings().len() <= sheet.warnings().len(), "seed {seed}: {:?}", saved.warnings());
        }
    }
}

#[test]
fn an_atlas_holds_every_frame_and_animation_of_its_inputs() {
    for seed in 0..60 {
        let (folder, mut random) = (tempdir().unwrap(), Rng::with_seed(seed));
        let write = |index| random_sheet::write(&mut random, &folder.path().join(format!("{index}")), "a");
        let paths: Vec<_> = (0..3).map(write).collect();
        let inputs: Vec<_> = paths.iter().map(|path| SpriteSheet::load(path).unwrap()).collect();
        let options = PackOptions { padding: random.u32(..3), max_size: random.u32(6..30), ..PackOptions::default() };
        let out = folder.path().join(if seed % 2 == 0 { "atlas.json" } else { "atlas.xml" });
        save(&pack(&paths, &options), &out).unwrap();
        let atlas = [SpriteSheet::load(&out).unwrap()];

        let frames = |sheets: &[SpriteSheet]| -> Vec<_> {
            sheets.iter().flat_map(SpriteSheet::frames).map(|frame| facts::frame(frame, &NAMES)).collect()
        };
        assert_eq!(frames(&atlas), frames(&inputs), "seed {seed}");
        // Each animation, with what its name plays and what follows it.
        let animations = |sheets: &[SpriteSheet]| -> Vec<_> {
            let each = sheets.iter().flat_map(|sheet| sheet.animations().iter().map(move |sprite| (sheet, sprite)));
            let played = |sheet: &SpriteSheet, name| facts::animation(&sheet.animation(name).unwrap(), &NAMES);
            each.map(|(sheet, it)| {
                (facts::animation(it, &NAMES), played(sheet, it.name()), it.next().map(|next| played(sheet, next)))
            })
            .collect()
        };
        assert_eq!(animations(&atlas), animations(&inputs), "seed {seed}");
    }
}

#[test]
fn the_same_inputs_give_the_same_bytes() {
    let (folder, mut random) = (tempdir().unwrap(), Rng::with_seed(7));
    let paths =
        ["a", "b", "c", "d", "e", "f"].map(|stem| random_sheet::write(&mut random, &folder.path().join(stem), stem));
    let [first, second] = ["first/atlas.json", "second/atlas.json"].map(|out| {
        let files =
            save(&pack(&paths, &PackOptions { max_size: 6, ..PackOptions::default() }), folder.path().join(out))
                .unwrap();
        files.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>()
    });
    assert!(first == second);
    assert!(first.len() > 2, "the atlas is meant to have several pages");
}

#[test]
fn what_is_uniform_is_said_once_and_defaults_not_at_all() {
    let folder = tempdir().unwrap();
    images(folder.path(), &[("hero.png", "ab c.")]);
    let frame = |x, y| {
        let hurt = r#"{ "name": "hurt", "x": 0, "y": 0, "width": 1, "height": 1 }"#;
        format!(r#"{{ "x": {x}, "y": {y}, "width": 1, "height": 1, "duration_ms": 125, "boxes": [{hurt}] }}"#)
    };
    let frames = [frame(0, 0), frame(1, 0), frame(0, 1)].join(",");
    let text = format!(r#"{{ "animations": [{{ "name": "run", "direction": "forward", "frames": [{frames}] }}] }}"#);
    fs::write(folder.path().join("hero.json"), text).unwrap();
    let assets = Assets::in_folder(folder.path());
    let sheet = assets.load_sheet("hero.json", &LoadOptions::new().with_color_key(Color::BLACK)).unwrap();
    let files = save(&sheet, folder.path().join("out/hero.json")).unwrap();
    let expected = r##"{
  "version": 1,
  "image": "../hero.png",
  "color_key": "#000000",
  "grid": { "width": 1, "height": 1, "row_lengths": [2, 1] },
  "fps": 8,
  "animations": [
    { "name": "run",
      "boxes": [{ "name": "hurt", "x": 0, "y": 0, "width": 1, "height": 1 }],
      "frames": [0, 1, 2] }
  ]
}
"##;
    let text = fs::read_to_string(&files[0]).unwrap();
    let (before_checksum, _) = text.rsplit_once(",\n").unwrap();
    assert_eq!((files.len(), format!("{before_checksum}\n}}\n").as_str()), (1, expected));
}

#[test]
fn pictures_are_trimmed_shared_and_padded() {
    let folder = tempdir().unwrap();
    let paths = images(folder.path(), &[("a.png", "... .ab"), ("b.png", "ab.."), ("c.png", "c"), ("d.png", "..")]);
    let files =
        save(&pack(&paths, &PackOptions { padding: 2, ..PackOptions::default() }), folder.path().join("atlas.json"))
            .unwrap();
    let page = letters(&Picture::load(&files[0]).unwrap());
    assert!(["ab..c", "ab .. .. c."].contains(&page.as_str()), "{page}");
}

#[test]
fn a_sheet_of_only_blank_frames_can_be_saved() {
    let folder = tempdir().unwrap();
    let files = save(&sheet(CELLS, "..").unwrap(), folder.path().join("hero.xml")).unwrap();
    assert_eq!(pictures(SpriteSheet::load(&files[1]).unwrap().frames()), [".", "."]);
}

#[test]
fn a_page_replaces_only_the_old_descriptors_image() {
    let folder = tempdir().unwrap();
    let art = images(folder.path(), &[("hero.png", "z")]);
    for rows in ["a", "b"] {
        let files = save(&sheet(CELLS, rows).unwrap(), folder.path().join("hero.json")).unwrap();
        assert_eq!(names(&files), ["hero-2.png", "hero.json"]);
        assert_eq!(letters(&Picture::load(&files[0]).unwrap()), rows);
    }
    assert_eq!(letters(&Picture::load(&art[0]).unwrap()), "z");
}

#[test]
fn a_page_never_replaces_an_input_even_if_the_old_descriptor_names_it() {
    let folder = tempdir().unwrap();
    let (paths, out) = (images(folder.path(), &[("hero.png", ".a")]), folder.path().join("hero.json"));
    fs::write(&out, CELLS).unwrap();
    assert_eq!(names(&save(&pack(&paths, &PackOptions::default()), &out).unwrap()), ["hero-2.png", "hero.json"]);
    assert_eq!(letters(&Picture::load(&paths[0]).unwrap()), ".a");
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("hero.json")).unwrap();
    for name in ["hero.json", "hero.txt"] {
        assert!(save(&sheet(CELLS, "a").unwrap(), folder.path().join(name)).is_err());
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn progress_counts_up_to_its_total() {
    let (folder, mut calls) = (tempdir().unwrap(), Vec::new());
    let paths = images(folder.path(), &[("a.png", "a"), ("b.png", "b")]);
    tools::pack(&paths, &PackOptions::default(), |done, total| calls.push((done, total))).unwrap();
    assert_eq!(calls, [(1, 3), (2, 3), (3, 3)]);
}

#[test]
fn each_sheet_of_a_tree_is_found_once() {
    let image = png("a");
    let assets = assets(&[
        ("s/hero.json", CELLS.as_bytes()),
        ("s/hero.kineo.json", br#"{ "source": "hero.json" }"#),
        ("s/hero.png", &image),
        ("s/elite.xml", br#"<sheet source="hero.json"/>"#),
        ("s/broken.json", b"{"),
        ("s/broken.png", &image),
        ("s/coin.png", &image),
        ("s/.hidden.png", &image),
        ("s/map.json", br#"{ "tilewidth": 8, "tilecount": 1, "image": "coin.png" }"#),
        ("s/bat/fly_1.png", &image),
        ("s/bat/fly_2.png", &image),
        ("s/ui/ok.png", &image),
        ("s/ui/cancel.png", &image),
    ]);
    let expected = ["s/broken.json", "s/elite.xml", "s/hero.kineo.json", "s/coin.png", "s/bat", "s/ui"];
    assert_eq!(
        AssetKind::SHEET.find(&assets, &["s", "./s/hero.png", "s/bat/fly_1.png", "s/ui"]),
        expected.map(PathBuf::from)
    );
}

#[test]
fn each_thing_in_the_sprites_folder_is_a_sheet_of_its_own() {
    let image = png("a");
    let files =
        ["bat_1.png", "bat_2.png", "coin.png", "hero/idle.png", "hero/run/1.png"].map(|it| format!("sprites/{it}"));
    let assets = assets(&files.each_ref().map(|name| (name.as_str(), &image[..])));
    assert_eq!(
        AssetKind::SHEET.find(&assets, &["sprites"]),
        ["sprites/bat", "sprites/coin.png", "sprites/hero"].map(PathBuf::from)
    );
}

#[test]
fn a_name_that_xml_cannot_hold_is_refused_there_and_kept_in_json() {
    for name in ["a\0", "a\u{1}", "a\u{ffff}"] {
        let folder = tempdir().unwrap();
        let sheet = sheet(&serde_json::json!({ "events": [name] }).to_string(), "a").unwrap();
        assert!(errors(save(&sheet, folder.path().join("hero.xml")))[0].contains("write JSON"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        let files = save(&sheet, folder.path().join("hero.json")).unwrap();
        assert_eq!(SpriteSheet::load(&files[1]).unwrap().frames()[0].events(), [name]);
    }
}
