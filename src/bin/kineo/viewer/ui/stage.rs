//! The frame, large, with its marks to be drawn and dragged. Frames stand on their pivots, as in a game.

use egui::{Color32, CursorIcon, Painter, Rect, Response, Sense, Stroke, Ui, pos2, vec2};
use kineo::CSpriteFrame;
use kineo::tools::Detail;

use super::art::WHOLE;
use super::camera::{Lens, to_egui};
use super::desk::{Desk, Tool};
use super::{bars, marks};
use crate::viewer::model::{Cursor, Drag, Grip, Mark, Side, listed};

/// How near the mouse must be to take hold, in points.
const NEAR: f32 = 6.0;
/// From this many points for each pixel, the pixels are ruled.
const RULED_FROM: f32 = 8.0;

pub fn show(ui: &mut Ui, desk: &mut Desk, cursor: Cursor<'_>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    bars::tools(ui, desk);
    let (view, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let (frame, is_flipped, density) = (cursor.frame(), desk.is_flipped, ui.pixels_per_point());
    let is_free = desk.tool == Tool::Select && desk.drag.is_none();
    let world = desk.stage_camera.look(ui, &view, extent(cursor, is_flipped), is_free);
    let lens_of = |frame: &CSpriteFrame| world.about(frame.pivot(), is_flipped, density);
    let lens = lens_of(frame);
    let moving = handle_mouse(ui, &view, desk, cursor, lens);

    let canvas = lens.rect(canvas_of(frame));
    let square = lens.scale() * (16.0 / lens.scale()).log2().ceil().exp2().max(1.0);
    desk.art.paint_checkers(&painter, canvas, square, desk.is_light);
    let frames = listed(cursor.sprite());
    let ghosts = [(frames.len() - 1, Color32::from_rgb(255, 110, 110)), (1, Color32::from_rgb(110, 170, 255))];
    let ghosts =
        ghosts.map(|(ahead, tint)| (frames[(cursor.spot.at + ahead) % frames.len()], tint.gamma_multiply(0.4)));
    let ghosts = ghosts.into_iter().filter(|_| desk.has_onion_skin && frames.len() > 1);
    let uv = if is_flipped { Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0)) } else { WHOLE };
    for (frame, tint) in ghosts.collect::<Vec<_>>().into_iter().chain([(frame, Color32::WHITE)]) {
        painter.image(desk.art.frame(ui.ctx(), frame), lens_of(frame).rect(canvas_of(frame)), uv, tint);
    }
    if lens.scale() >= RULED_FROM && (desk.drag.is_some() || desk.tool != Tool::Select) {
        rule(&painter, canvas, lens.scale());
    }
    if desk.shows_marks {
        marks::paint(&painter, desk, frame, lens, moving);
    }
}

fn canvas_of(frame: &CSpriteFrame) -> kineo::Rect {
    kineo::Rect::new(0.0, 0.0, frame.width() as f32, frame.height() as f32)
}

/// What all of the animation's canvases cover, from their pivots.
fn extent(cursor: Cursor<'_>, is_flipped: bool) -> Rect {
    let each = cursor.sprite().frames().iter().map(|frame| to_egui(canvas_of(frame).moved(-frame.pivot())));
    let all = each.fold(Rect::NOTHING, Rect::union);
    if is_flipped { Rect::from_x_y_ranges(-all.right()..=-all.left(), all.y_range()) } else { all }
}

/// Gives what is being dragged, unless it is a new box, and where it is now.
fn handle_mouse(
    ui: &Ui,
    view: &Response,
    desk: &mut Desk,
    cursor: Cursor<'_>,
    lens: Lens,
) -> Option<(Option<Mark>, kineo::Rect)> {
    let (mouse, is_pressed, is_down) =
        ui.input(|it| (it.pointer.latest_pos(), it.pointer.primary_pressed(), it.pointer.primary_down()));
    let at = lens.pixel(mouse?);
    desk.hovered = view.contains_pointer().then(|| at.floor().as_ivec2().into());
    if desk.drag.is_none() && view.hovered() {
        let spot =
            |mark| Some(Grip { mark, place: kineo::Rect::between(at.round(), at.round()), sides: [Side::Neither; 2] });
        let grip = match desk.tool {
            Tool::Select if desk.shows_marks => {
                Grip::find(cursor.frame(), desk.picked.as_ref(), at, NEAR / lens.scale())
            }
            Tool::Select | Tool::Box => None,
            Tool::Point => spot(Mark::Point(cursor.free_name("point"))),
            Tool::Pivot => spot(Mark::Pivot),
        };
        ui.ctx().set_cursor_icon(icon(desk, grip.as_ref()));
        if is_pressed {
            desk.picked = grip.as_ref().map(|grip| grip.mark.clone());
        }
        if is_pressed && (grip.is_some() || desk.tool == Tool::Box) {
            desk.player.is_playing = false;
            desk.stage_camera.hold();
            desk.drag = Some(Drag { grip, from: at });
        }
    }
    let drag = desk.drag.clone()?;
    let (mark, place) = (drag.grip.as_ref().map(|grip| grip.mark.clone()), drag.place(at));
    ui.ctx().set_cursor_icon(icon(desk, drag.grip.as_ref()));
    if !is_down {
        desk.drag = None;
        // A click that strays by a point or two draws nothing.
        if mark.is_some() || (at - drag.from).length() * lens.scale() > NEAR / 2.0 {
            finish(desk, cursor, mark.clone(), place);
        }
    }
    Some((mark, place))
}

fn finish(desk: &mut Desk, cursor: Cursor<'_>, mark: Option<Mark>, place: kineo::Rect) {
    match mark {
        None => {
            let (change, mark) = cursor.draw(cursor.free_name("box"), place);
            desk.create(change, mark);
        }
        Some(Mark::Point(name)) if desk.tool == Tool::Point => {
            desk.create(cursor.set("add a point", Detail::Point(name.clone(), Some(place.min()))), Mark::Point(name));
        }
        Some(mark) if mark.place_on(cursor.frame()) != Some(place) => {
            if mark == Mark::Pivot {
                // The picture stays where it is, and the pivot where it was dropped.
                let moved = place.min() - cursor.frame().pivot();
                desk.stage_camera.shift(vec2(if desk.is_flipped { moved.x } else { -moved.x }, -moved.y));
            }
            desk.change(cursor.place(&mark, place));
        }
        Some(_) => {}
    }
}

fn icon(desk: &Desk, grip: Option<&Grip>) -> CursorIcon {
    match grip.map(|grip| grip.sides) {
        _ if desk.tool != Tool::Select => CursorIcon::Crosshair,
        None => CursorIcon::Default,
        Some([Side::Neither, Side::Neither]) => CursorIcon::Move,
        Some([_, Side::Neither]) => CursorIcon::ResizeHorizontal,
        Some([Side::Neither, _]) => CursorIcon::ResizeVertical,
        Some([x, y]) if (x == y) != desk.is_flipped => CursorIcon::ResizeNwSe,
        Some(_) => CursorIcon::ResizeNeSw,
    }
}

fn rule(painter: &Painter, canvas: Rect, step: f32) {
    let (seen, stroke) = (canvas.intersect(painter.clip_rect()), Stroke::new(1.0, Color32::from_black_alpha(40)));
    let lines = |start: f32, range: egui::Rangef| {
        let (first, last) = (((range.min - start) / step).ceil() as i32, ((range.max - start) / step) as i32);
        (first..=last).map(move |line| start + line as f32 * step + 0.5)
    };
    lines(canvas.left(), seen.x_range()).for_each(|x| _ = painter.vline(x, seen.y_range(), stroke));
    lines(canvas.top(), seen.y_range()).for_each(|y| _ = painter.hline(seen.x_range(), y, stroke));
}
