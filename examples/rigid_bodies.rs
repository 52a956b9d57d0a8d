//! A stack of crates, a seesaw, things that roll down a slope, a mill with a motor, and a weight whose rope breaks.
//!
//! Arrows move and Space jumps. F1 shows the bodies. A game needs the Cargo feature `rigid-bodies` for these.

use kineo::prelude::*;

const LEVEL: &str = r"
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #....................../#
    #...................../##
    #..................///###
    #########################
    #########################";

fn main() -> kineo::Result {
    App::new("Rigid bodies", 400, 224).with_flags().run(set_up)
}

/// Fills the world.
pub fn set_up(world: &mut World) -> kineo::Result {
    world.view.background = Color::hex(0x9ab4e0);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(16, LEVEL)?).tinted(Color::hex(0x474d7a)).with_z_index(1));
    let toys = world.sheet("toys")?;
    let shaped = |name: &str| Body::from_box(toys.animation(name)?, "solid").map(Body::rigid);
    let toy = |name: &str, x, y, body| toys.animation(name).map(|it| GameObject2D::new(it).at(x, y).with_body(body));

    let hero = GameObject2D::new(world.sheet("hero")?).at(28.0, 192.0).with_body(Body::new(8.0, 20.0).with_mass(2.0));
    let hero = world.spawn(hero);
    world.attach(hero, Platformer::default());
    for y in [184.0, 168.0, 152.0, 136.0] {
        world.spawn(toy("crate", 64.0, y, shaped("crate")?)?);
    }

    let seesaw = shaped("beam")?.with_tether(Tether::hinge(vec2(160.0, 180.0)));
    world.spawn(toy("beam", 160.0, 180.0, seesaw)?);
    world.spawn(toy("crate", 184.0, 160.0, shaped("crate")?.with_mass(0.5))?);

    world.spawn(toy("wheel", 350.0, 60.0, Body::circle(8.0).rigid().bouncing(0.4))?);
    world.spawn(toy("boulder", 330.0, 0.0, shaped("boulder")?.with_mass(3.0))?);
    let mill = shaped("beam")?.with_tether(Tether::hinge(vec2(300.0, 80.0)).with_motor(1.5, 1e6));
    world.spawn(toy("beam", 300.0, 80.0, mill)?);

    // The rope holds one crate, and breaks when a second one lands on that.
    let rope = Tether::rope(vec2(236.0, 0.0), 100.0).with_offset(0.0, -8.0).breaking_at(3000.0);
    let weight = world.spawn(toy("crate", 236.0, 108.0, shaped("crate")?.with_tether(rope))?);
    let line = world.spawn(GameObject2D::rectangle(1.0, 100.0).anchored(0.5, 0.0).at(236.0, 0.0).with_z_index(1));
    world.on_event(weight, move |_, world, event| {
        if let Event::TetherBroke { .. } = event {
            world.despawn(line);
        }
    });
    world.spawn(toy("crate", 240.0, -600.0, shaped("crate")?)?);
    Ok(())
}
