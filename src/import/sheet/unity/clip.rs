//! An animation clip, the `.anim` file that says when each sprite shows.

use std::path::{Path, PathBuf};

use super::yaml::{Value, Yaml};
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::document::{Document, Node, Place};
use crate::import::sheet::keyframes::{Looping, SAME_MOMENT};
use crate::import::{Loader, Outcome};

/// The samples in a second that Unity gives a new clip.
const DEFAULT_SAMPLE_RATE: f64 = 60.0;
// The values of `m_WrapMode`, with which a clip for the old Animation component loops.
const WRAP_LOOP: u32 = 2;
const WRAP_PING_PONG: u32 = 4;

pub(super) struct Key {
    /// In seconds.
    pub time: f64,
    /// The guid of the texture and the id of the sprite in it. `None` shows nothing.
    pub sprite: Option<(String, i64)>,
    pub place: Place,
}

pub(super) struct Clip {
    pub path: PathBuf,
    pub keys: Vec<Key>,
    /// The functions that it calls.
    pub events: Vec<(f64, Name)>,
    pub length: f64,
    pub looping: Looping,
}

/// darkFunction's files have the same ending, and are XML.
pub(super) fn is_clip(text: &str) -> bool {
    text.contains("AnimationClip:") && !text.trim_start().starts_with('<')
}

/// Unity's binary files start with a small big-endian number.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0, 0])
}

impl Clip {
    /// `None` for a clip that changes no sprite.
    pub fn read(loader: &mut Loader<'_>, path: &Path) -> Outcome<Option<Self>> {
        let bytes = loader.read(path)?;
        if is_binary(&bytes) {
            let help = "in Unity's Project Settings, under Editor, set Asset Serialization to Force Text";
            let warning = || Diagnostic::warning("this clip is saved as binary data, and was left out").with_help(help);
            loader.warn(&Place::file(path), warning);
            return Ok(None);
        }
        let document = Document::plain(path, bytes)?;
        if !document.text().contains("m_Sprite") {
            return Ok(None);
        }
        let yaml = Yaml::parse(document)?;
        let clip = yaml.root().need("AnimationClip")?;
        // A clip may also change the sprites of child objects. The object's own comes first, or else the busiest.
        let is_sprite = |curve: &Value<'_>| curve.get("attribute").is_some_and(|name| name.text() == "m_Sprite");
        let rank =
            |curve: &Value<'_>| (curve.get("path").is_none_or(|it| it.text().is_empty()), curve.list("curve").count());
        let Some(curve) = clip.list("m_PPtrCurves").filter(is_sprite).max_by_key(rank) else { return Ok(None) };
        let keys = curve.list("curve").map(key).collect::<Outcome<Vec<_>>>()?;
        if keys.iter().all(|key| key.sprite.is_none()) {
            return Ok(None);
        }

        let settings = clip.get("m_AnimationClipSettings");
        let setting = |key| settings.map_or(Ok(None), |settings| settings.read_under(key, Node::number));
        let rate = clip.read_under("m_SampleRate", Node::number)?.filter(|&rate| rate > 0.0);
        // The last sprite shows for at least one sample.
        let last = keys.iter().map(|key| key.time).fold(0.0, f64::max);
        let stop = setting("m_StopTime")?.filter(|&stop| stop > last + SAME_MOMENT);
        let length = stop.unwrap_or(last + 1.0 / rate.unwrap_or(DEFAULT_SAMPLE_RATE));
        let is_legacy = clip.read_under("m_Legacy", Node::flag)? == Some(true);
        let looping = match clip.read_under("m_WrapMode", Node::count)?.filter(|_| is_legacy) {
            Some(WRAP_LOOP) => Looping::Loop,
            Some(WRAP_PING_PONG) => Looping::PingPong,
            _ if setting("m_LoopTime")? == Some(1.0) => Looping::Loop,
            _ => Looping::Once,
        };
        let mut events = Vec::new();
        for event in clip.list("m_Events") {
            let name = event.get("functionName").map_or("", |name| name.text());
            if !name.is_empty() {
                events.push((event.need("time")?.read(Node::number)?, name.into()));
            }
        }
        Ok(Some(Self { path: path.into(), keys, events, length, looping }))
    }

    /// The guid of each key's texture.
    pub fn guids(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().filter_map(|key| Some(key.sprite.as_ref()?.0.as_str()))
    }
}

fn key(entry: Value<'_>) -> Outcome<Key> {
    let value = entry.need("value")?;
    let id = value.need("fileID")?;
    let id = id.read(|id| id.raw().parse::<i64>().map_err(|_| id.must_be("a whole number")))?;
    let sprite = value.get("guid").filter(|_| id != 0).map(|guid| (guid.text().to_owned(), id));
    Ok(Key { time: entry.need("time")?.read(Node::number)?, sprite, place: value.place() })
}
