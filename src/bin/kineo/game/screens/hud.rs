//! Hearts, coins and the clock.

use kineo::prelude::*;

use super::widgets::{HUD, WIDTH, outlined_text};
use crate::game::effects;
use crate::game::progress::{HEARTS, Phase, Progress, progress};

const ROW: f32 = 11.0;

pub fn spawn(world: &mut World) -> kineo::Result {
    let sheet = world.sheet("hud")?;
    let icon = |state, x| GameObject2D::new(&sheet).playing(state).at(x, ROW);
    for count in 1..=HEARTS {
        let heart = add(world, icon("heart_full", count as f32 * 13.0 - 2.0));
        world.each_step(heart, move |me, world, _| {
            let state = if progress(world).hearts >= count { "heart_full" } else { "heart_empty" };
            if world[me].state() != state {
                world[me].play(state);
                effects::flash(world, me);
            }
        });
    }
    let mut counter = |state, x, text: fn(&Progress) -> String| {
        add(world, icon(state, x));
        let number = add(world, outlined_text("").anchored(0.0, 0.5).at(x + 9.0, ROW));
        world.each_step(number, move |me, world, _| {
            let text = text(progress(world));
            world[me].set_text(text);
        });
    };
    counter("coin", 62.0, |progress| progress.coins.to_string());
    counter("clock", WIDTH as f32 - 48.0, Progress::clock);
    Ok(())
}

/// Spawns a part of the HUD, which shows only during play.
fn add(world: &mut World, mut part: GameObject2D) -> Id {
    part.visible = false;
    let part = world.spawn(part.with_z_index(HUD).fixed_to_screen());
    world.each_step(part, |me, world, _| {
        world[me].visible = matches!(progress(world).phase, Phase::Playing | Phase::Leaving);
    });
    part
}
