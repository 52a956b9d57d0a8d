//! Stand-in art for a level, or a thing in it, that has none.

use std::collections::HashSet;

use kineo::LevelLayer;
use kineo::prelude::*;
use kineo::tools::LayerItem;

use super::grids::grids;
use super::guess::{Meaning, is_in_the_way, is_ledge, names_of};
use super::scale::LevelScale;

const SKETCH: Color = Color::hex(0x8a93b2);

/// Shows the solids of a level that has no tile art yet.
pub fn sketch(world: &mut World, level: &Level) {
    let shown = level.layers().iter().filter(|layer| layer.is_visible());
    if shown.flat_map(LevelLayer::tiles).any(|(.., tile)| tile.has_art()) {
        return;
    }
    let sources: Vec<_> = grids(world).map(|(source, _)| source.id()).collect();
    for source in sources {
        // A solid shape draws its own tiles once it is visible. A joint for each of thousands would slow every step.
        let object = &mut world[source];
        if !object.visible && !object.has_tag("layer") {
            object.visible = true;
            object.tint = SKETCH;
            object.z_index = 1;
            continue;
        }
        let Some(grid) = object.body().and_then(Body::grid) else { continue };
        let mut copy = GameObject2D::tiles(grid.clone()).tinted(SKETCH).with_z_index(1).tagged("level");
        copy.collidable = false;
        let copy = world.spawn(copy);
        // Both exist, and the copy is new, so there is no cycle.
        let _ = world.join(copy, source);
    }
}

/// Shows the solid things that have no art, such as a moving platform that its game gives a sprite.
///
/// The shapes that trace the ground stay unseen, since the tiles show that.
pub fn sketch_bare_things(world: &mut World, level: &Level) {
    let layers = level.layers().iter().filter(|layer| !Meaning::of(layer.name()).is_ground());
    let side = LevelScale::of(Some(level)).tile;
    let is_thing = |object: &&LevelObject| {
        let is_ledge = names_of(LayerItem::Object(object)).into_iter().any(is_ledge);
        object.tile.is_none() && object.visible && (is_ledge || is_in_the_way(object, side))
    };
    let key = |feet: Vec2| feet.to_array().map(f32::to_bits);
    let places: HashSet<_> = layers.flat_map(LevelLayer::objects).filter(is_thing).map(|it| key(it.feet())).collect();
    let bare = grids(world).filter(|(object, _)| !object.has_tag("layer") && places.contains(&key(object.position)));
    for id in Vec::from_iter(bare.map(|(object, _)| object.id())) {
        world[id].visible = true;
        world[id].tint = SKETCH;
    }
}
