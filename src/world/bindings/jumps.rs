//! Telling a jump from a move. What jumps is neither drawn on the way nor swept for touches, and nor is what follows
//! from it.

use super::{Link, Room};
use crate::world::{Attr, World};

/// A change of position up to this, in pixels, is a move however it was made: a platform that goes by whole pixels
/// still carries its riders.
const LONGEST_HOP: f64 = 2.0;
/// A formula has jumped if nearly all of its change is still in one half after the step has been halved this often.
const HALVINGS: u8 = 6;
const NEARLY_ALL: f64 = 0.8;

impl World {
    /// Sets an attribute to a value that it does not travel to.
    pub(crate) fn jump_attr(&mut self, attr: Attr, value: f64) {
        let Some(old) = attr.exactly(self) else { return };
        attr.set_exactly(self, value);
        if !self.would_show_as_jump(attr, value - old) {
            return;
        }
        if attr.axis().is_some() {
            self[attr.owner()].note_jump();
        } else if let Some(view) = attr.view().and_then(|number| self.views_mut().nth(number)) {
            view.note_jump();
        } else {
            self.bindings.jumped.insert(attr);
        }
    }

    /// Whether it makes any difference if that change of an attribute is a jump or a move.
    pub(super) fn would_show_as_jump(&self, attr: Attr, change: f64) -> bool {
        match attr.axis() {
            Some(_) => change.abs() > LONGEST_HOP,
            None => change.abs() > 1e-4 && (attr.view().is_some() || self.bindings.is_read(attr)),
        }
    }

    /// Whether any of those attributes has jumped in this step.
    pub(super) fn has_any_jumped(&self, attrs: &[Attr]) -> bool {
        attrs.iter().any(|attr| match (attr.axis(), attr.view()) {
            (Some(_), _) => self.get(attr.owner()).is_some_and(|object| !object.glides),
            (_, Some(number)) => self.views().nth(number).is_some_and(|view| view.has_jumped()),
            _ => self.bindings.jumped.contains(attr),
        })
    }

    /// The same for what places a child on its parent: rotations, scales and its local position.
    pub(super) fn has_any_pose_jumped(&self, joint: &Link) -> bool {
        !self.bindings.jumped.is_empty() && joint.inputs.iter().any(|attr| self.bindings.jumped.contains(attr))
    }

    /// A formula's value at the start of this step, unless it has jumped on its way to `end`, as `t * 60 % 320` does.
    pub(super) fn start_of_smooth_change(&self, link: &Link, end: f64, room: &mut Room) -> Option<f64> {
        let start = self.evaluate(link, 0.0, room).filter(|start| start.is_finite())?;
        let change = (end - start).abs();
        if !self.would_show_as_jump(link.outputs[0], change) {
            return Some(start);
        }
        // Each end of the stretch, as a share of the step and the value there.
        let (mut low, mut high) = ((0.0, start), (1.0, end));
        for _ in 0..HALVINGS {
            let share = (low.0 + high.0) / 2.0;
            let middle = (share, self.evaluate(link, share, room)?);
            if (middle.1 - low.1).abs() > (high.1 - middle.1).abs() {
                high = middle;
            } else {
                low = middle;
            }
            if (high.1 - low.1).abs() < NEARLY_ALL * change {
                return Some(start);
            }
        }
        None
    }
}
