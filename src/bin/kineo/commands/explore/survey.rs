//! All the guesses about a level, for `kineo add` to write down.

use std::sync::Arc;

use kineo::prelude::*;

use super::guess::Guesses;
use super::scale::LevelScale;
use super::start::{self, Start};
use super::{notes, solids};

pub struct Survey {
    pub guesses: Arc<Guesses>,
    /// The colour behind the level, if that is a guess.
    pub background: Option<Color>,
    start: Option<Start>,
    has_player: bool,
    /// A line for each kind of thing that there is to stand on.
    ground: Vec<String>,
}

impl Survey {
    /// `earlier` is for another level of the same world, if any. Only the level that a game begins in needs a start.
    pub fn of(level: &Level, earlier: Option<&Guesses>, needs_start: bool) -> kineo::Result<Self> {
        let mut world = World::new(1, 1);
        let scale = LevelScale::of(Some(level));
        let guesses = solids::enter_as_guessed(&mut world, level, earlier)?;
        let start = needs_start.then(|| start::find(&world, level, scale.fit().room, scale.tile));
        let sky = guesses.sky_at(start.as_ref().map_or(level.bounds().center(), |start| start.feet));
        let background = sky.or(guesses.is_dark.then_some(solids::LIGHT_BACKGROUND));
        Ok(Self { guesses, background, start, has_player: level.start().is_some(), ground: notes::ground(&world) })
    }

    /// Where the hero's feet start, if the level does not say.
    pub fn guessed_start(&self) -> Option<Vec2> {
        self.start.as_ref().filter(|_| !self.has_player).map(|start| start.feet)
    }

    /// What a user should know of it.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.ground.iter().map(|line| format!("To stand on: {line}")));
        let Some(Start { feet, guessed_place: Some(place), needs_floor }) = &self.start else { return lines };
        lines.push(if *needs_floor {
            "Note: nothing to stand on was found, so the hero will fall. Give a layer the role `solid`.".into()
        } else if self.has_player {
            format!("Note: `player` has nowhere to land. Move it in the editor, as to {}, {}.", feet.x, feet.y)
        } else {
            format!("The hero starts {place}, at {}, {}.", feet.x, feet.y)
        });
        lines
    }
}
