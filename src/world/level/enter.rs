//! Entering a level, and leaving the one before.

use super::current::{LEVEL_TAG, LevelColor, Visit};
use super::formulas::leave_formulas;
use super::remove::{remove_at_once, undo_factory};
use super::spawn::{spawn_layer, spawn_objects};
use crate::base::color::Color;
use crate::base::error::Result;
use crate::model::level::Level;
use crate::world::event::Event;
use crate::world::state::World;

pub(crate) fn enter(world: &mut World, level: &Level) -> Result {
    let level = world.files.assets.latest(level);
    leave_level(world);
    world.files.assets.free_unused();
    level.report_to(&world.log);
    for view in world.views_mut() {
        view.limits = Some(level.bounds());
        view.rooms = level.rooms();
    }
    take_background(world, &level);
    take_ambient(world, &level);
    world.level.level = Some(level.clone());
    world.level.visit = Visit {
        number: world.level.visit.number + 1,
        tick: world.timing.ticks,
        first_serial: world.objects.spawn_count(),
        rule: world.level.next_rule.clone(),
    };
    world.level.layers = (0..level.layers().len()).map(|index| spawn_layer(world, &level, index)).collect();
    // This comes before whatever the factories emit.
    world.emit(Event::LevelEntered(level.name().into()));
    let outcome = spawn_objects(world, &level, Vec::new(), &[]);
    for view in world.views_mut() {
        view.cut();
    }
    outcome
}

fn leave_level(world: &mut World) {
    world.events.silence_level_events();
    leave_formulas(world);
    for spawned in std::mem::take(&mut world.level.objects).iter() {
        undo_factory(world, spawned);
    }
    let leaving = world.objects().filter(|object| object.has_tag(LEVEL_TAG)).map(|object| object.id()).collect();
    remove_at_once(world, leaving);
    world.level.order.forget_removed(&world.objects);
}

pub(super) fn take_background(world: &mut World, level: &Level) {
    let others = world.more_views.iter_mut().map(|view| &mut view.background);
    world.level.background = take_color(&mut world.view.background, others, world.level.background, level.background());
}

/// Other views whose ambient light is white are drawn with the main view's, so they are left as they are.
pub(super) fn take_ambient(world: &mut World, level: &Level) {
    let others = world.more_views.iter_mut().map(|view| &mut view.ambient).filter(|color| **color != Color::WHITE);
    world.level.ambient = take_color(&mut world.view.ambient, others, world.level.ambient, level.ambient());
}

/// Gives the views a level's colour, or the game's own again if the level has none. A view whose colour differs from the
/// main view's, as a minimap's may, keeps that.
fn take_color<'a>(
    of_main: &'a mut Color,
    of_others: impl Iterator<Item = &'a mut Color>,
    earlier: Option<LevelColor>,
    of_level: Option<Color>,
) -> Option<LevelColor> {
    let shown = *of_main;
    let of_game = earlier.filter(|it| it.of_level == shown).map_or(shown, |it| it.of_game);
    for color in of_others.filter(|color| **color == shown).chain([of_main]) {
        *color = of_level.unwrap_or(of_game);
    }
    of_level.map(|of_level| LevelColor { of_level, of_game })
}
