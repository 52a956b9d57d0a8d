//! The source tab: the images that a sheet is cut from, with its frames outlined so that they can be picked.

use std::collections::HashSet;

use egui::{Align2, Color32, Painter, PointerButton, Response, Sense, StrokeKind, Ui};
use kineo::tools::Grid;
use kineo::{Rect, SpriteSheet, Vec2, vec2};

use super::camera::{Transform, to_egui};
use super::pages::Pages;
use super::state::{Tab, UiState};
use super::textures::WHOLE_TEXTURE;
use super::{bars, theme};
use crate::console::{count, printable};
use crate::viewer::model::{Cursor, FramePosition, listed};

/// Cells smaller than this on screen, in points, have no room for a number.
const NUMBERED_FROM: f32 = 22.0;
/// The outlines of cells smaller than this would bury the art.
const OUTLINED_FROM: f32 = 8.0;

pub fn show(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>) {
    let sheet = cursor.sheet;
    let pages = state.textures.pages(sheet);
    let images = match pages.images[..] {
        [(_, only)] => format!("{} × {}", only.width, only.height),
        _ => count(pages.images.len(), "image"),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    bars::source_tools(ui, state, &format!("{images}, {}", count(sheet.frames().len(), "frame")));
    let (view, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let transform = state.source_camera.update(ui, &view, to_egui(Rect::between(Vec2::ZERO, pages.size)), false);
    for &(first, rect) in pages.images.iter().filter(|(_, rect)| view.rect.intersects(transform.rect(*rect))) {
        state.textures.paint_checkers(&painter, transform.rect(rect), 8.0, state.has_light_background);
        painter.image(
            state.textures.image(ui.ctx(), &sheet.frames()[first]),
            transform.rect(rect),
            WHOLE_TEXTURE,
            Color32::WHITE,
        );
    }
    state.hovered =
        view.hover_pos().map(|at| transform.pixel(at).floor().as_ivec2().into()).filter(|_| pages.images.len() == 1);
    if let Some((_, draft)) = state.grid.filter(|(stated, draft)| stated != draft) {
        return paint_grid(&painter, transform, draft, pages.size);
    }
    let outline = |index: usize, fill, stroke: (f32, Color32)| {
        let rect = transform.rect(pages.frames[index]);
        if view.rect.intersects(rect) && (fill != Color32::TRANSPARENT || rect.size().max_elem() >= OUTLINED_FROM) {
            painter.rect(rect, 0.0, fill, stroke, StrokeKind::Inside);
        }
    };
    if state.shows_marks {
        let faint =
            if state.has_light_background { Color32::from_black_alpha(70) } else { Color32::from_white_alpha(44) };
        for &index in &pages.cells {
            outline(index, Color32::TRANSPARENT, (1.0, faint));
        }
        for frame in cursor.sprite().frames() {
            outline(frame.sheet_index(), Color32::TRANSPARENT, (1.0, theme::ACCENT));
        }
        outline(cursor.frame().sheet_index(), theme::ACCENT.gamma_multiply(0.15), (2.0, theme::ACCENT));
    }
    for (order, &index) in state.cells.iter().enumerate() {
        outline(index, theme::WARNING.gamma_multiply(0.2), (2.0, theme::WARNING));
        let rect = transform.rect(pages.frames[index]);
        if rect.size().min_elem() >= NUMBERED_FROM {
            painter.text(rect.min + egui::vec2(4.0, 3.0), Align2::LEFT_TOP, order + 1, theme::small(), Color32::WHITE);
        }
    }
    pick(&view, &painter, state, sheet, &pages, transform);
}

fn pick(
    view: &Response,
    painter: &Painter,
    state: &mut UiState,
    sheet: &SpriteSheet,
    pages: &Pages,
    transform: Transform,
) {
    let Some(at) = view.interact_pointer_pos().or(view.hover_pos()).map(|it| transform.pixel(it)) else { return };
    if view.is_pointer_button_down_on() {
        let origin = view.ctx.input(|it| it.pointer.press_origin());
        view.ctx.data_mut(|it| it.insert_temp(view.id, origin.map_or(at, |it| transform.pixel(it))));
    }
    let band = Rect::between(view.ctx.data(|it| it.get_temp(view.id)).unwrap_or(at), at).grown(0.01);
    if view.dragged_by(PointerButton::Primary) {
        let fill = theme::WARNING.gamma_multiply(0.1);
        painter.rect(transform.rect(band), 0.0, fill, (1.0, theme::WARNING), StrokeKind::Inside);
    } else if view.drag_stopped_by(PointerButton::Primary) {
        let picked: HashSet<_> = state.cells.iter().copied().collect();
        state.cells.extend(pages.cells.iter().filter(|&it| pages.frames[*it].overlaps(&band) && !picked.contains(it)));
    } else if let Some(&index) = pages.cells.iter().find(|&&index| pages.frames[index].contains(at)) {
        let frame = &sheet.frames()[index];
        painter.rect_stroke(transform.rect(pages.frames[index]), 0.0, (1.0, Color32::WHITE), StrokeKind::Inside);
        let tooltip = format!("{}\n{} × {}", printable(frame.name()), frame.width(), frame.height());
        view.clone().on_hover_text_at_pointer(tooltip);
        match state.cells.iter().position(|&it| it == index) {
            _ if !view.clicked() => {}
            Some(order) => _ = state.cells.remove(order),
            None => state.cells.push(index),
        }
        let use_of = |(animation, sprite)| {
            let at = listed(sprite).iter().position(|it| pages.frames[it.sheet_index()] == pages.frames[index])?;
            Some(FramePosition { animation, at })
        };
        if view.double_clicked()
            && let Some(position) = sheet.animations().iter().enumerate().find_map(use_of)
        {
            state.player.go_to(sheet, position);
            state.tab = Tab::Animation;
        }
    }
}

/// The cells that a grid would cut from an image of `size`.
fn paint_grid(painter: &Painter, transform: Transform, grid: Grid, size: Vec2) {
    let cell = vec2(grid.width as f32, grid.height as f32);
    let margin = Vec2::splat(grid.margin as f32);
    let pitch = cell + grid.spacing as f32;
    let counts = ((size - margin + grid.spacing as f32) / pitch).floor().max(Vec2::ZERO);
    // Whole rows and columns, as there may be millions of cells.
    for axis in 0..2 {
        for index in 0..counts[axis] as u32 {
            let (mut min, mut max) = (margin, margin + counts * pitch - grid.spacing as f32);
            min[axis] += index as f32 * pitch[axis];
            max[axis] = min[axis] + cell[axis];
            painter.rect_stroke(
                transform.rect(Rect::between(min, max)),
                0.0,
                (1.0, theme::WARNING),
                StrokeKind::Middle,
            );
        }
    }
}
