//! Rigid bodies, which `rapier2d` moves in a phase of their own, before all others.
//!
//! Objects stay the only truth. In each step the simulation takes over whatever the game has changed, and hands back where
//! each rigid body goes. The solver of the other bodies then takes it there, as it would any moving solid.

#[cfg(feature = "rigid-bodies")]
mod simulation;

#[cfg(feature = "rigid-bodies")]
pub(super) use simulation::Simulation;

#[cfg(not(feature = "rigid-bodies"))]
pub(super) use without_feature::Simulation;

#[cfg(not(feature = "rigid-bodies"))]
mod without_feature {
    use crate::base::error::Diagnostic;
    use crate::world::event::Event;
    use crate::world::id::Id;
    use crate::world::physics::context::StepContext;

    #[derive(Clone, Default)]
    pub(in crate::world::physics) struct Simulation;

    impl Simulation {
        pub fn step(&mut self, context: StepContext<'_>, _entry_count: usize) {
            let help = r#"in `Cargo.toml`, give kineo `features = ["window", "rigid-bodies"]`"#;
            context.log.add(Diagnostic::error("`Body::rigid` needs the Cargo feature `rigid-bodies`").with_help(help));
        }

        pub fn note_neighbours(&mut self, _movers: impl Iterator<Item = Id>, _events: &[Event]) {}

        pub fn heap_size(&self) -> usize {
            0
        }
    }
}
