//! The scene as one would write it by hand: a list kept sorted, and `draw_texture_ex` from one texture.

use std::cmp::Reverse;

use macroquad::prelude::*;

use crate::harness::Side;
use crate::scene::{self, CELL, FRAME_TIME, FRAMES, TICK};

struct Sprite {
    index: u32,
    position: Vec2,
    velocity: Vec2,
    z: i32,
    nanos: u32,
}

pub struct Plain {
    sprites: Vec<Sprite>,
    texture: Texture2D,
    frame: u32,
}

impl Plain {
    pub fn new(count: usize) -> Self {
        let sprites = (0..).zip(scene::starts(count)).map(|(index, start)| {
            let scene::Start { position, velocity, z, time } = start;
            Sprite { index, position, velocity, z, nanos: time.subsec_nanos() }
        });
        let strip = scene::strip();
        let texture = Texture2D::from_rgba8(strip.width() as u16, CELL as u16, bytemuck::cast_slice(strip.pixels()));
        texture.set_filter(FilterMode::Nearest);
        Self { sprites: sprites.collect(), texture, frame: 0 }
    }

    /// Stops each sprite at one of those positions. Gives how many would not have been there after the next frame.
    pub fn stop_at(&mut self, positions: &[Vec2]) -> usize {
        let mut strays = 0;
        for sprite in &mut self.sprites {
            scene::think(sprite.index, self.frame + 1, sprite.position, &mut sprite.velocity, &mut sprite.z);
            let (own, given) =
                (sprite.position + sprite.velocity * TICK.as_secs_f32(), positions[sprite.index as usize]);
            strays += usize::from(!own.abs_diff_eq(given, 0.05));
            sprite.position = given;
            sprite.velocity = Vec2::ZERO;
        }
        strays
    }
}

impl Side for Plain {
    fn prepare(&mut self) {
        let (seconds, frame_nanos) = (TICK.as_secs_f32(), FRAME_TIME.subsec_nanos());
        self.frame += 1;
        for sprite in &mut self.sprites {
            scene::think(sprite.index, self.frame, sprite.position, &mut sprite.velocity, &mut sprite.z);
            sprite.position += sprite.velocity * seconds;
            sprite.nanos = (sprite.nanos + TICK.subsec_nanos()) % (frame_nanos * FRAMES);
        }
        self.sprites.sort_by_key(|sprite| (Reverse(sprite.z), sprite.index));
        for sprite in &self.sprites {
            let source = Rect::new((sprite.nanos / frame_nanos * CELL) as f32, 0.0, CELL as f32, CELL as f32);
            let [x, y] = sprite.position.to_array().map(|value| (f64::from(value) + 0.5) as i32 as f32);
            draw_texture_ex(
                &self.texture,
                x,
                y,
                WHITE,
                DrawTextureParams { source: Some(source), ..Default::default() },
            );
        }
    }

    fn flush(&mut self) {
        // Changing the camera draws what has been gathered.
        set_default_camera();
    }
}
