//! Lays rectangles out on as few and as small pages as it can, by trying several page widths.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use glam::{UVec2, uvec2};

use crate::base::shelves::Shelves;

/// The page widths to try, in tenths of the side of a square with the rectangles' area.
const WIDTHS: [u64; 5] = [10, 11, 12, 14, 17];

pub(super) struct Layout {
    /// The size of each page, which is just large enough for what it holds.
    pub pages: Vec<UVec2>,
    /// Each rectangle's page and top-left corner.
    pub places: Vec<(usize, UVec2)>,
}

impl Layout {
    /// No size may be 0 or over `max_size`. Padding lies between rectangles, not along a page's edges.
    pub fn new(sizes: &[UVec2], padding: u32, max_size: u32) -> Self {
        let mut tallest_first: Vec<_> = (0..sizes.len()).collect();
        tallest_first.sort_by_key(|&index| Reverse((sizes[index].y, sizes[index].x)));
        let side = sizes.iter().map(|&size| area(size + padding)).sum::<u64>().isqrt();
        let widest = sizes.iter().map(|size| u64::from(size.x)).max().unwrap_or(0);
        let widths = WIDTHS.map(|tenths| (side * tenths / 10).max(widest));
        let narrower = widths.into_iter().filter(|&width| width < max_size.into()).map(|width| width as u32);
        // The sum of the sides favours pages that are both small and square.
        let cost = |it: &Self| (it.pages.len(), it.pages.iter().map(|size| u64::from(size.x + size.y)).sum::<u64>());
        let with_width = |width| Self::within(uvec2(width, max_size), sizes, &tallest_first, padding);
        narrower.map(with_width).fold(with_width(max_size), |best, other| std::cmp::min_by_key(best, other, cost))
    }

    fn within(limit: UVec2, sizes: &[UVec2], tallest_first: &[usize], padding: u32) -> Self {
        let mut layout = Self { pages: Vec::new(), places: vec![(0, UVec2::ZERO); sizes.len()] };
        // The shelves see the pages as one tall strip, so that a rectangle can go in a row of any page.
        let mut shelves = Shelves::default();
        // The height that is left on each page, with the page's index.
        let mut room = BTreeSet::new();
        for &index in tallest_first {
            // A rectangle takes its padding with it, and that may hang over the page's edge.
            let size = sizes[index];
            let padded = size + padding;
            let on_strip = shelves.add_to_fullest_row(padded.x, limit.x + padding).unwrap_or_else(|| {
                let fullest = room.range((size.y, 0)..).next().copied();
                let (height_left, page) = fullest.unwrap_or((limit.y, layout.pages.len() as u32));
                room.remove(&(height_left, page));
                room.insert((height_left.saturating_sub(padded.y), page));
                shelves.add_row((page + 1) * limit.y - height_left, padded)
            });
            let page = (on_strip.y / limit.y) as usize;
            let corner = uvec2(on_strip.x, on_strip.y % limit.y);
            if page == layout.pages.len() {
                layout.pages.push(UVec2::ZERO);
            }
            layout.pages[page] = layout.pages[page].max(corner + size);
            layout.places[index] = (page, corner);
        }
        layout
    }

    pub fn pixel_count(&self) -> u64 {
        self.pages.iter().map(|&size| area(size)).sum()
    }
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_stay_on_their_page_and_a_padding_apart() {
        let mut random = fastrand::Rng::with_seed(1);
        for padding in [0, 1, 3, 50] {
            let sizes: Vec<_> = (0..200).map(|_| uvec2(random.u32(1..=40), random.u32(1..=40))).collect();
            let layout = Layout::new(&sizes, padding, 100);
            assert!(layout.pages.iter().all(|page| page.max_element() <= 100));
            for (index, (&(page, corner), &size)) in layout.places.iter().zip(&sizes).enumerate() {
                assert!((corner + size).cmple(layout.pages[page]).all());
                for (&(other_page, other), &other_size) in layout.places[..index].iter().zip(&sizes) {
                    let gap = (corner + size + padding).cmple(other) | (other + other_size + padding).cmple(corner);
                    assert!(page != other_page || gap.any());
                }
            }
        }
    }

    #[test]
    fn sixteen_equal_squares_make_a_square() {
        assert_eq!(Layout::new(&[uvec2(8, 8); 16], 1, 4096).pages, [uvec2(35, 35)]);
    }
}
