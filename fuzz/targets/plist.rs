//! Cocos2d's property lists.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::sheet("hero.plist", bytes));
