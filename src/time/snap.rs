//! Removes the jitter from frame times when the display's rate matches the fixed step.
//!
//! Smoothing alone leaves a 60 Hz game on a 60 Hz display running no step in some frames and two in others.

/// How far a frame may be from a whole number of steps, or a step from a whole number of frames, and still snap.
const TOLERANCE_PERCENT: u64 = 8;
/// How much snapping may speed up or slow down time. Any drift beyond this is corrected later.
const IGNORED_DRIFT_PERCENT: u64 = 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Snap {
    /// Real time that snapping has left out, in nanoseconds; negative if it has added some.
    drift: i64,
}

impl Snap {
    pub fn apply(&mut self, elapsed: u64, step: u64) -> u64 {
        let ratio = |a: u64, b: u64| (a + b / 2) / b.max(1);
        let snapped = if elapsed >= step { ratio(elapsed, step) * step } else { step / ratio(step, elapsed) };
        if elapsed.abs_diff(snapped) * 100 > snapped.min(step) * TOLERANCE_PERCENT {
            return elapsed;
        }
        let ignored = (snapped * IGNORED_DRIFT_PERCENT / 100) as i64;
        self.drift += elapsed as i64 - snapped as i64;
        self.drift -= self.drift.clamp(-ignored, ignored);
        if self.drift.unsigned_abs() < snapped {
            return snapped;
        }
        // The display really has another rate, so correct the drift by adding or dropping a whole frame.
        let correction = self.drift.signum() * snapped as i64;
        self.drift -= correction;
        snapped.saturating_add_signed(correction)
    }
}
