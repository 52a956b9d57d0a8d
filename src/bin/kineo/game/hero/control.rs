//! How the rest of the game finds the hero, places it and poses it.

use kineo::prelude::*;

/// The middle of the bottom of the hero's body.
pub fn feet(hero: &GameObject2D) -> Vec2 {
    hero.position + vec2(0.0, hero.body().map_or(0.0, |body| body.rect().max().y))
}

/// Puts the hero's feet at that position.
pub fn stand(hero: &mut GameObject2D, at: Vec2) {
    hero.teleport(at - (feet(hero) - hero.position));
}

/// Where the hero's feet are, if there is a hero.
pub fn place(world: &World) -> Option<Vec2> {
    world.find("hero").map(|hero| feet(&world[hero]))
}

/// Whether a touch is by the hero's body.
pub fn is_touched_by_hero(world: &World, touch: &Touch) -> bool {
    touch.other_part == "body" && world.get(touch.other).is_some_and(|other| other.name() == "hero")
}

pub fn set_control(hero: &mut GameObject2D, takes_input: bool) {
    if let Some(settings) = hero.data_mut::<PlatformerSettings>() {
        settings.takes_input = takes_input;
    }
}

/// Plays a state if the sheet has it. A user's own sheet may not.
pub fn pose(hero: &mut GameObject2D, state: &str) {
    if hero.has_state(state) {
        hero.play(state);
    }
}
