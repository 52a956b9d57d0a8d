//! The engine's own kinds of settings, for `kineo check`. Only a game knows what its other JSON files are.

use std::fs;
use std::path::{Path, PathBuf};

use kineo::{Assets, Diagnostic, Particles, PlatformerSettings, Tunable, World};

type Check = fn(&Path) -> Vec<Diagnostic>;

/// Each `*.settings.json` that has a key of the controller's, and each JSON file in a folder `particles` that has one of
/// an emitter's.
pub fn find(assets: &Assets, paths: &[PathBuf], home: &Path) -> Vec<(PathBuf, Check)> {
    let with_check = |path: PathBuf| {
        let is_for_controller = path.to_string_lossy().to_lowercase().ends_with(".settings.json");
        if is_for_controller && shares_a_key::<PlatformerSettings>(&path) {
            return Some((path, problems::<PlatformerSettings> as Check));
        }
        let is_for_emitter = path.parent().is_some_and(|folder| folder.ends_with("particles"));
        (is_for_emitter && shares_a_key::<Particles>(&path)).then_some((path, problems::<Particles>))
    };
    assets.find_settings(paths).into_iter().map(|path| home.join(path)).filter_map(with_check).collect()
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
