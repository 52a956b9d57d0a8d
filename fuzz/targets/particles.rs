//! Settings files, as those of an emitter.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::particles(bytes));
