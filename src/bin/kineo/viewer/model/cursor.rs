//! The frame that is being worked on, and the edits that each of the artist's actions there turns into.

use std::time::Duration;

use kineo::tools::{Detail, Edit, Scope};
use kineo::{CSprite, CSpriteFrame, Name, Rect, SpriteSheet, Vec2};

use super::listing::{FramePosition, listed, listed_count, listed_index};
use super::mark::{Mark, rects};

/// One step of undo.
#[derive(Debug)]
pub struct Change {
    /// A phrase to follow the word "undo", such as "draw sword".
    pub label: String,
    pub position: Option<FramePosition>,
    pub edits: Vec<Edit>,
}

impl Change {
    pub fn of_sheet(label: impl Into<String>, edit: Edit) -> Self {
        Self { label: label.into(), position: None, edits: vec![edit] }
    }
}

/// Which frames an edit is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EditRange {
    #[default]
    Frame,
    Animation,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub sheet: &'a SpriteSheet,
    pub position: FramePosition,
    pub range: EditRange,
}

impl<'a> Cursor<'a> {
    pub fn sprite(&self) -> &'a CSprite {
        &self.sheet.animations()[self.position.animation]
    }

    pub fn frame(&self) -> &'a CSpriteFrame {
        &self.sprite().frames()[listed_index(self.sprite(), self.position.at)]
    }

    /// The next frame in the list, wrapping round at its end.
    pub fn next_position(&self) -> FramePosition {
        FramePosition { at: (self.position.at + 1) % listed_count(self.sprite()), ..self.position }
    }

    pub fn with_range(self, range: EditRange) -> Self {
        Self { range, ..self }
    }

    fn scope(&self) -> Scope {
        match self.range {
            EditRange::Frame => Scope::Frame { animation: self.position.animation, at: self.position.at },
            EditRange::Animation => Scope::Animation(self.position.animation),
        }
    }

    pub fn set(&self, label: impl Into<String>, detail: Detail) -> Change {
        Change { label: label.into(), position: Some(self.position), edits: vec![Edit::Set(self.scope(), detail)] }
    }

    /// A name that no mark in the animation has: `stem`, or else `stem_2`, `stem_3` and so on.
    pub fn free_name(&self, stem: &str) -> Name {
        let taken: Vec<_> = self.sprite().frames().iter().flat_map(Mark::all_on).collect();
        let mut names = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem}_{number}") });
        names.find(|name| taken.iter().all(|it| it.name() != name)).unwrap_or_default().into()
    }

    /// Adds a box. Also returns the mark that will refer to it.
    pub fn draw(&self, name: Name, rect: Rect) -> (Change, Mark) {
        let mut rects = rects(self.frame(), &name);
        let mark = Mark::Box(name.clone(), rects.len());
        rects.push(rect);
        (self.set(format!("draw {name}"), Detail::Boxes(name, rects)), mark)
    }

    /// Moves or resizes a box, or puts a point or the pivot at the corner of `place`.
    pub fn place(&self, mark: &Mark, place: Rect) -> Change {
        let detail = match mark {
            Mark::Box(name, rank) => {
                let mut rects = rects(self.frame(), name);
                if let Some(rect) = rects.get_mut(*rank) {
                    *rect = place;
                }
                Detail::Boxes(name.clone(), rects)
            }
            Mark::Point(name) => Detail::Point(name.clone(), Some(place.min())),
            Mark::Event(name) => Detail::Event(name.clone(), true),
            Mark::Pivot => Detail::Pivot(place.min()),
        };
        self.set(format!("place {}", mark.name()), detail)
    }

    /// Fits a box to the visible pixels. For a whole animation, it follows each frame's. `None` for a blank frame.
    pub fn fit(&self, mark: &Mark) -> Option<Change> {
        let Mark::Box(name, _) = mark else { return None };
        let label = format!("fit {name}");
        Some(match self.range {
            EditRange::Frame => Change { label, ..self.place(mark, self.frame().opaque_bounds()?) },
            EditRange::Animation => self.set(label, Detail::FittedBox(name.clone())),
        })
    }

    /// `None` for the pivot, which every frame has.
    pub fn delete(&self, mark: &Mark) -> Option<Change> {
        let without = |frame: &CSpriteFrame| Some(vec![without(mark, frame)?]);
        self.change_each_frame(format!("delete {}", mark.name()), without)
    }

    /// Renames a mark, which keeps its own position on each frame. Also returns the mark that will refer to it.
    pub fn rename(&self, mark: &Mark, name: Name) -> kineo::Result<(Change, Mark)> {
        let renamed = match mark {
            Mark::Box(..) => Mark::Box(name.clone(), rects(self.frame(), &name).len()),
            Mark::Point(_) => Mark::Point(name.clone()),
            Mark::Event(_) | Mark::Pivot => Mark::Event(name.clone()),
        };
        let clashes = |frame: &&CSpriteFrame| mark.place_on(frame).is_some() && frame.point(&name).is_some();
        if name.is_empty() || name == mark.name() {
            return Err(kineo::Error::new("it needs a new name"));
        } else if matches!(mark, Mark::Point(_)) && self.frames().iter().any(clashes) {
            return Err(kineo::Error::new(format!("there is a point `{name}` already")));
        }
        let details = |frame: &CSpriteFrame| {
            let new = match (mark, mark.place_on(frame)) {
                (Mark::Box(..), Some(rect)) => Detail::Boxes(name.clone(), [rects(frame, &name), vec![rect]].concat()),
                (Mark::Point(_), Some(place)) => Detail::Point(name.clone(), Some(place.min())),
                (Mark::Event(old), _) if frame.events().contains(old) => Detail::Event(name.clone(), true),
                _ => renamed.detail_on(frame),
            };
            Some(vec![without(mark, frame)?, new])
        };
        let change = self.change_each_frame(format!("rename {}", mark.name()), details);
        Ok((change.ok_or_else(|| kineo::Error::new("the pivot has no name"))?, renamed))
    }

    /// Copies `mark` from this frame to the next one in the list.
    pub fn copy_to_next(&self, mark: &Mark) -> Change {
        let next = Self { position: self.next_position(), range: EditRange::Frame, ..*self };
        next.set(format!("copy {}", mark.name()), mark.detail_on(self.frame()))
    }

    pub fn copy_to_all(&self, mark: &Mark) -> Change {
        self.with_range(EditRange::Animation).set(format!("copy {}", mark.name()), mark.detail_on(self.frame()))
    }

    pub fn set_duration(&self, duration: Duration) -> Change {
        self.set("set the duration", Detail::Duration(duration))
    }

    pub fn pivot_for_sheet(&self, at: Vec2) -> Change {
        Change::of_sheet("set the sheet's pivot", Edit::Set(Scope::Sheet, Detail::Pivot(at)))
    }

    fn frames(&self) -> Vec<&'a CSpriteFrame> {
        if self.range == EditRange::Frame { vec![self.frame()] } else { listed(self.sprite()) }
    }

    /// Sets the `details` of each frame in range, which must be equally many. One that all frames share is written once.
    fn change_each_frame(
        &self,
        label: String,
        details: impl Fn(&CSpriteFrame) -> Option<Vec<Detail>>,
    ) -> Option<Change> {
        let each = self.frames().into_iter().map(details).collect::<Option<Vec<_>>>()?;
        let mut edits = Vec::new();
        for (index, first) in each.first()?.iter().enumerate() {
            let column = || each.iter().map(|details| &details[index]);
            let shared = if column().all(|it| it == first) { first.clone() } else { removal(first) };
            let others = column().enumerate().filter(|(_, it)| **it != shared);
            let animation = self.position.animation;
            edits.push(Edit::Set(self.scope(), shared.clone()));
            edits.extend(others.map(|(at, it)| Edit::Set(Scope::Frame { animation, at }, it.clone())));
        }
        Some(Change { label, position: Some(self.position), edits })
    }
}

/// The detail that removes `mark` from a frame, and keeps any other boxes of its name.
fn without(mark: &Mark, frame: &CSpriteFrame) -> Option<Detail> {
    match mark {
        Mark::Box(name, rank) => {
            let others = rects(frame, name).into_iter().enumerate().filter(|(index, _)| index != rank);
            Some(Detail::Boxes(name.clone(), others.map(|(_, rect)| rect).collect()))
        }
        Mark::Point(_) | Mark::Event(_) => Some(removal(&mark.detail_on(frame))),
        Mark::Pivot => None,
    }
}

fn removal(detail: &Detail) -> Detail {
    match detail {
        Detail::Boxes(name, _) => Detail::Boxes(name.clone(), Vec::new()),
        Detail::Point(name, _) => Detail::Point(name.clone(), None),
        Detail::Event(name, _) => Detail::Event(name.clone(), false),
        other => other.clone(),
    }
}
