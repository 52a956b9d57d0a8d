//! Emitters, and the flash and the outline that go with them as effects.

use kineo::prelude::*;

use crate::fixtures::{self, ink, letters};
use crate::{assert_near, pass};

fn emitting(particles: Particles) -> (World, Id) {
    let sheet = br#"{"grid": {"width": 1, "height": 1}, "pivot": {"x": 0, "y": 0}, "animations": [
        {"name": "once", "repeat": 1, "frames": [0, 1, 2]}, {"name": "loop", "frames": [0, 1]}]}"#;
    let assets = fixtures::assets(&[("sprites/bits.json", sheet), ("sprites/bits.png", &fixtures::png("abc"))]);
    let mut world = World::new(3, 3).with_assets(assets);
    world.view.background = Color::CLEAR;
    let id = world.spawn(GameObject2D::emitter(particles).at(1.0, 1.0));
    (world, id)
}

fn still() -> Particles {
    Particles::new().with_burst(1).with_speed(0.0, 0.0)
}

#[test]
fn a_rate_gives_the_same_evenly_spaced_trail_at_any_frame_rate() {
    for rate in [1, 7, 60, 240] {
        let (mut world, id) = emitting(Particles::new().with_rate(20.0).with_lifetime(9.0, 9.0).with_speed(0.0, 0.0));
        world[id].velocity.x = 100.0;
        (0..rate).for_each(|_| world.step(&Tick::hz(rate)));
        assert_eq!(world[id].particles().len(), 20, "{rate} Hz");
        (1..).zip(world[id].particles()).for_each(|(at, place)| assert_near(place, (1.0 + 5.0 * at as f32, 1.0), 0.01));
    }
}

#[test]
fn gravity_and_drag_agree_with_their_closed_form_at_any_frame_rate() {
    for rate in [2, 60, 240] {
        let flight = still()
            .with_speed(50.0, 50.0)
            .with_direction_degrees(0.0)
            .with_spread_degrees(0.0)
            .with_gravity(0.0, 80.0)
            .with_drag(2.0)
            .with_lifetime(5.0, 5.0);
        let (mut world, id) = emitting(flight);
        world[id].flip_x = true;
        pass(&mut world, 0);
        (0..rate).for_each(|_| world.step(&Tick::hz(rate)));
        let coast = (1.0 - (-2f32).exp()) / 2.0;
        assert_near(world[id].particles().next().unwrap(), (1.0 - 50.0 * coast, 1.0 + 40.0 * (1.0 - coast)), 0.01);
    }
}

#[test]
fn a_burst_or_a_timed_rate_despawns_its_emitter_and_an_idle_one_stays_for_more() {
    for particles in [still().with_burst(5), Particles::new().with_rate(50.0).with_duration(0.1)] {
        let (mut world, id) = emitting(particles);
        (0..5).for_each(|_| pass(&mut world, 100));
        assert_eq!(world[id].particles().len(), 5);
        (0..7).for_each(|_| pass(&mut world, 100));
        assert!(world.get(id).is_none());
    }
    let (mut world, id) = emitting(Particles::new().with_limit(10));
    pass(&mut world, 5000);
    world[id].burst(u32::MAX);
    pass(&mut world, 10);
    assert_eq!(world[id].particles().len(), 10);
}

#[test]
fn colour_and_size_change_over_life_in_z_order_with_everything_else() {
    let (mut world, _) =
        emitting(still().with_colors([ink('a'), ink('a'), ink('b'), ink('b')]).with_scales([1.0, 1.0, 3.0, 3.0]));
    world.spawn(GameObject2D::rectangle(1.0, 1.0).at(0.5, 1.0).tinted(ink('f')).with_z_index(-1));
    world.spawn(GameObject2D::rectangle(1.0, 3.0).at(2.5, 3.0).tinted(ink('u')).with_z_index(1));
    let seen = [0, 900].map(|millis| (pass(&mut world, millis), letters(&world.screenshot())).1);
    assert_eq!(seen, ["f.u .au ..u", "fbb bbb bbb"]);
}

#[test]
fn an_animation_that_ends_is_fitted_to_the_lifetime_and_a_loop_keeps_its_pace() {
    for (animation, expected) in [("once", "aabbbcc"), ("loop", "abababa")] {
        let (mut world, _) = emitting(still().with_sheet("bits").with_animation(animation).with_lifetime(0.75, 0.75));
        [0, 60].into_iter().for_each(|millis| pass(&mut world, millis));
        let seen = (0..7).map(|_| (letters(&world.screenshot()).remove(5), pass(&mut world, 100)).0);
        assert_eq!(seen.collect::<String>(), expected);
    }
}

#[test]
fn bouncing_particles_stay_in_a_room_of_tiles_and_come_to_rest_on_its_floor() {
    let room = "######\n#....#\n#....#\n#\\.-.#\n######";
    let (mut world, id) = emitting(
        still()
            .with_burst(400)
            .with_speed(20.0, 900.0)
            .with_gravity(0.0, 300.0)
            .with_bounce(0.5)
            .with_lifetime(9.0, 9.0),
    );
    world[id].position = vec2(20.0, 12.0);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(8, room).unwrap()));
    for _ in 0..300 {
        world.step(&Tick::hz(60));
        let is_inside = |at: Vec2| Rect::new(8.0, 8.0, 32.0, 24.0).contains(at) && at.y - at.x < 16.01;
        assert!(world[id].particles().all(is_inside));
    }
    assert!(world[id].particles().all(|at| at.y > 23.5));
}

#[test]
fn a_file_is_followed_as_it_is_saved_and_a_wrong_one_says_where() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| std::fs::write(folder.path().join("p.json"), text).unwrap();
    save(r##"{"rate": 100, "speed": 0, "colors": "#ff000080"}"##);
    let mut world = World::new(1, 1).with_assets(Assets::in_folder(folder.path()));
    world.view.background = Color::CLEAR;
    world.spawn(GameObject2D::emitter(world.settings::<Particles>("p.json").unwrap()));
    pass(&mut world, 10);
    assert_eq!(world.screenshot().pixel(0, 0), Color::rgba(255, 0, 0, 128));
    for (text, failures) in [(r#"{"colors": ["0f0"], "lifetime": [1, 2]}"#, 0), ("{\n\"lifetime\": [1, 2, 3]}", 1)] {
        save(text);
        world.reload();
        pass(&mut world, 10);
        assert_eq!((world.screenshot().pixel(0, 0), world.assets().failures().len()), (Color::hex(0x00ff00), failures));
    }
    let failure = world.assets().failures()[0].to_string();
    assert!(failure.contains("p.json:2:") && failure.contains("expected one number or two"), "{failure}");
}

#[test]
fn wrong_settings_in_code_are_reported_and_nothing_is_emitted() {
    for (particles, cause) in [
        (still().with_sheet("bits").with_animation("lop"), "no animation `lop`"),
        (still().with_speed(f32::NAN, 1.0), "must be a number"),
        (still().with_colors([]), "at least one"),
    ] {
        let (mut world, id) = emitting(particles);
        pass(&mut world, 10);
        assert!(world.diagnostics()[0].message().contains(cause) && world[id].particles().len() == 0);
    }
}

#[test]
fn a_flash_and_an_outline_take_the_shape_of_the_art() {
    let mut world = World::new(5, 3);
    world.view.background = Color::CLEAR;
    let sheet = fixtures::sheet(r#"{"pivot": {"x": 0, "y": 0}}"#, "ab.").unwrap();
    let id = world.spawn(GameObject2D::new(sheet).at(1.0, 1.0).outlined(ink('o')));
    assert_eq!(letters(&world.screenshot()), "oooo. oabo. oooo.");
    world[id].set_outline(Color::CLEAR);
    world[id].set_flash(ink('w'));
    assert_eq!(letters(&world.screenshot()), "..... .ww.. .....");
}

#[test]
fn a_black_flash_that_fades_out_and_in_is_still_black() {
    let (mut world, it) = crate::one();
    world[it].set_flash(Color::BLACK);
    world.attach(it, Action::to("flash", 0.0, 0.1).back_and_forth());
    pass(&mut world, 200);
    assert_eq!(world[it].flash(), Color::BLACK);
}

#[test]
fn an_animation_with_no_sheet_is_reported() {
    let mut world = World::new(32, 32);
    world.spawn(GameObject2D::emitter(Particles::new().with_burst(1).with_animation("spark")));
    pass(&mut world, 10);
    assert!(world.diagnostics()[0].message().ends_with("the animation `spark` needs a `sheet`"));
}
