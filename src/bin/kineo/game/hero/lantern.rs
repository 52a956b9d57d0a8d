//! The enchanted lantern that floats at the hero's shoulder in a dark level.

use kineo::prelude::*;
use kineo::{Blend, Falloff, Figure, Light};

const FLAME: Color = Color::hex(0xffc88c);
/// The radii of the discs that add up to its halo.
const HALO: [f32; 2] = [8.0, 13.0];

pub fn give_to(world: &mut World, hero: Id) -> kineo::Result {
    // Torches would bleach the hero, who is always in the lantern's light too.
    world[hero].set_glow(0.8);

    // The light itself is at the hero's middle, which is never inside a wall or a ceiling.
    let light = Light::new(88.0).with_strength(1.05).with_flicker(0.06).with_falloff(Falloff::Dithered(6));
    let light = world.spawn(GameObject2D::light(light).at(0.0, -14.0).tinted(FLAME));
    world.join(light, hero)?;

    let lantern = GameObject2D::new(world.sheet("props")?).playing("lantern").glowing(1.0).with_z_index(1);
    let lantern = world.spawn(lantern);
    world[lantern].position = shoulder(&world[hero]);
    for radius in HALO {
        let disc = GameObject2D::figure(Figure::circle(Vec2::ZERO, radius)).with_blend(Blend::Add);
        let disc = world.spawn(disc.tinted(Color::hex(0x281606)).with_z_index(2));
        world.join(disc, lantern)?;
    }
    world.each_step(lantern, move |me, world, tick| {
        let Some(hero) = world.get(hero) else { return world.despawn(me) };
        let bob = vec2(0.0, kineo::math::sin(world.time().as_secs_f32() * 2.5) * 2.0);
        let gap = shoulder(hero) + bob - world[me].position;
        world[me].position += gap * (1.0 - kineo::math::exp(-12.0 * tick.seconds()));
    });
    Ok(())
}

fn shoulder(hero: &GameObject2D) -> Vec2 {
    hero.position + vec2(-15.0 * hero.facing(), -31.0)
}
