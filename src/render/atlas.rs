//! The pages onto which all art is copied the first time that it is drawn, so that one draw call can show it all.
//!
//! Pieces lie edge to edge. Both renderers pick whole texels within a piece, so none bleeds into its neighbour.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use glam::{BVec2, UVec2, Vec2, uvec2};

use super::quad::{Art, Facing, Quad, snap_offset};
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::base::shelves::Shelves;
use crate::import::memory::check_memory;
use crate::model::sprite::{Look, Piece, Turn};

const FIRST_SIDE: u32 = 256;
/// Nearly every GPU and browser takes a texture of this size. A larger piece gets a page of its own size.
const FULL_SIDE: u32 = 4096;
const FIRST_CACHE_SIZE: usize = 1024;
const FULL_CACHE_SIZE: usize = 1 << 17;

pub(crate) struct Page {
    /// This is unique in the process, and is new whenever `picture` changes its size.
    pub id: u64,
    pub picture: Picture,
    /// The rows that each piece took, in order, so that a renderer can send only what is new to it.
    pub painted: Vec<Range<u32>>,
    shelves: Shelves,
}

impl Page {
    fn new(size: UVec2) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self { id, picture: Picture::clear(size), painted: Vec::new(), shelves: Shelves::default() }
    }

    /// The rows around all the pieces after the first `count`.
    pub fn rows_painted_since(&self, count: usize) -> Option<Range<u32>> {
        self.painted[count..].iter().cloned().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// Finds a free rectangle, doubling the page as often as that takes.
    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        let mut page = self.picture.size();
        let corner = loop {
            if let Some(corner) = self.shelves.allocate(size, page) {
                break corner;
            }
            if page.min_element() >= FULL_SIDE || page.max_element() > FULL_SIDE {
                return None;
            }
            page *= if page.x <= page.y { uvec2(2, 1) } else { uvec2(1, 2) };
        };
        if page != self.picture.size() {
            let old = std::mem::replace(self, Self::new(page));
            self.picture.paste(&old.picture, UVec2::ZERO);
            self.shelves = old.shelves;
        }
        Some(corner)
    }
}

struct Placed {
    /// The piece's image. This also keeps its address from being used again while it is part of a key.
    image: Weak<Picture>,
    page: u16,
    area: PixelRect,
}

pub(super) struct Atlas {
    pub pages: Vec<Page>,
    /// Where each piece is, by the address of the piece's image, its area there and its turn. So the levels that share a tileset, and the
    /// versions of a reloaded level or sheet, share their places.
    placed: HashMap<(usize, PixelRect, Turn), Placed>,
    /// The art of recent looks, by the low bits of their ids. Ids are given out in sequence, so few collide.
    cache: Vec<Art>,
    collisions: usize,
    /// The pixels placed so far, and how many there were when it was last checked for dead pieces.
    area: u64,
    checked_area: u64,
    /// Why some art has been left out.
    pub failure: Option<Diagnostic>,
}

impl Atlas {
    pub fn new() -> Self {
        let cache = vec![Art::default(); FIRST_CACHE_SIZE];
        Self {
            pages: Vec::new(),
            placed: HashMap::new(),
            cache,
            collisions: 0,
            area: 0,
            checked_area: 0,
            failure: None,
        }
    }

    /// Call this between pictures. It starts afresh if most of what it holds is art that reloads have replaced, and it
    /// grows the cache if that has been too small.
    pub fn maintain(&mut self) {
        if self.area >= self.checked_area + self.checked_area / 2 + u64::from(FIRST_SIDE).pow(2) / 4 {
            let living = self.placed.values().filter(|placed| placed.image.strong_count() > 0);
            if living.map(|placed| placed.area.area()).sum::<u64>() * 2 < self.area {
                *self = Self::new();
            }
            self.checked_area = self.area;
        }
        if std::mem::take(&mut self.collisions) > 32 && self.cache.len() < FULL_CACHE_SIZE {
            self.cache = vec![Art::default(); self.cache.len() * 2];
        }
    }

    pub fn cache(&self) -> &[Art] {
        &self.cache
    }

    /// The art of the look with that id, if [`art`](Self::art) has given it lately.
    #[inline]
    pub fn cached(cache: &[Art], id: u64) -> Option<&Art> {
        cache.get(id as usize & cache.len().wrapping_sub(1)).filter(|art| art.look == id)
    }

    #[inline]
    pub fn art(&mut self, look: &Look) -> &Art {
        let index = look.id as usize & (self.cache.len() - 1);
        if self.cache[index].look != look.id {
            self.fill_cache(index, look);
        }
        &self.cache[index]
    }

    #[cold]
    #[inline(never)]
    fn fill_cache(&mut self, index: usize, look: &Look) {
        let (page, area) = self.place(&look.piece);
        let offset = look.offset.as_vec2() - look.pivot;
        let size = area.size().as_vec2();
        let facings = [0, 1, 2, 3].map(|flips| {
            let flips = [flips & 1 != 0, flips & 2 != 0];
            let start = snap_offset(Vec2::select(BVec2::new(flips[0], flips[1]), -offset - size, offset));
            let source = [0, 1].map(|axis| {
                let [from, to] = [area.corner(), area.corner() + area.size()].map(|corner| corner[axis] as u16);
                if flips[axis] { [to, from] } else { [from, to] }
            });
            // Edges that are not numbers cull a blank frame, with no test of its own.
            Facing {
                edges: if area.is_empty() {
                    [f32::NAN; 4]
                } else {
                    [start.x, start.y, start.x + size.x, start.y + size.y]
                },
                back: Quad::back(size.as_u16vec2().into(), source, page),
            }
        });
        self.collisions += usize::from(self.cache[index].look != 0);
        self.cache[index] = Art { look: look.id, facings, size: size.as_u16vec2().into(), offset };
    }

    fn place(&mut self, piece: &Piece) -> (u16, PixelRect) {
        let key = (Arc::as_ptr(&piece.image).addr(), piece.area, piece.turn);
        let size = piece.size();
        if piece.area.is_empty() {
            return (0, PixelRect::default());
        }
        if let Some(placed) = self.placed.get(&key) {
            return (placed.page, placed.area);
        }
        // It is copied twice: to be turned upright, and onto a page.
        if let Err(problem) = check_memory(2 * piece.area.area() * size_of::<Color>() as u64) {
            self.failure = Some(problem.about(format_args!("a picture of {}×{} is not drawn", size.x, size.y)));
            return (0, PixelRect::default());
        }
        let (page, corner) = self.allocate(size);
        self.pages[page].picture.paste(&piece.to_picture(), corner);
        self.pages[page].painted.push(corner.y..corner.y + size.y);
        let page = page as u16;
        let area = PixelRect::at(corner, size);
        self.area += area.area();
        self.placed.insert(key, Placed { image: Arc::downgrade(&piece.image), page, area });
        (page, area)
    }

    fn allocate(&mut self, size: UVec2) -> (usize, UVec2) {
        let is_oversize = size.max_element() > FULL_SIDE;
        loop {
            if let Some(found) =
                self.pages.iter_mut().enumerate().find_map(|(at, page)| Some((at, page.allocate(size)?)))
            {
                return found;
            }
            self.pages.push(Page::new(if is_oversize { size } else { UVec2::splat(FIRST_SIDE) }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look(width: u32, height: u32, shade: u8) -> Look {
        let piece = Piece::whole(Picture::filled(width, height, Color::rgb(shade, 0, 0)));
        Look::new(Arc::new(piece), uvec2(width, height), UVec2::ZERO, Vec2::ZERO)
    }

    fn pixels_of(atlas: &mut Atlas, look: &Look) -> Picture {
        let quad = Quad::plain(atlas.art(look), Vec2::ZERO, Color::WHITE);
        let corner = uvec2(quad.source[0][0].into(), quad.source[1][0].into());
        atlas.pages[quad.page as usize].picture.cropped(PixelRect::at(corner, look.canvas))
    }

    #[test]
    fn pieces_keep_their_pixels_as_the_page_grows() {
        let (mut random, mut atlas) = (fastrand::Rng::with_seed(1), Atlas::new());
        let looks: Vec<_> = (0..=255).map(|shade| look(random.u32(1..90), random.u32(1..90), shade)).collect();
        for _ in 0..2 {
            for look in &looks {
                assert_eq!(pixels_of(&mut atlas, look), look.piece.to_picture());
            }
        }
        assert_eq!(atlas.pages.len(), 1);
        assert!(atlas.pages[0].picture.width() > FIRST_SIDE);
    }

    #[test]
    fn a_piece_wider_than_a_full_page_gets_its_own() {
        let (mut atlas, small, wide) = (Atlas::new(), look(4, 4, 1), look(5000, 2, 2));
        for look in [&small, &wide] {
            assert_eq!(pixels_of(&mut atlas, look), look.piece.to_picture());
        }
        assert_eq!(atlas.pages.iter().map(|page| page.picture.width()).collect::<Vec<_>>(), [FIRST_SIDE, 5000]);
    }

    #[test]
    fn replacing_art_a_thousand_times_does_not_grow_the_atlas() {
        let (mut atlas, lasting) = (Atlas::new(), look(100, 100, 7));
        for shade in 0..1000 {
            atlas.maintain();
            let version = look(64, 64, shade as u8);
            for look in [&lasting, &version] {
                assert_eq!(pixels_of(&mut atlas, look), look.piece.to_picture());
            }
            assert!(atlas.pages.len() == 1 && atlas.pages[0].picture.pixels().len() <= 512 * 512);
        }
    }
}
