//! Collects the files to ship, and leaves out those that are private.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use super::file::{Reason, Refusal, ShippedFile, real_path, unreadable};
use super::listings::Listings;
use super::{file_types, paths, unity};

/// A reason to leave a file out. A link to a folder of art is not meant to publish all else that is kept there.
const UNKNOWN_BEHIND_LINK: &str = "of no known kind, and behind a link that leaves the game's folders";

/// A shipment that is being put together. A file's *name* is the path by which the shipped game loads it.
#[derive(Default)]
pub(super) struct Packer {
    /// By name.
    pub files: BTreeMap<String, ShippedFile>,
    /// Why each file or folder is left out, by name.
    pub left_out: BTreeMap<String, &'static str>,
    /// The folder that holds the game's `sprites` and `assets`.
    pub home: PathBuf,
    pub listings: Listings,
    /// The name that each file was first shipped by, by its real path.
    pub names: HashMap<PathBuf, String>,
    /// The number of each folder outside the game's home that files are shipped from, by its real path.
    pub outside_folders: HashMap<PathBuf, usize>,
    /// The names of the files whose content is yet to be looked at.
    pub unread: Vec<String>,
    /// The names of the JSON and XML files that look like neither sheets nor levels.
    pub unrecognised: BTreeSet<String>,
    /// The names of the files that a level or a sheet needs, wherever they are.
    needed: BTreeSet<String>,
    /// The real paths of the game's folders.
    real_folders: Vec<PathBuf>,
    /// The real paths of the folder that is being added and of those above it, to notice a link that leads back.
    open_folders: Vec<PathBuf>,
}

impl Packer {
    /// Starts with what is in those folders of `home`.
    pub fn new(home: &Path, folders: &[&str]) -> Result<Self, Refusal> {
        let real_folders = folders.iter().map(|name| real_path(&home.join(name))).collect::<Result<_, _>>()?;
        let mut packer = Self { home: home.into(), real_folders, ..Self::default() };
        for name in folders {
            packer.add_folder(&home.join(name), name, false)?;
        }
        Ok(packer)
    }

    /// Adds all that is not private in a folder, at any depth. `is_needed` says that a sheet is made of the folder.
    pub fn add_folder(&mut self, folder: &Path, name: &str, is_needed: bool) -> Result<(), Refusal> {
        let real = real_path(folder)?;
        if self.open_folders.contains(&real) {
            return Err(Refusal::new(folder, "this link leads back to a folder that holds it", "remove the link"));
        }
        self.open_folders.push(real);
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder).map_err(unreadable(folder))? {
            entries.push(entry.map_err(unreadable(folder))?.file_name());
        }
        // Sorted, so that the same files give the same shipment on every system.
        entries.sort();
        for entry in entries {
            self.add_entry(&folder.join(&entry), format!("{name}/{}", entry.to_string_lossy()), is_needed)?;
        }
        self.open_folders.pop();
        Ok(())
    }

    fn add_entry(&mut self, path: &Path, name: String, is_needed: bool) -> Result<(), Refusal> {
        if unity::is_sprite_meta(path) {
            return self.add_file(path, name, Reason::Known);
        }
        if let Some(why) = self.why_left_out(path, &name)? {
            if !is_needed {
                self.left_out.insert(name, why);
            }
            return Ok(());
        }
        if path.file_name().is_some_and(|name| name.to_str().is_none()) {
            return Err(Refusal::new(path, "the name is not valid Unicode", "rename it"));
        }
        if path.is_dir() {
            return self.add_folder(path, &name, is_needed);
        }
        match (is_needed, file_types::is_known(&name)) {
            (false, true) => self.add_file(path, name, Reason::Known),
            (false, false) => self.add_file(path, name, Reason::Unknown),
            (true, _) if file_types::may_be_sheet(&name) => self.add_file(path, name, Reason::Needed),
            (true, _) => Ok(()),
        }
    }

    fn why_left_out(&self, path: &Path, name: &str) -> Result<Option<&'static str>, Refusal> {
        // The name is checked first, since an editor's lock file can be a link to nothing.
        if let Some(why) = file_types::why_private(name, path.is_dir()) {
            return Ok(Some(why));
        }
        if path.ends_with("layers") && path.parent().is_some_and(is_game_maker_sprite) {
            return Ok(Some("the layers of a GameMaker sprite, whose frames are shipped"));
        }
        let real = real_path(path)?;
        if path.is_symlink() && file_types::why_private(&paths::last_part_of(&real), real.is_dir()).is_some() {
            return Ok(Some("a link to something private"));
        }
        let is_outside = !self.is_in_game_folders(&real) && !real.is_dir() && !file_types::is_known(name);
        Ok(is_outside.then_some(UNKNOWN_BEHIND_LINK))
    }

    pub fn is_in_game_folders(&self, real: &Path) -> bool {
        self.real_folders.iter().any(|folder| real.starts_with(folder))
    }

    /// JSON and XML that nothing needs, and that kineo would not read, is treated like any file of no known kind.
    pub fn sort_out_unrecognised(&mut self) -> Result<(), Refusal> {
        for name in &self.unrecognised - &self.needed {
            let Some(file) = self.files.remove(&name) else { continue };
            if self.is_in_game_folders(&real_path(&file.source)?) {
                self.files.insert(name, ShippedFile { reason: Reason::Unknown, ..file });
            } else {
                self.left_out.insert(name, UNKNOWN_BEHIND_LINK);
            }
        }
        Ok(())
    }

    pub fn add_file(&mut self, source: &Path, name: String, reason: Reason) -> Result<(), Refusal> {
        if reason == Reason::Needed {
            self.needed.insert(name.clone());
        }
        if self.files.contains_key(&name) {
            return Ok(());
        }
        // A pipe or a device could be read for ever.
        if !source.is_file() {
            return Err(Refusal::new(source, "this is not an ordinary file", "move it out of the game's folders"));
        }
        self.names.entry(real_path(source)?).or_insert_with(|| name.clone());
        self.files.insert(name.clone(), ShippedFile { source: source.into(), edited: None, reason });
        self.unread.push(name);
        Ok(())
    }
}

fn is_game_maker_sprite(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|ending| ending == "yy"))
}
