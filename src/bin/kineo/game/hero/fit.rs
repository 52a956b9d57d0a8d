//! Scales any sheet to the hero's size, and gives it a body.

use kineo::Move;
use kineo::prelude::*;

/// How large the hero may be.
#[derive(Clone, Copy)]
pub struct Fit {
    /// Taller art is shrunk to about this height, by a whole factor. With `may_grow`, shorter art is enlarged to it.
    pub height: f32,
    pub may_grow: bool,
    /// The largest size of its body.
    pub room: Vec2,
}

pub fn fitted(sheet: &SpriteSheet, Fit { height, may_grow, room }: Fit) -> GameObject2D {
    let start = starting_animation(sheet);
    let mut hero = GameObject2D::new(&start);
    let frame = &start.frames()[0];
    // Whatever its canvas and its pivot, it stands on its lowest pixel.
    let art = frame.opaque_bounds().unwrap_or(Rect::between(Vec2::ZERO, hero.size())).moved(-frame.pivot());
    let scale = match art.height > height {
        true => (art.height / height).round().recip(),
        false if may_grow => (height / art.height.max(height / 64.0)).round(),
        false => 1.0,
    };
    let guess = vec2((art.width * scale / 3.0).round(), art.height * scale * 0.85);
    let size = Body::from_box(&start, "hurt").map_or(guess, |body| body.rect().size() * scale).min(room);
    hero.face(1.0);
    hero.scaled(scale).with_body(Body::new(size.x, size.y).with_offset(0.0, (art.max().y * scale).round()))
}

/// The animation for standing or running, or the first of its unnamed rows. Otherwise the longest, which in an atlas of odds
/// and ends is likeliest to be a character.
fn starting_animation(sheet: &SpriteSheet) -> CSprite {
    let names = sheet.animations().iter().map(CSprite::name);
    let named = [Move::Idle, Move::Run].iter().find_map(|it| it.best_of(names.clone()));
    let name = named.or_else(|| names.clone().find(|name| name.starts_with("row_")));
    let rank = |sprite: &&CSprite| (Some(sprite.name()) == name, sprite.frames().len());
    sheet.animations().iter().rev().max_by_key(rank).map_or_else(|| sheet.into(), CSprite::clone)
}
