//! The native descriptor in JSON, and sidecars.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::sheet("hero.json", bytes));
