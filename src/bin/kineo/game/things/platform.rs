//! A plank whose top is at its place in the level. Its properties `offset_x` and `offset_y` move it.

use kineo::prelude::*;

use super::prop::prop;

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let body = Body::from_box(world.sheet("props")?.animation("platform")?, "solid")?.one_way();
    let platform = prop(world, "platform", placed.feet() - vec2(0.0, body.rect().y))?;
    world.spawn(platform.with_body(body));
    Ok(())
}
