//! The hero, who can wear any sheet.

use kineo::prelude::*;

use super::{GROUND, WIDTH};

/// In pixels and seconds.
const RUN_SPEED: f32 = 90.0;
const ACCELERATION: f32 = 1000.0;
const JUMP_SPEED: f32 = 250.0;
const GRAVITY: f32 = 800.0;
/// A taller sheet is shrunk to fit the meadow.
const TALLEST: f32 = 140.0;

/// The states that the hero uses, each with what other sheets call it.
const MOVES: [(&str, &[&str]); 5] = [
    ("idle", &["idle", "stand", "wait"]),
    ("run", &["run", "walk", "move", "fly"]),
    ("jump", &["jump"]),
    ("fall", &["fall", "jump"]),
    ("attack", &["attack", "slash", "punch", "kick", "shoot", "swing"]),
];

#[derive(Clone)]
struct Hero {
    dust: CSprite,
    /// Shows the name of the animation that the player has picked with up and down.
    caption: Id,
    picked: Option<usize>,
    /// Until the attack ends.
    busy: Duration,
}

pub fn spawn(world: &mut World, sheet: &SpriteSheet) -> kineo::Result<Id> {
    let mut hero = GameObject2D::new(sheet).at(116.0, GROUND).named("hero");
    let (size, pivot) = (hero.size(), hero.frame().map_or(Vec2::ZERO, CSpriteFrame::pivot));
    hero.scale /= (size.y / TALLEST).ceil().max(1.0);
    // Some sheets have their pivot in the middle or at the top.
    hero.position.y -= if pivot.y < size.y * 0.6 { ((size.y - pivot.y) * hero.scale.y).round() } else { 0.0 };
    let floor = hero.position.y;

    let id = world.spawn(hero.with_data(Floor(floor)));
    let caption = world.spawn(GameObject2D::text("").anchored(0.5, 0.0).at(160.0, 156.0).z(-100).fixed_to_screen());
    let dust = world.sheet("scenery")?.animation("dust")?;
    world.attach(id, Hero { dust, caption, picked: None, busy: Duration::ZERO });
    Ok(id)
}

/// The y of the hero's pivot when it stands.
#[derive(Clone)]
struct Floor(f32);

/// The sheet's own name for one of [`MOVES`].
fn state_for(playhead: &Playhead, wanted: &str) -> Option<String> {
    let words = MOVES.iter().find(|(state, _)| *state == wanted)?.1;
    let containing =
        |word: &&str| playhead.states().filter(|state| state.to_lowercase().contains(*word)).min_by_key(|it| it.len());
    words.iter().find_map(containing).map(String::from)
}

impl Behavior for Hero {
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        let (input, seconds) = (&world.input, tick.seconds());
        let (steer, jumps, holds_jump) = (input.axis("left", "right"), input.pressed("jump"), input.held("jump"));
        let (attacks, browse) =
            (input.pressed("attack"), isize::from(input.pressed("down")) - isize::from(input.pressed("up")));

        let hero = &mut world[me];
        let floor = hero.data().map_or(GROUND, |Floor(y)| *y);
        let is_grounded = hero.position.y >= floor - 0.01;
        let wanted_speed = if is_grounded && !self.busy.is_zero() { 0.0 } else { steer * RUN_SPEED };
        hero.velocity.x += (wanted_speed - hero.velocity.x).clamp(-ACCELERATION * seconds, ACCELERATION * seconds);
        hero.velocity.y += GRAVITY * seconds * if hero.velocity.y < 0.0 && !holds_jump { 2.5 } else { 1.0 };
        if is_grounded && jumps {
            hero.velocity.y = -JUMP_SPEED;
        }
        // This step's move ends on the ground and inside the picture.
        let (least, most) = (vec2(8.0, f32::MIN), vec2(WIDTH as f32 - 8.0, floor));
        hero.velocity = hero.velocity.max((least - hero.position) / seconds).min((most - hero.position) / seconds);
        if steer != 0.0 && self.busy.is_zero() {
            hero.flip_x = steer < 0.0;
        }

        let Some(count) = hero.playhead().map(|playhead| playhead.states().count()) else { return };
        if browse != 0 {
            let next = self.picked.map_or(browse.min(0), |index| index as isize + browse);
            self.picked = Some(next.rem_euclid(count as isize) as usize);
        } else if steer != 0.0 || jumps || attacks {
            self.picked = None;
        }
        let wanted = match (is_grounded, hero.velocity.y < 0.0) {
            (_, true) => "jump",
            (false, false) => "fall",
            (true, false) if steer != 0.0 => "run",
            (true, false) => "idle",
        };
        self.busy = self.busy.saturating_sub(tick.duration());
        self.animate(hero, wanted, attacks);
        let caption = self.picked.map(|index| format!("{}/{count}  {}", index + 1, hero.state()));
        world[self.caption].set_text(caption.unwrap_or_default());
    }

    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        if matches!(event, Event::Frame { name, .. } if name == "step") {
            let feet = world[me].position;
            let puff = world.spawn(GameObject2D::new(&self.dust).at(feet.x, GROUND).z(1));
            world.each_step(puff, |me, world, _| {
                if world[me].is_finished() {
                    world.despawn(me);
                }
            });
        }
    }
}

impl Hero {
    fn animate(&mut self, hero: &mut GameObject2D, wanted: &str, attacks: bool) {
        let Some(playhead) = hero.playhead().filter(|_| self.busy.is_zero()) else { return };
        let attack = state_for(playhead, "attack").filter(|_| attacks);
        let picked = self.picked.and_then(|index| playhead.states().nth(index)).map(String::from);
        // A sheet with no such state shows its longest animation, which is likeliest to move.
        let state = (attack.clone().or(picked))
            .or_else(|| [wanted, "idle", "run"].iter().find_map(|state| state_for(playhead, state)))
            .unwrap_or_else(|| longest(playhead));
        hero.play(&state);
        let Some(playhead) = hero.playhead_mut() else { return };
        if attack.is_some() {
            playhead.restart();
            self.busy = playhead.sprite().duration().min(Duration::from_secs(1));
        } else if playhead.is_finished() && (self.picked.is_some() || !["jump", "fall"].contains(&wanted)) {
            playhead.restart();
        }
    }
}

fn longest(playhead: &Playhead) -> String {
    let length = |state: &&str| {
        let mut trial = playhead.clone();
        trial.play(state).map_or(0, |()| trial.sprite().frames().len())
    };
    playhead.states().take(256).min_by_key(|state| std::cmp::Reverse(length(state))).unwrap_or_default().into()
}
