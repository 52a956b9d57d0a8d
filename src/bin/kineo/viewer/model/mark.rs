//! A frame's boxes, points, events and pivot, as one kind of thing.

use kineo::tools::Detail;
use kineo::{CSpriteFrame, Name, Rect};

/// Something on a frame that can be picked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A box's name, and its index among the frame's boxes of that name.
    Box(Name, usize),
    Point(Name),
    Event(Name),
    Pivot,
}

impl Mark {
    pub fn name(&self) -> &str {
        match self {
            Self::Box(name, _) | Self::Point(name) | Self::Event(name) => name,
            Self::Pivot => "pivot",
        }
    }

    /// A frame's boxes, then its points, then its events.
    pub fn all_on(frame: &CSpriteFrame) -> Vec<Self> {
        let mut counts = std::collections::HashMap::new();
        let boxes = frame.boxes().iter().map(|it| {
            let rank = counts.entry(&it.name).and_modify(|rank| *rank += 1).or_insert(0);
            Self::Box(it.name.clone(), *rank)
        });
        let points = frame.points().iter().map(|(name, _)| Self::Point(name.clone()));
        boxes.chain(points).chain(frame.events().iter().cloned().map(Self::Event)).collect()
    }

    /// Where it lies on a frame. Only a box has a size, and an event has no position.
    pub fn place_on(&self, frame: &CSpriteFrame) -> Option<Rect> {
        match self {
            Self::Box(name, rank) => frame.boxes().iter().filter(|it| it.name == *name).nth(*rank).map(|it| it.rect),
            Self::Point(name) => frame.point(name).map(|at| Rect::between(at, at)),
            Self::Event(_) => None,
            Self::Pivot => Some(Rect::between(frame.pivot(), frame.pivot())),
        }
    }

    /// Its value on a frame, to set on other frames. For a box, that includes all the boxes of its name.
    pub fn detail_on(&self, frame: &CSpriteFrame) -> Detail {
        match self {
            Self::Box(name, _) => Detail::Boxes(name.clone(), rects(frame, name)),
            Self::Point(name) => Detail::Point(name.clone(), frame.point(name)),
            Self::Event(name) => Detail::Event(name.clone(), frame.events().contains(name)),
            Self::Pivot => Detail::Pivot(frame.pivot()),
        }
    }
}

/// The rectangles of a frame's boxes of that name.
pub fn rects(frame: &CSpriteFrame, name: &str) -> Vec<Rect> {
    frame.boxes().iter().filter(|it| it.name == name).map(|it| it.rect).collect()
}
