//! The cells of Tiled's layers: encodings, flips, order and infinite maps.

use std::io::Write;

use kineo::Rect;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::maps::*;

/// Tile 1, and tile 4 mirrored.
const GIDS: [u32; 2] = [1, 0x8000_0004];
const DRAWN: &str = "abnm cdpo";

#[test]
fn every_compression_gives_the_same_cells_in_xml_and_json() {
    let plain = GIDS.map(u32::to_le_bytes).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&plain).unwrap();
    let (gzip, zstd) = (gzip.finish().unwrap(), compress_to_vec(&plain[..], CompressionLevel::Fastest));
    for (compression, bytes) in
        [("", &plain), ("zlib", &zlib(&plain)), ("gzip", &gzip), ("zlib", &gzip), ("zstd", &zstd)]
    {
        let data = base64(bytes);
        let xml =
            format!(r#"{TILESET}<layer><data encoding="base64" compression="{compression}"> {data} </data></layer>"#);
        assert_eq!(drawn(level(&tmx(&xml))), DRAWN, "{compression}");
        let json = tmj(json!([{"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data}]));
        assert_eq!(drawn(level(&json.to_string())), DRAWN, "{compression}");
    }
}

#[test]
fn listed_cells_are_read_however_they_are_spelled() {
    let texts = ["1,2147483652", "\n1,\r\n2147483652,\n", "1.0, -2147483644", "<![CDATA[1,2147483652]]>"];
    for text in texts.into_iter().chain(["1,&#13;<!-- a wall -->2147483652"]) {
        assert_eq!(drawn(level(&tmx(&format!("{TILESET}{}", layer(text))))), DRAWN, "{text}");
    }
    let elements = format!(r#"{TILESET}<layer><data><tile gid="1"/><tile gid="2147483652"></tile></data></layer>"#);
    assert_eq!(drawn(level(&tmx(&elements))), DRAWN);
    assert_eq!(drawn(level(&tmj(json!([{"type": "tilelayer", "data": GIDS}])).to_string())), DRAWN);
}

#[test]
fn a_layer_with_no_data_is_empty() {
    for content in
        ["", "<data/>", r#"<data encoding="base64" compression="zlib"> </data>"#, "<data><tile/><tile/></data>"]
    {
        assert_eq!(ids(&level(&tmx(&format!("<layer>{content}</layer>"))).unwrap(), 0), [], "{content}");
    }
}

#[test]
fn the_diagonal_flip_comes_before_the_other_two() {
    let looks = ["ab cd", "ac bd", "cd ab", "bd ac", "ba dc", "ca db", "dc ba", "db ca"];
    for (bits, look) in (0u32..).zip(looks) {
        // Bit 28 is for hexagonal maps, and means nothing here.
        let map = tmx(&format!("{TILESET}{}", layer(&format!("{},0", bits << 29 | 1 << 28 | 1))));
        assert_eq!(drawn(level(&map)).replace('.', ""), look, "{bits:03b}");
    }
}

#[test]
fn the_render_order_decides_how_large_tiles_overlap() {
    let wide = TILESET.replace(r#"tilewidth="2""#, r#"tilewidth="4""#);
    let map = tmx(&format!("{wide}{}", layer("1,2")));
    assert_eq!(drawn(level(&map)), "abij cdkl");
    assert_eq!(drawn(level(&map.replace("<map", r#"<map renderorder="left-up""#))), "abef cdgh");
}

#[test]
fn an_infinite_map_is_the_box_around_its_tiles_in_steps_of_16_cells() {
    let chunks = r#"<chunk x="-18" y="3" width="2" height="1">0,2</chunk><chunk x="64" y="64" width="1" height="1">0</chunk>
        <chunk x="15" y="16" width="1" height="1">3</chunk>"#;
    let xml = tmx(&format!("{TILESET}{}", layer(chunks))).replace("<map", r#"<map infinite="1""#);
    let chunk = |x, y, data: &[u32]| json!({"x": x, "y": y, "width": data.len(), "height": 1, "data": data});
    let mut json = tmj(json!([{"type": "tilelayer", "chunks": [chunk(-18, 3, &[0, 2]), chunk(15, 16, &[3])]}]));
    json["infinite"] = true.into();
    for text in [xml, json.to_string()] {
        let level = level(&text).unwrap();
        assert_eq!(level.bounds(), Rect::new(-64.0, 0.0, 96.0, 64.0));
        assert_eq!(ids(&level, 0), [(-17, 3, 1), (15, 16, 2)]);
    }
}

#[test]
fn long_rows_keep_each_tile_in_its_cell() {
    let gids: Vec<_> = (0..50 * 20).map(|at| if at % 50 < 7 { 0 } else { at % 7 % 5 }).collect();
    let mut map = tmj(json!([{"type": "tilelayer", "data": gids}]));
    (map["width"], map["height"]) = (50.into(), 20.into());
    let placed = (0..).zip(gids).filter(|&(_, gid)| gid > 0);
    let mut wanted: Vec<_> = placed.map(|(at, gid)| (at % 50, at / 50, gid - 1)).collect();
    wanted.sort();
    assert_eq!(ids(&level(&map.to_string()).unwrap(), 0), wanted);
}

#[test]
fn a_gid_with_no_tile_is_an_empty_cell_and_a_warning() {
    let level = level(&tmx(&format!("{TILESET}\n{}", layer("9,2"))));
    assert_warns(&level, "map:3:21: gid 9 is left empty: the tileset `tiles` has no tile 8");
    assert_eq!(drawn(level), "..ef ..gh");
}
