//! Which things collide with which, by layer name.

use std::sync::Arc;

use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::name::Name;

/// The layers that a box or a body is in (its "into" mask), and those that it looks for (its "from" mask).
///
/// Everything is also in a layer of its own name: a frame's box in `sword` or `hurt`, a solid in `solid` or
/// `one_way`, a ladder tile in `ladder`, and any other body in `body`.
///
/// Two things touch if either looks for a layer that the other is in. If neither says what it looks for, they touch.
///
/// ```
/// # use kineo::prelude::*;
/// let coin = Body::circle(4.0).reporting().with_mask(Mask::seeking(&["player"]));
/// let hero = Body::new(8.0, 16.0).with_mask(Mask::in_layers(&["player"]));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mask {
    into: Option<Arc<[Name]>>,
    from: Sought,
}

/// The layers that a mask looks for.
#[derive(Clone, Debug, Default, PartialEq)]
enum Sought {
    #[default]
    Unstated,
    All,
    Only(Arc<[Name]>),
}

digest_fields!(Mask: into, from);

impl Digest for Sought {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Unstated => hasher.add(&0),
            Self::All => hasher.add(&1),
            Self::Only(layers) => hasher.add(&(2, layers)),
        }
    }
}

fn names(layers: &[&str]) -> Arc<[Name]> {
    layers.iter().map(|&layer| layer.into()).collect()
}

impl Mask {
    pub(crate) const NONE: &Self = &Self { into: None, from: Sought::Unstated };

    /// In those layers: the "into" mask.
    pub fn in_layers(layers: &[&str]) -> Self {
        Self { into: Some(names(layers)), from: Sought::Unstated }
    }

    /// Looking for those layers only: the "from" mask. A body that is to stand on the ground must name `solid`.
    ///
    /// As in a query, an empty list means all layers. To look for none, use [`and_seeking_nothing`](Self::and_seeking_nothing).
    pub fn seeking(layers: &[&str]) -> Self {
        Self::default().and_seeking(layers)
    }

    /// Keeps the layers that it is in, and looks for these layers only.
    #[must_use]
    pub fn and_seeking(self, layers: &[&str]) -> Self {
        Self { from: if layers.is_empty() { Sought::All } else { Sought::Only(names(layers)) }, ..self }
    }

    /// The same layers, and looking for none. It then touches only what looks for it, and no solid stops it.
    #[must_use]
    pub fn and_seeking_nothing(self) -> Self {
        Self { from: Sought::Only(Arc::default()), ..self }
    }

    /// The layers that it is in, besides the one that is named after its owner.
    pub(crate) fn layers(&self) -> &[Name] {
        self.into.as_deref().unwrap_or_default()
    }

    /// The layers that it looks for.
    pub(crate) fn sought_layers(&self) -> &[Name] {
        if let Sought::Only(layers) = &self.from { layers } else { &[] }
    }

    /// Whether it says what it looks for.
    #[inline]
    pub(crate) fn is_seeking(&self) -> bool {
        !matches!(self.from, Sought::Unstated)
    }

    /// Whether a thing called `name` with this mask is in `layer`.
    #[inline]
    pub(crate) fn is_in(&self, name: &str, layer: &str) -> bool {
        name == layer || self.into.iter().flat_map(|into| &**into).any(|own| own == layer)
    }

    /// Whether it looks for a thing called `name` with the mask `other`; `None` if it does not say.
    #[inline]
    pub(crate) fn seeks(&self, name: &str, other: &Mask) -> Option<bool> {
        match &self.from {
            Sought::Unstated => None,
            Sought::All => Some(true),
            Sought::Only(layers) => Some(layers.iter().any(|layer| other.is_in(name, layer))),
        }
    }

    /// Whether two named things touch; `None` if neither says what it looks for.
    #[inline]
    pub(crate) fn agree((a_name, a): (&str, &Mask), (b_name, b): (&str, &Mask)) -> Option<bool> {
        [a.seeks(b_name, b), b.seeks(a_name, a)].into_iter().flatten().reduce(|a, b| a || b)
    }
}
