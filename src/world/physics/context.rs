//! What a step of physics reads and changes besides its own state.

use glam::Vec2;

use crate::base::error::Log;
use crate::world::event::Event;
use crate::world::objects::Objects;

pub(in crate::world) struct StepContext<'a> {
    pub objects: &'a mut Objects,
    pub events: &'a mut Vec<Event>,
    pub log: &'a Log,
    pub gravity: Vec2,
    pub seconds: f32,
}
