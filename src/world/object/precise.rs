//! The attributes that an object stores as whole numbers, with the fractions that rounding took from them.
//!
//! A slow fade changes `alpha` by less than 1/255 in a tick. Without the fraction it would never get anywhere.

use super::GameObject2D;
use crate::base::digest::digest_fields;

/// An attribute that is stored as a whole number.
#[derive(Clone, Copy)]
pub(in crate::world) enum Quantized {
    Red,
    Green,
    Blue,
    Alpha,
    Flash,
    Z,
}

/// The value that each was last given. It counts for as long as it rounds to what the object has.
#[derive(Clone, Copy, Default)]
pub(super) struct Precise {
    values: [f32; 6],
}

digest_fields!(Precise: values);

impl Quantized {
    /// How many whole steps make one.
    fn steps(self) -> f32 {
        if matches!(self, Self::Z) { 1.0 } else { 255.0 }
    }

    fn round(self, value: f32) -> i32 {
        (value * self.steps()).round() as i32
    }
}

impl GameObject2D {
    fn whole(&self, attribute: Quantized) -> i32 {
        match attribute {
            Quantized::Red => self.tint.r.into(),
            Quantized::Green => self.tint.g.into(),
            Quantized::Blue => self.tint.b.into(),
            Quantized::Alpha => self.tint.a.into(),
            Quantized::Flash => self.flash().a.into(),
            Quantized::Z => self.z_index,
        }
    }

    pub(in crate::world) fn precise(&self, attribute: Quantized) -> f32 {
        let whole = self.whole(attribute);
        let given = self.extras.as_ref().map(|extras| extras.precise.values[attribute as usize]);
        given.filter(|&value| attribute.round(value) == whole).unwrap_or(whole as f32 / attribute.steps())
    }

    pub(in crate::world) fn set_precise(&mut self, attribute: Quantized, value: f32) {
        let value = if matches!(attribute, Quantized::Z) { value } else { value.clamp(0.0, 1.0) };
        let whole = attribute.round(value);
        match attribute {
            Quantized::Red => self.tint.r = whole as u8,
            Quantized::Green => self.tint.g = whole as u8,
            Quantized::Blue => self.tint.b = whole as u8,
            Quantized::Alpha => self.tint.a = whole as u8,
            Quantized::Flash => self.set_flash_alpha(whole as u8),
            Quantized::Z => self.z_index = whole,
        }
        if self.precise(attribute) != value {
            self.extras().precise.values[attribute as usize] = value;
        }
    }
}
