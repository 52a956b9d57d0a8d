//! The widgets of an open menu, in one list in which each comes before its children.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use super::row::Row;
use super::widget::{Getter, Kind, Widget};
use crate::{Id, Rect, Vec2, World};

pub(super) const ROOT: usize = 0;

#[derive(Clone)]
pub(super) struct Node {
    /// Its own `children` are empty.
    pub widget: Arc<Widget>,
    pub parent: Option<usize>,
    /// Those that are present.
    pub children: Vec<usize>,
    /// False while the game has it, or its container, left out.
    pub is_present: bool,
    /// The objects of a widget that is no container.
    pub row: Row,
    pub is_enabled: bool,
    /// The size that it needs.
    pub size: Vec2,
    /// Where it is in its menu, or would be if its list reached that far.
    pub area: Rect,
    /// False while it is scrolled out of its list.
    pub is_shown: bool,
    pub scroll: Scroll,
}

/// The state of a list.
#[derive(Clone, Default)]
pub(super) struct Scroll {
    /// The indexes, among its children, of those that show.
    pub shown: Range<usize>,
    /// The first of them when it is scrolled to its end. It is 0 if all fit.
    pub max_first: usize,
    /// Its track and its thumb.
    pub bar: Option<[Id; 2]>,
}

#[derive(Clone)]
pub(super) struct Tree(pub Vec<Node>);

impl Tree {
    pub fn new(root: Widget) -> Self {
        let mut tree = Self(Vec::new());
        tree.add(root, None);
        tree
    }

    fn add(&mut self, mut widget: Widget, parent: Option<usize>) -> usize {
        let index = self.0.len();
        let children = std::mem::take(&mut widget.children);
        self.0.push(Node {
            widget: Arc::new(widget),
            parent,
            children: Vec::new(),
            is_present: true,
            row: Row::default(),
            is_enabled: true,
            size: Vec2::ZERO,
            area: Rect::default(),
            is_shown: true,
            scroll: Scroll::default(),
        });
        self[index].children = children.into_iter().map(|child| self.add(child, Some(index))).collect();
        index
    }

    pub fn indexes(&self) -> Range<usize> {
        0..self.0.len()
    }

    /// Each container above a node, from the nearest, with the index among its children of the one that leads there.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        let chain = std::iter::successors(Some(index), |&node| self[node].parent);
        chain.filter_map(|node| {
            let parent = self[node].parent?;
            Some((parent, self[parent].children.binary_search(&node).ok()?))
        })
    }

    pub fn can_focus(&self, index: usize) -> bool {
        self[index].is_enabled && self[index].widget.kind.is_interactive()
    }

    /// The lists that have more than they show.
    pub fn scrolling_lists(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.indexes().filter(|&it| matches!(self[it].widget.kind, Kind::List(_)) && self[it].scroll.max_first > 0)
    }

    /// Scrolls a list by that many rows, and returns whether it has moved.
    pub fn scroll(&mut self, list: usize, rows: isize) -> bool {
        let Scroll { shown, max_first, .. } = &mut self[list].scroll;
        let first = shown.start.saturating_add_signed(rows).min(*max_first);
        std::mem::replace(&mut shown.start, first) != first
    }

    /// Asks the game which widgets are present, and which of those are enabled.
    pub fn ask_conditions(&mut self, world: &World) {
        let holds = |condition: &Option<Getter<bool>>| condition.as_ref().is_none_or(|condition| condition(world));
        for index in self.indexes() {
            let parent = self[index].parent;
            let is_present = parent.is_none_or(|it| self[it].is_present) && holds(&self[index].widget.is_present);
            let is_enabled = parent.is_none_or(|it| self[it].is_enabled) && holds(&self[index].widget.is_enabled);
            let node = &mut self[index];
            node.is_present = is_present;
            node.is_enabled = is_present && is_enabled;
            node.is_shown &= is_present;
            node.children.clear();
            if !is_present {
                node.scroll.max_first = 0;
            } else if let Some(parent) = parent {
                self[parent].children.push(index);
            }
        }
    }
}

impl Index<usize> for Tree {
    type Output = Node;

    fn index(&self, index: usize) -> &Node {
        &self.0[index]
    }
}

impl IndexMut<usize> for Tree {
    fn index_mut(&mut self, index: usize) -> &mut Node {
        &mut self.0[index]
    }
}
