//! The ready-made menus: options, controls, and a question to answer with yes or no.

use std::sync::Arc;

use super::controls::PREFIX;
use super::menu::{Getter, Menu, Widget};
use super::outcome::Outcome;
use super::words::{action_name, language_name, word};
use crate::{IntoText, Scaling, Text, World};

/// Gives a widget the built-in word with that key.
fn titled(key: &'static str, widget: Widget) -> Widget {
    widget.with_text(move |world| word(world, key))
}

fn back_button() -> Widget {
    titled("back", Widget::button("", |_| ()).closing())
}

impl Menu {
    /// The volumes, full screen, the scaling, the language if the game has several, and the [controls](Self::controls).
    /// Add the game's own options [`with`](Self::with) more widgets.
    ///
    /// This has the world [keep](World::keep_options) them. Call that in your set-up too, so that they hold from the start.
    pub fn options(world: &mut World) -> Self {
        world.keep_options();
        let scalings =
            ["scaling-whole", "scaling-fit"].map(|key| Arc::new(move |it: &World| word(it, key)) as Getter<Text>);
        let scaling = Widget::choice_among(
            scalings.into(),
            |world| usize::from(world.window.scaling == Scaling::Fit),
            |world, index| world.window.scaling = [Scaling::Whole, Scaling::Fit][index],
        );
        let menu = Self::new([
            titled("options", Widget::heading("")),
            titled("volume", Widget::slider("", |it| it.audio.volume, |it, to| it.audio.volume = to)),
            titled("music", Widget::slider("", |it| it.audio.music_volume, |it, to| it.audio.music_volume = to)),
            titled("sounds", Widget::slider("", |it| it.audio.effects_volume, |it, to| it.audio.effects_volume = to)),
            titled("fullscreen", Widget::toggle("", World::is_fullscreen, World::set_fullscreen)),
            titled("scaling", scaling),
        ]);
        let ask_to_reset = |world: &mut World| {
            let question = titled("reset-question", Widget::label(""));
            Self::asking(question, World::reset_options).open(world)
        };
        language_choice(world).into_iter().fold(menu, Self::with).with_footer([
            titled("controls", Widget::button("", |world| Self::controls(world).open(world))),
            titled("reset", Widget::button("", ask_to_reset)),
            back_button(),
        ])
    }

    /// A row to [rebind](Widget::rebind) each of the game's actions. The string `action-NAME` says what one is called.
    pub fn controls(world: &World) -> Self {
        let actions = world.input.bindings().map(|(action, _)| action).filter(|action| !action.starts_with(PREFIX));
        let rows = actions
            .map(String::from)
            .map(|action| Widget::rebind("", &action).with_text(move |world| action_name(world, &action)));
        Self::new([titled("controls", Widget::heading(""))].into_iter().chain(rows)).with_footer([back_button()])
    }

    /// Asks a question, and calls `yes` if the player agrees. Either answer closes it, and No has the focus.
    pub fn confirm<R: Outcome>(question: impl IntoText, yes: impl Fn(&mut World) -> R + Send + Sync + 'static) -> Self {
        Self::asking(Widget::label(question), yes)
    }

    fn asking<R: Outcome>(question: Widget, yes: impl Fn(&mut World) -> R + Send + Sync + 'static) -> Self {
        let answers = [titled("yes", Widget::button("", yes)), titled("no", Widget::button("", |_| ()).focused())];
        Self::new([question]).with_footer([Widget::space(3.0), Widget::row(answers.map(Widget::closing))])
    }
}

/// Only the chosen language shows, and that takes effect at once, so each is named in itself.
fn language_choice(world: &World) -> Option<Widget> {
    let codes = Arc::new(Some(world.languages()).filter(|codes| codes.len() > 1)?);
    let names = vec![Arc::new(language_name) as Getter<Text>; codes.len()];
    let known = codes.clone();
    let get = move |world: &World| known.iter().position(|code| *code == world.language()).unwrap_or(0);
    Some(titled("language", Widget::choice_among(names, get, move |world, index| world.set_language(&codes[index]))))
}
