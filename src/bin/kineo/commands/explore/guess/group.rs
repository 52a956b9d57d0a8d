//! Sorts the items of each layer into groups that a game's code would treat alike.

use std::collections::BTreeMap;

use kineo::PropertyValue;
use kineo::tools::{LayerItem, Role, Words};

use super::cells::{Cells, share};
use super::layout::{Item, Layer, Layout, cells_of};
use super::meaning::{Meaning, names_of};

/// The items of one layer that have the same names and marks. Each value of an IntGrid is a group.
pub struct Group<'a> {
    /// The index of its layer.
    pub layer: usize,
    /// The indexes of its items in that layer.
    pub items: Vec<usize>,
    /// Its cells, without those of a sky that is painted in the same layer.
    pub cells: Cells,
    /// Its type or name, and its true properties such as `platform`.
    pub names: Vec<&'a str>,
    /// What the first of those names that is known means.
    pub meaning: Meaning,
    pub kind: Kind,
}

/// What the items of a group are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Tiles that are seen.
    Art,
    /// Tiles of a hidden layer.
    HiddenTiles,
    /// A value of an IntGrid.
    Value,
    /// Objects with no picture.
    Shapes,
    /// Objects that show a tile.
    Pictures,
}

impl<'a> Group<'a> {
    pub fn all(layout: &Layout<'a>) -> Vec<Self> {
        let mut groups = Vec::new();
        for (index, layer) in layout.layers.iter().enumerate() {
            let mut members: BTreeMap<_, Vec<usize>> = BTreeMap::new();
            for (at, item) in layer.items.iter().enumerate() {
                let words = Vec::from_iter(names(item.source).iter().map(|name| Words::of(name).letters().to_owned()));
                let marks =
                    (item.conventional_role, item.source.own_role(), item.source.has_shapes(), item.is_stated());
                let value = item.source.tile().filter(|_| layer.is_int_grid()).map(|value| value.id());
                let key = (words, marks, item.source.is_for_touching(), kind(layer, item), value);
                members.entry(key).or_default().push(at);
            }
            groups.extend(members.into_values().map(|items| {
                let first = &layer.items[items[0]];
                let names = names(first.source);
                let meaning = names.iter().map(|name| Meaning::of(name)).find(|&it| it != Meaning::Unknown);
                let cells = cells_of(items.iter().filter(|at| !layer.sky.contains(at)).map(|&at| &layer.items[at]));
                let meaning = meaning.unwrap_or(Meaning::Unknown);
                Self { layer: index, kind: kind(layer, first), items, cells, names, meaning }
            }));
        }
        groups
    }

    pub fn items<'b>(&'b self, layout: &'b Layout<'a>) -> impl Iterator<Item = &'b Item<'a>> {
        self.items.iter().map(|&at| &layout.layers[self.layer].items[at])
    }

    /// One of its items, for what they all share.
    pub fn first<'b>(&self, layout: &'b Layout<'a>) -> &'b Item<'a> {
        &layout.layers[self.layer].items[self.items[0]]
    }

    pub fn is_called(&self, is_meant: impl Fn(&str) -> bool) -> bool {
        self.names.iter().any(|name| is_meant(name))
    }

    /// Whether it is objects with no name, no type and no picture, as those are that trace the ground.
    pub fn is_bare(&self) -> bool {
        self.kind == Kind::Shapes && self.names.is_empty()
    }

    /// Whether it is a value of an IntGrid that has no identifier.
    pub fn is_unnamed_value(&self) -> bool {
        self.kind == Kind::Value && self.names.is_empty()
    }

    /// The share of its cells whose items `passes` accepts.
    pub fn share_of_cells(&self, layout: &Layout<'a>, passes: impl Fn(&Item<'a>) -> bool) -> f32 {
        let drawn = || self.items(layout).filter(|item| item.cells.first().is_some_and(|it| self.cells.contains(it)));
        let passed: usize = drawn().filter(|item| passes(item)).map(|item| item.cells.len()).sum();
        passed as f32 / drawn().map(|item| item.cells.len()).sum::<usize>().max(1) as f32
    }

    /// The share of its cells that have none of `others` above or below them.
    pub fn share_in_thin_rows(&self, others: &Cells) -> f32 {
        share(&*self.cells, |&(x, y)| !others.contains(&(x, y - 1)) && !others.contains(&(x, y + 1)))
    }

    pub fn take_as(&self, layout: &mut Layout<'_>, role: Role, reason: Option<&'static str>) {
        for &at in &self.items {
            layout.layers[self.layer].items[at].take_as(role, reason);
        }
    }
}

fn kind(layer: &Layer<'_>, item: &Item<'_>) -> Kind {
    match item.source {
        LayerItem::Object(object) if object.tile.is_some() => Kind::Pictures,
        LayerItem::Object(_) => Kind::Shapes,
        LayerItem::Tile(_) if layer.is_int_grid() => Kind::Value,
        LayerItem::Tile(_) if layer.is_art() => Kind::Art,
        LayerItem::Tile(_) => Kind::HiddenTiles,
    }
}

fn names(item: LayerItem<'_>) -> Vec<&str> {
    let is_telling = |name: &&str| matches!(Meaning::of(name), Meaning::Platform | Meaning::OneWay | Meaning::Ladder);
    let flags = item.properties().iter().filter(|(_, value)| **value == PropertyValue::Bool(true));
    // Custom data such as a list of numbers is no name.
    let own = names_of(item).into_iter().filter(|name| name.contains(char::is_alphabetic));
    own.chain(flags.map(|(name, _)| name).filter(is_telling)).collect()
}
