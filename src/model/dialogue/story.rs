//! The variables of a game's dialogue, and which parts of it the player has seen.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::digest::{Digest, StateHasher};
use crate::base::name::Name;

/// The value of a variable of a [`Story`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum StoryValue {
    /// `true` or `false`.
    Flag(bool),
    /// A finite number.
    Number(f64),
    /// Words, such as the player's name.
    Text(String),
}

impl StoryValue {
    /// Whether it is true, a number other than 0, or words that are not empty.
    pub(crate) fn is_true(&self) -> bool {
        match self {
            Self::Flag(flag) => *flag,
            Self::Number(number) => *number != 0.0,
            Self::Text(words) => !words.is_empty(),
        }
    }

    /// Words that are no number count as 0.
    pub(crate) fn to_number(&self) -> f64 {
        match self {
            Self::Flag(flag) => f64::from(u8::from(*flag)),
            Self::Number(number) => *number,
            Self::Text(words) => words.trim().parse().ok().filter(|it: &f64| it.is_finite()).unwrap_or(0.0),
        }
    }
}

impl From<bool> for StoryValue {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

/// A number that is not finite becomes 0, since a save could not hold it.
impl From<f64> for StoryValue {
    fn from(number: f64) -> Self {
        // Adding zero clears the sign of a zero.
        Self::Number(if number.is_finite() { number + 0.0 } else { 0.0 })
    }
}

/// It goes by way of its decimal, so that 0.1 is shown as that.
impl From<f32> for StoryValue {
    fn from(number: f32) -> Self {
        number.to_string().parse().unwrap_or(0.0_f64).into()
    }
}

impl From<i32> for StoryValue {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u32> for StoryValue {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for StoryValue {
    fn from(words: &str) -> Self {
        Self::Text(words.into())
    }
}

impl From<String> for StoryValue {
    fn from(words: String) -> Self {
        Self::Text(words)
    }
}

/// A number is shown to six decimal places at most, so that 0.1 + 0.2 is `0.3`.
impl fmt::Display for StoryValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => f.write_str(format!("{number:.6}").trim_end_matches('0').trim_end_matches('.')),
            Self::Text(words) => words.fmt(f),
        }
    }
}

/// What a game's dialogue remembers: its variables, and what has been said. It is [`World::story`](crate::World::story).
///
/// Save it by itself, or as a field of your own saved type.
///
/// ```
/// let mut world = kineo::World::new(320, 180);
/// world.story.set("coins", 12);
/// world.save("story", &world.story.clone());
/// world.story = world.load("story").unwrap_or_default();
/// assert_eq!(world.story.number("coins"), Some(12.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    variables: BTreeMap<Name, StoryValue>,
    /// How many times each node has been played to its end.
    pub(crate) visits: BTreeMap<Name, u32>,
    /// The parts marked `once` that have been played.
    pub(crate) seen: BTreeSet<Name>,
}

impl Story {
    /// Sets the variable that the dialogue calls `$name`.
    pub fn set(&mut self, name: &str, value: impl Into<StoryValue>) {
        self.variables.insert(name.trim_start_matches('$').into(), value.into());
    }

    /// A variable's value, if the game or the dialogue has set it.
    pub fn get(&self, name: &str) -> Option<&StoryValue> {
        self.variables.get(name.trim_start_matches('$'))
    }

    /// Whether a variable has been set to `true`.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&StoryValue::Flag(true))
    }

    /// A variable's value, if it has been set to a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        if let StoryValue::Number(number) = self.get(name)? { Some(*number) } else { None }
    }

    /// A variable's value, if it has been set to words.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let StoryValue::Text(words) = self.get(name)? { Some(words) } else { None }
    }

    /// How many times the node with that title has been played and left.
    pub fn visits(&self, node: &str) -> u32 {
        self.visits.get(node).copied().unwrap_or(0)
    }
}

impl Digest for StoryValue {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Flag(flag) => hasher.add(&(0, flag)),
            Self::Number(number) => hasher.add(&(1, number)),
            Self::Text(words) => hasher.add(&(2, words.as_str())),
        }
    }
}

impl Digest for Story {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add_all(&self.variables);
        hasher.add_all(&self.visits);
        hasher.add_all(&self.seen);
    }
}
