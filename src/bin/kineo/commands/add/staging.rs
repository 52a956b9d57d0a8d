//! Gathers the files to add in a temporary folder, and then puts all of them into the game, or none.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use kineo::SpriteSheet;
use kineo::tools::Destination;

use super::scratch;
use crate::commands::errors::{failure, main_problem, unreadable};
use crate::commands::new_files::NewFiles;

/// The files to add. The paths that its methods write to are those in the game.
pub struct Stage {
    /// The folder that stands for the game's own.
    root: PathBuf,
    files: BTreeSet<PathBuf>,
}

impl Stage {
    pub fn new(root: PathBuf) -> Self {
        Self { root, files: BTreeSet::new() }
    }

    /// Where a file lies until it is committed.
    pub fn on_disk(&self, path: &Path) -> PathBuf {
        self.root.join(path)
    }

    /// The path in the game of a file that lies there.
    pub fn in_game(&self, on_disk: &Path) -> Option<PathBuf> {
        Some(absolute(on_disk).ok()?.strip_prefix(fs::canonicalize(&self.root).ok()?).ok()?.into())
    }

    pub fn has(&self, path: &Path) -> bool {
        self.files.contains(path)
    }

    pub fn copy(&mut self, from: &Path, to: &Path) -> kineo::Result {
        let content = File::open(from).map_err(|error| unreadable(from, error))?;
        self.write(to, content)
    }

    pub fn write(&mut self, to: &Path, content: impl io::Read) -> kineo::Result {
        scratch::write(&self.on_disk(to), content).map_err(|error| unwritable(to, error))?;
        self.files.insert(to.into());
        Ok(())
    }

    /// Copies files into `folder`, where they lie to each other as they do now. Returns the folder that they were under.
    pub fn copy_tree(&mut self, files: impl IntoIterator<Item = PathBuf>, folder: &Path) -> kineo::Result<PathBuf> {
        let files = files.into_iter().map(|file| absolute(&file)).collect::<kineo::Result<BTreeSet<_>>>()?;
        let shared = shared_folder(files.iter().map(PathBuf::as_path));
        for file in &files {
            self.copy(file, &folder.join(file.strip_prefix(&shared).unwrap_or(file)))?;
        }
        Ok(shared)
    }

    /// Like [`copy_tree`](Self::copy_tree), but into `folder_2` and so on if the game has other files of those names.
    ///
    /// Returns the folder that it used.
    pub fn copy_beside_others(&mut self, files: Vec<PathBuf>, folder: &str) -> kineo::Result<String> {
        let shared = shared_folder(files.iter().map(PathBuf::as_path));
        let clashes = |folder: &str, file: &Path| {
            let old = Path::new(folder).join(file.strip_prefix(&shared).unwrap_or(file));
            old.exists() && !are_the_same(&old, file)
        };
        let mut names = [folder.to_owned()].into_iter().chain((2..1_000).map(|number| format!("{folder}_{number}")));
        let free = names.find(|folder| !files.iter().any(|file| clashes(folder, file)));
        let folder = free.unwrap_or_else(|| folder.into());
        self.copy_tree(files, Path::new(&folder))?;
        Ok(folder)
    }

    /// Writes a descriptor, and new pages if the sheet needs them.
    pub fn save(&mut self, sheet: &SpriteSheet, descriptor: &Path) -> kineo::Result {
        let saved = Destination::new(&self.on_disk(descriptor), &[], false).save(sheet);
        let written = saved.map_err(|error| main_problem(&error).in_file(descriptor))?;
        self.files.extend(written.iter().filter_map(|file| Some(descriptor.with_file_name(file.file_name()?))));
        Ok(())
    }

    /// Copies the files into the current folder. One that is there already must be the same.
    pub fn commit(self) -> kineo::Result {
        NewFiles::all_or_none(|made| {
            for path in self.files.iter().filter(|path| !are_the_same(path, &self.on_disk(path))) {
                let written = File::open(self.on_disk(path)).and_then(|content| made.create(path, content));
                written.map_err(|error| unwritable(path, error))?;
            }
            Ok(())
        })
    }
}

fn are_the_same(old: &Path, new: &Path) -> bool {
    fs::read(old).is_ok_and(|old| fs::read(new).is_ok_and(|new| new == old))
}

fn unwritable(path: &Path, cause: io::Error) -> kineo::Error {
    failure(path, format!("the file cannot be written: {cause}"), "nothing was added")
}

/// The path with no `..` in it. A link keeps its own name.
pub fn absolute(file: &Path) -> kineo::Result<PathBuf> {
    let folder =
        fs::canonicalize(Path::new(".").join(file).with_file_name("")).map_err(|error| unreadable(file, error))?;
    Ok(folder.join(file.file_name().unwrap_or_default()))
}

/// The deepest folder that holds all of the files.
pub fn shared_folder<'a>(files: impl Iterator<Item = &'a Path>) -> PathBuf {
    let common = |a: PathBuf, b: PathBuf| a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(part, _)| part).collect();
    files.filter_map(Path::parent).map(PathBuf::from).reduce(common).unwrap_or_default()
}

/// An image, and the file beside it that is named as its normal map, if there is one.
pub fn with_normal_map(image: &Path) -> Vec<PathBuf> {
    [image.to_path_buf()].into_iter().chain(kineo::tools::normal_map_of(image)).collect()
}
