//! Checking the names that game code has asked for against those that the world has.

use super::World;
use super::physics::ask_for_compared_parts;
use crate::base::error::NameKind;
use crate::collide::Mask;

/// While some name has yet to match, the world is searched for it once in this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 120;
/// A prime, so that aligned addresses spread evenly.
const TABLES_REMEMBERED: usize = 61;

const BUILT_IN_LAYERS: [&str; 4] = ["body", "ladder", "one_way", "solid"];
const BUILT_IN_TAGS: [&str; 2] = ["layer", "level"];

impl World {
    pub(super) fn check_names_when_due(&self) {
        let vocabulary = self.log.vocabulary();
        ask_for_compared_parts(vocabulary);
        if vocabulary.has_new_unmatched() || self.ticks.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.check_names();
        }
    }

    /// Reports the names that look mistyped. It costs nothing once all have matched.
    pub(super) fn check_names(&self) {
        let vocabulary = self.log.vocabulary();
        if vocabulary.has_unmatched() {
            self.list_names(|kind, name| {
                if vocabulary.has_unmatched_of(kind) {
                    vocabulary.learn(kind, name);
                }
            });
            self.log.report_typos();
        }
    }

    /// Gives all the names that it has now, with repeats.
    fn list_names(&self, mut found: impl FnMut(NameKind, &str)) {
        for layer in BUILT_IN_LAYERS {
            found(NameKind::Layer, layer);
        }
        for tag in BUILT_IN_TAGS {
            found(NameKind::Tag, tag);
        }
        for (action, _) in self.input.bindings() {
            found(NameKind::Event, action);
        }
        for name in self.behaviors.names() {
            found(NameKind::Behavior, name);
        }
        // Many objects share a table of animations. A few are remembered, as a set would allocate.
        let mut tables_seen = [0; TABLES_REMEMBERED];
        for object in self.objects() {
            if !object.name().is_empty() {
                found(NameKind::Object, object.name());
            }
            for tag in object.tags() {
                found(NameKind::Tag, tag);
            }
            for layer in object.masks().flat_map(Mask::layers) {
                found(NameKind::Layer, layer);
            }
            let Some(playhead) = object.playhead() else { continue };
            let table = playhead.table_address();
            if std::mem::replace(&mut tables_seen[table % TABLES_REMEMBERED], table) == table {
                continue;
            }
            for name in playhead.box_names() {
                found(NameKind::Layer, name);
            }
            playhead.for_each_event(|name| found(NameKind::Event, name));
        }
    }
}
