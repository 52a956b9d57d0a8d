//! Works out what a game needs to know of a character: which animation is which, and how large its body is.

use kineo::tools::Revision;
use kineo::{CSprite, CSpriteFrame, Move, Rect, SpriteSheet};

/// The moves that get their usual names, so that code written for one sheet plays another.
const MOVES: [Move; 11] = [
    Move::Idle,
    Move::Run,
    Move::Jump,
    Move::Fall,
    Move::Wall,
    Move::Climb,
    Move::Dash,
    Move::Land,
    Move::Attack,
    Move::Hurt,
    Move::Death,
];
/// A sheet of unnamed rows is no character if its name has one of these.
const OTHER_ART: [&str; 9] = ["tile", "terrain", "font", "text", "icon", "item", "button", "effect", "explosion"];
/// The tallest body that fits through the gaps of most levels, in pixels.
const TALLEST_BODY: f32 = 32.0;
/// The box that `Body::from_box` is given in the starter game.
pub const BODY_BOX: &str = "hurt";

/// Which of a sheet's animations are its moves.
pub struct Character {
    /// Each move with the index of its animation. The first is the one to measure it by.
    moves: Vec<(Move, usize)>,
    /// Whether the moves were guessed from the pixels of unnamed rows.
    is_guessed: bool,
}

impl Character {
    /// `None` unless the sheet can stand or run, and do something else.
    pub fn of(sheet: &SpriteSheet) -> Option<Self> {
        let names = || sheet.animations().iter().map(CSprite::name);
        let mut moves: Vec<(Move, usize)> = Vec::new();
        for wanted in MOVES {
            let index = wanted.best_of(names()).and_then(|best| names().position(|name| name == best));
            moves.extend(
                index.filter(|index| moves.iter().all(|(_, taken)| taken != index)).map(|index| (wanted, index)),
            );
        }
        if matches!(moves[..], [(Move::Idle | Move::Run, _), ..]) && sheet.animations().len() > 1 {
            return Some(Self { moves, is_guessed: false });
        }
        let file = sheet.path().file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_other_art = OTHER_ART.iter().any(|word| file.contains(word));
        (!is_other_art && names().all(|name| name.starts_with("row_"))).then(|| Self::from_rows(sheet.animations()))?
    }

    /// Sheets mostly start with standing. Running is the next row in which the figure stays upright.
    fn from_rows(rows: &[CSprite]) -> Option<Self> {
        let bounds = |row: &CSprite| row.frames().iter().map(|frame| frame.opaque_bounds()).collect::<Option<Vec<_>>>();
        let standing = bounds(rows.first()?)?;
        let is_upright = |it: &Rect| (0.7..=1.4).contains(&(it.height / standing[0].height));
        let is_on_ground = |it: &Rect| (it.max().y - standing[0].max().y).abs() <= 1.0 + it.height / 10.0;
        if !standing.iter().take(4).all(|it| is_upright(it) && is_on_ground(it)) {
            return None;
        }
        let runs = |row: &CSprite| bounds(row).is_some_and(|all| all.len() > 1 && all.iter().all(is_upright));
        let running = 1 + rows[1..].iter().position(runs)?;
        Some(Self { moves: vec![(Move::Idle, 0), (Move::Run, running)], is_guessed: true })
    }

    /// The frame to measure it by.
    pub fn standing<'a>(&self, sheet: &'a SpriteSheet) -> &'a CSpriteFrame {
        &sheet.animations()[self.moves[0].1].frames()[0]
    }

    /// The changes that make the sheet ready for a game, and a sentence about each.
    pub fn revise(&self, sheet: &SpriteSheet, revision: &mut Revision) -> Vec<String> {
        let animations = sheet.animations();
        let mut notes = Vec::new();
        for &(shown, index) in &self.moves {
            let old = animations[index].name();
            let is_taken =
                animations.iter().any(|other| other.name() != old && other.name().eq_ignore_ascii_case(shown.name()));
            if old != shown.name() && !is_taken {
                revision.names.push((index, shown.name().into()));
            }
        }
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
            notes.push("No name means running. If it has a run, call that `run` in the descriptor.".into());
        }
        notes.extend(self.note_on_attack(sheet));

        let frame = self.standing(sheet);
        let pivot = frame.pivot();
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
        notes.push(match revision.faces_left || animations[self.moves[0].1].faces_left() {
            true => "It faces left.".into(),
            false => {
                "It is taken to face right. If it does not, put `\"faces\": \"left\",` in the descriptor's second line."
                    .into()
            }
        });
        notes
    }

    fn note_on_attack(&self, sheet: &SpriteSheet) -> Option<String> {
        let Some(&(_, attack)) = self.moves.iter().find(|&&(shown, _)| shown == Move::Attack) else {
            return Some(
                "No name means an attack. A game from `kineo new` plays `attack`, so give one that name.".into(),
            );
        };
        let has_weapon =
            sheet.animations()[attack].frames().iter().flat_map(CSpriteFrame::boxes).any(|it| it.name != BODY_BOX);
        (!has_weapon)
            .then(|| "Its attack hits nothing yet. For a game from `kineo new`, draw a box `sword` on it.".into())
    }
}

/// How many columns of a frame are at least three fifths as full as its fullest. Arms, tails and weapons are thinner.
fn torso_width(frame: &CSpriteFrame) -> f32 {
    let picture = frame.picture();
    let height = |x: u32| (0..picture.height()).filter(|&y| picture.pixel(x, y).a >= 128).count();
    let heights = Vec::from_iter((0..picture.width()).map(height));
    let fullest = heights.iter().copied().max().unwrap_or(0);
    heights.iter().filter(|&&height| height > 0 && height * 5 >= fullest * 3).count() as f32
}

fn note_on_size(body: Rect) -> String {
    let scale = 1.0 / (body.height / TALLEST_BODY).ceil();
    let [width, height] = [body.width, body.height].map(|length| (length * scale).round().max(1.0));
    format!(
        "That is too tall for a gap of two 16-pixel tiles. `kineo play` shrinks it to fit; in a game, give it \
         `.scaled({scale:.2}).with_body(Body::new({width:.1}, {height:.1}))`."
    )
}
