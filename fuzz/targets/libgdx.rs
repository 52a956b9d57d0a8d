//! The atlases of libGDX and Spine.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::sheet("hero.atlas", bytes));
