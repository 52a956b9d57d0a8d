//! The numbers of a grid's cells, from a JSON array or from comma-separated text.

use crate::import::Outcome;
use crate::import::document::Node;

/// The values of cells in reading order.
pub(super) type Cells<'a> = Box<dyn Iterator<Item = Outcome<u32>> + 'a>;

/// Plain digits are parsed here, for speed, and anything else by [`cell`].
pub(super) fn listed(node: Node<'_>) -> Outcome<Cells<'_>> {
    let text = node.bulk_text()?;
    let mut at = 0;
    Ok(Box::new(std::iter::from_fn(move || {
        let bytes = text.as_bytes();
        while at < bytes.len() && is_separator(bytes[at]) {
            at += 1;
        }
        let start = at;
        let mut number = 0u64;
        while at < bytes.len() && at - start < 10 && bytes[at].is_ascii_digit() {
            number = number * 10 + u64::from(bytes[at] - b'0');
            at += 1;
        }
        if at > start && number <= u64::from(u32::MAX) && (at == bytes.len() || is_separator(bytes[at])) {
            return Some(Ok(number as u32));
        }
        while at < bytes.len() && !is_separator(bytes[at]) {
            at += 1;
        }
        (at > start).then(|| cell(&node, &text[start..at]))
    })))
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b',' | b' ' | b'\n' | b'\r' | b'\t')
}

/// Parses a cell's value, also as other programs than the editors write it: in quotes, as `3.0`, or as a signed number.
pub(super) fn cell(node: &Node<'_>, word: &str) -> Outcome<u32> {
    let number = word.trim_matches(['"', ' ']).parse::<f64>().ok();
    let number = number.filter(|it| it.fract() == 0.0 && (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(it));
    number.map(|number| number as i64 as u32).ok_or_else(|| {
        let shown: String = word.chars().take(40).collect();
        node.place_of(word).error(format!("a tile's number must be whole and from 0 to 4,294,967,295, not `{shown}`"))
    })
}
