//! What the mouse or a finger does to a menu. A widget is picked when it is let go, so that a list can be dragged.

use super::tree::{ROOT, Tree};
use super::widget::Kind;
use crate::Vec2;
use crate::ui::controls::Controls;

/// A slider or a scroll bar can be grabbed from this many pixels away.
const REACH: f32 = 4.0;

/// What the pointer asks of its menu.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    Hover(usize),
    Pick(usize),
    /// A click on the left half of a choice's control.
    StepBack(usize),
    Slide(usize, f32),
    /// A finger has been lifted outside the menu.
    TapOutside,
}

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// It went down on that widget, or on none, and has not scrolled.
    Press(Option<usize>),
    Slider(usize),
    /// The rows of that list follow it.
    Rows(usize),
    Bar(usize),
}

#[derive(Clone, Default)]
pub(super) struct Pointer {
    /// Where the mouse was in the last step.
    last_mouse: Option<Vec2>,
    grip: Option<Grip>,
    /// Where it went down, or last scrolled a row.
    start: Vec2,
    /// Where it was last held. A finger has no position once it is lifted.
    position: Vec2,
    is_finger: bool,
}

impl Pointer {
    /// Forgets a press, for when another screen takes the input.
    pub fn let_go(&mut self) {
        *self = Self::default();
    }

    /// `controls` has its pointer in the menu's own pixels. This scrolls the lists itself.
    pub fn update(&mut self, tree: &mut Tree, controls: &Controls, row_height: f32) -> Option<Gesture> {
        let position = controls.pointer;
        let has_moved = !controls.is_finger && self.last_mouse.replace(position).is_some_and(|last| last != position);
        if controls.scroll != 0.0 {
            let list = list_at(tree, position).or_else(|| tree.scrolling_lists().next_back());
            tree.scroll(list?, controls.scroll as isize);
        }
        if controls.is_pointer_pressed {
            self.grip = Some(grip_at(tree, position));
            self.start = position;
            self.is_finger = controls.is_finger;
        }
        let Some(grip) = self.grip else { return widget_at(tree, position).filter(|_| has_moved).map(Gesture::Hover) };
        if controls.is_pointer_held || controls.is_pointer_pressed || !self.is_finger {
            self.position = position;
        }
        let gesture = self.drag(tree, grip, row_height);
        if controls.is_pointer_held {
            return gesture;
        }
        match self.grip.take()? {
            Grip::Press(Some(widget)) if widget_at(tree, self.position) == Some(widget) => {
                let control = tree[widget].row.control_area;
                let is_on_left = (control.x - REACH..control.center().x).contains(&self.position.x);
                let is_choice = matches!(tree[widget].widget.kind, Kind::Choice(..));
                Some(if is_choice && is_on_left { Gesture::StepBack(widget) } else { Gesture::Pick(widget) })
            }
            Grip::Press(None) if self.is_finger && !tree[ROOT].area.grown(2.0 * REACH).contains(self.position) => {
                Some(Gesture::TapOutside)
            }
            Grip::Slider(_) => gesture,
            _ => None,
        }
    }

    fn drag(&mut self, tree: &mut Tree, grip: Grip, row_height: f32) -> Option<Gesture> {
        let rows = ((self.start.y - self.position.y) / row_height).trunc();
        match grip {
            Grip::Press(widget) => {
                let Some(list) = list_at(tree, self.start).filter(|_| rows != 0.0) else {
                    return widget.map(Gesture::Hover);
                };
                self.grip = Some(Grip::Rows(list));
                return self.drag(tree, Grip::Rows(list), row_height);
            }
            Grip::Slider(slider) => {
                let area = tree[slider].row.control_area.grown(-REACH / 2.0);
                return Some(Gesture::Slide(slider, (self.position.x - area.x) / area.width));
            }
            Grip::Rows(list) => {
                tree.scroll(list, rows as isize);
                self.start.y -= rows * row_height;
            }
            Grip::Bar(list) => {
                let node = &tree[list];
                let first = (self.position.y - node.area.y) / node.area.height * (node.scroll.max_first + 1) as f32;
                tree.scroll(list, (first as isize).saturating_sub_unsigned(node.scroll.shown.start));
            }
        }
        None
    }
}

/// The widget at a point that can be picked, or could be if it were enabled.
fn widget_at(tree: &Tree, point: Vec2) -> Option<usize> {
    tree.indexes()
        .find(|&it| tree[it].is_shown && tree[it].widget.kind.is_interactive() && tree[it].area.contains(point))
}

/// The innermost list at a point that can scroll.
fn list_at(tree: &Tree, point: Vec2) -> Option<usize> {
    tree.scrolling_lists().rfind(|&list| tree[list].is_shown && tree[list].area.grown(REACH).contains(point))
}

fn grip_at(tree: &Tree, point: Vec2) -> Grip {
    let is_on_slider = |&widget: &usize| {
        let node = &tree[widget];
        matches!(node.widget.kind, Kind::Slider(_))
            && node.is_enabled
            && node.row.control_area.grown(REACH).contains(point)
    };
    let widget = widget_at(tree, point);
    let bar = list_at(tree, point).filter(|&list| widget.is_none() && point.x >= tree[list].area.max().x - 2.0 * REACH);
    bar.map(Grip::Bar).or(widget.filter(is_on_slider).map(Grip::Slider)).unwrap_or(Grip::Press(widget))
}
