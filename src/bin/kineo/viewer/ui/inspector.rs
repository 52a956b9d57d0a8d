//! The frame's marks and timing as fields, and the animation's settings.

use std::num::NonZeroU32;
use std::time::Duration;

use egui::{Align2, ComboBox, FontId, Frame, Label, Sense, Ui, vec2};
use kineo::Direction;
use kineo::tools::{Detail, Edit};

use super::fields::{self, COORDINATE_RANGE, short};
use super::state::{Command, Tool, UiState};
use super::{lists, theme};
use crate::console::printable;
use crate::viewer::model::{Change, Cursor, EditRange, Mark, listed_count};

const DIRECTIONS: [(Direction, &str); 4] = [
    (Direction::Forward, "Forward"),
    (Direction::Reverse, "Reverse"),
    (Direction::PingPong, "Ping-pong"),
    (Direction::PingPongReverse, "Reverse ping-pong"),
];

pub fn show(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>) {
    animation(ui, state, cursor);
    ui.add_space(10.0);
    let top = ui.cursor().top();
    frame(ui, state, cursor);
    // The frame must hold still while it is edited.
    if ui.input(|it| it.pointer.any_pressed()) && ui.rect_contains_pointer(ui.min_rect().with_min_y(top)) {
        state.player.is_playing = false;
    }
}

fn animation(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>) {
    let sprite = cursor.sprite();
    let index = cursor.position.animation;
    theme::heading(ui, "Animation");
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button("🗑").on_hover_text("Remove this animation").clicked() {
                state.change(Change::of_sheet(format!("remove {}", sprite.name()), Edit::RemoveAnimation(index)));
            }
            let name = Label::new(egui::RichText::new(printable(sprite.name())).strong().size(15.0)).truncate();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(name));
        });
    });
    ui.horizontal(|ui| {
        let current = DIRECTIONS.iter().find(|(it, _)| *it == sprite.direction()).map_or("", |(_, name)| name);
        ComboBox::from_id_salt("direction").selected_text(current).width(150.0).show_ui(ui, |ui| {
            for (direction, name) in DIRECTIONS {
                if ui.selectable_label(name == current, name).clicked() && name != current {
                    state.change(Change::of_sheet("set the direction", Edit::Direction(index, direction)));
                }
            }
        });
        let mean =
            sprite.frames().iter().map(|it| it.duration().as_secs_f64()).sum::<f64>() / sprite.frames().len() as f64;
        if let Some(fps) =
            fields::number(ui, ("fps", index), 1.0 / mean, 0.01..=1000.0, ["", " fps"]).filter(|&it| it > 0.0)
        {
            state
                .change(cursor.with_range(EditRange::Animation).set_duration(Duration::from_nanos((1e9 / fps) as u64)));
        }
    });
    ui.horizontal(|ui| {
        let mut loops = sprite.repeat().is_none();
        let toggled = ui.checkbox(&mut loops, "Loops").changed().then_some(u32::from(!loops));
        let passes =
            |ui: &mut Ui, now: u32| fields::number(ui, ("repeat", index), now.into(), 1.0..=1e6, ["Plays ", "×"]);
        let typed = sprite.repeat().and_then(|now| passes(ui, now)).map(|it| it as u32);
        if let Some(passes) = toggled.or(typed) {
            state.change(Change::of_sheet("set the repeat", Edit::Repeat(index, NonZeroU32::new(passes))));
        }
        if let Some(next) = sprite.next() {
            ui.add(Label::new(egui::RichText::new(format!("then {}", printable(next))).weak()).truncate());
        }
    });
}

fn frame(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>) {
    let frame = cursor.frame();
    theme::heading(ui, &format!("Frame {} of {}", cursor.position.at + 1, listed_count(cursor.sprite())));
    ui.horizontal(|ui| {
        duration(ui, state, cursor, "inspector");
        let facts = format!("{} × {}  \"{}\"", frame.width(), frame.height(), printable(frame.name()));
        ui.add(Label::new(egui::RichText::new(facts).weak()).truncate());
    });
    ui.horizontal(|ui| {
        for (name, tool) in [("+ Box", Tool::Box), ("+ Point", Tool::Point)] {
            if ui.add(egui::Button::new(name).selected(state.tool == tool)).clicked() {
                state.select_tool(tool);
            }
        }
        if ui.button("+ Event").clicked() {
            // An event on every frame would be of little use, so it is only ever added to this frame.
            let name = cursor.free_name("event");
            let change = cursor.with_range(EditRange::Frame).set("add an event", Detail::Event(name.clone(), true));
            state.create(change, Mark::Event(name));
        }
    });
    let picked = state.picked_on(frame);
    for mark in [Mark::Pivot].iter().chain(&Mark::all_on(frame)) {
        ui.spacing_mut().item_spacing.y = 1.0;
        row(ui, state, cursor, mark);
    }
    if let Some(mark) = picked {
        ui.add_space(8.0);
        ui.spacing_mut().item_spacing.y = 6.0;
        let card =
            Frame::NONE.stroke((1.0, theme::color_of(&mark).gamma_multiply(0.6))).corner_radius(5).inner_margin(8);
        card.show(ui, |ui| {
            ui.set_width(ui.available_width());
            details(ui, state, cursor, &mark);
        });
    }
}

/// A field for the duration of the cursor's frame. `place` names the panel, as two panels have such a field.
pub fn duration(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>, place: &str) {
    let millis = cursor.frame().duration().as_secs_f64() * 1e3;
    if let Some(millis) = fields::number(ui, (place, cursor.position), millis, 1.0..=86_400_000.0, ["", " ms"]) {
        state.change(cursor.set_duration(Duration::from_micros((millis * 1e3).round() as u64)));
    }
}

fn row(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>, mark: &Mark) {
    let response = ui.allocate_response(vec2(ui.available_width(), 22.0), Sense::CLICK);
    let rect = response.rect;
    let color = theme::color_of(mark);
    let is_picked = state.picked.as_ref() == Some(mark);
    lists::highlight(ui, &response, is_picked);
    let painter = ui.painter_at(rect);
    let icon = rect.left_center() + vec2(12.0, 0.0);
    let figures = mark.place_on(cursor.frame()).map(|it| [it.x, it.y, it.width, it.height].map(|it| short(it.into())));
    let figures = match (mark, figures) {
        (Mark::Box(..), Some([x, y, width, height])) => {
            let square = egui::Rect::from_center_size(icon, vec2(10.0, 10.0));
            painter.rect_stroke(square, 1.0, (2.0, color), egui::StrokeKind::Inside);
            format!("{x}, {y}   {width} × {height}")
        }
        (_, Some([x, y, ..])) => {
            painter.circle(icon, 4.0, if *mark == Mark::Pivot { theme::PANEL } else { color }, (1.5, color));
            format!("{x}, {y}")
        }
        (_, None) => {
            painter.text(icon, Align2::CENTER_CENTER, "⚡", theme::small(), color);
            "event".into()
        }
    };
    let faint = if is_picked { theme::TEXT } else { theme::FAINT };
    let right =
        painter.text(rect.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, figures, theme::small(), faint);
    let painter = painter.with_clip_rect(rect.with_max_x(right.left() - 6.0));
    painter.text(
        icon + vec2(12.0, 0.0),
        Align2::LEFT_CENTER,
        printable(mark.name()),
        FontId::proportional(13.0),
        theme::TEXT,
    );
    if response.clicked() {
        state.picked = Some(mark.clone());
        ui.ctx().request_repaint();
    }
}

fn details(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>, mark: &Mark) {
    if *mark != Mark::Pivot {
        let is_new = state.mark_to_name.take_if(|it| it == mark).is_some();
        if let Some(name) = fields::name(ui, ("name", cursor.position, mark), mark.name(), is_new) {
            state.commands.push(match cursor.rename(mark, name.into()) {
                Ok((change, renamed)) => Command::Rename(change, mark.clone(), renamed),
                Err(error) => Command::Fail(error),
            });
        }
    }
    if let Some(place) = mark.place_on(cursor.frame()) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut values = [place.x, place.y, place.width, place.height];
            let labels = if matches!(mark, Mark::Box(..)) { &["x ", "y ", "w ", "h "][..] } else { &["x ", "y "] };
            for (index, label) in labels.iter().enumerate() {
                let range = if index < 2 { COORDINATE_RANGE } else { 1.0..=*COORDINATE_RANGE.end() };
                if let Some(new) =
                    fields::number(ui, (label, cursor.position, mark), values[index].into(), range, [label, ""])
                {
                    values[index] = new as f32;
                    state.change(cursor.place(mark, kineo::Rect::new(values[0], values[1], values[2], values[3])));
                }
            }
        });
    }
    ui.horizontal(|ui| {
        ui.weak("Copy to");
        if ui.button("Next").on_hover_text("The next frame, and go there").clicked() {
            state.change(cursor.copy_to_next(mark));
            state.player.go_to(cursor.sheet, cursor.next_position());
        }
        if ui.button("All").on_hover_text("Every frame of this animation").clicked() {
            state.change(cursor.copy_to_all(mark));
        }
        if *mark == Mark::Pivot && ui.button("Sheet").on_hover_text("Every frame of every animation").clicked() {
            state.change(cursor.pivot_for_sheet(cursor.frame().pivot()));
        }
    });
    if *mark == Mark::Pivot {
        return;
    }
    ui.horizontal(|ui| {
        let hint = "Around the visible pixels. For all frames, it follows the art when that changes.";
        if matches!(mark, Mark::Box(..)) && ui.button("Fit to pixels").on_hover_text(hint).clicked() {
            match cursor.fit(mark) {
                Some(change) => state.change(change),
                None => state.fail("this frame has no visible pixels"),
            }
        }
        if ui.button("Delete").clicked()
            && let Some(change) = cursor.delete(mark)
        {
            state.change(change);
        }
    });
}
