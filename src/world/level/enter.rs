//! Entering a level, and leaving the one before.

use super::current::{Background, LEVEL_TAG, Visit};
use super::formulas::leave_formulas;
use super::remove::{remove_at_once, undo_factory};
use super::spawn::{spawn_layer, spawn_objects};
use crate::base::error::Result;
use crate::model::level::Level;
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
    world.level.level = Some(level.clone());
    world.level.visit = Visit {
        number: world.level.visit.number + 1,
        tick: world.timing.ticks,
        first_serial: world.objects.spawn_count(),
        rule: world.level.next_rule.clone(),
    };
    world.level.layers = (0..level.layers().len()).map(|index| spawn_layer(world, &level, index)).collect();
    let outcome = spawn_objects(world, &level, Vec::new(), &[]);
    for view in world.views_mut() {
        view.cut();
    }
    outcome
}

fn leave_level(world: &mut World) {
    leave_formulas(world);
    for spawned in std::mem::take(&mut world.level.objects).iter() {
        undo_factory(world, spawned);
    }
    let leaving = world.objects().filter(|object| object.has_tag(LEVEL_TAG)).map(|object| object.id()).collect();
    remove_at_once(world, leaving);
    world.level.order.forget_removed(&world.objects);
}

/// Gives the views the level's background. A view with a background of its own, such as a minimap, keeps that.
pub(super) fn take_background(world: &mut World, level: &Level) {
    let shown = world.view.background;
    let of_game = world.level.background.filter(|it| it.of_level == shown).map_or(shown, |it| it.of_game);
    world.level.background = level.background().map(|of_level| Background { of_level, of_game });
    for view in world.views_mut().filter(|view| view.background == shown) {
        view.background = level.background().unwrap_or(of_game);
    }
}
