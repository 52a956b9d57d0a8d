//! Tab shows each of the hero's animations in turn, for looking over a sheet of your own.

use kineo::prelude::*;

use crate::game::screens::widgets::caption;

#[derive(Clone)]
struct AnimationBrowser {
    caption: Id,
    picked: Option<usize>,
}

pub fn attach(world: &mut World, hero: Id) {
    world.input.bind("browse", Key::Tab);
    let caption = caption(world, "", 166.0);
    // It lasts as long as the hero, who may outlive a level.
    world[caption].set_tag("level", false);
    world.attach(hero, AnimationBrowser { caption, picked: None });
}

impl Behavior for AnimationBrowser {
    /// It runs after the controller and `HeroAnimation`, which would otherwise replace the state that it plays.
    fn priority(&self) -> i32 {
        2
    }

    fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
        let Some(playhead) = world[me].playhead() else { return };
        let count = playhead.states().count();
        if world.input.pressed("browse") {
            self.picked = Some(self.picked.map_or(0, |index| (index + 1) % count));
        }
        let Some((index, state)) = self.picked.and_then(|it| Some((it, playhead.states().nth(it)?.to_owned()))) else {
            return;
        };
        world[me].play(&state);
        world[self.caption].set_text(format!("{}/{count}  {state}", index + 1));
    }

    /// Any other key gives the controller its hero back.
    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        if matches!(event, Event::Pressed(action) if action != "browse") && self.picked.take().is_some() {
            if let Some(playhead) = world[me].playhead_mut() {
                playhead.finish();
            }
            world[self.caption].set_text("");
        }
    }
}
