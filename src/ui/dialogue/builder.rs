//! A conversation as a game describes it.

use super::offer::Offer;
use super::running::{self, Settings};
use crate::{Action, Behavior};

/// A node of the game's Yarn files, shown in a box with its speakers, their portraits and its choices.
///
/// The object that it is attached to hears its [commands](crate::Command), and the event `dialogue_ended`.
///
/// ```
/// # use kineo::prelude::*;
/// use kineo::ui::Dialogue;
///
/// # let mut world = World::new(320, 180);
/// let owl = world.spawn(GameObject2D::new(world.sheet("owl")?).at(200.0, 150.0));
/// world.attach(owl, Dialogue::new("Owl").offered_to("hero"));
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a dialogue does nothing until it is played or offered"]
pub struct Dialogue(Settings);

impl Dialogue {
    /// The node with that title in `assets/dialogue/`.
    pub fn new(title: &str) -> Self {
        Self(Settings { title: title.into(), pauses: false })
    }

    /// Has it [freeze](crate::World::frozen) the game while it lasts. Otherwise the game goes on, but gets no input.
    pub fn pausing(self) -> Self {
        Self(Settings { pauses: true, ..self.0 })
    }

    /// An action that shows it, and waits for its end.
    ///
    /// [Finishing](crate::World::finish) the action skips the rest as far as the next choice, but still sends its commands.
    pub fn play(self) -> Action {
        let open = Action::call(move |me, world| running::open(world, me, &self.0));
        let wait = Action::wait_until(|me, world| running::shown_for(world, me).is_none());
        open.then(wait).then(Action::call(running::skip_to_end)).named("dialogue")
    }

    /// A behaviour for a character. While the object of that name is near, a prompt shows over the character's head, and
    /// the action `talk` begins the dialogue. In a game with no such action, `up` does.
    pub fn offered_to(self, listener: &str) -> impl Behavior + use<> {
        Offer::new(self.0, listener)
    }
}
