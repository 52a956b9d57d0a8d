//! What of an object is in the state hash.

use super::{Content, Extras, Figure, GameObject2D};
use crate::base::digest::{Digest, StateHasher, digest_fields};

impl Digest for GameObject2D {
    fn digest(&self, hasher: &mut StateHasher) {
        let Self { position, velocity, scale, rotation, z_index, tint, playhead, id, extras, .. } = self;
        let flags = [self.flip_x, self.flip_y, self.visible, self.collidable, self.fixed_to_screen];
        hasher.add(&(id, flags.iter().fold(0, |bits, &flag| bits << 1 | u8::from(flag)), tint));
        hasher.add(&(position, self.remainder(), velocity));
        hasher.add(&(scale, rotation, z_index));
        hasher.add(&(playhead, extras));
    }
}

digest_fields!(Extras: body, fitted_box, box_masks, variables, joint, name, tags, figure, flash, outline, backdrop, heading, precise;
    except coasting, sweep_start, data);

digest_fields!(Figure: content, anchor);

digest_fields!(crate::model::level::Backdrop: parallax, centered_on, repeat);

impl Digest for Content {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Text(text) => hasher.add(&(0, text.as_str())),
            Self::Rectangle(size) => hasher.add(&(1, size)),
            Self::Stamp(stamp) => hasher.add(&(2, &stamp.tile)),
            Self::Tiles(tiles) => hasher.add(&(3, tiles)),
            Self::Particles(emitter) => hasher.add(&(4, emitter)),
        }
    }
}
