//! Finds a conversation's place again in a node that has been edited.

use crate::model::dialogue::Instruction;

/// The index in `new` of what was at `index` in `old`.
///
/// If that has been changed beyond recognition, it goes by the nearest instruction before it that has not.
pub(super) fn relocate(old: &[Instruction], index: usize, new: &[Instruction]) -> usize {
    let find = |earlier: usize| {
        let candidates = (0..new.len()).filter(|&at| is_version_of(&old[earlier], &new[at]));
        Some(candidates.min_by_key(|at| at.abs_diff(earlier))? + index - earlier)
    };
    (0..old.len().min(index + 1)).rev().find_map(find).unwrap_or(index).min(new.len())
}

fn is_version_of(old: &Instruction, new: &Instruction) -> bool {
    use Instruction::*;
    match (old, new) {
        (Say(old), Say(new)) => old.is_version_of(new),
        (Offer { branches: old, .. }, Offer { branches: new, .. })
        | (PickOne { branches: old, .. }, PickOne { branches: new, .. }) => {
            old.iter().any(|old| new.iter().any(|new| old.line.is_version_of(&new.line)))
        }
        // These hold indexes, which say nothing of what they are.
        (GoTo(_) | If { .. }, _) => false,
        _ => old == new,
    }
}
