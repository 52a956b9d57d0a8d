//! Takes the noise out of frame times on a display that runs in time with a fixed step.
//!
//! Smoothing alone leaves a 60 Hz game on a 60 Hz display running no step in some frames and two in others.

/// How far a frame may be from a whole number of steps, or a step from a whole number of frames, in hundredths.
const REACH: u64 = 8;
/// The share of each frame, in hundredths, by which snapping may change the speed of time for good.
const FORGIVEN: u64 = 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Snap {
    /// Real time that snapping has left out, in nanoseconds; negative if it has added some.
    drift: i64,
}

impl Snap {
    pub fn apply(&mut self, elapsed: u64, step: u64) -> u64 {
        let ratio = |a: u64, b: u64| (a + b / 2) / b.max(1);
        let snapped = if elapsed >= step { ratio(elapsed, step) * step } else { step / ratio(step, elapsed) };
        if elapsed.abs_diff(snapped) * 100 > snapped.min(step) * REACH {
            return elapsed;
        }
        let forgiven = (snapped * FORGIVEN / 100) as i64;
        self.drift += elapsed as i64 - snapped as i64;
        self.drift -= self.drift.clamp(-forgiven, forgiven);
        if self.drift.unsigned_abs() < snapped {
            return snapped;
        }
        // The display really has another rate, so settle up, a whole frame at a time.
        let settled = self.drift.signum() * snapped as i64;
        self.drift -= settled;
        snapped.saturating_add_signed(settled)
    }
}
