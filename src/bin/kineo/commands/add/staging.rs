//! Gathers the files to add in a temporary folder, and then puts all of them into the game, or none.

use std::fs;
use std::path::{Path, PathBuf};

use crate::commands::errors::{failure, unreadable};
use crate::commands::new_files::NewFiles;

/// Copies a file, and makes the folders that it needs.
pub fn copy(from: &Path, to: &Path) -> kineo::Result {
    let copied =
        fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::read(from)).and_then(|it| fs::write(to, it));
    copied.map_err(|error| failure(from, format!("the file cannot be copied: {error}"), "nothing was added"))
}

/// Copies files into `folder`, where they lie to each other as they do now. Returns the folder that they were under.
pub fn copy_tree(files: &[PathBuf], folder: &Path) -> kineo::Result<PathBuf> {
    let files = files.iter().map(|file| absolute(file)).collect::<kineo::Result<Vec<_>>>()?;
    let shared = shared_folder(files.iter().map(PathBuf::as_path));
    for file in &files {
        copy(file, &folder.join(file.strip_prefix(&shared).unwrap_or(file)))?;
    }
    Ok(shared)
}

/// Like [`copy_tree`] into the game's `folder`, or into `folder_2` and so on if that has other files of those names.
///
/// Returns the folder that it used.
pub fn copy_beside_others(files: &[PathBuf], staged: &Path, folder: &str) -> kineo::Result<String> {
    let shared = shared_folder(files.iter().map(PathBuf::as_path));
    let clashes = |folder: &str, file: &Path| {
        let old = fs::read(Path::new(folder).join(file.strip_prefix(&shared).unwrap_or(file)));
        old.is_ok_and(|old| fs::read(file).is_ok_and(|new| new != old))
    };
    let mut names = [folder.to_owned()].into_iter().chain((2..1_000).map(|number| format!("{folder}_{number}")));
    let folder = names.find(|folder| !files.iter().any(|file| clashes(folder, file))).unwrap_or_else(|| folder.into());
    copy_tree(files, &staged.join(&folder))?;
    Ok(folder)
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

/// The files in a folder at any depth, sorted. Links and hidden entries are left out.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut waiting = vec![folder.to_path_buf()];
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.file_type() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") || entry.file_name() == "__MACOSX" => {}
                Ok(kind) if kind.is_dir() => waiting.push(entry.path()),
                Ok(kind) if kind.is_file() => files.push(entry.path()),
                _ => {}
            }
        }
    }
    files.sort();
    files
}

/// Copies all that is in `staged` to the same paths in the current folder. A file that is there already must be the same.
pub fn commit(staged: &Path) -> kineo::Result {
    NewFiles::all_or_none(|made| {
        for file in files_under(staged) {
            let path = file.strip_prefix(staged).unwrap_or(&file);
            if fs::read(path).is_ok_and(|old| fs::read(&file).is_ok_and(|new| new == old)) {
                continue;
            }
            let written = fs::File::open(&file).and_then(|content| made.create(path, content));
            written
                .map_err(|error| failure(path, format!("the file cannot be written: {error}"), "nothing was added"))?;
        }
        Ok(())
    })
}
