//! Lists too long to collect, such as the cells of a map, read an item at a time.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::value::RawValue;

use super::{Node, xml};
use crate::import::Outcome;

impl<'a> Node<'a> {
    /// An array's items or an element's children, with no limit on their number. Anything else has none.
    pub fn stream(self) -> Box<dyn Iterator<Item = Node<'a>> + 'a> {
        if self.is_element() {
            Box::new(xml::children(self.raw()).map(move |raw| self.item(raw)))
        } else {
            Box::new(items(if self.is_array() { self.raw() } else { "" }).map(move |raw| self.item(raw)))
        }
    }

    /// What stands between an array's brackets, or else its text, which is copied only if it has escapes or comments.
    pub fn bulk_text(&self) -> Outcome<Cow<'a, str>> {
        let raw = self.raw();
        if self.is_array() {
            return Ok(raw[1..raw.len() - 1].into());
        }
        let mut reader = Reader::from_str(raw);
        if self.is_element()
            && let (Ok(Event::Start(_)), start) = (reader.read_event(), reader.buffer_position() as usize)
            && let Some(inside) = raw.rfind('<').and_then(|end| raw.get(start..end))
            && !inside.contains('<')
            && !inside.contains('&')
        {
            return Ok(inside.into());
        }
        self.text()
    }
}

fn items(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let after = rest.trim_start().strip_prefix(['[', ','])?;
        let mut values = serde_json::Deserializer::from_str(after).into_iter::<&RawValue>();
        let item = values.next()?.ok()?;
        rest = after.get(values.byte_offset()..)?;
        Some(item.get())
    })
}
