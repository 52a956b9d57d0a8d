//! A level's title, shown as it begins.

use kineo::prelude::*;

use super::widgets::caption;
use crate::game::level;

pub fn show(world: &mut World) {
    let title = world.current_level().map(level::title).unwrap_or_default();
    let banner = caption(world, title, -4.0);
    if let Some(font) = world.attempt(|world| world.font("heading")) {
        world[banner].set_font(&font);
        world[banner].tint = Color::WHITE;
    }
    let drop = Action::to("y", 44.0, 0.4).eased(Ease::OutBack).after(0.4);
    world.attach(banner, drop.then(Action::to("alpha", 0.0, 0.4).after(1.2)).then(Action::despawn()));
}
