//! Tiled's typed properties.

use kineo::{Color, Level, PropertyValue};
use serde_json::json;

use crate::maps::*;

fn of_json(properties: serde_json::Value) -> Level {
    let mut map = tmj(json!([]));
    (map["properties"], map["tilesets"]) = (properties, json!([]));
    level_of(&[("maps/map.tmj", map.to_string().as_bytes())]).unwrap()
}

#[test]
fn every_type_is_the_same_in_xml_and_json() {
    let xml = tmx(r##"<properties>
        <property name="text" value="12"/>
        <property name="lines">one
two</property>
        <property name="int" type="int" value="-3"/>
        <property name="float" type="float" value="0.25"/>
        <property name="bool" type="bool" value="true"/>
        <property name="color" type="color" value="#80ff0000"/>
        <property name="no color" type="color" value=""/>
        <property name="file" type="file" value="../music/cave.ogg"/>
        <property name="object" type="object" value="7"/>
        <property name="nobody" type="object" value="0"/>
        <property name="list" type="list"><item type="int" value="1"/><item value="two"/></property>
        <property name="class" type="class" propertytype="Loot"><properties>
            <property name="gold" type="int" value="5"/>
            <property name="key" type="class"><properties><property name="door" value="red"/></properties></property>
        </properties></property>
    </properties>"##);
    let xml = level_of(&[("maps/map.tmx", xml.as_bytes())]).unwrap();
    let json = of_json(json!([
        {"name": "text", "type": "string", "value": "12"},
        {"name": "lines", "type": "string", "value": "one\ntwo"},
        {"name": "int", "type": "int", "value": -3},
        {"name": "float", "type": "float", "value": 0.25},
        {"name": "bool", "type": "bool", "value": true},
        {"name": "color", "type": "color", "value": "#80ff0000"},
        {"name": "no color", "type": "color", "value": ""},
        {"name": "file", "type": "file", "value": "../music/cave.ogg"},
        {"name": "object", "type": "object", "value": 7},
        {"name": "nobody", "type": "object", "value": 0},
        {"name": "list", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "two"}]},
        {"name": "class", "type": "class", "value": {"gold": 5, "key": {"door": "red"}}},
    ]));
    assert_eq!(xml.properties(), json.properties());

    let values: Vec<_> = xml.properties().iter().map(|(_, value)| value.clone()).collect();
    let wanted = [
        PropertyValue::Text("12".into()),
        PropertyValue::Text("one\ntwo".into()),
        PropertyValue::Number(-3.0),
        PropertyValue::Number(0.25),
        PropertyValue::Bool(true),
        PropertyValue::Color(Color::rgba(255, 0, 0, 128)),
        PropertyValue::Null,
        PropertyValue::File("music/cave.ogg".into()),
        PropertyValue::Object("7".into()),
        PropertyValue::Null,
        PropertyValue::List(vec![PropertyValue::Number(1.0), PropertyValue::Text("two".into())]),
    ];
    assert_eq!(values[..11], wanted);
    assert!(matches!(&values[11], PropertyValue::Class(loot) if loot.number("gold") == Some(5.0)));
}

#[test]
fn old_json_has_its_properties_by_key() {
    let level = of_json(json!({"gravity": "9.5", "dark": true}));
    assert_eq!((level.properties().number("gravity"), level.properties().flag("dark")), (Some(9.5), Some(true)));
}

#[test]
fn a_value_that_is_not_of_its_type_is_kept_as_text() {
    let level = level(&tmx(r#"<properties><property name="lives" type="int" value="many"/></properties>"#));
    assert_warns(&level, "map:2:54: `value` must be of the type `int`, not `many` (it was kept as text)");
    assert_eq!(level.unwrap().properties().text("lives"), Some("many"));
}

#[test]
fn a_property_with_no_name_is_left_out() {
    let level = level(&tmx(r#"<properties><property value="3"/></properties>"#));
    assert_warns(&level, "map:2:13: a property with no name was left out");
    assert_eq!(level.unwrap().properties().iter().count(), 0);
}
