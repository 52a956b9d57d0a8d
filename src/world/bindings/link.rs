//! One binding, joint or reaching limb, as a node of the graph.

use std::sync::Arc;

use super::reach::Reach;
use crate::expr::Expr;
use crate::world::attr::Attr;
use crate::world::id::Id;

pub(crate) type Function = Box<dyn Fn(&[f32]) -> f32 + Send + Sync>;

pub(super) enum Rule {
    Expression(Expr),
    Function(Function),
    Joint { parent: Id, child: Id },
    Reach(Reach),
}

/// A link sets its outputs from its inputs alone, so running it a second time changes nothing.
pub(super) struct Link {
    pub inputs: Vec<Attr>,
    pub outputs: Vec<Attr>,
    pub rule: Rule,
    /// The objects whose positions it reads, and those that it changes in any way.
    pub objects: Vec<Id>,
    /// The object whose own behaviour made the link, to bind that object or to join a new part to it. Otherwise this is
    /// [`Id::WORLD`].
    pub made_by: Id,
}

impl Link {
    pub fn new(inputs: Vec<Attr>, outputs: Vec<Attr>, rule: Rule) -> Self {
        let positions = inputs.iter().filter(|input| input.axis().is_some());
        let mut objects: Vec<_> = positions.chain(&outputs).map(|attr| attr.owner()).collect();
        objects.dedup();
        Self { inputs, outputs, rule, objects, made_by: Id::WORLD }
    }

    /// No attribute is the output of two links, so the first output identifies a link.
    pub fn key(&self) -> Attr {
        self.outputs[0]
    }

    pub fn is_joint(&self) -> bool {
        self.joint().is_some()
    }

    /// The parent and the child, if it is a joint.
    pub fn joint(&self) -> Option<(Id, Id)> {
        if let Rule::Joint { parent, child } = self.rule { Some((parent, child)) } else { None }
    }
}

/// Lets a level end the bindings and joints that it made. A later link of the same attribute has another handle.
#[derive(Clone)]
pub(crate) struct LinkHandle(pub(super) Arc<Link>);

impl LinkHandle {
    /// The object whose attributes it sets, or [`Id::WORLD`].
    pub fn target(&self) -> Id {
        self.0.key().owner()
    }
}
