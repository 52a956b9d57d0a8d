//! A level that slides to each new value, since a jump would click.

/// The time for a change of volume by 1: too short to hear as a fade, and too long to hear as a click.
pub(super) const DECLICK_SECONDS: f32 = 0.01;

pub(super) struct Ramp {
    pub value: f32,
    pub target: f32,
    /// How long a change by 1 takes.
    pub seconds: f32,
}

impl Ramp {
    pub fn at(value: f32, seconds: f32) -> Self {
        Self { value, target: value, seconds }
    }

    /// Advances by `elapsed` seconds, and returns the new value.
    pub fn next(&mut self, elapsed: f32) -> f32 {
        if self.value != self.target {
            let max_change = elapsed / self.seconds;
            self.value = self.target.clamp(self.value - max_change, self.value + max_change);
        }
        self.value
    }
}
