//! The pages onto which all art is copied the first time that it is drawn, so that one draw call can show it all.
//!
//! Pieces lie edge to edge. Both renderers pick whole texels within a piece, so none bleeds into its neighbour.

mod changing;
mod page;
mod variant;

use std::collections::HashMap;
use std::hash::Hasher;
use std::sync::{Arc, Weak};

use glam::{BVec2, UVec2, Vec2};

use self::changing::Slots;
use self::page::FULL_SIDE;
pub(crate) use self::page::Page;
use self::variant::Recolor;
pub(super) use self::variant::Variant;
use super::quad::{Art, Facing, Quad, snap_offset};
use crate::base::color::Color;
use crate::base::digest::StateHasher;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::base::linking::PALETTES;
use crate::base::picture::Picture;
use crate::import::memory::check_memory;
use crate::model::sprite::{Look, Piece, Turn};

const FIRST_SIDE: u32 = 256;
/// A file with a larger picture is refused, but a game can make one.
const MAX_SIDE: u32 = 16_384;
/// A quad names its page in one byte.
const MAX_PAGES: usize = 256;
/// Cycles and tweens can make new colours without end, so recoloured art beyond this many pixels counts as unused.
const MAX_RECOLORED_AREA: u64 = 2048 * 2048;
const FIRST_CACHE_SIZE: usize = 1024;
const FULL_CACHE_SIZE: usize = 1 << 17;

/// Tells the pixels of one place from those of all others. So the levels that share a tileset, and the versions of a
/// reloaded level or sheet, share their places.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The addresses of the piece's image and of its normal map, or 0.
    images: [usize; 2],
    area: PixelRect,
    turn: Turn,
    /// The key of its palette swap, or 0.
    colors: u64,
}

struct Placed {
    /// The piece's image and its normal map. This also keeps their addresses from being used again while they are in a key.
    images: [Weak<Picture>; 2],
    page: u8,
    area: PixelRect,
}

pub(super) struct Atlas {
    pub pages: Vec<Page>,
    placed: HashMap<Key, Placed>,
    changing: Slots,
    /// What meshes are painted on, before they are copied to a page.
    scratch: Picture,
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
            changing: Slots::default(),
            scratch: Picture::default(),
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
        self.changing.begin_frame();
        if self.area >= self.checked_area + self.checked_area / 2 + u64::from(FIRST_SIDE).pow(2) / 4 {
            let area_of = |is_recolored: bool| -> u64 {
                let living = self.placed.iter().filter(|(_, placed)| placed.images[0].strong_count() > 0);
                living.filter(|(key, _)| (key.colors != 0) == is_recolored).map(|(_, placed)| placed.area.area()).sum()
            };
            if (area_of(false) + area_of(true).min(MAX_RECOLORED_AREA) + self.changing.area_in_use()) * 2 < self.area {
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
        self.variant(look, &Variant::ORIGINAL)
    }

    /// The same for a variant of it. That is a copy of the art, so it is drawn as fast, and in the same draw call.
    #[inline(always)]
    pub fn variant(&mut self, look: &Look, variant: &Variant<'_>) -> &Art {
        let id = look.id.wrapping_add(variant.id_offset);
        let index = id as usize & (self.cache.len() - 1);
        if self.cache[index].look != id {
            self.fill_cache(id, look, variant);
        }
        &self.cache[index]
    }

    /// The art of a whole picture that may not be drawn again.
    pub fn changing(&mut self, look: &Look) -> Art {
        if let Some(slot) = self.changing.holding(look.id) {
            return art_at(look, slot.page, slot.area, false);
        }
        let size = look.piece.size();
        let Some((page, area)) = self.changing.take_free(size).or_else(|| self.allocate(size)) else {
            return Art::default();
        };
        self.pages[usize::from(page)].paint(&look.piece.image, None, area.corner());
        self.changing.fill(look.id, page, area);
        art_at(look, page, area, false)
    }

    /// The art of a picture of that size that `paint` makes. It is not painted again while `key` comes up in each frame.
    pub fn painted(
        &mut self,
        mut key: StateHasher,
        size: UVec2,
        variant: &Variant<'_>,
        paint: impl FnOnce(&mut Picture),
    ) -> Art {
        key.add(&variant.id_offset);
        // No look's id has the top bit.
        let id = key.finish() | 1 << 63;
        let art_in = |page, slot: PixelRect| art_from(id, Vec2::ZERO, page, PixelRect::at(slot.corner(), size), false);
        if let Some(slot) = self.changing.holding(id) {
            return art_in(slot.page, slot.area);
        }
        // Sizes change in each frame, so slots come in few sizes and can be used again.
        let room =
            UVec2::from(size.to_array().map(|side| side.next_multiple_of((side.next_power_of_two() / 4).max(8))));
        let Some((page, slot)) = self.changing.take_free(room).or_else(|| self.allocate(room)) else {
            return Art::default();
        };
        self.scratch.resize(size);
        self.scratch.pixels_mut().fill(Color::CLEAR);
        paint(&mut self.scratch);
        if variant.is_silhouette() {
            self.scratch.pixels_mut().iter_mut().for_each(|color| *color = Color::WHITE.with_alpha(color.a));
        } else if let Some(Recolor { swap, nanos, .. }) = variant.recolor.filter(|_| PALETTES.may_be_used()) {
            swap.apply(nanos, &mut self.scratch);
        }
        self.pages[usize::from(page)].paint(&self.scratch, None, slot.corner());
        self.changing.fill(id, page, slot);
        art_in(page, slot)
    }

    #[cold]
    #[inline(never)]
    fn fill_cache(&mut self, id: u64, look: &Look, variant: &Variant<'_>) {
        let look = if variant.is_silhouette() { look.silhouette() } else { look };
        let index = id as usize & (self.cache.len() - 1);
        let (page, area) = self.place(&look.piece, variant.recolor).unwrap_or_default();
        self.collisions += usize::from(self.cache[index].look != 0);
        self.cache[index] = Art { look: id, ..art_at(look, page, area, look.piece.normals.is_some()) };
    }

    fn place(&mut self, piece: &Piece, recolor: Option<Recolor<'_>>) -> Option<(u8, PixelRect)> {
        let images = [Some(&piece.image), piece.normals.as_ref().map(|normals| &normals.image)];
        let key = Key {
            images: images.map(|image| image.map_or(0, |image| Arc::as_ptr(image).addr())),
            area: piece.area,
            turn: piece.turn,
            colors: recolor.map_or(0, |recolor| recolor.key),
        };
        if let Some(placed) = self.placed.get(&key) {
            return Some((placed.page, placed.area));
        }
        self.check_memory(piece.size())?;
        let mut art = piece.to_picture();
        let (page, area) = match recolor {
            // Art that has none of the swap's colours needs no copy.
            Some(Recolor { swap, nanos, .. }) if PALETTES.may_be_used() && !swap.apply(nanos, &mut art) => {
                self.place(piece, None)?
            }
            _ => {
                let (page, area) = self.allocate(art.size())?;
                let normals = piece.normals_to_picture();
                self.pages[usize::from(page)].paint(&art, normals.as_ref(), area.corner());
                (page, area)
            }
        };
        let images = images.map(|image| image.map(Arc::downgrade).unwrap_or_default());
        self.placed.insert(key, Placed { images, page, area });
        Some((page, area))
    }

    /// A piece is copied twice: to be turned upright, and onto a page.
    fn check_memory(&mut self, size: UVec2) -> Option<()> {
        let bytes = 2 * u64::from(size.x) * u64::from(size.y) * size_of::<Color>() as u64;
        check_memory(bytes).map_err(|problem| self.fail(size, problem)).ok()
    }

    fn fail(&mut self, size: UVec2, problem: Diagnostic) {
        self.failure = Some(problem.about(format_args!("a picture of {}×{} is not drawn", size.x, size.y)));
    }

    /// `None` if the size is empty, or there is no room.
    fn allocate(&mut self, size: UVec2) -> Option<(u8, PixelRect)> {
        if size.max_element() > MAX_SIDE {
            self.fail(size, Diagnostic::error("it is over the limit of 16,384 pixels a side"));
            return None;
        } else if size.min_element() == 0 {
            return None;
        }
        loop {
            let mut pages = self.pages.iter_mut().zip(0..=u8::MAX);
            if let Some((page, corner)) = pages.find_map(|(page, number)| Some((number, page.allocate(size)?))) {
                let area = PixelRect::at(corner, size);
                self.area += area.area();
                return Some((page, area));
            } else if self.pages.len() == MAX_PAGES {
                self.fail(size, Diagnostic::error("the art in use already fills 256 textures"));
                return None;
            }
            self.pages.push(Page::new(if size.max_element() > FULL_SIDE { size } else { UVec2::splat(FIRST_SIDE) }));
        }
    }
}

/// The art of a look whose piece is at that place of the atlas.
fn art_at(look: &Look, page: u8, area: PixelRect, has_normals: bool) -> Art {
    art_from(look.id, look.offset.as_vec2() - look.pivot, page, area, has_normals)
}

/// `offset` is from the pivot to the corner of the piece.
fn art_from(id: u64, offset: Vec2, page: u8, area: PixelRect, has_normals: bool) -> Art {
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
            edges: if area.is_empty() { [f32::NAN; 4] } else { [start.x, start.y, start.x + size.x, start.y + size.y] },
            back: Quad::back(size.as_u16vec2().into(), source, page, has_normals),
        }
    });
    Art { look: id, facings, size: size.as_u16vec2().into(), offset }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;
    use crate::model::palette::PaletteSwap;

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

    #[test]
    fn pictures_that_change_in_each_frame_reuse_their_places_even_while_snapshots_hold_them() {
        let mut atlas = Atlas::new();
        let lasting = look(50, 50, 7);
        let mut snapshots = Vec::new();
        for shade in 0..=255 {
            atlas.maintain();
            let versions = [look(50, 50, shade), look(50, 50, 255 - shade)];
            let arts = [&versions[0], &lasting, &versions[1]].map(|look| (atlas.changing(look), look));
            for (art, look) in arts {
                let [[x, _], [y, _]] = Quad::plain(&art, Vec2::ZERO, Color::WHITE).source;
                assert_eq!(atlas.pages[0].picture.pixel(x.into(), y.into()), look.piece.image.pixel(0, 0));
            }
            snapshots.push(versions);
        }
        assert_eq!(atlas.area, 5 * 50 * 50);
    }

    #[test]
    fn new_colours_in_each_frame_do_not_grow_the_atlas_without_end() {
        let mut atlas = Atlas::new();
        let art = look(500, 500, 0);
        for shade in 0..100 {
            atlas.maintain();
            let swap = PaletteSwap::from_pairs([(Color::BLACK, Color::rgb(1, shade, 0))]);
            atlas.variant(&art, &Variant::recolored(&swap, 0));
            assert!(atlas.area <= 3 * MAX_RECOLORED_AREA + 500 * 500);
        }
    }
}
