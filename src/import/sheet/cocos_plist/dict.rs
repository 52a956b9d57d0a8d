//! A property list's dictionaries and values, including Apple's strings for points and rectangles.

use std::borrow::Cow;

use crate::base::error::Diagnostic;
use crate::import::document::{Node, Place};
use crate::import::{Outcome, limits};

/// A `<key>` and the element after it.
pub(super) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub value: Node<'a>,
}

/// A `<dict>`, with its entries in file order. Keys may repeat, and are looked up in any letter case.
pub(super) struct Dict<'a> {
    node: Node<'a>,
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Dict<'a> {
    pub fn new(node: Node<'a>) -> Outcome<Self> {
        let mut children = node.members()?.into_iter().filter(Node::is_element);
        let mut entries = Vec::new();
        while let Some(key) = children.next() {
            if !key.is("key") {
                return Err(key.error(format!("this `<{}>` has no `<key>` before it", key.key())));
            }
            let name = key.text()?;
            let value = children.next().filter(|value| !value.is("key"));
            let value = value.ok_or_else(|| key.error(format!("the key `{name}` has no value after it")))?;
            entries.push(Entry { key: name, value });
        }
        Ok(Self { node, entries })
    }

    pub fn place(&self) -> Place {
        self.node.place()
    }

    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.key.trim().eq_ignore_ascii_case(key))
    }

    pub fn need(&self, key: &str) -> Outcome<&Entry<'a>> {
        self.get(key).ok_or_else(|| self.node.error(format!("`{key}` is missing")))
    }

    /// Reads an optional entry with a function such as [`Entry::flag`].
    pub fn read<T>(&self, key: &str, reader: impl FnOnce(&Entry<'a>) -> Outcome<T>) -> Outcome<Option<T>> {
        self.get(key).map(reader).transpose()
    }
}

impl<'a> Entry<'a> {
    pub fn must_be(&self, wanted: &str) -> Diagnostic {
        let found = match self.value.text().unwrap_or_default().trim() {
            "" => format!("`<{}>`", self.value.key()),
            text => format!("`{}`", text.chars().take(40).collect::<String>()),
        };
        self.value.error(format!("`{}` must be {wanted}, not {found}", self.key))
    }

    pub fn dict(&self) -> Outcome<Dict<'a>> {
        if self.value.is("dict") { Dict::new(self.value) } else { Err(self.must_be("a `<dict>`")) }
    }

    pub fn flag(&self) -> Outcome<bool> {
        if self.value.is("true") || self.value.is("false") {
            return Ok(self.value.is("true"));
        }
        self.value.flag().map_err(|_| self.must_be("`<true/>` or `<false/>`"))
    }

    pub fn number(&self) -> Outcome<f32> {
        self.numbers("a number").map(|[number]| number)
    }

    pub fn pair(&self) -> Outcome<[f32; 2]> {
        self.numbers("two numbers, as in `{3,4}`")
    }

    pub fn rectangle(&self) -> Outcome<[f32; 4]> {
        self.numbers("a rectangle, as in `{{0,0},{3,4}}`")
    }

    fn numbers<const N: usize>(&self, wanted: &str) -> Outcome<[f32; N]> {
        let text = self.value.text()?;
        let words = text.split(',').map(|word| word.trim_matches(|c: char| c == '{' || c == '}' || c.is_whitespace()));
        let numbers: Option<Vec<f32>> = words.take(N + 1).map(|word| word.parse().ok()).collect();
        let numbers: [f32; N] = numbers.and_then(|all| all.try_into().ok()).ok_or_else(|| self.must_be(wanted))?;
        let is_near = numbers.iter().all(|number| number.abs() <= limits::FARTHEST);
        if is_near { Ok(numbers) } else { Err(self.must_be("within a million of zero")) }
    }
}
