//! Decides which of a game's files reach its players, for `embed_assets!`, `kineo web` and `kineo check` alike.
//!
//! `build.rs` compiles this folder a second time, as the macro in `embed_macro.rs`, so it uses only `std`.

mod kinds;
mod needs;
mod paths;
mod png;
mod scan;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Where a game keeps its files.
pub const GAME_FOLDERS: [&str; 2] = ["sprites", "assets"];

/// Why a file is left out. A link to a folder of art is not meant to publish all else that is kept there.
const STRAY: &str = "of no known kind, and behind a link that leaves the game's folders";

/// The files that a game's players get.
#[derive(Debug, Default)]
pub struct Shipment {
    /// By the path that the game loads each by, with `/` between its parts.
    pub files: BTreeMap<String, ShippedFile>,
    /// What is in the game's folders but stays behind, with the reason.
    pub left_out: BTreeMap<String, &'static str>,
}

/// One file of a [`Shipment`].
#[derive(Debug)]
pub struct ShippedFile {
    /// Where it is on disk.
    pub source: PathBuf,
    /// The content to ship, if the file on disk holds paths of the author's machine.
    pub edited: Option<Vec<u8>>,
    /// Why it is shipped.
    pub reason: Reason,
}

/// Why a file is shipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is in the game's folders, and of a kind that kineo reads.
    Known,
    /// It is in the game's folders, so the game may read it, though kineo does not.
    Unknown,
    /// A level or a sheet needs it.
    Needed,
}

/// Why a game cannot be shipped.
#[derive(Debug)]
pub struct Refusal {
    /// The file or folder at fault.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
    /// How to mend that.
    pub help: &'static str,
}

impl Refusal {
    fn new(path: &Path, cause: &str, help: &'static str) -> Self {
        Self { path: path.into(), cause: cause.into(), help }
    }
}

/// Turns the failure to read `path` into a refusal.
fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Refusal {
    |error| Refusal::new(path, &format!("this cannot be read: {error}"), "mend it, or remove it from the game")
}

impl Shipment {
    /// The files of the game whose `sprites/` and `assets/` are in `home`.
    pub fn of(home: &Path) -> Result<Self, Refusal> {
        let home = if home.as_os_str().is_empty() { Path::new(".") } else { home };
        let folders = Vec::from_iter(GAME_FOLDERS.into_iter().filter(|name| home.join(name).is_dir()));
        let real_folders = folders.iter().map(|name| real_path(&home.join(name))).collect::<Result<_, _>>()?;
        let mut packer = Packer { home: home.into(), real_folders, ..Packer::default() };
        for name in folders {
            packer.add_folder(&home.join(name), name, false)?;
        }
        while let Some(name) = packer.unread.pop() {
            packer.read(&name)?;
        }
        packer.sort_out_unrecognised()?;
        let Shipment { files, mut left_out } = packer.shipment;
        left_out.retain(|name, _| !files.contains_key(name));
        Ok(Self { files, left_out })
    }
}

impl ShippedFile {
    /// The content to ship.
    pub fn read(&self) -> Result<Vec<u8>, Refusal> {
        match &self.edited {
            Some(content) => Ok(content.clone()),
            None => fs::read(&self.source).map_err(unreadable(&self.source)),
        }
    }
}

/// A [`Shipment`] in the making.
#[derive(Default)]
struct Packer {
    shipment: Shipment,
    home: PathBuf,
    /// The game's folders, with their links followed.
    real_folders: Vec<PathBuf>,
    /// The folders that lead to the one being added, with their links followed.
    open_folders: Vec<PathBuf>,
    /// The name that each file was first shipped by, by its real path.
    names: HashMap<PathBuf, String>,
    /// The real paths of the folders that files were moved in from. A folder's number is its place here.
    outside_folders: Vec<PathBuf>,
    /// The names of the files whose content is yet to be looked at.
    unread: Vec<String>,
    /// The names of the JSON and XML files that look like neither sheets nor levels.
    unrecognised: BTreeSet<String>,
    /// The names of the files that a level or a sheet needs, wherever they are.
    needed: BTreeSet<String>,
}

impl Packer {
    /// Adds what is not private in a folder, at any depth. `is_needed` is for one that a sheet is made of.
    fn add_folder(&mut self, folder: &Path, name: &str, is_needed: bool) -> Result<(), Refusal> {
        let real = real_path(folder)?;
        if self.open_folders.contains(&real) {
            return Err(Refusal::new(folder, "this link leads back to a folder that holds it", "remove the link"));
        }
        self.open_folders.push(real);
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder).map_err(unreadable(folder))? {
            entries.push(entry.map_err(unreadable(folder))?.file_name());
        }
        // The same files give the same shipment on any system.
        entries.sort();
        for entry in entries {
            self.add_entry(&folder.join(&entry), format!("{name}/{}", entry.to_string_lossy()), is_needed)?;
        }
        self.open_folders.pop();
        Ok(())
    }

    fn add_entry(&mut self, path: &Path, name: String, is_needed: bool) -> Result<(), Refusal> {
        if let Some(why) = self.why_left_out(path, &name)? {
            if !is_needed {
                self.shipment.left_out.insert(name, why);
            }
            return Ok(());
        }
        if path.file_name().is_some_and(|name| name.to_str().is_none()) {
            return Err(Refusal::new(path, "the name is not valid Unicode", "rename it"));
        }
        if path.is_dir() {
            return self.add_folder(path, &name, is_needed);
        }
        match (is_needed, kinds::is_known(&name)) {
            (false, true) => self.add_file(path, name, Reason::Known),
            (false, false) => self.add_file(path, name, Reason::Unknown),
            (true, _) if kinds::may_be_sheet(&name) => self.add_file(path, name, Reason::Needed),
            (true, _) => Ok(()),
        }
    }

    fn why_left_out(&self, path: &Path, name: &str) -> Result<Option<&'static str>, Refusal> {
        // The name comes first, since an editor's lock file can be a link to nothing.
        if let Some(why) = kinds::why_private(name, path.is_dir()) {
            return Ok(Some(why));
        }
        let real = real_path(path)?;
        if path.is_symlink() && kinds::why_private(&paths::last_part_of(&real), real.is_dir()).is_some() {
            return Ok(Some("a link to something private"));
        }
        let is_stray = !self.is_in_game_folders(&real) && !real.is_dir() && !kinds::is_known(name);
        Ok(is_stray.then_some(STRAY))
    }

    fn is_in_game_folders(&self, real: &Path) -> bool {
        self.real_folders.iter().any(|folder| real.starts_with(folder))
    }

    /// Treats JSON and XML that nothing needs, and that kineo would not read, as any other file of no known kind.
    fn sort_out_unrecognised(&mut self) -> Result<(), Refusal> {
        for name in &self.unrecognised - &self.needed {
            let Some(file) = self.shipment.files.remove(&name) else { continue };
            if self.is_in_game_folders(&real_path(&file.source)?) {
                self.shipment.files.insert(name, ShippedFile { reason: Reason::Unknown, ..file });
            } else {
                self.shipment.left_out.insert(name, STRAY);
            }
        }
        Ok(())
    }

    fn add_file(&mut self, source: &Path, name: String, reason: Reason) -> Result<(), Refusal> {
        if reason == Reason::Needed {
            self.needed.insert(name.clone());
        }
        if self.shipment.files.contains_key(&name) {
            return Ok(());
        }
        // A pipe or a device could be read for ever.
        if !source.is_file() {
            return Err(Refusal::new(source, "this is not an ordinary file", "move it out of the game's folders"));
        }
        self.names.entry(real_path(source)?).or_insert_with(|| name.clone());
        self.shipment.files.insert(name.clone(), ShippedFile { source: source.into(), edited: None, reason });
        self.unread.push(name);
        Ok(())
    }

    /// Ships what a file names, and takes the author's paths out of it.
    fn read(&mut self, name: &str) -> Result<(), Refusal> {
        /// No larger text file loads.
        const MAX_BYTES: u64 = 256 << 20;

        let source = self.shipment.files[name].source.clone();
        let is_png = kinds::ending(name) == "png";
        let is_document =
            kinds::is_document(name) || !kinds::is_known(name) && kinds::starts_as_document(&start_of(&source)?);
        if !is_png && !is_document || fs::metadata(&source).map_err(unreadable(&source))?.len() > MAX_BYTES {
            return Ok(());
        }
        let content = fs::read(&source).map_err(unreadable(&source))?;
        let edited = if is_png { png::without_paths(&content) } else { needs::add_all(self, name, &source, &content)? };
        if let Some(file) = self.shipment.files.get_mut(name) {
            file.edited = edited;
        }
        Ok(())
    }
}

fn real_path(path: &Path) -> Result<PathBuf, Refusal> {
    fs::canonicalize(path).map_err(unreadable(path))
}

/// Enough of a file to tell its format.
fn start_of(path: &Path) -> Result<Vec<u8>, Refusal> {
    let mut start = Vec::new();
    fs::File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).map_err(unreadable(path))?;
    Ok(start)
}
