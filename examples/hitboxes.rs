//! A sword that hits on exactly the frames that have its box, on either side. The code has no frame numbers.

use kineo::prelude::*;

fn main() -> kineo::Result {
    App::new("Hitboxes", 160, 90).with_flags().run(|world| {
        let hero = world.spawn(GameObject2D::new(world.sheet("hero")?).at(80.0, 64.0));
        for x in [52.0, 108.0] {
            world.spawn(GameObject2D::new(world.sheet("slime")?).at(x, 64.0).with_z_index(1));
        }
        let score = world.spawn(GameObject2D::text("F1 shows the boxes").anchored(0.5, 1.0).at(80.0, 88.0));

        // Turn round and swing, each time that the hero has stood for a moment.
        world.each_step(hero, |me, world, _| {
            let hero = &mut world[me];
            if hero.state() == "idle" && hero.playhead().is_some_and(|it| it.elapsed().as_millis() > 300) {
                hero.flip_x = !hero.flip_x;
                hero.play("attack");
            }
        });

        let mut hits = 0;
        world.on_event(Id::WORLD, move |_, world, event| {
            if let Event::TouchBegan(touch) = event
                && let Some((_attacker, victim)) = touch.between("sword", "hurt")
            {
                hits += 1;
                world[victim].play("hurt");
                world[score].set_text(format_args!("Hits: {hits}"));
            }
        });
        Ok(())
    })
}
