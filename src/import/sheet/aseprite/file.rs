//! Parses a file's header, frames and chunks. It checks their structure, and leaves pixels compressed.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use glam::{UVec2, vec2};

use super::cel;
use super::cursor::{Cursor, Site};
use super::layer::Layers;
use super::marks::{self, Slice, SliceKey};
use super::palette::Palettes;
use super::pixel_shape;
use super::sprite::{Cel, Depth, Frame, Sprite, Tag};
use crate::base::geometry::Rect;
use crate::import::document::Place;
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::CSpriteFrame;

const FRAME_MAGIC: u16 = 0xF1FA;

// A slice's flags.
const HAS_NINE_PATCH: u32 = 1;
const HAS_PIVOT: u32 = 2;

struct Header {
    frames: u16,
    canvas: UVec2,
    pixel_shape: UVec2,
    depth: Depth,
    flags: u32,
    /// Milliseconds for each frame. The oldest files have only this, and Aseprite still falls back on it.
    speed: u16,
}

/// What the next user data chunk is about.
#[derive(Clone, Copy)]
enum Owner {
    Art(usize),
    /// Tags get one chunk each, in order, after the chunk that lists them all.
    Tag(usize),
    Other,
}

struct Parser<'a> {
    sprite: Sprite<'a>,
    palettes: Palettes,
    /// The cels of the frame being read.
    cels: Vec<Cel>,
    owner: Owner,
    /// How many cels, tilesets, tags, slices, keys and events have been read, which count toward the limit.
    entries: usize,
}

/// An error within a chunk is reported to the loader, and leaves the sprite incomplete.
pub(super) fn read<'a>(loader: &mut Loader<'_>, path: &'a Path, bytes: &'a [u8]) -> Outcome<Sprite<'a>> {
    let mut file = Cursor::new(path, bytes);
    let header = read_header(loader, &mut file)?;
    let Header { canvas, pixel_shape, depth, .. } = header;
    let sprite = Sprite {
        canvas,
        pixel_shape,
        depth,
        layers: Layers::new(header.flags),
        frames: Vec::new(),
        art: Vec::new(),
        tilesets: HashMap::new(),
        tags: Vec::new(),
        slices: Vec::new(),
        colors: Vec::new(),
    };
    let mut parser = Parser { sprite, palettes: Palettes::new(), cels: Vec::new(), owner: Owner::Other, entries: 0 };
    for number in 0..header.frames {
        parser.frame(loader, file.split_off(number, "frame header")?, number, &header)?;
        if number == 0 {
            parser.sprite.colors = parser.palettes.stated_colors();
        }
    }
    if file.rest().get(4..6) == Some(&FRAME_MAGIC.to_le_bytes()) {
        return Err(file.site.damaged(format!("it counts {} frames, but more follow", header.frames)));
    }
    if matches!(depth, Depth::Indexed { .. }) && !parser.palettes.is_stated() && !loader.has_errors() {
        return Err(file.site.damaged("the sprite is indexed, but has no palette"));
    }
    Ok(parser.sprite)
}

fn read_header(loader: &mut Loader<'_>, file: &mut Cursor<'_>) -> Outcome<Header> {
    let site = file.site;
    let mut header = *file;
    file.take(128)?;
    // The file's size, and the two bytes that it was recognised by.
    header.take(6)?;
    let frames = header.word()?;
    let canvas = header.size()?;
    let bits_per_pixel = header.word()?;
    let flags = header.dword()?;
    let speed = header.word()?;
    if header.array()? != [0; 8] {
        return Err(site.damaged("bytes that must be zero are not"));
    }
    let [transparent_index, .., across, down] = header.array::<8>()?;

    if canvas.min_element() == 0 || frames == 0 {
        return Err(site.damaged(format!("it has {frames} frames of {}×{} pixels", canvas.x, canvas.y)));
    }
    let depth = match bits_per_pixel {
        32 => Depth::Rgba,
        16 => Depth::Grey,
        8 => Depth::Indexed { clear: transparent_index },
        other => return Err(site.damaged(format!("its colour depth is {other} bits, not 8, 16 or 32"))),
    };
    let pixel_shape = pixel_shape::from_ratio(across, down);
    let shown = canvas * pixel_shape;
    let within_limits = limits::check_size("the canvas", shown).and(loader.reserve(shown, frames.into()));
    within_limits.map_err(|error| site.mark(error))?;
    Ok(Header { frames, canvas, pixel_shape, depth, flags, speed })
}

impl<'a> Parser<'a> {
    fn frame(&mut self, loader: &mut Loader<'_>, mut frame: Cursor<'a>, number: u16, header: &Header) -> Outcome<()> {
        if frame.word()? != FRAME_MAGIC {
            return Err(frame.site.damaged("it lacks the bytes `FA F1` that mark a frame"));
        }
        let short_count = frame.word()?;
        let millis = frame.word()?;
        frame.take(2)?;
        let long_count = frame.dword()?;
        // Old versions left the long count unset.
        let count = match short_count {
            0 | u16::MAX => long_count.max(short_count.into()),
            _ => short_count.into(),
        };
        for _ in 0..count {
            let chunk = frame.split_off(number, "chunk")?;
            let outcome = self.chunk(loader, chunk);
            if loader.recover(outcome)?.is_none() {
                self.owner = Owner::Other;
            }
            let what = "file's cels, tags, slices and events";
            limits::check_entries(what, self.entries).map_err(|error| chunk.site.mark(error))?;
        }

        let mut cels = std::mem::take(&mut self.cels);
        cels.sort_by_key(|cel| cel.layer);
        if let Some(pair) = cels.windows(2).find(|pair| pair[0].layer == pair[1].layer) {
            loader.recover::<()>(Err(frame.site.damaged(format!("layer {} has two cels", pair[0].layer))))?;
        }
        let duration = duration(loader, millis, header, &frame.site);
        self.sprite.frames.push(Frame { duration, cels, palette: self.palettes.current() });
        Ok(())
    }

    fn chunk(&mut self, loader: &mut Loader<'_>, mut chunk: Cursor<'a>) -> Outcome<()> {
        let kind = chunk.word()?;
        let named = |part| {
            let mut named = chunk;
            named.site.part = part;
            named
        };
        match kind {
            0x0004 | 0x0011 => self.palettes.read_old(named("palette chunk"), kind == 0x0011),
            0x2019 => self.palettes.read_new(named("palette chunk")),
            0x2004 => {
                self.owner = Owner::Other;
                self.sprite.layers.read(loader, named("layer chunk"))
            }
            0x2005 => self.cel(loader, named("cel chunk")),
            0x2018 => self.tags(named("tags chunk")),
            0x2020 => self.user_data(named("user data chunk")),
            0x2021 => self.old_slices(named("slices chunk")),
            0x2022 => self.slice(&mut named("slice chunk")),
            0x2023 => self.tileset(named("tileset chunk")),
            // Colour profiles, masks, precise cel bounds and whatever a later version adds.
            _ => Ok(()),
        }
    }

    fn cel(&mut self, loader: &Loader<'_>, chunk: Cursor<'a>) -> Outcome<()> {
        self.owner = Owner::Other;
        self.entries += 1;
        if let Some(cel) = cel::read(chunk, &mut self.sprite, loader.has_errors())? {
            self.owner = Owner::Art(cel.art);
            self.cels.push(cel);
        }
        Ok(())
    }

    fn tileset(&mut self, chunk: Cursor<'a>) -> Outcome<()> {
        self.owner = Owner::Other;
        self.entries += 1;
        let (id, tileset) = cel::read_tileset(chunk)?;
        self.sprite.tilesets.insert(id, tileset);
        Ok(())
    }

    fn tags(&mut self, mut chunk: Cursor<'a>) -> Outcome<()> {
        let count = chunk.word()?;
        chunk.take(8)?;
        let tags = (0..count).map(|_| read_tag(&mut chunk)).collect::<Outcome<Vec<_>>>()?;
        self.owner = Owner::Tag(self.sprite.tags.len());
        self.entries += tags.len();
        self.sprite.tags.extend(tags);
        Ok(())
    }

    /// Only the text is read. A colour and typed properties may follow it.
    fn user_data(&mut self, mut chunk: Cursor<'a>) -> Outcome<()> {
        let text = if chunk.dword()? & 1 != 0 { chunk.string()? } else { "" };
        match std::mem::replace(&mut self.owner, Owner::Other) {
            Owner::Art(index) if !text.is_empty() => {
                self.sprite.art[index].events = marks::events_in(text);
                self.entries += self.sprite.art[index].events.len();
            }
            Owner::Tag(index) if index < self.sprite.tags.len() => {
                self.sprite.tags[index].text = text;
                self.owner = Owner::Tag(index + 1);
            }
            _ => {}
        }
        Ok(())
    }

    /// The betas of version 1.2 put all slices in one chunk.
    fn old_slices(&mut self, mut chunk: Cursor<'a>) -> Outcome<()> {
        let count = chunk.dword()?;
        chunk.take(8)?;
        (0..count).try_for_each(|_| self.slice(&mut chunk))
    }

    fn slice(&mut self, chunk: &mut Cursor<'a>) -> Outcome<()> {
        self.owner = Owner::Other;
        let site = chunk.site;
        let key_count = chunk.dword()? as usize;
        let entries = self.entries.saturating_add(key_count).saturating_add(1);
        limits::check_entries("file's slices and their keys", entries).map_err(|error| site.mark(error))?;
        let flags = chunk.dword()?;
        chunk.take(4)?;
        let name = chunk.string()?;
        let shape = self.sprite.pixel_shape.as_vec2();
        let key = |_| read_slice_key(chunk, name, flags).map(|key| key.scaled(shape));
        let keys = (0..key_count).map(key).collect::<Outcome<_>>()?;
        self.entries = entries;
        self.sprite.slices.push(Slice::new(name, keys, Place::file(site.path)));
        Ok(())
    }
}

fn read_tag<'a>(chunk: &mut Cursor<'a>) -> Outcome<Tag<'a>> {
    let first_frame = chunk.word()?.into();
    let last_frame = chunk.word()?.into();
    if first_frame > last_frame {
        return Err(chunk.site.damaged(format!("a tag runs from frame {first_frame} back to {last_frame}")));
    }
    let direction = chunk.byte()?;
    let repeat = chunk.word()?;
    chunk.take(10)?;
    Ok(Tag { name: chunk.string()?, first_frame, last_frame, direction, repeat, text: "", site: chunk.site })
}

fn read_slice_key(chunk: &mut Cursor<'_>, name: &str, flags: u32) -> Outcome<SliceKey> {
    let frame = chunk.dword()?;
    let mut rect = || {
        Outcome::Ok(Rect::new(chunk.long()? as f32, chunk.long()? as f32, chunk.dword()? as f32, chunk.dword()? as f32))
    };
    let bounds = rect()?;
    let center = if flags & HAS_NINE_PATCH != 0 { Some(rect()?).filter(|it| it.width * it.height > 0.0) } else { None };
    let mut pivot = None;
    if flags & HAS_PIVOT != 0 {
        let [x, y] = [chunk.long()?, chunk.long()?];
        // That x is Aseprite's mark for a key with no pivot.
        pivot = (x != i32::MIN).then(|| vec2(x as f32, y as f32));
    }
    if bounds.min().abs().max(bounds.size()).max(pivot.unwrap_or_default().abs()).max_element() > limits::FARTHEST {
        return Err(chunk.site.damaged(format!("slice `{name}` reaches over a million pixels from zero")));
    }
    Ok(SliceKey { frame, bounds, pivot, center })
}

fn duration(loader: &mut Loader<'_>, millis: u16, header: &Header, site: &Site<'_>) -> Duration {
    if millis > 0 {
        return Duration::from_millis(millis.into());
    }
    let duration = match header.speed {
        0 => CSpriteFrame::DEFAULT_DURATION,
        speed => Duration::from_millis(speed.into()),
    };
    site.warn(loader, || format!("its duration is 0, so it lasts {} ms", duration.as_millis()));
    duration
}
