//! Stand-in art for a level that has none.

use kineo::LevelLayer;
use kineo::prelude::*;

use super::grids::grids;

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
