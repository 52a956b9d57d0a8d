//! Reading WAV and Ogg files.

use std::path::Path;
use std::time::Duration;

use kineo::tools::AssetKind;
use kineo::{Assets, LoadOptions};

use crate::tones::{OGG, tone, wav};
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
    assert_eq!(check(OGG), Ok(ms(200)));
}

#[test]
fn a_file_cut_anywhere_is_an_error() {
    for file in [&tone(440, 2), OGG] {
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
        (wav(1, 6, 8000, 16, &[0; 12]), "6 channels"),
        (wav(1, 1, 10, 16, &[0; 2]), "10 Hz"),
        (wav(1, 1, 8000, 16, &[]), "no samples"),
        (wav(7, 1, 8000, 8, &[0; 2]), "neither whole numbers"),
        (b"ID3\x04".to_vec(), "MP3"),
        (b"fLaC".to_vec(), "FLAC"),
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
fn ogg_tags_that_claim_gigabytes_are_refused() {
    let mut reader = ogg::PacketReader::new(std::io::Cursor::new(include_bytes!("../support/tones.ogg")));
    let first = reader.read_packet_expected().unwrap().data;
    for tags in
        [&[0xff; 4][..], &[0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff], &[0, 0, 0, 0, 1, 0, 0, 0, 0xff, 0xff, 0xff, 0xff]]
    {
        let mut writer = ogg::PacketWriter::new(Vec::new());
        writer.write_packet(first.clone().into(), 1, ogg::PacketWriteEndInfo::EndPage, 0).unwrap();
        writer.write_packet([b"\x03vorbis", tags].concat().into(), 1, ogg::PacketWriteEndInfo::EndStream, 9).unwrap();
        assert!(check(&writer.into_inner()).unwrap_err().contains("its tags are longer"));
    }
}
