//! Loads several of a download's files as one sheet.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use kineo::tools::{ImageGroup, is_named_as_image, stem_of};
use kineo::{Assets, LoadOptions, Move, SpriteSheet};

use super::download::Download;
use super::staging::{shared_folder, with_normal_map};
use super::{names, scratch};
use crate::commands::errors::{failure, main_problem};

/// A folder with more clips or sprites than this is a whole project, and not one character.
const MAX_ANIMATIONS: usize = 24;
/// Unity's clips are looked for in the nearest folder of this name above an image, so the copies are made under one.
const COPIES: &str = "Assets";

/// The loaders read a folder whole, so files that share theirs with others are first copied into one of their own.
pub struct Joiner<'a> {
    download: &'a Download,
    options: &'a LoadOptions,
    /// The folder for the copies.
    root: PathBuf,
    /// How many sheets have been copied.
    count: usize,
    has_copied_clips: bool,
}

impl<'a> Joiner<'a> {
    pub fn new(download: &'a Download, options: &'a LoadOptions, root: PathBuf) -> Self {
        Self { download, options, root, count: 0, has_copied_clips: false }
    }

    /// All of the download's art as one sheet, if it is a few of Unity's clips or GameMaker's sprites.
    pub fn whole_download(&self) -> Option<SpriteSheet> {
        let files = || self.download.files.iter().map(PathBuf::as_path);
        let is_part = |file: &Path| has_ending(file, "anim") || is_game_maker_resource(file);
        let top = shared_folder(files().filter(|file| is_part(file) || is_named_as_image(file)));
        let parts = Vec::from_iter(files().filter(|file| is_part(file)));
        let is_near_top = |part: &&Path| part.ancestors().take(3).any(|folder| folder == top);
        let is_small = (2..=MAX_ANIMATIONS).contains(&parts.len()) && parts.iter().all(is_near_top);
        let sheet = is_small.then(|| self.download.assets.load_sheet(&top, self.options))?.ok()?;
        let stands = sheet.animations().iter().filter(|it| Move::of(it.name()) == Some(Move::Idle)).count();
        (sheet.format() != "folder" && stands <= 2).then_some(sheet)
    }

    /// Images that have no descriptor but perhaps Unity's files.
    pub fn images(&mut self, group: &ImageGroup) -> kineo::Result<SpriteSheet> {
        let download = self.download;
        if let [only] = &group.files[..] {
            return download.assets.load_sheet(only, self.options);
        }
        let shared = shared_folder(group.files.iter().map(PathBuf::as_path));
        let metas = group.files.iter().map(|image| PathBuf::from(format!("{}.meta", image.display())));
        let metas = Vec::from_iter(metas.filter(|meta| download.on_disk(meta).is_file()));
        if !metas.is_empty() {
            // Where they are, the images also find the clips of a project that the download is only a part of.
            let images = download.files.iter().filter(|file| file.starts_with(&shared) && is_named_as_image(file));
            if images.count() == group.files.len() {
                return download.assets.load_sheet(&shared, self.options);
            }
            self.copy_clips()?;
        }
        let with_map = |image: &PathBuf| {
            let files = with_normal_map(&download.on_disk(image));
            Vec::from_iter(files.iter().filter_map(|file| Some(image.with_file_name(file.file_name()?))))
        };
        let files = Vec::from_iter(group.files.iter().flat_map(with_map).chain(metas));
        // Animations' names lose the folder's name at their start, and a lone run of frames is called after it.
        let own_name = Some(names::meaningful(&group.name)).filter(|name| !name.is_empty() && shared == group.folder);
        let name = own_name.or(shared.file_name().map(|name| name.to_string_lossy().into()));
        self.load_copies(&files, &shared, name.as_ref().unwrap_or(&download.name))
    }

    /// GameMaker's sprites, as one animation each.
    pub fn sprites(&mut self, sprites: &[&Path]) -> kineo::Result<SpriteSheet> {
        let folders: HashSet<_> = sprites.iter().map(|sprite| sprite.parent()).collect();
        let files = Vec::from_iter(self.download.files.iter().filter(|file| folders.contains(&file.parent())).cloned());
        self.load_copies(&files, &shared_folder(sprites.iter().copied()), "sprites")
    }

    /// Copies files from under the folder `from` into a new one called `name`, and loads that.
    fn load_copies(&mut self, files: &[PathBuf], from: &Path, name: &str) -> kineo::Result<SpriteSheet> {
        self.count += 1;
        let folder = Path::new(COPIES).join(self.count.to_string()).join(name);
        for file in files {
            self.copy(file, &folder.join(file.strip_prefix(from).unwrap_or(file)))?;
        }
        let sheet = Assets::in_folder(&self.root).load_sheet(&folder, self.options).map_err(|error| {
            let problem = main_problem(&error);
            let inner = problem.file().and_then(|copy| copy.strip_prefix(&folder).ok());
            let original = from.join(inner.unwrap_or(Path::new("")));
            problem.in_file(original)
        })?;
        let root = fs::canonicalize(&self.root).unwrap_or_default();
        if sheet.files().iter().any(|file| fs::canonicalize(root.join(file)).is_ok_and(|it| !it.starts_with(&root))) {
            return Err(failure(
                from,
                "a file here names one outside the download",
                "ask its author for all of its files",
            ));
        }
        Ok(sheet)
    }

    fn copy_clips(&mut self) -> kineo::Result {
        if !std::mem::replace(&mut self.has_copied_clips, true) {
            for clip in self.download.files.iter().filter(|file| has_ending(file, "anim")) {
                self.copy(clip, &Path::new(COPIES).join("clips").join(self.download.inner(clip)))?;
            }
        }
        Ok(())
    }

    fn copy(&self, file: &Path, to: &Path) -> kineo::Result {
        let copied = File::open(self.download.on_disk(file)).and_then(|it| scratch::write(&self.root.join(to), it));
        copied.map(drop).map_err(|error| {
            failure(
                file,
                format!("the file cannot be copied: {error}"),
                "check that it can be read, and the disk has room",
            )
        })
    }
}

/// The sprites of each character in a GameMaker project, with its name: `s_orc_idle`, `s_orc_run` and `s_orc_exit` are `orc`.
pub fn game_maker_characters(sheets: &[PathBuf]) -> Vec<(String, Vec<&Path>)> {
    let sprites = Vec::from_iter(sheets.iter().map(PathBuf::as_path).filter(|file| is_game_maker_resource(file)));
    // Sprites belong together only within one project's folder of sprites.
    let mut characters = BTreeMap::<_, Vec<_>>::new();
    for sprite in &sprites {
        if let Some(start) = names::before_move(stem_of(sprite), Move::Idle) {
            let owner = names::of_game_maker_sprite(start);
            characters.entry((sprite.ancestors().nth(2), owner)).or_default();
        }
    }
    for sprite in sprites {
        let name = names::of_game_maker_sprite(stem_of(sprite));
        let mut owners = name.rmatch_indices('_').map(|(end, _)| (sprite.ancestors().nth(2), name[..end].to_owned()));
        if let Some(owner) = owners.find(|owner| characters.contains_key(owner)) {
            characters.entry(owner).or_default().push(sprite);
        }
    }
    characters
        .into_iter()
        .map(|((_, name), sprites)| (name, sprites))
        .filter(|(_, sprites)| sprites.len() > 1)
        .collect()
}

/// GameMaker keeps each sprite, font, sound and tileset in a folder of its own, as `NAME/NAME.yy`.
pub fn is_game_maker_resource(file: &Path) -> bool {
    let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
    has_ending(file, "yy") && folder.eq_ignore_ascii_case(stem_of(file))
}

fn has_ending(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
}
