//! Attributes that follow from others. Expressions, functions, joints and reaching limbs are all links of one graph,
//! with one check for cycles and one order.

mod binder;
mod formula;
mod graph;
mod link;
mod parts;
mod reach;
mod state;

pub(super) use binder::Binder;
pub(super) use link::LinkHandle;
pub use reach::Bend;
pub(super) use state::Bindings;
