//! Which widget a direction leads to.

use super::tree::{ROOT, Tree};

/// The widget that has the focus when a menu opens, or when the one that had it is disabled.
///
/// The focus stays in the same list or row if it can, so that one press too many does not pick the button that closes a shop.
pub(super) fn first(tree: &Tree, near: Option<usize>) -> Option<usize> {
    let open = || tree.indexes().filter(|&index| tree.can_focus(index));
    match near {
        Some(near) => std::iter::successors(tree[near].parent, |&it| tree[it].parent).find_map(|container| {
            let inside = open().filter(|&index| tree.ancestors(index).any(|(it, _)| it == container));
            inside.min_by_key(|&index| (index.abs_diff(near), index < near))
        }),
        None => open().find(|&index| tree[index].widget.starts_focused).or_else(|| open().next()),
    }
}

/// The next widget along an axis. It is in the nearest container that runs that way and has one.
pub(super) fn next(tree: &Tree, from: usize, axis: usize, is_forward: bool) -> Option<usize> {
    let mut containers =
        tree.ancestors(from).filter(|&(container, _)| tree[container].widget.kind.axis() == Some(axis));
    containers.find_map(|(container, place)| {
        let (before, after) = tree[container].children.split_at(place);
        enter_first_of(tree, if is_forward { &after[1..] } else { before }, from, axis, is_forward)
    })
}

/// The widget at the other end of the outermost container that runs along that axis, if that is another.
pub(super) fn wrapped(tree: &Tree, from: usize, axis: usize, is_forward: bool) -> Option<usize> {
    let containers = tree.ancestors(from).filter(|&(container, _)| tree[container].widget.kind.axis() == Some(axis));
    let container = containers.last().map_or(ROOT, |(container, _)| container);
    enter(tree, container, from, axis, is_forward)
        .filter(|&to| to != from && tree[container].widget.kind.axis() == Some(axis))
}

fn enter_first_of(tree: &Tree, nodes: &[usize], from: usize, axis: usize, is_forward: bool) -> Option<usize> {
    let enter = |&node: &usize| enter(tree, node, from, axis, is_forward);
    if is_forward { nodes.iter().find_map(enter) } else { nodes.iter().rev().find_map(enter) }
}

/// The widget in `node` that is reached first. Across the direction of travel, that is the one nearest to `from`.
fn enter(tree: &Tree, node: usize, from: usize, axis: usize, is_forward: bool) -> Option<usize> {
    let Some(own_axis) = tree[node].widget.kind.axis() else { return tree.can_focus(node).then_some(node) };
    if own_axis == axis {
        return enter_first_of(tree, &tree[node].children, from, axis, is_forward);
    }
    let distance = |index: usize| (tree[index].area.center() - tree[from].area.center())[own_axis].abs();
    let reached = tree[node].children.iter().filter_map(|&child| enter(tree, child, from, axis, is_forward));
    reached.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
