//! Compressed sounds, as real encoders write them.

use std::f64::consts::TAU;

use super::wav::{chunk, header, riff};
use super::{OGG, decode, ogg_file, ogg_packets, sample, samples};

/// How far stereo samples are from the samples' two tones at those gains, as a share of the tones' RMS.
///
/// To be one frame early or late at 22,050 Hz makes this over 0.2.
fn error(samples: &[i16], rate: u32, gains: [f64; 2]) -> f64 {
    let mut noise = 0.0;
    let mut signal = 0.0;
    for (index, &sample) in samples.iter().enumerate() {
        let phase = TAU * [600.0, 1000.0][index % 2] * (index / 2) as f64 / f64::from(rate);
        let wanted = 8192.0 * gains[index % 2] * phase.sin();
        noise += (f64::from(sample) - wanted).powi(2);
        signal += wanted * wanted;
    }
    (noise / signal).sqrt()
}

#[track_caller]
fn assert_is_the_tones(file: &[u8], gains: [f64; 2], tolerance: f64) {
    let (format, samples) = decode(file).unwrap();
    let frames = format.rate as usize / 5;
    assert_eq!((format.channels, format.frames, samples.len()), (2, frames, 2 * frames));
    let error = error(&samples, format.rate, gains);
    assert!(error < tolerance, "{error}");
}

#[test]
fn every_codec_gives_the_tones_from_their_first_frame_to_their_last() {
    assert_is_the_tones(OGG, [1.0; 2], 0.1);
    for (name, tolerance) in [
        ("16-bit.flac", 0.0002),
        ("24-bit-piped.flac", 0.0002),
        ("a-law.wav", 0.02),
        ("u-law.wav", 0.02),
        ("ms-adpcm.wav", 0.05),
        ("ima-adpcm.wav", 0.1),
        ("tagged.mp3", 0.1),
        ("44100.mp3", 0.05),
    ] {
        println!("{name}");
        assert_is_the_tones(&sample(name), [1.0; 2], tolerance);
    }
}

#[test]
fn surround_sound_keeps_its_sides_in_any_order_of_channels() {
    assert_is_the_tones(&sample("surround.flac"), [0.4142, 0.2929], 0.001);
    assert_is_the_tones(&sample("surround.ogg"), [0.4142, 0.2929], 0.1);
}

#[test]
fn an_mp3_that_does_not_state_its_padding_loses_the_silence_at_both_ends() {
    let (format, samples) = decode(&sample("no-header.mp3")).unwrap();
    assert!(format.frames.abs_diff(4410) <= 22, "{format:?} is over a millisecond off");
    assert!(error(&samples[..2 * 4380], format.rate, [1.0; 2]) < 0.1);
}

#[test]
fn an_mp3_plays_from_inside_a_wav() {
    let mp3 = sample("44100.mp3");
    let file = riff(&[&chunk(b"fmt ", &header(0x55, 2, 1, 0)), &chunk(b"data", &mp3)]);
    assert_eq!(samples(&file), samples(&mp3));
}

#[test]
fn tags_at_either_end_are_not_played_even_if_they_look_like_sound() {
    for file in [sample("no-header.mp3"), sample("16-bit.flac")] {
        let decoy = &sample("44100.mp3")[..2048];
        let id3v2 = [b"ID3\x03\0\0\0\0\x10\0", decoy, &[0; 5]].concat();
        let ape = [decoy, b"APETAGEX\xd0\x07\0\0", &2080_u32.to_le_bytes(), &[0; 16]].concat();
        let id3v1 = [b"TAG", &decoy[..125]].concat();
        assert_eq!(samples(&[id3v2, file.clone(), ape, id3v1].concat()), samples(&file));
    }
}

#[test]
fn a_last_block_of_adpcm_may_be_short() {
    let mut file = sample("ms-adpcm.wav");
    let whole = samples(&file);
    let data = file.windows(4).position(|name| name == b"data").unwrap();
    file.truncate(data + 8 + 1024 + 114);
    file[data + 4..data + 8].copy_from_slice(&u32::to_le_bytes(1024 + 114));
    // A block holds 2 frames in its 14 bytes of header, and one in each byte after those.
    assert_eq!(samples(&file), whole[..2 * (1012 + 102)]);
}

#[test]
fn a_damaged_flac_packet_is_an_error() {
    let mut file = sample("16-bit.flac");
    file[3000] ^= 1;
    assert!(decode(&file).unwrap_err().contains("a part of its sound is missing"));
}

#[test]
fn an_ogg_that_was_cut_from_a_longer_one_starts_where_its_granules_say() {
    let whole = samples(OGG);
    let mut packets = ogg_packets(OGG);
    // The second packet of sound is the first to give any frames.
    let first_frames =
        samples(&ogg_file(1, &[&packets[..4], &[(packets[4].0.clone(), Some(4410))]].concat())).len() / 2;
    for (start, skipped) in [(1_000_000, 0), (-50, 50)] {
        packets[4].1 = Some((start + first_frames as i64) as u64);
        packets.last_mut().unwrap().1 = Some((start + 4410) as u64);
        let (format, samples) = decode(&ogg_file(1, &packets)).unwrap();
        assert_eq!((format.frames, &samples[..]), (4410 - skipped, &whole[2 * skipped..]));
    }
}

#[test]
fn an_ogg_needs_no_mark_on_its_last_page_and_may_have_empty_packets_and_any_tags() {
    let mut packets = ogg_packets(OGG);
    packets[1].0 = [b"\x03vorbis", &[0xff; 12][..]].concat();
    packets.insert(5, (Vec::new(), None));
    packets.push((vec![0], None));
    let file = ogg_file(1, &packets);
    // The last page is a header of 27 bytes, one length and one byte.
    assert_eq!(samples(&file[..file.len() - 29]), samples(OGG));
}

#[test]
fn of_an_ogg_with_several_streams_the_first_of_vorbis_is_played() {
    let skeleton = ogg_file(2, &[(b"fishead\0".to_vec(), None)]);
    assert_eq!(samples(&[&skeleton, OGG, &sample("surround.ogg")].concat()), samples(OGG));
}

#[test]
fn only_a_long_sound_that_is_smaller_as_a_file_is_streamed() {
    let is_streamed = |tag, bits: u16, frames: usize| {
        let data = chunk(b"data", &vec![0; frames * usize::from(bits / 8)]);
        let file = riff(&[&chunk(b"fmt ", &header(tag, 1, bits / 8, bits)), &data]);
        super::super::clip("a".as_ref(), file).unwrap().stream().is_some()
    };
    assert!(!is_streamed(7, 8, 1 << 20));
    assert!(is_streamed(7, 8, (1 << 20) + 1));
    assert!(!is_streamed(3, 32, (1 << 20) + 1));
}
