//! Paints a frame's marks and their names on the stage.

use egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};
use kineo::CSpriteFrame;

use super::camera::Transform;
use super::fields::short;
use super::state::UiState;
use super::theme;
use crate::console::printable;
use crate::viewer::model::Mark;

const SHADE: Color32 = Color32::from_black_alpha(170);

/// `moving` is the mark that is being dragged, or `None` for a new box, with its current place.
pub fn paint(
    painter: &Painter,
    state: &UiState,
    frame: &CSpriteFrame,
    transform: Transform,
    moving: Option<(Option<Mark>, kineo::Rect)>,
) {
    let marks = Mark::all_on(frame).into_iter().chain([Mark::Pivot]);
    let mut marks: Vec<_> = marks.filter_map(|mark| Some((mark.place_on(frame)?, mark))).collect();
    let moving = moving.map(|(mark, place)| (place, mark.unwrap_or(Mark::Box("".into(), usize::MAX))));
    let held = moving.as_ref().map(|(_, mark)| mark.clone());
    marks.retain(|(_, mark)| Some(mark) != held.as_ref());
    marks.sort_by_key(|(_, mark)| (!matches!(mark, Mark::Box(..)), Some(mark) == state.picked.as_ref()));
    let mut labels = Vec::new();
    for (place, mark) in marks.into_iter().chain(moving) {
        let rect = transform.rect(place);
        let color = theme::color_of(&mark);
        let is_held = Some(&mark) == held.as_ref();
        let is_picked = is_held || Some(&mark) == state.picked.as_ref();
        let figures = match mark {
            _ if !is_held => String::new(),
            Mark::Box(..) => format!(" {} × {}", short(place.width.into()), short(place.height.into())),
            _ => format!(" {}, {}", short(place.x.into()), short(place.y.into())),
        };
        let corner = match mark {
            Mark::Box(..) => paint_box(painter, rect, color, is_picked),
            Mark::Pivot => paint_pivot(painter, rect.min, is_picked),
            _ => paint_point(painter, rect.min, color, is_picked),
        };
        // Names would hide the art while it is being watched.
        if is_picked || mark != Mark::Pivot && !state.player.is_playing {
            paint_label(painter, corner, (printable(mark.name()) + &figures).trim(), color, &mut labels);
        }
    }
    let corner = painter.clip_rect().left_top() + vec2(10.0, 26.0);
    for event in frame.events() {
        paint_label(painter, corner, &format!("⚡ {}", printable(event)), theme::WARNING, &mut labels);
    }
}

/// Returns the bottom-left corner for the mark's label, as `paint_point` and `paint_pivot` do.
fn paint_box(painter: &Painter, rect: Rect, color: Color32, is_picked: bool) -> Pos2 {
    let fill = color.gamma_multiply(if is_picked { 0.16 } else { 0.0 });
    painter.rect(rect, 0.0, fill, (1.0, SHADE), StrokeKind::Outside);
    painter.rect_stroke(rect, 0.0, (2.0, color), StrokeKind::Inside);
    if is_picked {
        let along = |range: egui::Rangef| [range.min, range.center(), range.max];
        let handles = along(rect.x_range()).into_iter().flat_map(|x| along(rect.y_range()).map(|y| pos2(x, y)));
        for handle in handles.filter(|&it| it != rect.center()) {
            let square = Rect::from_center_size(handle, vec2(6.0, 6.0));
            painter.rect(square, 1.0, Color32::WHITE, (1.0, SHADE), StrokeKind::Outside);
        }
    }
    rect.left_top() - vec2(0.0, if is_picked { 5.0 } else { 1.0 })
}

fn paint_point(painter: &Painter, at: Pos2, color: Color32, is_picked: bool) -> Pos2 {
    painter.circle(at, if is_picked { 5.0 } else { 4.0 }, color, (1.5, if is_picked { Color32::WHITE } else { SHADE }));
    at + vec2(7.0, -4.0)
}

fn paint_pivot(painter: &Painter, at: Pos2, is_picked: bool) -> Pos2 {
    let view = painter.clip_rect();
    let guide = Stroke::new(1.0, Color32::from_white_alpha(if is_picked { 70 } else { 22 }));
    painter.hline(view.x_range(), at.y, guide);
    painter.vline(at.x, view.y_range(), guide);
    for stroke in [Stroke::new(3.5, SHADE), Stroke::new(1.5, if is_picked { theme::ACCENT } else { Color32::WHITE })] {
        painter.circle_stroke(at, 5.0, stroke);
        painter.hline(at.x - 9.0..=at.x + 9.0, at.y, stroke);
        painter.vline(at.x, at.y - 9.0..=at.y + 9.0, stroke);
    }
    at + vec2(9.0, -7.0)
}

/// Paints a label at `corner`, or further right if it would overlap one of those in `taken`.
fn paint_label(painter: &Painter, corner: Pos2, text: &str, color: Color32, taken: &mut Vec<Rect>) {
    let text = painter.layout_no_wrap(text.into(), theme::small(), theme::BACKGROUND);
    let mut rect = egui::Align2::LEFT_BOTTOM.anchor_size(corner, text.size() + vec2(8.0, 2.0));
    while let Some(other) = taken.iter().find(|it| it.intersects(rect)) {
        rect = rect.translate(vec2(other.right() + 8.0 - rect.left(), 0.0));
    }
    // Only those in view are kept, which bounds the search however many marks there are.
    if painter.clip_rect().intersects(rect) {
        painter.rect_filled(rect, 2.0, color);
        painter.galley(rect.min + vec2(4.0, 1.0), text, theme::BACKGROUND);
        taken.push(rect);
    }
}
