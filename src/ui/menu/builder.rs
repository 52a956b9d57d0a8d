//! A menu as a game describes it.

use std::fmt;

use super::running;
use super::state::Settings;
use super::widget::{Kind, Widget};
use crate::ui::outcome::{Outcome, callback};
use crate::{Id, Rect, World, vec2};

/// A column of [widgets](Widget) on a panel, which the keyboard, gamepads, the mouse and touch all work.
///
/// Menus stack. Only the one that was opened last gets input, and the game gets none.
///
/// ```
/// # use kineo::prelude::*;
/// use kineo::ui::{Menu, Widget};
///
/// let mut world = World::new(320, 180);
/// let pause = Menu::new([
///     Widget::heading("Paused"),
///     Widget::button("Resume", |_| ()).closing(),
///     Widget::button("Options", |world| Menu::options(world).open(world)),
///     Widget::button("Quit", World::quit),
/// ]);
/// pause.pausing().open(&mut world);
/// assert!(world.frozen);
/// world.step(&Tick::hz(60).tapping_button(Key::Enter));
/// assert!(!world.frozen);
/// ```
#[derive(Clone)]
#[must_use = "a menu shows nothing until it is opened"]
pub struct Menu {
    widgets: Vec<Widget>,
    /// What stays last when others are added.
    footer: Vec<Widget>,
    settings: Settings,
}

impl Menu {
    /// A menu in the middle of the screen. It scrolls if it is higher than that, and going back closes it.
    pub fn new(widgets: impl IntoIterator<Item = Widget>) -> Self {
        let settings = Settings { anchor: vec2(0.5, 0.5), area: None, has_panel: true, pauses: false, on_back: None };
        Self { widgets: widgets.into_iter().collect(), footer: Vec::new(), settings }
    }

    /// Adds a widget. In a ready-made menu it comes before the last buttons.
    pub fn with(mut self, widget: Widget) -> Self {
        self.widgets.push(widget);
        self
    }

    pub(in crate::ui) fn with_footer(self, footer: impl IntoIterator<Item = Widget>) -> Self {
        Self { footer: footer.into_iter().collect(), ..self }
    }

    /// Moves it on the screen: 0, 0 is the top left and 1, 1 the bottom right. It keeps a few pixels from the edges.
    pub fn anchored(mut self, x: f32, y: f32) -> Self {
        self.settings.anchor = vec2(x, y);
        self
    }

    /// Keeps it inside that part of the screen, to which it is then [anchored](Self::anchored).
    pub fn within(mut self, area: Rect) -> Self {
        self.settings.area = Some(area);
        self
    }

    /// Shows its words straight over the game, with an outline, as on a title screen.
    pub fn without_panel(mut self) -> Self {
        self.settings.has_panel = false;
        self
    }

    /// Has it darken and [freeze](World::frozen) the game for as long as it is open.
    pub fn pausing(mut self) -> Self {
        self.settings.pauses = true;
        self
    }

    /// Calls a closure when the player goes back, and stays open. With `|_| ()`, the player must pick something.
    pub fn on_back<R: Outcome>(mut self, back: impl Fn(&mut World) -> R + Send + Sync + 'static) -> Self {
        self.settings.on_back = Some(callback(back));
        self
    }

    /// Shows it over all other menus. It returns a [group](crate::GameObject2D::group), which can be moved and faded.
    /// Despawning that closes the menu.
    pub fn open(&self, world: &mut World) -> Id {
        let heading = self.widgets.first().filter(|first| matches!(first.kind, Kind::Heading));
        let rest = self.widgets[usize::from(heading.is_some())..].iter().chain(&self.footer);
        let body = Widget::list(usize::MAX, rest.cloned());
        running::open(world, Widget::column(heading.cloned().into_iter().chain([body])), self.settings.clone())
    }

    /// Closes every menu that is open.
    pub fn close_all(world: &mut World) {
        running::close_all(world);
    }
}

impl fmt::Debug for Menu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.widgets.iter().chain(&self.footer)).finish()
    }
}
