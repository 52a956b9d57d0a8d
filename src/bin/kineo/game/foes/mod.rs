//! What all foes share: health, and being struck. Each kind's mind is an [`Action`].

mod bat;
mod boar;
mod king;
mod moves;
mod slime;

use kineo::prelude::*;

use super::progress::{Claim, progress_mut};
use super::{effects, sounds};

/// The name of the action that a foe lives by, which a blow may interrupt.
const MIND: &str = "mind";
/// One blow cannot land twice within this.
const REELING: Duration = Duration::from_millis(300);

pub fn register(world: &mut World) {
    world.set_factory("slime", slime::spawn);
    world.set_factory("boar", boar::spawn);
    world.set_factory("bat", bat::spawn);
    world.set_factory("king", king::spawn);
}

/// A foe's data.
#[derive(Clone)]
pub struct Foe {
    pub health: u32,
    /// Blows glance off it.
    is_armoured: bool,
    claim: Claim,
    /// The world's time until which it is safe.
    reels_until: Duration,
}

/// Spawns a foe that faces left. After a blow it hears `struck`, with the way that it was hit as the value, or `slain`.
fn spawn(world: &mut World, placed: &LevelObject, mut foe: GameObject2D, health: u32) -> Id {
    (foe.position, foe.flip_x) = (placed.feet(), true);
    let data = Foe { health, is_armoured: false, claim: Claim::of(world, placed), reels_until: Duration::ZERO };
    world.spawn(foe.with_z_index(1).with_data(data))
}

/// What came of a blow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blow {
    Missed,
    Glanced,
    Landed,
}

/// Takes one from a foe's health, if it can be hurt just now.
pub fn strike(world: &mut World, foe: Id, by: Id) -> Blow {
    let now = world.time();
    let Some(object) = world.get_mut(foe) else { return Blow::Missed };
    let middle = object.find_box("hurt").map_or(object.position, |hurt| hurt.center());
    let Some(data) = object.data_mut::<Foe>().filter(|it| it.health > 0 && it.reels_until <= now) else {
        return Blow::Missed;
    };
    (data.health, data.reels_until) = (data.health - u32::from(!data.is_armoured), now + REELING);
    let (is_slain, is_armoured, claim) = (data.health == 0, data.is_armoured, data.claim.clone());

    let way = (middle.x - world[by].position.x).signum();
    let spot = vec2(middle.x + (world[by].position.x - middle.x) * 0.4, middle.y);
    effects::sparks(world, spot, 6);
    if is_armoured {
        sounds::cue(world, "clink");
        return Blow::Glanced;
    }
    effects::burst(world, "hit", spot);
    effects::flash(world, foe);
    sounds::cue(world, "hit");
    world.hit_stop(if is_slain { 0.08 } else { 0.05 });
    world.view.shake(2.0, 0.15);
    if is_slain {
        let progress = progress_mut(world);
        progress.foes += u32::from(progress.claim(&claim));
        world[foe].velocity = vec2(way * 40.0, -90.0);
        world[foe].play("die");
        think(
            world,
            foe,
            Action::play_to_end("die").then(Action::emit("slain", way)).then(vanish(middle - world[foe].position)),
        );
    } else {
        world.emit(Event::game(foe, "struck", way));
    }
    Blow::Landed
}

/// In a puff, that far from its position.
fn vanish(offset: Vec2) -> Action {
    let puff = Action::call(move |me, world| _ = effects::burst(world, "poof", world[me].position + offset));
    puff.then(Action::emit("poof", 0.0)).then(Action::despawn())
}

/// Replaces what a foe is doing.
fn think(world: &mut World, me: Id, mind: Action) {
    world.detach_named(me, MIND);
    world.attach(me, mind.named(MIND));
}

/// Has it do something else after each blow that it survives.
fn when_struck(world: &mut World, foe: Id, react: fn(Id, &mut World, f32)) {
    world.on_event(foe, move |me, world, event| match event {
        Event::Game { name, value, .. } if name == "struck" => react(me, world, *value),
        _ => {}
    });
}
