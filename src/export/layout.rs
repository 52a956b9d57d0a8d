//! Places rectangles on pages: tallest first, each on the shelf that it fills best. It takes n log n time.
//!
//! It knows all sizes beforehand, so any shelf is tall enough and only widths are compared. `draw::shelves` takes
//! them as they come, for one page that grows, and so has to choose by height.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use glam::{UVec2, uvec2};

/// The page widths to try, in tenths of the side of a square with the rectangles' area.
const WIDTHS: [u64; 5] = [10, 11, 12, 14, 17];

pub(super) struct Layout {
    /// Each is just large enough for what it holds.
    pub pages: Vec<UVec2>,
    /// Each rectangle's page and top-left corner.
    pub places: Vec<(usize, UVec2)>,
}

impl Layout {
    /// No size is 0 or over `max_size`. Padding lies between rectangles, not along a page's edges.
    pub fn new(sizes: &[UVec2], padding: u32, max_size: u32) -> Self {
        let mut order: Vec<_> = (0..sizes.len()).collect();
        order.sort_by_key(|&index| Reverse((sizes[index].y, sizes[index].x)));
        let side = sizes.iter().map(|&size| area(size + padding)).sum::<u64>().isqrt();
        let widest = sizes.iter().map(|size| size.x).max().unwrap_or(0);
        let narrower = WIDTHS.map(|tenths| (side * tenths / 10).max(widest.into()).min(max_size.into()) as u32);
        // The sum of the sides favours pages that are both small and square.
        let cost = |it: &Self| (it.pages.len(), it.pages.iter().map(|size| u64::from(size.x + size.y)).sum::<u64>());
        let at = |width| Self::within(uvec2(width, max_size), sizes, &order, padding);
        narrower.into_iter().map(at).fold(at(max_size), |best, other| std::cmp::min_by_key(best, other, cost))
    }

    fn within(limit: UVec2, sizes: &[UVec2], order: &[usize], padding: u32) -> Self {
        let mut layout = Self { pages: Vec::new(), places: vec![(0, UVec2::ZERO); sizes.len()] };
        // The width left, the page and the top of each shelf; and the height left on each page.
        let (mut shelves, mut pages) = (BTreeSet::new(), BTreeSet::new());
        for &index in order {
            let size = sizes[index];
            let shelf = shelves.range((size.x, 0, 0)..).next().copied().inspect(|shelf| _ = shelves.remove(shelf));
            let (width_left, page, y) = shelf.unwrap_or_else(|| {
                let page = pages.range((size.y, 0)..).next().copied().inspect(|page| _ = pages.remove(page));
                let (height_left, page) = page.unwrap_or((limit.y, layout.pages.len()));
                pages.insert((height_left.saturating_sub(size.y + padding), page));
                (limit.x, page, limit.y - height_left)
            });
            shelves.insert((width_left.saturating_sub(size.x + padding), page, y));
            if page == layout.pages.len() {
                layout.pages.push(UVec2::ZERO);
            }
            let corner = uvec2(limit.x - width_left, y);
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
