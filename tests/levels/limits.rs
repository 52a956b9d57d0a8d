//! A level past a limit is refused by that limit's name, before anything of its size is decoded.

use serde_json::json;

use crate::fixtures::*;
use crate::maps::*;

fn sized(side: u32, content: &str) -> String {
    tmx(content).replace(r#"width="2" height="1""#, &format!(r#"width="{side}" height="{side}""#))
}

#[test]
fn a_layer_may_have_64_million_cells_and_no_more() {
    assert_eq!(level(&sized(8000, "<layer/>")).unwrap().bounds().width, 16_000.0);
    let far_apart = layer(r#"<chunk x="0" y="0">1</chunk><chunk x="9000" y="9000">1</chunk>"#);
    for text in [
        sized(8001, ""),
        sized(u32::MAX, ""),
        tmx(&layer("1").replace("<layer", r#"<layer width="8001" height="8000""#)),
        tmx(&far_apart).replace("<map", r#"<map infinite="1""#),
        ldtk(json!([ldtk_layer("IntGrid", json!({"__cWid": 8001, "__cHei": 8000}))])).to_string(),
    ] {
        assert_fails(level(&text), "over the limit of 64 million in a layer");
    }
}

#[test]
fn the_cells_of_all_layers_are_counted_before_any_is_read() {
    assert_fails(level(&sized(8000, &layer("x").repeat(5))), "over the limit of 256 million");
    let chunks = r#"<chunk x="0" y="0" width="4000" height="4000">x</chunk>"#.repeat(17);
    assert_fails(level(&tmx(&layer(&chunks))), "over the limit of 256 million");
    let grid = ldtk_layer("IntGrid", json!({"__cWid": 8000, "__cHei": 8000, "intGridCsv": ["x"]}));
    assert_fails(level(&ldtk(vec![grid; 5].into()).to_string()), "over the limit of 256 million");
}

#[test]
fn far_edges_and_too_many_layers_are_refused() {
    assert_fails(level(&tmx(&layer(r#"<chunk x="-2147483648" y="0">1</chunk>"#))), "limit of 16 million pixels");
    assert_fails(level(&tmx(&"<objectgroup/>".repeat(10_001))), "over the limit of 10,000");
    assert_fails(level(&tmx(&("<group>".repeat(128) + &"</group>".repeat(128)))), "over the limit of 128 deep");
}

/// Zstandard data for that many times 128 KiB of zeros, in four bytes each.
fn zstd_zeros(blocks: usize) -> Vec<u8> {
    let block = |is_last| [2 | u8::from(is_last), 0, 0x10, 0];
    [0x28, 0xB5, 0x2F, 0xFD, 0, 0x38].into_iter().chain((1..=blocks).flat_map(|at| block(at == blocks))).collect()
}

#[test]
fn compressed_data_is_not_unpacked_past_its_layer() {
    let packed = |compression: &str, bytes: &[u8]| {
        format!(r#"<layer><data encoding="base64" compression="{compression}">{}</data></layer>"#, base64(bytes))
    };
    let sixteen_gib = packed("zstd", &zstd_zeros(1 << 17));
    for text in [tmx(&packed("zlib", &zlib(&[0; 1 << 20]))), tmx(&sixteen_gib), sized(4200, &sixteen_gib)] {
        assert_fails(level(&text), "cells that are its limit");
    }
    assert_fails(
        level(&sized(8000, &packed("zstd", &zstd_zeros(1)))),
        "the data holds only 32768 of the 64000000 cells",
    );
}

#[test]
fn a_layer_may_list_more_cells_than_other_lists_may_have_entries() {
    let mut gids = vec![0; 1001 * 1000];
    gids[1_000_999] = 2;
    let mut map = tmj(json!([{"type": "tilelayer", "data": gids}]));
    (map["width"], map["height"]) = (1001.into(), 1000.into());
    assert_eq!(ids(&level(&map.to_string()).unwrap(), 0), [(1000, 999, 1)]);
}

#[test]
fn a_template_cannot_multiply_past_the_limit() {
    let template = format!(r#"<template><object><polygon points="{}"/></object></template>"#, "1,1 ".repeat(20_000));
    let map = tmx(&format!("<objectgroup>{}</objectgroup>", r#"<object template="a.tx"/>"#.repeat(60)));
    assert_fails(
        level_of(&[("map.tmx", map.as_bytes()), ("a.tx", template.as_bytes())]),
        "over the limit of 1,000,000",
    );
}

#[test]
fn the_pixels_of_all_images_are_counted_before_any_is_decoded() {
    let huge = png_header(16_384, 16_384);
    let map = tmx(&(TILESET.replace("tiles.png", "a.png") + r#"<imagelayer><image source="b.png"/></imagelayer>"#));
    let mut project =
        ldtk([1, 2].map(|uid| ldtk_layer("Tiles", json!({"__tilesetDefUid": uid, "gridTiles": [{}]}))).into());
    project["defs"]["tilesets"] = json!([{"uid": 1, "relPath": "a.png"}, {"uid": 2, "relPath": "b.png"}]);
    for text in [map, project.to_string()] {
        let level = level_of(&[("map", text.as_bytes()), ("a.png", &huge), ("b.png", &huge)]);
        assert_fails(level, "the level's decoded pixels are over the limit of 1 GiB");
    }
}
