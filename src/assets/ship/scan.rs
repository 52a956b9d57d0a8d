//! Finds the strings in JSON, XML, libGDX's atlases, BMFont's text and Godot's files, so that some can be replaced
//! and all else left as it is.
//!
//! It reports no errors: what is wrong with a file is for the loaders to say.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Json,
    Xml,
    Godot,
    Lines,
}

/// As much of a file's encoding as finding its paths needs. With only `std`, this module cannot use `encoding_rs`.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// UTF-8 or UTF-16 with a byte-order mark. It is rewritten as UTF-8 with the mark, which overrules a declaration.
    Marked,
    /// Any other. Each byte is kept as one character, so that rewriting a path changes no other byte.
    Bytes,
}

/// A file's text.
pub(super) struct Text {
    text: String,
    encoding: Encoding,
    syntax: Syntax,
}

/// One string in a [`Text`].
pub(super) struct Value<'t> {
    /// Without its quotes.
    pub span: Range<usize>,
    /// Its key, attribute or element. The items of a list have the list's key, and an atlas's pages have `image`.
    pub key: &'t str,
    /// The key or element that holds it, below the root. For a member of the root, that is its own key.
    pub section: &'t str,
    /// The element that it is an attribute of, or the whole heading in one of Godot's files.
    pub element: &'t str,
    /// Identifies the object or element that holds it.
    pub owner: usize,
}

impl Text {
    pub fn decode(bytes: &[u8]) -> Self {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| unit(pair))))
        };
        let (text, encoding) = match (bytes, str::from_utf8(bytes)) {
            ([0xFF, 0xFE, ..], _) => (utf16(u16::from_le_bytes), Encoding::Marked),
            ([0xFE, 0xFF, ..], _) => (utf16(u16::from_be_bytes), Encoding::Marked),
            (_, Ok(text)) if text.starts_with('\u{feff}') => (text.into(), Encoding::Marked),
            (_, Ok(text)) => (text.into(), Encoding::Utf8),
            (_, Err(_)) => (bytes.iter().copied().map(char::from).collect(), Encoding::Bytes),
        };
        let text = text.trim_start_matches('\u{feff}').to_owned();
        let syntax = match text.trim_start().as_bytes() {
            [b'<', ..] => Syntax::Xml,
            [b'[', b'g', b'd', b'_', ..] => Syntax::Godot,
            [b';', ..] if text.contains("[gd_") => Syntax::Godot,
            [b'{' | b'[', ..] | [b'/', b'/' | b'*', ..] => Syntax::Json,
            _ => Syntax::Lines,
        };
        Self { text, encoding, syntax }
    }

    pub fn contains(&self, word: &str) -> bool {
        self.text.contains(word)
    }

    pub fn is_godot(&self) -> bool {
        self.syntax == Syntax::Godot
    }

    /// All its strings, in order.
    pub fn values(&self) -> Vec<Value<'_>> {
        match self.syntax {
            Syntax::Json => json_values(&self.text),
            Syntax::Xml => xml_values(&self.text),
            Syntax::Godot => godot_resources(&self.text),
            // A binary BMFont names only pages that lie beside it.
            Syntax::Lines if self.text.starts_with("BMF") && self.text.contains('\0') => Vec::new(),
            Syntax::Lines if self.text.contains("lineHeight=") => font_pages(&self.text),
            Syntax::Lines => atlas_pages(&self.text),
        }
    }

    /// A value's text, with its escapes expanded.
    pub fn read(&self, value: &Value<'_>) -> String {
        let raw = &self.text[value.span.clone()];
        match self.syntax {
            Syntax::Json | Syntax::Godot => unescape_json(raw),
            Syntax::Xml => unescape_xml(raw),
            Syntax::Lines => raw.into(),
        }
    }

    /// The file with new values at those spans, which are in the order of the text.
    pub fn replace(&self, edits: &[(Range<usize>, String)]) -> Vec<u8> {
        let mut text = String::new();
        let mut copied = 0;
        for (span, value) in edits {
            text.push_str(&self.text[copied..span.start]);
            text.extend(value.chars().map(|c| self.escape(c)));
            copied = span.end;
        }
        text.push_str(&self.text[copied..]);
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Marked => format!("\u{feff}{text}").into_bytes(),
            Encoding::Bytes => text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect(),
        }
    }

    fn escape(&self, c: char) -> String {
        let is_plain = c.is_ascii() && !c.is_control() && !"\"'\\<>&".contains(c);
        match self.syntax {
            Syntax::Json if !is_plain => c.encode_utf16(&mut [0; 2]).iter().map(|it| format!("\\u{it:04x}")).collect(),
            Syntax::Xml if !is_plain => format!("&#{};", u32::from(c)),
            _ => c.into(),
        }
    }
}

/// The index of the first `terminator` at or after `from`, or else the length of the text.
fn find(text: &str, from: usize, terminator: &str) -> usize {
    text.get(from..).and_then(|rest| rest.find(terminator)).map_or(text.len(), |length| from + length)
}

fn json_values(text: &str) -> Vec<Value<'_>> {
    /// An object that has been opened, with the key that is being read in it.
    struct Object<'t> {
        start: usize,
        key: &'t str,
    }

    let bytes = text.as_bytes();
    let mut values = Vec::new();
    let mut open: Vec<Object<'_>> = Vec::new();
    let mut at = 0;
    while at < bytes.len() {
        match bytes[at..] {
            [b'/', b'/', ..] => at = find(text, at, "\n"),
            [b'/', b'*', ..] => at = find(text, at + 2, "*/") + 1,
            // No format that kineo reads is a list.
            [b'[', ..] if open.is_empty() => break,
            [b'{', ..] => open.push(Object { start: at, key: "" }),
            [b'}', ..] => drop(open.pop()),
            [b'"', ..] => {
                let start = at + 1;
                at = start;
                while at < bytes.len() && bytes[at] != b'"' {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
                let Some(after) = text.get(at + 1..) else { break };
                let section = open.first().map_or("", |root| root.key);
                match open.last_mut() {
                    Some(object) if after.trim_start().starts_with(':') => object.key = &text[start..at],
                    Some(Object { start: owner, key }) => {
                        values.push(Value { span: start..at, key, section, element: "", owner: *owner });
                    }
                    None => {}
                }
            }
            _ => {}
        }
        at += 1;
    }
    values
}

fn xml_values(text: &str) -> Vec<Value<'_>> {
    let mut values: Vec<Value<'_>> = Vec::new();
    let mut open: Vec<&str> = Vec::new();
    let mut at = find(text, 0, "<");
    while at < text.len() {
        let rest = &text[at..];
        if rest.starts_with("<!--") {
            at = find(text, at, "-->");
        } else if rest.starts_with("<![CDATA[") {
            at = find(text, at, "]]>");
        } else if rest.starts_with("</") {
            open.pop();
        } else if !rest.starts_with("<?") && !rest.starts_with("<!") {
            let owner = at;
            let element = rest[1..].split(|c: char| c.is_whitespace() || "/><\"'".contains(c)).next().unwrap_or("");
            open.push(element);
            let section = open.get(1).copied().unwrap_or("");
            at += 1 + element.len();
            // Each round takes one attribute, up to the end of the tag.
            while let Some(length) = text[at..].find(['"', '\'', '>']) {
                let before = &text[at..at + length];
                let mark = &text[at + length..=at + length];
                let start = at + length + 1;
                if mark != ">" {
                    let span = start..find(text, start, mark);
                    at = text.len().min(span.end + 1);
                    let key = before.trim().trim_end_matches('=').trim_end();
                    values.push(Value { span, key, section, element, owner });
                    continue;
                }
                at = start;
                if before.ends_with('/') {
                    open.pop();
                    break;
                }
                // A property list names each value in the element before it.
                let plist_key = values.last().filter(|last| last.key == "key" && element == "string");
                let key = plist_key.map_or(element, |last| text[last.span.clone()].trim());
                let span = start..find(text, start, "<");
                if !text[span.clone()].trim().is_empty() {
                    values.push(Value { span, key, section, element: "", owner });
                }
                break;
            }
            at = find(text, at, "<");
            continue;
        }
        at = find(text, at + 1, "<");
    }
    values
}

/// A page's image is named on the first line, or after an empty one.
fn atlas_pages(text: &str) -> Vec<Value<'_>> {
    let mut values = Vec::new();
    let mut start = 0;
    let mut starts_page = true;
    for line in text.split_inclusive('\n') {
        let name = line.trim_end();
        if starts_page && !name.is_empty() {
            values.push(Value {
                span: start..start + name.len(),
                key: "image",
                section: "",
                element: "",
                owner: start,
            });
        }
        // Spine puts lines such as `version: 4` before the first page.
        starts_page = name.is_empty() || starts_page && name.contains(':') && !name.contains(['/', '\\']);
        start += line.len();
    }
    values
}

/// The `file` of each `page` line of a BMFont.
fn font_pages(text: &str) -> Vec<Value<'_>> {
    let page = |line: &str| {
        let (_, rest) = line.trim().strip_prefix("page")?.split_once("file=")?;
        let name = rest.strip_prefix('"').map_or(rest.split(' ').next(), |quoted| quoted.split('"').next())?;
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        Some(Value { span: start..start + name.len(), key: "file", section: "", element: "page", owner: start })
    };
    text.lines().filter_map(page).collect()
}

/// The `path` of each `ext_resource`.
fn godot_resources(text: &str) -> Vec<Value<'_>> {
    let headings = text.split(['\n', '\r']).filter(|line| line.trim_start().starts_with("[ext_resource"));
    let paths = headings.filter_map(|heading| {
        let path = heading.split_once(" path=\"")?.1.split('"').next()?;
        let start = path.as_ptr().addr() - text.as_ptr().addr();
        Some(Value { span: start..start + path.len(), key: "path", section: "", element: heading, owner: start })
    });
    paths.collect()
}

fn unescape_json(raw: &str) -> String {
    let mut units = Vec::new();
    let mut rest = raw.chars();
    while let Some(c) = rest.next() {
        let escaped = if c == '\\' { rest.next() } else { None };
        if escaped == Some('u') {
            units.extend(u16::from_str_radix(&String::from_iter(rest.by_ref().take(4)), 16));
        } else {
            units.extend_from_slice(escaped.unwrap_or(c).encode_utf16(&mut [0; 2]));
        }
    }
    String::from_utf16_lossy(&units)
}

fn unescape_xml(raw: &str) -> String {
    let character = |entity: &str| match entity {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => match entity.strip_prefix("#x") {
            Some(hex) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
            None => char::from_u32(entity.strip_prefix('#')?.parse().ok()?),
        },
    };
    let mut pieces = raw.split('&');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once(';').and_then(|(entity, rest)| Some((character(entity)?, rest))) {
            Some((c, rest)) => text.extend([c].into_iter().chain(rest.chars())),
            None => text.extend(["&", piece]),
        }
    }
    text
}
