//! Tiled's object types, as XML or JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::level_beside_map("objecttypes.xml", bytes, "level-map.tmx"));
