//! Parses one line of speech, or one option: its speaker, its words, its condition and its hashtags.

use super::command::Command;
use super::expression::parse_braced;
use super::parser::Parser;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::model::dialogue::{Expression, ScriptLine};
use crate::model::text::markup;

/// A colon that is further into the line than this many characters is part of the words.
const MAX_SPEAKER_LENGTH: usize = 40;

/// Returns the line, and the `<<if …>>` or `<<once>>` at its end.
pub(super) fn parse<'a>(parser: &mut Parser<'a, '_, '_>, text: &'a str) -> Outcome<(ScriptLine, Option<Command<'a>>)> {
    let mut line = ScriptLine::default();
    let mut rest = read_words(parser, text, &mut line)?;
    line.words = line.words.trim().into();
    if line.words.is_empty() && line.speaker.is_none() {
        return Err(parser.error(text, "this has no words"));
    }
    let mut condition = None;
    while !rest.is_empty() && !rest.starts_with("//") {
        if let Some(tag) = rest.strip_prefix('#') {
            let end = tag.find(|it: char| it.is_whitespace() || "#<".contains(it)).unwrap_or(tag.len());
            line.tags.push(tag[..end].into());
            rest = &tag[end..];
        } else if rest.starts_with("<<") {
            let command;
            (command, rest) = Command::split(parser, rest)?;
            if !matches!(command.keyword, "if" | "once") || condition.replace(command).is_some() {
                let problem = parser.error(command.whole, "only one `<<if …>>` or `<<once>>` can follow words");
                return Err(problem.with_help("put the command on a line of its own"));
            }
        } else {
            let problem = parser.error(rest, "words cannot follow a `#tag` or a `<<condition>>`");
            let is_parted = line.tags.last().is_some_and(|tag| tag.ends_with(':'));
            let help = if is_parted { "put no space after a tag's colon" } else { "for the sign itself, write `\\#`" };
            return Err(problem.with_help(help));
        }
        rest = rest.trim_start();
    }

    let place = parser.document.place_of(text);
    for source in line.speaker.iter().chain([&line.words]) {
        for (_, mistake) in markup::check(source) {
            parser.loader.warn(&place, || mistake);
        }
    }
    parser.findings.lines.push((line.clone(), place));
    Ok((line, condition))
}

/// Reads up to a hashtag, a command or a comment, and returns the text from there on.
fn read_words<'a>(parser: &mut Parser<'a, '_, '_>, text: &'a str, line: &mut ScriptLine) -> Outcome<&'a str> {
    let mut rest = text;
    let mut may_have_speaker = true;
    let mut is_in_tag = false;
    while let Some(character) = rest.chars().next() {
        let mut after = rest[character.len_utf8()..].chars();
        match character {
            // Yarn's own editors want `[color=\#ff8800]`, but people write it both ways.
            '#' if !is_in_tag => break,
            // This is the start of a web address, and neither a speaker nor a comment.
            ':' if line.words.ends_with(char::is_alphabetic) && rest.starts_with("://") => {
                line.words.push_str("://");
                rest = &rest[3..];
                continue;
            }
            '<' | '/' if after.as_str().starts_with(character) => break,
            '[' if after.as_str().starts_with('[') => {
                let help = "write `-> words` for an option, and `<<jump Title>>` to go to a node";
                return Err(parser.error(rest, "`[[…]]` is from the first version of Yarn").with_help(help));
            }
            '{' => {
                let value;
                (value, rest) = parse_braced(parser, rest)?;
                let name = name_for(&value, line);
                line.words.push_str(&format!("{{${name}}}"));
                line.values.push((name, value));
                continue;
            }
            '\\' => match after.next() {
                Some(escaped @ ('#' | '<' | '>' | '/' | ':')) => line.words.push(escaped),
                Some('n') => line.words.push('\n'),
                escaped => line.words.extend(['\\'].into_iter().chain(escaped)),
            },
            ':' if may_have_speaker && !is_in_tag => {
                may_have_speaker = false;
                let is_time = line.words.ends_with(char::is_numeric) && after.as_str().starts_with(char::is_numeric);
                if is_time || !(1..=MAX_SPEAKER_LENGTH).contains(&line.words.trim().chars().count()) {
                    line.words.push(':');
                } else {
                    line.speaker = Some(std::mem::take(&mut line.words).trim().into());
                }
            }
            _ => {
                is_in_tag =
                    if character == '[' { has_end_of_tag(after.as_str()) } else { is_in_tag && character != ']' };
                line.words.push(character);
            }
        }
        rest = after.as_str();
    }
    Ok(rest)
}

fn has_end_of_tag(text: &str) -> bool {
    text.chars().take_while(|&it| it != '[').take(256).any(|it| it == ']')
}

/// The name by which a translation gets a value. A variable keeps its own, and the others are `value1`, `value2` and so on.
fn name_for(value: &Expression, line: &ScriptLine) -> Name {
    match value {
        Expression::Variable(name) => name.clone(),
        _ => {
            let earlier = line.values.iter().filter(|(_, value)| !matches!(value, Expression::Variable(_))).count();
            format!("value{}", earlier + 1).into()
        }
    }
}
