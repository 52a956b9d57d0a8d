//! The owl, who plays the node of `assets/dialogue/` that its property `node` names.

use kineo::prelude::*;
use kineo::ui::Dialogue;

use crate::game::progress::{progress, progress_mut};
use crate::game::sounds;

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let owl = world.spawn(GameObject2D::new(world.sheet("owl")?).at(placed.feet().x, placed.feet().y).with_z_index(1));
    let node = placed.properties.text("node").unwrap_or("Owl");
    world.attach(owl, Dialogue::new(node).pausing().offered_to("hero"));
    world.each_step(owl, |me, world, _| {
        world.story.set("coins", progress(world).coins);
        world[me].flip_x = world.find("hero").is_some_and(|hero| world[hero].position.x < world[me].position.x);
    });
    world.on_event(owl, |_, world, event| {
        if let Event::Game { name, value, .. } = event
            && name == "give_coins"
        {
            progress_mut(world).coins += *value as u32;
            sounds::play_cue(world, "coin");
        }
    });
    Ok(())
}
