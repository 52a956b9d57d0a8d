//! Does to a sheet's file all that a game would, for the fuzzer and the mutation test to look for panics and hangs.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use kineo::{Assets, LoadOptions, Playhead, SpriteSheet};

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
}
