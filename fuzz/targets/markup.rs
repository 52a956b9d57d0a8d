//! Markup, which is also wrapped and drawn.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    kineo_fuzz::exercise_text::markup(bytes);
});
