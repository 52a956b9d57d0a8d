//! The name of a box or a body, as a word that is copied and compared without its text.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

static BUILT_IN: [&str; 4] = ["body", "ladder", "one_way", "solid"];

/// Each spelling is stored once and never freed. Only art names boxes, so a running game adds none.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct PartName(&'static &'static str);

impl PartName {
    pub const BODY: Self = Self(&BUILT_IN[0]);
    pub const ONE_WAY: Self = Self(&BUILT_IN[2]);
    pub const SOLID: Self = Self(&BUILT_IN[3]);

    pub fn new(text: &str) -> Self {
        static KNOWN: Mutex<BTreeMap<&str, PartName>> = Mutex::new(BTreeMap::new());
        if let Some(name) = BUILT_IN.iter().find(|name| **name == text) {
            return Self(name);
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(text).copied().unwrap_or_else(|| {
            let text: &str = String::from(text).leak();
            *known.entry(text).or_insert(Self(Box::leak(Box::new(text))))
        })
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl PartialEq for PartName {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// Alphabetical, so that no address reaches the simulation.
impl Ord for PartName {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Names are short and differ early, so a loop beats a call to `memcmp`.
        if self == other { Ordering::Equal } else { self.0.bytes().cmp(other.0.bytes()) }
    }
}

impl PartialOrd for PartName {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::PartName;

    #[test]
    fn names_compare_as_their_text_does() {
        let texts = ["sword", "body", "", "hurt", "solid", "hurt2", "é", "hurt", "body"];
        for (a, b) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
            assert_eq!(PartName::new(a).cmp(&PartName::new(b)), a.cmp(b));
            assert_eq!(PartName::new(a) == PartName::new(b), a == b);
        }
        assert_eq!(PartName::new("one_way"), PartName::ONE_WAY);
    }
}
