//! Quads to pixels, and pixels to PNG and GIF, with no display.

mod png;
