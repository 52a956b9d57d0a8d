//! Splits an atlas's lines into sections: the name of a page or a region, and the `key: value` lines under it.

use std::str::Lines;

use crate::import::find::file_name::{Kind, classify};

/// The keys that only a page has. Both pages and regions have `size`.
const PAGE_KEYS: [&str; 5] = ["format", "filter", "repeat", "pma", "scale"];
const REGION_KEYS: [&str; 9] = ["xy", "bounds", "rotate", "orig", "offset", "offsets", "index", "split", "pad"];

/// One `key: value` line. Both are slices of the file.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Field<'a> {
    /// Parses a line that has a known key. Returns `None` for a name, and for a custom key.
    fn known(line: &'a str) -> Option<Self> {
        let (key, value) = line.split_once(':')?;
        let field = Self { key: key.trim(), value: value.trim() };
        (field.is_any(&PAGE_KEYS) || field.is_any(&REGION_KEYS) || field.is_any(&["size"])).then_some(field)
    }

    fn is_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.key.eq_ignore_ascii_case(key))
    }

    fn is_position(&self) -> bool {
        self.is_any(&["xy", "bounds"])
    }
}

pub(super) struct Section<'a> {
    pub name: &'a str,
    /// Whether it is the first, or follows a blank line.
    starts_block: bool,
    /// The fields with known keys. Of a repeated key, the last is kept.
    fields: Vec<Field<'a>>,
}

impl<'a> Section<'a> {
    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.fields.iter().copied().find(|field| field.is_any(&[key]))
    }

    pub fn has_fields(&self) -> bool {
        !self.fields.is_empty()
    }

    pub fn has_position(&self) -> bool {
        self.fields.iter().any(Field::is_position)
    }

    /// A section's keys decide before blank lines do, since people add and lose those as they edit or join files.
    pub fn is_page(&self) -> bool {
        let has_any = |keys| self.fields.iter().any(|field| field.is_any(keys));
        !has_any(&REGION_KEYS) && (self.starts_block || has_any(&PAGE_KEYS) || is_image(self.name))
    }
}

fn is_image(name: &str) -> bool {
    matches!(classify(name.trim()), Some((_, Kind::Image)))
}

pub(super) struct Sections<'a> {
    lines: Lines<'a>,
    /// The name of the next section, which has been read already, and whether a blank line came before it.
    open: Option<(&'a str, bool)>,
}

impl<'a> Sections<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines(), open: None }
    }

    /// Whether the line just read opens a section. A name may hold a colon, and a region may have custom keys: such
    /// a line is a name if a position follows it that the open section does not need.
    fn is_name(&self, line: &str, needs_position: bool) -> bool {
        if !line.contains(':') {
            return true;
        }
        let is_indented = |line: &str| line.starts_with([' ', '\t']);
        let rest = self.lines.clone().filter(|line| !line.trim().is_empty()).take(REGION_KEYS.len() + 1);
        let position_follows = || rest.clone().map_while(Field::known).any(|field| field.is_position());
        match Field::known(line) {
            Some(_) if is_indented(line) || !rest.clone().next().is_some_and(is_indented) => false,
            None if is_image(line) => true,
            _ => !needs_position && position_follows(),
        }
    }
}

impl<'a> Iterator for Sections<'a> {
    type Item = Section<'a>;

    fn next(&mut self) -> Option<Section<'a>> {
        let opened = |(name, starts_block)| Section { name, starts_block, fields: Vec::new() };
        let mut section = self.open.take().map(opened);
        let mut follows_blank = false;
        while let Some(line) = self.lines.next() {
            if line.trim().is_empty() {
                follows_blank = true;
                continue;
            }
            if self.is_name(line, section.as_ref().is_some_and(|open| !open.is_page() && !open.has_position())) {
                if section.is_some() {
                    self.open = Some((line.trim(), follows_blank));
                    break;
                }
                section = Some(opened((line.trim(), true)));
            } else if let (Some(section), Some(field)) = (&mut section, Field::known(line)) {
                section.fields.retain(|other| !other.is_any(&[field.key]));
                section.fields.push(field);
            }
            follows_blank = false;
        }
        section
    }
}
