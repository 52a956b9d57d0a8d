//! A small number for each name of a box or body, so that a step neither clones nor compares the text.

use std::sync::LazyLock;

use crate::name::Name;

/// In alphabetical order.
static LAYERS: LazyLock<[Name; 4]> = LazyLock::new(|| ["body", "ladder", "one_way", "solid"].map(Name::from));
const RECENT_BITS: u32 = 8;

/// A body's name, without allocating it anew.
pub(super) fn layer_name(layer: &str) -> Name {
    LAYERS.iter().find(|name| **name == layer).cloned().unwrap_or_else(|| layer.into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Part(pub u32);

impl Part {
    pub const BODY: Self = Self(0);
    pub const LADDER: Self = Self(1);
    pub const ONE_WAY: Self = Self(2);
    pub const SOLID: Self = Self(3);
}

pub(super) struct PartNames {
    /// Of each part.
    names: Vec<Name>,
    /// Each part's place in `sorted`.
    ranks: Vec<u32>,
    sorted: Vec<Part>,
    /// By the address of the text, which holding the name keeps from being used again.
    recent: Vec<Option<(Name, Part)>>,
}

impl Default for PartNames {
    fn default() -> Self {
        let numbers = 0..LAYERS.len() as u32;
        let (ranks, sorted) = (numbers.clone().collect(), numbers.map(Part).collect());
        Self { names: LAYERS.to_vec(), ranks, sorted, recent: Vec::new() }
    }
}

impl PartNames {
    #[inline]
    pub fn part(&mut self, name: &Name) -> Part {
        let place = ((name.as_ptr().addr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - RECENT_BITS)) as usize;
        match self.recent.get(place) {
            Some(Some((known, part))) if std::ptr::eq(known.as_str(), name.as_str()) => *part,
            _ => self.look_up(name, place),
        }
    }

    fn look_up(&mut self, name: &Name, place: usize) -> Part {
        let rank = self.sorted.binary_search_by(|&part| self.name(part).cmp(name)).unwrap_or_else(|rank| {
            self.sorted.insert(rank, Part(self.names.len() as u32));
            self.names.push(name.clone());
            self.ranks.iter_mut().for_each(|other| *other += u32::from(*other >= rank as u32));
            self.ranks.push(rank as u32);
            rank
        });
        self.recent.resize(1 << RECENT_BITS, None);
        self.recent[place] = Some((name.clone(), self.sorted[rank]));
        self.sorted[rank]
    }

    #[inline]
    pub fn name(&self, part: Part) -> &Name {
        &self.names[part.0 as usize]
    }

    /// Its place in alphabetical order.
    #[inline]
    pub fn rank(&self, part: Part) -> u32 {
        self.ranks[part.0 as usize]
    }

    /// Enough for any rank.
    pub fn rank_bits(&self) -> u32 {
        self.names.len().next_power_of_two().ilog2()
    }
}
