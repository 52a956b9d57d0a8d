//! Reads the animations of a scene's `AnimationPlayer` nodes, as far as they change what a sprite shows.

use std::collections::HashMap;

use super::resources::Resources;
use super::scene::Scene;
use super::sprite_frames::read_looping;
use super::text::{Section, Value};
use crate::base::name::Name;
use crate::base::sorting;
use crate::import::Outcome;
use crate::import::sheet::keyframes::{Looping, SAME_MOMENT};

/// The properties that say which picture a sprite shows.
const PICTURE_KEYS: [&str; 6] = ["frame", "frame_coords", "frame_coords:x", "frame_coords:y", "region_rect", "texture"];
/// The others that are read.
const OTHER_KEYS: [&str; 9] =
    ["animation", "hframes", "vframes", "centered", "offset", "position", "flip_h", "flip_v", "visible"];
/// The `update` of a track that sets its property all the time, and not only at its keys.
const CONTINUOUS: u32 = 0;
/// The `interp` of a track that does not blend its keys.
const NEAREST: u32 = 0;

/// The keys of one property of one node, by time. There is at least one.
struct Track {
    keys: Vec<(f64, Value)>,
    /// Whether its value moves gradually from each key to the next.
    is_gradual: bool,
}

pub(super) struct Animation {
    pub name: String,
    /// In seconds.
    pub length: f64,
    pub speed: f64,
    pub looping: Looping,
    /// The methods that it calls.
    pub events: Vec<(f64, Name)>,
    pub source: Section,
    tracks: HashMap<(usize, &'static str), Track>,
}

impl Animation {
    /// The nodes whose pictures it changes, in the scene's order.
    pub fn sprites(&self) -> Vec<usize> {
        let changed = self.tracks.keys().filter(|(_, key)| PICTURE_KEYS.contains(key));
        let mut nodes: Vec<_> = changed.map(|&(node, _)| node).collect();
        sorting::sort(&mut nodes);
        nodes.dedup();
        nodes
    }

    /// The index of the key that holds at that time. Before its first key, a loop still has its last.
    fn key_at(&self, track: &Track, time: f64) -> usize {
        let begun = track.keys.partition_point(|&(start, _)| start <= time + SAME_MOMENT);
        let at_end = || track.keys.partition_point(|&(start, _)| start < self.length).max(1);
        if begun == 0 && self.looping == Looping::Loop { at_end() - 1 } else { begun.max(1) - 1 }
    }

    /// What it sets a node's property to at that time.
    pub fn value(&self, node: usize, key: &'static str, time: f64) -> Option<Value> {
        let track = self.tracks.get(&(node, key))?;
        Some(track.keys[self.key_at(track, time)].1.clone())
    }

    /// What it sets a node's `frame` to at that time. A gradual track passes through the numbers between its keys.
    pub fn frame(&self, node: usize, time: f64) -> Outcome<Option<f64>> {
        let Some(track) = self.tracks.get(&(node, "frame")) else { return Ok(None) };
        let index = self.key_at(track, time);
        let (start, from) = &track.keys[index];
        let from = from.number()?;
        let Some((end, to)) = track.keys.get(index + 1).filter(|_| track.is_gradual && time > *start) else {
            return Ok(Some(from));
        };
        let progress = ((time + SAME_MOMENT - start) / (end - start)).min(1.0);
        Ok(Some(from + ((to.number()? - from) * progress).trunc()))
    }

    /// The times at which a node may start to look different, from zero on.
    pub fn changes(&self, resources: &mut Resources<'_, '_>, node: usize) -> Outcome<Vec<f64>> {
        let mut times = vec![0.0];
        for key in PICTURE_KEYS.into_iter().chain(OTHER_KEYS) {
            let Some(track) = self.tracks.get(&(node, key)) else { continue };
            times.extend(track.keys.iter().map(|&(time, _)| time));
            for pair in track.keys.windows(2).filter(|_| track.is_gradual && key == "frame") {
                let count = (pair[1].1.number()? - pair[0].1.number()?).abs() as usize;
                resources.count(count, &self.source)?;
                times.extend((1..count).map(|step| pair[0].0 + (pair[1].0 - pair[0].0) * step as f64 / count as f64));
            }
        }
        times.retain(|time| (0.0..=self.length.max(0.0) + SAME_MOMENT).contains(time));
        sorting::sort_by(&mut times, f64::total_cmp);
        times.dedup_by(|later, earlier| *later - *earlier < SAME_MOMENT);
        Ok(times)
    }
}

/// The animations of all players.
pub(super) fn read_all(resources: &mut Resources<'_, '_>, scene: &Scene) -> Outcome<Vec<Animation>> {
    let mut animations = Vec::new();
    for (index, player) in scene.nodes.iter().enumerate().filter(|(_, node)| node.class == "AnimationPlayer") {
        let root = player.get("root_node").map_or("..".into(), |path| path.text());
        let Some(root) = scene.find(index, &root) else { continue };
        let speed = player.get("speed_scale").or_else(|| player.get("playback_speed"));
        let speed = speed.map_or(Ok(1.0), |speed| speed.number())?;

        // Godot 3 keeps animations on the player, and Godot 4 in libraries, which it has saved in two ways.
        let mut named = player.under("anims/");
        let mut libraries = player.get("libraries").map_or(Ok(Vec::new()), |all| all.entries())?;
        libraries.extend(player.under("libraries/"));
        for (library, reference) in last_of_each_name(libraries) {
            let section = resources.text(&reference)?;
            let entries = section.read("_data", Value::entries)?.unwrap_or_default();
            resources.count(entries.len() + section.get("_data").map_or(0, |data| data.weight()), &section)?;
            let prefix = if library.is_empty() { library } else { library + "/" };
            named.extend(entries.into_iter().map(|(name, animation)| (format!("{prefix}{name}"), animation)));
        }
        // `RESET` only holds the values that the editor goes back to.
        for (name, reference) in last_of_each_name(named).filter(|(name, _)| name != "RESET") {
            let source = resources.text(&reference)?;
            let looping = source.get("loop_mode").or_else(|| source.get("loop"));
            let mut animation = Animation {
                name,
                length: source.read("length", Value::number)?.unwrap_or(1.0),
                speed,
                looping: looping.as_ref().map_or(Ok(Looping::Once), read_looping)?,
                events: Vec::new(),
                source,
                tracks: HashMap::new(),
            };
            add_tracks(resources, scene, root, &mut animation)?;
            animations.push(animation);
        }
    }
    Ok(animations)
}

/// What a scene sets replaces what it has inherited. `null` removes it.
fn last_of_each_name(named: Vec<(String, Value)>) -> impl Iterator<Item = (String, Value)> {
    let last: HashMap<_, _> = named.iter().enumerate().map(|(index, (name, _))| (name.clone(), index)).collect();
    let kept =
        named.into_iter().enumerate().filter(move |(index, (name, value))| last[name] == *index && !value.is_null());
    kept.map(|(_, entry)| entry)
}

fn add_tracks(resources: &mut Resources<'_, '_>, scene: &Scene, root: usize, animation: &mut Animation) -> Outcome<()> {
    let source = animation.source.clone();
    for number in 0.. {
        let get = |key: &str| source.get(&format!("tracks/{number}/{key}"));
        let Some(kind) = get("type") else { break };
        resources.count(1, &source)?;
        let (Some(path), Some(data)) = (get("path"), get("keys")) else { continue };
        let path = path.text();
        let (node, property) = path.split_once(':').unwrap_or((&path, ""));
        let property = PICTURE_KEYS.into_iter().chain(OTHER_KEYS).find(|&key| key == property);
        let target = scene.find(root, node).zip(property).filter(|_| kind.text() == "value");
        if target.is_none() && kind.text() != "method" || !get("enabled").map_or(Ok(true), |it| it.flag())? {
            continue;
        }

        let [Some(times), Some(values), update] = data.pick(["times", "values", "update"])? else {
            return Err(data.place().error("a track needs `times` and `values`"));
        };
        let times = times.items()?.iter().map(Value::number).collect::<Outcome<Vec<_>>>()?;
        let values = values.items()?;
        resources.count(times.len().max(values.len()) + data.weight(), &source)?;
        let mut keys: Vec<_> = times.into_iter().zip(values).collect();
        sorting::sort_by(&mut keys, |a, b| a.0.total_cmp(&b.0));
        let Some((node, property)) = target else {
            for (time, call) in keys {
                let [method] = call.pick(["method"])?;
                animation.events.extend(method.map(|method| (time, method.text().into())));
            }
            continue;
        };
        let is_continuous = update.map_or(Ok(CONTINUOUS), |update| update.count())? == CONTINUOUS;
        let is_gradual = is_continuous && get("interp").map_or(Ok(true), |it| it.count().map(|it| it != NEAREST))?;
        // A glide from place to place is motion, which is the game's to make.
        let is_glide = is_gradual && keys.len() > 1 && matches!(property, "offset" | "position");
        if !keys.is_empty() && !is_glide {
            animation.tracks.insert((node, property), Track { keys, is_gradual });
        }
    }
    Ok(())
}
