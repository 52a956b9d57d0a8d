//! Does to a sheet's file all that a game would, for the fuzzer and the mutation test to look for panics and hangs.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use kineo::{Assets, GameObject2D, LoadOptions, Playhead, SpriteSheet, Tick, World, vec2};

/// A few bytes can state a canvas of 1 GiB, which is allowed but slow to picture.
const PICTURED_PIXELS: u32 = 1 << 16;
/// Of frames and of animations.
const VISITED: usize = 16;

/// Loads `bytes` as `name` among the files of `assets`, and tells whether they were a sheet.
pub fn exercise(assets: &Assets, name: &str, bytes: &[u8]) -> bool {
    let outcome = assets.clone().with_file(name, bytes.to_vec()).load_sheet(Path::new(name), &LoadOptions::new());
    match &outcome {
        Ok(sheet) => show(sheet),
        Err(failure) => {
            assert!(failure.diagnostics().iter().any(|problem| problem.is_error() && problem.file().is_some()));
            assert!(failure.to_string().contains("error"));
        }
    }
    outcome.is_ok()
}

fn show(sheet: &SpriteSheet) {
    assert!(!sheet.frames().is_empty() && !sheet.animations().is_empty());
    for warning in sheet.warnings() {
        assert!(!warning.is_error() && warning.to_string().contains("warning"));
    }
    for frame in sheet.frames().iter().take(VISITED) {
        assert!(frame.pivot().is_finite());
        if frame.width() * frame.height() <= PICTURED_PIXELS {
            let picture = frame.picture();
            assert_eq!((picture.width(), picture.height()), (frame.width(), frame.height()));
        }
    }
    for sprite in sheet.animations().iter().take(VISITED) {
        let mut playhead = Playhead::new(sprite);
        for millis in [0, 17, 250] {
            black_box(playhead.advance(Duration::from_millis(millis)));
        }
        playhead.seek(sprite.duration());
        assert!(playhead.frame().sheet_index() < sheet.frames().len());
    }
    if sheet.is_skeleton() {
        blend(sheet);
    }
}

/// Fades from each animation into the next, with the one before as a layer.
fn blend(sheet: &SpriteSheet) {
    let mut world = World::new(32, 32);
    let id = world.spawn(GameObject2D::new(sheet).at(16.0, 24.0).with_cross_fade(0.2));
    world[id].aim_bone("arm", vec2(3.0, 4.0));
    for sprite in sheet.animations().iter().take(VISITED) {
        let earlier = world[id].state().to_owned();
        world[id].play(sprite.name());
        world[id].play_layer(&earlier, &[]);
        world.step(&Tick::hz(7));
        black_box((world.screenshot(), world.state_hash()));
    }
}
