//! Tiled's custom properties.

use std::collections::HashMap;

use super::classes::{Type, Usage};
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::importer::Importer;
use crate::import::level::values;
use crate::model::level::{Properties, PropertyValue};

/// The properties that a map, a layer, a tile, an object or a class states.
pub(super) fn read(import: &mut Importer<'_>, owner: &Record<'_>) -> Outcome<Properties> {
    let mut members = Vec::new();
    for list in owner.all("properties") {
        if !list.is_element() && list.is_record() {
            return by_key(import, &list, owner.get("propertytypes"));
        }
        for item in list.items()? {
            import.budget.add_entries(1, &item.place())?;
            let property = item.record()?;
            match values::name(&property, "name")? {
                Some(_) => members.push(property),
                None => {
                    import.loader.warn(&item.place(), || Diagnostic::warning("a property with no name was left out"))
                }
            }
        }
    }
    of_members(import, &members)
}

/// Properties from a record for each, which has its name, its type and its value.
pub(super) fn of_members(import: &mut Importer<'_>, members: &[Record<'_>]) -> Outcome<Properties> {
    let mut found = Vec::new();
    let mut enums = Vec::new();
    for member in members {
        let name = Name::from(&*member.need("name")?.text()?);
        let value = value_of(import, member)?;
        if matches!(value, PropertyValue::Text(_)) && values::non_empty(member, "propertytype").is_some() {
            enums.push(name.clone());
        }
        found.push((name, value));
    }
    Ok(Properties::new(found).with_enums(enums))
}

/// The properties of a map or a layer, with the defaults of its class.
pub(super) fn with_defaults(import: &mut Importer<'_>, owner: &Record<'_>, usage: Usage) -> Outcome<Properties> {
    let stated = read(import, owner)?;
    let class = values::name(owner, "class")?.unwrap_or_default();
    import.classes.complete(stated, (usage, &class), &mut import.budget, &owner.place())
}

/// Reads properties as JSON had them before Tiled 1.2: one object of values, and another of their types.
pub(super) fn by_key(import: &mut Importer<'_>, list: &Node<'_>, types: Option<Node<'_>>) -> Outcome<Properties> {
    let types = types.and_then(|types| types.members().ok()).unwrap_or_default();
    let types: HashMap<_, _> = types.iter().map(|kind| (kind.key(), kind)).collect();
    let mut found = Vec::new();
    for member in list.members()? {
        import.budget.add_entries(1, &member.place())?;
        let value = match types.get(&member.key()) {
            Some(kind) => scalar(import, &kind.text()?, &member)?,
            None => values::untyped(&member)?,
        };
        found.push((Name::from(&*member.key()), value));
    }
    Ok(Properties::new(found))
}

/// The type of a property, of an item of a list, or of a class's member in a project.
pub(super) fn type_of(property: &Record<'_>) -> Outcome<Type> {
    let name = values::name(property, "propertytype")?.unwrap_or_default();
    Ok(Type { word: values::keyword(property, "type")?, name })
}

/// The value of a property, of an item of a list, or of a class's member in a project.
fn value_of(import: &mut Importer<'_>, property: &Record<'_>) -> Outcome<PropertyValue> {
    let kind = type_of(property)?;
    let is_xml = property.node().is_element();
    // The XML of object types has `default` in place of `value`.
    match (kind.word.as_str(), property.get("value").or(property.get("default"))) {
        ("list", _) => list(import, &property.list("value", "item")?),
        ("class", None) => {
            let stated = read(import, property)?;
            instance(import, stated, &kind, &property.node())
        }
        // Text of several lines is the element's content.
        (word, value) if is_xml => scalar(import, word, &value.unwrap_or(property.node())),
        (_, None) => Ok(PropertyValue::Null),
        (_, Some(value)) => from_json(import, &kind, &value),
    }
}

fn list(import: &mut Importer<'_>, items: &[Node<'_>]) -> Outcome<PropertyValue> {
    items.iter().map(|item| value_of(import, &item.record()?)).collect::<Outcome<_>>().map(PropertyValue::List)
}

fn from_json(import: &mut Importer<'_>, kind: &Type, value: &Node<'_>) -> Outcome<PropertyValue> {
    match kind.word.as_str() {
        "class" if value.is_record() => {
            let class = import.classes.get(Usage::Property, &kind.name).unwrap_or_default();
            let mut stated = Vec::new();
            for member in value.members()? {
                let name = Name::from(&*member.key());
                let value = from_json(import, class.types.get(&name).unwrap_or(&Type::default()), &member)?;
                stated.push((name, value));
            }
            instance(import, Properties::new(stated), kind, value)
        }
        "list" if value.is_array() && value.stream().all(|item| item.is_record()) => list(import, &value.items()?),
        word if word.is_empty() || value.is_record() || value.is_array() => values::untyped(value),
        word => scalar(import, word, value),
    }
}

/// The value of a property whose type is a class.
fn instance(import: &mut Importer<'_>, stated: Properties, kind: &Type, node: &Node<'_>) -> Outcome<PropertyValue> {
    let class = (Usage::Property, &kind.name);
    import.classes.complete(stated, class, &mut import.budget, &node.place()).map(PropertyValue::Class)
}

/// A value that does not fit its stated type is kept as text, with a warning.
fn scalar(import: &mut Importer<'_>, kind: &str, node: &Node<'_>) -> Outcome<PropertyValue> {
    let text = node.text_or_json()?;
    let typed = match (kind, text.trim()) {
        ("bool" | "int" | "float" | "color" | "object", "") | ("object", "0") => Some(PropertyValue::Null),
        ("bool", word) => {
            let is = |words: [&str; 2]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
            (is(["true", "1"]) || is(["false", "0"])).then(|| PropertyValue::Bool(is(["true", "1"])))
        }
        ("int" | "float", word) => {
            word.parse().ok().filter(|number: &f64| number.is_finite()).map(PropertyValue::Number)
        }
        ("color", word) => values::parse_color(word).map(PropertyValue::Color),
        ("file", path) => Some(values::file(path, node)),
        ("object", id) => Some(PropertyValue::Object(id.into())),
        _ => Some(PropertyValue::Text(text.replace("\r\n", "\n").into())),
    };
    Ok(typed.unwrap_or_else(|| {
        let problem = || node.must_be(&format!("of the type `{kind}`")).with_help("it was kept as text");
        import.loader.warn(&node.place(), problem);
        PropertyValue::Text(Name::from(&*text))
    }))
}

/// The class of an object or a tile. Tiled 1.9 calls it `class`, and the versions before and after it `type`.
pub(super) fn class_of(record: &Record<'_>) -> Outcome<Option<Name>> {
    Ok(values::name(record, "type")?.or(values::name(record, "class")?))
}
