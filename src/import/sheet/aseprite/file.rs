//! The walk over a file's frames and chunks. It checks their structure, and leaves pixels compressed.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use aseprite_loader::binary::chunks::{slice, tags};
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::scalars::parse_string;
use glam::{UVec2, uvec2, vec2};

use super::cel::{self, Art, Cel, Tileset};
use super::cursor::{Cursor, Site};
use super::layer::Layers;
use super::marks::{self, Slice, SliceKey};
use super::palette::{Palette, Palettes};
use super::pixels::Depth;
use crate::base::geometry::Rect;
use crate::import::document::Place;
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::CSpriteFrame;

const FRAME_MAGIC: u16 = 0xF1FA;

pub(super) struct Sprite<'a> {
    pub canvas: UVec2,
    pub depth: Depth,
    pub layers: Layers<'a>,
    pub frames: Vec<Frame>,
    /// What the cels show. Linked cels share one entry.
    pub art: Vec<Art<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<Slice>,
}

pub(super) struct Frame {
    pub duration: Duration,
    /// At most one a layer, from the bottom.
    pub cels: Vec<Cel>,
    /// Shared with the frame before, unless a chunk changed it.
    pub palette: Rc<Palette>,
}

impl Frame {
    pub fn cel(&self, layer: u16) -> Option<&Cel> {
        self.cels.binary_search_by_key(&layer, |cel| cel.layer).ok().map(|index| &self.cels[index])
    }
}

pub(super) struct Tag<'a> {
    pub stated: tags::Tag<'a>,
    pub text: &'a str,
    pub site: Site<'a>,
}

/// What the next user data chunk is about.
#[derive(Clone, Copy)]
enum Owner {
    Art(usize),
    /// Tags get one chunk each, in order, after the chunk that lists them all.
    Tag(usize),
    Other,
}

struct Walk<'a> {
    sprite: Sprite<'a>,
    palettes: Palettes,
    /// Those of the frame being read.
    cels: Vec<Cel>,
    owner: Owner,
    /// Cels, tilesets, tags, slices, keys and events so far.
    entries: usize,
}

/// Errors within a chunk are reported to the loader; then the sprite is incomplete.
pub(super) fn read<'a>(loader: &mut Loader<'_>, path: &'a Path, bytes: &'a [u8]) -> Outcome<Sprite<'a>> {
    let mut file = Cursor::new(path, bytes);
    let header = file.parse(parse_header)?;
    let (canvas, depth) = check_header(loader, &header, &file.site)?;
    let (frames, art, tilesets, tags, slices) = Default::default();
    let sprite = Sprite { canvas, depth, layers: Layers::new(header.flags), frames, art, tilesets, tags, slices };
    let mut walk = Walk { sprite, palettes: Palettes::new(), cels: Vec::new(), owner: Owner::Other, entries: 0 };
    for number in 0..header.frames {
        walk.frame(loader, file.sized(number, "frame header")?, number, &header)?;
    }
    if file.rest().get(4..6) == Some(&FRAME_MAGIC.to_le_bytes()) {
        return Err(file.site.damaged(format!("it counts {} frames, but more follow", header.frames)));
    }
    if matches!(depth, Depth::Indexed { .. }) && !walk.palettes.is_stated() && !loader.has_errors() {
        return Err(file.site.damaged("the sprite is indexed, but has no palette"));
    }
    Ok(walk.sprite)
}

fn check_header(loader: &mut Loader<'_>, header: &Header, site: &Site<'_>) -> Outcome<(UVec2, Depth)> {
    let canvas = uvec2(header.width.into(), header.height.into());
    if canvas.min_element() == 0 || header.frames == 0 {
        return Err(site.damaged(format!("it has {} frames of {}×{} pixels", header.frames, canvas.x, canvas.y)));
    }
    let depth = match header.color_depth.bpp() {
        32 => Depth::Rgba,
        16 => Depth::Grey,
        8 => Depth::Indexed { clear: header.transparent_index },
        other => return Err(site.damaged(format!("its colour depth is {other} bits, not 8, 16 or 32"))),
    };
    let within_limits = limits::check_size("the canvas", canvas).and(loader.reserve(canvas, header.frames.into()));
    within_limits.map_err(|error| site.mark(error))?;
    let (across, down) = (header.pixel_width, header.pixel_height);
    if across != down && across.min(down) > 0 {
        site.warn(loader, || format!("its pixels have the shape {across}:{down}, but are drawn square"));
    }
    Ok((canvas, depth))
}

impl<'a> Walk<'a> {
    fn frame(&mut self, loader: &mut Loader<'_>, mut frame: Cursor<'a>, number: u16, header: &Header) -> Outcome<()> {
        if frame.word()? != FRAME_MAGIC {
            return Err(frame.site.damaged("it lacks the bytes `FA F1` that mark a frame"));
        }
        let (short_count, millis, _, long_count) = (frame.word()?, frame.word()?, frame.word()?, frame.dword()?);
        // Old versions left the long count unset.
        let count = match short_count {
            0 | u16::MAX => long_count.max(short_count.into()),
            _ => short_count.into(),
        };
        for _ in 0..count {
            let chunk = frame.sized(number, "chunk")?;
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
        let (id, tileset) = Tileset::read(chunk)?;
        self.sprite.tilesets.insert(id, tileset);
        Ok(())
    }

    fn tags(&mut self, mut chunk: Cursor<'a>) -> Outcome<()> {
        let tags = chunk.parse(tags::parse_tags_chunk)?.tags;
        self.owner = Owner::Tag(self.sprite.tags.len());
        self.entries += tags.len();
        self.sprite.tags.extend(tags.into_iter().map(|stated| Tag { stated, text: "", site: chunk.site }));
        Ok(())
    }

    /// Only the text is read. A colour and typed properties may follow it.
    fn user_data(&mut self, mut chunk: Cursor<'a>) -> Outcome<()> {
        let text = if chunk.dword()? & 1 != 0 { chunk.parse(parse_string)? } else { "" };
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
        let (site, key_count) = (chunk.site, { *chunk }.dword()? as usize);
        let entries = self.entries.saturating_add(key_count).saturating_add(1);
        limits::check_entries("file's slices and their keys", entries).map_err(|error| site.mark(error))?;
        let slice = chunk.parse(slice::parse_slice_chunk)?;
        self.entries = entries;
        let key = |key: &slice::SliceKey| {
            let bounds = Rect::new(key.x as f32, key.y as f32, key.width as f32, key.height as f32);
            // Aseprite's own mark for a key with no pivot.
            let pivot = key.pivot.filter(|pivot| pivot.x != i32::MIN).map(|pivot| vec2(pivot.x as f32, pivot.y as f32));
            if bounds.min().abs().max(bounds.size()).max(pivot.unwrap_or_default().abs()).max_element()
                > limits::FARTHEST
            {
                return Err(site.damaged(format!("slice `{}` reaches over a million pixels from zero", slice.name)));
            }
            Ok(SliceKey { frame: key.frame_number, bounds, pivot })
        };
        let keys = slice.slice_keys.iter().map(key).collect::<Outcome<_>>()?;
        self.sprite.slices.push(Slice::new(slice.name, keys, Place::file(site.path)));
        Ok(())
    }
}

fn duration(loader: &mut Loader<'_>, millis: u16, header: &Header, site: &Site<'_>) -> Duration {
    if millis > 0 {
        return Duration::from_millis(millis.into());
    }
    #[allow(deprecated, reason = "the oldest files have only this speed, and Aseprite still falls back on it")]
    let duration = match header.speed {
        0 => CSpriteFrame::DEFAULT_DURATION,
        speed => Duration::from_millis(speed.into()),
    };
    site.warn(loader, || format!("its duration is 0, so it lasts {} ms", duration.as_millis()));
    duration
}
