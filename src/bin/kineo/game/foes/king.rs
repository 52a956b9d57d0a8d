//! The toad king. Each of his three attacks begins with frames that tell which is coming, and only when a leap has
//! left him dizzy does his armour let a blow through.

use kineo::prelude::*;

use super::foe::{self, Foe, set_script, vanish};
use super::moves::{face_hero, facing, flight, to_hero};
use crate::game::screens::boss_bar;
use crate::game::things::trophy;
use crate::game::{effects, sounds};

const HEALTH: u32 = 10;
/// The duel begins when the hero is this near.
const SIGHT: f32 = 190.0;
const MACE_REACH: f32 = 72.0;
const LEAP_SECONDS: f32 = 0.85;
const LONGEST_LEAP: f32 = 200.0;
/// With half his health gone he is this much quicker.
const RAGE: f32 = 1.3;
/// The speed of the animation `dizzy`, in a rage or not.
const DIZZY_RATE: f32 = 0.7;
const WAVE_SPEED: f32 = 125.0;
/// The starting velocity of each glob that he spits. The last comes only in a rage.
const GLOBS: [Vec2; 3] = [vec2(80.0, -240.0), vec2(175.0, -215.0), vec2(120.0, -330.0)];

pub fn spawn(world: &mut World, placed: &LevelObject) -> kineo::Result {
    let sheet = world.sheet("king")?;
    let king = GameObject2D::new(&sheet).with_body(Body::from_box(&sheet, "harm")?.with_friction(1.0));
    let king = foe::spawn(world, placed, king, HEALTH);
    let challenge = Action::call(|me, world| {
        sounds::play_cue(world, "duel");
        sounds::play_cue(world, "roar");
        world.play_music("boss");
        world.view.shake(2.0, 0.8);
        world.attempt(|world| boss_bar::show(world, move |world| health(me, world) as f32 / HEALTH as f32));
    });
    let waiting = Action::wait_until(|me, world| to_hero(me, world).length() < SIGHT);
    set_script(
        world,
        king,
        set_armour(true).then(waiting).then(challenge).then(Action::wait(1.0)).then(next_attack(0)),
    );

    let wave = sheet.animation("wave")?;
    let glob = sheet.animation("glob")?;
    let home = placed.feet();
    world.on_event(king, move |me, world, event| {
        let (Event::Frame { name, .. } | Event::Game { name, .. }) = event else { return };
        let feet = world[me].position;
        let direction = facing(&world[me]);
        match name.as_str() {
            "quake" => {
                world.view.shake(5.0, 0.4);
                for direction in [-1.0, 1.0] {
                    launch(world, &wave, feet, vec2(direction * WAVE_SPEED, 0.0));
                }
            }
            "spit" => {
                let mouth = world[me].point("mouth").unwrap_or(feet);
                for velocity in &GLOBS[..GLOBS.len() - usize::from(!is_enraged(me, world))] {
                    launch(world, &glob, mouth, *velocity * vec2(direction, 1.0));
                }
            }
            "roar" if health(me, world) == 0 => {
                for missile in world.tagged("missile") {
                    world.despawn(missile);
                }
                world.stop_music();
                if let Some(playhead) = world[me].playhead_mut() {
                    playhead.set_rate(1.0);
                }
                world.view.shake(3.0, 1.2);
            }
            "slain" => _ = world.attempt(|world| trophy::drop_at(world, home.lerp(feet, 0.5))),
            _ => {}
        }
    });
    Ok(())
}

fn health(me: Id, world: &World) -> u32 {
    world.get(me).and_then(GameObject2D::data::<Foe>).map_or(0, |foe| foe.health)
}

fn is_enraged(me: Id, world: &World) -> bool {
    health(me, world) <= HEALTH / 2
}

/// Chooses his next attack, and the one after that when it has ended.
fn next_attack(count: u32) -> Action {
    Action::call(move |me, world| {
        let attack = match count % 3 {
            1 => leap(),
            _ if to_hero(me, world).x.abs() < MACE_REACH => Action::play_to_end("swing"),
            _ => Action::play_to_end("spit"),
        };
        let pace = Action::set("animation_speed", if is_enraged(me, world) { RAGE } else { 1.0 });
        let rest = Action::play("idle").then(Action::wait(0.3));
        set_script(world, me, Action::sequence([pace, face_hero(), attack, rest, next_attack(count + 1)]));
    })
}

fn leap() -> Action {
    let take_off = Action::call(|me, world| {
        let distance = to_hero(me, world).x.clamp(-LONGEST_LEAP, LONGEST_LEAP);
        world[me].velocity = vec2(distance / LEAP_SECONDS, world.gravity.y * LEAP_SECONDS / -2.0);
    });
    let dizzy = Action::set("animation_speed", DIZZY_RATE).then(Action::play_to_end("dizzy"));
    Action::sequence([
        Action::play_to_end("windup"),
        take_off,
        flight(),
        Action::play_to_end("land"),
        set_armour(false),
        dizzy,
        set_armour(true),
    ])
}

fn set_armour(is_on: bool) -> Action {
    Action::call(move |me, world| {
        if let Some(foe) = world[me].data_mut::<Foe>() {
            foe.is_armoured = is_on;
        }
    })
}

/// A glob bursts on whatever it meets, and a wave runs along the floor to a wall.
fn launch(world: &mut World, sprite: &CSprite, at: Vec2, velocity: Vec2) {
    let Some(body) = world.attempt(|_| Body::from_box(sprite, "harm")) else { return };
    let mut missile = GameObject2D::new(sprite).with_body(body).tagged("missile").tagged("level").with_z_index(-1);
    missile.position = at;
    missile.velocity = velocity;
    missile.flip_x = velocity.x < 0.0;
    let missile = world.spawn(missile);
    let is_glob = velocity.y != 0.0;
    let lands = Action::wait_for_event(move |me, event| match event {
        Event::Bumped { object, normal, .. } => *object == me && (is_glob || normal.x != 0.0),
        _ => false,
    });
    world.attach(missile, lands.then(vanish(Vec2::ZERO)));
    effects::burst(world, "ring", at);
}
