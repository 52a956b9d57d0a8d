//! Turns real frame times into ticks.

mod clock;
mod snap;
mod tick;

pub use clock::{Clock, Step};
pub use tick::Tick;
pub(crate) use tick::{ActionSet, period};
