//! A bat wakes as the hero nears, and swoops through where it stood, to hover on the other side.

use kineo::prelude::*;

use super::foe::{self, set_script};
use super::moves::{face_hero, to_hero};

const SIGHT: Vec2 = vec2(84.0, 110.0);
const SPEED: f32 = 115.0;
/// It aims this far above the hero's feet.
const AIM: f32 = 14.0;
const HOVER: f32 = 0.9;

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let bat = foe::spawn(world, placed, GameObject2D::new(world.sheet("bat")?).playing("hang"), 1);
    let wake = Action::wait_until(sees_hero).then(face_hero()).then(Action::play_to_end("windup"));
    set_script(world, bat, wake.then(Action::call(swoop)));
    Ok(())
}

fn sees_hero(me: Id, world: &World) -> bool {
    let to_hero = to_hero(me, world);
    to_hero.abs().cmplt(SIGHT).all() && to_hero.y > 0.0
}

fn swoop(me: Id, world: &mut World) {
    let from = world[me].position;
    let dive = to_hero(me, world).clamp(-SIGHT, SIGHT) - vec2(0.0, AIM);
    // Even from straight above, it comes up well to one side.
    let across = dive.x + dive.x.signum() * dive.x.abs().max(40.0);
    let path = Curve::catmull_rom([from, from + dive, from + vec2(across, 0.0)]);
    let script = Action::sequence([
        face_hero().then(Action::along("position", &path, path.length() / SPEED).eased(Ease::InOutSine)),
        face_hero().then(Action::wait(HOVER)).then(Action::wait_until(sees_hero)),
        // A lift of the wings, and a shriek, warn of the next.
        Action::emit("wake", 0.0).then(Action::by("y", -6.0, 0.15).eased(Ease::OutQuad).back_and_forth()),
        Action::call(swoop),
    ]);
    set_script(world, me, script);
}
