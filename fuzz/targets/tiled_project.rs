//! The classes of Tiled's projects.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::level_beside_map("a.tiled-project", bytes, "level-map.tmx"));
