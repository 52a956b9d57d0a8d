//! All that is drawn over the level. Objects that are fixed to the screen go on while the world is frozen.

pub mod banner;
pub mod boss_bar;
pub mod ending;
mod hud;
mod pause;
pub mod title;
pub mod wipe;

use kineo::prelude::*;

use super::{HEIGHT, WIDTH};

const INK: Color = Color::hex(0x2a1d35);
const CREAM: Color = Color::hex(0xfff1d2);
const GOLD: Color = Color::hex(0xffd95a);
const MIDDLE: f32 = WIDTH as f32 / 2.0;

/// Z-indices, far to near.
const HUD: i32 = -100;
const PANEL: i32 = -110;
const ON_PANEL: i32 = -120;
const WIPE: i32 = -200;

/// What is there for the whole game.
pub(super) fn spawn(world: &mut World) -> kineo::Result {
    world.input.bind("quit", Key::Escape);
    world.input.bind("confirm", Key::Enter);
    pause::spawn(world);
    hud::spawn(world)
}

/// Text that can be read on any background.
pub(super) fn words(text: &str) -> GameObject2D {
    GameObject2D::text(text).outlined(INK).tinted(CREAM)
}

/// Words in the middle of the screen that go with the level, with their foot at `y` of a picture of the usual size.
pub fn caption(world: &mut World, text: &str, y: f32) -> Id {
    let scale = (world.view.width() / WIDTH) as f32;
    let caption = words(text).anchored(0.5, 1.0).at(MIDDLE * scale, y * scale).scaled(scale);
    world.spawn(caption.with_z_index(HUD).fixed_to_screen().tagged("level"))
}

fn block(color: Color, area: Rect, z: i32) -> GameObject2D {
    GameObject2D::rectangle(area.width, area.height)
        .anchored(0.0, 0.0)
        .at(area.x, area.y)
        .tinted(color)
        .with_z_index(z)
        .fixed_to_screen()
}

/// Darkens the game, and puts a framed box of that size in the middle of the screen. All its parts get the tag.
fn panel(world: &mut World, size: Vec2, tag: &str) -> Rect {
    let screen = Rect::between(Vec2::ZERO, vec2(WIDTH as f32, HEIGHT as f32));
    let inside = Rect::between(screen.center() - size / 2.0, screen.center() + size / 2.0);
    let frame = [(INK, 3.0), (Color::hex(0xd5a163), 2.0), (Color::hex(0x7d4a3b), 1.0), (INK, 0.0)];
    world.spawn(block(INK.with_alpha(130), screen, PANEL).tagged(tag));
    for (color, margin) in frame {
        world.spawn(block(color, inside.grown(margin), PANEL).tagged(tag));
    }
    inside
}

/// Words on a panel. `align` is 0 for their left end at `at`, and 1 for their right.
fn label(world: &mut World, text: &str, at: Vec2, align: f32, tag: &str) -> Id {
    world.spawn(words(text).anchored(align, 0.5).at(at.x, at.y).with_z_index(ON_PANEL).fixed_to_screen().tagged(tag))
}

fn heading(world: &mut World, text: &str, panel: Rect, tag: &str) {
    let heading = label(world, text, vec2(MIDDLE, panel.y + 17.0), 0.5, tag);
    (world[heading].scale, world[heading].tint) = (Vec2::splat(2.0), GOLD);
}

fn blink() -> Action {
    Action::set("visible", 0.0).after(0.7).then(Action::set("visible", 1.0).after(0.3)).forever()
}

fn is_confirmed(world: &World) -> bool {
    ["confirm", "jump", "attack"].into_iter().any(|action| world.input.pressed(action))
}
