//! Checks the names that game code has asked for against those that the world has, to find typing mistakes.

use super::objects::Objects;
use super::touch::check_compared_names;
use crate::base::error::{Log, NameKind};
use crate::collide::Mask;
use crate::input::Input;

/// While some name has yet to match, the world is searched for it once in this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 120;
/// A prime, so that aligned addresses spread evenly.
const TABLES_REMEMBERED: usize = 61;

const BUILT_IN_LAYERS: [&str; 4] = ["body", "ladder", "one_way", "solid"];
const BUILT_IN_TAGS: [&str; 2] = ["layer", "level"];

/// The parts of a world that have names, and the log that knows which names have been asked for.
pub(super) struct NameCheck<'a> {
    pub objects: &'a Objects,
    pub input: &'a Input,
    pub log: &'a Log,
}

impl NameCheck<'_> {
    /// Runs the check at the end of the step of that number, if a new name has been asked for or it is due again.
    pub fn run_if_due<'n>(&self, ticks: u64, behavior_names: impl Iterator<Item = &'n str>) {
        check_compared_names(self.log.vocabulary());
        if self.log.vocabulary().has_new_unmatched() || ticks.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.run(behavior_names);
        }
    }

    /// Reports the names that look mistyped. It costs nothing once all have matched.
    pub fn run<'n>(&self, behavior_names: impl Iterator<Item = &'n str>) {
        let vocabulary = self.log.vocabulary();
        if vocabulary.has_unmatched() {
            self.list_names(behavior_names, |kind, name| {
                if vocabulary.has_unmatched_of(kind) {
                    vocabulary.learn(kind, name);
                }
            });
            self.log.report_typos();
        }
    }

    /// Calls `found` with each name that the world has now, with repeats.
    fn list_names<'n>(&self, behavior_names: impl Iterator<Item = &'n str>, mut found: impl FnMut(NameKind, &str)) {
        for layer in BUILT_IN_LAYERS {
            found(NameKind::Layer, layer);
        }
        for tag in BUILT_IN_TAGS {
            found(NameKind::Tag, tag);
        }
        for (action, _) in self.input.bindings() {
            found(NameKind::Event, action);
        }
        for name in behavior_names {
            found(NameKind::Behavior, name);
        }
        // Many objects share a table of animations. A few tables are remembered in an array, as a set would allocate.
        let mut tables_seen = [0; TABLES_REMEMBERED];
        for object in self.objects.iter() {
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
