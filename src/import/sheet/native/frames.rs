//! The frames of a native sheet: grid cells, rectangles and images of their own, and references to any of them.

use std::collections::HashMap;

use glam::{UVec2, ivec2, uvec2};

use super::details::{self, record_with_keys};
use super::keys::misspelling;
use crate::base::error::{Diagnostic, suggest};
use crate::base::geometry::PixelRect;
use crate::base::name::Name;
use crate::import::document::{Node, Record};
use crate::import::find::file_name::{kind_of, stem_of};
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::sheet::draft::{Details, Draft, FrameDraft, Step};
use crate::import::{Loader, Outcome, folder_of, limits};
use crate::model::sprite::Turn;

pub(super) const RECTANGLE: [&str; 4] = ["x", "y", "width", "height"];
pub(super) const PICTURE: [&str; 3] = ["image", "rotated", "canvas"];
pub(super) const REFERENCE: [&str; 3] = ["name", "cell", "frame"];
pub(super) const GRID: [&str; 5] = ["width", "height", "margin", "spacing", "row_lengths"];

/// A draft that a native descriptor is adding frames to.
pub(super) struct Frames<'a> {
    pub draft: Draft,
    /// Whether the draft began as another file's sheet.
    pub is_sidecar: bool,
    root: Node<'a>,
    /// The key that names the sheet's image.
    stated_image: Option<Node<'a>>,
    /// The sheet's image. It is opened when first needed, since a sheet whose frames all have their own images has
    /// none.
    image: Option<Outcome<Image>>,
    /// The details that the root sets for every frame.
    shared: Details,
    /// The grid's columns and rows, and how many of its cells are frames.
    grid: Option<(UVec2, usize)>,
    /// How many frames a number can refer to: those of the source, the grid and the sheet's own list.
    numbered: usize,
    named: HashMap<Name, usize>,
    /// How many frame numbers have failed because the sheet has no grid.
    missing_grid_errors: usize,
}

impl<'a> Frames<'a> {
    pub fn new(loader: &mut Loader<'_>, root: &Record<'a>, draft: Draft, shared: Details) -> Outcome<Self> {
        let stated_image = root.get("image").or(root.get("source").filter(|_| root.has("grid")));
        let mut frames = Self {
            is_sidecar: !draft.frames.is_empty(),
            draft,
            root: root.node(),
            stated_image,
            image: None,
            shared,
            grid: None,
            numbered: 0,
            named: HashMap::new(),
            missing_grid_errors: 0,
        };
        if stated_image.is_some() {
            frames.image(loader)?;
        }
        if let Some(grid) = root.get("grid") {
            frames.cut_grid(loader, &grid)?;
        }
        frames.numbered = frames.draft.frames.len();
        for (index, frame) in frames.draft.frames.iter().enumerate() {
            frames.named.entry(frame.name.clone()).or_insert(index);
        }
        for (alias, index) in &frames.draft.aliases {
            frames.named.entry(alias.clone()).or_insert(*index);
        }
        Ok(frames)
    }

    /// Reads the sheet's own `frames`: new ones, and changes to those that it has.
    pub fn read_list(&mut self, loader: &mut Loader<'_>, nodes: &[Node<'_>]) -> Outcome<()> {
        limits::check_frames(nodes.len() as u64).map_err(|error| self.root.place().mark(error))?;
        for node in nodes {
            match self.step(loader, node, None)? {
                Some(Step { frame: index, name, details }) => {
                    let frame = &mut self.draft.frames[index];
                    if let Some(details) = details {
                        frame.details.overlay(&details);
                    }
                    if let Some(name) = name {
                        frame.name = name.clone();
                        self.named.entry(name).or_insert(index);
                    }
                }
                // A blank frame keeps the later numbers right, so that they give no false errors.
                None => {
                    let blank = Image::from_picture(node.place().path(), Default::default());
                    self.draft.add_frame(FrameDraft::whole("", &blank, node.place()))?;
                }
            }
            self.numbered = self.draft.frames.len();
        }
        Ok(())
    }

    /// A descriptor that lists no frames has its whole image as the only one.
    pub fn finish(mut self, loader: &mut Loader<'_>) -> Outcome<Draft> {
        if self.draft.frames.is_empty() && self.draft.animations.is_empty() && !loader.has_errors() {
            let place = self.root.place();
            let image = self.image(loader).map_err(|_| {
                let help = "a native descriptor has an `image` and a `grid` or `animations`";
                place.error("this is not a sprite sheet: it has no frames and no image").with_help(help)
            })?;
            self.add(FrameDraft::whole(stem_of(place.path()), &image, place.clone()))?;
        }
        Ok(self.draft)
    }

    /// Reads one entry of a `frames` list. `image` is its animation's own. Returns `None` after reporting an error.
    pub fn step(&mut self, loader: &mut Loader<'_>, node: &Node<'_>, image: Option<&Image>) -> Outcome<Option<Step>> {
        let before = self.missing_grid_errors;
        match self.read_step(loader, node, image) {
            // A missing grid is reported once, however many cells are asked for.
            Err(_) if before > 0 && self.missing_grid_errors > before && loader.has_errors() => Ok(None),
            step => loader.recover(step),
        }
    }

    fn read_step(&mut self, loader: &mut Loader<'_>, node: &Node<'_>, image: Option<&Image>) -> Outcome<Step> {
        if !node.is_record() {
            return Ok(Step::plain(self.find(node)?));
        }
        let record = node.record()?;
        details::check_keys(loader, &record, &[&REFERENCE, &RECTANGLE, &PICTURE], &[]);
        let mut name = record.read("name", details::name)?;
        let details = details::read(loader, &record)?;
        let is_new = RECTANGLE.iter().chain(&PICTURE).any(|key| record.has(key));
        let frame = match (record.get("cell"), record.get("frame"), is_new) {
            (Some(cell), None, false) => self.numbered_frame(&cell, true)?,
            (None, Some(frame), false) => self.find(&frame)?,
            (None, None, true) => {
                let frame = self.cut(loader, &record, name.take(), image)?;
                let index = self.add(frame)?;
                let own = &mut self.draft.frames[index].details;
                own.duration = details.duration.or(own.duration);
                index
            }
            (None, None, false) if name.take().is_some() => self.named_frame(&record.need("name")?)?,
            (cell, frame, _) => {
                let cause = if cell.or(frame).is_some() { "names its picture twice" } else { "has no picture" };
                let help = "give it one of: a `cell`; `x`, `y`, `width` and `height`; an `image`; a `frame`";
                return Err(node.error(format!("this frame {cause}")).with_help(help));
            }
        };
        Ok(Step { frame, name, details: Some(Box::new(details)) })
    }

    /// The frame of that number or, failing that, of that name.
    fn find(&mut self, node: &Node<'_>) -> Outcome<usize> {
        match node.number() {
            Ok(_) => self.numbered_frame(node, false).or_else(|error| self.named_frame(node).map_err(|_| error)),
            Err(_) => self.named_frame(node),
        }
    }

    fn numbered_frame(&mut self, node: &Node<'_>, is_cell: bool) -> Outcome<usize> {
        let index = node.count()? as usize;
        let cells = self.grid.map(|(_, cells)| cells);
        let count = cells.filter(|_| is_cell).unwrap_or(self.numbered);
        match self.grid {
            _ if index < count => Ok(index),
            Some((grid, cells)) if cells == count => {
                let is_full = cells == (grid.x * grid.y) as usize;
                let size = if is_full { format!("{} × {}", grid.x, grid.y) } else { cells.to_string() };
                let message = format!("cell {index} is off the sheet, whose grid has {size} cells");
                Err(node.error(message).with_help(format!("cells count from 0, so the last is {}", count - 1)))
            }
            None if count == 0 || self.missing_grid_errors > 0 || is_cell && !self.is_sidecar => {
                self.missing_grid_errors += 1;
                let is_first = self.missing_grid_errors == 1;
                let help = match is_first.then(|| misspelling(&self.root.record().ok()?, "grid")).flatten() {
                    Some(typo) => format!("is `{}` meant to be `grid`?", typo.key()),
                    None => "add a `grid` with the `width` and `height` of a cell".into(),
                };
                Err(node.error(format!("there is no cell {index}, because the sheet has no grid")).with_help(help))
            }
            _ => Err(node.error(format!("frame {index} is off the sheet, whose frames are 0 to {}", count - 1))),
        }
    }

    fn named_frame(&self, node: &Node<'_>) -> Outcome<usize> {
        let name = details::name(node)?;
        self.named.get(&name).copied().ok_or_else(|| {
            let known = self.draft.frames.iter().map(|frame| frame.name.as_str());
            node.error(format!("no frame is named `{name}`")).with_help(suggest(&name, known))
        })
    }

    fn add(&mut self, mut frame: FrameDraft) -> Outcome<usize> {
        details::check_copies(&self.shared, self.draft.frames.len() + 1, &frame.place)?;
        frame.details = self.shared.clone();
        self.named.entry(frame.name.clone()).or_insert(self.draft.frames.len());
        self.draft.add_frame(frame)
    }

    fn image(&mut self, loader: &mut Loader<'_>) -> Outcome<Image> {
        let find = || match self.stated_image {
            Some(node) => own_image(loader, &node),
            None => loader.find_image(None, &self.root.place(), Fallback::None),
        };
        self.image.get_or_insert_with(find).clone()
    }

    fn cut_grid(&mut self, loader: &mut Loader<'_>, node: &Node<'_>) -> Outcome<()> {
        let record = record_with_keys(loader, node, &GRID)?;
        let cell = positive_size(&record)?;
        let image = self.image(loader)?;
        let gap =
            |key| Ok::<_, Diagnostic>(UVec2::splat(record.read(key, Node::count)?.unwrap_or(0).min(limits::SIDE)));
        let (margin, spacing) = (gap("margin")?, gap("spacing")?);
        let pitch = cell.saturating_add(spacing);
        let grid = (image.size() + spacing).saturating_sub(margin) / pitch;
        if grid.min_element() == 0 {
            let size = image.size();
            let path = image.path().display();
            let message = format!("no {}×{} cell fits on `{path}`, which is {}×{}", cell.x, cell.y, size.x, size.y);
            return Err(node.error(message));
        }
        let lengths = record.read("row_lengths", |node| row_lengths(node, grid))?;
        let lengths = lengths.unwrap_or_else(|| vec![grid.x; grid.y as usize]);
        let count: u32 = lengths.iter().sum();
        limits::check_frames(count.into()).map_err(|error| node.place().mark(error))?;
        let cells = (0..).zip(lengths).flat_map(|(y, length)| (0..length).map(move |x| uvec2(x, y)));
        for (index, at) in cells.enumerate() {
            let area = PixelRect::at(margin + at * pitch, cell);
            self.add(FrameDraft::new(index.to_string(), &image, area, node.place()))?;
        }
        self.grid = Some((grid, count as usize));
        Ok(())
    }

    /// Makes a new frame from a record's rectangle or image.
    fn cut(
        &mut self,
        loader: &mut Loader<'_>,
        record: &Record<'_>,
        name: Option<Name>,
        image: Option<&Image>,
    ) -> Outcome<FrameDraft> {
        let image = match (record.get("image"), image) {
            (Some(node), _) => own_image(loader, &node)?,
            (None, Some(image)) => image.clone(),
            (None, None) => self.image(loader)?,
        };
        let name = name.unwrap_or_else(|| self.draft.frames.len().to_string().into());
        let mut frame = FrameDraft::whole(name, &image, record.place());
        if RECTANGLE.iter().any(|key| record.has(key)) {
            let [x, y, width, height] = RECTANGLE.map(|key| record.need(key)?.count());
            frame.area = PixelRect::new(x?, y?, width?, height?);
        }
        frame = frame.turned(record.read("rotated", turn)?.unwrap_or_default());
        let Some(canvas) = record.get("canvas") else {
            // Only a trimmed frame can be blank; otherwise a size of 0 is a mistake.
            return if frame.area.is_empty() && record.has("width") {
                positive_size(record).map(|_| frame)
            } else {
                Ok(frame)
            };
        };
        let canvas = record_with_keys(loader, &canvas, &RECTANGLE)?;
        let [x, y] = ["x", "y"].map(|key| canvas.read(key, Node::integer).map(Option::unwrap_or_default));
        Ok(frame.trimmed(positive_size(&canvas)?, ivec2(x?, y?)))
    }
}

/// Opens the image that an `image` key names.
pub(super) fn own_image(loader: &mut Loader<'_>, node: &Node<'_>) -> Outcome<Image> {
    let stated = node.text()?;
    let place = node.place();
    let found = loader.folders.follow(folder_of(place.path()), stated.trim());
    if found.is_some_and(|(path, _)| kind_of(&path).is_none() && loader.folders.listing(&path).is_some()) {
        let problem = node.error(format!("`{stated}` is a folder, not an image"));
        return Err(problem.with_help("to extend a folder, name it as the sheet's `source`"));
    }
    loader.find_image(Some(&stated), &place, Fallback::None)
}

/// How many cells of each row are frames, where `grid` is the columns and rows that fit. They add up to 1 or more.
fn row_lengths(node: &Node<'_>, grid: UVec2) -> Outcome<Vec<u32>> {
    let length = |node: &Node<'_>| match node.count()? {
        length if length <= grid.x => Ok(length),
        _ => Err(node.must_be(&format!("at most the {} cells that fit in a row", grid.x))),
    };
    let lengths = node.items()?.iter().map(length).collect::<Outcome<Vec<_>>>()?;
    if lengths.len() > grid.y as usize {
        return Err(node.error(format!("this lists {} rows, but the image has room for {}", lengths.len(), grid.y)));
    }
    if lengths.iter().all(|&length| length == 0) {
        return Err(node.error("`row_lengths` leaves the grid with no cells"));
    }
    Ok(lengths)
}

fn positive_size(record: &Record<'_>) -> Outcome<UVec2> {
    let length = |key| match record.need(key)? {
        node if node.count()? == 0 => Err(node.must_be("1 or more")),
        node => node.count(),
    };
    Ok(uvec2(length("width")?, length("height")?))
}

/// Reads degrees clockwise, where `true` means 90.
fn turn(node: &Node<'_>) -> Outcome<Turn> {
    let degrees = node.integer().ok().or_else(|| node.flag().ok().map(|is_turned| if is_turned { 90 } else { 0 }));
    degrees.and_then(Turn::from_degrees).ok_or_else(|| node.must_be("0, 90, 180 or 270"))
}
