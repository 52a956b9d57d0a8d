//! Numbers for the names of parts, so that the list of lasting touches is small and is copied without counting references.

use std::collections::HashMap;

use crate::base::name::Name;
use crate::world::touch::BODY;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PartNumber(u32);

impl PartNumber {
    pub const BODY: Self = Self(0);
}

/// The names of the parts that have touched since the world last had no touches.
#[derive(Clone, Default)]
pub(super) struct PartNames {
    /// The name of each number after that of a body.
    names: Vec<Name>,
    numbers: HashMap<Name, PartNumber>,
}

impl PartNames {
    pub fn clear(&mut self) {
        self.names.clear();
        self.numbers.clear();
    }

    #[inline(always)]
    pub fn name(&self, number: PartNumber) -> &Name {
        self.names.get((number.0 as usize).wrapping_sub(1)).unwrap_or(&BODY)
    }

    #[inline(never)]
    pub fn cloned(&self, numbers: [PartNumber; 2]) -> [Name; 2] {
        numbers.map(|number| self.name(number).clone())
    }

    /// The number of a name, which is given one if it is new.
    #[inline]
    pub fn number(&mut self, name: &Name) -> PartNumber {
        if *name == BODY {
            return PartNumber::BODY;
        }
        *self.numbers.entry(name.clone()).or_insert_with(|| {
            self.names.push(name.clone());
            PartNumber(self.names.len() as u32)
        })
    }
}
