//! Random native sheets that use all that the model holds.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use kineo::{Color, Picture};
use serde_json::{Value, json};

/// Names that a careless writer would change.
pub const NAMES: [&str; 20] = [
    "",
    " ",
    " lead",
    "trail ",
    "run",
    "RUN",
    "0",
    "2",
    "1e1",
    "null",
    "a\"b'",
    "<a>",
    "&amp;",
    "a&b",
    "l\r\nm\r",
    "\t",
    "\u{7f}\u{85}",
    "// /* \\ ,]",
    "é😀\u{2028}",
    "a/run",
];
const IMAGES: [&str; 3] = ["one.png", "a & b.png", "more/2.png"];
const SIDE: u32 = 6;

fn name(random: &mut Rng) -> &'static str {
    NAMES[random.usize(..NAMES.len())]
}

/// Few values, so that frames often agree and the writer has something to share.
fn coordinate(random: &mut Rng) -> f64 {
    [0.0, 1.0, 0.1, -2.5][random.usize(..4)]
}

fn some(random: &mut Rng, item: fn(&mut Rng) -> Value) -> Value {
    (0..random.usize(1..4)).map(|_| item(random)).collect()
}

fn with_details(random: &mut Rng, mut record: Value) -> Value {
    match random.u8(..6) {
        0 => record["fps"] = [7.0, 10.0, 24.0, 29.97][random.usize(..4)].into(),
        1 => record["duration_ms"] = [0.1, 80.0, 100.0, 12.345_678][random.usize(..4)].into(),
        _ => {}
    }
    let details = [
        ("pivot", json!({ "x": coordinate(random), "y": coordinate(random) })),
        ("events", some(random, |random| name(random).into())),
        ("points", some(random, |random| json!({ "name": name(random), "x": coordinate(random), "y": 1 }))),
        ("data", json!({ name(random): name(random), name(random): [1, { "a": null }] })),
        (
            "boxes",
            some(random, |random| match (NAMES[random.usize(..3)], random.u8(..4)) {
                (name, 3) => json!({ "name": name, "fit": "opaque" }),
                (name, width) => {
                    json!({ "name": name, "x": coordinate(random), "y": 0, "width": width, "height": 1.5 })
                }
            }),
        ),
    ];
    for (key, value) in details {
        if random.u8(..4) == 0 {
            record[key] = value;
        }
    }
    record
}

fn new_frame(random: &mut Rng) -> Value {
    let (width, height) = (random.u32(..4), random.u32(1..4));
    let mut frame = json!({ "x": random.u32(..3), "y": random.u32(..3), "width": width, "height": height });
    if random.u8(..3) == 0 {
        frame["image"] = IMAGES[random.usize(..3)].into();
    }
    if width == 0 || random.bool() {
        frame["canvas"] = json!({ "x": random.u32(..3), "y": random.u32(..2), "width": 5, "height": random.u32(4..6) });
    } else if random.u8(..4) == 0 {
        frame = json!({ "image": IMAGES[random.usize(..3)] });
    }
    frame["rotated"] = [0, 0, 90, 180, 270][random.usize(..5)].into();
    frame
}

fn frame(random: &mut Rng, numbered: usize) -> Value {
    let is_new = numbered == 0 || random.u8(..3) == 0;
    let mut frame = if is_new { new_frame(random) } else { json!({ "frame": random.usize(..numbered) }) };
    if random.u8(..3) == 0 {
        frame["name"] = name(random).into();
    }
    with_details(random, frame)
}

/// Writes `STEM.json` and its images to `folder`, and gives the descriptor's path.
pub fn write(random: &mut Rng, folder: &Path, stem: &str) -> PathBuf {
    let colors = [Color::CLEAR, Color::rgba(9, 9, 9, 0), Color::hex(0xff00ff), Color::rgba(1, 2, 3, 4), Color::WHITE];
    for image in IMAGES {
        Picture::from_fn(SIDE, SIDE, |_, _| colors[random.usize(..5)]).save(folder.join(image)).unwrap();
    }
    let (mut sheet, mut numbered) = (with_details(random, json!({ "image": IMAGES[0] })), 0);
    if random.bool() {
        let rows = [random.usize(1..=2), random.usize(..=2)];
        numbered = rows[0] + rows[1];
        let (margin, spacing) = (random.u8(..2), random.u8(..2));
        sheet["grid"] = json!({ "width": 2, "height": 2, "margin": margin, "spacing": spacing, "row_lengths": rows });
    }
    if random.bool() {
        sheet["color_key"] = "#ff00ff".into();
    }
    let listed: Vec<_> = (0..random.usize(..5)).map(|_| frame(random, numbered)).collect();
    numbered += listed.iter().filter(|frame| frame.get("frame").is_none()).count();
    sheet["frames"] = listed.into();

    let names: Vec<_> = (0..random.usize(..4)).map(|_| name(random)).collect();
    let animation = |&name| {
        let frames: Vec<_> = (0..random.usize(1..5)).map(|_| frame(random, numbered)).collect();
        let direction = ["forward", "reverse", "pingpong", "pingpong_reverse"][random.usize(..4)];
        let mut animation = json!({ "name": name, "direction": direction, "frames": frames });
        if random.bool() {
            animation["repeat"] = random.u8(1..4).into();
            animation["next"] = random.bool().then(|| names[random.usize(..names.len())]).into();
        }
        with_details(random, animation)
    };
    sheet["animations"] = names.iter().map(animation).collect();
    let path = folder.join(format!("{stem}.json"));
    fs::write(&path, sheet.to_string()).unwrap();
    path
}
