//! Parses Yarn's expressions.

use super::parser::{Parser, split_name, split_outside_quotes};
use crate::base::error::suggest;
use crate::import::Outcome;
use crate::model::dialogue::{Expression, Function, Operator, StoryValue};

/// The most values, brackets and signs in one expression. This also limits its depth.
const MAX_PARTS: usize = 128;

/// From those that bind most loosely. As in Yarn, `and` and `or` bind alike. A longer spelling comes before its start.
const OPERATORS: [&[(&str, Operator)]; 5] = {
    use Operator::*;
    [
        &[("and", And), ("&&", And), ("or", Or), ("||", Or), ("xor", Xor), ("^", Xor)],
        &[("==", Equal), ("is", Equal), ("eq", Equal), ("!=", NotEqual), ("neq", NotEqual)],
        &[
            ("<=", LessOrEqual),
            ("lte", LessOrEqual),
            (">=", GreaterOrEqual),
            ("gte", GreaterOrEqual),
            ("<", Less),
            ("lt", Less),
            (">", Greater),
            ("gt", Greater),
        ],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};

/// Parses all of `text`.
pub(super) fn parse<'a>(parser: &mut Parser<'a, '_, '_>, text: &'a str) -> Outcome<Expression> {
    let mut reader = Reader { parser, rest: text, part_count: 0 };
    let expression = reader.binary(0)?;
    match reader.rest.trim() {
        "" => {
            parser.findings.expressions.push((expression.clone(), parser.document.place_of(text.trim())));
            Ok(expression)
        }
        rest if rest.starts_with("=>") || rest.starts_with("=<") => {
            Err(parser.error(rest, format!("write `{}=`, with the `=` last", &rest[1..2])))
        }
        rest if rest.starts_with(char::is_alphabetic)
            && text.trim_end().strip_suffix(rest).is_some_and(|it| it.ends_with(char::is_numeric)) =>
        {
            Err(parser.error(rest, "a number has no unit").with_help("a `wait` is in seconds"))
        }
        rest if rest.starts_with('=') => Err(parser.error(rest, "to compare two values, write `==`")),
        rest => Err(parser.error(rest, "an operator such as `+`, `==` or `and` is missing before this")),
    }
}

struct Reader<'p, 'a, 'l, 's> {
    parser: &'p mut Parser<'a, 'l, 's>,
    rest: &'a str,
    part_count: usize,
}

impl<'a> Reader<'_, 'a, '_, '_> {
    /// Skips a symbol, or a whole word, if it comes next.
    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let is_word = token.starts_with(char::is_alphabetic);
        let is_next = if is_word { split_name(self.rest).0 == token } else { self.rest.starts_with(token) };
        self.rest = &self.rest[if is_next { token.len() } else { 0 }..];
        is_next
    }

    fn binary(&mut self, level: usize) -> Outcome<Expression> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.take(token)) {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Outcome<Expression> {
        let start = self.rest.trim();
        self.part_count += 1;
        if self.part_count > MAX_PARTS {
            return Err(self.parser.error(start, "this expression is over the limit of 128 parts"));
        }
        if self.take("not") || self.take("!") {
            Ok(Expression::Not(Box::new(self.operand()?)))
        } else if self.take("-") {
            Ok(Expression::Binary(Operator::Subtract, Box::new([Expression::Value(0.into()), self.operand()?])))
        } else if self.take("(") {
            let inner = self.binary(0)?;
            if self.take(")") { Ok(inner) } else { Err(self.parser.error(start, "this `(` is not closed")) }
        } else if self.take("$") {
            let name = self.name();
            if name.is_empty() {
                return Err(self.parser.error(start, "the name of a variable must follow `$`"));
            }
            self.parser.findings.variables_read.push((name.into(), self.parser.document.place_of(name)));
            Ok(Expression::Variable(name.into()))
        } else if start.starts_with('"') {
            self.quoted()
        } else if start.starts_with(|it: char| it.is_ascii_digit()) {
            let digits;
            (digits, self.rest) =
                start.split_at(start.find(|it| !matches!(it, '0'..='9' | '.')).unwrap_or(start.len()));
            let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
            Ok(Expression::Value(number.ok_or_else(|| self.parser.error(digits, "this is not a number"))?.into()))
        } else {
            self.word(start)
        }
    }

    fn name(&mut self) -> &'a str {
        let name;
        (name, self.rest) = split_name(self.rest);
        name
    }

    fn quoted(&mut self) -> Outcome<Expression> {
        let start = self.rest;
        let mut words = String::new();
        let mut characters = start[1..].chars();
        loop {
            match characters.next() {
                Some('"') => break,
                Some('\\') => words.extend(characters.next()),
                Some(character) => words.push(character),
                None => return Err(self.parser.error(start, "this `\"` is not closed")),
            }
        }
        self.rest = characters.as_str();
        Ok(Expression::Value(words.into()))
    }

    fn word(&mut self, start: &'a str) -> Outcome<Expression> {
        let name = self.name();
        if self.take("(") && !name.is_empty() {
            return self.call(name);
        }
        let problem = match name {
            "true" | "false" => return Ok(Expression::Value((name == "true").into())),
            "" => self.parser.error(start, "a value is missing here"),
            _ if name.starts_with(['“', '„', '‘']) => self.parser.error(name, "words need straight quotes, `\"`"),
            _ => {
                let help = format!(
                    "a variable is `${name}`, words are `\"{name}\"`, and `true` and `false` are in lower case"
                );
                self.parser.error(name, format!("`{name}` is not a value")).with_help(help)
            }
        };
        Err(problem)
    }

    /// Reads the arguments and the closing bracket.
    fn call(&mut self, name: &'a str) -> Outcome<Expression> {
        let Some(&(_, function, count)) = Function::ALL.iter().find(|(known, ..)| *known == name) else {
            let near = suggest(name, Function::ALL.map(|(known, ..)| known));
            let help = format!("a game tells the dialogue things by setting its variables; or {near}");
            return Err(self.parser.error(name, format!("there is no function `{name}`")).with_help(help));
        };
        let mut arguments = Vec::new();
        while !self.take(")") {
            if !arguments.is_empty() && !self.take(",") {
                return Err(self.parser.error(name, format!("the `(` after `{name}` is not closed")));
            }
            arguments.push(self.binary(0)?);
        }
        if arguments.len() != count {
            let values = if count == 1 { "1 value".into() } else { format!("{count} values") };
            return Err(self.parser.error(name, format!("`{name}` takes {values}, not {}", arguments.len())));
        }
        if let (Function::Visited | Function::VisitedCount, [Expression::Value(StoryValue::Text(title))]) =
            (function, &arguments[..])
        {
            self.parser.findings.named_nodes.push((title.as_str().into(), self.parser.document.place_of(name)));
        }
        Ok(Expression::Call(function, arguments))
    }
}

/// Parses what lies between the `{` that `text` starts with and its `}`. Also returns what follows.
pub(super) fn parse_braced<'a>(parser: &mut Parser<'a, '_, '_>, text: &'a str) -> Outcome<(Expression, &'a str)> {
    let Some((inner, rest)) = split_outside_quotes(&text[1..], "}") else {
        return Err(parser.error(text, "this `{` is not closed").with_help("for the brace itself, write `\\{`"));
    };
    Ok((parse(parser, inner)?, rest))
}
