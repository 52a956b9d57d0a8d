//! A descriptor's text, and the three changes that all edits are made of: setting keys, adding items and removing them.

use std::path::{Path, PathBuf};

use super::splice::{List, Splices};
use super::{json, xml};
use crate::export::tree::{self, Item};
use crate::import::{self, Document, Node, Outcome, Record};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) struct Text {
    path: PathBuf,
    written: String,
    has_mark: bool,
}

impl Text {
    pub fn decode(path: &Path, bytes: &[u8]) -> Outcome<Self> {
        let written = import::decode(path, bytes.into())?;
        Ok(Self { path: path.into(), written, has_mark: bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) })
    }

    /// As UTF-8, which holds any name, whatever the file was in.
    pub fn encode(&self) -> Vec<u8> {
        [if self.has_mark { BYTE_ORDER_MARK } else { "" }, &xml::declare_utf8(&self.written)].concat().into()
    }

    pub fn read<T>(&self, reader: impl FnOnce(&Record<'_>) -> Outcome<T>) -> Outcome<T> {
        reader(&self.parse()?.root().record()?)
    }

    /// Calls `plan` with the root record, and then makes the changes that it asked for.
    ///
    /// One plan may add to or remove from each record only once.
    pub fn change<T>(&mut self, plan: impl FnOnce(&Record<'_>, &mut Editor<'_>) -> Outcome<T>) -> Outcome<T> {
        let document = self.parse()?;
        let mut editor = Editor { splices: Splices::new(&self.written, &document) };
        let outcome = plan(&document.root().record()?, &mut editor)?;
        self.written = editor.splices.apply();
        Ok(outcome)
    }

    fn parse(&self) -> Outcome<Document> {
        Document::from_text(&self.path, self.written.clone())
    }
}

/// Makes changes to the records of a parsed descriptor, in the same way for JSON and XML.
pub(super) struct Editor<'a> {
    splices: Splices<'a>,
}

impl Editor<'_> {
    /// Sets each of `fields`: in place if the record has the key, and otherwise at its end.
    pub fn set(&mut self, record: &Record<'_>, fields: tree::Record) -> Outcome<()> {
        if self.splices.is_xml() {
            return xml::set(&mut self.splices, record, fields);
        }
        json::set(&mut self.splices, record, fields)
    }

    /// Adds to the end of a list, and creates the list if the record has none.
    pub fn push(&mut self, record: &Record<'_>, list: List, items: Vec<Item>) -> Outcome<()> {
        match items.is_empty() {
            true => Ok(()),
            false if self.splices.is_xml() => xml::push(&mut self.splices, record, list, items),
            false => json::push(&mut self.splices, record, list, items),
        }
    }

    pub fn remove_keys(&mut self, record: &Record<'_>, keys: &[&str]) -> Outcome<()> {
        let should_remove = |member: &Node<'_>| keys.iter().any(|key| member.is(key));
        if self.splices.is_xml() {
            for member in record.members().iter().filter(|it| should_remove(it)) {
                xml::remove_member(&mut self.splices, member);
            }
            return Ok(());
        }
        json::remove(&mut self.splices, &record.node(), &should_remove)
    }

    /// Removes some of a list's items, and in JSON the list too if it has no others.
    pub fn remove_items(&mut self, record: &Record<'_>, (plural, singular): List, removed: &[Node<'_>]) -> Outcome<()> {
        if self.splices.is_xml() {
            // An item is an element, or one word of a list such as `events="step land"`.
            for item in removed {
                self.splices.delete(self.splices.span(item));
            }
            return Ok(());
        }
        let Some(list) = record.get(plural).filter(|_| !removed.is_empty()) else { return Ok(()) };
        if removed.len() == record.list(plural, singular)?.len() && self.splices.is_plain(self.splices.span(&list)) {
            return self.remove_keys(record, &[plural]);
        }
        json::remove(&mut self.splices, &list, &|item| removed.iter().any(|it| std::ptr::eq(it.raw(), item.raw())))
    }

    /// Whether a record holds nothing but `key`, not even a comment.
    pub fn has_only(&self, record: &Record<'_>, key: &str) -> bool {
        let node = record.node();
        matches!(record.members(), [only] if only.is(key))
            && self.splices.is_plain(self.splices.span(&node))
            && !(self.splices.is_xml() && node.raw().contains("<!--"))
    }
}
