//! Unity's `.meta` files and clips.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    kineo_fuzz::sheet("unity.png.meta", bytes);
    kineo_fuzz::sheet("unity-run.anim", bytes);
});
