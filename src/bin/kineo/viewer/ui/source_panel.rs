//! The panel beside the source image, which sets its grid and makes new animations from its frames.

use egui::{Button, DragValue, Key, Sense, TextEdit, Ui, vec2};
use kineo::Name;
use kineo::tools::Edit;

use super::state::{Command, UiState};
use super::theme;
use crate::console::count;
use crate::viewer::model::{Change, Cursor};

const LONGEST_SIDE: u32 = 16_384;

pub fn show(ui: &mut Ui, state: &mut UiState, cursor: Cursor<'_>) {
    theme::heading(ui, "Grid");
    grid(ui, state);
    ui.add_space(10.0);
    theme::heading(ui, "New animation");
    new_animation(ui, state);
    ui.add_space(10.0);
    theme::heading(ui, "Preview");
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 160.0), Sense::hover());
    ui.painter().rect_filled(room, 4.0, theme::RAISED);
    let extent = state.textures.extent(ui.ctx(), cursor.sprite().frames().iter().take(32));
    state.textures.paint_thumbnail(ui.painter(), cursor.frame(), extent, room.shrink(8.0));
}

fn grid(ui: &mut Ui, state: &mut UiState) {
    let Some((stated, draft)) = &mut state.grid else {
        ui.weak("This sheet places its own frames. A grid cuts one bare image.");
        return;
    };
    egui::Grid::new("grid").show(ui, |ui| {
        let rows = [
            [("Width", &mut draft.width, 1), ("Height", &mut draft.height, 1)],
            [("Margin", &mut draft.margin, 0), ("Spacing", &mut draft.spacing, 0)],
        ];
        for row in rows {
            for (label, value, least) in row {
                ui.label(label);
                ui.add(DragValue::new(value).range(least..=LONGEST_SIDE).speed(0.2));
            }
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        let fill = if stated == draft { theme::RAISED } else { theme::PICKED };
        if ui.add(Button::new("Cut by this grid").fill(fill)).clicked() {
            state.commands.push(Command::Change(Change::of_sheet("set the grid", Edit::Grid(*draft)), None));
        }
        if ui.add_enabled(stated != draft, Button::new("Revert")).clicked() {
            *draft = *stated;
        }
    });
}

fn new_animation(ui: &mut Ui, state: &mut UiState) {
    match state.cells.len() {
        0 => ui.weak("Pick its frames on the image, in order."),
        picked => ui.colored_label(theme::WARNING, format!("{} picked", count(picked, "frame"))),
    };
    let field = ui.add(
        TextEdit::singleline(&mut state.new_name)
            .hint_text(theme::hint("Name, such as run"))
            .desired_width(f32::INFINITY),
    );
    let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
    let name = Name::from(state.new_name.trim());
    ui.horizontal(|ui| {
        let is_ready = !state.cells.is_empty() && !name.is_empty();
        if (ui.add_enabled(is_ready, Button::new("Make animation")).clicked() || is_entered) && is_ready {
            let change =
                Change::of_sheet(format!("make {name}"), Edit::AddAnimation(name.clone(), state.cells.clone()));
            state.commands.push(Command::AddAnimation(change, name));
        }
        if ui.add_enabled(!state.cells.is_empty(), Button::new("Clear")).clicked() {
            state.cells.clear();
        }
    });
}
