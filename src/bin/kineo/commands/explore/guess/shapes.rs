//! Guesses the form of solid objects and IntGrid values: which are rooms, and which way slopes rise.

use kineo::tools::{Role, Words, encloses};
use kineo::{Level, LevelShape, vec2};

use super::cells::{Cell, Cells, share};
use super::layout::{Item, Layout, cells_of};
use super::meaning::{Meaning, names_of};

const MAX_SAMPLED_OBJECTS: usize = 200;
/// A shape is a room if this share of the other objects is inside it.
const ENCLOSED_SHARE: f32 = 0.8;

/// Whether it is a large shape that holds the level's other objects.
fn is_room(item: &Item<'_>, level: &Level, side: f32) -> bool {
    let half_level = level.bounds().size() / 2.0;
    item.object().filter(|it| it.tile.is_none() && it.bounds.size().cmpge(half_level).all()).is_some_and(|room| {
        let others = level.objects().filter(|other| !std::ptr::eq(*other, room)).take(MAX_SAMPLED_OBJECTS);
        share(others, |other| encloses(room, other.bounds.center() - vec2(0.0, side / 4.0))) >= ENCLOSED_SHARE
    })
}

/// Many engines collide only with the edges of a polygon.
pub fn hollow_out_rooms(layout: &mut Layout<'_>, level: &Level) {
    let side = layout.side;
    for item in layout.layers.iter_mut().flat_map(|layer| &mut layer.items) {
        if item.role == Role::Solid && is_room(item, level, side) {
            item.take_as(Role::Outline, Some("the other objects are inside"));
        }
    }
}

/// Gives a direction to the rectangles and IntGrid values that are called slopes: they rise toward the higher ground.
pub fn turn_ramps(layout: &mut Layout<'_>) {
    if !layout.items().any(is_ramp) {
        return;
    }
    let ground = cells_of(layout.items().filter(|item| item.is_ground() && !is_ramp(item)));
    for layer in &mut layout.layers {
        let ramps = layer.cells(is_ramp);
        for item in layer.items.iter_mut().filter(|item| is_ramp(item)) {
            let own = Cells::of(item.cells.clone());
            // Ground beside its top is where it leads, and so is a ramp one row higher.
            let leads = |(x, y): Cell, step: i32| {
                let goes_on = !own.contains(&(x + step, y)) && ramps.contains(&(x + step, y - 1));
                i32::from(ground.contains(&(x + step, y))) + i32::from(goes_on)
            };
            let lean: i32 = own.surface().map(|cell| leads(cell, 1) - leads(cell, -1)).sum();
            if lean != 0 {
                item.take_as(Role::Ramp { rises: lean > 0 }, Some("the name is that of a slope"));
            }
        }
    }
}

fn is_ramp(item: &Item<'_>) -> bool {
    let is_box = item.object().is_none_or(|object| object.shape == LevelShape::Rectangle);
    let has_no_outline = is_box && item.source.tile().is_none_or(|tile| !tile.has_art());
    let is_slope = |name: &&str| Words::of(name).has("slope ramp") && !Meaning::of(name).is_open();
    has_no_outline && item.role == Role::Solid && !item.is_stated() && names_of(item.source).iter().any(is_slope)
}
