//! A character to talk to, from `assets/dialogue/owl.yarn`. Walk up to the owl and press up. Attack changes the language.

use kineo::prelude::*;
use kineo::ui::Dialogue;

fn main() -> kineo::Result {
    App::new("Dialogue", 320, 180).with_flags().run(|world| {
        for kind in ["coin", "slime"] {
            world.set_factory(kind, |_, _| Ok(()));
        }
        world.enter(&world.level("assets/levels/glade.tmx")?)?;
        world.view.look_at(vec2(160.0, 230.0));
        world.input.set_touch_controls(&["jump", "attack"]);
        let fox = GameObject2D::new(world.sheet("hero")?).at(40.0, 240.0).with_body(Body::new(10.0, 20.0));
        let fox = world.spawn(fox.named("hero"));
        world.attach(fox, Platformer::default());

        let owl = world.spawn(GameObject2D::new(world.sheet("owl")?).at(110.0, 240.0).with_z_index(1));
        world[owl].flip_x = true;
        world.attach(owl, Dialogue::new("Owl").offered_to("hero"));
        // The line `<<give_coins 5>>` of the dialogue comes as an event.
        world.on_event(owl, |me, world, event| match event {
            Event::Game { name, .. } if name == "give_coins" => {
                world.play_sound("coin");
                world.attach(me, Action::by("y", -8.0, 0.15).eased(Ease::OutQuad).back_and_forth());
            }
            Event::Pressed(action) if action == "attack" => {
                world.set_language(if world.language() == "en" { "fr" } else { "en" });
            }
            _ => {}
        });
        Ok(())
    })
}
