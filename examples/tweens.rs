//! Easings side by side, a track of keyframes, and a path followed at one speed.

use kineo::prelude::*;

const EASES: [Ease; 6] =
    [Ease::Linear, Ease::InOutSine, Ease::OutCubic, Ease::OutBack, Ease::OutElastic, Ease::OutBounce];

fn main() -> kineo::Result {
    App::new("Tweens", 320, 180).with_flags().run(|world| {
        let props = world.sheet("props")?;
        for (row, ease) in EASES.into_iter().enumerate() {
            let y = 12.0 + 14.0 * row as f32;
            world.spawn(GameObject2D::text(format_args!("{ease:?}")).anchored(0.0, 0.5).at(8.0, y));
            let coin = world.spawn(GameObject2D::new(props.animation("coin")?).at(80.0, y));
            let there = Action::by("x", 160.0, 1.2).eased(ease).then(Action::wait(0.2));
            world.attach(coin, there.back_and_forth().forever());
        }

        // Squash and stretch, as keyframes beside the hop itself.
        let slime = world.spawn(GameObject2D::new(world.sheet("slime")?).at(36.0, 168.0));
        let shape = [
            (0.25, vec2(1.5, 0.5), Ease::OutQuad),
            (0.35, vec2(0.7, 1.4), Ease::Linear),
            (0.6, Vec2::ONE, Ease::OutQuad),
            (0.9, vec2(0.8, 1.3), Ease::InQuad),
            (0.97, vec2(1.5, 0.6), Ease::OutQuad),
            (1.4, Vec2::ONE, Ease::OutElastic),
        ];
        let hop = Action::by("y", -48.0, 0.3).eased(Ease::OutQuad).back_and_forth().after(0.3);
        world.attach(slime, Action::keys("scale", shape).and(hop).forever());

        let knots = [(100.0, 140.0), (140.0, 108.0), (250.0, 166.0), (300.0, 130.0), (250.0, 108.0), (140.0, 168.0)];
        let course = Curve::catmull_rom(knots.into_iter().chain([knots[0]]));
        for dot in (0..80).map(|at| course.at(at as f32 / 80.0)) {
            world.spawn(GameObject2D::rectangle(1.0, 1.0).at(dot.x, dot.y).tinted(Color::hex(0x858ba3)));
        }
        let bat = world.spawn(GameObject2D::new(world.sheet("bat")?).playing("fly"));
        world.attach(bat, Action::along("position", &course, course.length() / 120.0).facing_along().forever());
        Ok(())
    })
}
