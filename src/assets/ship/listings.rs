//! Looks for files on disk by the loaders' rules. Each folder is listed and indexed only once.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::file_types;

#[derive(Default)]
pub(super) struct Listings(HashMap<PathBuf, Listing>);

/// The names in one folder. Each list is sorted.
#[derive(Default)]
pub(super) struct Listing {
    by_stem: HashMap<String, Vec<String>>,
    /// The images with a number in their names, by the [`letters`] of the name.
    frames: HashMap<String, Vec<String>>,
    pub tiled_projects: Vec<String>,
    /// The files that end as Tiled's maps do.
    pub maps: Vec<String>,
}

impl Listings {
    pub fn of(&mut self, folder: &Path) -> &Listing {
        self.0.entry(folder.into()).or_insert_with(|| Listing::read(folder))
    }

    /// `stated` in the letter case of what it leads to from `folder`. `None` if nothing is there.
    ///
    /// The loaders take a name in another case too, if only one file has it.
    pub fn as_on_disk(&mut self, folder: &Path, stated: &str) -> Option<String> {
        let mut found = PathBuf::new();
        for part in Path::new(stated).components() {
            match part {
                Component::Normal(name) if !folder.join(&found).join(name).exists() => {
                    let wanted = name.to_string_lossy();
                    let namesakes = self.of(&folder.join(&found)).namesakes(&wanted).iter();
                    let similar = Vec::from_iter(namesakes.filter(|name| name.to_lowercase() == wanted.to_lowercase()));
                    let [only] = similar[..] else { return None };
                    found.push(only);
                }
                part => found.push(part),
            }
        }
        folder.join(&found).exists().then(|| found.to_string_lossy().replace('\\', "/"))
    }
}

impl Listing {
    /// A folder that cannot be listed is empty, as it is for the loaders.
    fn read(folder: &Path) -> Self {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
        names.sort();
        let mut listing = Self::default();
        for name in names {
            let without_ending = name.rsplit_once('.').map_or(name.as_str(), |(start, _)| start);
            let has_number = without_ending.contains(|c: char| c.is_ascii_digit());
            if has_number && file_types::is_image(&name) && file_types::why_private(&name, false).is_none() {
                listing.frames.entry(letters(without_ending)).or_default().push(name.clone());
            }
            if name.ends_with(".tiled-project") && !name.starts_with('.') && folder.join(&name).is_file() {
                listing.tiled_projects.push(name.clone());
            }
            if ["tmx", "tmj"].contains(&file_types::ending(&name).as_str())
                && file_types::why_private(&name, false).is_none()
            {
                listing.maps.push(name.clone());
            }
            listing.by_stem.entry(stem(&name)).or_default().push(name);
        }
        listing
    }

    /// The files and folders whose names match `name` up to the first dot, in any letter case.
    pub fn namesakes(&self, name: &str) -> &[String] {
        self.by_stem.get(&stem(name)).map_or(&[], Vec::as_slice)
    }

    /// The images that are named `run` with a number, as `run_07.png`, `07 run.png` and `run (frame 7)@2x.png` are.
    pub fn frames_of(&self, run: &str) -> &[String] {
        self.frames.get(&letters(run)).map_or(&[], Vec::as_slice)
    }
}

fn stem(name: &str) -> String {
    name.split('.').next().unwrap_or(name).to_lowercase()
}

/// The letters of a frame's name in lower case, without what exporters add, such as `@2x` or `_delay-0.1s`.
fn letters(name: &str) -> String {
    let name = name.to_lowercase().replace("(frame", "");
    let before_suffix = name.split('@').next().and_then(|name| name.split("_delay-").next());
    before_suffix.unwrap_or_default().chars().filter(|c| c.is_alphabetic()).collect()
}
