//! The less usual kinds of PNG, BMP and TGA file, written byte by byte.

use std::io::Write;

use kineo::{Color, Picture};

use crate::fixtures::{errors, ink, letters, load, pictures};

fn decoded(name: &str, file: &[u8], [width, height]: [u32; 2]) -> Picture {
    let descriptor =
        format!(r#"{{ "image": "{name}", "frames": [{{ "x": 0, "y": 0, "width": {width}, "height": {height} }}] }}"#);
    load(&[("a.json", descriptor.as_bytes()), (name, file)]).unwrap().frames()[0].picture()
}

fn bgr(letters: &str) -> Vec<u8> {
    letters.chars().map(ink).flat_map(|color| [color.b, color.g, color.r]).collect()
}

/// The compressed data of one row of a PNG.
fn row(samples: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&[&[0], samples].concat()).unwrap();
    encoder.finish().unwrap()
}

fn rgba_row(letters: &str) -> Vec<u8> {
    row(&Vec::from_iter(letters.chars().map(ink).flat_map(|color| [color.r, color.g, color.b, color.a])))
}

/// A PNG that is one pixel high.
fn png_of(width: u8, depth: u8, color_type: u8, chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let header = [0, 0, 0, width, 0, 0, 0, 1, depth, color_type, 0, 0, 0];
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in [&[("IHDR", &header[..])], chunks, &[("IEND", &[][..])]].concat() {
        let chunk = [name.as_bytes(), data].concat();
        file.extend([&(data.len() as u32).to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat());
    }
    file
}

#[test]
fn a_fault_in_an_optional_png_chunk_is_ignored() {
    for fault in [("gAMA", &[1][..]), ("sRGB", &[9]), ("tRNS", &[0, 0]), ("acTL", &[0; 8])] {
        let file = png_of(2, 8, 6, &[fault, ("IDAT", &rgba_row("ab"))]);
        assert_eq!(letters(&decoded("a.png", &file, [2, 1])), "ab", "{}", fault.0);
    }
}

#[test]
fn a_png_palette_that_ends_within_a_colour_is_an_error() {
    let file = png_of(1, 8, 3, &[("PLTE", &[1, 2, 3, 4]), ("IDAT", &row(&[0]))]);
    assert!(errors(load(&[("a.png", &file)]))[0].contains("its palette is not a list of 1 to 256 colours"));
}

#[test]
fn sixteen_bit_samples_are_rounded_to_the_nearest() {
    let file = png_of(1, 16, 4, &[("IDAT", &row(&[0x00, 0xff, 0xff, 0x00]))]);
    assert_eq!(decoded("a.png", &file, [1, 1]).pixel(0, 0), Color::rgba(1, 1, 1, 254));
}

#[test]
fn apng_frames_are_composited_by_their_disposal() {
    let [keep, clear, previous] = [0, 1, 2];
    let control = |sequence: u32, x: u32, width: u32, disposal: u8| {
        [[sequence, width, 1, x, 0].map(u32::to_be_bytes).as_flattened(), &[0, 1, 0, 10, disposal, 1]].concat()
    };
    let data = |sequence: u32, letters| [&sequence.to_be_bytes()[..], &rgba_row(letters)].concat();
    let chunks: [(&str, &[u8]); 9] = [
        ("acTL", &[0, 0, 0, 4, 0, 0, 0, 0]),
        ("fcTL", &control(0, 0, 3, keep)),
        ("IDAT", &rgba_row("aaa")),
        ("fcTL", &control(1, 1, 1, clear)),
        ("fdAT", &data(2, "b")),
        ("fcTL", &control(3, 1, 2, previous)),
        ("fdAT", &data(4, ".c")),
        ("fcTL", &control(5, 0, 1, keep)),
        ("fdAT", &data(6, "d")),
    ];
    let sheet = load(&[("run.png", &png_of(3, 8, 6, &chunks))]).unwrap();
    assert_eq!(pictures(sheet.frames()), ["aaa", "aba", "a.c", "d.a"]);
}

#[test]
fn a_bmp_run_that_passes_the_end_of_its_row_is_cut_off() {
    // The file's size, the offset of its pixels, and a header for 3×2 pixels in runs, with two colours.
    let header = [0, 0, 62, 40, 3, 2, 8 << 16 | 1, 1, 0, 0, 0, 2, 0].map(u32::to_le_bytes);
    let runs = [4, 0, 0, 0, 1, 0, 3, 1, 0, 0, 0, 1];
    let file = [b"BM", header.as_flattened(), &bgr("a"), &[0], &bgr("b"), &[0], &runs].concat();
    assert_eq!(letters(&decoded("a.bmp", &file, [3, 2])), "abb aaa");
}

/// A TGA of 2×2 pixels. `map` is the first index, the count and the bits of its colour map's entries.
fn tga(kind: u8, map: [u8; 3], bits: u8, flags: u8, data: &[u8]) -> Vec<u8> {
    let has_map = u8::from(map[1] > 0);
    [&[0, has_map, kind, map[0], 0, map[1], 0, map[2], 0, 0, 0, 0, 2, 0, 2, 0, bits, flags], data].concat()
}

#[test]
fn a_tga_may_start_at_any_corner() {
    for (flags, expected) in [(0x00, "cd ab"), (0x10, "dc ba"), (0x20, "ab cd"), (0x30, "ba dc")] {
        assert_eq!(letters(&decoded("a.tga", &tga(2, [0; 3], 24, flags, &bgr("abcd")), [2, 2])), expected);
    }
}

#[test]
fn a_tga_may_have_runs_of_indexes_into_a_colour_map() {
    let file = |last: u8| tga(9, [5, 2, 24], 16, 0x20, &[&bgr("ab")[..], &[0x82, 6, 0, 0, last, 0]].concat());
    assert_eq!(letters(&decoded("a.tga", &file(5), [2, 2])), "bb ba");
    for outside in [4, 7] {
        assert!(errors(load(&[("a.tga", &file(outside))]))[0].contains("not in its colour map"));
    }
}

#[test]
fn a_tga_may_have_five_bits_for_each_channel() {
    let color: u16 = 31 << 10 | 16 << 5 | 3;
    let file = tga(2, [0; 3], 16, 1, &color.to_le_bytes().repeat(4));
    assert_eq!(decoded("a.tga", &file, [2, 2]).pixel(0, 0), Color::rgb(255, 132, 25));
}
