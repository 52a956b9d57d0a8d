//! Parses what lies between `<<` and `>>`.

use super::expression::{parse, parse_braced};
use super::parser::{Parser, split_name, split_outside_quotes};
use crate::base::error::{Diagnostic, is_typo_of};
use crate::import::Outcome;
use crate::model::dialogue::{Expression, Instruction, Operator, Word};

pub(super) const KEYWORDS: [&str; 13] =
    ["if", "elseif", "else", "endif", "once", "endonce", "set", "declare", "jump", "detour", "return", "stop", "wait"];
const ASSIGNMENTS: [(&str, Operator); 5] = [
    ("+=", Operator::Add),
    ("-=", Operator::Subtract),
    ("*=", Operator::Multiply),
    ("/=", Operator::Divide),
    ("%=", Operator::Remainder),
];

#[derive(Clone, Copy)]
pub(super) struct Command<'a> {
    /// All of it, without the brackets.
    pub whole: &'a str,
    /// Its first word.
    pub keyword: &'a str,
    /// What follows that.
    pub rest: &'a str,
}

impl<'a> Command<'a> {
    /// Reads the command that `text` starts with, and also returns what follows it.
    pub fn split(parser: &Parser<'_, '_, '_>, text: &'a str) -> Outcome<(Self, &'a str)> {
        let Some((whole, after)) = split_outside_quotes(&text[2..], ">>") else {
            let help =
                "end it with `>>` on the same line, and close its quotes; for the signs themselves, write `\\<\\<`";
            return Err(parser.error(text, "this `<<` is not closed").with_help(help));
        };
        let whole = whole.trim();
        let (keyword, rest) = split_name(whole);
        Ok((Self { whole, keyword, rest: rest.trim() }, after))
    }

    /// The condition of `<<if …>>`, `<<elseif …>>` or `<<once if …>>`. A bare `<<once>>` has none.
    pub fn test(self, parser: &mut Parser<'a, '_, '_>) -> Outcome<Option<Expression>> {
        match (self.keyword, split_name(self.rest)) {
            ("once", _) if self.rest.is_empty() => Ok(None),
            ("once", ("if", test)) => parse(parser, test).map(Some),
            ("once", _) => Err(parser.error(self.rest, "only `if` and a condition can follow `once`")),
            _ => parse(parser, self.rest).map(Some),
        }
    }

    /// For any command that does not begin or end a block. A declaration gives no instruction.
    pub fn to_instruction(self, parser: &mut Parser<'a, '_, '_>) -> Outcome<Option<Instruction>> {
        Ok(Some(match self.keyword {
            "set" => self.assignment(parser)?,
            "declare" => return self.declare(parser).map(|()| None),
            "jump" => Instruction::Jump(self.destination(parser)?),
            "detour" => Instruction::Detour(self.destination(parser)?),
            "return" if self.rest.is_empty() => Instruction::Return,
            "stop" if self.rest.is_empty() => Instruction::Stop,
            "wait" if self.rest.starts_with('{') => Instruction::Wait(parse_braced(parser, self.rest)?.0),
            "wait" => Instruction::Wait(parse(parser, self.rest)?),
            "enum" | "case" | "endenum" => {
                return Err(parser.error(self.whole, "kineo does not read enums").with_help("use words in quotes"));
            }
            "call" if self.rest.contains('(') => {
                let help = "write it as a command, such as `<<shake 3>>`, which the game hears as an event";
                return Err(parser.error(self.whole, "dialogue cannot call the game's functions").with_help(help));
            }
            _ if self.whole.is_empty() => return Err(parser.error(self.whole, "this command is empty")),
            name => {
                // Any other word is a command for the game, so a mistyped keyword would pass in silence.
                let synonym = (name == "goto").then_some("jump");
                if let Some(keyword) = KEYWORDS.into_iter().find(|keyword| is_slip_for(name, keyword)).or(synonym) {
                    let warning = Diagnostic::warning(format!("`{name}` is sent to the game as a command"));
                    parser.loader.warn(&parser.document.place_of(name), || {
                        warning.with_help(format!("did you mean `{keyword}`?"))
                    });
                }
                Instruction::Command(words(parser, self.whole)?)
            }
        }))
    }

    /// The variable's name without its `$`, and what follows it.
    fn variable(self, parser: &mut Parser<'a, '_, '_>) -> Outcome<(&'a str, &'a str)> {
        let Some((name, rest)) = self.rest.strip_prefix('$').map(split_name).filter(|(name, _)| !name.is_empty())
        else {
            let help = format!("write `<<{} $name = value>>`", self.keyword);
            return Err(parser.error(self.whole, "a variable, which starts with `$`, is missing").with_help(help));
        };
        parser.findings.variables_set.push(name.into());
        Ok((name, rest.trim_start()))
    }

    /// What follows the `=` or the `to` that `text` starts with.
    fn value(self, parser: &Parser<'_, '_, '_>, text: &'a str) -> Outcome<&'a str> {
        let after_to = Some(split_name(text)).filter(|(word, _)| *word == "to").map(|(_, value)| value);
        let value = text.strip_prefix('=').or(after_to);
        value.ok_or_else(|| parser.error(self.whole, "`=` or `to` must follow the variable"))
    }

    fn assignment(self, parser: &mut Parser<'a, '_, '_>) -> Outcome<Instruction> {
        let (name, rest) = self.variable(parser)?;
        let value = match ASSIGNMENTS.iter().find_map(|&(sign, operator)| Some((operator, rest.strip_prefix(sign)?))) {
            Some((operator, value)) => {
                Expression::Binary(operator, Box::new([Expression::Variable(name.into()), parse(parser, value)?]))
            }
            None => parse(parser, self.value(parser, rest)?)?,
        };
        parser.findings.assignments.push((name.into(), value.clone(), parser.document.place_of(name)));
        Ok(Instruction::Set(name.into(), value))
    }

    fn declare(self, parser: &mut Parser<'a, '_, '_>) -> Outcome<()> {
        let (name, rest) = self.variable(parser)?;
        let value = self.value(parser, rest)?;
        // The type that may follow says nothing that the value does not.
        let value = split_outside_quotes(value, " as ").map_or(value, |(value, _)| value);
        let value = parse(parser, value)?;
        match parser.findings.script.declared.insert(name.into(), value.clone()) {
            Some(earlier) if earlier != value => Err(parser.error(name, format!("`${name}` is declared twice"))),
            _ => Ok(()),
        }
    }

    fn destination(self, parser: &mut Parser<'a, '_, '_>) -> Outcome<Expression> {
        if self.rest.starts_with('{') {
            return Ok(parse_braced(parser, self.rest)?.0);
        } else if self.rest.is_empty() {
            return Err(parser.error(self.whole, format!("the title of a node must follow `{}`", self.keyword)));
        }
        parser.findings.named_nodes.push((self.rest.into(), parser.document.place_of(self.rest)));
        Ok(Expression::Value(self.rest.into()))
    }
}

/// Whether a name is a keyword in another case, with two letters swapped, or with one left out. A name with another
/// letter, such as `get` or `shop`, is most often meant.
fn is_slip_for(name: &str, keyword: &str) -> bool {
    name.len() > 2 && is_typo_of(name, keyword) && name.to_lowercase().chars().all(|letter| keyword.contains(letter))
}

/// Splits a command at its spaces, but for those in quotes. What a `{value}` holds stays in its word.
fn words<'a>(parser: &mut Parser<'a, '_, '_>, mut rest: &'a str) -> Outcome<Vec<Word>> {
    let mut words = Vec::new();
    while !rest.is_empty() {
        let mut word = Vec::new();
        let mut literal = String::new();
        let mut is_quoted = false;
        while let Some(character) = rest.chars().next().filter(|it| is_quoted || !it.is_whitespace()) {
            if character == '{' {
                let value;
                (value, rest) = parse_braced(parser, rest)?;
                word.extend([Expression::Value(std::mem::take(&mut literal).into()), value]);
                continue;
            }
            let mut characters = rest[character.len_utf8()..].chars();
            match character {
                '"' => is_quoted = !is_quoted,
                '\\' if is_quoted => literal.extend(characters.next()),
                _ => literal.push(character),
            }
            rest = characters.as_str();
        }
        word.push(Expression::Value(literal.into()));
        words.push(word);
        rest = rest.trim_start();
    }
    Ok(words)
}
