//! A small writer of `.aseprite` files. Each call appends a chunk to the last frame.

use std::io::Write;

use kineo::{Color, SpriteSheet};

use crate::fixtures::{load, picture, pictures};

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;
pub const X_FLIP: u32 = 1 << 31;
pub const Y_FLIP: u32 = 1 << 30;
pub const DIAGONAL_FLIP: u32 = 1 << 29;

#[derive(Clone)]
pub struct Ase {
    pub size: [u16; 2],
    pub depth: u16,
    pub flags: u32,
    pub clear_index: u8,
    /// Each with its duration and chunks.
    pub frames: Vec<(u16, Vec<Vec<u8>>)>,
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub level: u16,
    pub blend: u16,
    pub opacity: u8,
}

pub const PLAIN: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, blend: 0, opacity: 255 };
pub const HIDDEN: Layer = Layer { flags: 0, ..PLAIN };
pub const GROUP: Layer = Layer { kind: 1, ..PLAIN };
pub const CHILD: Layer = Layer { level: 1, ..PLAIN };
/// It uses tileset 0.
pub const TILEMAP: Layer = Layer { kind: 2, ..PLAIN };

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    pub z: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel { layer, x: 0, y: 0, opacity: 255, z: 0 }
}

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn rgba(rows: &str) -> Vec<u8> {
    picture(rows).pixels().iter().flat_map(|color| [color.r, color.g, color.b, color.a]).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 4]), body].concat()
}

impl Ase {
    /// RGBA, with one frame of 100 ms.
    pub fn new(width: u16, height: u16) -> Self {
        Self { size: [width, height], depth: 32, flags: 1, clear_index: 0, frames: vec![(100, Vec::new())] }
    }

    pub fn frame(mut self, millis: u16) -> Self {
        self.frames.push((millis, Vec::new()));
        self
    }

    pub fn chunk(mut self, kind: u16, parts: &[&[u8]]) -> Self {
        self.frames.last_mut().unwrap().1.push(sized(&[&words(&[kind]), &parts.concat()]));
        self
    }

    pub fn layer(self, name: &str, Layer { flags, kind, level, blend, opacity }: Layer) -> Self {
        let tileset: &[u8] = if kind == 2 { &[0; 4] } else { &[] };
        self.chunk(0x2004, &[&words(&[flags, kind, level, 0, 0, blend]), &[opacity, 0, 0, 0], &string(name), tileset])
    }

    pub fn any_cel(self, Cel { layer, x, y, opacity, z }: Cel, kind: u16, parts: &[&[u8]]) -> Self {
        let place = words(&[layer, x as u16, y as u16]);
        self.chunk(0x2005, &[&place, &[opacity], &words(&[kind, z as u16]), &[0; 5], &parts.concat()])
    }

    pub fn pixels(self, cel: Cel, size: [u16; 2], bytes: &[u8]) -> Self {
        self.any_cel(cel, 2, &[&words(&size), &zlib(bytes)])
    }

    /// From rows of letters.
    pub fn cel(self, cel: Cel, rows: &str) -> Self {
        self.pixels(cel, [picture(rows).width() as u16, picture(rows).height() as u16], &rgba(rows))
    }

    pub fn link(self, cel: Cel, frame: u16) -> Self {
        self.any_cel(cel, 1, &[&words(&[frame])])
    }

    pub fn tilemap(self, cel: Cel, [width, height]: [u16; 2], cells: &[u32]) -> Self {
        let masks = dwords(&[DIAGONAL_FLIP - 1, X_FLIP, Y_FLIP, DIAGONAL_FLIP]);
        self.any_cel(cel, 3, &[&words(&[width, height, 32]), &masks, &[0; 10], &zlib(&dwords(cells))])
    }

    pub fn tileset(self, count: u32, [width, height]: [u16; 2], bytes: &[u8]) -> Self {
        let (head, data) = ([dwords(&[0, 6, count]), words(&[width, height, 1])].concat(), zlib(bytes));
        self.chunk(0x2023, &[&head, &[0; 14], &string("tiles"), &dwords(&[data.len() as u32]), &data])
    }

    pub fn palette(self, size: u32, first: u32, colors: &[Color]) -> Self {
        let entries: Vec<_> = colors.iter().flat_map(|color| [0, 0, color.r, color.g, color.b, color.a]).collect();
        self.chunk(0x2019, &[&dwords(&[size, first, first + colors.len() as u32 - 1, 0, 0]), &entries])
    }

    /// Each is a name, the first and last frame, a direction and a repeat count.
    pub fn tags(self, tags: &[(&str, u16, u16, u8, u16)]) -> Self {
        let tag = |&(name, from, to, direction, repeat): &(&str, u16, u16, u8, u16)| {
            [words(&[from, to]), vec![direction], words(&[repeat]), vec![0; 10], string(name)].concat()
        };
        self.chunk(0x2018, &[&words(&[tags.len() as u16]), &[0; 8], &tags.iter().flat_map(tag).collect::<Vec<_>>()])
    }

    pub fn text(self, text: &str) -> Self {
        self.chunk(0x2020, &[&dwords(&[1]), &string(text)])
    }

    /// Each key is a frame, x, y, width and height, and perhaps either a pivot's x and y or a nine-slice's centre.
    pub fn slice<const N: usize>(self, name: &str, keys: &[[i32; N]]) -> Self {
        let values: Vec<_> = keys.iter().flatten().map(|&value| value as u32).collect();
        let flags = u32::from(N == 9) | u32::from(N == 7) << 1;
        let head = dwords(&[keys.len() as u32, flags, 0]);
        self.chunk(0x2022, &[&head, &string(name), &dwords(&values)])
    }

    pub fn bytes(&self) -> Vec<u8> {
        let start = words(&[0xA5E0, self.frames.len() as u16, self.size[0], self.size[1], self.depth]);
        let header = [start, dwords(&[self.flags]), vec![0; 10], vec![self.clear_index], vec![0; 99]].concat();
        let frame = |(millis, chunks): &(u16, Vec<Vec<u8>>)| {
            let count = chunks.len() as u32;
            sized(&[&words(&[0xF1FA, count.min(0xFFFF) as u16, *millis, 0]), &dwords(&[count]), &chunks.concat()])
        };
        sized(&[&header, &self.frames.iter().flat_map(frame).collect::<Vec<_>>()])
    }

    pub fn load(&self) -> kineo::Result<SpriteSheet> {
        load(&[("hero.aseprite", &self.bytes())])
    }

    pub fn pictures(&self) -> Vec<String> {
        pictures(self.load().unwrap().frames())
    }

    /// The first frame's pixels.
    pub fn colors(&self) -> Vec<[u8; 4]> {
        self.load().unwrap().frames()[0].picture().pixels().iter().map(|it| [it.r, it.g, it.b, it.a]).collect()
    }
}
