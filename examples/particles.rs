//! A fountain that bounces off tiles, a comet's trail, falling leaves and bursts. Space sets off 100,000 at once.
//!
//! Save `assets/particles/fountain.json` while this runs.

use kineo::prelude::*;

const BASIN: &str = r"
    ....###.................................
    ........................................
    ......................-----.............
    ........................................
    #\\..................................//#
    ########################################";
const FIRE: [Color; 4] = [Color::hex(0xfff1d2), Color::hex(0xffd95a), Color::hex(0xdc3b4e), Color::rgba(80, 48, 59, 0)];

fn main() -> kineo::Result {
    App::new("Particles", 320, 180).with_flags().run(|world| {
        world.spawn(GameObject2D::tiles(TileGrid::from_text(8, BASIN)?).at(0.0, 132.0).tinted(Color::hex(0x474d7a)));

        let fountain = world.settings::<Particles>("assets/particles/fountain.json")?;
        let fountain = world.spawn(GameObject2D::emitter(fountain).at(130.0, 170.0).with_z_index(1));
        world.bind(fountain, "rotation", "sin(t) * 0.4")?;

        let flames =
            Particles::new().with_rate(240.0).with_lifetime(0.3, 0.7).with_speed(2.0, 14.0).with_gravity(0.0, -40.0);
        let comet = world.spawn(
            GameObject2D::emitter(flames.with_size(3.0, 6.0).with_scales([1.0, 0.2]).with_colors(FIRE))
                .with_z_index(-1),
        );
        world.bind(comet, "x", "240 + cos(t * 3) * 50")?;
        world.bind(comet, "y", "70 + sin(t * 6) * 24")?;

        let leaves =
            Particles::new().with_sheet("effects").with_animation("leaf").with_rate(8.0).with_lifetime(6.0, 6.0);
        let leaves = leaves.with_area(360.0, 0.0).with_gravity(-20.0, 60.0).with_drag(2.0);
        world.spawn(GameObject2D::emitter(leaves).at(180.0, 0.0).with_z_index(2));

        // An emitter with only a burst despawns itself.
        let stars = Particles::new()
            .with_sheet("effects")
            .with_animation("sparkle")
            .with_burst(24)
            .with_speed(30.0, 90.0)
            .with_drag(3.0);
        let firework = Action::call(move |_, world| {
            let (x, y) = (world.random(30.0..110.0), world.random(20.0..70.0));
            world.spawn(GameObject2D::emitter(stars.clone().with_lifetime(0.4, 0.9)).at(x, y));
        });
        world.attach(Id::WORLD, firework.then(Action::wait(0.8)).forever());

        let blast = Particles::new()
            .with_lifetime(0.5, 3.0)
            .with_speed(0.0, 260.0)
            .with_drag(1.0)
            .with_gravity(0.0, 60.0)
            .with_colors(FIRE);
        let blast = world.spawn(GameObject2D::emitter(blast).at(160.0, 70.0));
        world
            .attach(blast, Action::wait_for("jump").then(Action::call(|me, world| world[me].burst(100_000))).forever());
        Ok(())
    })
}
