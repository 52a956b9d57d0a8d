//! The way to the next level.

use kineo::prelude::*;

use super::prop::{prop, when_touched};
use crate::game::progress::{Phase, progress, progress_mut};
use crate::game::{flow, hero, sounds};

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let gate = world.spawn(prop(world, "gate", placed.feet())?);
    when_touched(world, gate, |me, world, hero| {
        if progress(world).phase == Phase::Playing {
            progress_mut(world).phase = Phase::Leaving;
            hero::take_control_away(world, hero, "run");
            sounds::play_cue(world, "gate");
            let fade = Action::to("flash", 1.0, 0.2).then(Action::to("alpha", 0.0, 0.2));
            let enter = Action::to("x", world[me].position.x, 0.25).and(fade);
            world.attach(hero, enter.then(Action::call(|_, world| flow::advance(world))));
        }
    });
    Ok(())
}
