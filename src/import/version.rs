//! The versions of kineo's own formats. A file that states none is version 1.

use super::Outcome;
use super::document::Node;
use crate::base::error::Diagnostic;

/// `what` is the kind of file, such as "descriptor".
pub(crate) fn check_version(what: &str, stated: Option<Node<'_>>, known: u32) -> Outcome<()> {
    let Some(node) = stated else { return Ok(()) };
    match node.count()? {
        version if version == known => Ok(()),
        version => Err(node.place().mark(unknown_version(what, version, known))),
    }
}

pub(crate) fn unknown_version(what: &str, stated: u32, known: u32) -> Diagnostic {
    let problem = Diagnostic::error(format!("this {what} is version {stated}, and this kineo reads version {known}"));
    if stated > known { problem.with_help("a later version needs a later kineo") } else { problem }
}
