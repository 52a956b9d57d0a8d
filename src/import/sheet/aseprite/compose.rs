//! Composites cels into frames. Every frame is planned and its cost counted before any pixel is decoded or drawn.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use glam::UVec2;

use super::blend::{BlendMode, blend_row, multiply};
use super::marks::MarkCounter;
use super::palette::Palette;
use super::pixels::{Pixels, area_of};
use super::sprite::{Cel, Frame, Sprite};
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::base::name::Name;
use crate::base::picture::Picture;
use crate::import::document::Place;
use crate::import::image::Image;
use crate::import::sheet::draft::BoxShape;
use crate::import::{Loader, Outcome, limits};

/// The most pixels that may be drawn for one file. Links and tiles cost a few bytes each, so a small file could ask for
/// hours of work.
const MAX_PIXELS_DRAWN: u64 = 1 << 30;
/// A pixel in any blend mode but normal counts as this many.
const BLEND_COST: u64 = 8;

#[derive(Clone)]
pub(super) struct DrawnFrame {
    /// The part of the canvas that has cels on it. It lies at `corner`.
    pub image: Image,
    pub corner: UVec2,
    pub boxes: Vec<(Name, BoxShape)>,
}

/// A cel, or a group that is drawn into a picture of its own first.
struct Item {
    layer: u16,
    area: PixelRect,
    content: Content,
}

enum Content {
    Cel(Cel),
    Group(Vec<Item>),
}

/// How to draw one frame. Frames that look the same share a plan.
struct Plan<'a> {
    /// What to draw, from the bottom up.
    items: Vec<Item>,
    box_cels: Vec<Cel>,
    palette: &'a Palette,
}

/// Draws every frame. The list is empty if errors were reported to the loader.
pub(super) fn draw(
    loader: &mut Loader<'_>,
    sprite: &Sprite<'_>,
    path: &Path,
    counter: &mut MarkCounter,
) -> Outcome<Vec<DrawnFrame>> {
    let place = Place::file(path);
    let mut planner = Planner { sprite, needed: BTreeSet::new(), items: 0, pixels_drawn: 0, max_depth: 0 };
    let mut plans = Vec::new();
    let mut known = HashMap::new();
    let mut plan_of_frame = Vec::new();
    for frame in &sprite.frames {
        let index = *known.entry((&frame.cels, Rc::as_ptr(&frame.palette))).or_insert(plans.len());
        if index == plans.len() {
            plans.push(planner.plan(frame).map_err(|error| place.mark(error))?);
        }
        counter.add(plans[index].box_cels.iter().map(|cel| sprite.layers[cel.layer].boxes.len()).sum(), &place)?;
        plan_of_frame.push(index);
    }
    // Each level of groups needs a picture of its own while it is drawn.
    loader.reserve(sprite.canvas, planner.max_depth as u64).map_err(|error| place.mark(error))?;
    let Some(pixels) = Pixels::decode(loader, sprite, &planner.needed)? else { return Ok(Vec::new()) };

    let finish = |plan: &Plan<'_>| {
        let painter = Painter { sprite, pixels: &pixels, palette: plan.palette };
        let area = area_of_all(&plan.items);
        limits::check_memory_for(area.size(), 4 * (1 + planner.max_depth as u64)).map_err(|error| place.mark(error))?;
        let image = Image::from_picture(path, painter.paint(&plan.items, area));
        Ok(DrawnFrame { image, corner: area.corner(), boxes: painter.boxes(&plan.box_cels) })
    };
    let drawn: Vec<_> = plans.iter().map(finish).collect::<Outcome<_>>()?;
    Ok(plan_of_frame.into_iter().map(|index| drawn[index].clone()).collect())
}

struct Planner<'a> {
    sprite: &'a Sprite<'a>,
    /// The art that is drawn or measured.
    needed: BTreeSet<usize>,
    items: usize,
    pixels_drawn: u64,
    max_depth: usize,
}

impl<'a> Planner<'a> {
    fn plan(&mut self, frame: &'a Frame) -> Outcome<Plan<'a>> {
        let sprite = self.sprite;
        let on_canvas = frame.cels.iter().copied().filter(|cel| !area_of(sprite, cel).is_empty());
        let drawn: Vec<_> = on_canvas.clone().filter(|cel| sprite.layers[cel.layer].is_drawn).collect();
        let box_cels: Vec<_> = on_canvas.filter(|cel| !sprite.layers[cel.layer].boxes.is_empty()).collect();
        self.needed.extend(drawn.iter().chain(&box_cels).map(|cel| cel.art));
        box_cels.iter().try_for_each(|cel| self.count(area_of(sprite, cel), BlendMode::Normal))?;
        Ok(Plan { items: self.stack(drawn, 0)?, box_cels, palette: &frame.palette })
    }

    /// Sorts cels into drawing order. Their outermost `depth` groups are the same.
    fn stack(&mut self, cels: Vec<Cel>, depth: usize) -> Outcome<Vec<Item>> {
        let layers = &self.sprite.layers;
        self.max_depth = self.max_depth.max(depth);
        let group_of = |cel: &Cel| layers[cel.layer].groups.get(depth).copied().filter(|_| layers.composes_groups());
        let mut items = Vec::new();
        for run in cels.chunk_by(|a, b| group_of(a).is_some() && group_of(a) == group_of(b)) {
            let item = match group_of(&run[0]) {
                None => {
                    Item { layer: run[0].layer, area: area_of(self.sprite, &run[0]), content: Content::Cel(run[0]) }
                }
                Some(layer) => {
                    let inner = self.stack(run.to_vec(), depth + 1)?;
                    Item { layer, area: area_of_all(&inner), content: Content::Group(inner) }
                }
            };
            self.count(item.area, layers[item.layer].blend)?;
            items.push(item);
        }
        // A cel whose z-index moves it onto another layer's place goes past that layer. Nothing goes behind the
        // background.
        items.sort_by_key(|item| {
            let z_index = if let Content::Cel(cel) = item.content { i32::from(cel.z_index) } else { 0 };
            (!layers[item.layer].is_background, layers[item.layer].rank + z_index, z_index)
        });
        items.shrink_to_fit();
        Ok(items)
    }

    fn count(&mut self, area: PixelRect, mode: BlendMode) -> Outcome<()> {
        self.items += 1;
        self.pixels_drawn += area.area() * if mode == BlendMode::Normal { 1 } else { BLEND_COST };
        if self.pixels_drawn > MAX_PIXELS_DRAWN {
            let message = "drawing the layers of all frames is over the limit of 1,073,741,824 pixels";
            return Err(Diagnostic::error(message).with_help("merge layers, or split the file"));
        }
        limits::check_entries("cels and groups of all frames together", self.items)
    }
}

struct Painter<'a> {
    sprite: &'a Sprite<'a>,
    pixels: &'a Pixels<'a>,
    palette: &'a Palette,
}

impl Painter<'_> {
    /// `area` must contain all of the items.
    fn paint(&self, items: &[Item], area: PixelRect) -> Picture {
        let mut picture = Picture::clear(area.size());
        for item in items {
            let layer = &self.sprite.layers[item.layer];
            let mut draw_row = |y: u32, row: &[Color], opacity| {
                let backdrop = &mut picture.row_mut(y - area.y)[(item.area.x - area.x) as usize..];
                blend_row(backdrop, row, layer.blend, opacity);
            };
            match &item.content {
                Content::Cel(cel) => {
                    let opacity = multiply(cel.opacity, layer.opacity);
                    self.pixels.for_each_row(cel, self.palette, |y, row| draw_row(y, row, opacity));
                }
                Content::Group(inner) => {
                    let group = self.paint(inner, item.area);
                    for y in 0..item.area.height {
                        draw_row(item.area.y + y, group.row(y), layer.opacity);
                    }
                }
            }
        }
        picture
    }

    /// The bounds of what is painted on each box layer. Opacity is ignored, since artists turn it down to see the art
    /// through a box.
    fn boxes(&self, cels: &[Cel]) -> Vec<(Name, BoxShape)> {
        let mut bounds = BTreeMap::<u16, PixelRect>::new();
        for cel in cels {
            let left = area_of(self.sprite, cel).x;
            let mut painted = PixelRect::default();
            self.pixels.for_each_row(cel, self.palette, |y, row| {
                let is_painted = |color: &Color| color.a != 0;
                if let Some((first, last)) = row.iter().position(is_painted).zip(row.iter().rposition(is_painted)) {
                    painted = union(painted, PixelRect::new(left + first as u32, y, (last - first + 1) as u32, 1));
                }
            });
            for &owner in self.sprite.layers[cel.layer].boxes.iter().filter(|_| !painted.is_empty()) {
                bounds.entry(owner).and_modify(|so_far| *so_far = union(*so_far, painted)).or_insert(painted);
            }
        }
        let name = |layer| self.sprite.layers[layer].box_name.clone();
        bounds.into_iter().filter_map(|(layer, area)| Some((name(layer)?, BoxShape::Rect(area.to_rect())))).collect()
    }
}

fn area_of_all(items: &[Item]) -> PixelRect {
    items.iter().map(|item| item.area).fold(PixelRect::default(), union)
}

/// `b` must not be empty.
fn union(a: PixelRect, b: PixelRect) -> PixelRect {
    if a.is_empty() {
        return b;
    }
    let corner = a.corner().min(b.corner());
    PixelRect::at(corner, (a.corner() + a.size()).max(b.corner() + b.size()) - corner)
}
