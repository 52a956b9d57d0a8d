//! Game logic: the [`Behavior`] trait, and the list of those that are attached.

mod behavior;
mod list;
mod loan;

pub use behavior::Behavior;
pub(super) use behavior::{DynBehavior, EachStep, OnEvent};
pub(super) use list::{Behaviors, Hearing, Returned, Running};
