//! Tiled's JSON maps.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::level("map.tmj", bytes));
