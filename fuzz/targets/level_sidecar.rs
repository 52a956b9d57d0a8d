//! The sidecars of levels.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    kineo_fuzz::level_beside_map("level-map.tmx.level.json", bytes, "level-map.tmx");
});
