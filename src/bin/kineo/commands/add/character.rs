//! Works out what a game needs to know of a character: which animation is which, and how large its body is.

use std::path::Path;

use kineo::tools::{MOVES, Revision};
use kineo::{CSprite, CSpriteFrame, Move, Playhead, Rect, SpriteSheet, vec2};

use super::names::before_move;

/// A sheet of unnamed rows is no character if its name has one of these.
const OTHER_ART: [&str; 9] = ["tile", "terrain", "font", "text", "icon", "item", "button", "effect", "explosion"];
/// The tallest body that fits through the gaps of most levels, in pixels.
pub const TALLEST_BODY: f32 = 32.0;
/// The box that `Body::from_box` is given in the starter game.
pub const BODY_BOX: &str = "hurt";

/// Which of a sheet's animations are its moves.
pub struct Character {
    /// Each move with the index of its animation.
    moves: Vec<(Move, usize)>,
    /// The index of the animation to measure it by.
    standing: usize,
    /// Whether the moves were guessed from the pixels of unnamed rows.
    is_guessed: bool,
}

impl Character {
    /// `None` unless the sheet can stand or run, and do something else.
    pub fn of(sheet: &SpriteSheet) -> Option<Self> {
        let names = || sheet.animations().iter().map(CSprite::name);
        let mut moves: Vec<(Move, usize)> = Vec::new();
        for &wanted in MOVES {
            let index = wanted.best_of(names()).and_then(|best| names().position(|name| name == best));
            moves.extend(
                index.filter(|index| moves.iter().all(|(_, taken)| taken != index)).map(|index| (wanted, index)),
            );
        }
        let standing =
            [Move::Idle, Move::Run].iter().find_map(|wanted| moves.iter().find(|(shown, _)| shown == wanted));
        if let Some(&(_, standing)) = standing.filter(|_| sheet.animations().len() > 1) {
            return Some(Self { moves, standing, is_guessed: false });
        }
        let file = sheet.path().file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let folder = sheet.path().parent().and_then(Path::file_name).unwrap_or_default();
        let is_background = ["background", "backgrounds"].iter().any(|name| folder.eq_ignore_ascii_case(name));
        let is_other_art = is_background || OTHER_ART.iter().any(|word| file.contains(word));
        (!is_other_art && names().all(|name| name.starts_with("row_"))).then(|| Self::from_rows(sheet.animations()))?
    }

    /// Sheets mostly start with standing. Running is the next row in which the figure stays upright.
    fn from_rows(rows: &[CSprite]) -> Option<Self> {
        let bounds = |row: &CSprite| row.frames().iter().map(|frame| frame.opaque_bounds()).collect::<Option<Vec<_>>>();
        let standing = bounds(rows.first()?)?;
        let is_upright = |it: &Rect| (0.7..=1.4).contains(&(it.height / standing[0].height));
        let is_on_ground = |it: &Rect| (it.max().y - standing[0].max().y).abs() <= 1.0 + it.height / 10.0;
        if is_solid(&rows[0].frames()[0]) || !standing.iter().take(4).all(|it| is_upright(it) && is_on_ground(it)) {
            return None;
        }
        let runs = |row: &CSprite| bounds(row).is_some_and(|all| all.len() > 1 && all.iter().all(is_upright));
        let running = 1 + rows[1..].iter().position(runs)?;
        Some(Self { moves: vec![(Move::Idle, 0), (Move::Run, running)], standing: 0, is_guessed: true })
    }

    /// The changes that make the sheet ready for a game, and a sentence about each.
    pub fn revise(&self, sheet: &SpriteSheet, revision: &mut Revision) -> kineo::Result<Vec<String>> {
        let animations = sheet.animations();
        let mut notes = Vec::new();
        revision.names = self.usual_names(sheet);
        if self.is_guessed {
            notes.push("Its rows have no names, so `idle` and `run` are guesses.".into());
        }

        // Other engines end a looping attack in their code. A jump may be meant to loop, if its file says what does.
        let says_what_loops = animations.iter().any(|sprite| sprite.repeat().is_some());
        let is_over_after_one_pass = |sprite: &CSprite| {
            let shown = Move::of(sprite.name()).filter(|_| sprite.repeat().is_none());
            shown.is_some_and(|it| it.happens_once() || it == Move::Jump && !says_what_loops)
        };
        revision.played_once.extend((0..animations.len()).filter(|&index| is_over_after_one_pass(&animations[index])));
        if !self.moves.iter().any(|&(shown, _)| shown == Move::Run) {
            notes.push("No animation is named as a run. If it has one, call that `run` in the descriptor.".into());
        }
        notes.extend(self.note_on_attack(sheet));

        let frame = &animations[self.standing].frames()[0];
        if !has_pivot_at_feet(frame) {
            revision.stand_on_feet(sheet)?;
        }
        let pivot = revision.pivot_of(frame);
        notes.push(format!(
            "It stands on the point {}, {} of its {}×{} frame.",
            pivot.x,
            pivot.y,
            frame.width(),
            frame.height()
        ));
        let has_body =
            sheet.animations().iter().flat_map(CSprite::frames).flat_map(|it| it.boxes()).any(|it| it.name == BODY_BOX);
        if let Some(art) = frame.opaque_bounds().filter(|_| !has_body) {
            let half = (torso_width(frame) / 2.0).round().max(1.0);
            let top = (art.y + art.height * 0.1).round();
            let body = Rect::new(-half, top - pivot.y, half * 2.0, art.max().y - top);
            notes.push(format!("Its body is the new box `{BODY_BOX}`, of {}×{} pixels.", body.width, body.height));
            revision.added_box = Some((BODY_BOX.into(), body));
            notes.extend((body.height > TALLEST_BODY).then(|| note_on_size(body)));
        }
        notes.push(match revision.faces_left || animations[self.standing].faces_left() {
            true => "It faces left.".into(),
            false => {
                "It is taken to face right. If it does not, put `\"faces\": \"left\",` in the descriptor's second line."
                    .into()
            }
        });
        Ok(notes)
    }

    /// New names for its moves, so that code written for one sheet plays another.
    fn usual_names(&self, sheet: &SpriteSheet) -> Vec<(usize, String)> {
        let animations = sheet.animations();
        let playhead = Playhead::new(sheet);
        let mut names = Vec::new();
        for &(shown, index) in &self.moves {
            let mut new = vec![(index, shown.name().to_owned())];
            // `walk_left` must become `run_left` when `walk_right` becomes `run`, to stay its other side.
            let other = playhead.other_side(animations[index].name());
            if let Some(other) = animations.iter().position(|it| Some(it.name()) == other) {
                let side = if animations[other].faces_left() { "left" } else { "right" };
                new.push((other, format!("{}_{side}", shown.name())));
            }
            let is_free = |(own, name): &(usize, String)| {
                animations
                    .iter()
                    .all(|it| it.name() == animations[*own].name() || !it.name().eq_ignore_ascii_case(name))
            };
            if new.iter().all(is_free) {
                names.extend(new);
            }
        }
        // Beside `orc_idle`, which is now `idle`, `orc_duck` becomes `duck`.
        let owner = before_move(animations[self.standing].name(), Move::Idle).filter(|owner| !owner.is_empty());
        for (index, sprite) in animations.iter().enumerate() {
            let Some(own) = owner.and_then(|owner| sprite.name().strip_prefix(owner)) else { continue };
            let clashes = |(renamed, name): &(usize, String)| *renamed == index || name.eq_ignore_ascii_case(own);
            if own.starts_with(char::is_alphabetic) && !playhead.has_state(own) && !names.iter().any(clashes) {
                names.push((index, own.into()));
            }
        }
        names
    }

    fn note_on_attack(&self, sheet: &SpriteSheet) -> Option<String> {
        let Some(&(_, attack)) = self.moves.iter().find(|&&(shown, _)| shown == Move::Attack) else {
            return Some(
                "It has no attack. In a game from `kineo new`, call an animation `attack`, or take the lines that play it \
                 out of `src/player.rs`.".into(),
            );
        };
        let has_weapon =
            sheet.animations()[attack].frames().iter().flat_map(CSpriteFrame::boxes).any(|it| it.name != BODY_BOX);
        (!has_weapon)
            .then(|| "Its attack hits nothing yet. For a game from `kineo new`, draw a box `sword` on it.".into())
    }
}

/// Whether its file has chosen a pivot that is about as low as the feet.
///
/// Other engines put the pivot at the middle or the top, with which a game would start the character in the ground.
fn has_pivot_at_feet(standing: &CSpriteFrame) -> bool {
    let is_default = standing.pivot() == vec2(standing.width() as f32 / 2.0, standing.height() as f32);
    let is_low = |art: Rect| (art.max().y - standing.pivot().y).abs() <= art.height / 8.0;
    !is_default && standing.opaque_bounds().is_none_or(is_low)
}

/// Whether a frame has no clear pixel, as a tile or a piece of a background has none.
fn is_solid(frame: &CSpriteFrame) -> bool {
    frame.picture().pixels().iter().all(|color| color.a > 0)
}

/// How many columns of a frame are at least three fifths as full as its fullest. Arms, tails and weapons are thinner.
fn torso_width(frame: &CSpriteFrame) -> f32 {
    let picture = frame.picture();
    let height = |x: u32| (0..picture.height()).filter(|&y| picture.pixel(x, y).a >= 128).count();
    let heights = Vec::from_iter((0..picture.width()).map(height));
    let fullest = heights.iter().copied().max().unwrap_or(0);
    heights.iter().filter(|&&height| height > 0 && height * 5 >= fullest * 3).count() as f32
}

pub fn note_on_size(body: Rect) -> String {
    let scale = 1.0 / (body.height / TALLEST_BODY).ceil();
    let [width, height] = [body.width, body.height].map(|length| (length * scale).round().max(1.0));
    format!(
        "That is too tall for a gap of two 16-pixel tiles. `kineo play` shrinks it to fit; in a game, give it \
         `.scaled({scale:.2}).with_body(Body::new({width:.1}, {height:.1}))`."
    )
}
