//! Adds one skeleton: copies its files as they are, and writes a sidecar that gives it its name in the game.

use std::path::Path;

use kineo::{CSprite, Rect, SpriteSheet};
use serde_json::json;

use super::character::{BODY_BOX, TALLEST_BODY, note_on_size};
use super::download::Download;
use super::staging::{Stage, absolute};
use crate::console::{count, printable};

/// Returns the lines that say what was done.
pub fn add(
    stage: &mut Stage,
    name: &str,
    sheet: &SpriteSheet,
    download: &Download,
    faces_left: bool,
) -> kineo::Result<Vec<String>> {
    let files = sheet.files().iter().map(|file| download.on_disk(file));
    let shared = stage.copy_tree(files, &Path::new("sprites").join(name))?;
    let own = absolute(&download.on_disk(sheet.path()))?;
    let source = Path::new(name).join(own.strip_prefix(&shared).unwrap_or(&own)).to_string_lossy().replace('\\', "/");

    let mut members = vec![format!(r#""source": {}"#, json!(source))];
    members.extend(faces_left.then(|| r#""faces": "left""#.into()));
    let mut lines = vec![format!("A skeleton with {}.", count(sheet.animations().len(), "animation"))];
    lines.push(printable(&Vec::from_iter(sheet.animations().iter().map(CSprite::name)).join(", ")));
    if let Some(Rect { x, y, width, height }) = body_for(sheet) {
        let body = format!(r#"{{ "name": "{BODY_BOX}", "x": {x}, "y": {y}, "width": {width}, "height": {height} }}"#);
        members.push(format!(r#""boxes": [{body}]"#));
        lines.push(format!("Its body is the new box `{BODY_BOX}`, of {width}×{height} pixels."));
        lines.extend((height > TALLEST_BODY).then(|| note_on_size(Rect::new(x, y, width, height))));
    }
    let text = format!("{{\n  \"version\": 1,\n  {}\n}}\n", members.join(",\n  "));
    stage.write(Path::new(&format!("sprites/{name}.json")), text.as_bytes())?;
    lines.extend(sheet.warnings().iter().map(|guess| format!("Note: {}.", printable(guess.message()))));
    lines.push(format!("Use it: world.spawn(GameObject2D::new(world.sheet({name:?})?));"));
    Ok(lines)
}

/// A box over the middle of the standing figure, counted from its origin, unless it has one for its body already.
fn body_for(sheet: &SpriteSheet) -> Option<Rect> {
    let standing = CSprite::from(sheet);
    let frame = standing.frames().first().filter(|frame| frame.boxes().iter().all(|it| it.name != BODY_BOX))?;
    let art = frame.opaque_bounds()?.moved(-frame.pivot());
    let width = (art.width / 2.0).ceil();
    Some(Rect::new((art.center().x - width / 2.0).round(), art.y, width, art.height))
}
