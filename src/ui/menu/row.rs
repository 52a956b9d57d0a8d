//! The objects of one widget: spawning them, giving them their words, and placing them.

use super::widget::{Kind, Widget};
use crate::ui::controls::PREFIX;
use crate::ui::parts::{self, align, cover, rect, size_of};
use crate::ui::skin::{ROW_PADDING, Skin};
use crate::ui::words::{action_name, word};
use crate::{Button, Color, GameObject2D, Id, Name, Rect, Text, Vec2, World, vec2};

/// The least space between a widget's words and its control.
const CONTROL_GAP: f32 = 10.0;
/// A slider is as long as this many rows are high.
const SLIDER_LENGTH: f32 = 5.0;
/// A field has room for this many characters at most. It shows the end of longer words.
const MAX_FIELD_LETTERS: usize = 16;
/// Between the words of a choice or a field, and its arrows or its edge.
const INNER_GAP: f32 = 3.0;
const BLINK_SECONDS: f32 = 0.5;

/// What a widget shows beside its words.
#[derive(Clone, Copy, Default)]
enum Control {
    #[default]
    None,
    Picture(Id),
    Toggle {
        on: Id,
        off: Id,
    },
    Slider {
        track: Id,
        fill: Id,
        knob: Id,
    },
    Choice {
        value: Id,
        left: Id,
        right: Id,
    },
    Field {
        frame: Id,
        value: Id,
        caret: Id,
    },
    /// The button of an action, or the detail of a button.
    Words {
        value: Id,
    },
}

#[derive(Clone, Default)]
pub(super) struct Row {
    /// Holds the others, so that they are hidden together. A container has none.
    group: Option<Id>,
    label: Option<Id>,
    control: Control,
    /// The width that its control needs for any of its values, so that the menu keeps its size as they change.
    reserved_width: f32,
    /// The width of the widest slider, choice or field in its column, which all of those take so that they line up.
    pub shared_width: f32,
    /// Where its control was last put. The pointer goes by this.
    pub control_area: Rect,
    /// Whether another action has the button that it shows.
    has_clash: bool,
}

/// How a widget is to be shown in this step.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub is_enabled: bool,
    pub is_focused: bool,
    /// For how many seconds its field has been typed into, if it is.
    pub typing_time: Option<f32>,
    /// The fraction of the way across at which the words of a button go.
    pub button_alignment: f32,
}

impl Row {
    pub fn spawn(world: &mut World, menu: Id, skin: &Skin, widget: &Widget, outline: Color) -> Self {
        if widget.kind.axis().is_some() {
            return Self::default();
        }
        let group = parts::add(world, menu, GameObject2D::group());
        let mut add = |part| parts::add(world, group, part);
        let text = || skin.text(Color::WHITE).outlined(outline);
        let name = widget.name.as_deref().unwrap_or_default();
        let label = widget.text.as_ref().map(|_| match widget.kind {
            Kind::Heading => add(text().named(name).anchored(0.5, 0.0).scaled(skin.theme.heading_scale as f32)),
            Kind::Label => add(text().named(name).anchored(0.5, 0.0)),
            _ => add(text().named(name)),
        });
        let control = match &widget.kind {
            Kind::Picture(sprite) => Control::Picture(add(GameObject2D::new(sprite))),
            Kind::Toggle(_) => Control::Toggle { on: add(skin.icon("on")), off: add(skin.icon("off")) },
            Kind::Slider(_) => Control::Slider {
                track: add(skin.panel("track")),
                fill: add(skin.panel("fill")),
                knob: add(skin.icon("knob")),
            },
            Kind::Choice(..) => {
                Control::Choice { value: add(text()), left: add(skin.icon("left")), right: add(skin.icon("right")) }
            }
            Kind::Field { .. } => Control::Field {
                frame: add(skin.panel("field")),
                value: add(skin.text(Color::WHITE)),
                caret: add(GameObject2D::rectangle(1.0, 1.0).anchored(0.0, 0.0)),
            },
            Kind::Rebind(_) => Control::Words { value: add(text()) },
            Kind::Button(_) if widget.detail.is_some() => Control::Words { value: add(text()) },
            _ => Control::None,
        };
        Self { group: Some(group), label, control, ..Self::default() }
    }

    /// Works out how wide its control may come to be. Call it again when the language changes.
    pub fn reserve_width(&mut self, world: &World, skin: &Skin, widget: &Widget) {
        let width_of = |text: Text| {
            let mut object = skin.text(Color::WHITE);
            object.set_text(world.words(text));
            object.size().x
        };
        self.reserved_width = match &widget.kind {
            Kind::Choice(options, _) => options.iter().map(|option| width_of(option(world))).fold(0.0, f32::max),
            Kind::Field { max_length, .. } => width_of(Text::of("N".repeat((*max_length).clamp(4, MAX_FIELD_LETTERS)))),
            Kind::Rebind(_) => width_of(word(world, "press-a-button")),
            Kind::Slider(_) => SLIDER_LENGTH * skin.row_height(),
            _ => 0.0,
        };
    }

    /// Gives it this step's words, and returns the size that it needs within that width.
    pub fn measure(&mut self, world: &mut World, skin: &Skin, widget: &Widget, max_width: f32) -> Vec2 {
        if let Kind::Space(pixels) = widget.kind {
            return Vec2::splat(pixels);
        }
        self.show_value(world, widget);
        let control = self.control_size(world);
        let Some((label, text)) = self.label.zip(widget.text.as_ref()) else { return control + 2.0 * ROW_PADDING.y };
        let beside = if control.x > 0.0 { control.x + CONTROL_GAP } else { 0.0 };
        let scale = world[label].joint().map_or(1.0, |joint| joint.scale.x);
        let text = text(world);
        world[label].set_text(text);
        world[label].set_wrap_width(((max_width - 2.0 * ROW_PADDING.x - beside).max(max_width / 4.0) / scale).floor());
        let words = size_of(world, label);
        let height = (words.y + 2.0 * ROW_PADDING.y + 1.0).max(control.y).max(skin.row_height());
        vec2(words.x + beside + 2.0 * ROW_PADDING.x, height)
    }

    fn show_value(&mut self, world: &mut World, widget: &Widget) {
        let (value, text) = match (&widget.kind, self.control) {
            (Kind::Choice(options, chosen), Control::Choice { value, .. }) => {
                (value, options.get((chosen.get)(world)).map(|option| option(world)).unwrap_or_default())
            }
            (Kind::Rebind(action), Control::Words { value }) => (value, self.describe_binding(world, action)),
            (_, Control::Words { value }) => (value, widget.detail.as_ref().map(|it| it(world)).unwrap_or_default()),
            (Kind::Field { value: typed, .. }, Control::Field { value, .. }) => {
                let words = (typed.get)(world);
                return show_end_of(&mut world[value], &words, self.reserved_width);
            }
            _ => return,
        };
        world[value].set_text(text);
        self.reserved_width = self.reserved_width.max(world[value].size().x);
    }

    fn describe_binding(&mut self, world: &World, action: &Name) -> Text {
        self.has_clash = false;
        if world.input.rebinding() == Some(action) {
            return word(world, "press-a-button");
        }
        let Some(prompt) = world.input.prompt(action) else { return Text::of("-") };
        let Some(other) = clash_of(world, action, &prompt) else { return Text::of(prompt) };
        self.has_clash = true;
        word(world, "also-used").with("button", prompt).with("action", action_name(world, other))
    }

    /// The width that its control needs, if that is of a kind that lines up with others.
    pub fn width_to_share(&self, world: &World) -> Option<f32> {
        let shares = matches!(self.control, Control::Slider { .. } | Control::Choice { .. } | Control::Field { .. });
        shares.then(|| self.own_control_size(world).x)
    }

    fn control_size(&self, world: &World) -> Vec2 {
        self.own_control_size(world).max(vec2(self.shared_width, 0.0))
    }

    fn own_control_size(&self, world: &World) -> Vec2 {
        let size = |part| size_of(world, part);
        let reserved = vec2(self.reserved_width, 0.0);
        match self.control {
            Control::None => Vec2::ZERO,
            Control::Picture(part) | Control::Toggle { on: part, .. } => size(part),
            Control::Slider { knob, .. } => reserved + vec2(0.0, size(knob).y),
            Control::Choice { left, .. } => reserved + vec2(2.0 * (size(left).x + INNER_GAP), size(left).y),
            Control::Field { .. } => reserved + vec2(2.0 * INNER_GAP + 2.0, 0.0),
            Control::Words { .. } => reserved,
        }
    }

    pub fn hide(&self, world: &mut World) {
        if let Some(group) = self.group.filter(|&group| world[group].visible) {
            world[group].visible = false;
        }
    }

    /// Puts it in that part of its menu, in the colours of its state.
    pub fn show(&mut self, world: &mut World, skin: &Skin, widget: &Widget, area: Rect, state: State) {
        let Some(group) = self.group else { return };
        world[group].visible = true;
        let colors = &skin.theme.colors;
        let color = match widget.kind {
            _ if !state.is_enabled => colors.disabled.0,
            _ if state.is_focused => colors.focused.0,
            Kind::Heading => colors.heading.0,
            _ => colors.text.0,
        };
        let inside = rect(area.min() + Vec2::X * ROW_PADDING.x, area.size() - Vec2::X * 2.0 * ROW_PADDING.x);
        if let Some(label) = self.label {
            world[label].tint = color;
            match widget.kind {
                Kind::Label | Kind::Heading => {
                    let top = inside.center().y - size_of(world, label).y / 2.0;
                    parts::place_pivot(world, label, vec2(inside.center().x, top));
                }
                Kind::Button(_) if widget.detail.is_none() => align(world, label, inside, state.button_alignment),
                _ => align(world, label, inside, 0.0),
            }
        }
        let width = self.control_size(world).x;
        self.control_area = Rect { x: inside.max().x - width, width, ..inside };
        self.show_control(world, widget, area, state);

        let (words, art) = match self.control {
            Control::None => (None, [None; 3]),
            Control::Picture(picture) => (None, [Some(picture), None, None]),
            Control::Toggle { on, off } => (None, [Some(on), Some(off), None]),
            Control::Slider { track, fill, knob } => (None, [track, fill, knob].map(Some)),
            Control::Choice { value, left, right } => (Some(value), [Some(left), Some(right), None]),
            Control::Field { frame, value, .. } => (Some(value), [Some(frame), None, None]),
            Control::Words { value } => (Some(value), [None; 3]),
        };
        if let Some(words) = words {
            world[words].tint = if self.has_clash { colors.warning.0 } else { color };
        }
        for part in art.into_iter().flatten() {
            world[part].tint = if state.is_enabled { Color::WHITE } else { colors.disabled.0 };
        }
    }

    fn show_control(&self, world: &mut World, widget: &Widget, whole: Rect, state: State) {
        let area = self.control_area;
        match (&widget.kind, self.control) {
            (_, Control::Picture(picture)) => align(world, picture, whole, 0.5),
            (Kind::Toggle(value), Control::Toggle { on, off }) => {
                let is_on = (value.get)(world);
                for (part, is_visible) in [(on, is_on), (off, !is_on)] {
                    world[part].visible = is_visible;
                    align(world, part, area, 1.0);
                }
            }
            (Kind::Slider(value), Control::Slider { track, fill, knob }) => {
                let share = fraction((value.get)(world));
                let knob_width = size_of(world, knob).x;
                for (part, width) in [(track, area.width), (fill, share * (area.width - knob_width) + knob_width / 2.0)]
                {
                    let height = world[part].size().y;
                    world[part].set_size(width.floor(), height);
                    align(world, part, area, 0.0);
                }
                align(world, knob, area, share);
            }
            (_, Control::Choice { value, left, right }) => {
                for (part, across) in [(left, 0.0), (value, 0.5), (right, 1.0)] {
                    align(world, part, area, across);
                }
            }
            (_, Control::Field { frame, value, caret }) => {
                cover(world, frame, area);
                let inside = Rect { x: area.x + INNER_GAP, ..area };
                align(world, value, inside, 0.0);
                let left = inside.x + size_of(world, value).x + 1.0;
                cover(world, caret, Rect::new(left, area.y + INNER_GAP, 1.0, area.height - 2.0 * INNER_GAP + 1.0));
                world[caret].visible =
                    state.typing_time.is_some_and(|time| time % (2.0 * BLINK_SECONDS) < BLINK_SECONDS);
            }
            (_, Control::Words { value }) => align(world, value, area, 1.0),
            _ => {}
        }
    }
}

/// A slider's value, from 0 to 1 whatever the game says.
pub(super) fn fraction(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

/// Shows as much of the end of `words` as fits.
fn show_end_of(text: &mut GameObject2D, words: &str, max_width: f32) {
    // Narrow letters take a third of the room of wide ones.
    let too_many = words.chars().count().saturating_sub(3 * MAX_FIELD_LETTERS);
    for (start, _) in words.char_indices().skip(too_many).chain([(words.len(), ' ')]) {
        text.set_text(&words[start..]);
        if text.size().x <= max_width {
            break;
        }
    }
}

/// Another action of the same player that has the button which `prompt` names.
fn clash_of<'a>(world: &'a World, action: &str, prompt: &str) -> Option<&'a str> {
    let input = &world.input;
    let player_of = |action: &str| {
        input.players().map(|(prefix, _)| prefix).filter(|prefix| action.starts_with(prefix)).max_by_key(|it| it.len())
    };
    let is_pad = |button: &Button| matches!(button, Button::Pad(_));
    let device = input.players().find(|&(prefix, _)| Some(prefix) == player_of(action)).map(|(_, device)| device);
    let is_on_pad = matches!(device.unwrap_or(input.last_device()), crate::Device::Pad(_));
    let buttons = input.bindings().find(|&(name, _)| name == action)?.1;
    let button = buttons.iter().find(|&button| is_pad(button) == is_on_pad && input.label(*button) == prompt)?;
    let mut others = input.bindings().filter(|&(name, _)| name != action && !name.starts_with(PREFIX));
    others.find(|&(name, buttons)| player_of(name) == player_of(action) && buttons.contains(button)).map(|it| it.0)
}
