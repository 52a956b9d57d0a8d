//! The values of an IntGrid layer, as tiles with no art.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::ivec2;

use super::reader::Reader;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::fill::Filler;
use crate::import::level::{numbers, values};
use crate::model::level::{Flips, LevelTile, TileDetails, TileMap, Tileset};

/// Puts the layer's values in the cells of `map`.
pub(super) fn fill(
    reader: &mut Reader<'_, '_, '_>,
    mut map: TileMap,
    layer: &Record<'_>,
    name: &Name,
) -> Outcome<TileMap> {
    map.is_int_grid = true;
    let definition = reader.definitions.layers.of(layer, "layerDefUid");
    let details = definition.as_deref().map(defined_values).transpose()?.unwrap_or_default();
    reader.import.budget.add_entries(details.len(), &layer.place())?;
    let set_of = |details| Arc::new(Tileset { name: name.clone(), details, ..Tileset::default() });
    let defined = set_of(details);
    reader.used.push(defined.clone());
    let mut tile_of = |value| {
        reader.import.budget.add_entries(1, &layer.place())?;
        let undefined = || LevelTile::new(&set_of([(value, TileDetails::default())].into()), value, Flips::default());
        Ok(LevelTile::new(&defined, value, Flips::default()).or_else(undefined))
    };

    if let Some(list) = layer.get("intGridCsv") {
        let area = map.extent();
        let mut filler = Filler::new(map);
        filler.fill(area, numbers::listed(list)?, &list.place(), &mut tile_of)?;
        return Ok(filler.map);
    }
    // Before version 0.8, a list had the cells that are not empty, with values that count from 0.
    let columns = map.extent().1.x.max(1);
    let mut known = HashMap::new();
    for node in layer.get("intGrid").into_iter().flat_map(Node::stream) {
        let cell = node.record()?;
        let index = cell.need("coordId")?.count()?;
        let value = cell.need("v")?.integer()?;
        let Ok(value) = u32::try_from(value).map(|value| value + 1) else { continue };
        if let Entry::Vacant(slot) = known.entry(value) {
            slot.insert(tile_of(value)?.map(|tile| map.number(&tile)));
        }
        if let Some(number) = known[&value] {
            map.put(ivec2((index % columns) as i32, (index / columns) as i32), number);
        }
    }
    Ok(map)
}

/// A value with no identifier takes that of its group.
fn defined_values(definition: &Record<'_>) -> Outcome<BTreeMap<u32, TileDetails>> {
    let mut groups = HashMap::new();
    for node in definition.list("intGridValuesGroups", "intGridValuesGroup")? {
        let group = node.record()?;
        groups.insert(group.read("uid", Node::integer)?, values::name(&group, "identifier")?);
    }
    let mut found = BTreeMap::new();
    for (number, node) in (1..).zip(definition.list("intGridValues", "intGridValue")?) {
        let value = node.record()?;
        let group = groups.get(&value.read("groupUid", Node::integer)?).cloned().flatten();
        let kind = values::name(&value, "identifier")?.or(group).unwrap_or_default();
        found.insert(
            value.read("value", Node::count)?.unwrap_or(number),
            TileDetails { kind, ..TileDetails::default() },
        );
    }
    Ok(found)
}
