//! Writes all of a new game's files, or none.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::failure;
use super::template::File;

pub fn into_empty_folder(folder: &Path, files: &[File]) -> kineo::Result {
    let help = "name a new or an empty folder";
    // Folders that `..` leads back out of would hide what the path really names.
    if folder.ancestors().any(|it| it.ends_with("..") && !it.exists()) {
        return Err(failure(folder, "the path has `..` after a folder that does not exist", help));
    }
    match fs::read_dir(folder).map(|mut entries| entries.find_map(|entry| Some(entry.ok()?.file_name()))) {
        Ok(Some(name)) => {
            return Err(failure(
                folder,
                format!("the folder is not empty: it holds `{}`", name.to_string_lossy().escape_debug()),
                help,
            ));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(failure(folder, format!("a game cannot be made here: {error}"), help));
        }
        _ => {}
    }
    let mut made = Vec::new();
    for (path, bytes) in files {
        let path = folder.join(path);
        if let Err(error) = create(&path, bytes, &mut made) {
            // One by one, so that nothing goes that another program has put there meanwhile.
            made.iter().rev().for_each(|path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path)));
            return Err(failure(&path, format!("the file cannot be written: {error}"), "no game was made"));
        }
    }
    Ok(())
}

/// Makes a file and the folders above it, and adds each to `made`.
fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    for folder in Vec::from_iter(path.ancestors().skip(1).take_while(is_missing)).into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut file = fs::File::create_new(path)?;
    made.push(path.into());
    file.write_all(bytes)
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
