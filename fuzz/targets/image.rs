//! Bare and animated images. TGA goes by its name, and all others by their first bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::sheet("hero.tga", bytes));
