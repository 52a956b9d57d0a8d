//! A level from Tiled, with factories for its objects and a camera that follows.
//!
//! Open `assets/levels/glade.tmx` in Tiled and save it while this runs. `--inputs examples/level.inputs` shows a tour.

use kineo::prelude::*;

fn main() -> kineo::Result {
    App::new("Level", 320, 180).with_flags().run(|world| {
        world.set_factory("coin", coin);
        world.set_factory("slime", slime);
        let level = world.level("assets/levels/glade.tmx")?;
        world.enter(&level)?;

        let start = level.start().unwrap_or_default();
        let body = Body::new(10.0, 22.0).with_mask(Mask::in_layers(&["player"]));
        let hero = world.spawn(GameObject2D::new(world.sheet("hero")?).at(start.x, start.y).with_body(body));
        world.attach(hero, Platformer::from_file(world, "assets/explore.settings.json")?);
        let follow = Follow::new(hero).with_offset(0.0, -20.0).with_dead_zone(16.0, 48.0);
        world.view.follow = Some(follow.with_look_ahead(24.0, 0.0).with_lag(0.15));

        let score = world.spawn(GameObject2D::text("").at(4.0, 2.0).outlined(Color::BLACK).fixed_to_screen());
        world.each_step(score, |me, world, _| {
            let left = world.tagged("coin").len();
            world[me].set_text(format_args!("{left} to find"));
        });
        world.on_event(Id::WORLD, |_, world, event| match event {
            Event::TouchBegan(touch) => {
                let coins = [touch.object, touch.other].map(|id| Some(id).filter(|&id| world[id].has_tag("coin")));
                coins.into_iter().flatten().for_each(|coin| world.despawn(coin));
            }
            Event::Bumped { speed, .. } if *speed > 270.0 => world.view.shake(2.0, 0.2),
            _ => {}
        });
        Ok(())
    })
}

fn coin(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let coin = GameObject2D::new(world.sheet("props")?.animation("coin")?).tagged("coin");
    world.spawn(coin.at(placed.feet().x, placed.feet().y - 8.0).with_box_mask("touch", Mask::seeking(&["player"])));
    Ok(())
}

/// It walks to and fro at the `speed` that the designer gave it.
fn slime(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let (home, speed) = (placed.feet(), placed.properties.number("speed").unwrap_or(12.0));
    let slime = GameObject2D::new(world.sheet("slime")?).playing("walk").with_body(Body::new(14.0, 10.0));
    let slime = world.spawn(slime.at(home.x, home.y));
    world.each_step(slime, move |me, world, _| {
        let slime = &mut world[me];
        slime.flip_x = slime.position.x > home.x + if slime.flip_x { -20.0 } else { 20.0 };
        slime.velocity.x = if slime.flip_x { -speed } else { speed };
    });
    Ok(())
}
