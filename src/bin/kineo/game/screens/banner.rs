//! A level's property `title`, shown as it begins.

use kineo::prelude::*;

use super::widgets::{GOLD, caption};
use crate::game::level;

pub fn show(world: &mut World) {
    let title = level::property(world, "title").unwrap_or_default().to_owned();
    let banner = caption(world, &title, -4.0);
    world[banner].scale = Vec2::splat(2.0);
    world[banner].tint = GOLD;
    let drop = Action::to("y", 44.0, 0.4).eased(Ease::OutBack).after(0.4);
    world.attach(banner, drop.then(Action::to("alpha", 0.0, 0.4).after(1.2)).then(Action::despawn()));
}
