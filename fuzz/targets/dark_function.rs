//! darkFunction's `.anim` and `.sprites`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::sheet("hero.anim", bytes));
