//! The samples that sound files decode to. `tests/engine/sound_files.rs` has the errors that a user sees.
#![allow(clippy::disallowed_methods, reason = "the system's own maths is the independent source of expected values")]

mod compressed;
mod hostile;
mod wav;

use std::path::Path;

use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};

use crate::model::sound::Format;

const OGG: &[u8] = include_bytes!("../../../../tests/support/tones.ogg");

/// One of the files that `tests/support/sounds/make.sh` describes.
fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/sounds").join(name)).unwrap()
}

/// A file's format and all its samples, or its error's message.
fn decode(file: &[u8]) -> Result<(Format, Vec<i16>), String> {
    let message = |problem: crate::Diagnostic| problem.message().to_owned();
    let mut stream = super::stream(Path::new("a"), file.to_vec()).map_err(message)?;
    let samples = stream.by_ref().flatten().collect();
    stream.outcome().map_err(message)?;
    Ok((stream.format(), samples))
}

fn samples(file: &[u8]) -> Vec<i16> {
    decode(file).unwrap().1
}

/// An Ogg packet, and the granule of its page if it ends one.
type OggPacket = (Vec<u8>, Option<u64>);

fn ogg_packets(file: &[u8]) -> Vec<OggPacket> {
    let mut reader = PacketReader::new(std::io::Cursor::new(file));
    let packets = std::iter::from_fn(|| reader.read_packet().unwrap());
    packets.map(|packet| (packet.data.clone(), packet.last_in_page().then(|| packet.absgp_page()))).collect()
}

/// A file of those packets, with the right checksums.
fn ogg_file(serial: u32, packets: &[OggPacket]) -> Vec<u8> {
    let mut writer = PacketWriter::new(Vec::new());
    for (index, (data, granule)) in packets.iter().enumerate() {
        let end = match granule {
            _ if index == packets.len() - 1 => PacketWriteEndInfo::EndStream,
            Some(_) => PacketWriteEndInfo::EndPage,
            None => PacketWriteEndInfo::NormalPacket,
        };
        writer.write_packet(data, serial, end, granule.unwrap_or(0)).unwrap();
    }
    writer.into_inner()
}
