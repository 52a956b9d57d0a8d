//! What a file's name suggests. Formats are told apart by content; names only choose which file to open.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

/// What a file is likely to be. Where several share a stem, the earliest kind is the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Sidecar,
    /// darkFunction's `.anim`, which names its `.sprites`.
    Animations,
    Descriptor,
    Aseprite,
    Folder,
    Image,
}

pub(crate) const IMAGE_ENDINGS: [&str; 7] = [".png", ".gif", ".webp", ".bmp", ".tga", ".jpg", ".jpeg"];

/// Longer endings come before those that they end in.
const ENDINGS: [(Kind, &[&str]); 6] = [
    (Kind::Sidecar, &[".kineo.json", ".kineo.xml"]),
    (Kind::Animations, &[".anim"]),
    (Kind::Descriptor, &[".atlas.txt", ".atlas.json", ".plist.xml", ".aseprite.json", ".ase.json", ".png.json"]),
    (Kind::Descriptor, &[".json", ".jsonc", ".xml", ".plist", ".atlas", ".pack", ".sprites"]),
    (Kind::Aseprite, &[".aseprite", ".ase"]),
    (Kind::Image, &IMAGE_ENDINGS),
];

/// A name's stem and kind, if it has an ending that we know.
pub(crate) fn classify(name: &str) -> Option<(&str, Kind)> {
    let without = |ending: &str| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    };
    ENDINGS.iter().find_map(|(kind, endings)| Some((endings.iter().find_map(|ending| without(ending))?, *kind)))
}

/// Whether a folder's entry could be, or hold, part of a sheet.
pub(crate) fn may_be_art(entry: &super::Entry) -> bool {
    entry.is_folder || classify(&entry.name).is_some()
}

/// The last part of a path.
pub(crate) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

pub(crate) fn kind_of(path: &Path) -> Option<Kind> {
    classify(name_of(path)).map(|(_, kind)| kind)
}

/// `hero`, for `hero.kineo.json`, `hero.atlas.txt` and `hero.anything`.
pub(crate) fn stem_of(path: &Path) -> &str {
    let plain = || path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    classify(name_of(path)).map_or_else(plain, |(stem, _)| stem)
}

/// The form in which names that differ only in letter case, or in how accents are encoded, are equal.
pub(crate) fn fold(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// Whether two names differ at most in how their accents are encoded, as they do between macOS and other systems.
pub(crate) fn looks_the_same(a: &str, b: &str) -> bool {
    a == b || a.nfc().eq(b.nfc())
}
