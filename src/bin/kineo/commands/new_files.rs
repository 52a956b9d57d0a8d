//! Makes files that did not exist before: all of them, or none.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The files and folders that have been made so far.
pub struct NewFiles(Vec<PathBuf>);

impl NewFiles {
    /// Runs `write`, which Ctrl-C does not interrupt. If it fails, removes what it made.
    pub fn all_or_none(write: impl FnOnce(&mut Self) -> kineo::Result) -> kineo::Result {
        let mut made = Self(Vec::new());
        kineo::tools::uninterrupted(|| {
            write(&mut made).inspect_err(|_| {
                // They are removed one by one, to spare anything that another program has put there meanwhile.
                for path in made.0.iter().rev() {
                    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
                }
            })
        })
    }

    /// Makes a file and the folders above it. It fails if there is anything at that path already.
    pub fn create(&mut self, path: &Path, mut content: impl Read) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        for folder in Vec::from_iter(path.ancestors().skip(1).take_while(is_missing)).into_iter().rev() {
            fs::create_dir(folder)?;
            self.0.push(folder.into());
        }
        let mut file = fs::File::create_new(path)?;
        self.0.push(path.into());
        io::copy(&mut content, &mut file).map(drop)
    }
}
