//! The hero's combat and death: striking foes, landing on them, being hurt, and touching deadly tiles.

use kineo::prelude::*;

use super::control::{feet, pose, set_control};
use crate::game::foes::Blow;
use crate::game::progress::{Phase, progress_mut};
use crate::game::{effects, flow, foes, sounds};

const KNOCKBACK: Vec2 = vec2(150.0, -170.0);
/// The upward speed after landing on a foe: with `jump` held, and without.
const BOUNCE: [f32; 2] = [320.0, 220.0];
/// The backward speed after the sword hits a foe.
const RECOIL: f32 = 70.0;
/// The sideways speed after landing on armour.
const GLANCE: f32 = 260.0;
/// The seconds without control after being hurt.
const STUNNED: f32 = 0.3;
/// After a hurt, the hero blinks this many times and is safe meanwhile.
const BLINKS: u32 = 9;
const BLINK: f32 = 0.14;
/// Deadly tiles do not fill their cells, so the body must be this far into one.
const DEADLY_MARGIN: Vec2 = vec2(3.0, 9.0);
/// How long the hero's death shows before the wipe.
const DYING: f32 = 0.4;

#[derive(Clone, Default)]
pub struct Life {
    /// The seconds until it can be hurt again.
    safe: f32,
}

impl Behavior for Life {
    /// It runs after this step's touches have been found.
    fn is_late(&self) -> bool {
        true
    }

    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        self.safe -= tick.seconds();
        let Some(level) = world.current_level().map(Level::bounds) else { return };
        world[me].position.x = world[me].position.x.max(level.x + 8.0).min(level.max().x - 8.0);
        if feet(&world[me]).y > level.max().y + 32.0 || is_in_deadly_tile(me, world) {
            return die(me, world);
        }

        // A sheet with no hurtbox is hurt on its body.
        let vulnerable = if world[me].boxes().any(|it| it.name == "hurt") { "hurt" } else { "body" };
        let touches: Vec<_> = world.touches().filter_map(|touch| touch.seen_by(me)).collect();
        let touching = |part, other| touches.iter().filter(move |it| it.part == part && it.other_part == other);
        if let Some(foe) = touching("body", "hurt").map(|it| it.other).find(|&foe| is_landing_on(me, foe, world)) {
            world[me].velocity.y = -BOUNCE[usize::from(!world.input.held("jump"))];
            self.safe = self.safe.max(0.12);
            if foes::strike(world, foe, me) == Blow::Glanced {
                // Otherwise the hero could bounce on the armour for ever.
                world[me].velocity.x = GLANCE * (world[me].position.x - world[foe].position.x).signum();
            }
        } else if let Some(touch) = touching(vulnerable, "harm").find(|_| self.safe <= 0.0) {
            self.hurt(me, world, touch.other);
        }
    }

    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        match event {
            Event::Crushed { .. } => die(me, world),
            Event::TouchBegan(touch) => {
                let foe = touch.between("sword", "hurt").filter(|&(attacker, _)| attacker == me);
                if foe.is_some_and(|(_, foe)| foes::strike(world, foe, me) != Blow::Missed) {
                    world[me].velocity.x = -RECOIL * world[me].facing();
                }
            }
            _ => {}
        }
    }
}

impl Life {
    fn hurt(&mut self, me: Id, world: &mut World, by: Id) {
        let progress = progress_mut(world);
        progress.hearts = progress.hearts.saturating_sub(1);
        if progress.hearts == 0 {
            return die(me, world);
        }
        self.safe = BLINKS as f32 * BLINK;
        let away = world.get(by).map_or(-1.0, |by| (world[me].position.x - by.position.x).signum());
        let hero = &mut world[me];
        hero.velocity = KNOCKBACK * vec2(away, 1.0);
        hero.face(if away > 0.0 { -1.0 } else { 1.0 });
        pose(hero, "hurt");
        set_control(hero, false);
        world.attach(me, Action::call(|me, world| set_control(&mut world[me], true)).after(STUNNED));
        let blink = |shows| Action::set("visible", shows).after(BLINK / 2.0);
        world.attach(me, blink(0.0).then(blink(1.0)).repeat(BLINKS));
        impact(world, "hurt");
    }
}

fn is_landing_on(me: Id, foe: Id, world: &World) -> bool {
    let Some(foe) = world.get(foe) else { return false };
    let is_above = foe.find_box("hurt").is_some_and(|hurt| feet(&world[me]).y < hurt.center().y);
    is_above && world[me].velocity.y > foe.velocity.y.min(0.0)
}

/// Spikes and water are tiles of those classes, in any layer.
fn is_in_deadly_tile(me: Id, world: &World) -> bool {
    let Some(body) = world[me].body().map(|body| body.rect().moved(world[me].position)) else { return false };
    let is_deadly = |layer: &GameObject2D, (column, row, tile): (i32, i32, &kineo::LevelTile)| {
        let Some(cell) = layer.body().and_then(Body::grid).map(|grid| grid.cell(column, row)) else { return false };
        let [low, high] = match (tile.kind(), tile.properties().text("direction")) {
            ("spikes", Some("down")) => [vec2(DEADLY_MARGIN.x, 0.0), DEADLY_MARGIN],
            ("spikes", Some("left")) => [vec2(DEADLY_MARGIN.y, DEADLY_MARGIN.x), vec2(0.0, DEADLY_MARGIN.x)],
            ("spikes", Some("right")) => [vec2(0.0, DEADLY_MARGIN.x), vec2(DEADLY_MARGIN.y, DEADLY_MARGIN.x)],
            ("spikes" | "water", _) => [DEADLY_MARGIN, vec2(DEADLY_MARGIN.x, 0.0)],
            _ => return false,
        };
        Rect::between(cell.min() + low, cell.max() - high).moved(layer.position).overlaps(&body)
    };
    let mut layers = world.objects().filter(|object| object.has_tag("layer"));
    layers.any(|layer| layer.tiles_in(body).any(|cell| is_deadly(layer, cell)))
}

fn die(me: Id, world: &mut World) {
    let progress = progress_mut(world);
    if progress.phase == Phase::Leaving {
        return;
    }
    progress.phase = Phase::Leaving;
    progress.hearts = 0;
    progress.falls += 1;
    take_control_away(world, me, "die");
    world[me].velocity.y = KNOCKBACK.y;
    effects::sparks(world, world[me].position, 14);
    world.attach(me, Action::call(|_, world| flow::respawn(world)).after(DYING));
    impact(world, "die");
}

/// Ends the player's control and plays a last state. The controller is detached, or it would replace that state.
pub fn take_control_away(world: &mut World, hero: Id, state: &str) {
    set_control(&mut world[hero], false);
    for behavior in [world.behavior_of::<Life>(hero), world.behavior_of::<Platformer>(hero)].into_iter().flatten() {
        world.detach(behavior);
    }
    let hero = &mut world[hero];
    hero.visible = true;
    hero.velocity.x = 0.0;
    pose(hero, state);
}

fn impact(world: &mut World, sound: &str) {
    sounds::play_cue(world, sound);
    world.hit_stop(0.1);
    world.view.shake(4.0, 0.3);
    world.rumble(world.input.last_device(), 0.6, 0.2);
}
