//! Yarn's expressions, and their values.

use std::collections::BTreeMap;

use super::story::{Story, StoryValue};
use crate::base::name::Name;

/// The most parts that are looked at to work out one value. Only variables that are declared in terms of each other
/// can reach this or the next limit.
const MAX_WORK: u32 = 10_000;
const MAX_DEPTH: u32 = 300;
/// Words that are joined are cut off at this many characters, since a loop could double them for ever.
const MAX_WORDS_LENGTH: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Value(StoryValue),
    Variable(Name),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// It has as many arguments as the function takes.
    Call(Function, Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Visited,
    VisitedCount,
    Random,
    RandomRange,
    Dice,
    Round,
    RoundPlaces,
    Floor,
    Ceil,
    Inc,
    Dec,
    Decimal,
    Int,
    Min,
    Max,
    String,
    Number,
    Bool,
}

impl Function {
    /// Each function's name, and how many arguments it takes.
    pub const ALL: [(&str, Self, usize); 18] = [
        ("visited", Self::Visited, 1),
        ("visited_count", Self::VisitedCount, 1),
        ("random", Self::Random, 0),
        ("random_range", Self::RandomRange, 2),
        ("dice", Self::Dice, 1),
        ("round", Self::Round, 1),
        ("round_places", Self::RoundPlaces, 2),
        ("floor", Self::Floor, 1),
        ("ceil", Self::Ceil, 1),
        ("inc", Self::Inc, 1),
        ("dec", Self::Dec, 1),
        ("decimal", Self::Decimal, 1),
        ("int", Self::Int, 1),
        ("min", Self::Min, 2),
        ("max", Self::Max, 2),
        ("string", Self::String, 1),
        ("number", Self::Number, 1),
        ("bool", Self::Bool, 1),
    ];
}

/// Works out the values of expressions.
pub(crate) struct Evaluator<'a> {
    pub story: &'a Story,
    /// What each declared variable is until it is set.
    pub declared: &'a BTreeMap<Name, Expression>,
    pub random: &'a mut fastrand::Rng,
}

impl Evaluator<'_> {
    /// `None` if it needs variables that are declared in terms of each other.
    pub fn value(&mut self, expression: &Expression) -> Option<StoryValue> {
        self.work_out(expression, 0, &mut 0)
    }

    fn work_out(&mut self, expression: &Expression, depth: u32, work: &mut u32) -> Option<StoryValue> {
        *work += 1;
        if *work > MAX_WORK || depth > MAX_DEPTH {
            return None;
        }
        let story = self.story;
        let declared = self.declared;
        let mut part = |part| self.work_out(part, depth + 1, work);
        Some(match expression {
            Expression::Value(value) => value.clone(),
            Expression::Variable(name) => match (story.get(name), declared.get(name)) {
                (Some(value), _) => value.clone(),
                (None, Some(initial)) => part(initial)?,
                (None, None) => StoryValue::Number(0.0),
            },
            Expression::Not(operand) => (!part(operand)?.is_true()).into(),
            Expression::Binary(operator, operands) => apply(*operator, &part(&operands[0])?, &part(&operands[1])?),
            Expression::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(part).collect::<Option<_>>()?;
                self.call(*function, &arguments)
            }
        })
    }

    fn call(&mut self, function: Function, arguments: &[StoryValue]) -> StoryValue {
        let [a, b] = [0, 1].map(|index| arguments.get(index).map_or(0.0, StoryValue::to_number));
        let mut whole_between = |low: f64, high: f64| low + (self.random.f64() * (high - low + 1.0).max(1.0)).floor();
        match function {
            Function::Visited => (self.story.visits(&arguments[0].to_string()) > 0).into(),
            Function::VisitedCount => self.story.visits(&arguments[0].to_string()).into(),
            Function::RandomRange => whole_between(a.ceil(), b.floor()).into(),
            Function::Dice => whole_between(1.0, a.floor()).into(),
            Function::Random => self.random.f64().into(),
            Function::Round => a.round().into(),
            Function::RoundPlaces => {
                let scale = libm::pow(10.0, b.round());
                ((a * scale).round() / scale).into()
            }
            Function::Floor => a.floor().into(),
            Function::Ceil => a.ceil().into(),
            Function::Inc => (a.floor() + 1.0).into(),
            Function::Dec => (a.ceil() - 1.0).into(),
            Function::Decimal => a.fract().into(),
            Function::Int => a.trunc().into(),
            Function::Min => a.min(b).into(),
            Function::Max => a.max(b).into(),
            Function::String => arguments[0].to_string().into(),
            Function::Number => a.into(),
            Function::Bool => (arguments[0].is_true() && arguments[0] != "false".into()).into(),
        }
    }
}

fn apply(operator: Operator, left: &StoryValue, right: &StoryValue) -> StoryValue {
    let [a, b] = [left, right].map(StoryValue::to_number);
    let has_words = [left, right].iter().any(|value| matches!(value, StoryValue::Text(_)));
    // A variable that was never set is 0, which must also equal `false` and empty words.
    let are_equal = || left == right || !left.is_true() && !right.is_true() || !has_words && a == b;
    match operator {
        Operator::And => (left.is_true() && right.is_true()).into(),
        Operator::Or => (left.is_true() || right.is_true()).into(),
        Operator::Xor => (left.is_true() != right.is_true()).into(),
        Operator::Equal => are_equal().into(),
        Operator::NotEqual => (!are_equal()).into(),
        Operator::Less => (a < b).into(),
        Operator::LessOrEqual => (a <= b).into(),
        Operator::Greater => (a > b).into(),
        Operator::GreaterOrEqual => (a >= b).into(),
        Operator::Add if has_words => String::from_iter(format!("{left}{right}").chars().take(MAX_WORDS_LENGTH)).into(),
        Operator::Add => (a + b).into(),
        Operator::Subtract => (a - b).into(),
        Operator::Multiply => (a * b).into(),
        Operator::Divide => (a / b).into(),
        Operator::Remainder => (a % b).into(),
    }
}
