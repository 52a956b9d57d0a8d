//! Tiled's worlds.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::level_beside_map("fuzzed.world", bytes, "fuzzed.world"));
