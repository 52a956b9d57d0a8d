//! A project's definitions of its layers, entities and tilesets, by uid.

use std::collections::HashMap;
use std::rc::Rc;

use crate::import::Outcome;
use crate::import::document::{Node, Record};

#[derive(Default)]
pub(super) struct ByUid<'d>(HashMap<i32, Rc<Record<'d>>>);

#[derive(Default)]
pub(super) struct Definitions<'d> {
    pub layers: ByUid<'d>,
    pub entities: ByUid<'d>,
    pub tilesets: ByUid<'d>,
}

impl<'d> Definitions<'d> {
    pub fn read(defs: Option<Node<'d>>) -> Outcome<Self> {
        let Some(defs) = defs else { return Ok(Self::default()) };
        let all = defs.record()?;
        let by_uid = |key| {
            let with_uid = |record: Record<'d>| Ok((record.need("uid")?.integer()?, Rc::new(record)));
            all.list(key, key)?.iter().map(|node| with_uid(node.record()?)).collect::<Outcome<_>>().map(ByUid)
        };
        Ok(Self { layers: by_uid("layers")?, entities: by_uid("entities")?, tilesets: by_uid("tilesets")? })
    }
}

impl<'d> ByUid<'d> {
    pub fn get(&self, uid: i32) -> Option<Rc<Record<'d>>> {
        self.0.get(&uid).cloned()
    }

    /// The definition whose uid `instance` has under `key`.
    pub fn of(&self, instance: &Record<'_>, key: &str) -> Option<Rc<Record<'d>>> {
        self.get(instance.get(key)?.integer().ok()?)
    }
}
