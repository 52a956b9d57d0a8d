//! Fields that return their value once, when it is final, so that each is one step of undo.

use std::hash::Hash;
use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{DragValue, Id, Key, TextEdit, Ui};

/// How far from zero a descriptor lets a mark be.
pub const COORDINATE_RANGE: RangeInclusive<f64> = -1e6..=1e6;

/// A number to drag or type. `label` is its prefix and its suffix.
///
/// `key` identifies what the number belongs to, so that an unfinished value is never applied to something else.
pub fn number(ui: &mut Ui, key: impl Hash, value: f64, range: RangeInclusive<f64>, label: [&str; 2]) -> Option<f64> {
    let id = Id::new(key);
    let mut draft = ui.data(|it| it.get_temp(id)).unwrap_or(value);
    let field = DragValue::new(&mut draft).range(range).clamp_existing_to_range(false).update_while_editing(false);
    let speed = if label[1].is_empty() { 0.2 } else { 1.0 };
    let field = field.speed(speed).prefix(label[0]).suffix(label[1]).custom_formatter(|it, _| short(it));
    let response = ui.scope_builder(egui::UiBuilder::new().id(id), |ui| ui.add(field)).inner;
    if response.dragged() {
        ui.data_mut(|it| it.insert_temp(id, draft));
        return None;
    }
    ui.data_mut(|it| it.remove::<f64>(id));
    let draft = if response.drag_stopped() { draft.round() } else { draft };
    // A field that was only focused and left again returns its rounded text, which is no edit.
    (draft.is_finite() && short(draft) != short(value)).then_some(draft)
}

/// Formats a number with at most two decimals.
pub fn short(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// A name to type. Escape leaves it as it was.
pub fn name(ui: &mut Ui, key: impl Hash, value: &str, takes_focus: bool) -> Option<String> {
    let id = Id::new(key);
    let mut draft = ui.data(|it| it.get_temp(id)).unwrap_or_else(|| value.to_owned());
    let mut output = TextEdit::singleline(&mut draft).id(id).desired_width(f32::INFINITY).show(ui);
    if takes_focus {
        output.response.request_focus();
        let everything = CCursorRange::two(CCursor::new(0), CCursor::new(value.chars().count()));
        output.state.cursor.set_char_range(Some(everything));
        output.state.store(ui.ctx(), id);
    }
    if output.response.has_focus() {
        ui.data_mut(|it| it.insert_temp(id, draft));
        return None;
    }
    ui.data_mut(|it| it.remove::<String>(id));
    let is_new = !draft.trim().is_empty() && draft != value && draft.trim() != value;
    (is_new && !ui.input(|it| it.key_pressed(Key::Escape))).then(|| draft.trim().into())
}
