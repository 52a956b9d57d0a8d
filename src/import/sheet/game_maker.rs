//! GameMaker's sprites: a `.yy` file in a folder that has a PNG for each frame. Studio 2.3 moved the timing into a
//! `sequence`, and the older layout is read too.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2, vec2};

use super::draft::{BoxShape, Details, Draft, FrameDraft};
use super::keyframes::{Looping, Timeline};
use super::project::has_ending;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::import::document::{Node, Record};
use crate::import::find::file_name::{in_natural_order, may_be_art, stem_of};
use crate::import::loader::Fallback;
use crate::import::{Loader, Outcome, folder_of, left_out, limits};

const FORMAT: &str = "gamemaker";
/// The game frames in a second, unless the project's options say otherwise.
const DEFAULT_GAME_SPEED: f64 = 60.0;
/// The `playbackSpeedType` of a speed in frames for each game frame. The other is in frames a second.
const PER_GAME_FRAME: u32 = 1;
/// The kinds of collision mask that are rectangles: one that stays upright, and one that turns with the sprite.
const RECTANGLES: [u32; 2] = [1, 5];

pub(super) fn matches(root: &Record<'_>) -> bool {
    let says_sprite = |key| root.get(key).is_some_and(|kind| kind.text().is_ok_and(|kind| kind == "GMSprite"));
    root.has("$GMSprite") || says_sprite("resourceType") || says_sprite("modelName")
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    if cfg!(without = "gamemaker") {
        return Err(left_out::refusal("GameMaker's sprites").in_file(root.place().path()));
    }
    let mut draft = Draft::new(FORMAT);
    add_sprite(loader, &mut draft, root)?;
    Ok(draft)
}

/// Reads a sprite's folder, or a folder of such folders as one animation each. `None` for any other path.
pub(super) fn read_folder(loader: &mut Loader<'_>, folder: &Path) -> Outcome<Option<Draft>> {
    let Some(listing) = loader.folders.listing(folder) else { return Ok(None) };
    let mut files = sprites_in(loader, folder);
    if files.is_empty() && listing.entries.iter().all(|entry| entry.is_folder || !may_be_art(entry)) {
        let inner = in_natural_order(&listing.entries).into_iter().filter(|entry| entry.is_folder);
        files.extend(inner.flat_map(|entry| sprites_in(loader, &folder.join(&entry.name))));
    }
    if files.is_empty() {
        return Ok(None);
    }
    let mut draft = Draft::new(FORMAT);
    for file in files {
        let added = loader.document(&file).and_then(|it| add_sprite(loader, &mut draft, &it.root().record()?));
        loader.recover(added)?;
    }
    Ok(Some(draft))
}

/// The sprites' files in a folder. One that cannot be parsed counts, so that its error shows.
fn sprites_in(loader: &Loader<'_>, folder: &Path) -> Vec<PathBuf> {
    let listing = loader.folders.listing(folder).unwrap_or_default();
    let is_sprite = |path: &PathBuf| {
        loader.fork().document(path).map_or(true, |it| it.root().record().is_ok_and(|root| matches(&root)))
    };
    let files = listing.entries.iter().filter(|entry| !entry.is_folder && !entry.name.starts_with('.'));
    let files = files.filter(|entry| has_ending(Path::new(&entry.name), "yy"));
    files.map(|entry| folder.join(&entry.name)).filter(is_sprite).collect()
}

fn add_sprite(loader: &mut Loader<'_>, draft: &mut Draft, root: &Record<'_>) -> Outcome<()> {
    if let Some(kind) = root.get("type").filter(|kind| kind.count().is_ok_and(|kind| kind != 0)) {
        let problem = kind.error("this sprite is a vector drawing or a Spine skeleton, and only bitmaps are read");
        return Err(problem.with_help("export its frames as images"));
    }
    let place = root.place();
    let name = root.read("name", Node::text)?.unwrap_or(stem_of(place.path()).into());
    let sequence = root.read("sequence", Node::record)?;
    let timing = sequence.as_ref().unwrap_or(root);

    let first = draft.frames.len();
    let mut by_id = HashMap::new();
    let list = root.need("frames")?;
    let nodes = list.items()?;
    limits::check_frames((first + nodes.len()) as u64).map_err(|error| list.place().mark(error))?;
    let mut shared = None;
    for (number, node) in nodes.iter().enumerate() {
        let frame = node.record()?;
        let id = frame.get("name").map_or_else(|| frame.need("id"), Ok)?;
        let text = id.text()?;
        let image = loader.find_image(Some(&format!("{text}.png")), &id.place(), Fallback::None)?;
        let details = match &shared {
            Some(details) => details,
            None => shared.insert(details(root, timing, image.size())?),
        };
        let frame = FrameDraft::whole(format!("{name}_{number}"), &image, id.place());
        by_id.insert(text.into_owned(), draft.add_frame(FrameDraft { details: details.clone(), ..frame })?);
    }

    let mut timeline = Timeline {
        name: Name::from(&*name),
        keys: (0..nodes.len()).map(|number| (number as f64, first + number)).collect(),
        events: Vec::new(),
        length: nodes.len() as f64,
        speed: speed(loader, timing)?,
        looping: timing.read("playback", Node::count)?.map_or(Looping::Loop, Looping::from_code),
        place,
    };
    if let Some(sequence) = &sequence {
        read_sequence(sequence, &by_id, &mut timeline)?;
    }
    timeline.add_to(draft)
}

/// The origin, the collision mask and the nine-slice guides, which all of a sprite's frames share.
fn details(root: &Record<'_>, timing: &Record<'_>, size: UVec2) -> Outcome<Details> {
    let pair = |record: &Record<'_>, x, y| -> Outcome<Option<Vec2>> {
        Ok(record.read(x, Node::coordinate)?.zip(record.read(y, Node::coordinate)?).map(|(x, y)| vec2(x, y)))
    };
    let pivot = pair(timing, "xorigin", "yorigin")?.or(pair(root, "xorig", "yorig")?);
    let mut details = Details { pivot, ..Details::default() };
    let mask = root.read("collisionKind", Node::count)?.or(root.read("colkind", Node::count)?);
    if let Some((first, last)) = pair(root, "bbox_left", "bbox_top")?.zip(pair(root, "bbox_right", "bbox_bottom")?)
        && mask.is_none_or(|kind| RECTANGLES.contains(&kind))
    {
        details.boxes.push(("collision".into(), BoxShape::Rect(Rect::at(first, last - first + 1.0))));
    }
    if let Some(guides) = root.read("nineSlice", Node::record)?
        && guides.read("enabled", Node::flag)? == Some(true)
        && let Some((near, far)) = pair(&guides, "left", "top")?.zip(pair(&guides, "right", "bottom")?)
    {
        details.boxes.push(("center".into(), BoxShape::Rect(Rect::at(near, size.as_vec2() - near - far))));
    }
    Ok(details)
}

/// In frames a second.
fn speed(loader: &mut Loader<'_>, timing: &Record<'_>) -> Outcome<f64> {
    let speed = timing.need("playbackSpeed")?.number()?;
    if timing.read("playbackSpeedType", Node::count)? != Some(PER_GAME_FRAME) {
        return Ok(speed);
    }
    let place = timing.place();
    let options = loader.folders.follow(folder_of(place.path()), "../../options/main/options_main.yy");
    let Some((options, _)) = options else { return Ok(speed * DEFAULT_GAME_SPEED) };
    let game_speed = loader.document(&options)?.root().record()?.read("option_game_speed", Node::number)?;
    Ok(speed * game_speed.unwrap_or(DEFAULT_GAME_SPEED))
}

/// Reads when each frame appears, if the sequence says so, and the broadcast messages.
fn read_sequence(sequence: &Record<'_>, by_id: &HashMap<String, usize>, timeline: &mut Timeline) -> Outcome<()> {
    let track = sequence.list("tracks", "")?.first().map(Node::record).transpose()?;
    let mut keys = Vec::new();
    let mut end = 0.0;
    for Keyframe { time, length, channel } in keyframes(track.and_then(|track| track.get("keyframes")))? {
        let id = channel.need("Id")?.record()?.need("name")?;
        let frame = by_id.get(&*id.text()?).ok_or_else(|| id.error("the sprite has no frame with this id"))?;
        keys.push((time, *frame));
        end = f64::max(end, time + length);
    }
    if !keys.is_empty() {
        timeline.keys = keys;
        timeline.length = sequence.read("length", Node::number)?.filter(|&length| length > 0.0).unwrap_or(end);
    }
    for Keyframe { time, channel, .. } in keyframes(sequence.get("events"))? {
        for message in channel.list("Events", "")? {
            timeline.events.push((time, Name::from(&*message.text()?)));
        }
        limits::check_marks(timeline.events.len()).map_err(|error| channel.place().mark(error))?;
    }
    Ok(())
}

struct Keyframe<'a> {
    time: f64,
    length: f64,
    /// What it shows or says.
    channel: Record<'a>,
}

/// The keyframes in a store of them, apart from those that are switched off.
fn keyframes(store: Option<Node<'_>>) -> Outcome<Vec<Keyframe<'_>>> {
    let Some(store) = store else { return Ok(Vec::new()) };
    let mut keyframes = Vec::new();
    for node in store.record()?.list("Keyframes", "")? {
        let key = node.record()?;
        if key.read("Disabled", Node::flag)? != Some(true) {
            let channel = key.need("Channels")?.record()?.need("0")?.record()?;
            let length = key.read("Length", Node::number)?.unwrap_or(1.0);
            keyframes.push(Keyframe { time: key.need("Key")?.number()?, length, channel });
        }
    }
    Ok(keyframes)
}
