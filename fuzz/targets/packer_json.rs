//! The JSON of TexturePacker, Phaser, PixiJS and Animate.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::sheet("hero.json", bytes));
