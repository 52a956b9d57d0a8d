//! All of a game's dialogue. Each node is a flat list of instructions, so a place in it is one number.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::expression::Expression;
use crate::base::name::Name;

#[derive(Debug, Default)]
pub(crate) struct Script {
    /// By title.
    pub nodes: BTreeMap<Name, Node>,
    /// What each declared variable is until it is set.
    pub declared: BTreeMap<Name, Expression>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Node {
    pub file: PathBuf,
    pub instructions: Vec<Instruction>,
}

/// A `usize` here is an index into the node's instructions, or their number for its end.
#[derive(Debug, PartialEq)]
pub(crate) enum Instruction {
    Say(ScriptLine),
    /// Lets the player choose among the branches that are open. With none, it goes on at `end`.
    Offer {
        branches: Vec<Branch>,
        end: usize,
    },
    /// The same, but says one of the branches' lines by chance.
    PickOne {
        branches: Vec<Branch>,
        end: usize,
    },
    /// Goes to `otherwise`, unless the condition holds.
    If {
        condition: Condition,
        otherwise: usize,
    },
    GoTo(usize),
    Set(Name, Expression),
    /// Leaves for the node with that title.
    Jump(Expression),
    /// Plays the node with that title, and comes back.
    Detour(Expression),
    Return,
    Stop,
    /// In seconds.
    Wait(Expression),
    /// The command's name and then its arguments.
    Command(Vec<Word>),
}

/// One word of a command. Its parts are joined.
pub(crate) type Word = Vec<Expression>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Condition {
    pub test: Option<Expression>,
    /// If it holds only once, the name under which a story remembers that.
    pub once: Option<Name>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Branch {
    pub line: ScriptLine,
    pub condition: Condition,
    pub start: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ScriptLine {
    /// Markup, as `words` is.
    pub speaker: Option<String>,
    /// Markup, with `{$name}` in the place of each of `values`.
    pub words: String,
    pub values: Vec<(Name, Expression)>,
    /// Its hashtags, without the `#`.
    pub tags: Vec<Name>,
}

impl ScriptLine {
    /// What follows `#line:`.
    pub fn id(&self) -> Option<&str> {
        self.tags.iter().find_map(|tag| tag.strip_prefix("line:"))
    }

    /// The key of its translation.
    pub fn key(&self) -> Option<String> {
        Some(format!("line-{}", self.id()?))
    }

    /// Whether both are one line, though one of them may have been edited.
    pub fn is_version_of(&self, other: &Self) -> bool {
        if self.id().is_some() { self.id() == other.id() } else { self.words == other.words }
    }
}
