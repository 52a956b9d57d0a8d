//! Memory that the system will not give is an error, never an abort.
#![cfg(target_os = "linux")]

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::command::{Folder, Outcome};
use crate::fixtures::png;

/// The largest that an image may be: 1 GiB of pixels.
const SIDE: u16 = 16_384;

fn run_within(megabytes: u32, project: &Folder, arguments: &str) -> Outcome {
    Outcome::of(&mut project.limited(&format!("-v {}", megabytes << 10), arguments))
}

#[track_caller]
fn assert_lacks_memory(outcome: &Outcome, file: &str) {
    let is_told = outcome.stderr.contains("not enough memory") && outcome.stderr.contains(file);
    assert!(outcome.status == Some(1) && is_told, "{file}: {outcome:?}");
}

fn zeros_compressed(count: usize) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    for _ in 0..count >> 10 {
        encoder.write_all(&[0; 1 << 10]).unwrap();
    }
    encoder.write_all(&vec![0; count % (1 << 10)]).and_then(|()| encoder.finish()).unwrap()
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn png_of(side: u16, [depth, color]: [u8; 2], chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let side = u32::from(side).to_be_bytes();
    let header = [&side[..], &side, &[depth, color, 0, 0, 0]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in [&[("IHDR", &header[..])], chunks, &[("IEND", &[][..])]].concat() {
        let chunk = [kind.as_bytes(), data].concat();
        file.extend([&(data.len() as u32).to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat());
    }
    file
}

/// Each frame is one pixel.
fn gif_of(side: u16, frames: usize) -> Vec<u8> {
    let frame = [b",", &words(&[0, 0, 1, 1])[..], b"\0\x02\x02\x44\x01\0"].concat();
    [b"GIF89a", &words(&[side, side])[..], b"\x80\0\0", &[0; 6], &frame.repeat(frames), b";"].concat()
}

/// A file of one pixel, with other bytes for its size, `offset` bytes after `marker`.
fn resized(format: image::ImageFormat, marker: &[u8], offset: usize, size: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    image::RgbImage::new(1, 1).write_to(&mut std::io::Cursor::new(&mut file), format).unwrap();
    let start = (0..file.len()).find(|&at| file[at..].starts_with(marker)).unwrap() + offset;
    file[start..][..size.len()].copy_from_slice(size);
    file
}

/// A grey sprite with one cel, which takes half of the memory of its picture.
fn aseprite_of(side: u16) -> Vec<u8> {
    let sized = |content: &[u8]| [&(content.len() as u32 + 4).to_le_bytes()[..], content].concat();
    let layer = sized(&words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]));
    let pixels = zeros_compressed(2 * usize::from(side).pow(2));
    let cel = sized(&[&words(&[0x2005, 0, 0, 0])[..], &[255, 2], &[0; 8], &words(&[side, side]), &pixels].concat());
    let frame = sized(&[words(&[0xf1fa, 2, 100, 0, 2, 0]), layer, cel].concat());
    let mut header = words(&[0xa5e0, 1, side, side, 16, 1]);
    header.resize(124, 0);
    sized(&[header, frame].concat())
}

#[test]
fn an_image_of_any_format_that_does_not_fit_is_an_error() {
    use image::ImageFormat::{Bmp, Jpeg, Tga, WebP};
    let one_bit_rows = zeros_compressed(usize::from(SIDE) * (1 + usize::from(SIDE) / 8));
    let two_frames = [0, 0, 0, 2, 0, 0, 0, 0];
    let first_frame = [&[0; 4][..], &8192u32.to_be_bytes(), &8192u32.to_be_bytes(), &[0; 14]].concat();
    let files = [
        ("1-bit.png", png_of(SIDE, [1, 0], &[("IDAT", &one_bit_rows)])),
        ("rgba.png", png_of(SIDE, [8, 6], &[("IDAT", &one_bit_rows)])),
        ("16-bit.png", png_of(SIDE, [16, 6], &[("IDAT", &one_bit_rows)])),
        ("film.png", png_of(8192, [8, 6], &[("acTL", &two_frames), ("fcTL", &first_frame), ("IDAT", &one_bit_rows)])),
        ("still.gif", gif_of(SIDE, 1)),
        ("film.gif", gif_of(4096, 16)),
        ("a.bmp", resized(Bmp, b"BM", 18, &words(&[SIDE, 0, SIDE, 0]))),
        ("a.tga", resized(Tga, b"", 12, &words(&[SIDE, SIDE]))),
        ("a.jpg", resized(Jpeg, b"\xff\xc0", 5, &[0x40, 0, 0x40, 0])),
        ("a.webp", resized(WebP, b"VP8L", 9, &(16_000 << 14 | 16_000u32).to_le_bytes())),
        ("a.aseprite", aseprite_of(8192)),
    ];
    for (name, bytes) in files {
        let map = format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <imagelayer name="sky"><image source="{name}"/></imagelayer></map>"#
        );
        let project = Folder::new(&[(name, &bytes), ("map.tmx", map.as_bytes())]);
        assert_lacks_memory(&run_within(400, &project, &format!("check {name}")), name);
        if !name.starts_with("film") {
            assert_lacks_memory(&run_within(400, &project, "check map.tmx"), name);
        }
    }
}

#[test]
fn a_colour_profile_cannot_fill_the_memory() {
    let profile = [b"a\0\0", &zeros_compressed(300 << 20)[..]].concat();
    let image = png_of(1, [8, 6], &[("iCCP", &profile), ("IDAT", &zeros_compressed(5))]);
    assert_eq!(run_within(300, &Folder::new(&[("a.png", &image)]), "check a.png").status, Some(0));
}

#[test]
fn a_canvas_that_does_not_fit_is_an_error_when_it_is_drawn() {
    let sheet = r#"{ "frames": [{ "x": 0, "y": 0, "width": 1, "height": 1,
        "canvas": { "x": 0, "y": 0, "width": 16384, "height": 16384 } }] }"#;
    let project = Folder::new(&[("a.json", sheet.as_bytes()), ("a.png", &png("a"))]);
    assert_eq!(run_within(400, &project, "check a.json").status, Some(0));
    assert_lacks_memory(&run_within(400, &project, "unpack a.json --out b"), "a.json");
    assert_lacks_memory(&run_within(400, &project, "render a.json --at 0 --out b.png"), "b.png");
    assert_lacks_memory(&run_within(400, &project, "render a.json --out b.gif"), "b.gif");
    assert_eq!(project.files().len(), 2);
}

#[test]
fn under_any_limit_a_sheet_loads_or_is_an_error() {
    let project = Folder::new(&[("a.gif", &gif_of(3000, 1)), ("a.json", br##"{ "color_key": "#ff00ff" }"##)]);
    let outcomes: Vec<_> = (100..=300).step_by(20).map(|limit| run_within(limit, &project, "check a.json")).collect();
    let (loaded, refused): (Vec<_>, Vec<_>) = outcomes.iter().partition(|outcome| outcome.status == Some(0));
    assert!(!loaded.is_empty() && !refused.is_empty(), "{outcomes:?}");
    for outcome in refused {
        assert_lacks_memory(outcome, "a.gif");
    }
}

#[test]
fn a_frame_that_loads_and_cannot_be_drawn_is_an_error() {
    let white = [&[0][..], &[255; 1024]].concat().repeat(8192);
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let pixels = encoder.write_all(&white).and_then(|()| encoder.finish()).unwrap();
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer name="sky"><image source="sky.png"/></imagelayer></map>"#;
    let project = Folder::new(&[("sky.png", &png_of(8192, [1, 0], &[("IDAT", &pixels)])), ("map.tmx", map.as_bytes())]);
    assert_lacks_memory(
        &run_within(700, &project, "play map.tmx --headless --ticks 1 --screenshot a.png"),
        "8192×8192",
    );
}
