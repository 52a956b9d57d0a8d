//! Reads all of a game's Yarn files as one script, since a node can jump to one in any other file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::parser::{Findings, Parser};
use super::{body, slips, types};
use crate::base::error::{Diagnostic, Result, nearest, suggest};
use crate::base::name::Name;
use crate::import::document::Place;
use crate::import::{Loader, Outcome, Source};
use crate::model::dialogue::{Node, Script, ScriptLine};

/// A script, with what `kineo check` compares with the game's strings and fonts.
pub(crate) struct LoadedScript {
    pub script: Script,
    pub lines: Vec<(ScriptLine, Place)>,
}

/// The script in those files of `folder`, and the warnings that reading them gave.
pub(crate) fn load_script(
    source: &dyn Source,
    folder: &Path,
    files: &[PathBuf],
) -> Result<(LoadedScript, Vec<Diagnostic>)> {
    let mut loader = Loader::new(source);
    let outcome = read(&mut loader, files);
    loader.finish(folder, outcome)
}

fn read(loader: &mut Loader<'_>, files: &[PathBuf]) -> Outcome<LoadedScript> {
    let mut findings = Findings::default();
    for file in files {
        let outcome = loader
            .prose(file)
            .and_then(|document| read_file(&mut Parser { document: &document, loader, findings: &mut findings }));
        loader.recover(outcome)?;
    }
    check_names(loader, &findings)?;
    types::check(loader, &findings);
    slips::check(loader, &findings);
    Ok(LoadedScript { script: findings.script, lines: findings.lines })
}

fn read_file(parser: &mut Parser<'_, '_, '_>) -> Outcome<()> {
    let mut lines = parser.document.text().lines();
    let mut title = None;
    while let Some(line) = lines.next().map(str::trim) {
        // A line that starts with `#` is a tag of the whole file.
        if line.is_empty() || line.starts_with("//") || line.starts_with('#') {
            continue;
        }
        if line.starts_with("---") {
            let title = title.take().ok_or_else(|| parser.error(line, "this node has no `title:` above it"))?;
            let mut is_closed = false;
            let body = Vec::from_iter(lines.by_ref().take_while(|line| {
                is_closed = line.trim_start().starts_with("===");
                !is_closed
            }));
            let outcome = add_node(parser, title, &body, is_closed);
            parser.loader.recover(outcome)?;
            continue;
        }
        match line.split_once(':').map(|(key, value)| (key.trim(), value.split("//").next().unwrap_or(value).trim())) {
            Some(("title", "")) => return Err(parser.error(line, "this title is empty")),
            Some(("title", value)) if title.is_none() => title = Some(value),
            Some(("when", _)) => {
                let problem = parser.error(line, "kineo does not read groups of nodes");
                parser.loader.recover::<()>(Err(problem.with_help("use one node, with `<<if>>` or `=>` in it")))?;
            }
            // The others, such as `position`, are for editors.
            Some((key, _)) if key != "title" && !key.contains(' ') => {}
            _ => {
                let help = "a node is `title: Name`, then `---`, then its lines, and then `===`";
                return Err(parser.error(line, "this is outside the body of any node").with_help(help));
            }
        }
    }
    title.map_or(Ok(()), |title| Err(parser.error(title, "no line `---` follows this title")))
}

fn add_node<'a>(parser: &mut Parser<'a, '_, '_>, title: &'a str, body: &[&'a str], is_closed: bool) -> Outcome<()> {
    let runs_into_next = body.iter().any(|line| line.trim() == "---");
    let instructions = match is_closed && !runs_into_next {
        true => body::compile(parser, title, body),
        false => Err(parser.error(title, format!("the node `{title}` does not end with a line `===`"))),
    };
    // A broken node is still known, so that the jumps to it are not reported too.
    let instructions = parser.loader.recover(instructions)?.unwrap_or_default();
    let node = Node { file: parser.document.path().into(), instructions };
    match parser.findings.script.nodes.insert(title.into(), node) {
        Some(earlier) => {
            Err(parser.error(title, format!("there is another node `{title}`, in {}", earlier.file.display())))
        }
        None => Ok(()),
    }
}

fn check_names(loader: &mut Loader<'_>, findings: &Findings) -> Outcome<()> {
    let nodes = &findings.script.nodes;
    for (title, place) in findings.named_nodes.iter().filter(|(title, _)| !nodes.contains_key(title)) {
        let help = suggest(title, nodes.keys().map(Name::as_str));
        loader.recover::<()>(Err(place.error(format!("there is no node `{title}`")).with_help(help)))?;
    }

    let mut ids = HashSet::new();
    for (line, place) in &findings.lines {
        if let Some(id) = line.id().filter(|&id| !ids.insert(id)) {
            let problem = place.error(format!("another line has the tag `#line:{id}`"));
            loader.recover::<()>(Err(problem.with_help("each line needs its own, for its translation")))?;
        }
    }

    let mut known: HashSet<_> = findings.variables_set.iter().collect();
    for (name, place) in findings.variables_read.iter().filter(|(name, _)| known.insert(name)) {
        loader.warn(place, || {
            let help = match nearest(name, findings.variables_set.iter().map(Name::as_str)) {
                Some(near) => format!("did you mean `${near}`?"),
                None => format!("if the game sets it, say what it is until then, as in `<<declare ${name} = 0>>`"),
            };
            Diagnostic::warning(format!("`${name}` is neither declared nor set in the dialogue")).with_help(help)
        });
    }
    Ok(())
}
