//! A scene's tree of nodes, with those that it inherits from other scenes.

use std::collections::HashMap;

use glam::Vec2;

use super::resources::Resources;
use super::text::{File, Section, Value};
use crate::import::{Outcome, limits};

/// Scenes may inherit from each other, or hold each other, to this depth.
const MAX_NESTING: usize = 16;
/// A scene that sets one of these on another scene's node has made that node a sprite of its own.
const ART_KEYS: [&str; 3] = ["texture", "frames", "sprite_frames"];

pub(super) struct SceneNode {
    pub name: String,
    pub class: String,
    pub parent: Option<usize>,
    /// The section that made it, and then each that changes it.
    sections: Vec<Section>,
}

impl SceneNode {
    pub fn get(&self, key: &str) -> Option<Value> {
        self.sections.iter().rev().find_map(|section| section.get(key))
    }

    /// The properties whose keys start with `prefix`, each with the rest of its key. A changed one is listed again.
    pub fn under(&self, prefix: &str) -> Vec<(String, Value)> {
        self.sections.iter().flat_map(|section| section.under(prefix)).collect()
    }

    pub fn section(&self) -> &Section {
        &self.sections[self.sections.len() - 1]
    }
}

/// The root comes first, and each parent before its children.
#[derive(Default)]
pub(super) struct Scene {
    pub nodes: Vec<SceneNode>,
    /// Each node, by its parent and its name.
    children: HashMap<(usize, String), usize>,
    /// The nodes that a path can name as `%Name`.
    unique: HashMap<String, usize>,
}

impl Scene {
    pub fn read(resources: &mut Resources<'_, '_>, file: &File) -> Outcome<Self> {
        let mut scene = Self::default();
        scene.add_file(resources, file, None, 0)?;
        Ok(scene)
    }

    /// Adds a file's nodes. `instance` is the node that stands for its root, if another file has made that already.
    fn add_file(
        &mut self,
        resources: &mut Resources<'_, '_>,
        file: &File,
        instance: Option<usize>,
        depth: usize,
    ) -> Outcome<()> {
        let mut root = instance;
        for section in file.sections("node") {
            resources.count(1, &section)?;
            let name = section.attribute("name").map(|name| name.text()).unwrap_or_default();
            let known = match section.attribute("parent").zip(root) {
                None => root.ok_or(None),
                Some((path, root)) => {
                    // The parent may be inside a scene that was left out.
                    let Some(parent) = self.find(root, &path.text()) else { continue };
                    self.children.get(&(parent, name.clone())).copied().ok_or(Some(parent))
                }
            };
            let index = known.unwrap_or_else(|parent| self.add_node(name.clone(), parent));
            let is_root = *root.get_or_insert(index) == index;
            // A level holds the scenes of its actors, whose sprites are not its own.
            if let Some(reference) = section.attribute("instance")
                && (is_root || ART_KEYS.iter().any(|key| section.get(key).is_some()))
                && let Some(base) = resources.scene(&reference)?
            {
                if depth == MAX_NESTING {
                    return Err(reference.place().error("scenes hold each other over the limit of 16 deep"));
                }
                self.add_file(resources, &base, Some(index), depth + 1)?;
            }
            if section.get("unique_name_in_owner").is_some() {
                self.unique.insert(name, index);
            }
            let node = &mut self.nodes[index];
            if node.class.is_empty() {
                node.class = section.class();
            }
            if node.sections.len() == limits::DEPTH {
                return Err(section.place().error("this node is changed over the limit of 128 times"));
            }
            node.sections.push(section);
        }
        Ok(())
    }

    fn add_node(&mut self, name: String, parent: Option<usize>) -> usize {
        if let Some(parent) = parent {
            self.children.insert((parent, name.clone()), self.nodes.len());
        }
        self.nodes.push(SceneNode { name, class: String::new(), parent, sections: Vec::new() });
        self.nodes.len() - 1
    }

    /// The node that a path such as `../Body/Sprite` leads to.
    pub fn find(&self, from: usize, path: &str) -> Option<usize> {
        path.split('/').try_fold(from, |node, part| match part {
            "" | "." => Some(node),
            ".." => self.nodes[node].parent,
            _ if part.starts_with('%') => self.unique.get(&part[1..]).copied(),
            _ => self.children.get(&(node, part.to_owned())).copied(),
        })
    }

    /// Where the root's origin lies in the space of a node's parent, and how that parent is scaled.
    pub fn origin_in_parent(&self, node: usize) -> (Vec2, Vec2) {
        let mut position = Vec2::ZERO;
        let mut scale = Vec2::ONE;
        let ancestors = std::iter::successors(self.nodes[node].parent, |&node| self.nodes[node].parent);
        for ancestor in ancestors.take(limits::DEPTH).map(|index| &self.nodes[index]).filter(|it| it.parent.is_some()) {
            let vector = |key| ancestor.get(key).and_then(|value| value.vector().ok());
            let own_scale = vector("scale").unwrap_or(Vec2::ONE);
            position = position * own_scale + vector("position").unwrap_or_default();
            scale *= own_scale;
        }
        (-position / scale, scale)
    }
}
