//! Keeps the code of features such as light and cloth out of the web pages of games that do not use them.

use std::sync::atomic::{AtomicBool, Ordering};

/// A feature whose code is reached only behind [`may_be_used`](Self::may_be_used).
///
/// Each way for a game to start using the feature calls [`note_use`](Self::note_use). In a game that has no such call, the
/// optimiser sees that the flag is never written, and removes all that depends on it.
///
/// That use may come late in a game, so nothing that is kept between frames may depend on the flag.
pub(crate) struct Feature(AtomicBool);

pub(crate) static CLOTH: Feature = Feature(AtomicBool::new(false));
pub(crate) static FIGURES: Feature = Feature(AtomicBool::new(false));
pub(crate) static GROUP_VIEWS: Feature = Feature(AtomicBool::new(false));
pub(crate) static LIGHTS: Feature = Feature(AtomicBool::new(false));
pub(crate) static PALETTES: Feature = Feature(AtomicBool::new(false));
pub(crate) static RIGID_BODIES: Feature = Feature(AtomicBool::new(false));
pub(crate) static SHADERS: Feature = Feature(AtomicBool::new(false));
pub(crate) static WATER: Feature = Feature(AtomicBool::new(false));

impl Feature {
    #[inline(always)]
    pub fn note_use(&self) {
        if cfg!(web) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    #[inline(always)]
    pub fn may_be_used(&self) -> bool {
        !cfg!(web) || self.0.load(Ordering::Relaxed)
    }
}
