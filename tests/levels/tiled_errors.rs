//! Tiled maps that are refused, each with its file, place and cause.

use serde_json::json;

use crate::fixtures::*;
use crate::maps::*;

#[test]
fn a_map_that_is_not_orthogonal_is_refused_by_name() {
    for orientation in ["isometric", "staggered", "hexagonal"] {
        let xml = tmx("").replace("<map", &format!(r#"<map orientation="{orientation}""#));
        assert_fails(level(&xml), &format!("map:1:19: this map is {orientation}"));
        let mut json = tmj(json!([]));
        json["orientation"] = orientation.into();
        assert_fails(level(&json.to_string()), &format!("this map is {orientation}"));
    }
}

#[test]
fn bad_cells_are_an_error_at_their_place() {
    let packed = |compression: &str, data: &str| {
        format!(r#"<layer><data encoding="base64" compression="{compression}">{data}</data></layer>"#)
    };
    let whole = zlib(&[1, 0, 0, 0, 2, 0, 0, 0]);
    for (content, problem) in [
        (layer("1,\n  x2"), "map:4:3: a tile's number must be whole and from 0 to 4,294,967,295, not `x2`"),
        (layer("1,4294967296"), "not `4294967296`"),
        (layer("1"), "map:3:21: the data holds only 1 of the 2 cells that 2×1 needs"),
        (layer("1,2,3"), "map:3:21: the data holds more than the 2×1 cells"),
        (layer("1,2").replace("csv", "hex"), "map:3:37: `encoding` must be `csv` or `base64`, not `hex`"),
        (packed("lzma", "AAAA"), "`compression` must be `zlib`, `gzip` or `zstd`, not `lzma`"),
        (packed("", "AQAA\nAA!A"), "map:4:3: the data is not base64: it holds `!`"),
        (packed("", &base64(&[1, 0, 0, 0, 2])), "the data ends in the middle of a cell"),
        (packed("zlib", &base64(&whole[..whole.len() / 2])), "the compressed data is damaged"),
        (packed("zstd", &base64(&whole)), "the compressed data is damaged"),
    ] {
        assert_fails(level(&tmx(&format!("{TILESET}\n{content}"))), problem);
    }
}

#[test]
fn a_bad_size_is_an_error_at_its_place() {
    assert_fails(level(&tmx("").replace(r#"tilewidth="2""#, r#"tilewidth="0""#)), "map:1:38: `tilewidth` must be");
    assert_fails(level(&tmx("").replace(r#" height="1""#, "")), "map:1:1: `height` is missing");
    assert_fails(level(&tmx("").replace(r#" width="2""#, r#" width="-2""#)), "map:1:13: `width` must be");
}

#[test]
fn each_broken_layer_and_object_is_listed() {
    let objects = "<objectgroup>\n<object x=\"left\"/>\n<object><polygon points=\"0,0 1\"/></object></objectgroup>";
    let problems = errors(level(&tmx(&format!("{}\n{objects}", layer("x")))));
    let lines: Vec<_> = problems.iter().map(|problem| problem.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["2", "4", "5"], "{problems:?}");
}

#[test]
fn a_file_that_is_no_level_is_called_what_it_is() {
    assert_fails(level(TILESET), "this is a Tiled tileset, not a level");
    assert_fails(level("<template/>"), "this is a Tiled template, not a level");
    assert_fails(level(r#"{"frames": []}"#), "this is not a level in any format that kineo reads");
    assert_fails(level_of(&[("map.tmx", &png("a"))]), "map.tmx: this is an image, not a level");
}

#[test]
fn a_map_answers_only_to_its_own_name() {
    let assets = assets(&[("maps/cave.tmx", tmx("").as_bytes())]);
    assert_eq!(assets.level_in("maps/cave.tmx", "Cave").unwrap().name(), "cave");
    assert_fails(
        assets.level_in("maps/cave.tmx", "hall"),
        "there is no level `hall` in this file (the choices are `cave`)",
    );
}
