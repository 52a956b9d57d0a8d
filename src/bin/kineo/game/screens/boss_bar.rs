//! The king's health.

use kineo::prelude::*;

use super::widgets::{HEIGHT, HUD, MIDDLE, block};

const RED: Color = Color::hex(0xdc3b4e);
/// The share of the bar by which it fills or drains in a second.
const SPEED: f32 = 1.2;

/// Shows a bar that follows `share`, from 0 to 1, and is removed once that reaches 0.
pub fn show(world: &mut World, share: impl Fn(&World) -> f32 + Clone + Send + 'static) -> kineo::Result {
    let mut frame = GameObject2D::new(world.sheet("hud")?.animation("bar_frame")?).at(MIDDLE, HEIGHT as f32 - 9.0);
    frame.collidable = false;
    let mut fill = block(RED, frame.find_box("fill").unwrap_or_default(), HUD - 1);
    fill.scale.x = 0.0;
    let frame = world.spawn(frame.with_z_index(HUD).fixed_to_screen().tagged("level"));
    let fill = world.spawn(fill.tagged("level"));
    world.each_step(fill, move |me, world, tick| {
        let goal = share(world);
        let step = SPEED * tick.seconds();
        world[me].scale.x += (goal - world[me].scale.x).clamp(-step, step);
        if goal.max(world[me].scale.x) <= 0.0 {
            world.despawn(me);
            world.despawn(frame);
        }
    });
    Ok(())
}
