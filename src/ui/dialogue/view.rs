//! The objects of a dialogue box, and where they go.

use crate::ui::parts::{self, align, cover, rect, size_of};
use crate::ui::screen;
use crate::ui::skin::{ROW_PADDING, Skin};
use crate::{CSprite, Diagnostic, GameObject2D, Id, Line, Rect, Vec2, World, vec2};

/// Between the box and the edge of the screen.
const MARGIN: f32 = 4.0;
/// The box is at most as wide as this many rows are high, so that its lines stay easy to read.
const MAX_WIDTH: f32 = 26.0;
/// It has room for at least this many rows, so that it seldom changes its size.
const MIN_ROWS: f32 = 2.5;
/// Words take at most this share of the screen's height. Longer ones are shown a page at a time.
const MAX_WORDS_SHARE: f32 = 0.28;
const PORTRAIT_BORDER: f32 = 2.0;
const GAP: f32 = 5.0;
/// The plate with the speaker's name lies this far over the top edge.
const PLATE_OVERLAP: f32 = 3.0;

#[derive(Clone)]
pub(super) struct View {
    /// The group that holds the others.
    pub contents: Id,
    pub words: Id,
    panel: Id,
    plate: Id,
    speaker: Id,
    frame: Id,
    portrait: Option<Id>,
    more: Id,
    is_at_top: bool,
    page: usize,
    lines_per_page: usize,
    /// Where the panel is.
    area: Rect,
}

impl View {
    pub fn spawn(world: &mut World, screen: Id, skin: &Skin, is_at_top: bool) -> Self {
        let contents = parts::add(world, screen, GameObject2D::group());
        let colors = &skin.theme.colors;
        let [panel, frame, plate, speaker, words, more] = [
            skin.panel("panel"),
            skin.panel("field"),
            skin.panel("plate"),
            skin.text(colors.heading.0),
            skin.text(colors.text.0).revealing(skin.theme.letters_per_second),
            skin.icon("more"),
        ]
        .map(|part| parts::add(world, contents, part));
        let lines_per_page = (MAX_WORDS_SHARE * screen::area(world).height / skin.line_height()).max(2.0) as usize;
        let area = Rect::default();
        Self {
            contents,
            words,
            panel,
            plate,
            speaker,
            frame,
            portrait: None,
            more,
            is_at_top,
            page: 0,
            lines_per_page,
            area,
        }
    }

    /// Begins to reveal a line. With none, the box is hidden.
    pub fn show(&mut self, world: &mut World, skin: &Skin, line: Option<&Line>) {
        world[self.contents].visible = line.is_some();
        self.page = 0;
        // A line that is said twice in a row is revealed twice.
        world[self.words].set_text("");
        world[self.words].set_text(line.map(|line| line.text.clone()).unwrap_or_default());
        world[self.speaker].set_text(line.and_then(|line| line.speaker_text.clone()).unwrap_or_default());
        if let Some(old) = self.portrait.take() {
            world.despawn(old);
        }
        let portrait = line.and_then(|line| portrait_of(world, skin, line));
        self.portrait = portrait.map(|sprite| parts::add(world, self.contents, GameObject2D::new(sprite)));
    }

    pub fn has_more_pages(&self, world: &World) -> bool {
        (self.page + 1) * self.lines_per_page < world[self.words].line_count()
    }

    pub fn turn_page(&mut self) {
        self.page += 1;
    }

    /// `can_go_on` says that a press leads on from the last page.
    pub fn lay_out(&mut self, world: &mut World, skin: &Skin, can_go_on: bool) {
        let screen = screen::area(world).grown(-MARGIN);
        let [near, far] = skin.insets;
        let width = screen.width.min(MAX_WIDTH * skin.row_height());
        let portrait = self.portrait.map_or(Vec2::ZERO, |portrait| size_of(world, portrait) + 2.0 * PORTRAIT_BORDER);
        let indent = portrait.x + if self.portrait.is_some() { GAP } else { ROW_PADDING.x };
        let arrow = size_of(world, self.more);
        world[self.words].set_wrap_width(width - near.x - far.x - indent - arrow.x - 1.0);
        // Another language may take fewer pages.
        self.page = self.page.min(world[self.words].line_count().saturating_sub(1) / self.lines_per_page);
        let first_line = self.page * self.lines_per_page;
        world[self.words].set_shown_lines(first_line..first_line + self.lines_per_page);
        let words_height = size_of(world, self.words).y + 2.0 * ROW_PADDING.y;
        let height = words_height.max(portrait.y).max((MIN_ROWS * skin.row_height()).floor()) + near.y + far.y;

        let top = if self.is_at_top { screen.y + skin.row_height() - PLATE_OVERLAP } else { screen.max().y - height };
        self.area = Rect::new((screen.center().x - width / 2.0).floor(), top, width, height);
        let inside = Rect::between(self.area.min() + near, self.area.max() - far);
        cover(world, self.panel, self.area);
        parts::place(world, self.words, inside.min() + vec2(indent, ROW_PADDING.y));
        parts::place(world, self.more, inside.max() - arrow);
        world[self.more].visible = world[self.words].is_revealed() && (can_go_on || self.has_more_pages(world));

        world[self.frame].visible = self.portrait.is_some();
        if let Some(sprite) = self.portrait {
            cover(world, self.frame, rect(inside.min(), portrait));
            align(world, sprite, rect(inside.min(), portrait), 0.5);
        }
        let name_width = size_of(world, self.speaker).x;
        let size = vec2(name_width + 2.0 * (ROW_PADDING.x + 1.0), skin.row_height());
        let plate = rect(vec2(inside.x + indent - ROW_PADDING.x - 1.0, top + PLATE_OVERLAP - size.y), size);
        world[self.plate].visible = name_width > 0.0;
        cover(world, self.plate, plate);
        align(world, self.speaker, plate, 0.5);
    }

    /// The part of the screen that is free for the choices, and the corner of it that is next to the box.
    pub fn room_for_choices(&self, world: &World) -> (Rect, Vec2) {
        let screen = screen::area(world).grown(-MARGIN);
        let [left, right] = [self.area.x, self.area.max().x];
        match self.is_at_top {
            _ if !world[self.contents].visible => (screen, Vec2::splat(0.5)),
            true => (Rect::between(vec2(left, self.area.max().y + 1.0), vec2(right, screen.max().y)), Vec2::X),
            false => (Rect::between(vec2(left, screen.y), vec2(right, self.area.y - 1.0)), Vec2::ONE),
        }
    }
}

/// The animation that a line's `#portrait:NAME` names, or else the one that is named as its speaker is.
fn portrait_of(world: &mut World, skin: &Skin, line: &Line) -> Option<CSprite> {
    let sheet = &skin.theme.portraits;
    match line.tag("portrait") {
        Some("none") => None,
        Some(name) => world.attempt(|world| {
            // The error for an animation would point at this line, and not at the dialogue's.
            let problem = Diagnostic::error(format!("the sheet `{sheet}` has no animation for `#portrait:{name}`"));
            Ok(world.sheet(sheet)?.animation(name).map_err(|_| problem.with_help("`kineo check` finds the line"))?)
        }),
        // A game need have no portraits, and a speaker need have none.
        None => world.sheet(sheet).ok()?.animation(&line.speaker.as_ref()?.replace(' ', "_")).ok(),
    }
}
