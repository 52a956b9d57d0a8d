//! The sheets of a folder, and the animations of a sheet.

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align2, FontId, Id, Key, Rect, Response, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::state::{Command, UiState};
use super::theme;
use crate::console::{count, printable};
use crate::viewer::model::{Cursor, SheetList, listed_count};

const SHEET_ROW: f32 = 22.0;
const ANIMATION_ROW: f32 = 36.0;
/// A lone sheet with more animations than this gets the search field that a folder has.
const MAX_ANIMATIONS_WITHOUT_SEARCH: usize = 16;

pub fn show(ui: &mut Ui, state: &mut UiState, sheets: &SheetList, cursor: Option<Cursor<'_>>) {
    let sheet_count = sheets.entries().len();
    let shown = sheets.shown();
    if sheet_count > 1
        || cursor.is_some_and(|it| it.sheet.animations().len() > MAX_ANIMATIONS_WITHOUT_SEARCH)
        || !state.filter.is_empty()
    {
        ui.add(TextEdit::singleline(&mut state.filter).hint_text(theme::hint("Search")).desired_width(f32::INFINITY));
    }
    let filter = state.filter.to_lowercase();
    // A search for a sheet is not meant to hide its animations, nor the other way round.
    let matching = |count: usize, name: &dyn Fn(usize) -> String| {
        let found: Vec<_> =
            (0..count).filter(|&it| !filter.is_empty() && name(it).to_lowercase().contains(&filter)).collect();
        if found.is_empty() { (0..count).collect() } else { found }
    };
    if sheet_count > 1 {
        theme::heading(ui, "Sheets");
        let indexes = matching(sheet_count, &|index| sheets.label(index));
        let height = ui.available_height() * if cursor.is_some() { 0.36 } else { 1.0 };
        let clicked = rows(ui, "sheets", (&indexes, shown), (SHEET_ROW, height), |ui, index, rect| {
            let is_unsaved = sheets.entries()[index].is_unsaved();

            let room = rect.shrink2(vec2(6.0, 0.0)).with_max_x(rect.right() - if is_unsaved { 18.0 } else { 4.0 });
            let path = printable(&sheets.label(index));
            let (folder, name) = path.rsplit_once(std::path::MAIN_SEPARATOR).unwrap_or(("", &path));
            let mut label = LayoutJob { wrap: TextWrapping::truncate_at_width(room.width()), ..LayoutJob::default() };
            label.append(name, 0.0, TextFormat::simple(FontId::proportional(13.0), theme::TEXT));
            label.append(folder, 6.0, TextFormat::simple(theme::small(), theme::FAINT));
            let label = ui.painter().layout_job(label);
            ui.painter().galley(room.left_center() - vec2(0.0, label.size().y / 2.0), label, theme::TEXT);
            if is_unsaved {
                ui.painter().circle_filled(rect.right_center() - vec2(9.0, 0.0), 3.5, theme::WARNING);
            }
        });
        let turned = |key, index| ui.input(|it| it.key_pressed(key)).then_some(index);
        let paged = turned(Key::PageUp, shown.saturating_sub(1)).or(turned(Key::PageDown, shown + 1));
        state.commands.extend(clicked.or(paged).map(Command::Show));
        ui.add_space(6.0);
    }
    let Some(Cursor { sheet, position, .. }) = cursor else { return };
    theme::heading(ui, "Animations");
    let indexes = matching(sheet.animations().len(), &|index| sheet.animations()[index].name().into());
    let clicked =
        rows(ui, "animations", (&indexes, position.animation), (ANIMATION_ROW, f32::INFINITY), |ui, index, rect| {
            let sprite = &sheet.animations()[index];
            let painter = ui.painter_at(rect);
            let room = Rect::from_min_size(rect.min + vec2(4.0, 2.0), vec2(36.0, 32.0));
            state.textures.paint_thumbnail(&painter, &sprite.frames()[0], None, room);
            let frames = count(listed_count(sprite), "frame");
            let seconds = sprite.duration().as_secs_f32();
            let left = rect.left_center() + vec2(46.0, 1.0);
            let font = FontId::proportional(13.0);
            painter.text(left, Align2::LEFT_BOTTOM, printable(sprite.name()), font, theme::TEXT);
            let color = if index == position.animation { theme::TEXT } else { theme::FAINT };
            painter.text(left, Align2::LEFT_TOP, format!("{frames}, {seconds:.2} s"), theme::small(), color);
        });
    if let Some(index) = clicked {
        state.choose(sheet, index);
    }
}

/// Paints only the rows in view, and scrolls to the current one when it changes. Returns the one that was clicked.
fn rows(
    ui: &mut Ui,
    name: &str,
    (indexes, current): (&[usize], usize),
    (row_height, height): (f32, f32),
    mut paint: impl FnMut(&Ui, usize, Rect),
) -> Option<usize> {
    let has_moved =
        ui.data_mut(|it| std::mem::replace(it.get_temp_mut_or(Id::new(name), usize::MAX), current)) != current;
    let area = ScrollArea::vertical().id_salt(name).max_height(height).auto_shrink([false, true]).animated(false);
    let list = |ui: &mut Ui, viewport: Rect| {
        let (all, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), row_height * indexes.len() as f32), Sense::hover());
        let rect_of = |row: usize| {
            Rect::from_min_size(all.min + vec2(0.0, row as f32 * row_height), vec2(all.width(), row_height))
        };
        if let Some(row) = indexes.iter().position(|&index| index == current).filter(|_| has_moved) {
            ui.scroll_to_rect(rect_of(row), None);
        }
        let in_view = indexes.iter().enumerate().take((viewport.bottom() / row_height) as usize + 1);
        let mut clicked = None;
        for (row, &index) in in_view.skip((viewport.top() / row_height) as usize) {
            let response = ui.interact(rect_of(row), Id::new((name, index)), Sense::CLICK);
            highlight(ui, &response, index == current);
            paint(ui, index, response.rect);
            clicked = clicked.or(response.clicked().then_some(index));
        }
        clicked
    };
    area.show_viewport(ui, list).inner
}

/// Paints the background of a row that is current or under the mouse.
pub fn highlight(ui: &Ui, row: &Response, is_current: bool) {
    if is_current || row.hovered() {
        ui.painter().rect_filled(row.rect, 4.0, if is_current { theme::PICKED } else { theme::RAISED });
    }
}
