//! A level that slides to each new value, since a jump would click.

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

    /// Its value after that many seconds more.
    pub fn next(&mut self, elapsed: f32) -> f32 {
        if self.value != self.target {
            let reach = elapsed / self.seconds;
            self.value = self.target.clamp(self.value - reach, self.value + reach);
        }
        self.value
    }
}
