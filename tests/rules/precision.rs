//! Results do not depend on the tick rate, the distance from the origin or the hours played.

use super::*;

#[test]
fn a_fade_by_an_attribute_is_the_same_at_any_tick_rate() {
    let alphas = [30, 60, 144, 240].map(|hz| {
        let mut world = World::new(320, 180);
        let ghost = world.spawn(GameObject2D::rectangle(8.0, 8.0));
        let alpha = world.attr(ghost, "alpha").unwrap();
        world.each_step(ghost, move |_, world, tick| {
            alpha.set(world, alpha.get(world).unwrap() - 0.25 * tick.seconds());
        });
        (0..2 * hz).for_each(|_| world.step(&Tick::hz(hz)));
        world[ghost].tint.a
    });
    assert!(alphas.iter().all(|alpha| (127..=128).contains(alpha)), "{alphas:?}");
}

#[test]
fn small_tweens_of_alpha_add_up() {
    let mut world = World::new(320, 180);
    let ghost = world.spawn(GameObject2D::rectangle(8.0, 8.0));
    world.attach(ghost, Action::by("alpha", -0.01, 0.04).repeat(50));
    run(&mut world, 121);
    assert!((127..=128).contains(&world[ghost].tint.a), "{}", world[ghost].tint.a);
}

const PLACES: [f32; 4] = [0.0, 70_000.0, -270_000.0, 3_900_000.0];

fn run_at_240_hz(world: &mut World, seconds: u32) {
    for _ in 0..240 * seconds {
        world.step(&Tick::hz(240));
    }
}

#[test]
fn small_changes_of_every_rounded_attribute_add_up() {
    for name in ["red", "green", "blue", "flash", "z"] {
        let mut world = World::new(8, 8);
        let ghost = world.spawn(GameObject2D::rectangle(8.0, 8.0).tinted(Color::BLACK));
        world.attach(ghost, Action::by(name, 0.001, 0.001).repeat(800));
        run(&mut world, 60);
        let value = world.attr(ghost, name).unwrap().get(&world).unwrap();
        assert!((value - 0.8).abs() < 1e-3, "{name} is {value}");
    }
}

#[test]
fn a_slow_mover_goes_as_far_anywhere() {
    let (_, sheet) = with_art([8, 8], [4, 4], "{}");
    for x in PLACES {
        let mut world = World::new(8, 8);
        let bullet = GameObject2D::empty().with_body(Body::circle(2.0).reporting());
        let kinds = [GameObject2D::empty(), GameObject2D::new(&sheet), bullet];
        let mut ids = kinds.map(|object| world.spawn(object.at(x, 0.0).moving(3.0, 0.0))).to_vec();
        ids.push(world.spawn(GameObject2D::empty().at(x, 0.0)));
        world.attach(ids[3], Action::by("x", 0.03, 0.01).repeat(1000));
        run_at_240_hz(&mut world, 10);
        for id in ids {
            assert!((world[id].position.x - x - 30.0).abs() < 1e-3, "{:?} from {x}", world[id]);
        }
    }
}

#[test]
fn a_position_that_is_written_is_exact_wherever_the_object_was() {
    let mut world = World::new(8, 8);
    let cloud = world.spawn(GameObject2D::empty().at(3e6, 0.0).moving(3.0, 0.0));
    run(&mut world, 1);
    world[cloud].position.x = 10.0;
    world[cloud].velocity.x = 0.0;
    run(&mut world, 1);
    assert_eq!(world[cloud].position.x, 10.0);
}

#[test]
fn a_sky_that_has_scrolled_for_days_looks_as_it_did_at_first() {
    let pictures = [0, 10].map(|days| {
        let mut world = with_maps([64, 8], &[]);
        let sheet = world
            .assets()
            .clone()
            .with_file("sprites/sky.png", tiles())
            .with_file("sprites/sky.json", &br#"{"pivot": {"x": 0, "y": 0}}"#[..]);
        world.spawn(GameObject2D::new(sheet.sheet("sky").unwrap()).repeating(true, false).moving(-240.0, 0.0));
        for _ in 0..days * 24 {
            world.step(&Tick::new(Duration::from_secs(3600)));
        }
        run(&mut world, 1);
        world.screenshot()
    });
    assert_eq!([pictures[0].pixel(3, 0), pictures[0].pixel(4, 0)], [RED, GREEN]);
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn an_eased_view_arrives_anywhere() {
    for x in PLACES {
        let mut world = World::new(320, 180);
        let hero = world.spawn(GameObject2D::empty().at(x, 0.0));
        world.view.follow = Some(Follow::new(hero).with_lag(0.3));
        run(&mut world, 1);
        world[hero].position.x += 50.0;
        run_at_240_hz(&mut world, 4);
        assert_eq!(world.view.center().x, x + 50.0);
    }
}

#[test]
fn a_slow_particle_goes_as_far_anywhere() {
    for x in PLACES {
        let mut world = World::new(8, 8);
        let mote =
            Particles::new().with_burst(1).with_speed(3.0, 3.0).with_direction_degrees(0.0).with_spread_degrees(0.0);
        let emitter = world.spawn(GameObject2D::emitter(mote.with_lifetime(9.0, 9.0)).at(x, 0.0));
        run_at_240_hz(&mut world, 2);
        let gone = world[emitter].particles().next().unwrap().x - x;
        assert!((gone - 6.0).abs() < 0.05, "{gone} from {x}");
    }
}

#[test]
fn a_loop_that_waits_for_an_event_counts_each_however_many_share_a_step() {
    for hz in [10, 30, 240] {
        let mut world = counting_world();
        world.attach(Id::WORLD, Action::wait_for("coin").then(Action::call(|_, world| count(world))).forever());
        world.attach(Id::WORLD, Action::emit("coin", 0.0).after(0.02).repeat(20));
        for _ in 0..hz {
            world.step(&Tick::hz(hz));
        }
        assert_eq!(counted(&world), 20, "at {hz} Hz");
    }
}
