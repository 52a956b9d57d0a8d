//! Guesses from the name of an animation which move it shows, and which way it faces.

use crate::base::words::words_of;

/// Words for moves. A name that has one of these as well as the wanted word is the name of another move, such as
/// `wall-run` or `dash-attack`.
const MOVES: &[&str] = &[
    "idle", "stand", "run", "walk", "jump", "fall", "wall", "climb", "ladder", "dash", "roll", "air", "attack", "atk",
    "slash", "stab", "strike", "punch", "kick", "shoot", "shot", "swing", "throw", "cast", "slam", "block", "hurt",
    "hit", "damage", "die", "dying", "death", "dead", "crouch", "duck", "crawl", "sit", "sleep", "swim", "slide",
    "push", "pull", "carry", "ledge", "land", "turn", "stop", "skid",
];
/// Words that say only which version of a move it is.
const VERSIONS: &[&str] =
    &["loop", "cycle", "right", "side", "anim", "animation", "strip", "sheet", "default", "normal"];

/// Something that a character does, which sheets have many names for.
///
/// ```
/// use kineo::Move;
///
/// let names = ["Hero_Walking", "wall-run", "air_attack", "Attack1", "Take Hit"];
/// assert_eq!(Move::Run.best_of(names.into_iter()), Some("Hero_Walking"));
/// assert_eq!(Move::Attack.best_of(names.into_iter()), Some("Attack1"));
/// assert_eq!(Move::Jump.best_of(names.into_iter()), None);
/// assert_eq!(Move::of("Take Hit"), Some(Move::Hurt));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Standing still.
    Idle,
    /// Running or walking.
    Run,
    /// Rising in a jump.
    Jump,
    /// Falling.
    Fall,
    /// Sliding down a wall, or clinging to one.
    Wall,
    /// Climbing a ladder.
    Climb,
    /// Dashing or rolling.
    Dash,
    /// Landing after a fall.
    Land,
    /// Striking, throwing or shooting.
    Attack,
    /// Being hit.
    Hurt,
    /// Dying.
    Death,
}

impl Move {
    /// Where a name has words for several moves, it is about the first of them here. So `run_shoot` is a run.
    pub(crate) const BY_PRECEDENCE: [Self; 11] = [
        Self::Death,
        Self::Hurt,
        Self::Idle,
        Self::Run,
        Self::Attack,
        Self::Land,
        Self::Dash,
        Self::Climb,
        Self::Fall,
        Self::Jump,
        Self::Wall,
    ];

    /// Its usual name, such as `run`.
    pub fn name(self) -> &'static str {
        self.vocabulary().names[0]
    }

    /// The move that an animation of that name shows, or shows a variant of, as `air_attack` does.
    pub fn of(name: &str) -> Option<Self> {
        // `wallslide` and `runleft` are two words each, but `castle` is not.
        let is_known = |rest: &str| [MOVES, VERSIONS, &["left"]].into_iter().flatten().any(|it| is_form_of(rest, it));
        let has = |verb: &&str| {
            words_of(name).any(|word| is_form_of(word, verb) || strip_start(word, verb).is_some_and(is_known))
        };
        Self::BY_PRECEDENCE.into_iter().find(|it| it.vocabulary().names.iter().any(has))
    }

    /// The name that fits this move best, such as `Hero_Walking` for a run. It is never one that also names another move,
    /// such as `wall-run`. Of `run_left` and `run_right` it is the second.
    pub fn best_of<'a>(self, names: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
        self.vocabulary().find(names)
    }

    /// Whether it is over after one pass, as an attack is, rather than lasting as a run does.
    pub fn happens_once(self) -> bool {
        matches!(self, Self::Land | Self::Attack | Self::Hurt | Self::Death)
    }

    fn vocabulary(self) -> Vocabulary {
        let of = |names, hints, companions| Vocabulary { names, hints, companions };
        match self {
            Self::Idle => of(&["idle", "stand"], &["rest", "wait", "still", "breath"], &[]),
            Self::Run => of(&["run", "walk", "sprint", "jog"], &["move", "moving", "fly"], &[]),
            Self::Jump => of(&["jump", "hop", "leap"], &["rise", "air"], &["up", "run", "stand"]),
            Self::Fall => of(&["fall"], &["drop"], &["down", "jump", "air"]),
            Self::Wall => of(&["wall", "cling"], &["hang"], &["slide", "grab", "hold"]),
            Self::Climb => of(&["climb", "ladder"], &[], &["up", "wall"]),
            Self::Dash => of(&["dash", "roll"], &[], &["air", "dodge"]),
            Self::Land => of(&["land"], &[], &["jump"]),
            Self::Attack => {
                let names =
                    &["attack", "atk", "slash", "stab", "strike", "punch", "kick", "shoot", "swing", "throw", "cast"];
                of(names, &["shot", "melee"], &["stand", "sword"])
            }
            Self::Hurt => of(&["hurt", "damage", "hit"], &[], &["take", "taken", "get"]),
            Self::Death => of(&["death", "die", "dying", "dead"], &[], &["hit"]),
        }
    }
}

/// Whether a name says that its art faces left, as `walk_left` and `runL` do, or right. `None` if it says neither.
pub(crate) fn is_named_as_facing_left(name: &str) -> Option<bool> {
    let says = |is_left| words_of(name).any(|word| side_in(word, is_left).is_some());
    let is_left = says(true);
    // In `wall_left` and `kick_left`, it is the wall or the foot that is on the left.
    let is_about_facing = || matches!(Move::of(name), Some(it) if it != Move::Wall && it != Move::Attack);
    (is_left != says(false) && is_about_facing()).then_some(is_left)
}

/// Whether two names are the same but for a word for left or right, as `runLeft` is with `run_right` and with `run`.
pub(crate) fn differ_only_in_side(a: &str, b: &str) -> bool {
    fn without_side(name: &str) -> impl Iterator<Item = u8> {
        let side = words_of(name).find_map(|word| side_in(word, true).or(side_in(word, false))).unwrap_or(&name[..0]);
        let start = side.as_ptr() as usize - name.as_ptr() as usize;
        let rest = name[..start].bytes().chain(name[start + side.len()..].bytes());
        rest.filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).map(|byte| byte.to_ascii_lowercase())
    }
    without_side(a).eq(without_side(b))
}

/// The part of a word that names that side: all of `Left`, `L` or `west`, or the end of `runleft`.
fn side_in(word: &str, is_left: bool) -> Option<&str> {
    let names = if is_left { ["left", "l", "west"] } else { ["right", "r", "east"] };
    if names.iter().any(|name| word.eq_ignore_ascii_case(name)) {
        return Some(word);
    }
    MOVES.iter().filter_map(|it| strip_start(word, it)).find(|rest| rest.eq_ignore_ascii_case(names[0]))
}

/// How sheets name one move.
struct Vocabulary {
    /// Its names, best first.
    names: &'static [&'static str],
    /// Words that may mean it, if nothing else does.
    hints: &'static [&'static str],
    /// Words that may stand beside those, as `slide` does in `wall-slide`.
    companions: &'static [&'static str],
}

impl Vocabulary {
    fn find<'a>(&self, states: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
        // A word that most states have names the character, not a move. In a large atlas, a sample is enough.
        let is_common = |word: &str| {
            let sample = || states.clone().take(64);
            let count = sample().filter(|state| words_of(state).any(|other| other.eq_ignore_ascii_case(word))).count();
            count > 1 && (count == sample().count() || count > 3 && 2 * count > sample().count())
        };
        let ranked = states.clone().filter_map(|state| Some((self.rank(state, is_common)?, state)));
        ranked.min_by_key(|&(rank, state)| (rank, state.len())).map(|(_, state)| state)
    }

    /// Lower is better; `None` if it is not a name of this move.
    fn rank(&self, state: &str, is_common: impl Fn(&str) -> bool) -> Option<(bool, usize, usize)> {
        let own = || self.names.iter().chain(self.hints);
        let order = own().position(|name| words_of(state).any(|word| strip_start(word, name).is_some()))?;
        let mut unknown_words = 0;
        for word in words_of(state) {
            // `wallrun` counts as two words, but the `ing` of `walking` is not held against it.
            let rest = own().find_map(|name| strip_start(word, name));
            let word = rest.unwrap_or(word);
            let is_among = |list: &[&str]| list.iter().any(|known| is_form_of(word, known));
            if is_among(self.names) || is_among(self.hints) || is_among(self.companions) || is_among(VERSIONS) {
                continue;
            }
            if is_among(MOVES) && (rest.is_some() || !is_common(word)) {
                return None;
            }
            unknown_words += usize::from(rest.is_none() && !is_common(word));
        }
        Some((order >= self.names.len(), unknown_words, order))
    }
}

/// The rest of a word that starts with `start`, in any case.
fn strip_start<'a>(word: &'a str, start: &str) -> Option<&'a str> {
    word.split_at_checked(start.len()).filter(|(head, _)| head.eq_ignore_ascii_case(start)).map(|(_, rest)| rest)
}

/// Whether it is that verb, as `slides`, `sliding` and `running` are, but `Diego` and `castle` are not.
fn is_form_of(word: &str, verb: &str) -> bool {
    let is_ending = |rest: &str| ["ing", "ed"].iter().any(|ending| rest.eq_ignore_ascii_case(ending));
    let has_ending = |stem: &str| strip_start(word, stem).is_some_and(is_ending);
    let is_doubled = |rest: &str| strip_start(rest, &verb[verb.len() - 1..]).is_some_and(is_ending);
    strip_start(word, verb).is_some_and(|rest| matches!(rest, "" | "s" | "S") || is_ending(rest) || is_doubled(rest))
        || verb.strip_suffix('e').is_some_and(has_ending)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_about_one_move_or_none() {
        for (name, meant) in [
            ("air_attack", Some(Move::Attack)),
            ("run_shoot", Some(Move::Run)),
            ("wallslide", Some(Move::Wall)),
            ("Dead Hit", Some(Move::Death)),
            ("HeroJumping2", Some(Move::Jump)),
            ("castle", None),
            ("landscape", None),
            ("standard", None),
        ] {
            assert_eq!(Move::of(name), meant, "{name}");
        }
    }

    #[test]
    fn a_side_in_a_name_is_the_facing_only_beside_a_move() {
        for name in ["walk_left", "runLeft", "runleft", "idle_L", "left/run", "walk west"] {
            assert_eq!(is_named_as_facing_left(name), Some(true), "{name}");
        }
        assert_eq!(is_named_as_facing_left("runRight"), Some(false));
        for name in ["run", "arrow_left", "wall_left", "kick_left", "run_left_to_right"] {
            assert_eq!(is_named_as_facing_left(name), None, "{name}");
        }
    }

    #[test]
    fn two_names_are_a_pair_only_if_all_but_the_side_is_the_same() {
        for (a, b) in [("runLeft", "run_right"), ("runleft", "Run"), ("left/walk2", "right/walk2"), ("hop_L", "hop_R")]
        {
            assert!(differ_only_in_side(a, b), "{a}");
        }
        for (a, b) in [("run_left", "walk_right"), ("run1_left", "run2_right"), ("orc_run_left", "run_right")] {
            assert!(!differ_only_in_side(a, b), "{a}");
        }
    }
}
