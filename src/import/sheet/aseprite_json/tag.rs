//! One entry of `meta.frameTags`.

use std::num::NonZeroU32;

use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::sheet::aseprite::marks;
use crate::import::sheet::aseprite::nesting::{Nesting, Playback};
use crate::import::sheet::draft::{AnimationDraft, Step};
use crate::import::sheet::native;
use crate::model::sprite::Direction;

pub(super) struct Tag {
    pub name: Name,
    /// Its first and last frames within its sprite. `from` is never after `to`.
    pub from: u32,
    pub to: u32,
    /// Its animation, with no frames yet.
    pub animation: AnimationDraft,
}

impl Tag {
    pub fn read(record: &Record<'_>) -> Outcome<Self> {
        let name = Name::from(&*record.need("name")?.text()?);
        let (from, to) = (record.need("from")?.count()?, record.need("to")?.count()?);
        if from > to {
            let problem = record.place().error(format!("tag `{name}` runs from frame {from} back to {to}"));
            return Err(problem.with_help("swap them, and set `direction` to `reverse`"));
        }
        let mut animation = AnimationDraft::new(name.clone(), [], record.place());
        animation.direction = record.read("direction", native::direction)?.unwrap_or(Direction::Forward);
        animation.repeat = record.read("repeat", Node::count)?.and_then(NonZeroU32::new);
        if let Some(data) = record.get("data") {
            marks::add_tag_text(&mut animation, &data.text_or_json()?, &data.place());
        }
        Ok(Self { name, from, to, animation })
    }

    pub fn playback(&self) -> Playback {
        Playback { from: self.from, to: self.to, direction: self.animation.direction, repeat: self.animation.repeat }
    }

    /// Its animation, on the frames of the sheet from `first` on. `numbers` holds their numbers within the sprite.
    pub fn over(&self, first: usize, numbers: &[u32], nesting: &Nesting) -> Outcome<AnimationDraft> {
        let about = |error: Diagnostic| self.animation.place.mark(error.about(format!("tag `{}`", self.name)));
        let steps = nesting.steps(&self.playback(), numbers).map_err(about)?;
        let steps = steps.into_iter().map(|index| Step::plain(first + index)).collect();
        Ok(AnimationDraft { steps, is_tag: true, ..self.animation.clone() })
    }
}
