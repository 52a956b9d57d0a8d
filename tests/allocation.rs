//! What a running game asks of the allocator. It has a program of its own, since it replaces that.

use allocation_counter::measure;
use kineo::prelude::*;
use kineo::{Controls, DrawList};

/// A level with a hero who runs to and fro and attacks, among sprites, bodies, tweens, bindings, text and particles.
fn busy_world() -> kineo::Result<World> {
    let mut world = World::new(320, 180);
    world.set_factory("coin", |world, placed| {
        let coin = GameObject2D::new(world.sheet("props")?).playing("coin").at(placed.feet().x, placed.feet().y);
        let coin = world.spawn(coin);
        world.attach(coin, Action::by("y", -4.0, 0.25).eased(Ease::InOutSine).back_and_forth().forever());
        Ok(())
    });
    world.set_factory("slime", |_, _| Ok(()));
    let level = world.level("assets/levels/glade.tmx")?;
    world.enter(&level)?;

    let (sheet, start) = (world.sheet("hero")?, level.start().unwrap_or_default());
    let hero = GameObject2D::new(&sheet).at(start.x, start.y).named("hero").with_body(Body::from_box(&sheet, "hurt")?);
    let hero = world.spawn(hero);
    world.attach(hero, Platformer::default());
    world.attach(hero, Action::play_to_end("attack").every(0.5));
    world.view.follow = Some(Follow::new(hero).with_lag(0.1));
    world.sound_on("step", "step");

    for count in (0..20).map(|count| count as f32) {
        let slime = GameObject2D::new(world.sheet("slime")?).at(40.0 + count * 6.0, start.y - 40.0);
        world.spawn(slime.with_z_index(count as i32 % 3).with_body(Body::new(4.0, 4.0).bouncing(1.0)));
        world.spawn(GameObject2D::new(&sheet).playing("run").at(count * 9.0, start.y).scaled(1.0 + count % 2.0));
    }
    let sparks = world.spawn(GameObject2D::emitter(Particles::new().with_rate(300.0).with_bounce(0.5)));
    world.join(sparks, hero)?;
    let name = world.spawn(GameObject2D::text("Fox").outlined(Color::BLACK).at(0.0, start.y - 40.0));
    world.bind(name, "x", "hero.x + sin(t)")?;
    world.each_step(name, |me, world, _| {
        let count = world.ticks() % 10;
        world[me].set_text(format_args!("Fox {count}"));
    });
    world.spawn(GameObject2D::text(kineo::Text::markup("[wave]Press [button=jump/]")).wrapped(40.0).fixed_to_screen());
    Ok(world)
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut world, mut list) = (busy_world().unwrap(), DrawList::new());
    let (mut clock, mut controls) = (Clock::new().with_step(Step::Fixed(60)), Controls::new());
    let (mut heard, mut counts) = (0, Vec::new());
    for frame in 0..34 * 60 {
        let [up, down] = if frame % 120 < 60 { [Key::Left, Key::Right] } else { [Key::Right, Key::Left] };
        let is_steady = frame % 60 != 0;
        if !is_steady {
            controls.release(up);
            controls.press(down);
        }
        let allocations = measure(|| {
            for tick in clock.advance(Tick::hz(60).duration()) {
                world.step(&controls.fill(tick, &world.input));
                heard += world.events().len();
            }
            list.build(&world, clock.blend());
        });
        counts.extend(is_steady.then_some(allocations.count_total));
    }
    assert!(counts[0] > 0 && counts[counts.len() - 240..].iter().all(|&count| count == 0), "{counts:?}");
    assert!(heard > 1000 && list.quads().len() > 400 && world.diagnostics().is_empty(), "{heard} events");
}

#[test]
fn a_plain_object_takes_at_most_256_bytes_at_any_count() {
    let mut world = World::new(320, 180);
    let (sheet, mut bytes) = (world.sheet("slime").unwrap(), 0);
    for thousands in 1..=70 {
        bytes += measure(|| (0..1000).for_each(|_| _ = world.spawn(GameObject2D::new(&sheet)))).bytes_current;
        assert!(bytes <= thousands * 1000 * 256, "{} bytes each of {thousands},000", bytes / thousands / 1000);
    }
}

#[test]
fn the_names_of_boxes_are_freed_with_their_sheet() {
    let touch_with_box_named = |number: u32| {
        let descriptor = format!(
            r#"{{ "grid": {{ "width": 8, "height": 8 }}, "boxes": [{{ "name": "box {number}", "x": 0, "y": 0, "width": 4, "height": 4 }}] }}"#
        );
        let assets = Assets::in_memory().with_file("sprites/art.png", &include_bytes!("../sprites/slime.png")[..]);
        let mut world = World::new(8, 8).with_assets(assets.with_file("sprites/art.json", descriptor.into_bytes()));
        for _ in 0..2 {
            world.spawn(GameObject2D::new(world.sheet("art").unwrap()));
        }
        world.step(&Tick::hz(60));
        assert_eq!(world.touches().next().unwrap().part.as_str(), format!("box {number}"));
    };
    touch_with_box_named(0);
    assert_eq!(measure(|| (1..20).for_each(touch_with_box_named)).bytes_current, 0);
}
