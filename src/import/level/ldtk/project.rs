//! A project file with an index of its levels, so that it is parsed only once however many of them are loaded.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, Vec2, dvec2, vec2};

use crate::base::name::Name;
use crate::import::document::{Document, Node, OwnedNode, Record};
use crate::import::level::values;
use crate::import::{Loader, Outcome};
use crate::model::level::Sibling;

pub(in crate::import::level) struct Project {
    pub document: Document,
    /// The members of the root. Finding them again would mean scanning the whole file.
    members: Vec<OwnedNode>,
    /// In file order, and at least one. A name is the level's identifier, or `World/Level` if an earlier world has a
    /// level with the same one.
    pub siblings: Arc<[Sibling]>,
    /// One for each of `siblings`.
    pub(super) entries: Vec<Entry>,
    /// The index in `siblings` of each level's `iid`.
    by_iid: HashMap<Name, usize>,
}

/// What it takes to find one level.
pub(super) struct Entry {
    node: OwnedNode,
    /// `World/Level`.
    full_name: String,
    iid: Option<Name>,
    /// The path of its own file, if it has one.
    pub external_path: Option<Name>,
}

/// All of a project's levels but the one that is being read.
#[derive(Clone, Copy)]
pub(super) struct OtherLevels<'p> {
    pub project: &'p Project,
    pub own_index: usize,
}

impl<'p> OtherLevels<'p> {
    /// The name of the one with that `iid`.
    pub fn get(self, iid: &str) -> Option<&'p Name> {
        let index = self.project.by_iid.get(iid).filter(|&&index| index != self.own_index)?;
        Some(&self.project.siblings[*index].name)
    }
}

impl Project {
    /// The project in that file, if an earlier load has parsed it.
    pub fn cached(loader: &mut Loader<'_>, path: &Path) -> Option<Arc<Self>> {
        let project = loader.source.parsed(path)?.downcast().ok()?;
        loader.files.insert(path.into());
        Some(project)
    }

    pub fn open(loader: &mut Loader<'_>, path: &Path) -> Outcome<Arc<Self>> {
        match Self::cached(loader, path) {
            Some(project) => Ok(project),
            None => loader.document(path).and_then(|document| Self::new(loader, document)),
        }
    }

    /// Indexes a document that `loader` has just read. If it has several levels, the result is kept for later loads.
    pub fn new(loader: &Loader<'_>, document: Document) -> Outcome<Arc<Self>> {
        let root = document.root().record()?;
        let members = root.members().iter().map(OwnedNode::new).collect();
        let (siblings, entries) = list_levels(&root)?;
        let by_iid = entries.iter().enumerate().filter_map(|(index, it)| Some((it.iid.clone()?, index))).collect();
        let project = Arc::new(Self { document, members, siblings: siblings.into(), entries, by_iid });
        if project.entries.len() > 1 {
            loader.source.keep_parsed(project.document.path(), project.clone());
        }
        Ok(project)
    }

    /// A member of the root. `null` counts as absent.
    pub fn get(&self, key: &str) -> Option<Node<'_>> {
        self.members.iter().map(OwnedNode::get).find(|node| node.is(key) && node.raw() != "null")
    }

    pub fn level(&self, index: usize) -> Node<'_> {
        self.entries[index].node.get()
    }

    /// The index of a level: by its name, in any letter case and with or without its world's, or by its `iid`.
    pub fn find(&self, name: &str) -> Outcome<usize> {
        let names = || self.siblings.iter().map(|level| level.name.as_str());
        let is_meant = |(own, entry): (&str, &Entry)| {
            own.eq_ignore_ascii_case(name)
                || entry.full_name.eq_ignore_ascii_case(name)
                || entry.iid.as_deref() == Some(name)
        };
        let index = names().position(|own| own == name).or_else(|| names().zip(&self.entries).position(is_meant));
        index.ok_or_else(|| values::no_such_level(self.document.path(), name, names()))
    }
}

fn list_levels(project: &Record<'_>) -> Outcome<(Vec<Sibling>, Vec<Entry>)> {
    let worlds = project.list("worlds", "world")?.iter().map(Node::record).collect::<Outcome<Vec<_>>>()?;
    let mut siblings = Vec::new();
    let mut entries = Vec::new();
    let mut identifiers = HashSet::new();
    // A project of one world holds its levels itself.
    for (number, world) in [project].into_iter().chain(&worlds).enumerate() {
        let world_name = values::name(world, "identifier")?.unwrap_or("World".into());
        let direction = match values::keyword(world, "worldLayout")?.as_str() {
            "linearhorizontal" => Some(DVec2::X),
            "linearvertical" => Some(DVec2::Y),
            _ => None,
        };
        let mut next_corner = DVec2::ZERO;
        for node in world.list("levels", "level")? {
            let record = node.record()?;
            let identifier = record.need("identifier")?.text()?;
            let full_name = format!("{world_name}/{identifier}");
            let name = Name::from(if identifiers.insert(identifier.clone()) { &*identifier } else { &full_name });
            // A level with no size is refused when it is the one to load, and does not stop the others.
            let size = size_of(&record).unwrap_or_default();
            let integer = |key| record.get(key).and_then(|node| node.integer().ok()).unwrap_or(0);
            let text = |key| values::name(&record, key).ok().flatten();
            let corner = direction.map_or(dvec2(integer("worldX").into(), integer("worldY").into()), |_| next_corner);
            next_corner += direction.unwrap_or_default() * size.as_dvec2();
            siblings.push(Sibling { name, world_and_depth: (number, integer("worldDepth")), corner, size });
            entries.push(Entry {
                node: OwnedNode::new(&node),
                full_name,
                iid: text("iid"),
                external_path: text("externalRelPath"),
            });
        }
    }
    if entries.is_empty() { Err(project.node().error("the project has no levels")) } else { Ok((siblings, entries)) }
}

/// A level's size in pixels.
pub(super) fn size_of(level: &Record<'_>) -> Outcome<Vec2> {
    let side = |key| {
        let node = level.need(key)?;
        let side = node.count().ok().filter(|side| (1..=16_000_000).contains(side));
        side.map(|side| side as f32).ok_or_else(|| node.must_be("a whole number from 1 to the limit of 16 million"))
    };
    Ok(vec2(side("pxWid")?, side("pxHei")?))
}
