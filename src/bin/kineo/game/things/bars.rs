//! A portcullis that falls to its place in the level when the duel begins.

use kineo::prelude::*;

use super::prop::prop;

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let body = Body::from_box(world.sheet("props")?.animation("bars")?, "solid")?.solid();
    let height = body.rect().height;
    // Raised, it is hidden behind the wall above.
    let bars = world.spawn(prop(world, "bars", placed.feet() - vec2(0.0, height))?.with_body(body).with_z_index(15));
    let fall = Action::by("y", height, 0.3).eased(Ease::InQuad);
    world.attach(bars, Action::wait_for("duel").then(fall).then(Action::emit("bars", 0.0)));
    Ok(())
}
