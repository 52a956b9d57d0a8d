//! `.sprites`: rectangles in nested folders. A frame's name is its whole path, as `/walk/0`.

use crate::base::geometry::PixelRect;
use crate::import::document::{Node, Record};
use crate::import::find::numbering::split_number;
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::sheet::draft::{Draft, FrameDraft};
use crate::import::{Loader, Outcome};

/// A folder's path is limited, since it is copied into the name of each frame in it.
const MAX_PATH_BYTES: usize = 512;

pub(crate) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let mut draft = Draft::new("darkfunction-xml");
    let image = loader.image_under(root, "name", Fallback::OwnStem)?;
    add_folder(loader, &mut draft, &root.need("definitions")?.record()?, "", &image)?;
    Ok(draft)
}

/// `path` has no slash at its end, so the root folder's is empty.
fn add_folder(loader: &mut Loader<'_>, draft: &mut Draft, dir: &Record<'_>, path: &str, image: &Image) -> Outcome<()> {
    for node in dir.members().iter().filter(|node| node.is_element()) {
        if node.is("dir") {
            if let Some((inner, path)) = loader.recover(folder(node, path))? {
                add_folder(loader, draft, &inner, &path, image)?;
            }
        } else if node.is("spr")
            && let Some(frame) = loader.recover(frame(node, path, image))?
        {
            draft.add_frame(frame)?;
        }
    }
    Ok(())
}

fn folder<'a>(node: &Node<'a>, parent: &str) -> Outcome<(Record<'a>, String)> {
    let record = node.record()?;
    let path = match record.need("name")?.text()?.trim_matches('/') {
        "" => parent.into(),
        name => format!("{parent}/{name}"),
    };
    if path.len() > MAX_PATH_BYTES {
        return Err(node.error(format!("this folder's path is over the limit of {MAX_PATH_BYTES} bytes")));
    }
    Ok((record, path))
}

fn frame(node: &Node<'_>, folder: &str, image: &Image) -> Outcome<FrameDraft> {
    let record = node.record()?;
    let count = |key| record.need(key)?.count();
    let area = PixelRect::new(count("x")?, count("y")?, count("w")?, count("h")?);
    let path = format!("{folder}/{}", record.need("name")?.text()?);
    // A game asks for `walk`, not `/walk`.
    let (animation, number) = split_number(&path[1..]).unwrap_or((&path[1..], 0));
    let sequence = Some((animation.into(), number));
    Ok(FrameDraft { sequence, ..FrameDraft::new(path, image, area, node.place()) })
}
