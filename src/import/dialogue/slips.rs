//! Warns of lines that are valid Yarn, but most likely not what their writer meant.

use super::command::KEYWORDS;
use super::parser::{Findings, split_name};
use crate::base::error::{Diagnostic, is_typo_of};
use crate::import::Loader;
use crate::model::dialogue::ScriptLine;

const TAGS: [&str; 2] = ["line", "portrait"];

pub(super) fn check(loader: &mut Loader<'_>, findings: &Findings) {
    for (line, place) in &findings.lines {
        if let Some(warning) = slip_in(line, findings) {
            loader.warn(place, || warning);
        }
    }
    let declared = &findings.script.declared;
    for (name, _, place) in findings.assignments.iter().filter(|(name, ..)| !declared.contains_key(name)) {
        let is_read = || findings.variables_read.iter().any(|(read, _)| read == name);
        if let Some(near) = declared.keys().find(|known| is_typo_of(name, known)).filter(|_| !is_read()) {
            let warning = Diagnostic::warning(format!("`${name}` is set, but is neither declared nor read"));
            loader.warn(place, || warning.with_help(format!("did you mean `${near}`?")));
        }
    }
}

fn slip_in(line: &ScriptLine, findings: &Findings) -> Option<Diagnostic> {
    let warn = |message: String, help: String| Some(Diagnostic::warning(message).with_help(help));
    let start = line.speaker.as_ref().unwrap_or(&line.words);
    if ["- >", "-->", "→", "–>", "—>"].iter().any(|arrow| start.starts_with(arrow)) {
        return warn("this line is said, and is not a choice".into(), "a choice starts with `->`".into());
    }
    if start.strip_prefix('<').is_some_and(|rest| KEYWORDS.contains(&split_name(rest).0)) {
        return warn("this line is said, and is not a command".into(), "a command lies between `<<` and `>>`".into());
    }
    let outside_braces = line.words.match_indices('$').filter(|&(at, _)| !line.words[..at].ends_with('{'));
    let mut names = outside_braces.map(|(at, _)| split_name(&line.words[at + 1..]).0);
    if let Some(name) = names.find(|name| findings.variables_set.iter().any(|known| known == name)) {
        return warn(format!("`${name}` is shown as it is written"), format!("for its value, write `{{${name}}}`"));
    }
    let mut keys = line.tags.iter().filter_map(|tag| Some(tag.split_once(':')?.0)).filter(|key| !TAGS.contains(key));
    let (key, meant) = keys.find_map(|key| Some((key, TAGS.iter().find(|tag| is_typo_of(key, tag))?)))?;
    warn(format!("kineo does nothing with the tag `#{key}:`"), format!("did you mean `#{meant}:`?"))
}
