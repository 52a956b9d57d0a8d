//! The king's health.

use kineo::prelude::*;

use super::{HUD, MIDDLE, block};
use crate::game::HEIGHT;

const RED: Color = Color::hex(0xdc3b4e);
/// The share of the bar by which it fills or drains in a second.
const PACE: f32 = 1.2;

/// It goes once `share`, from 0 to 1, has run out.
pub fn show(world: &mut World, share: impl Fn(&World) -> f32 + Clone + Send + 'static) -> kineo::Result {
    let mut frame = GameObject2D::new(world.sheet("hud")?.animation("bar_frame")?).at(MIDDLE, HEIGHT as f32 - 9.0);
    frame.collidable = false;
    let mut fill = block(RED, frame.find_box("fill").unwrap_or_default(), HUD - 1);
    fill.scale.x = 0.0;
    let frame = world.spawn(frame.with_z_index(HUD).fixed_to_screen().tagged("level"));
    let fill = world.spawn(fill.tagged("level"));
    world.each_step(fill, move |me, world, tick| {
        let (goal, step) = (share(world), PACE * tick.seconds());
        world[me].scale.x += (goal - world[me].scale.x).clamp(-step, step);
        if goal.max(world[me].scale.x) <= 0.0 {
            [me, frame].into_iter().for_each(|part| world.despawn(part));
        }
    });
    Ok(())
}
