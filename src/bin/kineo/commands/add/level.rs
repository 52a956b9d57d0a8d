//! Adds one map, world or project: writes a sidecar with all that `kineo play` would guess about it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use kineo::tools::LEVEL_SIDECAR_ENDING;
use kineo::{Assets, Level, PlatformerSettings, World};

use super::level_sidecar::Sidecar;
use super::staging::Stage;
use crate::commands::explore::{self, LevelScale, Survey};
use crate::console::printable;

/// The size of tile that a game from `kineo new` is made for, its view and its player's settings.
const STARTER_TILE: f32 = 16.0;
const STARTER_VIEW: [f32; 2] = [320.0, 180.0];
const STARTER_SETTINGS: &[u8] =
    include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/game/assets/player.settings.json"));

/// `added` is the file's path in the game, and the file is staged already. Returns the lines that say what was done.
pub fn add(stage: &mut Stage, added: &str) -> kineo::Result<Vec<String>> {
    let assets = Assets::in_folder(stage.on_disk(Path::new("")));
    let first = assets.level(added)?;
    let main = explore::level_with_start(&assets, &first).unwrap_or_else(|| first.clone());
    let others = first.level_names().filter(|&name| name != main.name());

    let mut lines = Vec::new();
    let mut sidecars: Vec<(PathBuf, Sidecar)> = Vec::new();
    let mut earlier = None;
    // Where the levels of a project disagree about a tile, the one that the game begins in decides.
    for name in [main.name()].into_iter().chain(others) {
        let level = assets.level_in(added, name)?;
        let path = sidecar_path(stage, &level, added);
        if stage.has(&path) {
            continue;
        }
        let is_main = name == main.name();
        let survey = Survey::of(&level, earlier.as_deref(), is_main)?;
        if is_main {
            lines.extend(survey.lines());
        }
        if sidecars.last().is_none_or(|(last, _)| *last != path) {
            sidecars.push((path, Sidecar::default()));
        }
        if let Some((_, sidecar)) = sidecars.last_mut() {
            sidecar.add(&level, &survey);
        }
        earlier = Some(survey.guesses);
    }

    sidecars.retain(|(_, sidecar)| !sidecar.is_empty());
    for (path, sidecar) in &sidecars {
        stage.write(path, sidecar.to_json().as_bytes())?;
    }
    if let Some((path, _)) = sidecars.first() {
        let path = printable(&path.to_string_lossy().replace('\\', "/"));
        let more = if sidecars.len() > 1 { ", and likewise beside each other map" } else { "" };
        lines.push(format!("Its guesses are in {path}{more}. Correct them there."));
    }
    lines.extend(scale_advice(&main));
    let choice = if main == first { String::new() } else { format!(" --level {:?}", main.name()) };
    lines.push(format!("Try it: kineo play {added:?}{choice}"));
    let call =
        if main == first { format!("level({added:?})") } else { format!("level_in({added:?}, {:?})", main.name()) };
    lines.push(format!("Use it: let level = world.{call}?; // in `src/lib.rs` of a new game"));
    Ok(lines)
}

/// The path in the game of a level's sidecar. That of a map in a world is beside the map.
fn sidecar_path(stage: &Stage, level: &Level, added: &str) -> PathBuf {
    let is_map = |file: &&PathBuf| {
        let is_document = |ending: &str| ["tmx", "tmj", "json", "xml"].contains(&&*ending.to_ascii_lowercase());
        file.file_stem().is_some_and(|stem| stem == level.name())
            && file.extension().and_then(|ending| ending.to_str()).is_some_and(is_document)
    };
    let maps = BTreeSet::from_iter(level.files().iter().filter(is_map).filter_map(|file| stage.in_game(file)));
    let is_in_world = added.to_ascii_lowercase().ends_with(".world");
    let mut path = maps.into_iter().next().filter(|_| is_in_world).unwrap_or_else(|| added.into()).into_os_string();
    path.push(LEVEL_SIDECAR_ENDING);
    path.into()
}

/// What to change in a new game for a level whose tiles are much larger or smaller than the starter's.
fn scale_advice(level: &Level) -> Option<String> {
    let tile = LevelScale::of(Some(level)).tile;
    let factor = Some(tile / STARTER_TILE).filter(|&factor| factor >= 1.5)?;
    let [width, height] = STARTER_VIEW.map(|side| (side * factor).round());
    let starter = World::new(1, 1).with_assets(Assets::in_memory().with_file("player.json", STARTER_SETTINGS));
    let settings = starter.settings::<PlatformerSettings>("player.json").ok()?.get().scaled(factor);
    Some(format!(
        "Its tiles are {tile} pixels, and a new game is made for 16. So set `WIDTH` and `HEIGHT` in `src/lib.rs` to {width} and \
        {height},\n  and replace the text of `assets/player.settings.json` with this:\n  {}",
        changed_settings(&settings)
    ))
}

/// A settings file with the numbers that differ from the defaults.
fn changed_settings(settings: &PlatformerSettings) -> String {
    let [own, default] =
        [settings, &PlatformerSettings::default()].map(|it| serde_json::to_value(it).unwrap_or_default());
    let changed = own.as_object().into_iter().flatten().filter(|(key, value)| default[key] != **value);
    let entries = changed.filter_map(|(key, value)| Some(format!(", {key:?}: {}", value.as_f64()? as f32)));
    format!("{{ \"version\": 1{} }}", String::from_iter(entries))
}
