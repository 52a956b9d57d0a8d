//! The pause menu.

use kineo::Text;
use kineo::prelude::*;
use kineo::ui::{Menu, Widget};

use crate::game::progress::{Phase, progress};
use crate::game::{flow, sounds};

/// Opens it at a press, and when the player or their gamepad goes away.
pub fn register(world: &mut World) {
    world.input.rebind("pause", [Key::P, Key::Escape]);
    world.input.bind("pause", PadButton::Start);
    world.on_event(Id::WORLD, |_, world, event| match event {
        Event::Pressed(action) if action == "pause" => open(world),
        Event::FocusLost => open(world),
        Event::PadLeft(pad) if *pad == world.input.last_device() => open(world),
        _ => {}
    });
}

fn open(world: &mut World) {
    if world.frozen || progress(world).phase != Phase::Playing {
        return;
    }
    sounds::play_cue(world, "pause");
    let menu = Menu::new([
        Widget::heading(Text::translated("paused")),
        Widget::button(Text::translated("resume"), |_| ()).closing(),
        Widget::button(Text::translated("retry"), flow::respawn).closing(),
        Widget::button(Text::translated("options"), |world| Menu::options(world).open(world)),
        Widget::button(Text::translated("save-and-quit"), World::quit),
    ]);
    menu.pausing().open(world);
}
