//! A slime that paces the meadow, and is knocked back by whichever frames of the hero's have a sword box.

use kineo::prelude::*;

use super::GROUND;

const PACE: f32 = 14.0;
const KNOCKBACK: f32 = 110.0;
const FRICTION: f32 = 300.0;
const BEAT: std::ops::Range<f32> = 180.0..270.0;

#[derive(Clone)]
struct Slime {
    hero: Id,
}

pub fn spawn(world: &mut World, hero: Id) -> kineo::Result {
    let mut slime = GameObject2D::new(world.sheet("slime")?).at(214.0, GROUND).z(2).playing("walk");
    slime.flip_x = true;
    let slime = world.spawn(slime);
    world.attach(slime, Slime { hero });
    Ok(())
}

impl Behavior for Slime {
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        let (hero, body) = (&world[self.hero], world[me].find_box("hurt"));
        let is_hit = hero.boxes().any(|it| it.name == "sword" && body.is_some_and(|body| body.overlaps(&it.rect)));
        let away = (world[me].position.x - hero.position.x).signum();

        let slime = &mut world[me];
        if slime.state() == "hurt" {
            slime.set_speed((slime.speed() - FRICTION * tick.seconds()).max(0.0));
        } else if is_hit {
            slime.play("hurt");
            slime.velocity = vec2(away * KNOCKBACK, 0.0);
        } else {
            if !BEAT.contains(&slime.position.x) {
                slime.flip_x = slime.position.x > BEAT.start;
            }
            slime.velocity = vec2(if slime.flip_x { -PACE } else { PACE }, 0.0);
        }
    }
}
