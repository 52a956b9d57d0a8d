//! A jointed crane that reaches for a gem, and a heart that rides on the `hand` point of each of the fox's frames.

use kineo::prelude::*;

const STEEL: Color = Color::hex(0xbcc4d0);
const BRASS: Color = Color::hex(0xf9a846);

fn main() -> kineo::Result {
    App::new("Articulated", 320, 180).with_flags().run(|world| {
        let props = world.sheet("props")?;
        let gem = world.spawn(GameObject2D::new(props.animation("gem")?).with_z_index(-1));
        let course = Curve::b_spline([(140.0, 130.0), (150.0, 70.0), (310.0, 50.0), (230.0, 140.0), (140.0, 130.0)]);
        world.attach(gem, Action::along("position", &course, 4.0).forever());

        let cart = world.spawn(GameObject2D::new(props.animation("platform")?).at(160.0, 170.0));
        world.attach(cart, Action::by("x", 40.0, 1.5).eased(Ease::InOutSine).back_and_forth().forever());
        for (x, lengths, bend) in
            [(-16.0, &[52.0, 44.0][..], Bend::Clockwise), (16.0, &[18.0; 6], Bend::Counterclockwise)]
        {
            let (root, tip) = limb(world, cart, vec2(x, -10.0), lengths)?;
            world.reach(root, tip, gem, bend)?;
        }

        let fox = world.spawn(GameObject2D::new(world.sheet("hero")?).at(46.0, 170.0).playing("run").scaled(2.0));
        let turn = |flip| Action::set("flip_x", flip);
        let lap = [Action::by("x", 30.0, 0.8), turn(1.0), Action::by("x", -30.0, 0.8), turn(0.0)];
        world.attach(fox, Action::sequence(lap).forever());
        let heart = world.spawn(GameObject2D::new(props.animation("heart")?).scaled(0.5).with_z_index(-1));
        world.join_at(heart, fox, "hand")
    })
}

/// Bones that point right, each joined to the end of the last. Gives the first, and the claw at the end.
fn limb(world: &mut World, base: Id, mut at: Vec2, lengths: &[f32]) -> kineo::Result<(Id, Id)> {
    let mut chain = vec![base];
    for (&length, tint) in lengths.iter().chain(&[4.0]).zip([STEEL, BRASS].into_iter().cycle()) {
        let bone = GameObject2D::rectangle(length, 4.0).anchored(0.0, 0.5).at(at.x, at.y).tinted(tint);
        let bone = world.spawn(bone.outlined(Color::BLACK));
        world.join(bone, chain[chain.len() - 1])?;
        chain.push(bone);
        at = vec2(length, 0.0);
    }
    Ok((chain[1], chain[chain.len() - 1]))
}
