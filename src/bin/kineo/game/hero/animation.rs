//! What the hero shows: its attack, dust, squash and stretch, a trail in a dash, and sitting down when left alone.

use kineo::Move;
use kineo::prelude::*;

use super::control::{feet, pose};
use crate::game::{effects, sounds};

/// A press up to this many seconds before an attack ends starts the next one.
const ATTACK_BUFFER: f32 = 0.15;
/// A state, the seconds after which it ends, and the state that follows it.
const IDLE_STATES: [(&str, u64, &str); 2] = [("idle", 5, "sit"), ("sit", 12, "sleep")];
const HARD_LANDING: f32 = 120.0;
const TRAIL: Color = Color::hex(0x62a8e5);

#[derive(Clone)]
pub struct HeroAnimation {
    scale: f32,
    attack: Option<String>,
    /// The seconds for which a press of `attack` still counts.
    wants_attack: f32,
}

impl HeroAnimation {
    pub fn new(hero: &GameObject2D) -> Self {
        let states = || hero.playhead().into_iter().flat_map(Playhead::states);
        // An attack that is part of another move, as `dash-attack` is, is taken only if there is no plain one.
        let attack = Move::Attack.best_of(states()).or_else(|| states().find(|it| Move::of(it) == Some(Move::Attack)));
        Self { scale: hero.scale.x, attack: attack.map(String::from), wants_attack: 0.0 }
    }

    fn raise_dust(&self, me: Id, world: &mut World) {
        if let Some(dust) = effects::burst(world, "dust", feet(&world[me])) {
            world[dust].scale = Vec2::splat(self.scale.max(1.0));
            world[dust].z_index = world[me].z_index + 1;
        }
    }
}

impl Behavior for HeroAnimation {
    /// It runs after the controller, which would otherwise replace the state that it plays.
    fn priority(&self) -> i32 {
        1
    }

    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        self.wants_attack =
            if world.input.pressed("attack") { ATTACK_BUFFER } else { self.wants_attack - tick.seconds() };
        let hero = &mut world[me];
        let is_free = hero.data::<PlatformerSettings>().is_some_and(|settings| settings.takes_input);
        let is_still = hero.velocity == Vec2::ZERO;
        let Some(playhead) = hero.playhead_mut() else { return };
        let state = playhead.state();
        let elapsed = playhead.elapsed();
        let is_attacking = self.attack.as_deref() == Some(state);

        // The controller would play an attack that loops for ever, so one ends after a single cycle.
        if is_attacking && elapsed >= playhead.sprite().duration() {
            playhead.finish();
        } else if let Some(attack) =
            self.attack.as_ref().filter(|_| self.wants_attack > 0.0 && is_free && !is_attacking)
        {
            hero.play(attack);
            self.wants_attack = 0.0;
        } else if !is_still && IDLE_STATES.iter().any(|&(.., rest)| state == rest) {
            playhead.finish();
        } else if let Some((.., rest)) = IDLE_STATES.iter().find(|it| state == it.0 && elapsed.as_secs() >= it.1) {
            pose(hero, rest);
        }
    }

    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        let on_ground = world[me].body().is_some_and(Body::on_ground);
        match event {
            Event::Frame { name, .. } if name == "step" && on_ground => self.raise_dust(me, world),
            Event::Bumped { normal, speed, .. } if normal.y < 0.0 && *speed > HARD_LANDING => {
                self.raise_dust(me, world);
                effects::squash(world, me, self.scale, 1.0 + (speed / 1000.0).min(0.35));
                sounds::play_cue(world, "land");
            }
            Event::Game { name, .. } if name == "jump" => {
                self.raise_dust(me, world);
                effects::squash(world, me, self.scale, 0.78);
            }
            Event::Game { name, .. } if name == "dash" => {
                world.view.shake(1.0, 0.1);
                world.attach(me, Action::call(leave_ghost).then(Action::wait(0.05)).repeat(4));
            }
            _ => {}
        }
    }
}

/// Spawns a still, blue copy of the hero that fades.
fn leave_ghost(me: Id, world: &mut World) {
    let Some(sprite) = world[me].playhead().map(Playhead::sprite) else { return };
    let hero = &world[me];
    let mut ghost = GameObject2D::new(sprite).tinted(TRAIL.with_alpha(190)).silhouetted().glowing(1.0);
    ghost.position = hero.position;
    ghost.scale = hero.scale;
    ghost.flip_x = hero.flip_x;
    ghost.collidable = false;
    let ghost = world.spawn(ghost.with_z_index(hero.z_index + 1).tagged("level"));
    world.attach(
        ghost,
        Action::set("animation_speed", 0.0).then(Action::to("alpha", 0.0, 0.25)).then(Action::despawn()),
    );
}
