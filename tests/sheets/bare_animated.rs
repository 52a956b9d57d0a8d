//! Animated GIF, PNG and WebP files.

use gif::DisposalMethod::{self, Background, Keep, Previous};
use gif::Repeat;
use image::ImageFormat;
use kineo::LoadOptions;

use crate::fixtures::{animations, assets, durations_ms, encode, errors, ink, load, picture, pictures, png};

/// A GIF whose frames are each one row of letters at an x, with a delay in hundredths of a second.
fn gif(size: [u16; 2], repeat: Option<Repeat>, frames: &[(u16, &str, u16, DisposalMethod)]) -> Vec<u8> {
    let palette: Vec<_> = (0..128).map(|letter| ink(char::from(letter))).flat_map(|it| [it.r, it.g, it.b]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], &palette).unwrap();
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    for &(left, row, delay, dispose) in frames {
        let frame = gif::Frame::from_indexed_pixels(row.len() as u16, 1, row.as_bytes(), Some(b'.'));
        encoder.write_frame(&gif::Frame { left, delay, dispose, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn two_frames(repeat: Option<Repeat>) -> Vec<u8> {
    gif([1, 1], repeat, &[(0, "a", 5, Keep), (0, "b", 7, Keep)])
}

/// Two 1×1 frames of 50 ms, played three times.
fn apng() -> Vec<u8> {
    let chunk = |kind: &[u8], data: &[u8]| {
        let body = [kind, data].concat();
        let bit = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
        let crc = !body.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), bit));
        [&(data.len() as u32).to_be_bytes()[..], &body, &crc.to_be_bytes()].concat()
    };
    let numbers = |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_be_bytes()).collect::<Vec<_>>();
    let control = |order| chunk(b"fcTL", &[numbers(&[order, 1, 1, 0, 0]), vec![0, 1, 0, 20, 0, 0]].concat());
    // A plain file is 33 bytes of header, its `IDAT` chunk, and 12 bytes of end.
    let (a, b) = (png("a"), png("b"));
    let second = chunk(b"fdAT", &[&numbers(&[2]), &b[41..b.len() - 16]].concat());
    let (first, end) = a[33..].split_at(a.len() - 45);
    [&a[..33], &chunk(b"acTL", &numbers(&[2, 3])), &control(0), first, &control(1), &second, end].concat()
}

/// The same.
fn webp() -> Vec<u8> {
    let chunk = |kind: &[u8], data: &[u8]| [kind, &(data.len() as u32).to_le_bytes(), data].concat();
    let frame = |letter| {
        let still = encode(&picture(letter), ImageFormat::WebP);
        chunk(b"ANMF", &[&[0; 12][..], &[50, 0, 0, 2], &still[12..]].concat())
    };
    let (header, loops) = (chunk(b"VP8X", &[0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0]), chunk(b"ANIM", &[0, 0, 0, 0, 3, 0]));
    chunk(b"RIFF", &[b"WEBP".to_vec(), header, loops, frame("a"), frame("b")].concat())
}

#[test]
fn gif_frames_are_composited_by_their_disposal() {
    let frames = [(0, "aaa", 5, Keep), (1, "b.", 5, Previous), (2, "c", 5, Background), (0, "d", 5, Keep)];
    let sheet = load(&[("run.gif", &gif([3, 1], None, &frames))]).unwrap();
    assert_eq!(pictures(sheet.frames()), ["aaa", "aba", "aac", "da."]);
    assert_eq!(animations(&sheet), [("run", vec![0, 1, 2, 3])]);
}

#[test]
fn gif_frame_off_the_canvas_is_clipped() {
    let sheet = load(&[("run.gif", &gif([2, 1], None, &[(1, "abc", 5, Keep), (9, "d", 5, Background)]))]).unwrap();
    assert_eq!(pictures(sheet.frames()), [".a", ".a"]);
}

#[test]
fn delays_of_ten_milliseconds_or_less_play_as_a_hundred() {
    let file = gif([1, 1], None, &[(0, "a", 0, Keep), (0, "b", 1, Keep), (0, "c", 2, Keep)]);
    assert_eq!(durations_ms(load(&[("run.gif", &file)]).unwrap().frames()), [100, 100, 20]);
}

#[test]
fn gif_counts_the_passes_after_its_first() {
    let passes = |repeat| load(&[("run.gif", &two_frames(repeat))]).unwrap().animations()[0].repeat();
    assert_eq!([None, Some(Repeat::Finite(2)), Some(Repeat::Infinite)].map(passes), [Some(1), Some(3), None]);
}

#[test]
fn animated_png_and_webp_keep_their_timing() {
    for file in [apng(), webp()] {
        let sheet = load(&[("run.png", &file)]).unwrap();
        assert_eq!(pictures(sheet.frames()), ["a", "b"]);
        assert_eq!((durations_ms(sheet.frames()), sheet.animations()[0].repeat()), (vec![50, 50], Some(3)));
    }
}

#[test]
fn half_written_file_is_never_a_shorter_animation() {
    for file in [two_frames(Some(Repeat::Infinite)), apng(), webp()] {
        for length in 0..file.len() {
            let frames = load(&[("run.gif", &file[..length])]).map(|sheet| sheet.frames().len());
            assert!(matches!(frames, Err(_) | Ok(2)), "{length} of {} bytes", file.len());
        }
    }
}

#[test]
fn huge_gif_is_refused_before_it_is_decoded() {
    let file = gif([8000, 8000], None, &[(0, "a", 5, Keep); 5]);
    assert!(errors(load(&[("run.gif", &file)]))[0].contains("limit of 1 GiB"));
    let file = gif([20_000, 1], None, &[(0, "a", 5, Keep); 2]);
    assert!(errors(load(&[("run.gif", &file)]))[0].contains("limit of 16,384"));
}

#[test]
fn each_gif_in_a_folder_is_a_state_even_if_numbered() {
    let file = two_frames(None);
    let sheet = assets(&[("hero/hit1.gif", &file), ("hero/hit2.gif", &file)]).load_sheet("hero", &LoadOptions::new());
    assert_eq!(animations(&sheet.unwrap()), [("hit1", vec![0, 1]), ("hit2", vec![2, 3])]);
}

#[test]
fn webp_frame_whose_lossy_picture_has_another_size_is_an_error() {
    let chunk = |kind: &[u8], data: &[u8]| [kind, &(data.len() as u32).to_le_bytes(), data].concat();
    // A key frame that is `width` by 1, whose first partition is 16 bytes. All of its coded data is zeros.
    let lossy =
        |width: u8| chunk(b"VP8 ", &[&[0x10, 0x02, 0, 0x9d, 0x01, 0x2a, width, 0, 1, 0][..], &[0; 64]].concat());
    let file = |width| {
        let frame = chunk(b"ANMF", &[&[0; 12][..], &[50, 0, 0, 2], &chunk(b"ALPH", &[0, 255]), &lossy(width)].concat());
        let header = chunk(b"VP8X", &[0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        chunk(b"RIFF", &[b"WEBP".to_vec(), header, chunk(b"ANIM", &[0; 6]), frame.clone(), frame].concat())
    };
    assert_eq!(load(&[("run.webp", &file(1))]).unwrap().frames().len(), 2);
    assert!(errors(load(&[("run.webp", &file(2))]))[0].contains("not of that frame's size"));
}
