//! The darkFunction Editor's two files: `.sprites` names rectangles, and `.anim` arranges them in cells.

mod anim;
mod cell;
mod sprites;

pub(super) use anim::read as read_animations;
pub(super) use sprites::read as read_sprites;
