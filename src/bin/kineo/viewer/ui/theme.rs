//! Colours and spacing: quiet greys, so that only the art and its marks have colour.

use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, RichText, Stroke, TextStyle, Ui, Visuals, vec2};

use crate::viewer::model::Mark;

pub const BACKGROUND: Color32 = Color32::from_rgb(21, 22, 27);
pub const PANEL: Color32 = Color32::from_rgb(33, 35, 42);
pub const RAISED: Color32 = Color32::from_rgb(49, 52, 62);
pub const TEXT: Color32 = Color32::from_rgb(222, 224, 230);
pub const FAINT: Color32 = Color32::from_rgb(146, 151, 165);
pub const ACCENT: Color32 = Color32::from_rgb(110, 168, 255);
pub const PICKED: Color32 = Color32::from_rgb(48, 78, 128);
pub const WARNING: Color32 = Color32::from_rgb(255, 200, 97);
pub const ERROR: Color32 = Color32::from_rgb(255, 128, 120);
pub const ALERT: Color32 = Color32::from_rgb(96, 62, 20);

const MARKS: [Color32; 8] = [
    Color32::from_rgb(255, 150, 70),
    Color32::from_rgb(80, 214, 230),
    Color32::from_rgb(200, 150, 255),
    Color32::from_rgb(255, 130, 200),
    Color32::from_rgb(190, 226, 90),
    Color32::from_rgb(130, 160, 255),
    Color32::from_rgb(90, 224, 180),
    Color32::from_rgb(255, 176, 150),
];

/// A name has the same colour on every frame and sheet. By custom, what can be hurt is green and what hurts is red.
pub fn color_of(mark: &Mark) -> Color32 {
    match (mark, mark.name()) {
        (Mark::Pivot, _) => Color32::WHITE,
        (Mark::Event(_), _) => WARNING,
        (_, "hurt" | "hurtbox") => Color32::from_rgb(100, 224, 120),
        (_, "hit" | "hitbox" | "harm" | "sword" | "attack") => Color32::from_rgb(255, 100, 100),
        (_, name) => MARKS[name.bytes().fold(0, |sum, byte| (sum * 31 + usize::from(byte)) % 251) % MARKS.len()],
    }
}

pub fn install(egui: &Context) {
    let mut visuals = Visuals::dark();
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = BACKGROUND;
    visuals.selection.bg_fill = PICKED;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.weak_text_color = Some(FAINT);
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.inactive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = BACKGROUND;
    for (widget, fill) in [(&mut widgets.inactive, RAISED), (&mut widgets.hovered, Color32::from_rgb(66, 70, 84))] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    egui.set_theme(egui::Theme::Dark);
    egui.style_mut(|style| {
        style.visuals = visuals;
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.text_styles.insert(TextStyle::Small, small());
    });
    egui.options_mut(|it| it.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn bar() -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(10, 5))
}

pub fn panel() -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(10, 8))
}

/// What an empty field shows.
pub fn hint(text: &str) -> RichText {
    RichText::new(text).italics()
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).small().color(FAINT).extra_letter_spacing(0.8));
}
