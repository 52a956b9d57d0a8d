//! The hero, who can wear any sheet.

use kineo::prelude::*;

/// A taller sheet is shrunk to fit the meadow.
const TALLEST: f32 = 110.0;
/// What sheets call an attack, best first.
const ATTACKS: [&str; 6] = ["attack", "slash", "punch", "kick", "shoot", "swing"];
/// The controller would play an attack that loops for ever, so one ends after a single cycle, or after this.
const LONGEST_ATTACK: Duration = Duration::from_secs(1);

#[derive(Clone)]
struct Hero {
    dust: CSprite,
    dust_scale: f32,
    /// Shows the name of the animation that the player has picked with Tab.
    caption: Id,
    picked: Option<usize>,
    attack: Option<String>,
}

/// What decides the hero's size.
#[derive(Clone, Copy)]
pub enum Fit {
    Meadow,
    /// Its art is scaled by a whole number to about `height`, and its body is no larger than `room`.
    Level {
        height: f32,
        room: Vec2,
    },
}

/// A hero with no controller yet.
pub fn spawn(world: &mut World, sheet: &SpriteSheet, fit: Fit) -> kineo::Result<Id> {
    let start = starting_animation(sheet);
    let (mut hero, frame) = (GameObject2D::new(&start).named("hero"), &start.frames()[0]);
    // Whatever its canvas and its pivot, it stands on its lowest pixel.
    let art = frame.opaque_bounds().unwrap_or(Rect::between(Vec2::ZERO, hero.size())).moved(-frame.pivot());
    let (scale, room) = match fit {
        Fit::Meadow => ((art.height / TALLEST).ceil().max(1.0).recip(), Vec2::MAX),
        Fit::Level { height, room } if art.height <= height => ((height / art.height.max(height / 64.0)).round(), room),
        Fit::Level { height, room } => ((art.height / height).round().recip(), room),
    };
    let (size, feet) = (art.size() * scale, (art.max().y * scale).round());
    let body = vec2((size.x / 3.0).round(), size.y * 0.85).min(room);
    hero = hero.scaled(scale).with_body(Body::new(body.x, body.y).offset(0.0, feet));

    let states = || sheet.animations().iter().map(CSprite::name);
    let named =
        |word: &&str| states().filter(|state| state.to_lowercase().contains(word)).min_by_key(|state| state.len());
    let (attack, dust) = (ATTACKS.iter().find_map(named).map(String::from), world.sheet("scenery")?.animation("dust")?);
    let caption = super::caption(world, "", 166.0);
    let id = world.spawn(hero);
    world.input.bind("browse", Key::Tab);
    world.attach(id, Hero { dust, dust_scale: scale.max(1.0), caption, picked: None, attack });
    Ok(id)
}

/// The middle of the bottom of its body.
pub fn feet(hero: &GameObject2D) -> Vec2 {
    hero.position + vec2(0.0, hero.body().map_or(0.0, |body| body.rect().max().y))
}

pub fn stand(hero: &mut GameObject2D, at: Vec2) {
    hero.teleport(at - (feet(hero) - hero.position));
}

/// `idle`, or else the longest animation, which in an atlas of odds and ends is likeliest to be a character.
fn starting_animation(sheet: &SpriteSheet) -> CSprite {
    let rank = |sprite: &&CSprite| (sprite.name().to_lowercase().contains("idle"), sprite.frames().len());
    sheet.animations().iter().rev().max_by_key(rank).map_or_else(|| sheet.into(), CSprite::clone)
}

impl Behavior for Hero {
    /// After the controller, which would otherwise replace the state that it plays.
    fn priority(&self) -> i32 {
        1
    }

    fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
        let (browses, attacks) = (world.input.pressed("browse"), world.input.pressed("attack"));
        let hero = &mut world[me];
        let Some(playhead) = hero.playhead_mut() else { return };
        let count = playhead.states().count();
        if browses {
            self.picked = Some(self.picked.map_or(0, |index| (index + 1) % count));
        }
        let is_attacking = self.attack.as_deref() == Some(playhead.state()) && self.picked.is_none();
        if is_attacking && playhead.elapsed() >= playhead.sprite().duration().min(LONGEST_ATTACK) {
            playhead.finish();
        }
        let picked = self.picked.and_then(|index| playhead.states().nth(index)).map(String::from);
        if let Some(state) = picked.as_ref().or(self.attack.as_ref().filter(|_| attacks)) {
            hero.play(state);
        }
        let caption = self.picked.map(|index| format!("{}/{count}  {}", index + 1, hero.state()));
        world[self.caption].set_text(caption.unwrap_or_default());
    }

    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        match event {
            Event::Frame { name, .. } if name == "step" && world[me].body().is_some_and(Body::on_ground) => {
                self.raise_dust(me, world)
            }
            Event::Bumped { normal, speed, .. } if normal.y < 0.0 && *speed > 100.0 => self.raise_dust(me, world),
            // Any other key gives the controller its hero back.
            Event::Pressed(action) if action != "browse" && self.picked.take().is_some() => {
                world[me].playhead_mut().into_iter().for_each(Playhead::finish);
            }
            _ => {}
        }
    }
}

impl Hero {
    fn raise_dust(&self, me: Id, world: &mut World) {
        let hero = &world[me];
        let puff =
            world.spawn(GameObject2D::new(&self.dust).at(feet(hero).x, feet(hero).y).scaled(self.dust_scale).z(1));
        world.each_step(puff, |me, world, _| {
            if world[me].is_finished() {
                world.despawn(me);
            }
        });
    }
}
