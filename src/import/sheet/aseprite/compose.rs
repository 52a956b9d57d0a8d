//! Cels to frames. Every frame is planned and its cost counted before any pixel is decoded or drawn.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use glam::UVec2;

use super::blend::{BlendMode, blend_row, multiply};
use super::cel::Cel;
use super::file::{Frame, Sprite};
use super::marks::Tally;
use super::palette::Palette;
use super::pixels::{Pixels, area_of};
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::name::Name;
use crate::base::picture::Picture;
use crate::import::document::Place;
use crate::import::image::Image;
use crate::import::sheet::draft::BoxShape;
use crate::import::{Loader, Outcome, limits};

/// Pixels laid down for one file. Links and tiles cost a few bytes each, so a small file could ask for hours of work.
const WORK: u64 = 1 << 30;
/// How many plain pixels take as long as one in another blend mode.
const BLEND_COST: u64 = 8;

#[derive(Clone)]
pub(super) struct Drawn {
    /// Only as much of the canvas as has cels on it.
    pub image: Image,
    pub corner: UVec2,
    pub boxes: Vec<(Name, BoxShape)>,
}

/// A cel, or a group that is drawn apart.
struct Item {
    layer: u16,
    area: PixelRect,
    content: Content,
}

enum Content {
    Cel(Cel),
    Group(Vec<Item>),
}

/// What it takes to make one frame, and any others that look the same.
struct Plan<'a> {
    /// From the bottom.
    items: Vec<Item>,
    box_cels: Vec<Cel>,
    palette: &'a Palette,
}

/// One for each frame; none if errors were reported to the loader.
pub(super) fn draw(
    loader: &mut Loader<'_>,
    sprite: &Sprite<'_>,
    path: &Path,
    tally: &mut Tally,
) -> Outcome<Vec<Drawn>> {
    let place = Place::file(path);
    let mut planner = Planner { sprite, needed: BTreeSet::new(), items: 0, work: 0, deepest: 0 };
    let (mut plans, mut known, mut plan_of_frame) = (Vec::new(), HashMap::new(), Vec::new());
    for frame in &sprite.frames {
        let index = *known.entry((&frame.cels, Rc::as_ptr(&frame.palette))).or_insert(plans.len());
        if index == plans.len() {
            plans.push(planner.plan(frame).map_err(|error| place.mark(error))?);
        }
        tally.add(plans[index].box_cels.iter().map(|cel| sprite.layers[cel.layer].boxes.len()).sum(), &place)?;
        plan_of_frame.push(index);
    }
    // Each level of groups needs a picture of its own while it is drawn.
    loader.reserve(sprite.canvas, planner.deepest as u64).map_err(|error| place.mark(error))?;
    let Some(pixels) = Pixels::decode(loader, sprite, &planner.needed)? else { return Ok(Vec::new()) };

    let finish = |plan: &Plan<'_>| {
        let (painter, area) = (Painter { sprite, pixels: &pixels, palette: plan.palette }, area_of_all(&plan.items));
        limits::check_memory_for(area.size(), 4 * (1 + planner.deepest as u64)).map_err(|error| place.mark(error))?;
        let image = Image::from_picture(path, painter.paint(&plan.items, area));
        Ok(Drawn { image, corner: area.corner(), boxes: painter.boxes(&plan.box_cels) })
    };
    let drawn: Vec<_> = plans.iter().map(finish).collect::<Outcome<_>>()?;
    Ok(plan_of_frame.into_iter().map(|index| drawn[index].clone()).collect())
}

struct Planner<'a> {
    sprite: &'a Sprite<'a>,
    /// The art that is drawn or measured.
    needed: BTreeSet<usize>,
    items: usize,
    work: u64,
    deepest: usize,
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

    /// Orders cels that lie in the same `depth` outer groups.
    fn stack(&mut self, cels: Vec<Cel>, depth: usize) -> Outcome<Vec<Item>> {
        let layers = &self.sprite.layers;
        self.deepest = self.deepest.max(depth);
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
        // A cel that is shifted onto another layer's place goes past it. Nothing goes behind the background.
        items.sort_by_key(|item| {
            let z_index = if let Content::Cel(cel) = item.content { i32::from(cel.z_index) } else { 0 };
            (!layers[item.layer].is_background, layers[item.layer].rank + z_index, z_index)
        });
        items.shrink_to_fit();
        Ok(items)
    }

    fn count(&mut self, area: PixelRect, mode: BlendMode) -> Outcome<()> {
        self.items += 1;
        self.work += area.area() * if mode == BlendMode::Normal { 1 } else { BLEND_COST };
        if self.work > WORK {
            let message = "drawing the layers of all frames is over the limit of 1,073,741,824 pixels";
            return Err(crate::base::error::Diagnostic::error(message).with_help("merge layers, or split the file"));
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
    /// `area` holds all of the items.
    fn paint(&self, items: &[Item], area: PixelRect) -> Picture {
        let mut picture = Picture::clear(area.size());
        for item in items {
            let layer = &self.sprite.layers[item.layer];
            let mut lay = |y: u32, row: &[Color], opacity| {
                let backdrop = &mut picture.row_mut(y - area.y)[(item.area.x - area.x) as usize..];
                blend_row(backdrop, row, layer.blend, opacity);
            };
            match &item.content {
                Content::Cel(cel) => {
                    let opacity = multiply(cel.opacity, layer.opacity);
                    self.pixels.for_each_row(cel, self.palette, |y, row| lay(y, row, opacity));
                }
                Content::Group(inner) => {
                    let group = self.paint(inner, item.area);
                    (0..item.area.height).for_each(|y| lay(item.area.y + y, group.row(y), layer.opacity));
                }
            }
        }
        picture
    }

    /// Opacity does not count: artists turn it down to see the art through a box.
    fn boxes(&self, cels: &[Cel]) -> Vec<(Name, BoxShape)> {
        let mut bounds = BTreeMap::<u16, PixelRect>::new();
        for cel in cels {
            let (left, mut painted) = (area_of(self.sprite, cel).x, PixelRect::default());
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

/// `b` is not empty.
fn union(a: PixelRect, b: PixelRect) -> PixelRect {
    if a.is_empty() {
        return b;
    }
    let corner = a.corner().min(b.corner());
    PixelRect::at(corner, (a.corner() + a.size()).max(b.corner() + b.size()) - corner)
}
