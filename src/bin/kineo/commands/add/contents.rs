//! Lists what a download holds: sheets, levels, sounds, fonts and licences.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use kineo::tools::{AssetKind, ImageGroup, loose_images};
use kineo::{Assets, Diagnostic, LoadOptions, Move, SpriteSheet};

use super::character::Character;
use super::names;
use super::staging::{copy, files_under, shared_folder, with_normal_map};
use crate::commands::errors::failure;
use crate::commands::level_args;

/// A file is a licence, or says who made the art, if its name has one of these.
const LICENCE_WORDS: [&str; 7] = ["licen", "copying", "copyright", "credit", "attribution", "terms", "readme"];
/// A folder with more clips or sprites than this is a whole project, and not one character.
const MAX_ANIMATIONS: usize = 24;
const LICENCE_ENDINGS: [&str; 6] = ["", "txt", "md", "pdf", "rtf", "html"];

#[derive(Default)]
pub struct Contents {
    pub things: Vec<Thing>,
    pub licences: Vec<PathBuf>,
    pub previews: Vec<PathBuf>,
    /// Other copies of the things, such as a sheet beside its loose frames.
    pub copies: Vec<PathBuf>,
    /// Why some files are not among the things.
    pub problems: Vec<Diagnostic>,
}

/// One thing that a game can load.
pub struct Thing {
    pub name: String,
    /// Its file or folder in the download.
    pub origin: PathBuf,
    pub kind: Kind,
}

pub enum Kind {
    Sheet(SpriteSheet),
    /// With all the files that it is made from.
    Level(Vec<PathBuf>),
    Sound,
    Font(Vec<PathBuf>),
}

impl Thing {
    /// Higher for a fuller character, to choose among copies and to find a download's main character.
    pub fn rank(&self) -> (bool, usize, bool, usize) {
        let Kind::Sheet(sheet) = &self.kind else { return Default::default() };
        let moves: HashSet<_> = sheet.animations().iter().filter_map(|it| Some(Move::of(it.name())?.name())).collect();
        let is_named_as_hero = ["hero", "player"].iter().any(|word| self.name.contains(word));
        let is_character = Character::of(sheet).is_some();
        (is_character, if is_character { moves.len() } else { 0 }, is_named_as_hero, sheet.frames().len())
    }

    pub fn is_character(&self) -> bool {
        self.rank().0
    }

    /// The files that it was read from.
    pub fn files(&self) -> &[PathBuf] {
        match &self.kind {
            Kind::Sheet(sheet) => sheet.files(),
            Kind::Level(files) | Kind::Font(files) => files,
            Kind::Sound => std::slice::from_ref(&self.origin),
        }
    }
}

/// Reads a download, which is a file or a folder.
pub struct Reader<'a> {
    pub path: &'a Path,
    /// The download's own name.
    pub name: &'a str,
    pub options: &'a LoadOptions,
    /// An empty folder, in which the images of each sheet are gathered.
    pub scratch: &'a Path,
}

impl Reader<'_> {
    pub fn read(&self) -> Contents {
        let assets = Assets::default();
        let mut contents = Contents::default();
        let mut found = Vec::new();
        let mut note = |origin: &Path, own_name: &str, kind: kineo::Result<Kind>| match kind {
            Ok(kind) => found.push((self.name_parts(origin, own_name), origin.to_path_buf(), kind)),
            Err(error) => contents.problems.extend_from_slice(error.diagnostics()),
        };

        if let Some(sheet) = self.as_one_character(&assets) {
            note(self.path, "", Ok(Kind::Sheet(sheet)));
            contents.keep_one_of_each(found);
            return contents;
        }

        let mut taken = HashSet::new();
        let mut of_levels = HashSet::new();
        for (kind, files) in AssetKind::find_all(&assets, &[self.path.into()]) {
            // In a folder, images are sorted into sheets afterwards, since it may hold several characters.
            let is_loose = |file: &Path| kind.noun() == "sheet" && self.path.is_dir() && !is_described(&assets, file);
            for file in files.iter().filter(|file| !is_loose(file)) {
                let Some(loaded) = self.load(&assets, kind, file) else { continue };
                let parts = match &loaded {
                    Ok(Kind::Sheet(sheet)) => sheet.files(),
                    Ok(Kind::Level(files) | Kind::Font(files)) => files,
                    _ => &[],
                };
                let owners = if matches!(loaded, Ok(Kind::Level(_))) { &mut of_levels } else { &mut taken };
                owners.extend(parts.iter().filter_map(|part| fs::canonicalize(part).ok()));
                note(file, stem(file), loaded);
            }
        }
        if self.path.is_dir() {
            let loose = loose_images(self.path, &|image| fs::canonicalize(image).is_ok_and(|it| taken.contains(&it)));
            for (index, group) in loose.groups.iter().enumerate() {
                let origin = match &group.files[..] {
                    [only] => only.clone(),
                    files => shared_folder(files.iter().map(PathBuf::as_path)),
                };
                let name = if group.files.len() == 1 || origin == group.folder { &group.name } else { "" };
                let sheet = self.load_group(group, index);
                // A level's images are no sheets, but it may show a character to mark where that starts.
                let is_of_level = |file: &PathBuf| fs::canonicalize(file).is_ok_and(|it| of_levels.contains(&it));
                if !group.files.iter().all(is_of_level) || sheet.as_ref().is_ok_and(|it| Character::of(it).is_some()) {
                    note(&origin, name, sheet.map(Kind::Sheet));
                }
            }
            contents.previews = loose.previews;
            contents.copies = loose.copies;
            contents.licences = files_under(self.path).into_iter().filter(|file| is_licence(file)).collect();
        }
        contents.keep_one_of_each(found);
        contents
    }

    /// A folder of Unity's clips or of a few of GameMaker's sprites, if together they are one character.
    fn as_one_character(&self, assets: &Assets) -> Option<SpriteSheet> {
        let is_part = |file: &PathBuf| file.extension().is_some_and(|it| it == "anim" || it == "yy");
        let parts = Vec::from_iter(files_under(self.path).into_iter().filter(is_part));
        let is_near_top = |part: &PathBuf| part.ancestors().take(3).any(|folder| folder == self.path);
        let is_small = (2..=MAX_ANIMATIONS).contains(&parts.len()) && parts.iter().all(is_near_top);
        let sheet = is_small.then(|| assets.load_sheet(self.path, self.options))?.ok()?;
        let stands = sheet.animations().iter().filter(|it| Move::of(it.name()) == Some(Move::Idle)).count();
        (sheet.format() != "folder" && stands <= 2 && Character::of(&sheet).is_some()).then_some(sheet)
    }

    /// `None` for a kind of file that downloads do not bring.
    fn load(&self, assets: &Assets, kind: AssetKind, file: &Path) -> Option<kineo::Result<Kind>> {
        Some(match kind.noun() {
            "sheet" => assets.load_sheet(file, self.options).map(Kind::Sheet),
            "level" => level_files(assets, file).map(Kind::Level),
            "font" => assets.load_font(file).map(|font| Kind::Font(kineo::tools::FontFacts::of(&font).files)),
            "sound" => match kind.check(assets, file, self.options).problems.into_iter().find(Diagnostic::is_error) {
                Some(problem) => Err(problem.into()),
                None => Ok(Kind::Sound),
            },
            _ => return None,
        })
    }

    /// Loads images as one sheet. A folder is read whole, so several are first copied into one of their own.
    fn load_group(&self, group: &ImageGroup, index: usize) -> kineo::Result<SpriteSheet> {
        if let [only] = &group.files[..] {
            return Assets::default().load_sheet(only, self.options);
        }
        let shared = shared_folder(group.files.iter().map(PathBuf::as_path));
        // Animations' names lose the folder's name at their start, and a lone run of frames is called after it.
        let own_name = Some(names::meaningful(&group.name)).filter(|name| !name.is_empty() && shared == group.folder);
        let name = own_name.map(Into::into).or(shared.file_name().map(Into::into)).unwrap_or(PathBuf::from(self.name));
        let folder = self.scratch.join(index.to_string()).join(name);
        for file in group.files.iter().flat_map(|image| with_normal_map(image)) {
            copy(&file, &folder.join(file.strip_prefix(&shared).unwrap_or(&file)))?;
        }
        Assets::default().load_sheet(&folder, self.options).map_err(|error| {
            let summaries =
                Vec::from_iter(error.diagnostics().iter().filter(|it| it.is_error()).take(1).map(Diagnostic::summary));
            kineo::Error::new(summaries.concat().replace(&*folder.to_string_lossy(), &shared.to_string_lossy()))
        })
    }

    /// What a thing could be called: by its own name, and then by each folder above it.
    fn name_parts(&self, origin: &Path, own_name: &str) -> Vec<String> {
        let inside = origin.strip_prefix(self.path).unwrap_or(Path::new(""));
        let folders = if origin.is_dir() { inside } else { inside.parent().unwrap_or(inside) };
        let above = folders.iter().rev().map(|folder| names::meaningful(&folder.to_string_lossy()));
        let mut parts =
            Vec::from_iter([names::meaningful(own_name)].into_iter().chain(above).chain([self.name.into()]));
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        // `Run` alone does not say who runs.
        if let [own, owner, ..] = &parts[..]
            && own.split('_').next().is_some_and(|word| Move::of(word).is_some() || matches!(word, "on" | "off"))
        {
            parts[1] = format!("{owner}_{own}");
            parts.remove(0);
        }
        parts
    }
}

impl Contents {
    fn keep_one_of_each(&mut self, found: Vec<(Vec<String>, PathBuf, Kind)>) {
        // Each kind has a folder of its own in a game, so a sheet and a sound may share a name.
        let mut kinds: Vec<Vec<(Vec<String>, PathBuf, Kind)>> = Vec::new();
        for thing in found {
            match kinds.iter_mut().find(|kind| std::mem::discriminant(&kind[0].2) == std::mem::discriminant(&thing.2)) {
                Some(kind) => kind.push(thing),
                None => kinds.push(vec![thing]),
            }
        }
        for kind in kinds {
            let first = self.things.len();
            let names = names::tell_apart(&Vec::from_iter(kind.iter().map(|(parts, ..)| parts.clone())));
            for (name, (_, origin, kind)) in names.into_iter().zip(kind) {
                let mut thing = Thing { name, origin, kind };
                let Some(twin) = self.things[first..].iter_mut().find(|other| other.name == thing.name) else {
                    self.things.push(thing);
                    continue;
                };
                if thing.rank() > twin.rank() {
                    std::mem::swap(twin, &mut thing);
                }
                self.copies.push(thing.origin);
            }
        }
    }

    /// Leaves out each thing that names a file outside `folder`, as one in an archive has no reason to.
    pub fn confine_to(&mut self, folder: &Path) {
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
        let is_outside = |file: &&PathBuf| fs::canonicalize(file).is_ok_and(|file| !file.starts_with(&folder));
        self.things.retain(|thing| {
            let Some(file) = thing.files().iter().find(is_outside) else { return true };
            let message = format!("it uses `{}`, which is outside the archive", file.display());
            self.problems.extend_from_slice(
                failure(&thing.origin, message, "ask its author for all of its files").diagnostics(),
            );
            false
        });
    }
}

/// Whether a file or folder says how it is cut, as a descriptor, an Aseprite file or another engine's sprite does.
fn is_described(assets: &Assets, path: &Path) -> bool {
    let is_image = |ending: &std::ffi::OsStr| {
        ["png", "gif", "webp", "bmp", "tga", "jpg", "jpeg"].iter().any(|image| ending.eq_ignore_ascii_case(image))
    };
    if path.is_file() && !path.extension().is_some_and(is_image) {
        return true;
    }
    let has_description = path.is_file() && Path::new(&format!("{}.meta", path.display())).exists();
    has_description
        && assets.load_sheet(path, &LoadOptions::new()).is_ok_and(|sheet| sheet.format().starts_with("unity"))
}

/// The files of all the levels in a map, a world or a project.
fn level_files(assets: &Assets, path: &Path) -> kineo::Result<Vec<PathBuf>> {
    let mut files = vec![path.to_path_buf()];
    for name in assets.level_names(path)? {
        files.extend_from_slice(level_args::pick(assets, path, Some(&name))?.files());
    }
    files.retain(|file| file.is_file());
    files.sort();
    files.dedup();
    Ok(files)
}

/// `hero`, for `hero.kineo.json`.
fn stem(file: &Path) -> &str {
    let stem = file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    stem.trim_end_matches(".kineo").trim_end_matches(".font")
}

fn is_licence(file: &Path) -> bool {
    let name = stem(file).to_lowercase().replace([' ', '_', '-'], "");
    let ending = file.extension().unwrap_or_default();
    LICENCE_WORDS.iter().any(|word| name.contains(word))
        && LICENCE_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it))
}
