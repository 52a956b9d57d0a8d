//! `kineo play --trace`: where the hero is, as a line of JSON for each tick.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use kineo::prelude::*;

use crate::game;
use crate::game::progress::{Phase, Progress};

/// Far longer than any line of a trace. It keeps some other large file from being read whole.
const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(serde::Serialize, serde::Deserialize)]
struct Line {
    tick: u64,
    time_ms: f64,
    x: f32,
    y: f32,
    on_ground: bool,
    state: String,
    won: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
}

/// `None` while there is no object called `hero`.
pub fn line(world: &World, elapsed: Duration) -> Option<String> {
    let hero = &world[world.find("hero")?];
    let feet = game::hero::feet(hero);
    let line = Line {
        tick: world.ticks(),
        time_ms: elapsed.as_nanos() as f64 / 1e6,
        x: feet.x,
        y: feet.y,
        on_ground: hero.body().is_some_and(Body::on_ground),
        state: hero.state().into(),
        won: world.data::<Progress>().is_some_and(|progress| progress.phase == Phase::Won),
        level: world.current_level().map(|level| level.name().into()),
    };
    serde_json::to_string(&line).ok()
}

/// Whether each line of a file is one that [`line`] could have written.
///
/// Scripts read every line of a trace as a tick, which leaves no place for a checksum.
pub fn is_at(path: &Path) -> bool {
    let Ok(mut reader) = File::open(path).map(BufReader::new) else { return false };
    let mut text = String::new();
    loop {
        text.clear();
        match reader.by_ref().take(MAX_LINE_BYTES).read_line(&mut text) {
            Ok(0) => return true,
            Ok(_) if is_line(text.trim_end_matches(['\r', '\n'])) => {}
            _ => return false,
        }
    }
}

fn is_line(text: &str) -> bool {
    serde_json::from_str::<Line>(text).and_then(|line| serde_json::to_string(&line)).is_ok_and(|again| again == text)
}
