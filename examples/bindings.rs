//! Nothing here is moved by code that runs in each step: every number is bound to others.

use kineo::prelude::*;

fn main() -> kineo::Result {
    App::new("Bindings", 320, 180).with_flags().run(|world| {
        let props = world.sheet("props")?;
        let mut prop =
            |name: &str| Ok::<_, kineo::Error>(world.spawn(GameObject2D::new(props.animation(name)?).named(name)));
        let (gem, heart, coin, platform) = (prop("gem")?, prop("heart")?, prop("coin")?, prop("platform")?);

        // One variable, tweened, is the size of everything's swing.
        let swing = world.define(Id::WORLD, "swing", 20.0)?;
        world.attach(Id::WORLD, Action::to("swing", 50.0, 2.0).eased(Ease::InOutSine).back_and_forth().forever());

        world.bind(gem, "x", "80 + sin(t * 2) * swing")?;
        world.bind(gem, "y", "70 + cos(t * 2) * swing")?;
        world.bind(heart, "x", "320 - gem.x")?;
        world.bind(heart, "y", "70 + sin(t * 3) * 30")?;
        world.bind(coin, "x", "0.5 * (gem.x + heart.x)")?;
        world.bind(coin, "y", "0.5 * (gem.y + heart.y)")?;

        let rod = world
            .spawn(GameObject2D::rectangle(1.0, 1.0).anchored(0.5, 0.5).tinted(Color::hex(0x858ba3)).with_z_index(1));
        world.bind(rod, "x", "coin.x")?;
        world.bind(rod, "y", "coin.y")?;
        world.bind(rod, "rotation", "atan2(heart.y - gem.y, heart.x - gem.x)")?;
        world.bind(rod, "scale_x", "hypot(heart.x - gem.x, heart.y - gem.y)")?;

        // A solid that is bound still carries what stands on it.
        world[platform].set_body(Some(Body::new(48.0, 10.0).solid()));
        world.bind(platform, "x", "160 + sin(t) * 100")?;
        world.bind_with(platform, "y", [swing], |[swing]| 190.0 - swing.min(40.0))?;
        world.spawn(GameObject2D::new(world.sheet("hero")?).at(160.0, 160.0).with_body(Body::new(10.0, 22.0)));
        Ok(())
    })
}
