//! What a game gives a text object to say.

use std::fmt::{self, Write};

use crate::base::name::Name;

/// Words with markup, or the key of a translated string, and the values to put into them.
///
/// Plain words need no `Text`: whatever has `Display` can be shown as it is.
///
/// ```
/// # use kineo::prelude::*;
/// use kineo::Text;
///
/// let mut world = World::new(320, 180);
/// let hint = Text::markup("[wave]Run[/wave], {$name}! Press [button=jump/].").with("name", "[Zed]");
/// let hint = world.spawn(GameObject2D::text(hint));
/// assert_eq!(world[hint].shown_text(), Some("Run, [Zed]! Press Space."));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub(crate) wording: Wording,
    pub(crate) values: Vec<(Name, Text)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Wording {
    Plain(String),
    Markup(String),
    Translated { key: String, otherwise: Option<Box<Text>> },
}

impl Default for Wording {
    fn default() -> Self {
        Self::Plain(String::new())
    }
}

impl Text {
    /// Words with tags such as `[color=gold]` and `[button=jump/]`, and with `{$name}` where a value goes.
    ///
    /// Pass what a player has typed to [`with`](Self::with), and never as a part of `source`.
    pub fn markup(source: impl Into<String>) -> Self {
        Self { wording: Wording::Markup(source.into()), values: Vec::new() }
    }

    /// The string with that key in `assets/strings/`, which may have markup. It follows the world's
    /// [language](crate::World::set_language).
    pub fn translated(key: impl Into<String>) -> Self {
        Self { wording: Wording::Translated { key: key.into(), otherwise: None }, values: Vec::new() }
    }

    /// Gives the value of `{$name}`. It is shown as it is, and never read as markup. A number can choose a plural.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl IntoText) -> Self {
        self.values.retain(|(known, _)| known != name);
        self.values.push((name.into(), Self::of(value)));
        self
    }

    /// Says what a [translated](Self::translated) text shows in a language that lacks its key.
    #[must_use]
    pub fn or(mut self, text: impl IntoText) -> Self {
        if let Wording::Translated { otherwise, .. } = &mut self.wording {
            *otherwise = Some(Box::new(Self::of(text)));
        }
        self
    }

    /// Plain words as a `Text`, to keep beside others. A `Text` stays as it is.
    pub fn of(text: impl IntoText) -> Self {
        let mut result = Self::default();
        text.store_in(&mut result);
        result
    }
}

/// What a text object can show: a [`Text`], or anything with `Display`, which is shown as it is.
pub trait IntoText {
    /// Replaces `text` with this. Plain words use its memory again.
    fn store_in(self, text: &mut Text);
}

impl IntoText for Text {
    fn store_in(self, text: &mut Text) {
        *text = self;
    }
}

impl<T: fmt::Display> IntoText for T {
    fn store_in(self, text: &mut Text) {
        store_plain(&self, text);
    }
}

fn store_plain(words: &dyn fmt::Display, text: &mut Text) {
    let mut buffer = if let Wording::Plain(old) = std::mem::take(&mut text.wording) { old } else { String::new() };
    buffer.clear();
    // Writing to a `String` fails only if the caller's `Display` does, which leaves what it had written.
    let _ = write!(buffer, "{words}");
    text.wording = Wording::Plain(buffer);
    text.values.clear();
}
