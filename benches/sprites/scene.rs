//! The scene that both sides play: 16×16 sprites bouncing in 640×360, with 1,024 depths, of which 1% change a frame.

use std::time::Duration;

use kineo::{Color, Picture, Vec2, vec2};

pub const WIDTH: u32 = 640;
pub const HEIGHT: u32 = 360;
pub const CELL: u32 = 16;
pub const FRAMES: u32 = 8;
pub const FRAME_TIME: Duration = Duration::from_millis(100);
pub const TICK: Duration = Duration::from_nanos(16_666_667);
const DEPTHS: u32 = 1024;

pub struct Start {
    pub position: Vec2,
    pub velocity: Vec2,
    pub z: i32,
    /// How far into its animation it is.
    pub time: Duration,
}

pub fn starts(count: usize) -> impl Iterator<Item = Start> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..count).map(move |_| Start {
        position: vec2(random.f32() * 620.0 + 4.0, random.f32() * 340.0 + 4.0),
        velocity: vec2(random.f32() - 0.5, random.f32() - 0.5) * 120.0,
        z: random.u32(..DEPTHS) as i32,
        time: Duration::from_millis(random.u64(..800)),
    })
}

/// A strip of discs, each of its own size and colour.
pub fn strip() -> Picture {
    Picture::from_fn(CELL * FRAMES, CELL, |x, y| {
        let (frame, from_centre) = (x / CELL, vec2((x % CELL) as f32, y as f32) - 7.5);
        let is_inside = from_centre.length() < 4.5 + frame as f32 / 2.0;
        if is_inside { Color::rgb(30 * frame as u8, 15 * y as u8, 255 - 2 * x as u8) } else { Color::CLEAR }
    })
}

/// The game's own logic for one sprite in one frame.
#[inline]
pub fn think(index: u32, frame: u32, position: Vec2, velocity: &mut Vec2, z: &mut i32) {
    if position.x < 2.0 || position.x > (WIDTH - CELL) as f32 {
        velocity.x = velocity.x.copysign(100.0 - position.x);
    }
    if position.y < 2.0 || position.y > (HEIGHT - CELL) as f32 {
        velocity.y = velocity.y.copysign(100.0 - position.y);
    }
    if (index + frame).is_multiple_of(100) {
        *z = (((index ^ frame).wrapping_mul(2_654_435_761) >> 16) % DEPTHS) as i32;
    }
}
