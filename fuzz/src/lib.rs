//! What the fuzz targets share. They reach the parsers through the public API alone.

#[path = "../../tests/support/exercise.rs"]
mod exercise;
#[path = "../../tests/support/exercise_level.rs"]
mod exercise_level;
#[path = "../../tests/support/exercise_text.rs"]
pub mod exercise_text;

use std::sync::LazyLock;

use kineo::prelude::*;

macro_rules! samples {
    ($($name:literal),*) => {
        Assets::in_memory()$(.with_file($name, &include_bytes!(concat!("../../tests/samples/", $name))[..]))*
    };
}

/// The files that the seeds name.
static NEIGHBOURS: LazyLock<Assets> = LazyLock::new(|| {
    samples!(
        "page.png",
        "aseprite-export.json",
        "darkfunction.sprites",
        "pixi-0.json",
        "pixi-1.json",
        "unity.png",
        "unity.png.meta",
        "unity-run.anim"
    )
});

/// Those that the seeds of levels name.
static LEVEL_PARTS: LazyLock<Assets> = LazyLock::new(|| samples!("page.png", "level-tiles.tsx", "level-crate.tx"));

/// Loads, enters and pictures `bytes` as the file `name`.
pub fn level(name: &str, bytes: &[u8]) {
    exercise_level::exercise_level(&LEVEL_PARTS.clone().with_file(name, bytes.to_vec()), name);
}

/// The same for the file `loaded`, with `bytes` as the file `name` beside the intact map `level-map.tmx`.
pub fn level_beside_map(name: &str, bytes: &[u8], loaded: &str) {
    let map = &include_bytes!("../../tests/samples/level-map.tmx")[..];
    let assets = LEVEL_PARTS.clone().with_file("level-map.tmx", map).with_file(name, bytes.to_vec());
    exercise_level::exercise_level(&assets, loaded);
}

/// Loads, plays and pictures `bytes` as the file `name`.
pub fn sheet(name: &str, bytes: &[u8]) {
    exercise::exercise(&NEIGHBOURS, name, bytes);
}

/// Plays the first ticks of an empty game by the script in `bytes`.
pub fn script(bytes: &[u8]) {
    let app = App::new("fuzz", 8, 8).with_assets(Assets::in_memory().with_file("fuzzed.inputs", bytes.to_vec()));
    let app = app.with_flags_from(["--headless", "--ticks", "16", "--inputs", "fuzzed.inputs"]).expect("valid flags");
    if let Err(failure) = app.run(|_| Ok(())) {
        assert!(failure.to_string().contains("fuzzed.inputs"));
    }
}

/// Binds an attribute to `text`, and runs it.
pub fn expression(text: &str) {
    let mut world = World::new(8, 8);
    let id = world.spawn(GameObject2D::empty().named("it"));
    if world.bind(id, "x", text).is_ok() {
        world.step(&Tick::hz(60));
        assert!(world[id].position.is_finite());
    }
}

/// Runs and pictures an emitter with the settings in `bytes`.
pub fn particles(bytes: &[u8]) {
    let mut world = World::new(8, 8).with_assets(Assets::in_memory().with_file("fuzzed.json", bytes.to_vec()));
    let Ok(settings) = world.settings::<Particles>("fuzzed.json") else { return };
    world.spawn(GameObject2D::tiles(TileGrid::from_text(4, "..\n/#").expect("valid tiles")));
    world.spawn(GameObject2D::emitter(settings));
    (0..3).for_each(|_| world.step(&Tick::hz(30)));
    world.screenshot();
}

/// Decodes all of `bytes` as a sound.
pub fn sound(bytes: &[u8]) {
    let assets = Assets::in_memory().with_file("fuzzed.wav", bytes.to_vec());
    for problem in kineo::tools::AssetKind::SOUND.check(&assets, "fuzzed.wav", &kineo::LoadOptions::new()).problems {
        assert!(problem.to_string().contains("fuzzed.wav"));
    }
}
