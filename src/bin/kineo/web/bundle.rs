//! Packs a game's `sprites/` and `assets/` into one download, which the engine then takes for its disk.
//!
//! After a line of text, it is one raw deflate stream, since few hosts compress a type that they do not know. In the
//! stream, each file is its path and its content, both with their length before them as a little-endian `u32`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::folder::STAMP;
use super::formats::Unused;
use super::{failure, read, unreadable};
use crate::check::GAME_FOLDERS;

/// A page holds all of them in memory, and has 4 GiB at the very most.
const MOST_BYTES: u64 = 1 << 30;

/// The bundle of the game in `home`, for a page in `out`; and the decoders that its files do not need.
pub fn of(home: &Path, out: &Path) -> kineo::Result<(Vec<u8>, Unused)> {
    // A folder that is yet to be made lies in its nearest ancestor that is there.
    let real_out = Path::new(".").join(out).ancestors().find_map(|folder| folder.canonicalize().ok());
    let mut walk = Walk { out, real_out, above: Vec::new(), files: Vec::new(), bytes: 0 };
    for name in GAME_FOLDERS.into_iter().filter(|name| home.join(name).is_dir()) {
        walk.add(&home.join(name), name.into())?;
    }

    let unpackable = |error| kineo::Error::new(format!("the game's files cannot be packed: {error}"));
    let mut stream = DeflateEncoder::new(format!("{STAMP}\n").into_bytes(), Compression::best());
    let mut unused = Unused::all();
    for (name, path) in walk.files {
        let content = read(&path)?;
        unused.note(&content);
        for part in [name.into_bytes(), content] {
            stream.write_all(&(part.len() as u32).to_le_bytes()).map_err(unpackable)?;
            stream.write_all(&part).map_err(unpackable)?;
        }
    }
    Ok((stream.finish().map_err(unpackable)?, unused))
}

struct Walk<'a> {
    out: &'a Path,
    real_out: Option<PathBuf>,
    /// The folders that lead here, with their links followed.
    above: Vec<PathBuf>,
    /// Each as the game names it, and where it is.
    files: Vec<(String, PathBuf)>,
    bytes: u64,
}

impl Walk<'_> {
    fn add(&mut self, path: &Path, name: String) -> kineo::Result {
        let facts = fs::metadata(path).map_err(|error| unreadable(path, error))?;
        if facts.is_dir() {
            return self.add_folder(path, &name);
        }
        if !facts.is_file() {
            return Err(failure(path, "this is not an ordinary file", "move it out of the game's folders"));
        }
        self.bytes += facts.len();
        if self.bytes > MOST_BYTES {
            let cause = "with this, the game's files are over the limit of 1 GiB for a page";
            return Err(failure(path, cause, "move what the game does not load out of its folders"));
        }
        self.files.push((name, path.into()));
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, name: &str) -> kineo::Result {
        let real = folder.canonicalize().map_err(|error| unreadable(folder, error))?;
        if self.real_out.as_ref() == Some(&real) {
            let cause = format!("this is within the game's `{name}`, so each build would pack the one before");
            return Err(failure(self.out, cause, "give `--out` a folder outside it"));
        }
        if self.above.contains(&real) {
            return Err(failure(folder, "this link leads back to a folder that holds it", "remove the link"));
        }
        let entries = fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.file_name())).collect());
        let mut entries: Vec<_> = entries.map_err(|error| unreadable(folder, error))?;
        // The same files give the same bundle on any system.
        entries.sort();
        self.above.push(real);
        // Hidden files are other tools' own, and not for the public.
        for entry in entries.iter().filter(|entry| !entry.as_encoded_bytes().starts_with(b".")) {
            let path = folder.join(entry);
            let entry = entry.to_str().ok_or_else(|| failure(&path, "the name is not valid Unicode", "rename it"))?;
            self.add(&path, format!("{name}/{entry}"))?;
        }
        self.above.pop();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn game(files: &[&str]) -> tempfile::TempDir {
        let home = tempfile::tempdir().unwrap();
        for path in files.iter().map(|file| home.path().join(file)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "hi").unwrap();
        }
        home
    }

    #[test]
    fn only_the_two_folders_are_packed_and_no_hidden_file() {
        let home = game(&["sprites/a", "sprites/.git/b", "assets/c/d", "assets/.secret", "src/main.rs"]);
        let (bundle, mut content) = (of(home.path(), &home.path().join("site")).unwrap().0, Vec::new());
        flate2::read::DeflateDecoder::new(&bundle[STAMP.len() + 1..]).read_to_end(&mut content).unwrap();
        assert_eq!(content, b"\x09\0\0\0sprites/a\x02\0\0\0hi\x0a\0\0\0assets/c/d\x02\0\0\0hi");
    }

    #[test]
    fn a_page_cannot_go_among_the_files_that_it_packs() {
        let home = game(&["assets/c/d"]);
        let refusal = of(home.path(), &home.path().join("assets/c/new/site")).unwrap_err().to_string();
        assert!(refusal.contains("within the game's `assets/c`"), "{refusal}");
    }

    #[test]
    #[cfg(unix)]
    fn a_loop_of_links_is_refused() {
        let home = game(&["assets/c/d"]);
        std::os::unix::fs::symlink("..", home.path().join("assets/c/up")).unwrap();
        let refusal = of(home.path(), &home.path().join("site")).unwrap_err().to_string();
        assert!(refusal.contains("leads back") && refusal.contains("assets/c/up"), "{refusal}");
    }

    #[test]
    #[cfg(unix)]
    fn too_much_is_refused_before_it_is_read() {
        let home = game(&["assets/a"]);
        fs::File::create(home.path().join("assets/film")).unwrap().set_len(MOST_BYTES).unwrap();
        let refusal = of(home.path(), &home.path().join("site")).unwrap_err().to_string();
        assert!(refusal.contains("1 GiB") && refusal.contains("film"), "{refusal}");
    }
}
