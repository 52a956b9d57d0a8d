//! LDtk's projects. The editor has applied its auto-layer rules already, so only their results are read.

mod background;
mod definitions;
mod entity;
mod fields;
mod int_grid;
mod layer;
mod project;
mod reader;
mod separate;

use glam::Vec2;

pub(super) use project::Project;
pub(super) use separate::find_project;

use super::importer::Importer;
use super::values;
use crate::base::geometry::Rect;
use crate::import::Outcome;
use crate::import::document::Node;
use crate::model::level::LevelParts;
use definitions::Definitions;
use fields::PointGrid;
use reader::Reader;

/// Reads the level of that name, or else the project's first level.
pub(super) fn read(import: &mut Importer<'_>, project: &Project, name: Option<&str>) -> Outcome<LevelParts> {
    if cfg!(without = "ldtk") {
        return Err(crate::import::left_out::refusal("LDtk").in_file(project.document.path()));
    }
    let index = name.map_or(Ok(0), |name| project.find(name))?;
    let entry = project.level(index).record()?;
    let file = separate::file_of(&mut import.loader, &entry)?;
    let separate = file.as_ref().map(|file| file.root().record()).transpose()?;
    let level = separate.as_ref().unwrap_or(&entry);

    let size = project::size_of(level)?;
    let definitions = Definitions::read(project.get("defs"))?;
    let others = project::OtherLevels { project, own_index: index };
    let mut reader = Reader::new(import, project.document.root(), definitions, size, others);
    let instances = level.need("layerInstances")?.items()?;
    let instances = instances.iter().rev().map(Node::record).collect::<Outcome<Vec<_>>>()?;
    // Everything is counted toward the limits before any cell or pixel is decoded.
    let grids = instances.iter().map(|layer| layer::plan(&mut reader, layer)).collect::<Outcome<Vec<_>>>()?;

    let mut layers = Vec::from_iter(background::read(&mut reader, &entry)?);
    for (instance, grid) in instances.iter().zip(grids) {
        let layer = layer::read(&mut reader, instance, grid);
        layers.extend(reader.import.recover(layer)?);
    }
    reader.import.check_pixel_limit(&level.place())?;

    let cell_size = project.get("defaultGridSize").map_or(Ok(16.0), |size| size.coordinate())?;
    let colors =
        [level.get("__bgColor"), level.get("bgColor"), project.get("defaultLevelBgColor"), project.get("bgColor")];
    Ok(LevelParts {
        format: "ldtk",
        siblings: project.siblings.clone(),
        index,
        bounds: Rect::between(Vec2::ZERO, size),
        background: values::color(&mut reader.import.loader, colors.into_iter().flatten().next()),
        properties: fields::read(&mut reader, level, PointGrid { offset: Vec2::ZERO, cell_size })?,
        tilesets: reader.used,
        layers,
        ..LevelParts::default()
    })
}
