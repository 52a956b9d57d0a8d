//! What a group shows, which is nothing. The draw list gives its parts its tint and its visibility.

use super::canvas::{Canvas, Drawable, Placement};
use crate::base::digest::{Digest, StateHasher};
use crate::base::geometry::Rect;

#[derive(Clone)]
pub(crate) struct Group;

impl Digest for Group {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add("group");
    }
}

impl Drawable for Group {
    fn bounds(&self) -> Rect {
        Rect::default()
    }

    fn draw(&self, _canvas: &mut impl Canvas) {}

    fn placement(&self) -> Placement {
        Placement::Upright
    }
}
