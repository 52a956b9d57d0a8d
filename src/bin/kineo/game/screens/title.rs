//! The title, over the first level. Any action starts the game, and is its first move.

use kineo::prelude::*;

use super::banner;
use super::widgets::{HUD, MIDDLE, blink, caption};
use crate::game::progress::{Phase, progress_mut};
use crate::game::{hero, level};

pub fn show(world: &mut World) -> kineo::Result {
    world.play_music("title");
    let logo = GameObject2D::new(world.sheet("hud")?.animation("logo")?).at(MIDDLE, 42.0);
    let logo = world.spawn(logo.with_z_index(HUD).fixed_to_screen().tagged("level"));
    let prompt = caption(world, "Press Space", 150.0);
    let keys = caption(world, "←→ run    Space jump    X attack    C dash    P pause", 176.0);
    world.attach(prompt, blink());
    let sit = Action::call(|me, world| hero::pose(&mut world[me], "sit"));
    let sitting = world.find("hero").map(|hero| world.attach(hero, sit.after(0.5)));

    let start = Action::call(move |_, world| {
        if world.input.pressed("quit") {
            return world.quit();
        }
        progress_mut(world).phase = Phase::Playing;
        level::play_music(world);
        banner::show(world);
        if let Some(sitting) = sitting {
            world.detach(sitting);
        }
        world.despawn(prompt);
        world.despawn(keys);
    });
    let is_pressed = |_, world: &World| world.input.bindings().any(|(action, _)| world.input.pressed(action));
    let leave = Action::to("y", -40.0, 0.45).eased(Ease::InBack).then(Action::despawn());
    world.attach(logo, Action::wait_until(is_pressed).then(start).then(leave));
    Ok(())
}
