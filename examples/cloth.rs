//! A cape, a flag, a bridge, a chain to swing on, and a pool with a crate in it.
//!
//! Arrows move, Space jumps, and Up takes hold of the chain. `--inputs examples/cloth.inputs` shows a tour.

use kineo::prelude::*;
use kineo::{Cloth, Water, math};

const LEVEL: &str = r"
    ####################
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    ###.....##......####
    ###.....##......####
    ###.....##......####
    ####################";

fn main() -> kineo::Result {
    App::new("Cloth", 320, 176).with_flags().run(set_up)
}

/// Fills the world.
pub fn set_up(world: &mut World) -> kineo::Result {
    world.view.background = Color::hex(0x9ab4e0);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(16, LEVEL)?).tinted(Color::hex(0x474d7a)).with_z_index(2));
    world.each_step(Id::WORLD, |_, world, _| {
        world.wind.x = 90.0 + 50.0 * math::sin(world.time().as_secs_f32());
    });
    let toys = world.sheet("toys")?;

    let hero = GameObject2D::new(world.sheet("wizard")?).at(32.0, 112.0).with_body(Body::new(10.0, 30.0));
    let hero = world.spawn(hero);
    world.attach(hero, Platformer::default());
    let cape = GameObject2D::cloth(Cloth::cape(8.0, 20.0)).at(-3.0, 0.0).tinted(Color::hex(0xdc3b4e));
    let cape = world.spawn(cape.with_z_index(1));
    world.join_at(cape, hero, "chest")?;

    let bridge = Cloth::bridge(vec2(80.0, 0.0), 10, 6.0).with_sprites(toys.animation("plank")?);
    world.spawn(GameObject2D::cloth(bridge).at(48.0, 112.0).with_z_index(1));
    let chain = Cloth::rope(vec2(0.0, 75.0), 15).climbable().with_sprites(toys.animation("link")?);
    world.spawn(GameObject2D::cloth(chain).at(200.0, 16.0).with_z_index(1));

    world.spawn(GameObject2D::rectangle(2.0, 56.0).at(261.0, 112.0).anchored(0.5, 1.0).tinted(Color::hex(0x7d4a3b)));
    let mut flag = Cloth::flag(32.0, 16.0).with_texture(toys.animation("banner")?);
    flag.gravity_scale = 0.3;
    world.spawn(GameObject2D::cloth(flag).at(262.0, 58.0));

    world.spawn(GameObject2D::water(Water::new(96.0, 38.0)).at(160.0, 122.0).with_z_index(-1));
    let body = Body::from_box(toys.animation("crate")?, "solid")?.with_mass(1.0);
    world.spawn(GameObject2D::new(toys.animation("crate")?).at(236.0, 40.0).with_body(body));
    Ok(())
}
