//! The engine's own kinds of settings, for `kineo check`. Only a game knows what its other JSON files are.

use std::fs;
use std::path::{Path, PathBuf};

use kineo::{Diagnostic, Particles, PlatformerSettings, Tunable, World};

type Check = fn(&Path) -> Vec<Diagnostic>;

/// Each `*.settings.json` that has a key of the controller's, and each JSON file in a folder `particles` that has one of
/// an emitter's.
pub fn find(paths: &[PathBuf]) -> Vec<(PathBuf, Check)> {
    let (mut waiting, mut found) = (paths.to_vec(), Vec::new());
    while let Some(path) = waiting.pop() {
        let entries = fs::read_dir(&path).into_iter().flatten().flatten();
        // A link to a folder could lead round in a ring.
        waiting.extend(entries.map(|entry| entry.path()).filter(|path| !(path.is_symlink() && path.is_dir())));
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_of_particles = name.ends_with(".json") && path.parent().is_some_and(|it| it.ends_with("particles"));
        if name.ends_with(".settings.json") && shares_a_key::<PlatformerSettings>(&path) {
            found.push((path, problems::<PlatformerSettings> as Check));
        } else if is_of_particles && shares_a_key::<Particles>(&path) {
            found.push((path, problems::<Particles>));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found.dedup_by(|a, b| a.0 == b.0);
    found
}

/// It looks at the text, so that a file with broken JSON or a slip in its only key counts too.
fn shares_a_key<T: Tunable>(path: &Path) -> bool {
    let is_small = fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() < 1 << 20);
    let bytes = is_small.then(|| fs::read(path).ok()).flatten().unwrap_or_default();
    let (text, defaults) = (String::from_utf8_lossy(&bytes).replace('\0', ""), serde_json::to_value(T::default()));
    let keys = || defaults.iter().filter_map(|it| it.as_object()).flat_map(|it| it.keys());
    let is_key = |word: &str| keys().any(|key| key == word || key.len() > 8 && strsim::osa_distance(key, word) == 1);
    // A sheet's descriptor may have the same words, but deeper down.
    !text.contains("\"frames\"") && text.split('"').any(is_key)
}

fn problems<T: Tunable>(path: &Path) -> Vec<Diagnostic> {
    let world = World::new(1, 1);
    world.settings::<T>(path).map_or_else(|error| error.diagnostics().to_vec(), |_| world.assets().warnings())
}
