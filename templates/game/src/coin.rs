//! A coin, which the player picks up.

use kineo::prelude::*;

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let (spin, feet) = (world.sheet("props")?.animation("coin")?, placed.feet());
    let coin = world.spawn(GameObject2D::new(spin).at(feet.x, feet.y - 8.0).tagged("coin"));

    world.on_touch(coin, |me, world, touch| {
        if world.find("player") == Some(touch.other) && touch.other_part == "body" {
            world.play_sound("coin");
            world[me].collidable = false;
            world[me].set_tag("coin", false);
            let float_away = Action::by("y", -16.0, 0.3).eased(Ease::OutCubic).and(Action::to("alpha", 0.0, 0.3));
            world.attach(me, float_away.then(Action::despawn()));
        }
    });
    Ok(())
}
