//! The smallest game: one sheet, steered by the arrow keys.

use kineo::prelude::*;

fn main() -> kineo::Result {
    App::new("Hello", 320, 180).with_flags().run(|world| {
        let hero = world.spawn(GameObject2D::new(world.sheet("hero")?).at(160.0, 120.0));
        world.each_step(hero, |me, world, _| {
            let steer = world.input.axis("left", "right");
            let hero = &mut world[me];
            hero.velocity.x = steer * 90.0;
            hero.play(if steer == 0.0 { "idle" } else { "run" });
            hero.face(steer);
        });
        Ok(())
    })
}
