//! Pauses, hit-stops and presses.

use kineo::Controls;

use super::*;

#[test]
fn particles_stand_still_in_a_pause_between_fixed_ticks() {
    let mut world = World::new(320, 180);
    let spark = Particles::new().with_burst(1).with_speed(300.0, 300.0).with_spread_degrees(0.0);
    world.spawn(GameObject2D::emitter(spark).at(160.0, 170.0).tinted(RED));
    run(&mut world, 10);
    world.frozen = true;
    run(&mut world, 3);
    let tops = [0.2, 0.6, 1.0].map(|blend| extent(&drawn(&world, blend, 1), RED).unwrap()[1]);
    assert_eq!(tops, [tops[2]; 3]);
}

#[test]
fn a_binding_on_the_screen_goes_on_in_a_pause() {
    let mut world = World::new(320, 180);
    let cursor = world.spawn(GameObject2D::empty().fixed_to_screen());
    world.bind(cursor, "x", "t * 60").unwrap();
    run(&mut world, 10);
    world.frozen = true;
    run(&mut world, 60);
    assert_eq!(world[cursor].position.x.round(), 70.0);
}

#[test]
fn a_second_press_during_a_hit_stop_is_kept() {
    let mut world = World::new(320, 180);
    world.set_data(0_u32);
    world.each_step(Id::WORLD, |_, world, _| {
        if world.input.pressed("attack") {
            *world.data_mut::<u32>().unwrap() += 1;
        }
    });
    let [up, down] = [Tick::hz(60), Tick::hz(60).holding("attack")];
    world.step(&down);
    world.hit_stop(0.1);
    [&down, &up, &up, &down, &down, &down, &down, &down, &up].into_iter().for_each(|tick| world.step(tick));
    assert_eq!(world.data::<u32>(), Some(&2));
}

#[test]
fn the_key_pressed_to_rebind_an_action_fires_it_only_when_pressed_again() {
    let (mut world, mut controls) = (World::new(320, 180), Controls::new());
    let mut jumps = |world: &mut World, is_down: bool| {
        if is_down {
            controls.press(Key::K)
        } else {
            controls.release(Key::K)
        }
        world.step(&controls.fill(Tick::hz(60), &world.input));
        world.input.pressed("jump")
    };
    jumps(&mut world, true);
    world.input.rebind("jump", world.input.pressed_button());
    assert_eq!([true, true, false, true].map(|is_down| jumps(&mut world, is_down)), [false, false, false, true]);
}

#[test]
fn each_of_many_presses_during_a_hit_stop_is_seen_once() {
    let mut world = counting_world();
    world.each_step(Id::WORLD, |_, world, _| {
        if world.input.pressed("attack") {
            count(world);
        }
    });
    world.hit_stop(0.1);
    let (up, down) = (Tick::hz(60), Tick::hz(60).holding("attack"));
    // The fourth press comes as the hit-stop ends.
    for tick in [&down, &up, &down, &up, &down, &up, &down] {
        world.step(tick);
    }
    run(&mut world, 10);
    assert_eq!(counted(&world), 4);
}

#[test]
fn a_key_that_goes_down_before_hundreds_of_other_changes_is_still_held() {
    let (mut world, mut controls) = (World::new(320, 180), Controls::new());
    controls.press(Key::Left);
    for _ in 0..500 {
        controls.press(Key::Space);
        controls.release(Key::Space);
    }
    world.step(&controls.fill(Tick::hz(60), &world.input));
    assert_eq!(["left", "jump"].map(|action| world.input.held(action)), [true, false]);
}

#[test]
fn what_is_said_at_the_end_of_a_long_pause_is_heard_after_it() {
    let mut world = counting_world();
    world.attach(Id::WORLD, Action::wait_for("bought").then(Action::call(|_, world| count(world))));
    let menu = world.spawn(GameObject2D::empty().fixed_to_screen());
    world.attach(menu, Action::emit("twinkle", 0.0).repeat(1000).forever());
    run(&mut world, 1);
    world.frozen = true;
    run(&mut world, 30);
    world.emit(Event::game(menu, "bought", 0.0));
    run(&mut world, 30);
    world.frozen = false;
    run(&mut world, 1);
    assert_eq!(counted(&world), 1);
}
