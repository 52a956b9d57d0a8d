//! WAV files of plain samples, with every kind of header.

use super::{decode, sample, samples};

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;

pub(super) fn chunk(name: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [name, &(content.len() as u32).to_le_bytes()[..], content].concat()
}

pub(super) fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// The content of a `fmt ` chunk, at 8,000 Hz.
pub(super) fn header(tag: u16, channels: u16, frame_bytes: u16, bits: u16) -> Vec<u8> {
    [tag, channels, 8000, 0, 0, 0, frame_bytes, bits].map(u16::to_le_bytes).concat()
}

fn extensible(tag: u16, channels: u16, bits: u16, speakers: u16) -> Vec<u8> {
    let rest = [22, bits, speakers, 0, tag, 0, 0, 0x10, 0x80, 0xaa00, 0x3800, 0x719b].map(u16::to_le_bytes);
    [header(0xfffe, channels, channels * bits / 8, bits), rest.concat()].concat()
}

fn wav(header: &[u8], data: &[u8]) -> Vec<u8> {
    riff(&[&chunk(b"fmt ", header), &chunk(b"data", data)])
}

#[test]
fn every_depth_gives_the_same_samples_with_either_header() {
    for (tag, bits, data) in [
        (INTEGERS, 8, vec![0xc0, 0x60]),
        (INTEGERS, 16, vec![0, 0x40, 0, 0xe0]),
        (INTEGERS, 24, vec![9, 0, 0x40, 9, 0, 0xe0]),
        (INTEGERS, 32, vec![9, 9, 0, 0x40, 9, 9, 0, 0xe0]),
        (FLOATS, 32, [0.5, -0.25].map(f32::to_le_bytes).concat()),
        (FLOATS, 64, [0.5, -0.25].map(f64::to_le_bytes).concat()),
    ] {
        for header in [header(tag, 2, bits / 4, bits), extensible(tag, 2, bits, 3)] {
            assert_eq!(samples(&wav(&header, &data)), [16_384, -8192], "{header:?}");
        }
    }
}

#[test]
fn the_valid_bits_of_a_wider_sample_are_its_top_ones() {
    assert_eq!(samples(&sample("24-in-32.wav"))[..5], [0, 5549, 10_443, 14_102, 16_093]);
    assert_eq!(samples(&wav(&header(INTEGERS, 1, 2, 12), &[0x10, 0x40])), [0x4010]);
}

#[test]
fn the_spare_byte_that_alsa_records_after_24_bits_is_skipped() {
    assert_eq!(samples(&wav(&header(INTEGERS, 1, 4, 24), &[9, 0, 0x40, 0, 9, 0, 0xe0, 0xff])), [16_384, -8192]);
}

#[test]
fn floats_past_full_scale_are_clipped_and_those_that_are_no_number_are_silent() {
    let data = [3.0, f32::NEG_INFINITY, f32::NAN].map(f32::to_le_bytes).concat();
    assert_eq!(samples(&wav(&header(FLOATS, 1, 4, 32), &data)), [i16::MAX, i16::MIN, 0]);
}

#[test]
fn other_chunks_may_be_anywhere_and_need_not_be_padded() {
    let header = chunk(b"fmt ", &header(INTEGERS, 1, 2, 16));
    let data = chunk(b"data", &[1, 0, 2, 0]);
    let odd = chunk(b"LIST", b"abc");
    let orders: [&[&[u8]]; 4] =
        [&[&odd, &[0], &header, &data], &[&header, &odd, &data], &[&header, &data, &odd], &[&data, &header]];
    for chunks in orders {
        assert_eq!(samples(&riff(chunks)), [1, 2], "{chunks:?}");
    }
}

#[test]
fn a_length_that_the_writer_did_not_know_or_overstated_means_the_rest_of_the_file() {
    let file = wav(&header(INTEGERS, 1, 2, 16), &[1, 0, 2, 0]);
    for (riff_length, data_length) in [(0, 0), (36, 0), (u32::MAX, u32::MAX), (0x7fff_f024, 0x7fff_f000), (40, 48)] {
        let mut file = file.clone();
        file[4..8].copy_from_slice(&u32::to_le_bytes(riff_length));
        file[40..44].copy_from_slice(&u32::to_le_bytes(data_length));
        assert_eq!(samples(&file), [1, 2], "{riff_length}, {data_length}");
    }
}

#[test]
fn an_rf64_file_has_its_length_in_its_first_chunk() {
    let lengths = chunk(b"ds64", &[[0; 8], 4_u64.to_le_bytes(), 2_u64.to_le_bytes()].concat());
    let header = chunk(b"fmt ", &header(INTEGERS, 1, 2, 16));
    let file = [b"RF64\xff\xff\xff\xffWAVE", &lengths[..], &header, b"data\xff\xff\xff\xff\x01\0\x02\0LIST\0\0\0\0"];
    assert_eq!(samples(&file.concat()), [1, 2]);
}

#[test]
fn each_channel_is_mixed_down_to_its_own_side() {
    let mixed = |speakers, frame: &[i16]| {
        let data = Vec::from_iter(frame.iter().flat_map(|sample| sample.to_le_bytes()));
        let (format, samples) = decode(&wav(&extensible(INTEGERS, frame.len() as u16, 16, speakers), &data)).unwrap();
        assert_eq!((format.channels, format.frames), (2, 1));
        samples
    };
    // In 5.1 each side has 1 + 0.707 + 0.707 of gain to share.
    assert_eq!(mixed(0, &[10_000, 0, 0, 0, 0, 0]), [4142, 0]);
    assert_eq!(mixed(0, &[0, 0, 10_000, 10_000, 0, 0]), [2928, 2928]);
    assert_eq!(mixed(0x60f, &[0, 0, 0, 0, 0, 10_000]), [0, 2928]);
    // The third of four channels is the back left, unless the mask says that it is the centre.
    assert_eq!(mixed(0, &[0, 0, 10_000, 0]), [4142, 0]);
    assert_eq!(mixed(0x107, &[0, 0, 10_000, 0]), [2928, 2928]);
}
