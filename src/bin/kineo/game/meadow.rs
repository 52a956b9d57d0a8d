//! The scenery, behind the hero and in front.

use kineo::prelude::*;

use super::{GROUND, HEIGHT, WIDTH};

/// Animation, x and y.
const CLOUDS: [(&str, f32, f32); 4] =
    [("cloud", 112.0, 44.0), ("cloud", 266.0, 34.0), ("cloud_small", 208.0, 20.0), ("cloud_small", 26.0, 24.0)];
/// Animation and x.
const BEHIND: [(&str, f32); 11] = [
    ("pine", 306.0),
    ("pine", 278.0),
    ("tree", 42.0),
    ("bush", 10.0),
    ("fence", 80.0),
    ("bush", 258.0),
    ("sign", 230.0),
    ("mushroom", 57.0),
    ("flower", 172.0),
    ("grass", 94.0),
    ("grass", 196.0),
];
const IN_FRONT: [(&str, f32); 7] = [
    ("lantern", 158.0),
    ("grass", 34.0),
    ("flower", 22.0),
    ("grass", 152.0),
    ("rock", 288.0),
    ("grass", 238.0),
    ("grass", 310.0),
];
const WIND: f32 = 3.0;

pub fn spawn(world: &mut World) -> kineo::Result {
    let (backdrop, scenery) = (world.sheet("backdrop")?, world.sheet("scenery")?);
    for (layer, z) in [("sky", 40), ("far", 30), ("near", 20)] {
        world.spawn(GameObject2D::new(backdrop.animation(layer)?).z(z));
    }
    for (name, x, y) in CLOUDS {
        let cloud = world.spawn(GameObject2D::new(scenery.animation(name)?).at(x, y).moving(WIND, 0.0).z(35));
        world.each_step(cloud, |me, world, _| {
            let cloud = &mut world[me];
            if cloud.position.x > WIDTH as f32 + cloud.size().x {
                cloud.teleport(vec2(-cloud.size().x, cloud.position.y));
            }
        });
    }
    for x in (16..WIDTH).step_by(32) {
        world.spawn(GameObject2D::new(scenery.animation("ground")?).at(x as f32, HEIGHT as f32).z(5));
    }
    let (width, depth) = (WIDTH as f32, HEIGHT as f32 - GROUND);
    world.spawn(GameObject2D::empty().at(width / 2.0, GROUND + depth).with_body(Body::new(width * 2.0, depth).solid()));
    // Too tall to climb over, just outside the picture.
    for x in [-16.0, width + 16.0] {
        world.spawn(GameObject2D::empty().at(x, GROUND).with_body(Body::new(32.0, 100_000.0).solid()));
    }
    for (things, y, z) in [(&BEHIND[..], GROUND, 10), (&IN_FRONT[..], GROUND + 2.0, -10)] {
        for &(name, x) in things {
            let mut thing = GameObject2D::new(scenery.animation(name)?).at(x, y).z(z);
            // So that the plants do not all sway together.
            let head_start = Duration::from_secs_f32(world.random(0.0..1.0));
            thing.playhead_mut().into_iter().for_each(|playhead| playhead.seek(head_start));
            world.spawn(thing);
        }
    }
    Ok(())
}
