//! Lists what a download holds: sheets, levels, sounds, fonts and licences.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kineo::tools::{AssetKind, FontFacts, is_named_as_image, loose_images, stem_of, tile_source};
use kineo::{Diagnostic, LoadOptions, Move, Picture};

use super::download::Download;
use super::joining::{Joiner, game_maker_characters, is_game_maker_resource};
use super::names;
use super::scratch::Scratch;
use super::staging::shared_folder;
use super::thing::{Kind, Thing, is_named_as_hero};
use crate::commands::errors::failure;

/// A file is a licence, or says who made the art, if its name has one of these.
const LICENCE_WORDS: [&str; 7] = ["licen", "copying", "copyright", "credit", "attribution", "terms", "readme"];
const LICENCE_ENDINGS: [&str; 6] = ["", "txt", "md", "pdf", "rtf", "html"];

#[derive(Default)]
pub struct Contents {
    pub things: Vec<Thing>,
    pub licences: Vec<PathBuf>,
    pub previews: Vec<PathBuf>,
    /// Other copies of the things, such as a sheet beside its loose frames.
    pub copies: Vec<PathBuf>,
    /// One for each thing that did not load.
    pub failures: Vec<kineo::Error>,
}

impl Contents {
    pub fn of(download: &Download, options: &LoadOptions, scratch: &Scratch) -> Self {
        let mut reader = Reader {
            download,
            options,
            joiner: Joiner::new(download, options, scratch.join("sheets")),
            found: Vec::new(),
            taken: HashSet::new(),
            of_levels: HashSet::new(),
            object_images: Vec::new(),
            contents: Self::default(),
        };
        reader.read_levels_sounds_and_fonts();
        if download.is_folder() {
            reader.read_whole_as_character();
            reader.read_described_sheets();
            reader.read_loose_images();
            let licences = download.files.iter().filter(|file| is_licence(file) && !download.is_outside(file));
            reader.contents.licences = licences.cloned().collect();
        } else if reader.found.is_empty() && reader.contents.failures.is_empty() {
            for file in reader.find(AssetKind::SHEET) {
                reader.read_sheet(&file);
            }
        }
        reader.keep_one_of_each()
    }
}

/// A thing that has no name yet.
struct Found {
    origin: PathBuf,
    /// What its file or files are called. It is empty if only its folder says.
    own_name: String,
    kind: Kind,
}

struct Reader<'a> {
    download: &'a Download,
    options: &'a LoadOptions,
    joiner: Joiner<'a>,
    found: Vec<Found>,
    /// The identities of the files that sheets and fonts were read from.
    taken: HashSet<PathBuf>,
    /// The same for levels.
    of_levels: HashSet<PathBuf>,
    /// The images that the levels' objects show.
    object_images: Vec<Arc<Picture>>,
    contents: Contents,
}

impl Reader<'_> {
    fn find(&self, kind: AssetKind) -> Vec<PathBuf> {
        kind.find(&self.download.assets, &[&self.download.path])
    }

    fn read_levels_sounds_and_fonts(&mut self) {
        let assets = &self.download.assets;
        for file in self.find(AssetKind::LEVEL) {
            let levels = self.load_levels(&file);
            self.add_file(&file, stem_of(&file), levels);
        }
        for file in AssetKind::SOUND.find(assets, &self.download.files) {
            let mut problems = AssetKind::SOUND.check(assets, &file, self.options).problems.into_iter();
            let sound = problems.find(Diagnostic::is_error).map_or(Ok(Kind::Sound), |problem| Err(problem.into()));
            self.add_file(&file, stem_of(&file), sound);
        }
        for file in self.find(AssetKind::FONT) {
            let font = assets.load_font(&file).map(|font| Kind::Font(FontFacts::of(&font).files));
            self.add_file(&file, stem_of(&file).trim_end_matches(".font"), font);
        }
    }

    /// All the levels in a map, a world or a project.
    fn load_levels(&mut self, path: &Path) -> kineo::Result<Kind> {
        let download = self.download;
        let mut files = BTreeSet::from([path.to_path_buf()]);
        for name in download.assets.level_names(path)? {
            let level = download.assets.level_in(path, &name)?;
            files.extend(level.files().iter().filter(|file| download.on_disk(file).is_file()).cloned());
            for image in level.objects().filter_map(|object| tile_source(object.tile.as_ref()?)) {
                if !self.object_images.contains(&image) {
                    self.object_images.push(image);
                }
            }
        }
        Ok(Kind::Level(files.into_iter().collect()))
    }

    fn read_whole_as_character(&mut self) {
        if let Some(character @ Kind::Sheet(_, Some(_))) = self.joiner.whole_download().map(Kind::sheet) {
            self.add_file(&self.download.path, "", Ok(character));
        }
    }

    /// Images are left for later, as one folder may hold those of several characters.
    fn read_described_sheets(&mut self) {
        let download = self.download;
        let mut files = self.find(AssetKind::SHEET);
        files.retain(|file| download.on_disk(file).is_file() && !is_named_as_image(file) && !self.is_taken(file));
        let mut joined = HashSet::new();
        for (name, sprites) in game_maker_characters(&files) {
            if let Ok(character @ Kind::Sheet(_, Some(_))) = self.joiner.sprites(&sprites).map(Kind::sheet) {
                self.add(shared_folder(sprites.iter().copied()), &name, Ok(character));
                joined.extend(sprites);
            }
        }
        for file in files.iter().filter(|file| !joined.contains(file.as_path())) {
            self.read_sheet(file);
        }
    }

    fn read_sheet(&mut self, file: &Path) {
        let sheet = self.download.assets.load_sheet(file, self.options).map(Kind::sheet);
        match is_game_maker_resource(file) {
            true => self.add_file(file, &names::of_game_maker_sprite(stem_of(file)), sheet),
            false => self.add_file(file, stem_of(file), sheet),
        }
    }

    fn read_loose_images(&mut self) {
        let download = self.download;
        // GameMaker makes images of its own from each sprite's layers, each font and each tileset.
        let resources = download.files.iter().filter(|file| is_game_maker_resource(file));
        let resources: HashSet<_> = resources.filter_map(|file| file.parent()).collect();
        let is_taken = |image: &Path| self.is_taken(image) || image.ancestors().any(|it| resources.contains(it));
        let loose = loose_images(&download.assets, &download.path, &is_taken);
        let mut character_folders = HashSet::new();
        for group in &loose.groups {
            // A level's images are no sheets, but it may show a character to mark where that starts.
            let must_be_character = group.files.iter().all(|file| self.is_of_level(file));
            if must_be_character && !group.files.iter().any(|image| self.may_be_character(image)) {
                continue;
            }
            let sheet = self.joiner.images(group).map(Kind::sheet);
            if matches!(sheet, Ok(Kind::Sheet(_, Some(_)))) {
                character_folders.insert(group.folder.as_path());
            } else if must_be_character {
                continue;
            }
            let origin = match &group.files[..] {
                [only] => only.clone(),
                files => shared_folder(files.iter().map(PathBuf::as_path)),
            };
            let name = if group.files.len() == 1 || origin == group.folder { &group.name } else { "" };
            self.add(origin, name, sheet);
        }
        self.contents.previews = loose.previews;
        // `sheet.png` repeats the strips beside it only if those are a character's.
        for image in loose.copies {
            if image.ancestors().any(|folder| character_folders.contains(folder)) {
                self.contents.copies.push(image);
            } else if !self.is_of_level(&image) {
                self.read_sheet(&image);
            }
        }
    }

    /// Whether a level's image is worth the work of guessing its frames, as those of its ground and backgrounds are not.
    fn may_be_character(&self, image: &Path) -> bool {
        let stands_or_runs = |name: &OsStr| matches!(Move::of(&name.to_string_lossy()), Some(Move::Idle | Move::Run));
        let is_of_object = |picture: Picture| self.object_images.iter().any(|shown| **shown == picture);
        self.download.inner(image).iter().any(stands_or_runs)
            || is_named_as_hero(stem_of(image))
            || !self.object_images.is_empty() && Picture::load(self.download.on_disk(image)).is_ok_and(is_of_object)
    }

    fn is_of_level(&self, file: &Path) -> bool {
        self.download.identity(file).is_some_and(|it| self.of_levels.contains(&it))
    }

    fn is_taken(&self, file: &Path) -> bool {
        self.download.identity(file).is_some_and(|it| self.taken.contains(&it))
    }

    /// Adds a thing that was loaded where it lies, and marks its files as used.
    fn add_file(&mut self, origin: &Path, own_name: &str, loaded: kineo::Result<Kind>) {
        let download = self.download;
        let files = loaded.as_ref().map_or(&[][..], Kind::files);
        let used = if matches!(loaded, Ok(Kind::Level(_))) { &mut self.of_levels } else { &mut self.taken };
        used.extend(files.iter().filter_map(|file| download.identity(file)));
        self.add(origin.into(), own_name, loaded);
    }

    fn add(&mut self, origin: PathBuf, own_name: &str, loaded: kineo::Result<Kind>) {
        let download = self.download;
        let confined = loaded.and_then(|kind| {
            // A file in an archive has no reason to name one outside it.
            let outside = kind.files().iter().find(|file| download.is_archive && download.is_outside(file));
            let Some(file) = outside else { return Ok(kind) };
            let message = format!("it uses `{}`, which is outside the archive", file.display());
            Err(failure(&origin, message, "ask its author for all of its files"))
        });
        match confined {
            Ok(kind) => self.found.push(Found { origin, own_name: own_name.into(), kind }),
            Err(error) => self.contents.failures.push(error),
        }
    }

    /// Names the things. Of those that get the same name, it keeps the fullest.
    fn keep_one_of_each(self) -> Contents {
        let Self { download, mut found, mut contents, .. } = self;
        // Each kind has a folder of its own in a game, so a sheet and a sound may share a name.
        while let Some(kind) = found.first().map(|first| discriminant(&first.kind)) {
            let found = Vec::from_iter(found.extract_if(.., |it| discriminant(&it.kind) == kind));
            let mut parts = Vec::from_iter(found.iter().map(|it| it.name_parts(download)));
            let path =
                |it: &Found| format!("{}/{}", download.inner(&it.origin).with_extension("").display(), it.own_name);
            names::keep_numbers_that_differ(&mut parts, &Vec::from_iter(found.iter().map(path)));
            let mut indexes = HashMap::new();
            for (name, Found { origin, kind, .. }) in names::tell_apart(&parts).into_iter().zip(found) {
                let index = *indexes.entry(name.clone()).or_insert(contents.things.len());
                let mut thing = Thing::new(name, origin, kind);
                let Some(twin) = contents.things.get_mut(index) else {
                    contents.things.push(thing);
                    continue;
                };
                if thing.rank > twin.rank {
                    std::mem::swap(twin, &mut thing);
                }
                contents.copies.push(thing.origin);
            }
        }
        contents.copies.dedup();
        contents
    }
}

impl Found {
    /// What it could be called: by its own name, and then by each folder above it.
    fn name_parts(&self, download: &Download) -> Vec<String> {
        let inside = download.inner(&self.origin);
        let folders = if download.on_disk(&self.origin).is_dir() { inside } else { inside.parent().unwrap_or(inside) };
        let above = folders.iter().rev().map(|folder| names::meaningful(&folder.to_string_lossy()));
        let mut parts = vec![names::meaningful(&self.own_name)];
        parts.extend(above.chain([download.name.clone()]));
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        // `Run` alone does not say who runs.
        if let [own, owner, ..] = &parts[..]
            && own.split('_').next().is_some_and(|word| Move::of(word).is_some() || matches!(word, "on" | "off"))
            && !owner.ends_with(own)
        {
            parts[1] = format!("{owner}_{own}");
            parts.remove(0);
        }
        parts
    }
}

fn is_licence(file: &Path) -> bool {
    let name = stem_of(file).to_lowercase().replace([' ', '_', '-'], "");
    let ending = file.extension().unwrap_or_default();
    // Fonts come with the Open Font License as `OFL.txt`.
    (name == "ofl" || LICENCE_WORDS.iter().any(|word| name.contains(word)))
        && LICENCE_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it))
}
