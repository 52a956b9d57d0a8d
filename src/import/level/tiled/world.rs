//! Tiled's worlds, which lay maps out beside each other: by a list, or by the numbers in their file names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, Vec2, dvec2};
use regex_lite::RegexBuilder;

use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::document::{Document, Node, Place, Record};
use crate::import::find::file_name::in_natural_order;
use crate::import::level::values;
use crate::import::{Loader, Outcome, folder_of, left_out, normalize};
use crate::model::level::Sibling;

const MAX_MAPS: usize = 10_000;
const MAX_PATTERNS: usize = 64;
/// The memory that one pattern may take once it is compiled, which also bounds the time to match a name.
const MAX_PATTERN_BYTES: usize = 1 << 14;

/// The maps of a world.
pub(in crate::import::level) struct MapList {
    path: PathBuf,
    /// The listed maps, and then those that patterns match; at least one. A name is the map's file stem, or its path as
    /// the world has it if an earlier map has the same stem.
    pub siblings: Arc<[Sibling]>,
    /// The path of each of `siblings` from the world's folder, and where the world names it.
    files: Vec<(String, Place)>,
}

/// One map, as the world places it.
struct Placed {
    file: String,
    named_at: Place,
    corner: DVec2,
    /// Zero if the world does not say.
    size: DVec2,
}

impl MapList {
    pub fn read(loader: &mut Loader<'_>, document: &Document) -> Outcome<Self> {
        if cfg!(without = "tiled-world") {
            return Err(left_out::refusal("Tiled worlds").in_file(document.path()));
        }
        let root = document.root().record()?;
        let mut maps = Vec::new();
        for node in root.list("maps", "")? {
            add(&mut maps, listed(&node.record()?)?)?;
        }
        for (index, node) in root.list("patterns", "")?.iter().enumerate() {
            if index == MAX_PATTERNS {
                return Err(node.error("the world's patterns are over the limit of 64"));
            }
            add_matches(loader, &node.record()?, &mut maps)?;
        }

        let mut paths = HashSet::new();
        maps.retain(|map| paths.insert(normalize(Path::new(&map.file))));
        let mut stems = HashSet::new();
        let mut siblings = Vec::new();
        for map in &maps {
            let stem = super::name_of(Path::new(&map.file));
            let name = Name::from(if stems.insert(stem) { stem } else { &map.file });
            let size = if map.size.min_element() > 0.0 { map.size.as_vec2() } else { own_size(loader, map) };
            siblings.push(Sibling { name, corner: map.corner, size, ..Sibling::default() });
        }
        if siblings.is_empty() {
            return Err(root.node().error("the world has no maps").with_help("add one with Tiled's World Tool"));
        }
        let files = maps.into_iter().map(|map| (map.file, map.named_at)).collect();
        Ok(Self { path: document.path().into(), siblings: siblings.into(), files })
    }

    /// The index of a map: by its name in any letter case, or by its path as the world has it.
    pub fn find(&self, name: &str) -> Outcome<usize> {
        let names = || self.siblings.iter().map(|level| level.name.as_str());
        let is_meant =
            |(own, (file, _)): (&str, &(String, Place))| [own, file].iter().any(|it| it.eq_ignore_ascii_case(name));
        let index = names().position(|own| own == name).or_else(|| names().zip(&self.files).position(is_meant));
        index.ok_or_else(|| values::no_such_level(&self.path, name, names()))
    }

    /// Where one of the maps is.
    pub fn locate(&self, loader: &mut Loader<'_>, index: usize) -> Outcome<PathBuf> {
        let (file, place) = &self.files[index];
        loader.locate(file, place).map_err(|problem| problem.about("the map is missing"))
    }
}

fn add(maps: &mut Vec<Placed>, map: Placed) -> Outcome<()> {
    if maps.len() == MAX_MAPS {
        return Err(map.named_at.error("the world's maps are over the limit of 10,000"));
    }
    maps.push(map);
    Ok(())
}

/// Two whole numbers, each that of `default` if it is absent.
fn integers(record: &Record<'_>, [x, y]: [&str; 2], default: DVec2) -> Outcome<DVec2> {
    let read = |key| values::optional(record, key, Node::integer).map(|value| value.map(f64::from));
    Ok(dvec2(read(x)?.unwrap_or(default.x), read(y)?.unwrap_or(default.y)))
}

fn listed(map: &Record<'_>) -> Outcome<Placed> {
    let named = map.need("fileName")?;
    let file = named.text()?.trim().replace('\\', "/");
    if file.is_empty() {
        return Err(named.must_be("the path of a map"));
    }
    let corner = integers(map, ["x", "y"], DVec2::ZERO)?;
    Ok(Placed { file, named_at: named.place(), corner, size: integers(map, ["width", "height"], DVec2::ZERO)? })
}

/// Adds the files beside the world whose names a pattern matches.
fn add_matches(loader: &mut Loader<'_>, pattern: &Record<'_>, maps: &mut Vec<Placed>) -> Outcome<()> {
    let stated = pattern.need("regexp")?;
    let place = stated.place();
    let regex = RegexBuilder::new(&stated.text()?).size_limit(MAX_PATTERN_BYTES).build();
    let regex = regex.map_err(|cause| place.error(format!("this regular expression cannot be used: {cause}")))?;
    if regex.captures_len() != 3 {
        let problem = place.error("a pattern must capture two numbers, for a map's column and row");
        return Err(problem.with_help(r"as in `map_(\\d+)_(\\d+)\\.tmx`"));
    }
    let multiplier = integers(pattern, ["multiplierX", "multiplierY"], DVec2::ONE)?;
    let offset = integers(pattern, ["offsetX", "offsetY"], DVec2::ZERO)?;
    // With no multiplier, the numbers are pixels and say nothing about a map's size.
    let usual_size = DVec2::select(multiplier.abs().cmpgt(DVec2::ONE), multiplier.abs(), DVec2::ZERO);
    let size = integers(pattern, ["mapWidth", "mapHeight"], usual_size)?;

    let folder = folder_of(place.path());
    let listing = loader.folders.listing(folder).unwrap_or_default();
    let count_before = maps.len();
    for entry in in_natural_order(&listing.entries).into_iter().filter(|entry| !entry.is_folder) {
        // A pattern need not match to the end, so it would also take an editor's backup or a picture of a map.
        let Some(captures) = regex.captures(&entry.name).filter(|_| may_be_map(&entry.name)) else { continue };
        let number = |index| captures.get(index).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0).into();
        let corner = dvec2(number(1), number(2)) * multiplier + offset;
        add(maps, Placed { file: entry.name.clone(), named_at: place.clone(), corner, size })?;
        // This reads none of the file, but makes it part of the load, so that adding or removing it is a new version.
        let _ = loader.source.read(&folder.join(&entry.name), 0);
    }
    if maps.len() == count_before {
        loader.warn(&place, || Diagnostic::warning("no map in the world's folder matches this pattern"));
    }
    Ok(())
}

/// Whether a file has one of the endings that Tiled saves maps with.
pub(crate) fn may_be_map(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["tmx", "tmj", "json", "xml"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// The size that a map's own file gives. A map that does not load has none, and is refused when it is the one to load.
fn own_size(loader: &Loader<'_>, map: &Placed) -> Vec2 {
    let mut loader = loader.fork();
    let size = loader.locate(&map.file, &map.named_at).and_then(|path| {
        let document = loader.document(&path)?;
        let root = document.root().record()?;
        Ok(values::pair(&root, ["width", "height"], 0.0)? * values::pair(&root, ["tilewidth", "tileheight"], 0.0)?)
    });
    size.unwrap_or_default()
}
