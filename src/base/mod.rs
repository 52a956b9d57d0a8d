//! Small values and services that every other layer uses.

pub(crate) mod blend;
pub(crate) mod cache;
pub(crate) mod color;
pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod figure;
pub(crate) mod geometry;
pub(crate) mod linking;
pub mod math;
pub(crate) mod name;
pub(crate) mod output;
#[cfg(web)]
pub(crate) mod page;
pub(crate) mod picture;
pub(crate) mod radix;
pub(crate) mod save_problem;
pub(crate) mod shelves;
pub(crate) mod simd;
pub(crate) mod sorting;
#[cfg(not(web))]
pub(crate) mod watch;
pub(crate) mod words;

/// Gives `str` the method `nfc`, which joins each letter with its accents.
#[cfg(web)]
pub(crate) use page::Normalization;
#[cfg(not(web))]
pub(crate) use unicode_normalization::UnicodeNormalization as Normalization;
