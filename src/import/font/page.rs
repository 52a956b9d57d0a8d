//! Makes the background of an image of glyphs clear.

use std::sync::Arc;

use crate::base::color::Color;
use crate::base::picture::Picture;
use crate::import::{Outcome, limits};

/// A copy of a picture, with each pixel changed.
pub(super) fn mapped(picture: &Picture, change: impl Fn(Color) -> Color) -> Outcome<Arc<Picture>> {
    limits::check_memory_for(picture.size(), 4)?;
    Ok(Arc::new(Picture::from_fn(picture.width(), picture.height(), |x, y| change(picture.pixel(x, y)))))
}

/// White, as opaque as `coverage` says.
pub(super) fn ink(coverage: u8) -> Color {
    if coverage == 0 { Color::CLEAR } else { Color::WHITE.with_alpha(coverage) }
}

/// A picture with any clear pixel stays as it is. Otherwise its background is its most common colour.
///
/// Grey on black is how BMFont writes 8 bits a pixel, and is read as coverage. So is grey on white, the other way round.
pub(super) fn without_background(picture: Arc<Picture>) -> Outcome<Arc<Picture>> {
    if picture.pixels().iter().any(|color| color.a < u8::MAX) {
        return Ok(picture);
    }
    let is_grey = picture.pixels().iter().all(|color| color.r == color.g && color.g == color.b);
    match most_common(&picture, Color::CLEAR) {
        Color::BLACK if is_grey => mapped(&picture, |color| ink(color.r)),
        Color::WHITE if is_grey => mapped(&picture, |color| ink(!color.r)),
        background => mapped(&picture, |color| if color == background { Color::CLEAR } else { color }),
    }
}

/// The most common colour of an opaque picture, other than `ignored`.
pub(super) fn most_common(picture: &Picture, ignored: Color) -> Color {
    /// An image with more colours than this is a photograph, whose first ones will do.
    const MAX_COLORS: usize = 4096;

    let mut counts = std::collections::BTreeMap::<[u8; 3], usize>::new();
    for run in picture.pixels().chunk_by(|a, b| a == b).filter(|run| run[0] != ignored) {
        let rgb = [run[0].r, run[0].g, run[0].b];
        if counts.len() < MAX_COLORS || counts.contains_key(&rgb) {
            *counts.entry(rgb).or_default() += run.len();
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(Color::BLACK, |([r, g, b], _)| Color::rgb(r, g, b))
}
