//! Vectors of four numbers, for single operations in hot loops. Their methods are in `fearless_simd::prelude`.
//!
//! glam's `Vec4` would not do, because macroquad turns glam's SIMD off. These vectors use only the instructions that
//! every processor of the target has, so they need no `dispatch!`.

use fearless_simd::prelude::*;

#[cfg(target_feature = "sse2")]
mod baseline {
    pub type Token = fearless_simd::Sse2;

    #[inline]
    pub fn token() -> Token {
        fearless_simd::Level::baseline().as_sse2().expect("the target has SSE2")
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod baseline {
    pub type Token = fearless_simd::Neon;

    #[inline]
    pub fn token() -> Token {
        fearless_simd::Level::baseline().as_neon().expect("the target has NEON")
    }
}

#[cfg(target_feature = "simd128")]
mod baseline {
    pub type Token = fearless_simd::WasmSimd128;

    #[inline]
    pub fn token() -> Token {
        fearless_simd::Level::baseline().as_wasm_simd128().expect("the target has SIMD")
    }
}

#[cfg(not(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
)))]
mod baseline {
    pub type Token = fearless_simd::Fallback;

    #[inline]
    pub fn token() -> Token {
        Token::new()
    }
}

pub(crate) type F32x4 = fearless_simd::f32x4<baseline::Token>;

#[inline]
pub(crate) fn f32x4(lanes: [f32; 4]) -> F32x4 {
    lanes.simd_into(baseline::token())
}

#[inline]
pub(crate) fn u32x4(lanes: [u32; 4]) -> fearless_simd::u32x4<baseline::Token> {
    lanes.simd_into(baseline::token())
}

/// `if a < b { a } else { b }` in each lane. That is what x86's own instruction does, also with NaN. Elsewhere `min`
/// treats NaN differently, and on the web it is a library call.
#[inline]
pub(crate) fn min(a: F32x4, b: F32x4) -> F32x4 {
    if cfg!(target_feature = "sse2") { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// `if a > b { a } else { b }` in each lane. See [`min`].
#[inline]
pub(crate) fn max(a: F32x4, b: F32x4) -> F32x4 {
    if cfg!(target_feature = "sse2") { a.max(b) } else { a.simd_gt(b).select(a, b) }
}
