//! Ticks that are kept: scripts, recordings, and a timeline to go back along.

mod format;
mod playback;
mod recorder;
mod script;
mod tick_index;
mod timeline;

pub(crate) use playback::Playback;
pub(crate) use recorder::Recorder;
pub(crate) use script::Script;
pub use timeline::Timeline;
