//! Each kind of action.

use kineo::prelude::*;

use crate::{assert_near, fixtures, one, pass};

/// The object's x after each of those steps.
fn xs<const N: usize>(action: Action, steps: [u64; N]) -> [f32; N] {
    let (mut world, it) = one();
    world.attach(it, action);
    let seen = steps.map(|millis| (pass(&mut world, millis), world[it].position.x).1);
    assert_eq!(world.diagnostics(), []);
    seen
}

#[test]
fn time_left_over_goes_to_the_next_and_each_starts_from_where_the_last_ended() {
    let action = Action::to("x", 10.0, 0.1).then(Action::wait(0.1)).then(Action::by("x", 8.0, 0.4));
    assert_eq!(xs(action, [50, 250, 9000]), [5.0, 12.0, 18.0]);
}

#[test]
fn a_loop_has_not_drifted_after_an_hour() {
    let (mut world, it) = one();
    world.attach(it, Action::by("x", 1.0, 0.3).forever());
    (0..36_000).for_each(|_| pass(&mut world, 100));
    assert_eq!(world[it].position.x, 12_000.0);
}

#[test]
fn groups_take_vectors_colours_and_single_numbers() {
    let (mut world, it) = one();
    let all =
        [Action::to("position", (4.0, 8.0), 1.0), Action::to("scale", 3.0, 1.0), Action::to("tint", Color::CLEAR, 1.0)];
    world.attach(it, Action::parallel(all));
    pass(&mut world, 500);
    assert_eq!((world[it].position, world[it].scale), (vec2(2.0, 4.0), vec2(2.0, 2.0)));
    assert_eq!(world[it].tint, Color::rgba(128, 128, 128, 128));
}

#[test]
fn keys_are_passed_at_their_times_each_with_its_own_easing() {
    let keys = [(1.0, 20.0, Ease::InQuad), (0.0, 10.0, Ease::Linear), (2.0, 0.0, Ease::Hold)];
    assert_eq!(xs(Action::keys("x", keys), [0, 500, 500, 999, 1]), [10.0, 12.5, 20.0, 20.0, 0.0]);
}

#[test]
fn parallel_waits_for_the_last_and_a_race_for_the_first() {
    let pair = || [Action::wait(0.1), Action::by("x", 4.0, 0.4)];
    assert_eq!(xs(Action::parallel(pair()).then(Action::set("x", -1.0)), [399, 1]), [3.99, -1.0]);
    assert_eq!(xs(Action::race(pair()), [400]), [1.0]);
}

#[test]
fn back_and_forth_retraces_any_tree_and_calls_only_on_the_way_out() {
    let (mut world, it) = one();
    let count = world.define(it, "count", 0.0).unwrap();
    let hop = Action::by("x", 4.0, 0.1).eased(Ease::InQuad).then(Action::by("y", 1.0, 0.0)).then(Action::wait(0.1));
    let note = Action::call(move |_, world| count.set(world, count.get(world).unwrap() + 1.0));
    let out = hop.repeat(2).and(Action::to("rotation", 1.0, 0.1).back_and_forth()).then(note);
    let handle = world.attach(it, out.back_and_forth());
    let mut poses = Vec::new();
    for millis in [25].into_iter().chain([50; 15]) {
        pass(&mut world, millis);
        poses.push((world[it].position, (world[it].rotation * 100.0).round()));
    }
    assert!(poses.iter().eq(poses.iter().rev()) && poses[7] == (vec2(8.0, 2.0), 0.0), "{poses:?}");
    pass(&mut world, 25);
    assert_eq!((world[it].position, count.get(&world), world.is_running(handle)), (Vec2::ZERO, Some(1.0), false));
}

#[test]
fn a_path_is_followed_at_one_speed_facing_along_it() {
    let (mut world, it) = one();
    world.attach(
        it,
        Action::along("position", &Curve::lines([(0.0, 0.0), (10.0, 0.0), (10.0, 30.0)]), 4.0).facing_along(),
    );
    pass(&mut world, 2000);
    assert_near(world[it].position, (10.0, 10.0), 1e-3);
    assert_eq!(world[it].rotation, std::f32::consts::FRAC_PI_2);
}

fn animated() -> (World, Id) {
    let descriptor = r#"{"grid": {"width": 1, "height": 1}, "duration_ms": 30, "animations": [
        {"name": "idle", "frames": [0]},
        {"name": "swing", "repeat": 1, "next": "idle", "frames": [1, {"cell": 2, "events": ["hit"]}]},
        {"name": "spin", "frames": [0, 1, 2]}]}"#;
    let mut world = World::new(1, 1);
    let id = world.spawn(GameObject2D::new(fixtures::sheet(descriptor, "abc").unwrap()));
    (world, id)
}

#[test]
fn animations_play_to_their_ends_with_all_their_events_however_the_steps_fall() {
    for step in [1, 7, 50, 350] {
        let (mut world, it) = animated();
        let swings = Action::play_to_end("swing").repeat(3).after(0.01);
        world.attach(it, swings.then(Action::play_to_end("spin")).then(Action::by("x", 100.0, 0.1)));
        let mut heard = [0; 2];
        for _ in 0..350 / step {
            pass(&mut world, step);
            world.events().iter().for_each(|event| heard[usize::from(matches!(event, Event::Finished { .. }))] += 1);
        }
        let playhead = world[it].playhead().unwrap();
        assert_eq!((heard, playhead.state(), playhead.elapsed().as_millis()), ([3, 3], "spin", 160), "{step} ms");
        assert_eq!(world[it].position.x, 70.0);
    }
}

#[test]
fn playing_follows_the_speed_and_ends_when_another_state_takes_over() {
    let (mut world, it) = animated();
    let handle = world.attach(it, Action::play_to_end("swing"));
    pass(&mut world, 30);
    world[it].playhead_mut().unwrap().set_rate(0.5);
    pass(&mut world, 59);
    assert!(world.is_running(handle));
    world[it].play("spin");
    pass(&mut world, 0);
    assert!(!world.is_running(handle));
}

#[test]
fn it_waits_for_a_condition_and_for_an_event_that_comes_after_it_began() {
    let (mut world, it) = one();
    let other = world.spawn(GameObject2D::empty());
    let script = Action::wait_until(|me, world| world[me].position.y > 0.0).then(Action::wait_for("go"));
    world.attach(it, script.then(Action::emit("gone", 2.0)).then(Action::despawn().on(other)));
    world.emit(Event::game(it, "go", 0.0));
    pass(&mut world, 10);
    world[it].position.y = 1.0;
    world.emit(Event::game(other, "go", 0.0));
    (0..3).for_each(|_| pass(&mut world, 10));
    assert!(world.get(other).is_some());
    world.emit(Event::game(Id::WORLD, "go", 0.0));
    (0..2).for_each(|_| pass(&mut world, 10));
    assert_eq!((world.events(), world.get(other).is_none()), (&[Event::game(it, "gone", 2.0)][..], true));
}

#[test]
fn a_handle_pauses_resumes_finishes_and_cancels() {
    let (mut world, it) = one();
    let script = Action::by("x", 8.0, 1.0).then(Action::wait_for("never")).then(Action::by("y", 1.0, 1.0).forever());
    let handle = world.attach(it, script.clone());
    pass(&mut world, 250);
    world.suspend(handle);
    pass(&mut world, 250);
    assert!(world.is_running(handle) && world.is_suspended(handle));
    world.resume(handle);
    pass(&mut world, 250);
    assert_eq!(world[it].position, vec2(4.0, 0.0));
    world.finish(handle);
    assert_eq!((world[it].position, world.is_running(handle)), (vec2(8.0, 1.0), false));

    let handle = world.attach(it, script);
    pass(&mut world, 500);
    world.detach(handle);
    pass(&mut world, 500);
    assert_eq!(world[it].position.x, 12.0);
}

#[test]
fn an_action_ends_with_its_object_or_when_it_cancels_itself_within_the_step() {
    let (mut world, it) = one();
    let late = world.define(Id::WORLD, "late", 0.0).unwrap();
    let cancel = Action::call(|me, world| _ = world.detach_named(me, "script"));
    world.attach(it, cancel.then(Action::set("late", 1.0)).named("script"));
    let handle = world.attach(it, Action::despawn().then(Action::set("late", 2.0)));
    let onlooker =
        world.attach(Id::WORLD, Action::wait(1.0).then(Action::by("x", 1.0, 1.0).and(Action::play_to_end("a")).on(it)));
    (0..3).for_each(|_| pass(&mut world, 900));
    assert_eq!((late.get(&world), world.is_running(handle), world.is_running(onlooker)), (Some(0.0), false, false));
    assert_eq!(world.diagnostics(), []);
}

#[test]
fn no_loop_or_duration_can_hang_a_step() {
    assert_eq!(xs(Action::by("x", 1.0, 0.0).forever(), [10, 10, 0]), [1.0, 2.0, 3.0]);
    assert_eq!(xs(Action::sequence([f32::NAN, -1.0].map(|time| Action::by("x", 1.0, time))), [0]), [2.0]);
    assert_eq!(xs(Action::wait(f32::INFINITY).then(Action::set("x", 1.0)), [1_000_000]), [0.0]);
    for runaway in [Action::wait(1e-9).forever(), Action::sequence([]).repeat(u32::MAX).repeat(u32::MAX)] {
        let (mut world, it) = one();
        let handle = world.attach(it, runaway);
        pass(&mut world, 100);
        world.finish(handle);
        assert!(world.diagnostics()[0].message().contains("100,000 parts"));
    }
}

#[test]
fn a_mistake_is_reported_at_its_line_and_the_rest_runs() {
    let (mut world, it) = one();
    let (script, line) = (Action::to("alpah", 0.0, 0.1).then(Action::to("x", (1.0, 2.0), 0.1)), line!());
    world.attach(it, script.then(Action::play_to_end("run")).then(Action::set("y", 1.0)));
    pass(&mut world, 200);
    let problems = world.diagnostics();
    assert_eq!((problems.len(), world[it].position.y), (3, 1.0));
    assert_eq!(
        (problems[0].help(), problems[0].line_and_column().unwrap().0 as u32),
        (Some("did you mean `alpha`?"), line)
    );
}

#[test]
fn finishing_does_the_work_under_until_unless_the_condition_holds() {
    let (mut world, it) = one();
    let script = Action::sequence([
        Action::by("x", 8.0, 1.0).until(|_, _| false),
        Action::by("x", 100.0, 1.0).until(|_, _| true),
        Action::race([Action::wait_for("never"), Action::by("y", 3.0, 1.0).forever()]),
        Action::wait_for("never").until(|_, _| false),
    ]);
    let handle = world.attach(it, script);
    pass(&mut world, 250);
    world.finish(handle);
    assert_eq!((world[it].position, world.is_running(handle)), (vec2(8.0, 3.0), false));
}

#[test]
fn a_tween_that_could_have_no_effect_says_why() {
    let (mut world, it) = one();
    let child = world.spawn(GameObject2D::empty());
    world.join(child, it).unwrap();
    world.bind(it, "x", "t").unwrap();
    world.view.follow = Some(Follow::new(it));
    let tweens = [("position", 1.0), ("camera.y", 1.0), ("alpha", f32::NAN), ("camera.zoom", 2.0)];
    world.attach(it, Action::sequence(tweens.map(|(name, to)| Action::to(name, to, 0.1))));
    world.attach(child, Action::to("rotation", 1.0, 0.1).after(0.5));
    pass(&mut world, 1000);
    let causes = ["is bound", "follows an object", "not finite", "follows a parent"];
    assert_eq!((world.diagnostics().len(), world.view.zoom), (4, 2.0));
    assert!(world.diagnostics().iter().zip(causes).all(|(problem, cause)| problem.message().contains(cause)));
}

#[test]
fn start_plays_an_animation_and_does_not_wait_for_it() {
    let mut world = World::new(32, 32);
    let hero = world.spawn(GameObject2D::new(world.sheet("hero").unwrap()));
    world.attach(hero, Action::play("run").then(Action::by("x", 10.0, 0.1)));
    pass(&mut world, 50);
    let playhead = world[hero].playhead().unwrap();
    assert_eq!((playhead.state(), playhead.elapsed().as_millis(), world[hero].position.x), ("run", 50, 5.0));
}

#[test]
fn a_tween_with_too_few_numbers_says_how_many_it_takes() {
    let (mut world, it) = one();
    world.attach(it, Action::to("tint", (1.0, 0.0), 1.0));
    pass(&mut world, 10);
    assert_eq!(world.diagnostics()[0].message(), "`tint` takes 4 numbers, but was given 2");
}

#[test]
fn a_long_chain_runs_whichever_end_it_is_built_from() {
    let steps = || (0..20_000).map(|_| Action::by("x", 1.0, 0.001));
    let from_start = steps().reduce(Action::then).unwrap();
    let from_end = steps().reduce(|rest, first| first.then(rest).after(0.0)).unwrap();
    for chain in [from_start, from_end] {
        assert_eq!(xs(chain.back_and_forth(), [5000, 15_000, 19_999]), [5000.0, 20_000.0, 1.0]);
    }
}

#[test]
fn a_tree_runs_up_to_500_deep_and_a_deeper_one_is_reported() {
    let nested = |depth| (0..depth).fold(Action::by("x", 8.0, 1.0), |inner, _| Action::parallel([inner]));
    assert_eq!(xs(nested(500).clone(), [500, 500]), [4.0, 8.0]);
    for depth in [501, 100_000] {
        let (mut world, it) = one();
        let handle = world.attach(it, nested(depth));
        pass(&mut world, 500);
        assert_eq!((world[it].position.x, world.is_running(handle)), (0.0, false));
        assert_eq!(world.diagnostics()[0].message(), "an action is nested over the limit of 500 deep");
    }
}

#[test]
fn a_call_in_the_middle_of_a_step_sees_where_the_tweens_of_other_objects_have_got_to() {
    let (mut world, it) = one();
    let other = world.spawn(GameObject2D::empty());
    let copy = Action::call(move |me, world| world[me].position.x = world[other].position.x);
    world.attach(it, copy.after(0.25).and(Action::by("x", 8.0, 1.0).on(other)));
    pass(&mut world, 1000);
    assert_eq!([it, other].map(|id| world[id].position.x), [2.0, 8.0]);
}
