//! Keeps `docs/kineo.schema.json` in step with the importer.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::keys::{KEYS, LISTS};
use super::{VERSION, animation, details, frames};
use crate::model::sprite::Direction;

fn schema() -> Value {
    serde_json::from_str(include_str!("../../../../docs/kineo.schema.json")).unwrap()
}

fn with_details(keys: &[&'static str], lists: &[(&'static str, &str)]) -> BTreeSet<&'static str> {
    let plurals = lists.iter().chain(&details::LISTS).map(|&(plural, _)| plural);
    keys.iter().chain(&details::KEYS).copied().chain(plurals).collect()
}

#[test]
fn the_schema_has_exactly_the_keys_that_the_reader_accepts() {
    let accepted = BTreeMap::from([
        ("sheet", with_details(&KEYS, &LISTS)),
        ("animation", with_details(&animation::KEYS, &animation::LISTS)),
        ("edit", with_details(&animation::EDIT, &[])),
        ("frame", with_details(&[&frames::REFERENCE[..], &frames::RECTANGLE, &frames::PICTURE].concat(), &[])),
        ("grid", frames::GRID.into()),
        ("canvas", frames::RECTANGLE.into()),
        ("pivot", details::PIVOT.into()),
        ("box", details::BOX.into()),
        ("event", details::EVENT.into()),
        ("point", details::POINT.into()),
    ]);
    let schema = schema();
    let parts = schema["definitions"].as_object().unwrap().iter().map(|(name, part)| (name.as_str(), part));
    let described = parts.chain([("sheet", &schema)]).filter_map(|(name, part)| {
        Some((name, part["properties"].as_object()?.keys().map(String::as_str).collect::<BTreeSet<_>>()))
    });
    assert_eq!(described.collect::<BTreeMap<_, _>>(), accepted);
}

#[test]
fn the_schema_has_the_readers_version_and_directions() {
    let schema = schema();
    assert_eq!(schema["properties"]["version"]["const"], VERSION);
    let directions = &schema["definitions"]["animation"]["properties"]["direction"]["enum"];
    assert_eq!(*directions, Value::from_iter(Direction::ALL.map(Direction::name)));
}
