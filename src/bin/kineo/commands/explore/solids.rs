//! Enters a level with guesses about what is solid, and tells the user of them.

use std::sync::Arc;

use kineo::prelude::*;
use kineo::tools::set_role_rule;

use super::guess::Guesses;
use super::notes;
use super::scale::LevelScale;
use super::sketch::{sketch, sketch_bare_things};

pub const LIGHT_BACKGROUND: Color = Color::hex(0xb8c8dc);
/// The brightest channel of the ambient light must reach this for a level with no lights to be seen well.
const MIN_AMBIENT: u8 = 80;
/// The same for a level with lights, where it is enough to make out the ground between them.
const MIN_AMBIENT_AMONG_LIGHTS: u8 = 48;

fn default_background() -> Color {
    View::new(1, 1).background
}

/// Enters a level with the guesses about what is solid, and returns all that was guessed. `earlier` is that of the level
/// which the hero comes from, if any.
pub fn enter_as_guessed(world: &mut World, level: &Level, earlier: Option<&Guesses>) -> kineo::Result<Arc<Guesses>> {
    let guesses = Arc::new(Guesses::of(level, LevelScale::of(Some(level)).tile, default_background(), earlier));
    let for_rule = guesses.clone();
    set_role_rule(world, move |layer, item| for_rule.role(layer, item));
    world.enter(level)?;
    Ok(guesses)
}

/// The same, and then it changes the picture as guessed, and tells the user.
pub fn enter(world: &mut World, level: &Level, earlier: Option<&Guesses>) -> kineo::Result<Arc<Guesses>> {
    world.view.ambient = Color::WHITE;
    let guesses = enter_as_guessed(world, level, earlier)?;
    let of_light = brighten(world);
    if level.background().is_none() {
        world.view.background = if guesses.is_dark { LIGHT_BACKGROUND } else { default_background() };
    }
    for (name, is_shown) in &guesses.visibility {
        let layer = world.layer(name)?;
        world[layer].visible = *is_shown;
    }
    for object in
        world.objects_mut().filter(|it| it.has_tag("layer") && guesses.repeated.iter().any(|name| name == it.name()))
    {
        *object = object.clone().repeating(true, false);
    }
    for object in world.objects_mut().filter(|it| it.has_tag("level") && Some(it.position) == guesses.stand_in) {
        object.visible &= object.has_tag("layer") || object.body().is_some();
    }
    notes::tell(world, level, guesses.notes.iter().cloned().chain(of_light).collect());
    if !guesses.visibility.iter().any(|(_, is_shown)| *is_shown) {
        sketch(world, level);
    }
    sketch_bare_things(world, level);
    Ok(guesses)
}

/// Adds ambient light to a level that is too dark to play, and returns a note if it did.
fn brighten(world: &mut World) -> Option<String> {
    let Color { r, g, b, .. } = world.view.ambient;
    let has_lights = world.objects().any(|object| object.as_light().is_some());
    let least = if has_lights { MIN_AMBIENT_AMONG_LIGHTS } else { MIN_AMBIENT };
    let lack = least.checked_sub(r.max(g).max(b)).filter(|&lack| lack > 0)?;
    world.view.ambient = if has_lights { Color::rgb(r + lack, g + lack, b + lack) } else { Color::WHITE };
    Some(match has_lights {
        true => "`ambient` hides all that no light reaches, so it is raised (to say so, make it brighter)".into(),
        false => {
            "`ambient` is dark and nothing shines, so it is ignored (to use it, add an object of the type `light`)"
                .into()
        }
    })
}

pub fn add_floor(world: &mut World, bounds: Rect) {
    let floor = GameObject2D::empty().at(bounds.center().x, bounds.max().y + 16.0).tagged("level");
    world.spawn(floor.with_body(Body::new(bounds.width + 64.0, 16.0).solid()));
}
