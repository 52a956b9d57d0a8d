//! Works out how large each widget of a menu is, and where it goes.

use super::tree::Tree;
use super::widget::Kind;
use crate::ui::parts::{self, rect};
use crate::ui::skin::Skin;
use crate::{Rect, Vec2, World, vec2};

/// Between the widgets of a row, and between a list and its scroll bar.
const COLUMN_GAP: f32 = 2.0;
const MIN_THUMB_LENGTH: f32 = 6.0;

pub(super) struct Layout<'a> {
    pub world: &'a mut World,
    pub skin: &'a Skin,
    pub tree: &'a mut Tree,
}

impl Layout<'_> {
    fn gap(&self, axis: usize) -> f32 {
        if axis == 0 { COLUMN_GAP } else { self.skin.theme.row_gap as f32 }
    }

    /// The room that a list's scroll bar takes, which is none if it does not scroll.
    fn bar_room(&self, list: usize) -> f32 {
        let bar = self.tree[list].scroll.bar.filter(|_| self.tree[list].scroll.max_first > 0);
        bar.map_or(0.0, |[track, _]| self.world[track].size().x + COLUMN_GAP)
    }

    /// Sets the size of a node and of all in it. Words are wrapped, and lists scroll, to stay within `room`.
    pub fn measure(&mut self, index: usize, room: Vec2) {
        let widget = self.tree[index].widget.clone();
        let Some(axis) = widget.kind.axis() else {
            self.tree[index].size = self.tree[index].row.measure(self.world, self.skin, &widget, room.x);
            return;
        };
        let children = self.tree[index].children.clone();
        let gap = self.gap(axis);
        let is_list = matches!(widget.kind, Kind::List(_));
        if axis == 1 {
            self.line_up_controls(&children);
        }
        let mut size = Vec2::ZERO;
        for (place, &child) in children.iter().enumerate() {
            let mut left = room - Vec2::X * self.bar_room(index);
            // The children of a row share its width, and each of a column's gets the height that is left.
            if !is_list {
                left[axis] = (left[axis] - size[axis]) / if axis == 0 { (children.len() - place) as f32 } else { 1.0 };
            }
            self.measure(child, left.floor());
            size[axis] += self.tree[child].size[axis] + gap;
            size[1 - axis] = size[1 - axis].max(self.tree[child].size[1 - axis]);
        }
        size[axis] = (size[axis] - gap).max(0.0);
        if axis == 1 {
            size.x = size.x.max(self.line_up_rows(&children, room.x - self.bar_room(index)));
        }
        if let Kind::List(rows) = widget.kind {
            let heights = || children.iter().map(|&child| self.tree[child].size.y);
            let first_count = count_fitting(heights().take(rows), gap, room.y);
            // It is as high as its first rows, or as its highest.
            size.y = heights().take(first_count).map(|height| height + gap).sum::<f32>() - gap;
            size.y = heights().fold(size.y.max(0.0), f32::max);
            self.tree[index].scroll.max_first = children.len() - count_fitting(heights().rev(), gap, size.y);
            size.x += self.bar_room(index);
        }
        self.tree[index].size = size;
    }

    fn line_up_controls(&mut self, column: &[usize]) {
        let widest = column.iter().filter_map(|&it| self.tree[it].row.width_to_share(self.world)).fold(0.0, f32::max);
        for &index in column {
            let row = &mut self.tree[index].row;
            row.shared_width = row.width_to_share(self.world).map_or(0.0, |_| widest);
        }
    }

    /// Makes a grid of the rows in a column that have the same number of widgets, if that fits. Returns the widest row's width.
    fn line_up_rows(&mut self, column: &[usize], room: f32) -> f32 {
        let mut rows =
            Vec::from_iter(column.iter().copied().filter(|&it| matches!(self.tree[it].widget.kind, Kind::Row)));
        let mut widest = 0.0_f32;
        while let Some(&first) = rows.first() {
            let count = self.tree[first].children.len();
            let alike = Vec::from_iter(rows.extract_if(.., |row| self.tree[*row].children.len() == count));
            let width_at = |place: usize| {
                alike.iter().map(|&row| self.tree[self.tree[row].children[place]].size.x).fold(0.0, f32::max)
            };
            let widths = Vec::from_iter((0..count).map(width_at));
            let total = widths.iter().map(|width| width + COLUMN_GAP).sum::<f32>() - COLUMN_GAP;
            for &row in alike.iter().filter(|_| (0.0..=room).contains(&total)) {
                for (place, &width) in widths.iter().enumerate() {
                    let child = self.tree[row].children[place];
                    self.tree[child].size.x = width;
                }
                self.tree[row].size.x = total;
                widest = widest.max(total);
            }
        }
        widest
    }

    /// Scrolls the lists that a widget is in, so that it shows. Call it between measuring and arranging.
    pub fn scroll_to(&mut self, widget: usize) {
        for (list, place) in Vec::from_iter(self.tree.ancestors(widget)) {
            let node = &self.tree[list];
            let heights = node.children[..=place].iter().rev().map(|&child| self.tree[child].size.y);
            let earliest = place + 1 - count_fitting(heights, self.gap(1), node.size.y);
            // Labels above the first thing to pick, or below the last, come into view with it.
            let has_more = |others: &[usize]| {
                others.iter().any(|&it| self.tree.can_focus(it) || !self.tree[it].children.is_empty())
            };
            let wanted = match (has_more(&node.children[..place]), has_more(&node.children[place + 1..])) {
                (false, _) => 0,
                (true, false) => usize::MAX,
                (true, true) => node.scroll.shown.start,
            };
            self.tree[list].scroll.shown.start = wanted.clamp(earliest, place);
        }
    }

    /// Sets the area of a node and of all in it.
    pub fn arrange(&mut self, index: usize, area: Rect, is_shown: bool) {
        self.tree[index].area = area;
        self.tree[index].is_shown = is_shown;
        let Some(axis) = self.tree[index].widget.kind.axis() else { return };
        let children = self.tree[index].children.clone();
        let gap = self.gap(axis);
        let length = |tree: &Tree, child: &usize| tree[*child].size[axis];
        let first = self.tree[index].scroll.shown.start.min(self.tree[index].scroll.max_first);
        let count = match self.tree[index].widget.kind {
            Kind::List(_) => count_fitting(children[first..].iter().map(|it| length(self.tree, it)), gap, area.height),
            _ => children.len(),
        };
        self.tree[index].scroll.shown = first..first + count;

        // The widgets of a row share the width that it has to spare.
        let grows = |tree: &Tree, child: &usize| {
            axis == 0 && !matches!(tree[*child].widget.kind, Kind::Space(_) | Kind::Picture(_))
        };
        let growing = children.iter().filter(|child| grows(self.tree, child)).count();
        let used: f32 = children.iter().map(|child| self.tree[*child].size.x + gap).sum();
        let spare = (area.width + gap - used).max(0.0) / growing.max(1) as f32;
        let mut start = area.min();
        if axis == 0 && growing == 0 {
            start.x += (spare / 2.0).floor();
        }
        start[axis] -= children[..first].iter().map(|child| length(self.tree, child) + gap).sum::<f32>();
        for (place, child) in children.iter().enumerate() {
            let mut size = area.size() - Vec2::X * self.bar_room(index);
            size[axis] = length(self.tree, child) + if grows(self.tree, child) { spare } else { 0.0 };
            let own = Rect::between(start.round(), (start + size).round());
            self.arrange(*child, own, is_shown && (first..first + count).contains(&place));
            start[axis] += size[axis] + gap;
        }
        self.show_bar(index);
    }

    fn show_bar(&mut self, list: usize) {
        let node = &self.tree[list];
        let Some([track, thumb]) = node.scroll.bar else { return };
        let is_visible = node.is_shown && node.scroll.max_first > 0;
        let width = self.world[track].size().x;
        let area = Rect { x: node.area.max().x - width, width, ..node.area };
        let share = 1.0 - node.scroll.max_first as f32 / node.children.len().max(1) as f32;
        let length = (area.height * share).round().max(MIN_THUMB_LENGTH);
        let progress = node.scroll.shown.start as f32 / node.scroll.max_first.max(1) as f32;
        let top = ((area.height - length) * progress).round();
        for (part, area) in [(track, area), (thumb, rect(area.min() + vec2(0.0, top), vec2(width, length)))] {
            self.world[part].visible = is_visible;
            parts::cover(self.world, part, area);
        }
    }
}

/// How many of those lengths fit in a row into `room`. That is at least one, if there are any.
fn count_fitting(lengths: impl Iterator<Item = f32>, gap: f32, room: f32) -> usize {
    let ends = lengths.scan(-gap, |end, length| {
        *end += gap + length;
        Some(*end)
    });
    ends.enumerate().take_while(|&(place, end)| place == 0 || end <= room).count()
}
