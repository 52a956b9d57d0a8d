//! Bounces, a pendulum, a spring, a spin and a cart. F1 shows the bodies and their contacts.

use kineo::prelude::*;

const ROOM: &str = r"
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #\\................#
    ###\\..............#
    ####################
    ####################";

/// A plain square that stands for a body.
fn thing(x: f32, y: f32, color: u32, body: Body) -> GameObject2D {
    let size = body.rect().size();
    GameObject2D::rectangle(size.x, size.y).anchored(0.5, 0.5).at(x, y).tinted(Color::hex(color)).with_body(body)
}

fn main() -> kineo::Result {
    App::new("Physics", 320, 176).with_flags().run(|world| {
        world.gravity = vec2(0.0, 400.0);
        world.spawn(GameObject2D::tiles(TileGrid::from_text(16, ROOM)?).tinted(Color::hex(0x5a6988)));
        for (x, restitution) in [(30.0, 0.9), (50.0, 0.7), (70.0, 0.4)] {
            world.spawn(thing(x, 20.0, 0x63c74d, Body::circle(4.0).bouncing(restitution).with_friction(0.05)));
        }

        // A pendulum that hands its swing to another.
        for (anchor, start) in [(vec2(150.0, 16.0), vec2(100.0, 16.0)), (vec2(160.0, 16.0), vec2(160.0, 66.0))] {
            let bob = Body::circle(5.0).bouncing(1.0).with_tether(Tether::rod(anchor, 50.0));
            world.spawn(thing(start.x, start.y, 0xfee761, bob));
        }
        let weight = Body::circle(5.0).with_tether(Tether::spring(vec2(240.0, 16.0), 20.0, 16.0, 0.2));
        world.spawn(thing(240.0, 24.0, 0x0099db, weight));

        // An impulse off its centre spins a plank.
        let mut plank =
            thing(276.0, 40.0, 0xb55088, Body::new(24.0, 4.0).with_offset(0.0, 2.0).reporting().with_drag(0.5, 0.0));
        plank.apply_impulse_at(vec2(0.0, 16.0), vec2(288.0, 40.0));
        world.spawn(plank);

        // A cart with a motor, which goes back and forth and pushes what is in its way.
        let cart = Body::new(24.0, 10.0).with_offset(0.0, 5.0).with_mass(8.0);
        let cart = world.spawn(thing(110.0, 139.0, 0xe43b44, cart));
        let mut speed = 70.0;
        world.each_step(cart, move |me, world, _| {
            speed = if world[me].position.x > 260.0 {
                -70.0
            } else if world[me].position.x < 100.0 {
                70.0
            } else {
                speed
            };
            world[me].body_mut().into_iter().for_each(|body| body.drive = Some(Drive::wheels(speed, 20_000.0)));
        });
        Ok(())
    })
}
