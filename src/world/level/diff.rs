//! Compares the objects of two versions of a level.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::current::{Maker, Placed, Spawned};
use crate::base::name::Name;
use crate::model::level::LevelObject;

/// For each object of the new version, its index among those of the old one.
///
/// Objects are matched by their ids, or by their contents and order in old maps that lack ids. The player's start is
/// matched whatever its id.
pub(super) fn pair_up(before: &[Placed<'_>], after: &[Placed<'_>]) -> Vec<Option<usize>> {
    let key = |object: &LevelObject| (!object.is_start()).then(|| object.id.clone());
    let mut unpaired: HashMap<Option<Name>, VecDeque<usize>> = HashMap::new();
    for (index, (_, object)) in before.iter().enumerate() {
        unpaired.entry(key(object)).or_default().push_back(index);
    }
    let mut take = |object: &LevelObject, must_be_equal: bool| {
        let candidates = unpaired.get_mut(&key(object))?;
        candidates.remove(candidates.iter().position(|&at| !must_be_equal || before[at].1 == object)?)
    };
    let equal: Vec<_> = after.iter().map(|(_, object)| take(object, true)).collect();
    equal.into_iter().zip(after).map(|(found, (_, object))| found.or_else(|| take(object, false))).collect()
}

/// Whether each object of the new version has to be spawned afresh. That goes too for one whose factory may have read an
/// edited object, such as its path, since a property refers to that.
pub(super) fn edited_objects(
    before: &[Placed<'_>],
    after: &[Placed<'_>],
    earlier: &[Option<usize>],
    spawned: &[Spawned],
) -> Vec<bool> {
    let differs = |index: usize| earlier[index].is_none_or(|at| before[at].1 != after[index].1);
    let mut edited: Vec<_> = (0..after.len()).map(differs).collect();

    let mut referrers: HashMap<&Name, Vec<usize>> = HashMap::new();
    for (index, (_, object)) in after.iter().enumerate() {
        for id in object.properties.references() {
            referrers.entry(id).or_default().push(index);
        }
    }
    let paired = BTreeSet::from_iter(earlier.iter().flatten().copied());
    let deleted = (0..before.len()).filter(|at| !paired.contains(at)).map(|at| &before[at].1.id);
    let mut waiting: Vec<_> =
        (0..after.len()).filter(|&at| edited[at]).map(|at| &after[at].1.id).chain(deleted).collect();
    while let Some(id) = waiting.pop() {
        for index in referrers.remove(id).unwrap_or_default() {
            edited[index] = true;
            waiting.push(&after[index].1.id);
        }
    }

    for (index, (_, object)) in after.iter().enumerate() {
        edited[index] = match earlier[index].map(|at| spawned[at].maker) {
            None | Some(Maker::FailedFactory) => true,
            Some(Maker::Conventions) => differs(index),
            Some(Maker::Factory) => edited[index] && !object.is_start(),
        };
    }
    edited
}
