//! The attributes that an object stores as whole numbers.
//!
//! A slow fade changes `alpha` by less than 1/255 in a tick, and would never get anywhere if that were rounded away.
//! So an object also keeps the unrounded value that each of these attributes was last given.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantized {
    Red,
    Green,
    Blue,
    Alpha,
    Flash,
    Z,
}

impl Quantized {
    pub const COUNT: usize = 6;

    /// The whole number that stands for the value 1.
    pub fn unit(self) -> f32 {
        if self == Self::Z { 1.0 } else { 255.0 }
    }

    pub fn round(self, value: f32) -> i32 {
        (value * self.unit()).round() as i32
    }
}
