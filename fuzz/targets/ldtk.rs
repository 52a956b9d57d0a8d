//! LDtk's projects.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::level("world.ldtk", bytes));
