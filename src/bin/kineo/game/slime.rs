//! A slime that paces the meadow, and is knocked back by whichever frames of the hero's have a sword box.

use kineo::prelude::*;

use super::GROUND;

const PACE: f32 = 14.0;
const KNOCKBACK: Vec2 = vec2(90.0, -110.0);
const BEAT: std::ops::Range<f32> = 180.0..270.0;

#[derive(Clone)]
struct Slime;

pub fn spawn(world: &mut World) -> kineo::Result {
    let body = Body::new(14.0, 12.0).with_friction(0.4);
    let mut slime = GameObject2D::new(world.sheet("slime")?).at(214.0, GROUND).z(2).playing("walk").with_body(body);
    slime.flip_x = true;
    let slime = world.spawn(slime);
    world.attach(slime, Slime);
    Ok(())
}

impl Behavior for Slime {
    fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
        let slime = &mut world[me];
        if slime.state() != "hurt" {
            if !BEAT.contains(&slime.position.x) {
                slime.flip_x = slime.position.x > BEAT.start;
            }
            slime.velocity.x = if slime.flip_x { -PACE } else { PACE };
        }
    }

    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        if let Event::TouchBegan(touch) = event
            && let Some((attacker, victim)) = touch.between("sword", "hurt")
            && victim == me
        {
            let away = (world[me].position.x - world[attacker].position.x).signum();
            world[me].velocity = KNOCKBACK * vec2(away, 1.0);
            world[me].play("hurt");
        }
    }
}
