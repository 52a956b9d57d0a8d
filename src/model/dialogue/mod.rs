//! Dialogue as it is after loading, and what it remembers between conversations.

mod expression;
mod script;
mod story;

pub(crate) use expression::{Evaluator, Expression, Function, Operator};
pub(crate) use script::{Branch, Condition, Instruction, Node, Script, ScriptLine, Word};
pub use story::{Story, StoryValue};
