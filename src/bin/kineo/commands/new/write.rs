//! Writes all of a new game's files, or none.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::template::File;
use crate::commands::errors::failure;
use crate::commands::new_files::NewFiles;

pub fn into_empty_folder(folder: &Path, files: &[File]) -> kineo::Result {
    let help = "name a new or an empty folder";
    // Folders that `..` leads back out of would hide what the path really names.
    if folder.ancestors().any(|it| it.ends_with("..") && !it.exists()) {
        return Err(failure(folder, "the path has `..` after a folder that does not exist", help));
    }
    match fs::read_dir(folder).map(|mut entries| entries.find_map(|entry| Some(entry.ok()?.file_name()))) {
        Ok(Some(name)) => {
            let problem = format!("the folder is not empty: it holds `{}`", name.to_string_lossy().escape_debug());
            return Err(failure(folder, problem, help));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(failure(folder, format!("a game cannot be made here: {error}"), help));
        }
        _ => {}
    }
    NewFiles::all_or_none(|made| write_all(folder, files, made))
}

/// A new folder is filled under another name, so that even a kill leaves no half of a game.
fn write_all(folder: &Path, files: &[File], made: &mut NewFiles) -> kineo::Result {
    let unwritable = |path: &Path, error: io::Error| {
        failure(path, format!("the file cannot be written: {error}"), "no game was made")
    };
    // An existing folder must stay the same folder, since a shell may be in it.
    let is_new = !folder.exists();
    let filled =
        if is_new { folder.with_file_name(format!(".kineo-new-{}", std::process::id())) } else { folder.into() };
    for (path, bytes) in files {
        made.create(&filled.join(path), &bytes[..]).map_err(|error| unwritable(&folder.join(path), error))?;
    }
    if is_new {
        // Without any `/.` at its end, which a rename refuses.
        fs::rename(&filled, PathBuf::from_iter(folder.components())).map_err(|error| unwritable(folder, error))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_half_way_removes_what_was_made_and_no_more() {
        let top = tempfile::tempdir().unwrap();
        let files = ["src/a", "b", "b/inside a file"].map(|path| (path.into(), Vec::new()));
        for folder in [top.path().join("new/game"), top.path().into()] {
            assert!(into_empty_folder(&folder, &files).unwrap_err().to_string().contains("inside a file"));
            assert_eq!(fs::read_dir(top.path()).unwrap().count(), 0);
        }
    }
}
