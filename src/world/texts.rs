//! Keeps a world's text objects up to date with its language, the player's buttons and its files, and reveals them.

use std::sync::Arc;

use super::id::Id;
use super::objects::Objects;
use super::text::TextContext;
use super::timing::Timing;
use crate::assets::Assets;
use crate::base::error::Log;
use crate::base::name::Name;
use crate::input::Input;

#[derive(Clone, Default)]
pub(super) struct Texts {
    /// The language that the game or the player has chosen. It is empty until then.
    pub language: Name,
    /// The text objects that take part in this step, as the movement pass found them.
    pub in_step: Vec<Id>,
    /// A world with no text never makes one.
    context: Option<Arc<TextContext>>,
}

impl Texts {
    /// The context as things are now. It is the same one for as long as nothing in it has changed.
    pub fn context(&self, assets: &Assets, input: &Input, log: &Log) -> Arc<TextContext> {
        TextContext::current(self.context.as_ref(), assets, input, &self.language, log)
    }

    /// The same, and it is kept for the next call.
    pub fn kept_context(&mut self, assets: &Assets, input: &Input, log: &Log) -> Arc<TextContext> {
        let context = self.context(assets, input, log);
        self.context.insert(context).clone()
    }

    /// For when the world has files that the context cannot know of.
    pub fn forget_context(&mut self) {
        self.context = None;
    }

    /// Ends a step for its text objects.
    pub fn end_step(&mut self, context: &Arc<TextContext>, objects: &mut Objects, timing: &Timing) {
        for id in self.in_step.drain(..) {
            let Some(object) = objects.index_of(id).map(|index| objects.entry_mut(index)) else { continue };
            let is_running = !timing.is_frozen || object.fixed_to_screen;
            let Some(text) = object.as_text_mut() else { continue };
            text.set_context(context);
            if is_running {
                text.advance(timing.tick.duration());
            }
        }
    }
}

/// Gives all text objects that context at once, for a change that may come between steps.
pub(super) fn set_context_of_all(objects: &mut Objects, context: &Arc<TextContext>) {
    for index in 0..objects.entries().len() {
        if let Some(text) = objects.entry_mut(index).as_text_mut() {
            text.set_context(context);
        }
    }
}
