//! The images that a sheet is cut from, with its frames outlined and there to be picked.

use std::collections::{HashMap, HashSet};

use egui::{Align2, Color32, Painter, PointerButton, Response, Sense, StrokeKind, Ui};
use kineo::tools::{Grid, frame_source};
use kineo::{Rect, SpriteSheet, Vec2, vec2};

use super::art::WHOLE;
use super::camera::{Lens, to_egui};
use super::desk::{Desk, Tab};
use super::{bars, theme};
use crate::console::{count, printable};
use crate::viewer::model::{Cursor, Spot, listed};

/// Cells smaller than this on screen, in points, have no room for a number.
const NUMBERED_FROM: f32 = 22.0;
/// The outlines of cells smaller than this would bury the art.
const OUTLINED_FROM: f32 = 8.0;

/// A sheet's images side by side, on one plane.
pub struct Pages {
    /// Each with the first frame that is on it.
    images: Vec<(usize, Rect)>,
    /// Where each frame lies.
    frames: Vec<Rect>,
    /// The first frame of each piece of an image.
    cells: Vec<usize>,
    size: Vec2,
}

impl Pages {
    pub fn of(sheet: &SpriteSheet) -> Self {
        let (mut images, mut known) = (Vec::new(), HashMap::new());
        let mut page_of = Vec::new();
        for (index, frame) in sheet.frames().iter().enumerate() {
            let (image, _) = frame_source(frame);
            page_of.push(*known.entry(std::ptr::from_ref(image)).or_insert_with(|| {
                images.push((index, Rect::new(0.0, 0.0, image.width() as f32, image.height() as f32)));
                images.len() - 1
            }));
        }
        let gap = (images.iter().map(|(_, it)| it.width.min(it.height)).fold(f32::MAX, f32::min) / 8.0).ceil();
        let area: f32 = images.iter().map(|(_, it)| (it.width + gap) * (it.height + gap)).sum();
        let (row_width, mut at, mut size) = ((area * 2.0).sqrt(), Vec2::ZERO, Vec2::ONE);
        for (_, rect) in &mut images {
            if at.x > 0.0 && at.x + rect.width > row_width {
                at = vec2(0.0, size.y + gap);
            }
            *rect = rect.moved(at);
            (size, at.x) = (size.max(rect.max()), rect.max().x + gap);
        }
        let placed =
            sheet.frames().iter().zip(page_of).map(|(frame, page)| frame_source(frame).1.moved(images[page].1.min()));
        let (frames, mut seen) = (placed.collect::<Vec<_>>(), HashSet::new());
        let mut is_first =
            |it: &Rect| it.width > 0.0 && seen.insert([it.x, it.y, it.width, it.height].map(f32::to_bits));
        let cells = (0..frames.len()).filter(|&index| is_first(&frames[index])).collect();
        Self { images, frames, cells, size }
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, cursor: Cursor<'_>) {
    let (sheet, pages) = (cursor.sheet, desk.art.pages(cursor.sheet));
    let images = match pages.images[..] {
        [(_, only)] => format!("{} × {}", only.width, only.height),
        _ => count(pages.images.len(), "image"),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    bars::source_tools(ui, desk, &format!("{images}, {}", count(sheet.frames().len(), "frame")));
    let (view, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let lens = desk.source_camera.look(ui, &view, to_egui(Rect::between(Vec2::ZERO, pages.size)), false);
    for &(first, rect) in pages.images.iter().filter(|(_, rect)| view.rect.intersects(lens.rect(*rect))) {
        desk.art.paint_checkers(&painter, lens.rect(rect), 8.0, desk.is_light);
        painter.image(desk.art.image(ui.ctx(), &sheet.frames()[first]), lens.rect(rect), WHOLE, Color32::WHITE);
    }
    desk.hovered =
        view.hover_pos().map(|at| lens.pixel(at).floor().as_ivec2().into()).filter(|_| pages.images.len() == 1);
    if let Some((_, draft)) = desk.grid.filter(|(stated, draft)| stated != draft) {
        return paint_grid(&painter, lens, draft, pages.size);
    }
    let outline = |index: usize, fill, stroke: (f32, Color32)| {
        let rect = lens.rect(pages.frames[index]);
        if view.rect.intersects(rect) && (fill != Color32::TRANSPARENT || rect.size().max_elem() >= OUTLINED_FROM) {
            painter.rect(rect, 0.0, fill, stroke, StrokeKind::Inside);
        }
    };
    if desk.shows_marks {
        let faint = if desk.is_light { Color32::from_black_alpha(70) } else { Color32::from_white_alpha(44) };
        pages.cells.iter().for_each(|&index| outline(index, Color32::TRANSPARENT, (1.0, faint)));
        cursor
            .sprite()
            .frames()
            .iter()
            .for_each(|it| outline(it.sheet_index(), Color32::TRANSPARENT, (1.0, theme::ACCENT)));
        outline(cursor.frame().sheet_index(), theme::ACCENT.gamma_multiply(0.15), (2.0, theme::ACCENT));
    }
    for (order, &index) in desk.cells.iter().enumerate() {
        outline(index, theme::WARNING.gamma_multiply(0.2), (2.0, theme::WARNING));
        let rect = lens.rect(pages.frames[index]);
        if rect.size().min_elem() >= NUMBERED_FROM {
            painter.text(rect.min + egui::vec2(4.0, 3.0), Align2::LEFT_TOP, order + 1, theme::small(), Color32::WHITE);
        }
    }
    pick(&view, &painter, desk, sheet, &pages, lens);
}

fn pick(view: &Response, painter: &Painter, desk: &mut Desk, sheet: &SpriteSheet, pages: &Pages, lens: Lens) {
    let Some(at) = view.interact_pointer_pos().or(view.hover_pos()).map(|it| lens.pixel(it)) else { return };
    if view.is_pointer_button_down_on() {
        let origin = view.ctx.input(|it| it.pointer.press_origin());
        view.ctx.data_mut(|it| it.insert_temp(view.id, origin.map_or(at, |it| lens.pixel(it))));
    }
    let band = Rect::between(view.ctx.data(|it| it.get_temp(view.id)).unwrap_or(at), at).grown(0.01);
    if view.dragged_by(PointerButton::Primary) {
        painter.rect(
            lens.rect(band),
            0.0,
            theme::WARNING.gamma_multiply(0.1),
            (1.0, theme::WARNING),
            StrokeKind::Inside,
        );
    } else if view.drag_stopped_by(PointerButton::Primary) {
        let picked: HashSet<_> = desk.cells.iter().copied().collect();
        desk.cells.extend(pages.cells.iter().filter(|&it| pages.frames[*it].overlaps(&band) && !picked.contains(it)));
    } else if let Some(&index) = pages.cells.iter().find(|&&index| pages.frames[index].contains(at)) {
        let frame = &sheet.frames()[index];
        painter.rect_stroke(lens.rect(pages.frames[index]), 0.0, (1.0, Color32::WHITE), StrokeKind::Inside);
        view.clone().on_hover_text_at_pointer(format!(
            "{}\n{} × {}",
            printable(frame.name()),
            frame.width(),
            frame.height()
        ));
        match desk.cells.iter().position(|&it| it == index) {
            _ if !view.clicked() => {}
            Some(order) => _ = desk.cells.remove(order),
            None => desk.cells.push(index),
        }
        let use_of = |(animation, sprite)| {
            let at = listed(sprite).iter().position(|it| pages.frames[it.sheet_index()] == pages.frames[index])?;
            Some(Spot { animation, at })
        };
        if let Some(spot) =
            view.double_clicked().then(|| sheet.animations().iter().enumerate().find_map(use_of)).flatten()
        {
            desk.player.go_to(sheet, spot);
            desk.tab = Tab::Animation;
        }
    }
}

/// The cells that a grid would cut from an image of `size`.
fn paint_grid(painter: &Painter, lens: Lens, grid: Grid, size: Vec2) {
    let (cell, margin) = (vec2(grid.width as f32, grid.height as f32), Vec2::splat(grid.margin as f32));
    let pitch = cell + grid.spacing as f32;
    let counts = ((size - margin + grid.spacing as f32) / pitch).floor().max(Vec2::ZERO);
    // Whole rows and columns, as there may be millions of cells.
    for axis in 0..2 {
        for index in 0..counts[axis] as u32 {
            let (mut min, mut max) = (margin, margin + counts * pitch - grid.spacing as f32);
            min[axis] += index as f32 * pitch[axis];
            max[axis] = min[axis] + cell[axis];
            painter.rect_stroke(lens.rect(Rect::between(min, max)), 0.0, (1.0, theme::WARNING), StrokeKind::Middle);
        }
    }
}
