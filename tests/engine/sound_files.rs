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

/// The headers of a stream whose one codebook has those fields, each with its width in bits.
fn ogg_with_codebook(serial: u32, fields: &[(u32, u32)]) -> Vec<u8> {
    let fields = [&[(0, 8), (0x56_4342, 24)], fields].concat();
    let bits = Vec::from_iter(fields.iter().flat_map(|&(value, width)| (0..width).map(move |at| value >> at & 1)));
    let setup = Vec::from_iter(bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, &bit| byte << 1 | bit as u8)));
    let mut reader = ogg::PacketReader::new(std::io::Cursor::new(OGG));
    let mut writer = ogg::PacketWriter::new(Vec::new());
    for _ in 0..2 {
        let header = reader.read_packet_expected().unwrap().data;
        writer.write_packet(header.into(), serial, ogg::PacketWriteEndInfo::EndPage, 0).unwrap();
    }
    let setup = [b"\x05vorbis", &setup[..], &[0; 16]].concat();
    writer.write_packet(setup.into(), serial, ogg::PacketWriteEndInfo::EndStream, 9).unwrap();
    writer.into_inner()
}

/// 65,535 dimensions for each of 65,536 entries, which all have 16 bits and are stored in full: 16 GiB.
const HUGE_CODEBOOK: [(u32, u32); 6] = [(0xffff, 16), (1 << 16, 24), (1, 1), (15, 5), (1 << 16, 17), (2, 4)];

#[test]
fn ogg_codebooks_that_claim_gigabytes_are_refused() {
    let many_entries = [(1, 16), (1 << 23, 24), (1, 1), (22, 5), (1 << 23, 24), (0, 4)];
    for fields in [HUGE_CODEBOOK, many_entries] {
        assert!(check(&ogg_with_codebook(1, &fields)).unwrap_err().contains("codebooks are over the limit of 64 MiB"));
    }
    // With no dimensions, a lattice of any side fits.
    let endless_lattice = [(0, 16), (2, 24), (1, 1), (0, 5), (2, 2), (1, 4)];
    assert!(check(&ogg_with_codebook(1, &endless_lattice)).unwrap_err().contains("codebooks cannot be read"));
}

#[test]
fn an_ogg_ends_with_its_first_stream_even_if_that_claims_to_be_longer() {
    let (mut reader, mut writer) =
        (ogg::PacketReader::new(std::io::Cursor::new(OGG)), ogg::PacketWriter::new(Vec::new()));
    while let Some(packet) = reader.read_packet().unwrap() {
        let (end, frames) = match packet.last_in_stream() {
            true => (ogg::PacketWriteEndInfo::EndStream, 22_050),
            false => (ogg::PacketWriteEndInfo::EndPage, 0),
        };
        writer.write_packet(packet.data.into(), 1, end, frames).unwrap();
    }
    let length = check(&[writer.into_inner(), ogg_with_codebook(2, &HUGE_CODEBOOK)].concat()).unwrap();
    assert!((ms(200)..ms(300)).contains(&length), "{length:?}");
}
