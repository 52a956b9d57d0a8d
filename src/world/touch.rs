//! An overlap between parts of two objects, as a game sees it.

use std::cell::RefCell;
use std::panic::Location;

use glam::Vec2;

use super::id::Id;
use crate::base::digest::digest_fields;
use crate::base::error::{NameKind, Vocabulary};
use crate::base::name::Name;

/// What bodies and tiles are called in a touch. Each is also the name of a collision layer.
pub(super) static BODY: Name = body_name();
pub(super) static SOLID: Name = Name::from_static(&"solid");
static ONE_WAY: Name = Name::from_static(&"one_way");
static LADDER: Name = Name::from_static(&"ladder");

#[inline(always)]
pub(super) const fn body_name() -> Name {
    Name::from_static(&"body")
}

/// The name of a body's or a tile's own layer, without allocating.
#[inline]
pub(super) fn built_in_name(layer: &str) -> Name {
    match layer {
        "solid" => SOLID.clone(),
        "one_way" => ONE_WAY.clone(),
        "ladder" => LADDER.clone(),
        _ => BODY.clone(),
    }
}

/// Two objects' boxes or bodies that overlap. A body is named `body`, `solid`, `one_way` or `ladder`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// One of the two objects.
    pub object: Id,
    /// The name of its box or body.
    pub part: Name,
    /// The other object.
    pub other: Id,
    /// The name of the other object's box or body.
    pub other_part: Name,
    /// When the touch begins, this points straight out of the side by which `object` came in. If neither moved into
    /// the other, and while the touch lasts, it is the direction in which `object` would leave `other` soonest.
    pub normal: Vec2,
    /// How far `object` would have to go along the normal to be clear. It is 0 if it passed through within the step.
    pub depth: f32,
}

digest_fields!(Touch: object, part, other, other_part, normal, depth);

impl Touch {
    /// The owners of the two boxes, in that order, if this is a touch between boxes of those names.
    ///
    /// `touch.between("sword", "hurt")` gives the attacker and the victim.
    #[track_caller]
    pub fn between(&self, part: &str, other_part: &str) -> Option<(Id, Id)> {
        if self.part == part && self.other_part == other_part {
            return Some((self.object, self.other));
        }
        if self.part == other_part && self.other_part == part {
            return Some((self.other, self.object));
        }
        remember_compared_names([part, other_part], Location::caller());
        None
    }

    /// The same touch with `me` as its `object`, if `me` is one of the two.
    pub fn seen_by(&self, me: Id) -> Option<Touch> {
        if self.object == me {
            return Some(self.clone());
        }
        (self.other == me).then(|| {
            let Self { object, part, other, other_part, normal, depth } = self.clone();
            Self { object: other, part: other_part, other: object, other_part: part, normal: -normal, depth }
        })
    }
}

const MAX_COMPARED_NAMES: usize = 64;

/// A name that [`Touch::between`] was given and that did not match, so it may be mistyped.
struct ComparedName {
    name: Box<str>,
    /// `None` once a world has checked the name.
    used_at: Option<&'static Location<'static>>,
}

thread_local! {
    /// A touch cannot reach its world, so the names wait here for the end of the step.
    static COMPARED_NAMES: RefCell<Vec<ComparedName>> = const { RefCell::new(Vec::new()) };
}

fn remember_compared_names(names: [&str; 2], used_at: &'static Location<'static>) {
    COMPARED_NAMES.with_borrow_mut(|compared| {
        for name in names {
            if let Some(known) = compared.iter_mut().find(|known| *known.name == *name) {
                known.used_at = Some(used_at);
            } else if compared.len() < MAX_COMPARED_NAMES {
                compared.push(ComparedName { name: name.into(), used_at: Some(used_at) });
            }
        }
    });
}

/// Checks for typing mistakes in the names that [`Touch::between`] has failed to match since the last call.
pub(super) fn check_compared_names(vocabulary: &Vocabulary) {
    COMPARED_NAMES.with_borrow_mut(|compared| {
        for ComparedName { name, used_at } in compared {
            if let Some(used_at) = used_at.take() {
                vocabulary.ask(NameKind::Layer, name, used_at);
            }
        }
    });
}
