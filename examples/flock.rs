//! Three hundred swallows that flock, keep clear of walls, and flee from a bat that hunts one of them.

use kineo::prelude::*;
use kineo::{Steer, Steering};

const SKY: &str = r"
    ##############################
    #............................#
    #............................#
    #............................#
    #............................#
    #.......##...................#
    #.......##...................#
    #............................#
    #...................##.......#
    #...................##.......#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    ##############################";

fn main() -> kineo::Result {
    App::new("Flock", 480, 272).with_flags().run(set_up)
}

/// Fills the world.
pub fn set_up(world: &mut World) -> kineo::Result {
    world.view.background = Color::hex(0xbfe6f0);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(16, SKY)?).tinted(Color::hex(0x7496cc)));
    let bat =
        world.spawn(GameObject2D::new(world.sheet("bat")?).playing("fly").at(400.0, 60.0).with_body(Body::circle(5.0)));

    let steering = Steering::new(80.0, 400.0)
        .with(Steer::separation(10.0))
        .with(Steer::alignment(24.0))
        .with(Steer::cohesion(24.0))
        .with(Steer::wander().with_weight(0.5))
        .with(Steer::flee(bat, 48.0).with_weight(3.0))
        .with(Steer::avoid_solids());
    let swallow = world.sheet("toys")?.animation("swallow")?;
    let mut last = bat;
    for _ in 0..300 {
        let (x, y) = (world.random(40.0..440.0), world.random(170.0..240.0));
        last = world.spawn(GameObject2D::new(&swallow).at(x, y).with_body(Body::circle(2.0)));
        let rate = world.random(0.8..1.2);
        world[last].playhead_mut().into_iter().for_each(|wings| wings.set_rate(rate));
        world.attach(last, steering.clone());
    }
    world.attach(bat, Steering::new(70.0, 200.0).with(Steer::seek(last)).with(Steer::avoid_solids()));
    Ok(())
}
