//! What all foes share: health, being struck, and walking without falling off. Each kind's mind is an [`Action`].

mod bat;
mod boar;
mod king;
mod slime;

use kineo::prelude::*;

use super::progress::{Claim, progress_mut};
use super::{effects, hero, sounds};

/// The name of the action that a foe lives by, which a blow may interrupt.
const MIND: &str = "mind";
/// One blow cannot land twice within this.
const REELING: Duration = Duration::from_millis(300);
/// A foe keeps still, and silent, until the view is this near.
const WAKING_MARGIN: f32 = 48.0;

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

fn is_near_view(me: Id, world: &World) -> bool {
    world.view.bounds().grown(WAKING_MARGIN).contains(world[me].position)
}

/// From its feet to the hero's.
fn to_hero(me: Id, world: &World) -> Vec2 {
    hero::place(world).map_or(Vec2::MAX, |hero| hero - world[me].position)
}

/// −1 or 1.
fn facing(foe: &GameObject2D) -> f32 {
    if foe.flip_x { -1.0 } else { 1.0 }
}

fn face_hero() -> Action {
    Action::call(|me, world| world[me].flip_x = to_hero(me, world).x < 0.0)
}

fn halt() -> Action {
    Action::set("velocity_x", 0.0)
}

fn is_standing(me: Id, world: &World) -> bool {
    world[me].body().is_some_and(Body::on_ground) && world[me].velocity.y >= 0.0
}

/// Shows `jump` and then `fall` until it is on the ground again.
fn flight() -> Action {
    let rise = Action::play("jump").then(Action::wait_until(|me, world| world[me].velocity.y >= 0.0));
    rise.then(Action::play("fall")).then(Action::wait_until(is_standing)).then(halt())
}

fn is_at_wall(me: Id, world: &World) -> bool {
    world[me].body().is_some_and(|body| if world[me].flip_x { body.on_left_wall() } else { body.on_right_wall() })
}

/// Whether there is no ground that far ahead of its feet.
fn is_drop_at(me: Id, world: &World, ahead: f32) -> bool {
    let from = world[me].position + vec2(facing(&world[me]) * ahead, -12.0);
    world.cast(from, vec2(0.0, 26.0), &["solid", "one_way"]).is_none()
}

fn is_at_ledge(me: Id, world: &World) -> bool {
    is_standing(me, world) && is_drop_at(me, world, world[me].body().map_or(0.0, |body| body.rect().width / 2.0))
}

/// Walks to and fro between walls and ledges, for ever.
fn patrol(speed: f32) -> Action {
    Action::play("walk").then(Action::task(move |me, world, _| {
        let is_awake = is_near_view(me, world);
        world[me].flip_x ^= is_awake && (is_at_wall(me, world) || is_at_ledge(me, world));
        world[me].velocity.x = if is_awake { facing(&world[me]) * speed } else { 0.0 };
        Task::Continue
    }))
}
