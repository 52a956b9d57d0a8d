//! A hero with a controller, for tests to play.

use kineo::prelude::*;

use crate::{play, walker};

pub struct Game {
    pub world: World,
    pub hero: Id,
}

/// A hero of 8×11 with its feet there, among solid rectangles.
pub fn game(x: f32, y: f32, solids: &[Rect], change: impl FnOnce(&mut PlatformerSettings)) -> Game {
    let (mut world, mut settings) = (World::new(8, 8), PlatformerSettings::default());
    for rect in solids {
        world.spawn(
            GameObject2D::empty()
                .at(rect.center().x, rect.max().y)
                .with_body(Body::new(rect.width, rect.height).solid()),
        );
    }
    change(&mut settings);
    let hero = walker(&mut world, x, y);
    world.attach(hero, Platformer::new(settings));
    Game { world, hero }
}

pub const FLOOR: Rect = Rect::new(-1000.0, 0.0, 2000.0, 8.0);
/// Its face is at x = 0.
pub const WALL: Rect = Rect::new(0.0, -1000.0, 8.0, 2000.0);

impl Game {
    /// Gives how many times that game event happened.
    pub fn count(&mut self, event: &str, script: &str) -> usize {
        play(&mut self.world, script)
            .iter()
            .filter(|it| matches!(it, Event::Game { name, .. } if name == event))
            .count()
    }

    pub fn play(&mut self, script: &str) -> Vec2 {
        play(&mut self.world, script);
        self.world[self.hero].position
    }

    pub fn velocity(&self) -> Vec2 {
        self.world[self.hero].velocity
    }

    /// The highest that it gets while those actions are held for a second.
    pub fn peak(&mut self, actions: &str) -> f32 {
        (0..60).map(|_| -self.play(&format!("1 {actions}")).y).fold(f32::MIN, f32::max)
    }
}

pub fn tiled(x: f32, y: f32, rows: &str, change: impl FnOnce(&mut PlatformerSettings)) -> Game {
    let mut game = game(x, y, &[], change);
    game.world.spawn(GameObject2D::tiles(TileGrid::from_text(8, &rows.replace(' ', "\n")).unwrap()));
    game
}
