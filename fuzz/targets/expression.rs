//! The expressions of bindings.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kineo_fuzz::expression(text));
