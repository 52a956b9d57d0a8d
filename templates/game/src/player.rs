//! The player. Its sheet needs a `hurt` box, and an `attack` that plays once with a `sword` box.

use kineo::prelude::*;

pub fn spawn(world: &mut World, level: &Level) -> kineo::Result {
    let sheet = world.sheet("hero")?;
    let body = Body::from_box(&sheet, "hurt")?;
    let no_start = || format!("{:?} has no object called `player`; `kineo play` says what it lacks", level.path());
    let start = level.start().ok_or_else(|| kineo::Error::new(no_start()))?;
    let player = GameObject2D::new(sheet).at(start.x, start.y).with_z_index(-1).with_body(body);
    let player = world.spawn(player.named("player"));

    // The controller runs, jumps, climbs and dashes, and plays the animations for those.
    world.attach(player, Platformer::from_file(world, "assets/player.settings.json")?);
    world.view.follow = Some(Follow::new(player).with_offset(0.0, -20.0).with_dead_zone(16.0, 48.0).with_lag(0.15));

    // `jump` is an event of the controller's, and `swing` is on a frame of the attack.
    world.sound_on("jump", "jump");
    world.sound_on("swing", "swing");

    world.each_step(player, |me, world, _| {
        if world.input.pressed("attack") {
            world[me].play("attack");
        }
        if world.current_level().is_some_and(|level| world[me].position.y > level.bounds().max().y + 64.0) {
            start_again(me, world);
        }
    });
    world.on_touch(player, |me, world, touch| {
        if touch.part == "hurt" && touch.other_part == "harm" {
            start_again(me, world);
        }
    });
    Ok(())
}

fn start_again(me: Id, world: &mut World) {
    let Some(start) = world.current_level().and_then(Level::start) else { return };
    world[me].teleport(start);
    world[me].velocity = Vec2::ZERO;
    world.attach(me, Action::set("flash", 1.0).then(Action::to("flash", 0.0, 0.5)));
    world.view.shake(3.0, 0.3);
}
