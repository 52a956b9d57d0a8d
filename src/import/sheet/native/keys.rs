//! The keys at the root of a native descriptor.

use super::details;
use crate::base::error::nearest;
use crate::import::document::{Node, Record};

pub(super) const KEYS: [&str; 6] = ["version", "image", "source", "grid", "color_key", "faces"];
pub(super) const LISTS: [(&str, &str); 2] = [("frames", "frame"), ("animations", "animation")];

/// Every key that the root of a JSON descriptor takes.
pub(crate) fn root_keys() -> impl Iterator<Item = &'static str> {
    let lists = LISTS.into_iter().chain(details::LISTS).map(|(plural, _)| plural);
    KEYS.into_iter().chain(details::KEYS).chain(lists)
}

/// An unknown key of the root that is probably a misspelling of `key`.
pub(super) fn misspelling<'a>(root: &Record<'a>, key: &str) -> Option<Node<'a>> {
    let is_typo = |node: &&Node<'a>| {
        !node.is(key) && !node.key().starts_with(['$', '_', '/']) && nearest(&node.key(), root_keys()) == Some(key)
    };
    root.members().iter().take(64).find(is_typo).copied()
}
