//! A picture whose corners keep their size while its edges and its middle grow.

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use glam::{BVec2, UVec2, Vec2, uvec2};

use super::frame::CSpriteFrame;
use super::look::Look;
use super::sheet::SpriteSheet;
use crate::base::error::{Diagnostic, Result, suggest};
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::base::picture::Picture;

/// A frame's user data has this before the name of each of Aseprite's nine-patch slices. The value is the centre on the
/// canvas, as `x y width height`.
pub(crate) const NINE_SLICE_KEY: &str = "nine_slice:";
/// A small pattern is repeated to at least this many pixels beforehand, so that a panel takes few quads.
const MIN_PATTERN_SIDE: u32 = 32;

/// One of the nine parts.
pub(crate) struct Patch {
    pub look: Look,
    /// The axes along which all its pixels are alike, so that stretching it looks the same as repeating it.
    pub is_uniform: BVec2,
}

/// Art for a [panel](crate::GameObject2D::panel) of any size, from [`SpriteSheet::nine_slice`]. Clones share it.
#[derive(Clone)]
pub struct NineSlice(Arc<Shared>);

struct Shared {
    sheet: SpriteSheet,
    name: Name,
    size: Vec2,
    center: Rect,
    /// In reading order. A part with no area is `None`.
    patches: Vec<Option<Patch>>,
}

impl SpriteSheet {
    /// The art of that name, for a [panel](crate::GameObject2D::panel).
    ///
    /// The name is that of a nine-patch slice from Aseprite, or else of an animation or a frame. The box `center` on that
    /// frame marks the part that grows. With no such box, the frame is cut in thirds.
    #[track_caller]
    pub fn nine_slice(&self, name: &str) -> Result<NineSlice> {
        let find_box = |frame: &CSpriteFrame, name: &str| {
            frame.boxes().iter().find(|found| found.name.eq_ignore_ascii_case(name)).map(|found| found.rect)
        };
        if let Some((frame, outer)) = self.frames().iter().find_map(|frame| Some((frame, find_box(frame, name)?))) {
            let key = format!("{NINE_SLICE_KEY}{name}");
            let center = frame.marks.data.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(&key));
            return Ok(NineSlice::cut(self, name, frame, outer, center.and_then(|(_, value)| parse_rect(value))));
        }
        if let Ok(sprite) = self.animation(name) {
            let frame = &sprite.frames()[0];
            let outer = Rect::at(Vec2::ZERO, frame.look.canvas.as_vec2());
            return Ok(NineSlice::cut(self, name, frame, outer, find_box(frame, "center")));
        }
        let slices = self.frames()[0].boxes().iter().map(|found| found.name.as_str());
        let help = suggest(name, slices.chain(self.animations().iter().map(|sprite| sprite.name())));
        let message = format!("{} has no slice or animation `{name}`", self.path().display());
        Err(Diagnostic::error(message).with_help(help).in_code(Location::caller()).into())
    }
}

fn parse_rect(text: &str) -> Option<Rect> {
    let numbers: Vec<f32> = text.split(' ').map_while(|number| number.parse().ok()).collect();
    let [x, y, width, height] = numbers[..] else { return None };
    Some(Rect { x, y, width, height })
}

impl NineSlice {
    /// Both rectangles are on the frame's canvas, and are cut down to fit it.
    fn cut(sheet: &SpriteSheet, name: &str, frame: &CSpriteFrame, outer: Rect, center: Option<Rect>) -> Self {
        let picture = frame.picture();
        let start = outer.min().as_uvec2().min(picture.size() - 1);
        let end = outer.max().as_uvec2().clamp(start + 1, picture.size());
        let third = (end - start) / 3;
        let (inner_start, inner_end) =
            center.map_or((start + third, end - third), |it| (it.min().as_uvec2(), it.max().as_uvec2()));
        let inner_start = inner_start.clamp(start, end - 1);
        let cuts = [start, inner_start, inner_end.clamp(inner_start + 1, end), end];
        let patch = |(column, row): (usize, usize)| {
            let corner = uvec2(cuts[column].x, cuts[row].y);
            let area = PixelRect::at(corner, uvec2(cuts[column + 1].x, cuts[row + 1].y) - corner);
            (!area.is_empty()).then(|| Patch::new(&picture.cropped(area), BVec2::new(column == 1, row == 1)))
        };
        Self(Arc::new(Shared {
            sheet: sheet.clone(),
            name: name.into(),
            size: (end - start).as_vec2(),
            center: Rect::between((cuts[1] - start).as_vec2(), (cuts[2] - start).as_vec2()),
            patches: (0..9).map(|index| patch((index % 3, index / 3))).collect(),
        }))
    }

    /// Its size as it was drawn.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// The part that grows, counted from its top-left corner. What lies around that is its border.
    pub fn center(&self) -> Rect {
        self.0.center
    }

    pub(crate) fn patch(&self, column: usize, row: usize) -> Option<&Patch> {
        self.0.patches[row * 3 + column].as_ref()
    }

    /// The same art from a reloaded sheet, if that is a new version of its own and still has it.
    pub(crate) fn reloaded(&self, sheet: &SpriteSheet) -> Option<Self> {
        sheet.is_version_of(&self.0.sheet).then(|| sheet.nine_slice(&self.0.name).ok())?
    }
}

impl Patch {
    fn new(picture: &Picture, grows: BVec2) -> Self {
        let size = picture.size();
        let pixels = || (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y, picture.pixel(x, y))));
        let is_uniform = BVec2::new(
            pixels().all(|(_, y, color)| color == picture.pixel(0, y)),
            pixels().all(|(x, _, color)| color == picture.pixel(x, 0)),
        );
        let copies = UVec2::select(grows & !is_uniform, (size + MIN_PATTERN_SIDE - 1) / size, UVec2::ONE);
        let full = size * copies;
        let repeated = Picture::from_fn(full.x, full.y, |x, y| picture.pixel(x % size.x, y % size.y));
        Self { look: Look::of_picture(repeated), is_uniform }
    }
}

impl fmt::Debug for NineSlice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NineSlice({:?}, {:?})", self.0.name, self.0.center)
    }
}
