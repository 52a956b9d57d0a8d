//! The things that a menu is made of.

use std::fmt;
use std::sync::Arc;

use crate::ui::outcome::{Callback, Outcome, callback};
use crate::{CSprite, IntoText, Name, Text, World};

pub(in crate::ui) type Getter<T> = Arc<dyn Fn(&World) -> T + Send + Sync>;
type Setter<T> = Arc<dyn Fn(&mut World, T) + Send + Sync>;

/// A value that the game keeps, and that a widget shows and changes.
#[derive(Clone)]
pub(super) struct Bound<T> {
    pub get: Getter<T>,
    pub set: Setter<T>,
}

impl<T> Bound<T> {
    fn new(
        get: impl Fn(&World) -> T + Send + Sync + 'static,
        set: impl Fn(&mut World, T) + Send + Sync + 'static,
    ) -> Self {
        Self { get: Arc::new(get), set: Arc::new(set) }
    }
}

#[derive(Clone)]
pub(super) enum Kind {
    Label,
    Heading,
    Picture(CSprite),
    Space(f32),
    Button(Callback),
    Toggle(Bound<bool>),
    Slider(Bound<f32>),
    Choice(Vec<Getter<Text>>, Bound<usize>),
    Field {
        max_length: usize,
        value: Bound<String>,
    },
    Rebind(Name),
    Row,
    Column,
    /// A column that scrolls if it is higher than that many rows, or than the screen.
    List(usize),
}

/// One thing in a [`Menu`](super::Menu), or a row, column or list of them.
///
/// A widget keeps no value of its own. It asks the game for it in each step, and tells the game of a change.
///
/// ```
/// use kineo::ui::Widget;
///
/// let music = Widget::slider("Music", |world| world.audio.music_volume, |world, to| world.audio.music_volume = to);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Widget {
    pub(super) kind: Kind,
    pub(super) text: Option<Getter<Text>>,
    pub(super) children: Vec<Widget>,
    pub(super) is_enabled: Option<Getter<bool>>,
    pub(super) is_present: Option<Getter<bool>>,
    /// Words at its right end.
    pub(super) detail: Option<Getter<Text>>,
    pub(super) on_focus: Option<Callback>,
    pub(super) closes: bool,
    pub(super) starts_focused: bool,
    pub(super) name: Option<Name>,
}

fn constant(text: impl IntoText) -> Getter<Text> {
    let text = Text::of(text);
    Arc::new(move |_| text.clone())
}

impl Widget {
    fn new(kind: Kind, text: Option<Getter<Text>>) -> Self {
        Self {
            kind,
            text,
            children: Vec::new(),
            is_enabled: None,
            is_present: None,
            detail: None,
            on_focus: None,
            closes: false,
            starts_focused: false,
            name: None,
        }
    }

    fn holding(kind: Kind, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..Self::new(kind, None) }
    }

    /// Words in the middle of the menu. Long ones are wrapped.
    pub fn label(text: impl IntoText) -> Self {
        Self::new(Kind::Label, Some(constant(text)))
    }

    /// The same, larger and in another colour. One that is first in its menu stays there while the rest scrolls.
    pub fn heading(text: impl IntoText) -> Self {
        Self::new(Kind::Heading, Some(constant(text)))
    }

    /// An animation, such as a logo or an item.
    pub fn picture(sprite: impl Into<CSprite>) -> Self {
        Self::new(Kind::Picture(sprite.into()), None)
    }

    /// That many empty pixels.
    pub fn space(pixels: f32) -> Self {
        Self::new(Kind::Space(if pixels.is_finite() { pixels.max(0.0).round() } else { 0.0 }), None)
    }

    /// Calls `chosen` when the player picks it. The menu stays open, unless the button is [`closing`](Self::closing).
    pub fn button<R: Outcome>(text: impl IntoText, chosen: impl Fn(&mut World) -> R + Send + Sync + 'static) -> Self {
        Self::new(Kind::Button(callback(chosen)), Some(constant(text)))
    }

    /// A switch that is on or off.
    pub fn toggle(
        text: impl IntoText,
        get: impl Fn(&World) -> bool + Send + Sync + 'static,
        set: impl Fn(&mut World, bool) + Send + Sync + 'static,
    ) -> Self {
        Self::new(Kind::Toggle(Bound::new(get, set)), Some(constant(text)))
    }

    /// A value from 0 to 1. Keys move it in tenths, and the pointer in hundredths.
    pub fn slider(
        text: impl IntoText,
        get: impl Fn(&World) -> f32 + Send + Sync + 'static,
        set: impl Fn(&mut World, f32) + Send + Sync + 'static,
    ) -> Self {
        Self::new(Kind::Slider(Bound::new(get, set)), Some(constant(text)))
    }

    /// One of some options, by its index.
    pub fn choice(
        text: impl IntoText,
        options: impl IntoIterator<Item = impl IntoText>,
        get: impl Fn(&World) -> usize + Send + Sync + 'static,
        set: impl Fn(&mut World, usize) + Send + Sync + 'static,
    ) -> Self {
        Self::choice_among(options.into_iter().map(constant).collect(), get, set).with_text_from(constant(text))
    }

    /// A choice whose options may change their words.
    pub(in crate::ui) fn choice_among(
        options: Vec<Getter<Text>>,
        get: impl Fn(&World) -> usize + Send + Sync + 'static,
        set: impl Fn(&mut World, usize) + Send + Sync + 'static,
    ) -> Self {
        Self::new(Kind::Choice(options, Bound::new(get, set)), None)
    }

    /// Words that the player types, of at most that many characters. With a gamepad, up and down pick each letter.
    pub fn field(
        text: impl IntoText,
        max_length: usize,
        get: impl Fn(&World) -> String + Send + Sync + 'static,
        set: impl Fn(&mut World, String) + Send + Sync + 'static,
    ) -> Self {
        Self::new(Kind::Field { max_length, value: Bound::new(get, set) }, Some(constant(text)))
    }

    /// Shows an action's button, and lets the player press another. It says so if another action has the same one.
    pub fn rebind(text: impl IntoText, action: &str) -> Self {
        Self::new(Kind::Rebind(action.into()), Some(constant(text)))
    }

    /// Widgets side by side.
    pub fn row(widgets: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Kind::Row, widgets)
    }

    /// Widgets one above the other, as in a row.
    pub fn column(widgets: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Kind::Column, widgets)
    }

    /// A column that shows that many rows at a time, and scrolls.
    pub fn list(rows: usize, widgets: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Kind::List(rows.max(1)), widgets)
    }

    /// Has it close its menu when it is picked, before its closure is called.
    pub fn closing(self) -> Self {
        Self { closes: true, ..self }
    }

    /// Greys it out and skips it while the condition is false. For a row, a column or a list, that goes for all in it.
    pub fn enabled_if(self, condition: impl Fn(&World) -> bool + Send + Sync + 'static) -> Self {
        Self { is_enabled: Some(Arc::new(condition)), ..self }
    }

    /// Leaves it out, with all that is in it, while the condition is false. The others close up.
    pub fn shown_if(self, condition: impl Fn(&World) -> bool + Send + Sync + 'static) -> Self {
        Self { is_present: Some(Arc::new(condition)), ..self }
    }

    /// Calls a closure whenever it gets the focus, as to describe an item in a label.
    pub fn on_focus<R: Outcome>(self, focused: impl Fn(&mut World) -> R + Send + Sync + 'static) -> Self {
        Self { on_focus: Some(callback(focused)), ..self }
    }

    /// Gives a button further words at its right end, such as a price. They are asked for in each step.
    pub fn with_detail<T: IntoText>(self, text: impl Fn(&World) -> T + Send + Sync + 'static) -> Self {
        Self { detail: Some(Arc::new(move |world| Text::of(text(world)))), ..self }
    }

    /// Gives it the focus when its menu opens. Otherwise the first one that is enabled has it.
    pub fn focused(self) -> Self {
        Self { starts_focused: true, ..self }
    }

    /// Asks for its words in each step, as for a price or a count.
    pub fn with_text<T: IntoText>(self, text: impl Fn(&World) -> T + Send + Sync + 'static) -> Self {
        self.with_text_from(Arc::new(move |world| Text::of(text(world))))
    }

    fn with_text_from(self, text: Getter<Text>) -> Self {
        Self { text: Some(text), ..self }
    }

    /// Has it send a [game event](crate::Event::Game) of that name whenever it is picked or changed, for all to hear.
    /// The event's value is that of a toggle, a slider or a choice. The object with its words gets the name too.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

impl Kind {
    /// Whether it can have the focus.
    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Button(_)) || self.has_control()
    }

    /// Whether it has its words on the left, and something to change on the right.
    pub fn has_control(&self) -> bool {
        matches!(self, Self::Toggle(_) | Self::Slider(_) | Self::Choice(..) | Self::Field { .. } | Self::Rebind(_))
    }

    /// The axis along which it lays out its children, if it can have any.
    pub fn axis(&self) -> Option<usize> {
        match self {
            Self::Row => Some(0),
            Self::Column | Self::List(_) => Some(1),
            _ => None,
        }
    }
}

impl fmt::Debug for Widget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Widget").field("name", &self.name).field("children", &self.children).finish_non_exhaustive()
    }
}
