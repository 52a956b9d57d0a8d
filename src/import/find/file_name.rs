//! What a file's name suggests. Formats are told apart by content; names only choose which file to open.

use std::path::Path;

use crate::base::{Normalization, sorting};

/// A name in a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Entry {
    pub name: String,
    pub is_folder: bool,
}

/// What a file is likely to be. Where several files share a stem, the one of the earliest kind here is the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Sidecar,
    /// darkFunction's `.anim`, which names its `.sprites`, or one of Unity's clips.
    Animations,
    Descriptor,
    Aseprite,
    Folder,
    Image,
}

/// What DragonBones adds to the stem of a skeleton's file.
pub(crate) const SKELETON_SUFFIX: &str = "_ske";

pub(crate) const IMAGE_ENDINGS: [&str; 7] = [".png", ".gif", ".webp", ".bmp", ".tga", ".jpg", ".jpeg"];

/// The first match wins, so `.kineo.json` comes before `.json`.
const ENDINGS: [(Kind, &[&str]); 7] = [
    (Kind::Sidecar, &[".kineo.json", ".kineo.xml"]),
    (Kind::Animations, &[".anim"]),
    (Kind::Descriptor, &[".atlas.txt", ".atlas.json", ".plist.xml", ".aseprite.json", ".ase.json", ".png.json"]),
    (Kind::Descriptor, &[".json", ".jsonc", ".xml", ".plist", ".atlas", ".pack", ".sprites"]),
    (Kind::Descriptor, &[".tres", ".tscn", ".yy"]),
    (Kind::Aseprite, &[".aseprite", ".ase"]),
    (Kind::Image, &IMAGE_ENDINGS),
];

/// A name's stem and kind, if it has a known ending.
pub(crate) fn classify(name: &str) -> Option<(&str, Kind)> {
    let without = |ending: &str| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    };
    ENDINGS.iter().find_map(|(kind, endings)| Some((endings.iter().find_map(|ending| without(ending))?, *kind)))
}

/// A name without its ending, if that is a known one: `run_1`, for `run_1.png`.
pub(crate) fn without_ending(name: &str) -> &str {
    classify(name).map_or(name, |(stem, _)| stem)
}

/// The name that an entry has as a sheet, and its kind, if it could be a sheet.
pub(super) fn stem_and_kind(entry: &Entry) -> Option<(&str, Kind)> {
    if entry.is_folder { Some((&entry.name, Kind::Folder)) } else { classify(&entry.name) }
}

/// Whether a folder's entry could be, or hold, part of a sheet.
pub(crate) fn may_be_art(entry: &Entry) -> bool {
    stem_and_kind(entry).is_some() || entry.name.strip_suffix(".meta").and_then(classify).is_some()
}

/// The last part of a path.
pub(crate) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

pub(crate) fn kind_of(path: &Path) -> Option<Kind> {
    classify(name_of(path)).map(|(_, kind)| kind)
}

/// Whether a file's name has the ending of an image format that kineo reads.
pub fn is_named_as_image(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Image)
}

pub(crate) fn is_named_as_sidecar(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Sidecar)
}

/// `hero`, for `hero.kineo.json`, `hero.atlas.txt` and `hero.anything`.
pub fn stem_of(path: &Path) -> &str {
    let plain = || path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    classify(name_of(path)).map_or_else(plain, |(stem, _)| stem)
}

/// Case-folds a name: two that differ only in letter case, or in how accents are encoded, give the same result.
pub(crate) fn fold(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// Whether two names differ at most in how their accents are encoded, as they do between macOS and other systems.
pub(crate) fn looks_the_same(a: &str, b: &str) -> bool {
    a == b || a.nfc().eq(b.nfc())
}

/// Files and then folders, in natural order. Hidden entries, and those that macOS adds to an archive, are left out.
pub(crate) fn in_natural_order(entries: &[Entry]) -> Vec<&Entry> {
    let is_junk = |entry: &Entry| entry.name.starts_with('.') || entry.name.eq_ignore_ascii_case("__MACOSX");
    let mut entries: Vec<_> = entries.iter().filter(|entry| !is_junk(entry)).collect();
    sorting::sort_by_key(&mut entries, |entry| (entry.is_folder, natural_key(&entry.name)));
    entries
}

/// Sorts `Run 2` before `run 10`: each stretch of text in lower case, with the number that follows it.
fn natural_key(name: &str) -> Vec<(String, Option<u64>)> {
    let mut key = Vec::new();
    let mut rest = without_ending(name);
    while !rest.is_empty() {
        let (text, after) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let (digits, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        key.push((text.to_lowercase(), digits.parse().ok()));
        rest = after;
    }
    key
}
