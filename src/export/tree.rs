//! A descriptor's content as a tree, before it is written as JSON or XML.

use std::fmt::Display;

use crate::base::name::Name;

/// The column after which a list goes on in a new line.
pub(super) const LINE_WIDTH: usize = 120;

pub(super) enum Value {
    /// A number, already formatted.
    Number(String),
    /// Several numbers, already formatted.
    Numbers(Vec<String>),
    Text(Name),
    Record(Record),
    /// The XML element name for one item, and the items.
    List(&'static str, Vec<Item>),
    /// The user's own keys, with their values.
    Data(Vec<(Name, Name)>),
}

/// Keys in the order in which they are written.
#[derive(Default)]
pub(super) struct Record(pub Vec<(&'static str, Value)>);

pub(super) struct Item {
    pub record: Record,
    /// Whether the record has one key, and can be written as that key's value alone: `3` for `{ "cell": 3 }`.
    is_short: bool,
}

impl Record {
    pub fn number(mut self, key: &'static str, number: impl Display) -> Self {
        self.0.push((key, Value::Number(number.to_string())));
        self
    }

    pub fn numbers(mut self, key: &'static str, numbers: &[impl Display]) -> Self {
        self.0.push((key, Value::Numbers(numbers.iter().map(ToString::to_string).collect())));
        self
    }

    pub fn text(mut self, key: &'static str, text: impl Into<Name>) -> Self {
        self.0.push((key, Value::Text(text.into())));
        self
    }

    pub fn record(mut self, key: &'static str, record: Record) -> Self {
        self.0.push((key, Value::Record(record)));
        self
    }

    /// An empty list is left out.
    pub fn list(mut self, plural: &'static str, singular: &'static str, items: impl Iterator<Item = Item>) -> Self {
        let items: Vec<_> = items.collect();
        self.0.extend((!items.is_empty()).then_some((plural, Value::List(singular, items))));
        self
    }

    pub fn data(mut self, pairs: &[(Name, Name)]) -> Self {
        self.0.extend((!pairs.is_empty()).then(|| ("data", Value::Data(pairs.to_vec()))));
        self
    }

    /// Calls `add` with the value, if there is one.
    pub fn if_some<T>(self, value: Option<T>, add: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => add(self, value),
            None => self,
        }
    }

    /// The first text, at any depth, that passes `test`.
    pub fn find_text(&self, test: &impl Fn(&str) -> bool) -> Option<&Name> {
        self.0.iter().find_map(|(_, value)| match value {
            Value::Number(_) | Value::Numbers(_) => None,
            Value::Text(text) => test(text).then_some(text),
            Value::Record(record) => record.find_text(test),
            Value::List(_, items) => items.iter().find_map(|item| item.record.find_text(test)),
            Value::Data(pairs) => pairs.iter().flat_map(|(key, text)| [key, text]).find(|text| test(text)),
        })
    }

    pub fn item(self) -> Item {
        Item { record: self, is_short: false }
    }

    /// An item that may be written as its first value, if it has no other.
    pub fn short_item(self) -> Item {
        Item { is_short: self.0.len() == 1, record: self }
    }
}

impl Item {
    pub fn short(&self) -> Option<&Value> {
        self.record.0.first().filter(|_| self.is_short).map(|(_, value)| value)
    }
}

/// Joins words with spaces into as few lines as fit after `indent` columns.
pub(super) fn wrap(words: impl Iterator<Item = String>, indent: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if indent + line.len() + 1 + word.len() <= LINE_WIDTH => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    lines
}
