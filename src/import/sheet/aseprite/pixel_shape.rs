//! Stretches the frames of a sprite whose pixels are not square, so that they look as they do in the editor.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{UVec2, uvec2};

use crate::base::picture::Picture;
use crate::import::image::Image;
use crate::import::sheet::draft::FrameDraft;
use crate::import::{Outcome, limits};

/// How many square pixels, across and down, show one pixel of that ratio. Old files have zeros, for square pixels.
pub(super) fn from_ratio(across: u8, down: u8) -> UVec2 {
    let ratio = uvec2(across.into(), down.into());
    let divisor = (1..=ratio.min_element()).rfind(|&divisor| ratio % divisor == UVec2::ZERO);
    divisor.map_or(UVec2::ONE, |divisor| ratio / divisor)
}

/// Stretches the pixels of frames that are each a whole image.
pub(super) fn stretch(frames: &mut [FrameDraft], shape: UVec2) -> Outcome<()> {
    // By the identity of the old image, which is kept so that no new one takes its identity.
    let mut stretched: HashMap<usize, (Image, Image)> = HashMap::new();
    for frame in frames {
        let old = frame.image.clone();
        let size = old.size() * shape;
        if let Entry::Vacant(entry) = stretched.entry(old.identity()) {
            limits::check_memory_for(size, 4).map_err(|error| frame.place.mark(error))?;
            let pixels = old.pixels()?;
            let picture = Picture::from_fn(size.x, size.y, |x, y| pixels.pixel(x / shape.x, y / shape.y));
            entry.insert((old.clone(), Image::from_picture(old.path(), picture)));
        }
        frame.image = stretched[&old.identity()].1.clone();
        frame.area.width = size.x;
        frame.area.height = size.y;
        frame.canvas *= shape;
        frame.offset *= shape.as_ivec2();
    }
    Ok(())
}
