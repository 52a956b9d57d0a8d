//! Reading sound files.

use std::path::Path;
use std::time::Duration;

use kineo::tools::AssetKind;
use kineo::{Assets, LoadOptions, Tick, World};

use crate::tones::{FLAC, MP3, OGG, tone, wav};
use crate::{fixtures, ms};

fn check(file: &[u8]) -> Result<Duration, String> {
    check_in(&fixtures::assets(&[("assets/sounds/a.wav", file)]), Path::new("assets/sounds/a.wav"))
}

/// Decodes all of a file in `assets/sounds`, and gives its length or its first error.
fn check_in(assets: &Assets, path: &Path) -> Result<Duration, String> {
    match AssetKind::SOUND.check(assets, path, &LoadOptions::new()).problems.first() {
        Some(problem) => Err(problem.message().into()),
        None => Ok(assets.load_sound(path.file_stem().unwrap().to_str().unwrap()).unwrap()),
    }
}

#[test]
fn the_format_is_told_by_the_content() {
    assert_eq!(check(&tone(440, 30)), Ok(ms(30)));
    for file in [OGG, MP3, FLAC] {
        assert_eq!(check(file), Ok(ms(200)));
    }
}

#[test]
fn a_file_cut_anywhere_is_an_error() {
    for file in [&tone(440, 2), OGG, FLAC] {
        (0..file.len()).for_each(|length| assert!(check(&file[..length]).is_err(), "cut at {length}"));
        assert!(check(&file[..file.len() - 1]).unwrap_err().contains("cut short"));
    }
}

#[test]
fn a_damaged_ogg_page_is_found() {
    let mut file = OGG.to_vec();
    file[OGG.len() - 20] ^= 1;
    assert!(check(&file).unwrap_err().contains("damaged"));
}

#[test]
fn no_byte_of_a_wav_header_can_cause_a_panic() {
    for (index, byte) in (0..44).flat_map(|index| [0, 1, 3, 7, 32, 0x7f, 0xfe, 0xff].map(|byte| (index, byte))) {
        let mut file = tone(440, 2);
        file[index] = byte;
        assert!(check(&file).ok().is_none_or(|length| length <= ms(128)), "{byte} at {index}");
    }
}

#[test]
fn a_padded_chunk_and_the_unknown_length_of_a_pipe_are_read() {
    let file = tone(440, 10);
    assert_eq!(check(&[&file[..36], b"LIST\x03\0\0\0abc\0", &file[36..]].concat()), Ok(ms(10)));
    assert_eq!(check(&[&file[..40], &[0xff; 4], &file[44..]].concat()), Ok(ms(10)));
}

#[test]
fn what_cannot_be_played_says_why() {
    for (file, cause) in [
        (wav(1, 40, 8000, 16, &[0; 80]), "40 channels"),
        (wav(1, 1, 10, 16, &[0; 2]), "10 Hz"),
        (wav(1, 1, 8000, 16, &[]), "no samples"),
        (wav(49, 1, 8000, 8, &[0; 2]), "the format tag 49"),
        (wav(3, 1, 8000, 16, &[0; 2]), "floats have 16 bits"),
        (b"ID3\x04".to_vec(), "the MP3 file has no sound"),
        (b"fLaC".to_vec(), "the FLAC file is cut short"),
    ] {
        let message = check(&file).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn every_bundled_sound_decodes() {
    let assets = Assets::in_folder(env!("CARGO_MANIFEST_DIR"));
    let paths = AssetKind::SOUND.find(&assets, &["assets/sounds"]);
    assert!(!paths.is_empty());
    paths.iter().for_each(|path| assert!(check_in(&assets, path).unwrap() > ms(10), "{path:?}"));
}

#[test]
fn music_is_found_as_an_mp3_or_a_flac_file_and_has_its_exact_length() {
    let assets = fixtures::assets(&[("assets/sounds/cave.mp3", MP3), ("assets/sounds/boss.flac", FLAC)]);
    let mut world = World::new(320, 180).with_assets(assets);
    for name in ["cave", "boss"] {
        world.play_music(name);
        world.step(&Tick::hz(60));
        assert_eq!(world.assets().load_sound(name).unwrap(), ms(200));
    }
    assert_eq!(world.diagnostics(), []);
}

#[test]
fn long_music_is_checked_and_loaded_without_its_samples_ever_being_in_memory() {
    // A minute of ADPCM, whose samples take 5 MiB.
    let short = include_bytes!("../support/sounds/ms-adpcm.wav");
    let data = short.windows(4).position(|name| name == b"data").unwrap();
    let file = [&short[..data + 4], &[0xff; 4], &short[data + 8..].repeat(262)].concat();
    let assets = fixtures::assets(&[("assets/sounds/a.wav", &file)]);
    let used = allocation_counter::measure(|| {
        assert_eq!(check_in(&assets, Path::new("assets/sounds/a.wav")).unwrap().as_secs(), 60);
    });
    assert!(used.bytes_max < 2 * file.len() as u64, "{used:?}");
}
