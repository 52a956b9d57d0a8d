//! What lasts from one run of the program to the next: the game in progress, and the best time.

use kineo::prelude::*;
use kineo::{Save, SaveProblemKind, Text};
use serde::{Deserialize, Serialize};

use super::level;
use super::progress::{Phase, Progress, progress, progress_mut};
use super::screens::widgets::notice;

const PROGRESS: &str = "progress";
const RECORDS: &str = "records";

#[derive(Default, Serialize, Deserialize)]
struct Records {
    best_time: Option<Duration>,
}

impl Save for Progress {}
impl Save for Records {}

/// Saves whenever the player may be leaving, and tells them of any problem with a save.
pub fn register(world: &mut World) {
    world.on_event(Id::WORLD, |_, world, event| match event {
        Event::FocusLost | Event::Quitting => save_progress(world),
        Event::SaveProblem(problem) => show_problem(world, problem.kind),
        _ => {}
    });
}

/// Saves the game, if one is in progress.
pub fn save_progress(world: &mut World) {
    if matches!(progress(world).phase, Phase::Playing | Phase::Leaving) {
        progress_mut(world).story = world.story.clone();
        world.save(PROGRESS, &progress(world).clone());
    }
}

/// The saved game and its level, if there is one to continue.
pub fn load_progress(world: &mut World) -> Option<(Progress, Level)> {
    let saved: Progress = world.load(PROGRESS)?;
    let level = level::load(world, &saved.level).ok()?;
    Some((saved, level))
}

pub fn best_time(world: &mut World) -> Option<Duration> {
    world.load::<Records>(RECORDS)?.best_time
}

/// Ends the game in progress, and keeps its time if that is the best.
pub fn record_win(world: &mut World) {
    let time = progress(world).time;
    if best_time(world).is_none_or(|best| time < best) {
        world.save(RECORDS, &Records { best_time: Some(time) });
    }
    // A save that this version cannot read is not this game's, so it stays.
    if world.load::<Progress>(PROGRESS).is_some() {
        world.delete_save(PROGRESS);
    }
}

fn show_problem(world: &mut World, kind: SaveProblemKind) {
    let key = match kind {
        SaveProblemKind::Restored => "save-restored",
        SaveProblemKind::Unreadable => "save-unreadable",
        SaveProblemKind::TooNew => "save-too-new",
        _ => "save-failed",
    };
    notice(world, Text::translated(key));
}
