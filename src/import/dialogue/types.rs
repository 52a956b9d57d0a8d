//! Warns where numbers, words and `true` or `false` are mixed up, as far as the declared variables show that.

use std::collections::BTreeMap;

use super::parser::Findings;
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::Loader;
use crate::model::dialogue::{Expression, Function, Operator, StoryValue};

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Flag,
    Number,
    Text,
}

impl Type {
    fn name(self) -> &'static str {
        match self {
            Self::Flag => "`true` or `false`",
            Self::Number => "a number",
            Self::Text => "words",
        }
    }
}

struct Types(BTreeMap<Name, Type>);

impl Types {
    fn of(&self, expression: &Expression) -> Option<Type> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        Some(match expression {
            Expression::Variable(name) => *self.0.get(name)?,
            Expression::Binary(Add, parts) => match [self.of(&parts[0]), self.of(&parts[1])] {
                [Some(Type::Text), _] | [_, Some(Type::Text)] => Type::Text,
                [Some(_), Some(_)] => Type::Number,
                _ => return None,
            },
            Expression::Value(StoryValue::Text(_)) | Expression::Call(Function::String, _) => Type::Text,
            Expression::Value(StoryValue::Flag(_)) | Expression::Call(Function::Visited | Function::Bool, _) => {
                Type::Flag
            }
            Expression::Value(_) | Expression::Call(..) => Type::Number,
            Expression::Binary(Subtract | Multiply | Divide | Remainder, _) => Type::Number,
            Expression::Binary(..) | Expression::Not(_) => Type::Flag,
        })
    }

    /// The two types of the first comparison in it whose sides differ.
    fn mismatch_in(&self, expression: &Expression) -> Option<[Type; 2]> {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        match expression {
            Expression::Binary(operator, parts) => {
                let compares = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual].contains(operator);
                let types = self.of(&parts[0]).zip(self.of(&parts[1])).filter(|(a, b)| compares && a != b);
                types.map(Into::into).or_else(|| parts.iter().find_map(|part| self.mismatch_in(part)))
            }
            Expression::Not(part) => self.mismatch_in(part),
            Expression::Call(_, parts) => parts.iter().find_map(|part| self.mismatch_in(part)),
            Expression::Value(_) | Expression::Variable(_) => None,
        }
    }
}

pub(super) fn check(loader: &mut Loader<'_>, findings: &Findings) {
    const HELP: &str = "only words go in quotes: write `5` and `true` without them";

    let unknown = Types(BTreeMap::new());
    let declared = findings.script.declared.iter();
    let types = Types(declared.filter_map(|(name, value)| Some((name.clone(), unknown.of(value)?))).collect());
    for (expression, place) in &findings.expressions {
        if let Some([left, right]) = types.mismatch_in(expression).map(|types| types.map(Type::name)) {
            loader.warn(place, || Diagnostic::warning(format!("this compares {left} with {right}")).with_help(HELP));
        }
    }
    for (name, value, place) in &findings.assignments {
        if let Some((wanted, given)) = types.0.get(name).zip(types.of(value)).filter(|(wanted, given)| *wanted != given)
        {
            let message = format!("`${name}` is declared as {}, but is set to {}", wanted.name(), given.name());
            loader.warn(place, || Diagnostic::warning(message).with_help(HELP));
        }
    }
}
