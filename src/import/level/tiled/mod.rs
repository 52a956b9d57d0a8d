//! Tiled's maps. XML and JSON use nearly the same names, so one reader serves both, and they can be mixed.

mod classes;
mod data;
mod grids;
mod groups;
mod image;
mod layer;
mod object;
mod object_types;
mod project;
mod properties;
mod tileset;
mod tilesets;
mod unpack;
mod world;

use std::collections::HashMap;
use std::path::Path;

use glam::{I64Vec2, IVec2, UVec2, uvec2};

use super::importer::Importer;
use super::named_files::NamedFiles;
use super::{budget, values};
use crate::base::geometry::Rect;
use crate::import::Outcome;
use crate::import::document::{Document, Node, Record, Syntax};
use crate::model::level::{LevelParts, RenderOrder, Sibling};
pub(super) use classes::Classes;
use classes::Usage;
use grids::{CANVAS_STEP, round_down};
use layer::LayerReader;
pub(super) use project::files_of as project_files;
use tilesets::Tilesets;
pub(super) use world::MapList;
pub(crate) use world::may_be_map;

/// A map's name is that of its file, without the ending.
pub(super) fn name_of(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

pub(super) fn read(import: &mut Importer<'_>, document: &Document) -> Outcome<LevelParts> {
    let root = document.root().record()?;
    check_orientation(&root)?;
    let cell_size = uvec2(values::side(&root.need("tilewidth")?)?, values::side(&root.need("tileheight")?)?);
    let is_infinite = root.read("infinite", Node::flag)?.unwrap_or(false);
    let size = stated_size(&root, cell_size, is_infinite)?;

    project::load_classes(import, document.path())?;

    // Everything is counted toward the limits before any cell or pixel is decoded.
    let leaves = groups::flatten(import, &root)?;
    let grids = grids::plan(&mut import.budget, &leaves, size, cell_size, is_infinite)?;
    for image in NamedFiles::of(&import.loader, document).images {
        // An image that does not open is reported where it is named.
        let _ = import.open_image(&image);
        import.check_pixel_limit(&root.place())?;
    }

    let mut tilesets = Tilesets::default();
    let gids = tilesets.declare(import, &root.list("tilesets", "tileset")?, cell_size)?;
    let order = values::keyword(&root, "renderorder")?;
    let order = RenderOrder { leftward: order.starts_with("left"), upward: order.ends_with("up") };
    let parallax_origin = values::pair(&root, ["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    let templates = HashMap::new();
    let mut reader = LayerReader { import, cell_size, order, parallax_origin, tilesets, gids, templates, used: None };
    let mut layers = Vec::new();
    for (leaf, grid) in leaves.iter().zip(grids) {
        let layer = reader.layer(leaf, grid);
        layers.extend(reader.import.recover(layer)?.flatten());
    }

    let (first, end) = match reader.used.filter(|_| is_infinite) {
        Some((first, last)) => (round_down(first), round_down(last) + CANVAS_STEP),
        None => (IVec2::ZERO, size.as_ivec2()),
    };
    let bounds = Rect::between(first.as_vec2() * cell_size.as_vec2(), end.as_vec2() * cell_size.as_vec2());
    Ok(LevelParts {
        format: if document.syntax() == Syntax::Xml { "tiled-xml" } else { "tiled-json" },
        siblings: [Sibling { name: name_of(document.path()).into(), ..Sibling::default() }].into(),
        bounds,
        background: values::color(&mut reader.import.loader, root.get("backgroundcolor")),
        properties: properties::with_defaults(reader.import, &root, Usage::Map)?,
        tilesets: reader.tilesets.finish(&mut reader.import.loader),
        layers,
        ..LevelParts::default()
    })
}

fn check_orientation(root: &Record<'_>) -> Outcome<()> {
    let problem = match values::keyword(root, "orientation")?.as_str() {
        "" | "orthogonal" => return Ok(()),
        known @ ("isometric" | "staggered" | "hexagonal" | "oblique") => {
            root.need("orientation")?.error(format!("this map is {known}, and kineo reads only orthogonal maps"))
        }
        _ => root.need("orientation")?.must_be("`orthogonal`"),
    };
    Err(problem.with_help("choose the orientation Orthogonal in Tiled's map properties"))
}

/// The map's size in cells. That of an infinite map is used only if it has no tiles.
fn stated_size(root: &Record<'_>, cell_size: UVec2, is_infinite: bool) -> Outcome<UVec2> {
    let side = |key| {
        let node = root.need(key)?;
        node.count().ok().filter(|&side| side > 0).ok_or_else(|| node.must_be("a whole number of cells above 0"))
    };
    let size = side("width").and_then(|width| {
        let size = uvec2(width, side("height")?);
        let place = root.need("width")?.place();
        Ok(budget::check_grid(I64Vec2::ZERO, size.as_i64vec2(), cell_size, &place)?.1)
    });
    if is_infinite { Ok(size.unwrap_or(CANVAS_STEP.as_uvec2())) } else { size }
}
