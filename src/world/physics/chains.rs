//! Rows and stacks of bodies with mass, which pass a push on, and are crushed together between two solids.

#[derive(Default)]
pub(super) struct Chains {}
