//! The stack of objects, such as menus, that have taken the input away from the game.

use super::id::Id;
use super::objects::Objects;
use crate::base::digest::digest_fields;
use crate::input::Input;

#[derive(Clone, Default)]
pub(super) struct Captures {
    /// The last is on top.
    stack: Vec<Id>,
    /// The object that may read this step's input. It was on top when the step began, so no press is used twice.
    reader: Option<Id>,
}

digest_fields!(Captures: stack, reader);

impl Captures {
    /// Call it before the step's actions are read.
    pub fn begin_step(&mut self, objects: &Objects, input: &mut Input) {
        self.stack.retain(|&owner| objects.get(owner).is_some());
        self.reader = self.stack.last().copied();
        input.set_captured(self.reader.is_some());
    }

    pub fn push(&mut self, owner: Id, input: &mut Input) {
        self.release(owner);
        self.stack.push(owner);
        self.reader = None;
        input.set_captured(true);
    }

    /// The input stays hidden from the game for the rest of the step.
    pub fn release(&mut self, owner: Id) {
        self.stack.retain(|&other| other != owner);
        self.reader.take_if(|reader| *reader == owner);
    }

    pub fn is_reader(&self, owner: Id) -> bool {
        self.reader == Some(owner)
    }

    pub fn top(&self, objects: &Objects) -> Option<Id> {
        self.stack.iter().rev().copied().find(|&owner| objects.get(owner).is_some())
    }
}
