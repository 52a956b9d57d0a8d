//! The sprites of Godot, GameMaker and Unity.

mod game_maker;
mod godot;
mod unity;

use kineo::SpriteSheet;

use crate::fixtures::{durations_ms, pictures};

/// Each animation in one line: its name, each frame's letters and milliseconds, and whether it plays once.
fn played(sheet: &SpriteSheet) -> Vec<String> {
    let line = |sprite: &kineo::CSprite| {
        let frames = pictures(sprite.frames()).into_iter().zip(durations_ms(sprite.frames()));
        let frames = Vec::from_iter(frames.map(|(letters, millis)| format!("{letters} {millis}"))).join(", ");
        format!("{}: {frames}{}", sprite.name(), if sprite.repeat() == Some(1) { ", once" } else { "" })
    };
    sheet.animations().iter().map(line).collect()
}

/// The sheets that `kineo check` finds among those files.
#[cfg(feature = "cli")]
fn found(files: &[(&str, &[u8])]) -> Vec<String> {
    let paths = kineo::tools::AssetKind::SHEET.find(&crate::fixtures::assets(files), &["sprites"]);
    paths.iter().map(|path| path.display().to_string().replace('\\', "/")).collect()
}
