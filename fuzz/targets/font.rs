//! Fonts in every format, and their descriptors.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    kineo_fuzz::exercise_text::font(bytes);
});
