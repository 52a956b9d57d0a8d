//! Hashing the state of the simulation, the same on every platform.
//!
//! `std::hash::Hash` cannot do this: floats do not have it, and its results depend on the width of a pointer.

use std::hash::Hasher;
use std::time::Duration;

use glam::{BVec2, DVec2, IVec2, Vec2};

use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::base::name::Name;

/// A fast 64-bit hash. It does not resist deliberate collisions.
#[derive(Default)]
pub(crate) struct StateHasher(u64);

impl StateHasher {
    /// The hash of one value.
    pub fn of(value: &impl Digest) -> u64 {
        let mut hasher = Self::default();
        value.digest(&mut hasher);
        hasher.finish()
    }

    /// Mixes a value in.
    #[inline]
    pub fn add(&mut self, value: &(impl Digest + ?Sized)) {
        value.digest(self);
    }

    /// Mixes in each value of a list, and the list's length.
    pub fn add_all(&mut self, values: impl IntoIterator<Item = impl Digest>) {
        let mut count = 0;
        for value in values {
            self.add(&value);
            count += 1;
        }
        self.write_u64(count);
    }
}

impl Hasher for StateHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product as u64 ^ (product >> 64) as u64).wrapping_add(0x2545_f491_4f6c_dd1d);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_usize(bytes.len());
        for part in bytes.chunks(8) {
            self.write_u64(part.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A value that is part of the state hash.
pub(crate) trait Digest {
    fn digest(&self, hasher: &mut StateHasher);
}

/// Implements [`Digest`] for a struct. Every field must be listed, so that a new one cannot be forgotten: first those
/// that are hashed, and after `except` those that are caches or do not belong to the simulation.
macro_rules! digest_fields {
    ($type:ty: $($field:ident),+ $(; except $($left_out:ident),+)?) => {
        impl $crate::base::digest::Digest for $type {
            fn digest(&self, hasher: &mut $crate::base::digest::StateHasher) {
                let Self { $($field),+ $(, $($left_out: _),+)? } = self;
                $(hasher.add($field);)+
            }
        }
    };
}
pub(crate) use digest_fields;

macro_rules! digest_as_word {
    ($($type:ty),+) => {$(
        impl Digest for $type {
            #[inline]
            fn digest(&self, hasher: &mut StateHasher) {
                hasher.write_u64(*self as u64);
            }
        }
    )+};
}
digest_as_word!(bool, u8, u32, u64, usize, i32);

impl Digest for f32 {
    #[inline]
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&f64::from(*self));
    }
}

impl Digest for f64 {
    #[inline]
    fn digest(&self, hasher: &mut StateHasher) {
        // Adding zero turns -0.0 into 0.0. The bits of a NaN differ between processors.
        hasher.write_u64(if self.is_nan() { u64::MAX } else { (self + 0.0).to_bits() });
    }
}

impl Digest for Vec2 {
    #[inline]
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.x, self.y));
    }
}

impl Digest for DVec2 {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.x, self.y));
    }
}

impl Digest for IVec2 {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.x, self.y));
    }
}

impl Digest for BVec2 {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.bitmask());
    }
}

impl Digest for Color {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&u32::from_le_bytes([self.r, self.g, self.b, self.a]));
    }
}

digest_fields!(Rect: x, y, width, height);

impl Digest for Duration {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.write_u64(self.as_nanos() as u64);
    }
}

impl Digest for str {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.write(self.as_bytes());
    }
}

impl Digest for Name {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_str());
    }
}

impl<T: Digest + ?Sized> Digest for &T {
    #[inline]
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(*self);
    }
}

impl<T: Digest + ?Sized> Digest for Box<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&**self);
    }
}

impl<T: Digest + ?Sized> Digest for std::sync::Arc<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&**self);
    }
}

impl<T: Digest> Digest for Option<T> {
    #[inline]
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add_all(self);
    }
}

impl<T: Digest> Digest for [T] {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add_all(self);
    }
}

impl<T: Digest, const N: usize> Digest for [T; N] {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add_all(self);
    }
}

impl<T: Digest> Digest for Vec<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add_all(self);
    }
}

impl<A: Digest, B: Digest> Digest for (A, B) {
    #[inline]
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
        hasher.add(&self.1);
    }
}

impl<A: Digest, B: Digest, C: Digest> Digest for (A, B, C) {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&((&self.0, &self.1), &self.2));
    }
}
