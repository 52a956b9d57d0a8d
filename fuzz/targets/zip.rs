//! Zip archives, as `kineo add` unpacks them. Nothing may be written outside the folder that it was given.
#![no_main]
#![allow(dead_code, reason = "only a part of each of the command's modules is used")]

#[path = "../../src/bin/kineo/commands"]
mod commands {
    pub mod add {
        pub mod archive;

        /// Stands in for the command's own module, to check each path before anything is written to it.
        mod scratch {
            use std::path::{Component, Path};
            use std::{fs, io};

            pub fn write(path: &Path, mut content: impl io::Read) -> io::Result<u64> {
                let inner = crate::UNPACKED.with_borrow(|folder| path.strip_prefix(folder));
                let is_plain = |part| matches!(part, Component::Normal(_));
                assert!(inner.is_ok_and(|inner| inner.components().all(is_plain)), "{path:?} is outside");
                fs::create_dir_all(path.parent().unwrap())?;
                io::copy(&mut content, &mut fs::File::create(path)?)
            }
        }
    }
    pub mod errors;
}
#[path = "../../src/bin/kineo/console.rs"]
mod console;

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

thread_local! {
    /// The folder that the current archive is unpacked into.
    static UNPACKED: RefCell<PathBuf> = RefCell::default();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let top = tempfile::tempdir().unwrap();
    let [archive, folder] = ["fuzzed.zip", "unpacked"].map(|name| top.path().join(name));
    UNPACKED.set(folder.clone());
    fs::write(&archive, bytes).unwrap();
    if let Err(error) = commands::add::archive::unpack(&archive, &folder) {
        assert!(error.to_string().contains("fuzzed.zip"));
    }
    for path in entries_under(top.path()) {
        assert!(!path.is_symlink(), "{path:?} is a link");
        assert!(path == archive || path.starts_with(&folder), "{path:?} is outside");
    }
});

fn entries_under(top: &Path) -> Vec<PathBuf> {
    let mut entries = Vec::new();
    let mut waiting = vec![top.to_path_buf()];
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            if entry.file_type().unwrap().is_dir() {
                waiting.push(entry.path());
            }
            entries.push(entry.path());
        }
    }
    entries
}
