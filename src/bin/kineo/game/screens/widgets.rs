//! The size of the screen, and the colours and text that the HUD and its captions are made of.

use kineo::IntoText;
use kineo::prelude::*;
use kineo::ui::Transition;

pub const WIDTH: u32 = 320;
pub const HEIGHT: u32 = 180;
pub const INK: Color = Color::hex(0x2a1d35);
pub const CREAM: Color = Color::hex(0xfff1d2);
pub const GOLD: Color = Color::hex(0xffd95a);
pub const MIDDLE: f32 = WIDTH as f32 / 2.0;

/// Z-indices, behind and in front of the menus.
pub const HUD: i32 = -100;
const NOTICE: i32 = -30_000;

/// Text that can be read on any background.
pub fn outlined_text(text: impl IntoText) -> GameObject2D {
    GameObject2D::text(text).outlined(INK).tinted(CREAM)
}

/// Centred text that is removed with the level. `y` is its bottom edge, on a screen of `WIDTH` by `HEIGHT`.
pub fn caption(world: &mut World, text: impl IntoText, y: f32) -> Id {
    let scale = (world.view.width() / WIDTH) as f32;
    let caption = outlined_text(text).anchored(0.5, 1.0).at(MIDDLE * scale, y * scale).scaled(scale);
    world.spawn(caption.with_z_index(HUD).fixed_to_screen().tagged("level"))
}

pub fn block(color: Color, area: Rect, z: i32) -> GameObject2D {
    GameObject2D::rectangle(area.width, area.height)
        .anchored(0.0, 0.0)
        .at(area.x, area.y)
        .tinted(color)
        .with_z_index(z)
        .fixed_to_screen()
}

/// Hides a change of level.
pub fn wipe() -> Transition {
    Transition::wipe(0.268).with_color(INK)
}

/// Shows a line along the top of the screen for a few seconds, in place of any earlier one.
pub fn notice(world: &mut World, text: impl IntoText) {
    if let Some(earlier) = world.find("notice") {
        world.despawn(earlier);
    }
    let notice = world.spawn(GameObject2D::group().fixed_to_screen().named("notice"));
    let bar = block(INK, Rect::new(0.0, 0.0, WIDTH as f32, 14.0), NOTICE);
    for part in [bar, outlined_text(text).anchored(0.5, 0.5).at(MIDDLE, 8.0).with_z_index(NOTICE)] {
        let part = world.spawn(part);
        world.attempt(|world| world.join(part, notice));
    }
    world.attach(notice, Action::to("alpha", 0.0, 0.5).after(3.5).then(Action::despawn()));
}
