//! The script that `--inputs` plays.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::script(bytes));
