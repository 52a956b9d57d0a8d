//! The kerning of a TrueType or OpenType font, from its `GPOS` table or else from the older `kern`.

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

/// The most subtables that are searched for a pair. Real fonts have some dozens.
const MAX_SUBTABLES: usize = 1024;

/// The subtables of a font's `kern` feature, each with the number of its lookup.
pub(super) struct Kerning<'a>(Vec<(u16, PairAdjustment<'a>)>);

impl<'a> Kerning<'a> {
    pub fn of(face: &Face<'a>) -> Self {
        let Some(table) = face.tables().gpos else { return Self(Vec::new()) };
        let features = table.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
        // Each script has a feature of its own, and they share their lookups.
        let lookups: std::collections::BTreeSet<_> =
            features.flat_map(|feature| feature.lookup_indices).take(u16::MAX.into()).collect();
        let subtables = lookups.into_iter().flat_map(|number| {
            let subtables = table.lookups.get(number).into_iter().flat_map(|lookup| lookup.subtables.into_iter());
            subtables.map(move |subtable| (number, subtable))
        });
        let pairs = subtables.take(MAX_SUBTABLES).filter_map(|(number, subtable)| match subtable {
            PositioningSubtable::Pair(pairs) => Some((number, pairs)),
            _ => None,
        });
        Self(pairs.collect())
    }

    /// What is added to the advance of `left` when `right` follows it, in the font's units.
    pub fn between(&self, face: &Face<'_>, left: GlyphId, right: GlyphId) -> i32 {
        if self.0.is_empty() {
            let subtables = face.tables().kern.into_iter().flat_map(|table| table.subtables).take(MAX_SUBTABLES);
            let usable = subtables.filter(|it| it.horizontal && !it.has_cross_stream && !it.variable);
            return usable.filter_map(|it| it.glyphs_kerning(left, right)).map(i32::from).sum();
        }
        // In each lookup, the first subtable that has the pair decides.
        let lookups = self.0.chunk_by(|a, b| a.0 == b.0);
        lookups.filter_map(|lookup| lookup.iter().find_map(|(_, pairs)| adjustment(pairs, left, right))).sum()
    }
}

fn adjustment(pairs: &PairAdjustment<'_>, left: GlyphId, right: GlyphId) -> Option<i32> {
    let index = pairs.coverage().get(left)?;
    let (of_left, _) = match pairs {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => matrix.get((classes.0.get(left), classes.1.get(right)))?,
    };
    Some(of_left.x_advance.into())
}
