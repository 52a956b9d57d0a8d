//! Unpacks a zip archive, within limits and only inside one folder.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::scratch;
use crate::commands::errors::{failure, unreadable};
use crate::console::printable;

const MAX_ENTRIES: usize = 100_000;
const MAX_BYTES: u64 = 1 << 30;
const MAX_DEPTH: usize = 128;
const OTHER_ARCHIVES: [(&[u8], &str); 3] = [(b"Rar!", "a RAR"), (b"7z\xbc\xaf", "a 7-Zip"), (b"\x1f\x8b", "a gzip")];
const UNPACK_IT: &str = "unpack it with another program, and add the folder";

/// Whether a file is a zip archive. Another kind of archive is an error.
pub fn is_zip(path: &Path) -> kineo::Result<bool> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).map_err(|error| unreadable(path, error))?;
    match OTHER_ARCHIVES.iter().find(|(signature, _)| start.starts_with(signature)) {
        Some((_, kind)) => Err(failure(path, format!("this is {kind} archive, and kineo unpacks only zip"), UNPACK_IT)),
        None => Ok(start.starts_with(b"PK") || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))),
    }
}

/// Writes the archive's files into `folder`. Links are left out. Nothing is written unless every entry is acceptable.
pub fn unpack(archive: &Path, folder: &Path) -> kineo::Result {
    let damaged = |cause: &dyn std::fmt::Display| {
        failure(
            archive,
            format!("the archive cannot be unpacked: {cause}"),
            format!("download it again, or {UNPACK_IT}"),
        )
    };
    let file = File::open(archive).map_err(|error| unreadable(archive, error))?;
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|error| damaged(&error))?;
    let too_large = |limit| failure(archive, format!("the archive is over the limit of {limit}"), UNPACK_IT);
    if zip.len() > MAX_ENTRIES {
        return Err(too_large("100,000 files"));
    }

    let mut files = Vec::new();
    let mut total = 0_u64;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
        let name = entry.name().map_err(|error| damaged(&error))?;
        let Some(path) = inner_path(&name) else {
            let message = format!("the archive has a file `{}`, whose path leads out of it", printable(&name));
            return Err(failure(archive, message, "no honest download has one, so nothing was added"));
        };
        total = total.saturating_add(entry.size());
        if total > MAX_BYTES {
            return Err(too_large("1 GiB when unpacked"));
        }
        if path.iter().count() > MAX_DEPTH {
            return Err(too_large("128 folders deep"));
        }
        if entry.is_file() && !name.ends_with('\\') {
            files.push((index, path, entry.size()));
        }
    }

    kineo::tools::uninterrupted(|| fs::create_dir_all(folder)).map_err(|error| damaged(&error))?;
    for (index, path, size) in files {
        let about =
            |cause: &dyn std::fmt::Display| damaged(&format!("`{}`: {cause}", printable(&path.to_string_lossy())));
        let entry = zip.by_index(index).map_err(|error| about(&error))?;
        // An entry may hold more than it says, so no more than that is read.
        if scratch::write(&folder.join(&path), entry.take(size + 1)).map_err(|error| about(&error))? != size {
            return Err(about(&"it is not of the size that the archive states"));
        }
    }
    Ok(())
}

/// An entry's name as a relative path, with either kind of slash. `None` if it could lead anywhere else on any system.
fn inner_path(name: &str) -> Option<PathBuf> {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    // Windows drops the dots and spaces at the end of a name, so `.. ` is `..` there.
    let leads_out = |part: &str| part.trim_end_matches(['.', ' ']).is_empty() || part.contains('\0');
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let is_inside = !name.starts_with(['/', '\\']) && !has_drive && !parts.clone().any(leads_out);
    is_inside.then(|| parts.map(|part| part.replace(':', "_")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder() {
        for name in ["../a", "a/../../b", "/etc/a", "\\a", "a\\..\\..\\b", "C:/a", "c:a", ".. /a", "a\0"] {
            assert_eq!(inner_path(name), None, "{name}");
        }
        assert_eq!(inner_path("./pack\\hero//v1:2.png"), Some(["pack", "hero", "v1_2.png"].iter().collect()));
    }
}
