//! Recordings, rewinding and the live loop, with no window.

#[path = "../support/examples.rs"]
mod examples;

mod recordings;
mod timeline;

use kineo::prelude::*;

/// A hero on a floor, with something random, hit-stops, and a count that only a closure holds.
fn set_up(world: &mut World) -> kineo::Result {
    world.spawn(GameObject2D::tiles(TileGrid::from_text(
        8,
        &format!("#{0}#\n#{0}#\n{1}", ".".repeat(30), "#".repeat(32)),
    )?));
    let hero =
        world.spawn(GameObject2D::rectangle(6.0, 10.0).at(40.0, 16.0).named("hero").with_body(Body::new(6.0, 10.0)));
    world.attach(hero, Platformer::from_file(world, "hero.json")?);
    let mut drops = 0.0;
    let drop = Action::call(move |_, world| {
        drops += 1.0;
        let x = world.random(16.0..200.0) + drops + world.input.pointer().x;
        let ball =
            world.spawn(GameObject2D::rectangle(2.0, 2.0).at(x, -20.0).with_body(Body::new(2.0, 2.0).bouncing(0.5)));
        world.attach(ball, Action::despawn().after(1.0));
        world.hit_stop(0.03);
    });
    world.attach(Id::WORLD, drop.every(0.3));
    Ok(())
}

/// A game's folder, with its settings.
struct Game(tempfile::TempDir);

impl Game {
    fn new() -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        game.set_jump_height(28);
        game
    }

    fn set_jump_height(&self, height: u32) {
        std::fs::write(self.path("hero.json"), format!(r#"{{"jump_height": {height}}}"#)).unwrap();
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn app(&self) -> App {
        App::new("Test", 64, 32).with_assets(Assets::in_folder(self.0.path()))
    }

    fn world(&self) -> World {
        let mut world = World::new(256, 32).with_assets(Assets::in_folder(self.0.path()));
        set_up(&mut world).unwrap();
        world
    }
}
