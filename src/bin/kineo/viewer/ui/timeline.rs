//! Playback controls, and an animation's frames in a row. Longer frames are wider, and each mark has a lane below.

use std::collections::HashSet;

use egui::{
    Align, Align2, Button, Layout, Painter, Rangef, Rect, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, pos2, vec2,
};
use kineo::CSpriteFrame;

use super::state::UiState;
use super::{inspector, theme};
use crate::console::printable;
use crate::viewer::model::{Cursor, EditRange, FramePosition, Mark, listed};

const SPEEDS: [(f32, &str); 5] = [(0.1, "0.1×"), (0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×")];
/// The width of a frame with the animation's median duration, in points.
const USUAL_WIDTH: f32 = 86.0;
const WIDTHS: Rangef = Rangef { min: 80.0, max: 200.0 };
const PICTURE_HEIGHT: f32 = 70.0;
const FIELD_HEIGHT: f32 = 24.0;
const LANE_HEIGHT: f32 = 16.0;
const MAX_LANES: usize = 32;
/// The scale of all thumbnails is chosen from this many of the first frames.
const FRAMES_FOR_SCALE: usize = 32;

pub fn show(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>) {
    controls(ui, state, cursor);
    let area = ScrollArea::both().id_salt(cursor.position.animation).auto_shrink(false).animated(false);
    ui.style_mut().always_scroll_the_only_direction = true;
    area.scroll_source(egui::scroll_area::ScrollSource { drag: false, ..Default::default() })
        .show(ui, |ui| strip(ui, state, cursor));
}

pub fn controls(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>) {
    let player = &mut state.player;
    let sheet = cursor.sheet;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut button =
            |icon, hint| ui.add(Button::new(icon).min_size(vec2(32.0, 22.0))).on_hover_text(hint).clicked();
        if button("⏮", "Previous frame (Left)") {
            player.step(sheet, -1);
        }
        if button(if player.is_playing { "⏸" } else { "▶" }, "Play or pause (Space)") {
            player.toggle(sheet);
        }
        if button("⏭", "Next frame (Right)") {
            player.step(sheet, 1);
        }
        ui.separator();
        for (speed, name) in SPEEDS {
            ui.selectable_value(&mut player.speed, speed, name);
        }
        ui.separator();
        ui.toggle_value(&mut player.is_looping, "Cycle")
            .on_hover_text("Go round in the viewer, whatever it does in a game");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let whole: std::time::Duration = cursor.sprite().frames().iter().map(CSpriteFrame::duration).sum();
            let [now, whole] = [player.time(sheet), whole].map(|it| (it.as_secs_f64() * 1e3).round());
            ui.weak(format!("{now} / {whole} ms"));
        });
    });
}

fn strip(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>) {
    let frames = listed(cursor.sprite());
    let edges = edges(&frames);
    let lanes = lanes(&frames);
    let lanes_top = PICTURE_HEIGHT + FIELD_HEIGHT + 2.0;
    let size = vec2(edges[frames.len()], lanes_top + LANE_HEIGHT * lanes.len() as f32);
    let (all, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let column =
        |at: usize| Rect::from_x_y_ranges(all.left() + edges[at]..=all.left() + edges[at + 1] - 2.0, all.y_range());
    let at_of = |x: f32| edges[1..frames.len()].partition_point(|&edge| all.left() + edge <= x);
    let in_view = at_of(ui.clip_rect().left())..at_of(ui.clip_rect().right()) + 1;

    let extent = state.textures.extent(ui.ctx(), frames.iter().copied().take(FRAMES_FOR_SCALE));
    for at in in_view.clone() {
        let picture = column(at).with_max_y(all.top() + PICTURE_HEIGHT);
        let is_current = at == cursor.position.at;
        ui.painter().rect_filled(picture, 4.0, if is_current { theme::PICKED } else { theme::RAISED });
        let room = Rect::from_center_size(picture.center(), vec2(WIDTHS.min - 4.0, PICTURE_HEIGHT - 6.0));
        state.textures.paint_thumbnail(ui.painter(), frames[at], extent, room);
        let color = if is_current { theme::TEXT } else { theme::FAINT };
        ui.painter().text(picture.min + vec2(4.0, 2.0), Align2::LEFT_TOP, at + 1, theme::small(), color);
        let field =
            Rect::from_min_size(picture.left_bottom() + vec2(0.0, 2.0), vec2(picture.width(), FIELD_HEIGHT - 4.0));
        let mut field =
            ui.new_child(UiBuilder::new().max_rect(field).layout(Layout::top_down_justified(Align::Center)));
        field.spacing_mut().interact_size.y = 18.0;
        field.spacing_mut().button_padding = vec2(1.0, 1.0);
        field.style_mut().drag_value_text_style = egui::TextStyle::Small;
        field.visuals_mut().widgets.inactive.weak_bg_fill = theme::PANEL;
        let position = FramePosition { at, ..cursor.position };
        inspector::duration(&mut field, state, Cursor { position, range: EditRange::Frame, ..cursor }, "timeline");
    }
    for (lane, mark) in lanes.iter().enumerate() {
        let top = all.top() + lanes_top + lane as f32 * LANE_HEIGHT;
        let cell = |at| Rect::from_x_y_ranges(column(at).x_range(), top..=top + LANE_HEIGHT - 2.0);
        let cells = in_view.clone().map(|at| has(frames[at], mark).then(|| cell(at)));
        paint_lane(ui.painter(), mark, cells, state.picked.as_ref().is_some_and(|it| it.name() == mark.name()));
    }
    ui.painter().rect_stroke(column(cursor.position.at), 4.0, (1.5, theme::ACCENT), StrokeKind::Inside);

    if let Some(mouse) = response.interact_pointer_pos() {
        let at = at_of(mouse.x);
        state.player.go_to(cursor.sheet, FramePosition { at, ..cursor.position });
        let lane = Some((mouse.y - all.top() - lanes_top) / LANE_HEIGHT).filter(|&it| it >= 0.0 && response.clicked());
        if let Some(mark) = lane.and_then(|it| lanes.get(it as usize)).filter(|mark| has(frames[at], mark)) {
            state.picked = Some(mark.clone());
        }
        ui.ctx().request_repaint();
    }
    if ui.data_mut(|it| std::mem::replace(it.get_temp_mut_or(response.id, cursor.position), cursor.position))
        != cursor.position
    {
        let current = column(cursor.position.at).x_range();
        ui.scroll_to_rect(Rect::from_x_y_ranges(current, ui.clip_rect().shrink(8.0).y_range()), None);
    }
}

/// Where each frame starts, and where the last ends.
fn edges(frames: &[&CSpriteFrame]) -> Vec<f32> {
    let mut durations: Vec<_> = frames.iter().map(|frame| frame.duration()).collect();
    let usual = *durations.select_nth_unstable((frames.len() - 1) / 2).1;
    let mut edges = vec![0.0];
    for frame in frames {
        let width = WIDTHS.clamp(USUAL_WIDTH * frame.duration().div_duration_f32(usual));
        edges.push(edges[edges.len() - 1] + width.round());
    }
    edges
}

/// A lane for each name of a mark: events, then boxes, then points.
fn lanes(frames: &[&CSpriteFrame]) -> Vec<Mark> {
    let mut seen = HashSet::new();
    let marks = frames.iter().flat_map(|frame| Mark::all_on(frame)).filter(|it| !matches!(it, Mark::Box(_, 1..)));
    let mut lanes: Vec<_> = marks.filter(|mark| seen.insert(mark.clone())).take(MAX_LANES).collect();
    lanes.sort_by_key(|mark| (!matches!(mark, Mark::Event(_)), matches!(mark, Mark::Point(_)), mark.name().to_owned()));
    lanes
}

fn has(frame: &CSpriteFrame, mark: &Mark) -> bool {
    mark.place_on(frame).is_some() || matches!(mark, Mark::Event(name) if frame.events().contains(name))
}

/// A box or a point is one bar for as long as it lasts, and an event one for each time that it fires.
fn paint_lane(painter: &Painter, mark: &Mark, cells: impl Iterator<Item = Option<Rect>>, is_picked: bool) {
    let is_event = matches!(mark, Mark::Event(_));
    let color = theme::color_of(mark);
    let mut bars = Vec::<Rect>::new();
    let mut is_open = false;
    for cell in cells {
        match (cell, bars.last_mut()) {
            (Some(cell), Some(bar)) if is_open && !is_event => *bar = bar.union(cell),
            _ => bars.extend(cell),
        }
        is_open = cell.is_some();
    }
    let label = format!("{}{}", if is_event { "⚡ " } else { "" }, printable(mark.name()));
    for bar in bars {
        painter.rect_filled(bar, 3.0, color.gamma_multiply(if is_picked { 0.9 } else { 0.22 }));
        let start = pos2(bar.left().max(painter.clip_rect().left()) + 5.0, bar.center().y);
        let ink = if is_picked { theme::BACKGROUND } else { color };
        painter.with_clip_rect(bar).text(start, Align2::LEFT_CENTER, &label, theme::small(), ink);
    }
}
