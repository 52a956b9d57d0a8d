//! `kineo inspect` of a level: its layers and objects, for people or as JSON.

use std::collections::BTreeMap;

use kineo::{Diagnostic, LayerKind, Level, LevelLayer, LevelObject, LevelShape, Properties, PropertyValue, Vec2};
use serde_json::{Value as Json, json};

use super::numbers::{number, pixels};
use crate::console::{count, printable};

pub fn summary(level: &Level) -> String {
    let bounds = level.bounds();
    let names = Vec::from_iter(level.level_names());
    let which = if names.len() > 1 { format!(", level {}", level.name()) } else { String::new() };
    let size = format!("{}×{} pixels", bounds.width, bounds.height);
    let layers = count(level.layers().len(), "layer");
    let objects = count(level.objects().count(), "object");
    let mut lines = vec![format!("{}: {}{which}, {size}, {layers}, {objects}", level.path().display(), level.format())];
    let width = level.layers().iter().map(|layer| layer.name().chars().count()).max().unwrap_or(0).min(40);
    // From the front, as the editors list them.
    for layer in level.layers().iter().rev() {
        lines.push(format!("  {:width$}  z {:<4} {}", layer.name(), layer.z_index(), describe(layer)));
    }
    lines.extend(level.start().map(|start| format!("start: {}, {}", start.x, start.y)));
    lines.extend(level.objects().flat_map(references_to_other_levels));
    lines.extend((names.len() > 1).then(|| format!("levels: {}", names.join(", "))));
    Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
}

/// A line for each object of another level that one of this object's properties refers to.
fn references_to_other_levels(object: &LevelObject) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, value) in object.properties.iter() {
        let values = if let PropertyValue::List(items) = value { items } else { std::slice::from_ref(value) };
        for value in values {
            if let PropertyValue::ObjectInLevel { level, id, .. } = value {
                let feet = object.feet();
                lines.push(format!("{} at {}, {}: `{name}` is {id} in {level}", object.kind, feet.x, feet.y));
            }
        }
    }
    lines
}

fn name_of(kind: LayerKind) -> &'static str {
    match kind {
        LayerKind::Tiles => "tiles",
        LayerKind::Image => "image",
        LayerKind::Objects => "objects",
        _ => "other",
    }
}

fn describe(layer: &LevelLayer) -> String {
    let mut kinds = BTreeMap::new();
    for object in layer.objects().iter().filter(|object| !object.kind.is_empty()) {
        *kinds.entry(object.kind.as_str()).or_insert(0) += 1;
    }
    let kinds = Vec::from_iter(kinds.iter().map(|(kind, number)| format!("{number} {kind}"))).join(", ");
    let content = match layer.kind() {
        LayerKind::Tiles => count(layer.tiles().count(), "tile"),
        LayerKind::Objects if kinds.is_empty() => count(layer.objects().len(), "object"),
        LayerKind::Objects => format!("{} ({kinds})", count(layer.objects().len(), "object")),
        other => name_of(other).into(),
    };
    if layer.is_visible() { content } else { content + ", hidden" }
}

pub fn json(level: &Level) -> Json {
    let bounds = level.bounds();
    let objects = level.layers().iter().flat_map(|layer| layer.objects().iter().map(move |it| object_json(it, layer)));
    json!({
        "format": level.format(),
        "name": level.name(),
        "levels": Json::from_iter(level.level_names()),
        "x": pixels(bounds.x),
        "y": pixels(bounds.y),
        "width": pixels(bounds.width),
        "height": pixels(bounds.height),
        "background": level.background().map(|color| color.to_string()),
        "start": level.start().map(point_json),
        "properties": properties_json(level.properties()),
        "warnings": Json::from_iter(level.warnings().iter().map(Diagnostic::summary)),
        "layers": Json::from_iter(level.layers().iter().map(layer_json)),
        "objects": Json::from_iter(objects),
    })
}

fn layer_json(layer: &LevelLayer) -> Json {
    json!({
        "name": layer.name(),
        "type": name_of(layer.kind()),
        "visible": layer.is_visible(),
        "z_index": layer.z_index(),
        "tiles": layer.tiles().count(),
        "objects": layer.objects().len(),
        "properties": properties_json(layer.properties()),
    })
}

fn object_json(object: &LevelObject, layer: &LevelLayer) -> Json {
    let (shape, points, text) = match &object.shape {
        LevelShape::Point => ("point", None, None),
        LevelShape::Ellipse => ("ellipse", None, None),
        LevelShape::Capsule => ("capsule", None, None),
        LevelShape::Polygon(points) => ("polygon", Some(points), None),
        LevelShape::Polyline(points) => ("polyline", Some(points), None),
        LevelShape::Text(text) => ("text", None, Some(text.as_str())),
        _ => ("rectangle", None, None),
    };
    json!({
        "id": object.id.as_str(),
        "name": object.name.as_str(),
        "type": object.kind.as_str(),
        "layer": layer.name(),
        "x": pixels(object.bounds.x),
        "y": pixels(object.bounds.y),
        "width": pixels(object.bounds.width),
        "height": pixels(object.bounds.height),
        // Converting to radians and back leaves noise in the last digits.
        "rotation": number((f64::from(object.rotation).to_degrees() * 1e3).round() / 1e3),
        "visible": object.visible,
        "opacity": number((f64::from(object.opacity()) * 1e3).round() / 1e3),
        "shape": shape,
        "points": points.map(|points| Json::from_iter(points.iter().copied().map(point_json))),
        "text": text,
        "tile": object.tile.as_ref().map(|tile| json!({ "tileset": tile.tileset(), "id": tile.id() })),
        "properties": properties_json(&object.properties),
    })
}

fn point_json(point: Vec2) -> Json {
    json!({ "x": pixels(point.x), "y": pixels(point.y) })
}

fn properties_json(properties: &Properties) -> Json {
    Json::from_iter(properties.iter().map(|(name, value)| (name, value_json(value))))
}

fn value_json(value: &PropertyValue) -> Json {
    match value {
        PropertyValue::Bool(flag) => (*flag).into(),
        PropertyValue::Number(value) if value.abs() < 1e15 => number(*value),
        PropertyValue::Number(value) => (*value).into(),
        PropertyValue::Text(text) | PropertyValue::Object(text) => text.as_str().into(),
        PropertyValue::ObjectInLevel { level, id, .. } => json!({ "level": level.as_str(), "id": id.as_str() }),
        PropertyValue::Color(color) => color.to_string().into(),
        PropertyValue::File(path) => path.to_string_lossy().into(),
        PropertyValue::Point(point) => point_json(*point),
        PropertyValue::List(values) => values.iter().map(value_json).collect(),
        PropertyValue::Class(members) => properties_json(members),
        _ => Json::Null,
    }
}
