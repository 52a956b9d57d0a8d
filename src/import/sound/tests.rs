//! Ogg files whose headers claim more than they hold.

use std::path::Path;
use std::time::Duration;

use crate::assets::Assets;

const OGG: &[u8] = include_bytes!("../../../tests/support/tones.ogg");

/// Decodes all of a file, and returns its length or its error's message.
fn check(file: &[u8]) -> Result<Duration, String> {
    let assets = Assets::in_memory().with_file("a.ogg", file.to_vec());
    let clip = super::load_sound(assets.source(), Path::new("a.ogg"));
    clip.and_then(|clip| clip.decode().map(|()| clip.duration())).map_err(|problem| problem.message().into())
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
    let mut reader = ogg::PacketReader::new(std::io::Cursor::new(OGG));
    let mut writer = ogg::PacketWriter::new(Vec::new());
    while let Some(packet) = reader.read_packet().unwrap() {
        let (end, frames) = match packet.last_in_stream() {
            true => (ogg::PacketWriteEndInfo::EndStream, 22_050),
            false => (ogg::PacketWriteEndInfo::EndPage, 0),
        };
        writer.write_packet(packet.data.into(), 1, end, frames).unwrap();
    }
    let length = check(&[writer.into_inner(), ogg_with_codebook(2, &HUGE_CODEBOOK)].concat()).unwrap();
    assert!((200..300).contains(&length.as_millis()), "{length:?}");
}
