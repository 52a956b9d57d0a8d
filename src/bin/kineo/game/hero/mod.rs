//! The hero: the engine's controller, with a look, a sword and a life on top.

mod antics;
mod browse;
mod life;
mod wardrobe;

use kineo::prelude::*;

pub use wardrobe::Fit;

use super::progress::progress;

/// Its art is no taller than a doorway, and it fits through a gap of one tile by two.
const IN_GAME: Fit = Fit { height: 32.0, may_grow: false, room: vec2(12.0, 22.0) };

/// A hero in any sheet, with no controller yet, whom nothing can hurt.
pub fn spawn(world: &mut World, sheet: &SpriteSheet, fit: Fit) -> Id {
    let hero = world.spawn(wardrobe::dress(sheet, fit).named("hero"));
    world.attach(hero, antics::Antics::new(&world[hero]));
    browse::attach(world, hero);
    hero
}

/// The factory for a level's `player`.
pub(super) fn player(world: &mut World, placed: &LevelObject, sheet: &SpriteSheet) -> kineo::Result {
    let (hero, start) = (spawn(world, sheet, IN_GAME), progress(world).checkpoint.unwrap_or(placed.feet()));
    stand(&mut world[hero], start);
    world.attach(hero, Platformer::from_file(world, "assets/hero.settings.json")?);
    world.attach(hero, life::Life::default());
    let follow = Follow::new(hero).with_offset(0.0, -20.0).with_dead_zone(12.0, 40.0);
    world.view.follow = Some(follow.with_look_ahead(36.0, 0.0).with_lag(0.12));
    Ok(())
}

/// The middle of the bottom of its body.
pub fn feet(hero: &GameObject2D) -> Vec2 {
    hero.position + vec2(0.0, hero.body().map_or(0.0, |body| body.rect().max().y))
}

pub fn stand(hero: &mut GameObject2D, at: Vec2) {
    hero.teleport(at - (feet(hero) - hero.position));
}

/// Where the hero's feet are, for those that watch it.
pub(super) fn place(world: &World) -> Option<Vec2> {
    world.find("hero").map(|hero| feet(&world[hero]))
}

/// Whether a touch is by the hero's body.
pub(super) fn is_toucher(world: &World, touch: &Touch) -> bool {
    touch.other_part == "body" && world.get(touch.other).is_some_and(|other| other.name() == "hero")
}

pub(super) fn set_control(hero: &mut GameObject2D, takes_input: bool) {
    hero.data_mut::<PlatformerSettings>().into_iter().for_each(|settings| settings.takes_input = takes_input);
}

/// Plays a state that another sheet than the fox's may lack.
pub(super) fn pose(hero: &mut GameObject2D, state: &str) {
    if hero.has_state(state) {
        hero.play(state);
    }
}

/// Plays a state that ends, and stays on its last frame, where the controller would otherwise take over again.
pub(super) fn retire(world: &mut World, hero: Id, state: &str) {
    set_control(&mut world[hero], false);
    world.detach_named(hero, "Life");
    world.detach_named(hero, "Platformer");
    let hero = &mut world[hero];
    (hero.visible, hero.velocity.x) = (true, 0.0);
    pose(hero, state);
}
