//! LDtk's projects. The editor has applied its auto-layer rules already, so only their results are read.

mod background;
mod definitions;
mod entity;
mod fields;
mod int_grid;
mod layer;
mod separate;
mod tileset;
mod worlds;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};

pub(super) use separate::find_project;

use super::{Import, no_such_level, values};
use crate::base::geometry::{PixelRect, Rect};
use crate::import::Outcome;
use crate::import::document::{Document, Node};
use crate::model::level::{LevelParts, Tileset};
use definitions::Definitions;
use fields::PointGrid;

/// What the layers of a level share as they are read.
struct Project<'i, 'a, 'd> {
    import: &'i mut Import<'a>,
    root: Node<'d>,
    definitions: Definitions<'d>,
    size: Vec2,
    /// By uid, as they are first needed; `None` for one with no image file.
    tilesets: HashMap<i32, Outcome<Option<Arc<Tileset>>>>,
    /// The rectangles of tilesets that are not one of their tiles.
    cuttings: HashMap<(i32, PixelRect), Arc<Tileset>>,
    /// The tilesets and the IntGrids that are in use.
    used: Vec<Arc<Tileset>>,
}

pub(super) fn level_names(project: &Document) -> Outcome<Vec<String>> {
    Ok(worlds::list(&project.root().record()?)?.iter().map(|level| level.name.to_string()).collect())
}

pub(super) fn read(import: &mut Import<'_>, document: &Document, name: Option<&str>) -> Outcome<LevelParts> {
    if cfg!(without = "ldtk") {
        return Err(crate::import::left_out::refusal("LDtk").in_file(document.path()));
    }
    let root = document.root().record()?;
    let all = worlds::list(&root)?;
    let unknown = |name| no_such_level(document.path(), name, all.iter().map(|level| level.name.as_str()));
    let entry = name.map_or(Ok(&all[0]), |name| worlds::find(&all, name).ok_or_else(|| unknown(name)))?;
    let file = separate::file_of(&mut import.loader, &entry.record)?;
    let separate = file.as_ref().map(|file| file.root().record()).transpose()?;
    let level = separate.as_ref().unwrap_or(&entry.record);

    let size = worlds::size_of(level)?;
    let (definitions, (tilesets, cuttings, used)) = (Definitions::read(&root)?, Default::default());
    let mut project = Project { import, root: root.node(), definitions, size, tilesets, cuttings, used };
    let instances = level.need("layerInstances")?.items()?;
    let instances = instances.iter().rev().map(Node::record).collect::<Outcome<Vec<_>>>()?;
    // All that the limits count is counted before any cell or pixel is decoded.
    let grids = instances.iter().map(|layer| project.plan(layer)).collect::<Outcome<Vec<_>>>()?;

    let mut layers = Vec::from_iter(project.background(&entry.record)?);
    for (instance, grid) in instances.iter().zip(grids) {
        let layer = project.layer(instance, grid);
        layers.extend(project.import.recover(layer)?);
    }
    project.import.reserve_pixels(UVec2::ZERO, &level.place())?;

    let cell_size = root.read("defaultGridSize", Node::coordinate)?.unwrap_or(16.0);
    let colors = [level.get("__bgColor"), level.get("bgColor"), root.get("defaultLevelBgColor"), root.get("bgColor")];
    Ok(LevelParts {
        format: "ldtk",
        name: entry.name.clone(),
        siblings: all.iter().map(|other| (other.name.clone(), other.area_from(entry))).collect(),
        bounds: Rect::between(Vec2::ZERO, size),
        background: values::color(&mut project.import.loader, colors.into_iter().flatten().next()),
        properties: project.fields(level, PointGrid { offset: Vec2::ZERO, cell_size })?,
        tilesets: project.used,
        layers,
        ..LevelParts::default()
    })
}

/// The first numbers of a list such as `[16, 32]`.
fn numbers<const N: usize>(list: &Node<'_>) -> Outcome<[f32; N]> {
    let (mut items, mut numbers) = (list.stream(), [0.0; N]);
    for number in &mut numbers {
        let missing = || list.error(format!("`{}` must be a list of {N} numbers", list.key()));
        *number = items.next().ok_or_else(missing)?.coordinate()?;
    }
    Ok(numbers)
}

fn point(list: &Node<'_>) -> Outcome<Vec2> {
    numbers(list).map(Vec2::from)
}
