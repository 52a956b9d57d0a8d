//! The YAML of Unity's files, as a tree whose values know their places.

use saphyr_parser::{Event, Marker, Parser};

use crate::import::document::{Document, Node, Place};
use crate::import::memory::check_memory;
use crate::import::{Outcome, limits};

/// The parser can hold a whole line of tokens, which take far more memory than their text.
const MAX_BYTES: usize = 16 << 20;
/// The long lists that no importer reads, which are not kept.
const SKIPPED_KEYS: [&str; 10] = [
    "outline",
    "physicsShape",
    "bones",
    "vertices",
    "edges",
    "weights",
    "m_FloatCurves",
    "m_EditorCurves",
    "m_EulerEditorCurves",
    "m_ClipBindingConstant",
];

#[derive(Default)]
struct Item {
    /// Empty in a list.
    key: String,
    /// The text of a scalar.
    text: String,
    children: Vec<Item>,
    /// Where it starts in the file.
    offset: usize,
}

/// A file's first document.
pub(super) struct Yaml {
    document: Document,
    root: Item,
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    document: &'a Document,
    item: &'a Item,
}

/// A list or a mapping whose end has not been reached.
struct Open {
    item: Item,
    is_mapping: bool,
    is_skipped: bool,
    /// In a mapping, the key whose value comes next.
    key: Option<String>,
}

impl Yaml {
    pub fn parse(document: Document) -> Outcome<Self> {
        let file = Place::file(document.path());
        // What plug-ins keep at the end of a `.meta` is often not valid YAML.
        let text = document.text().split("\n  userData:").next().unwrap_or_default();
        if text.len() > MAX_BYTES {
            return Err(file.error("the file is over the limit of 16 MiB for Unity's files"));
        }
        check_memory(16 * text.len() as u64).map_err(|error| file.mark(error))?;
        let line_starts: Vec<_> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let offset_of = |marker: &Marker| {
            line_starts.get(marker.line().saturating_sub(1)).map_or(text.len(), |start| start + marker.col())
        };

        let mut open: Vec<Open> = Vec::new();
        let mut kept = 0;
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|error| {
                place_at(&document, offset_of(error.marker()))
                    .error(format!("this is not valid YAML: {}", error.info()))
            })?;
            let offset = offset_of(&span.start);
            let is_skipped = open.last().is_some_and(|parent| {
                parent.is_skipped || parent.key.as_deref().is_some_and(|key| SKIPPED_KEYS.contains(&key))
            });
            let mut item = match event {
                Event::MappingStart(..) | Event::SequenceStart(..) if open.len() == limits::DEPTH => {
                    return Err(place_at(&document, offset).error("the nesting is over the limit of 128 deep"));
                }
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    let is_mapping = matches!(event, Event::MappingStart(..));
                    open.push(Open { item: Item { offset, ..Item::default() }, is_mapping, is_skipped, key: None });
                    continue;
                }
                Event::MappingEnd | Event::SequenceEnd => open.pop().map(|done| done.item).unwrap_or_default(),
                Event::Scalar(text, ..) => Item { text: text.into_owned(), offset, ..Item::default() },
                // Unity writes no aliases, and expanding them could fill all memory.
                Event::Alias(_) => Item { offset, ..Item::default() },
                _ => continue,
            };
            let Some(parent) = open.last_mut() else { return Ok(Self { document: document.clone(), root: item }) };
            if parent.is_mapping && parent.key.is_none() {
                parent.key = Some(item.text);
            } else if let (key, false) = (parent.key.take(), parent.is_skipped) {
                kept += 1;
                limits::check_entries("values in this file", kept).map_err(|error| file.mark(error))?;
                item.key = key.unwrap_or_default();
                parent.item.children.push(item);
            }
        }
        Ok(Self { document: document.clone(), root: Item::default() })
    }

    pub fn root(&self) -> Value<'_> {
        Value { document: &self.document, item: &self.root }
    }
}

/// The parser counts columns in characters, so after a letter of several bytes the place is a little early.
fn place_at(document: &Document, offset: usize) -> Place {
    let text = document.text();
    let start = (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    document.place_of(&text[start..start])
}

impl<'a> Value<'a> {
    pub fn place(&self) -> Place {
        place_at(self.document, self.item.offset)
    }

    pub fn key(&self) -> &'a str {
        &self.item.key
    }

    pub fn text(&self) -> &'a str {
        &self.item.text
    }

    /// The items of a list, or the values of a mapping.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.item.children.iter().map(move |item| Self { item, ..self })
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        self.children().find(|child| child.key() == key)
    }

    /// The children of the value under `key`, if there is one.
    pub fn list(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::children)
    }

    pub fn need(&self, key: &str) -> Outcome<Self> {
        self.get(key).ok_or_else(|| self.place().error(format!("`{key}` is missing")))
    }

    /// Reads its text with a function such as [`Node::number`].
    pub fn read<T>(&self, reader: impl FnOnce(&Node<'a>) -> Outcome<T>) -> Outcome<T> {
        reader(&self.document.word(self.key(), self.text())).map_err(|error| self.place().error(error.message()))
    }

    /// The same for the value under `key`, if there is one.
    pub fn read_under<T>(&self, key: &str, reader: impl FnOnce(&Node<'a>) -> Outcome<T>) -> Outcome<Option<T>> {
        self.get(key).map(|value| value.read(reader)).transpose()
    }

    /// The numbers under those keys.
    pub fn coordinates<const N: usize>(&self, keys: [&str; N]) -> Outcome<[f32; N]> {
        let mut numbers = [0.0; N];
        for (number, key) in numbers.iter_mut().zip(keys) {
            *number = self.need(key)?.read(Node::coordinate)?;
        }
        Ok(numbers)
    }
}
