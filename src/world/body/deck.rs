//! The surface of a bridge: a line that can be stood on, and that changes its shape in each step.

use glam::Vec2;

use crate::base::digest::digest_fields;
use crate::base::geometry::Rect;
use crate::collide::Block;

/// How far it reaches below its line, in pixels.
const THICKNESS: f32 = 2.0;
/// A span that is narrower than this, in pixels, is left out.
const MIN_SPAN: f32 = 0.01;

/// Its spans count from its object's position.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Deck {
    spans: Vec<[Vec2; 2]>,
    /// The spans before this step.
    previous: Vec<[Vec2; 2]>,
    /// This holds both.
    bounds: Rect,
}

digest_fields!(Deck: spans; except previous, bounds);

impl Deck {
    /// Gives it the spans that it has in this step.
    pub fn reshape(&mut self, spans: impl Iterator<Item = [Vec2; 2]>) {
        std::mem::swap(&mut self.spans, &mut self.previous);
        self.spans.clear();
        self.spans.extend(spans.map(|[a, b]| if a.x <= b.x { [a, b] } else { [b, a] }));
        let points = self.spans.iter().chain(&self.previous).flatten();
        self.bounds = Rect::around_all(points.copied()).swept(Vec2::Y * THICKNESS);
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// A block for each span that is not too steep to stand on.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        blocks_of(&self.spans)
    }

    /// The y at which a box between those sides rested on it before this step, and that at which it does now.
    pub fn surfaces(&self, sides: [f32; 2]) -> [Option<f32>; 2] {
        [&self.previous, &self.spans].map(|spans| {
            let under = blocks_of(spans).filter(|block| block.sides[0] < sides[1] && sides[0] < block.sides[1]);
            under.map(|block| block.top_at(sides[0]).min(block.top_at(sides[1]))).reduce(f32::min)
        })
    }
}

fn blocks_of(spans: &[[Vec2; 2]]) -> impl Iterator<Item = Block> {
    let blocks = spans.iter().filter(|[a, b]| b.x - a.x > MIN_SPAN).map(|[a, b]| Block {
        sides: [a.x, b.x],
        tops: [a.y, b.y],
        bottoms: [a.y + THICKNESS, b.y + THICKNESS],
        is_one_way: true,
        owner: 0,
    });
    blocks.filter(Block::is_floor)
}
