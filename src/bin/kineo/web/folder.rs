//! Puts a page's files in their folder, over those of an earlier build and no others.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::failure;

/// Near the start of every file that is ours to replace.
pub const STAMP: &str = "Written by `kineo web`, which replaces it at each build.";
const STAMP_WITHIN: u64 = 256;

/// Fails if writing files of those names would replace anything of the user's.
pub fn check(folder: &Path, names: &[&str]) -> kineo::Result {
    if let Some(file) = folder.ancestors().find(|it| it.exists() && !it.is_dir()) {
        return Err(failure(file, "this is not a folder", "give `--out` a folder"));
    }
    names.iter().map(|name| folder.join(name)).try_for_each(|path| match is_ours(&path) {
        Ok(true) => Ok(()),
        Ok(false) => {
            let help = "move it away, or give `--out` another folder";
            Err(failure(&path, "this is in the way, and `kineo web` did not write it", help))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(unwritable(&path, error)),
    })
}

fn is_ours(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    if fs::symlink_metadata(path)?.is_file() {
        File::open(path)?.take(STAMP_WITHIN).read_to_end(&mut start)?;
    }
    Ok(String::from_utf8_lossy(&start).contains(STAMP))
}

/// No file takes its name until all are whole, so a full disk leaves the earlier build as it was.
pub fn write(folder: &Path, files: &[(&str, Vec<u8>)]) -> kineo::Result {
    // The folder may have changed while the game was compiled.
    check(folder, &Vec::from_iter(files.iter().map(|&(name, _)| name)))?;
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".kineo-");
    // A temporary file is private by default, and a server must be able to read these.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let stage = |bytes| {
        let mut file = builder.tempfile_in(folder).map_err(|error| error.kind())?;
        file.write_all(bytes).map(|()| file.into_temp_path())
    };
    let staged = files.iter().map(|(name, bytes)| stage(bytes).map_err(|error| unwritable(&folder.join(name), error)));
    for (temporary, (name, _)) in staged.collect::<kineo::Result<Vec<_>>>()?.into_iter().zip(files) {
        let path = folder.join(name);
        temporary.persist(&path).map_err(|error| unwritable(&path, error.error))?;
    }
    Ok(())
}

fn unwritable(path: &Path, cause: io::Error) -> kineo::Error {
    failure(path, format!("this cannot be written: {cause}"), "give `--out` another folder")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_replaces_its_own_files_and_none_if_one_is_the_users() {
        let top = tempfile::tempdir().unwrap();
        let build = |text: &str| write(top.path(), &["a", "b"].map(|name| (name, format!("{STAMP}{text}").into())));
        let read = |name| fs::read_to_string(top.path().join(name)).unwrap().replace(STAMP, "");
        fs::write(top.path().join("notes"), "mine").unwrap();
        build("first").and_then(|()| build("second")).unwrap();
        fs::write(top.path().join("b"), "mine").unwrap();
        assert!(build("third").unwrap_err().to_string().contains("in the way"));
        assert_eq!(["a", "b", "notes"].map(read), ["second", "mine", "mine"]);
        assert_eq!(fs::read_dir(top.path()).unwrap().count(), 3);
    }
}
