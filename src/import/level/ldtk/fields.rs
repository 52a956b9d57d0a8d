//! The fields of an entity or a level.

use glam::Vec2;

use super::reader::Reader;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::values;
use crate::model::level::{Properties, PropertyValue};

/// The grid that a field's points are cells of.
#[derive(Clone, Copy)]
pub(super) struct PointGrid {
    pub offset: Vec2,
    pub cell_size: f32,
}

pub(super) fn read(reader: &mut Reader<'_, '_, '_>, owner: &Record<'_>, point_grid: PointGrid) -> Outcome<Properties> {
    let mut fields = Vec::new();
    let mut enums = Vec::new();
    for node in owner.list("fieldInstances", "fieldInstance")? {
        let field = node.record()?;
        let kind = values::keyword(&field, "__type")?;
        let kind = kind.strip_prefix("array<").map_or(kind.as_str(), |inner| inner.trim_end_matches('>'));
        let value = field.read("__value", |value| value_of(reader, value, kind, point_grid))?;
        let name = Name::from(&*field.need("__identifier")?.text()?);
        // The type is `LocalEnum.Name` or `ExternEnum.Name`.
        if kind.contains("enum.") {
            enums.push(name.clone());
        }
        fields.push((name, value.unwrap_or(PropertyValue::Null)));
    }
    let fields = Properties::new(fields).with_enums(enums);
    reader.import.budget.add_entries(values::entry_count(&fields), &owner.place())?;
    Ok(fields)
}

fn value_of(reader: &Reader<'_, '_, '_>, node: &Node<'_>, kind: &str, point_grid: PointGrid) -> Outcome<PropertyValue> {
    if node.is_array() {
        return node
            .items()?
            .iter()
            .map(|item| value_of(reader, item, kind, point_grid))
            .collect::<Outcome<_>>()
            .map(PropertyValue::List);
    }
    Ok(match (kind, values::untyped(node)?) {
        ("point", PropertyValue::Class(_)) => PropertyValue::Point(
            (values::pair(&node.record()?, ["cx", "cy"], 0.0)? + 0.5) * point_grid.cell_size + point_grid.offset,
        ),
        ("entityref", PropertyValue::Class(_)) => {
            let reference = node.record()?;
            let id = Name::from(&*reference.need("entityIid")?.text()?);
            match values::name(&reference, "levelIid")?.and_then(|iid| reader.other_levels.get(&iid)) {
                Some(level) => PropertyValue::ObjectInLevel { level: level.clone(), id },
                None => PropertyValue::Object(id),
            }
        }
        ("color", PropertyValue::Text(text)) => {
            values::parse_color(&text).map_or(PropertyValue::Text(text), PropertyValue::Color)
        }
        ("filepath", PropertyValue::Text(path)) => values::file(&path, &reader.root),
        (_, plain) => plain,
    })
}
