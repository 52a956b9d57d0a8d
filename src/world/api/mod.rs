//! The methods of [`World`](crate::World) that a game calls, by subject. Each hands its work to a subsystem.

mod bindings;
mod capture;
mod cloth_and_water;
mod files;
mod game;
mod logic;
mod machine;
mod objects;
mod physics;
mod text;
