//! WAV, Ogg Vorbis, MP3 and FLAC files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kineo_fuzz::sound(bytes));
