//! A DragonBones skeleton that walks, cross-fades, casts while it walks, and changes its skin. F1 shows its boxes.
//!
//! Arrows move, Space jumps and X casts. The wizard in red points his staff at the gem.

use kineo::prelude::*;

fn main() -> kineo::Result {
    App::new("Skeleton", 256, 144).with_flags().run(set_up)
}

/// Fills the world.
pub fn set_up(world: &mut World) -> kineo::Result {
    world.view.background = Color::hex(0x7496cc);
    let room = ("#..............#\n".repeat(8)) + &"#".repeat(16);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(16, &room)?).tinted(Color::hex(0x474d7a)));
    let (wizard, props) = (world.sheet("wizard")?, world.sheet("props")?);

    // The controller plays `idle` and `walk`, as it would those of a sheet.
    let hero = world.spawn(GameObject2D::new(&wizard).at(48.0, 128.0).with_body(Body::new(10.0, 34.0)));
    world.attach(hero, Platformer::default());
    world.each_step(hero, |me, world, _| {
        if world.input.pressed("attack") {
            world[me].play_layer("cast", &["arm", "flame"]);
        }
    });
    let heart = props.animation("heart")?;
    world.on_event(hero, move |me, world, event| {
        if let Event::Frame { name, .. } = event
            && name == "release"
            && let Some(flame) = world[me].point("flame")
        {
            let spell = GameObject2D::new(&heart).at(flame.x, flame.y).moving(160.0 * world[me].facing(), 0.0);
            let spell = world.spawn(spell);
            world.attach(spell, Action::wait(2.0).then(Action::despawn()));
        }
    });

    let gem = world.spawn(GameObject2D::new(props.animation("gem")?));
    let course = Curve::b_spline([(220.0, 110.0), (240.0, 40.0), (170.0, 10.0), (200.0, 70.0), (220.0, 110.0)]);
    world.attach(gem, Action::along("position", &course, 4.0).forever());
    let mut other = GameObject2D::new(&wizard).at(168.0, 128.0).with_z_index(1);
    other.set_skin("red");
    let other = world.spawn(other);
    world.each_step(other, move |me, world, _| {
        let target = world[gem].position;
        world[me].aim_bone("hand", target);
    });

    // A bone is a point that a part can join.
    let coin = world.spawn(GameObject2D::new(props.animation("coin")?).at(0.0, -12.0).scaled(0.5));
    world.join_at(coin, other, "hat_tip")
}
