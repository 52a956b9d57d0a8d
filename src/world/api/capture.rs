//! Giving the input to one screen at a time.

use crate::input::Input;
use crate::world::id::Id;
use crate::world::state::World;

impl World {
    /// Takes the input away from the game until `owner` is despawned, as each [`Menu`](crate::ui::Menu) does.
    ///
    /// Meanwhile no action of [`input`](Self::input) is held or pressed, and the touch controls are hidden. Only the object
    /// that captured it last can [read](Self::read_captured_input) it. What is pressed meanwhile does not count
    /// afterwards, so the press that closes a menu does not make the hero jump.
    pub fn capture_input(&mut self, owner: Id) {
        self.captures.push(owner, &mut self.input);
    }

    /// Gives the input back before `owner` is despawned, from the next step on.
    pub fn release_input(&mut self, owner: Id) {
        self.captures.release(owner);
    }

    /// The object that has [captured](Self::capture_input) the input last, if any has it.
    pub fn input_owner(&self) -> Option<Id> {
        self.captures.top(&self.objects)
    }

    /// Calls `read` with the real input, if `owner` has had it since this step began.
    pub fn read_captured_input<T>(&mut self, owner: Id, read: impl FnOnce(&Input) -> T) -> Option<T> {
        self.captures.is_reader(owner).then(|| self.input.uncovered(read))
    }
}
