//! The members of a JSON object or an XML element, looked up by key in any letter case.

use super::{Node, Place};
use crate::base::error::{Diagnostic, nearest};
use crate::import::Outcome;

pub(crate) struct Record<'a> {
    node: Node<'a>,
    members: Vec<Node<'a>>,
}

impl<'a> Record<'a> {
    pub(super) fn new(node: Node<'a>, members: Vec<Node<'a>>) -> Self {
        Self { node, members }
    }

    pub fn node(&self) -> Node<'a> {
        self.node
    }

    pub fn place(&self) -> Place {
        self.node.place()
    }

    /// In file order.
    pub fn members(&self) -> &[Node<'a>] {
        &self.members
    }

    /// Every member with that key. `null` counts as absent.
    pub fn all<'s>(&'s self, key: &'s str) -> impl Iterator<Item = Node<'a>> + 's {
        self.members.iter().copied().filter(move |member| member.is(key) && !member.is_null())
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.all(key).next()
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn need(&self, key: &str) -> Outcome<Node<'a>> {
        self.get(key).ok_or_else(|| {
            if let Some(null) = self.members.iter().find(|member| member.is(key)) {
                return null.error(format!("`{key}` needs a value, but is `null`"));
            }
            let missing = self.node.error(format!("`{key}` is missing"));
            let keys: Vec<_> = self.members.iter().take(64).map(Node::key).collect();
            match nearest(key, keys.iter().map(AsRef::as_ref)).filter(|_| key.len() > 2) {
                Some(typo) => missing.with_help(format!("is `{typo}` meant to be `{key}`?")),
                None => missing,
            }
        })
    }

    /// An optional member, through a reader such as [`Node::count`].
    pub fn read<T>(&self, key: &str, reader: impl FnOnce(&Node<'a>) -> Outcome<T>) -> Outcome<Option<T>> {
        self.get(key).as_ref().map(reader).transpose()
    }

    /// The items under `plural`. In XML they may also stand here directly, as `singular` elements.
    pub fn list(&self, plural: &str, singular: &str) -> Outcome<Vec<Node<'a>>> {
        let mut items = Vec::new();
        for member in self.members.iter().filter(|member| !member.is_null()) {
            if member.is(plural) {
                items.extend(member.items()?);
            } else if member.is_element() && member.is(singular) {
                items.push(*member);
            }
        }
        Ok(items)
    }

    /// For a format of our own: a warning for each unknown key, and an error for one given twice.
    ///
    /// `lists` are plural and singular, as [`list`](Self::list) takes them.
    pub fn check_keys(&self, keys: &[&str], lists: &[(&str, &str)], report: &mut dyn FnMut(Diagnostic) -> bool) {
        let mut seen = vec![false; keys.len() + lists.len()];
        let known = || keys.iter().copied().chain(lists.iter().map(|&(plural, _)| plural));
        for member in &self.members {
            let key = member.key();
            if member.is_element() && lists.iter().any(|&(_, singular)| member.is(singular)) || is_aside(&key) {
                continue;
            }
            let problem = match known().position(|name| member.is(name)) {
                Some(index) if std::mem::replace(&mut seen[index], true) => {
                    Diagnostic::error(format!("`{key}` is given twice")).with_help("keep one")
                }
                Some(_) => continue,
                None => {
                    let singulars = lists.iter().map(|&(_, singular)| singular).filter(|_| member.is_element());
                    let help = crate::base::error::suggest(&key, singulars.chain(known()));
                    Diagnostic::warning(format!("the key `{key}` is unknown here, and was ignored")).with_help(help)
                }
            };
            if !report(member.key_place().mark(problem)) {
                return;
            }
        }
    }
}

/// `$schema`, `_comment`, `//` and XML's namespace attributes are meant for other readers.
fn is_aside(key: &str) -> bool {
    key.starts_with(['$', '_', '/']) || key.starts_with("xmlns") || key.starts_with("xsi:")
}
