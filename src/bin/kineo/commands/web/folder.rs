//! Puts a page's files in their folder, replacing only unedited files of an earlier build.

use std::path::{Path, PathBuf};

use kineo::tools::{OutputKind, Outputs};

use super::site::{self, NAMES, Part};
use crate::commands::check;
use crate::commands::errors::failure;

/// The folder that `--out` names.
pub struct Folder {
    path: PathBuf,
    outputs: Outputs,
}

impl Folder {
    /// Fails if a page there would replace anything of the user's.
    pub fn claim(path: &Path) -> kineo::Result<Self> {
        if let Some(file) = path.ancestors().find(|it| it.exists() && !it.is_dir()) {
            return Err(failure(file, "this is not a folder", "give `--out` a folder"));
        }
        let mut outputs = Outputs::default();
        for name in NAMES {
            outputs.claim(&path.join(name), OutputKind::Web)?;
        }
        Ok(Self { path: path.into(), outputs })
    }

    /// Fails if it is within the folders of the game in `home`.
    pub fn check_is_outside(&self, home: &Path) -> kineo::Result {
        let real_folders = Vec::from_iter(check::folders_in(home).iter().flat_map(|folder| folder.canonicalize()));
        // A folder that is yet to be made lies in its nearest ancestor that is there.
        let path = Path::new(".").join(&self.path);
        let real = path.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
        if real_folders.iter().any(|folder| real.starts_with(folder)) {
            let cause = "this is within the game's `sprites` or `assets`, so each build would ship the one before";
            return Err(failure(&self.path, cause, "give `--out` a folder outside them"));
        }
        Ok(())
    }

    /// No file takes its name until all are whole, so a full disk leaves the earlier build as it was.
    pub fn write(mut self, title: &str, files: &[(&'static str, Vec<u8>)]) -> kineo::Result {
        let mut parts = Vec::new();
        for (name, bytes) in files {
            let size = self.outputs.stage(&self.path.join(name), bytes)?;
            parts.push(Part { name, size, checksum: crc32fast::hash(bytes) });
        }
        self.outputs.stage(&self.path.join(site::PAGE_NAME), site::page(title, &parts).as_bytes())?;
        self.outputs.commit()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn build(folder: &Path, content: &str) -> kineo::Result {
        Folder::claim(folder)?.write("", &Vec::from_iter(NAMES[..4].iter().map(|&name| (name, content.into()))))
    }

    #[test]
    fn a_build_replaces_its_own_files_and_none_once_one_is_edited() {
        let top = tempfile::tempdir().unwrap();
        let site = top.path().join("site");
        let read = |name| fs::read_to_string(site.join(name)).unwrap();
        build(&site, "first").unwrap();
        fs::write(site.join("notes"), "mine").unwrap();
        build(&site, "second").unwrap();
        let edited = read("index.html").replace("<title>", "<title>Mine");
        fs::write(site.join("index.html"), &edited).unwrap();
        assert!(build(&site, "third").unwrap_err().to_string().contains("index.html"));
        assert!(read("game.data").starts_with("second"));
        assert_eq!([read("index.html"), read("notes")], [edited, "mine".into()]);
        assert_eq!(fs::read_dir(site).unwrap().count(), 6);
    }

    #[test]
    fn the_page_states_the_size_that_a_file_has_on_disk() {
        let site = tempfile::tempdir().unwrap();
        build(site.path(), "content").unwrap();
        let size = fs::metadata(site.path().join("game.data")).unwrap().len();
        let page = fs::read_to_string(site.path().join("index.html")).unwrap();
        assert!(page.contains(&format!("data-bundle-size=\"{size}\"")), "{page}");
    }

    #[test]
    fn a_page_cannot_go_among_the_files_that_it_ships() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir_all(home.path().join("assets/c")).unwrap();
        let check = |out| Folder::claim(&home.path().join(out)).unwrap().check_is_outside(home.path());
        assert!(check("assets/c/new/site").unwrap_err().to_string().contains("within the game's"));
        assert!(check("site").is_ok());
    }
}
