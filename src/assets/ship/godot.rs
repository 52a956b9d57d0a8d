//! Finds the file that a `res://` or `uid://` path in one of Godot's files means, as
//! `import/sheet/godot/resources.rs` does.

use std::fs;
use std::path::Path;

use super::file_types;
use super::listings::Listings;

/// With no project around a file, the files that it names are looked for in its folder and this many above.
const FOLDERS_ABOVE: usize = 4;
/// The search for a uid looks into no more folders than this.
const MAX_FOLDERS: usize = 20_000;

/// The path from `folder` to the file. `heading` is the `ext_resource` that states it.
pub(super) fn find(listings: &mut Listings, folder: &Path, stated: &str, heading: &str) -> Option<String> {
    let from_root = stated.strip_prefix("res://").unwrap_or_default();
    let mut follow = |above: usize, path: &str| {
        listings.as_on_disk(folder, &("../".repeat(above) + path)).filter(|found| folder.join(found).is_file())
    };
    let real = fs::canonicalize(folder).ok()?;
    if let Some((above, root)) = real.ancestors().enumerate().find(|(_, it)| it.join("project.godot").is_file())
        && let Some(found) = follow(above, from_root).or_else(|| follow(above, &find_by_uid(root, heading)?))
    {
        return Some(found);
    }
    let parts = Vec::from_iter(from_root.split('/').take(128));
    (0..parts.len()).find_map(|first| {
        let farthest = if first > 0 && first == parts.len() - 1 { 0 } else { FOLDERS_ABOVE };
        (0..=farthest).find_map(|above| follow(above, &parts[first..].join("/")))
    })
}

/// The path from `root` to the file with the uid that `heading` has.
fn find_by_uid(root: &Path, heading: &str) -> Option<String> {
    let wanted = format!("uid=\"uid://{}\"", heading.split_once("\"uid://")?.1.split('"').next()?);
    let mut folders = vec![String::new()];
    for next in 0..MAX_FOLDERS {
        let folder = folders.get(next)?.clone();
        let entries = fs::read_dir(root.join(&folder)).into_iter().flatten().flatten();
        let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
        names.sort();
        for path in names.iter().filter(|name| !name.starts_with('.')).map(|name| format!("{folder}{name}")) {
            let text = || fs::read_to_string(root.join(&path)).unwrap_or_default();
            match file_types::ending(&path).as_str() {
                _ if root.join(&path).is_dir() => folders.push(path + "/"),
                _ if !root.join(&path).is_file() => {}
                "import" if text().contains(&wanted) => return path.rsplit_once('.').map(|(image, _)| image.into()),
                "tres" | "tscn" if text().lines().next().is_some_and(|line| line.contains(&wanted)) => {
                    return Some(path);
                }
                _ => {}
            }
        }
    }
    None
}
