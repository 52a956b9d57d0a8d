//! Frame boxes and bodies that overlap.

use std::f32::consts::FRAC_PI_4;

use kineo::prelude::*;

use crate::{fixtures, level, run, walker};

/// Frames of 20 ms; the sword is on frames 2 to 4, from 4 to 14 pixels in front of the pivot.
fn knight() -> GameObject2D {
    let sword = r#"{"cell": 0, "boxes": [{"name": "sword", "x": 20, "y": -2, "width": 10, "height": 4}]}"#;
    let descriptor = format!(
        r#"{{"grid": {{"width": 32, "height": 1}}, "pivot": {{"x": 16, "y": 0}}, "animations": [{{"name": "idle", "frames": [0]}},
        {{"name": "attack", "repeat": 1, "next": "idle", "duration_ms": 20, "frames": [0, 0, {sword}, {sword}, {sword}, 0]}}]}}"#
    );
    GameObject2D::new(fixtures::sheet(&descriptor, &"a".repeat(32)).unwrap())
}

/// A trigger of 4×4 about that point.
fn target(x: f32, y: f32) -> GameObject2D {
    GameObject2D::empty().at(x, y).with_body(Body::new(4.0, 4.0).with_offset(0.0, 2.0).reporting())
}

/// Steps by that many milliseconds, and gives each touch as `+part:other_part` or `-part:other_part`.
fn step(world: &mut World, millis: u64) -> String {
    world.step(&Tick::new(Duration::from_millis(millis)));
    let touches = world.events().iter().filter_map(|event| match event {
        Event::TouchBegan(touch) => Some(format!("+{}:{}", touch.part, touch.other_part)),
        Event::TouchEnded(touch) => Some(format!("-{}:{}", touch.part, touch.other_part)),
        _ => None,
    });
    touches.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_sword_touches_on_exactly_its_frames_and_only_on_the_side_that_it_faces() {
    for is_flipped in [false, true] {
        let mut world = World::new(8, 8);
        let hero = world.spawn(knight().playing("attack"));
        let targets = [12.0, -12.0].map(|x| world.spawn(target(x, 0.0)));
        world[hero].flip_x = is_flipped;
        assert_eq!([(); 2].map(|()| step(&mut world, 20)), ["", "+sword:body"]);
        assert_eq!(
            world.touches().next().unwrap().between("sword", "body"),
            Some((hero, targets[usize::from(is_flipped)]))
        );
        assert_eq!([(); 4].map(|()| step(&mut world, 20)), ["", "", "-sword:body", ""]);
    }
}

#[test]
fn facing_left_on_ten_ticks_running_keeps_the_box_on_the_left() {
    let mut world = World::new(8, 8);
    let hero = world.spawn(knight().playing("attack"));
    step(&mut world, 40);
    for _ in 0..10 {
        world[hero].flip_x = true;
        step(&mut world, 1);
        assert_eq!(world[hero].find_box("sword"), Some(Rect::new(-14.0, -2.0, 10.0, 4.0)));
    }
}

#[test]
fn a_change_of_state_takes_the_box_away_in_that_tick() {
    let mut world = World::new(8, 8);
    let (hero, _) = (world.spawn(knight().playing("attack")), world.spawn(target(12.0, 0.0)));
    assert_eq!(step(&mut world, 65), "+sword:body");
    world.each_step(hero, |me, world, _| world[me].play("idle"));
    assert_eq!(step(&mut world, 1), "-sword:body");
}

#[test]
fn a_box_on_frames_that_a_long_step_skips_still_hits_once() {
    let mut world = World::new(8, 8);
    world.spawn(knight().playing("attack"));
    world.spawn(target(12.0, 0.0));
    assert_eq!([500, 1, 1].map(|millis| step(&mut world, millis)), ["+sword:body", "-sword:body", ""]);
}

#[test]
fn boxes_follow_scale_and_rotation_exactly_rather_than_by_the_rectangle_around_them() {
    // Turned by 45° and doubled, the sword lies along the diagonal from 8 to 28 pixels out, and is 8 wide.
    for (x, y, expected) in [(18.0, 18.0, "+sword:body"), (22.0, 22.0, ""), (20.0, 6.0, ""), (16.0, 8.0, "+sword:body")]
    {
        let (mut world, mut hero) = (World::new(8, 8), knight().playing("attack").scaled(2.0));
        hero.rotation = FRAC_PI_4;
        world.spawn(hero);
        world.spawn(target(x, y));
        assert_eq!(step(&mut world, 50), expected, "at {x}, {y}");
    }
}

#[test]
fn a_fast_bullet_hits_what_it_passes_nearest_first_and_the_wall_last() {
    let (mut world, wall) = level(&format!("{}#", ".".repeat(50)));
    let [far, near, _missed] = [(300.0, 4.0), (100.0, 4.0), (200.0, 7.5)].map(|(x, y)| world.spawn(target(x, y)));
    let bullet =
        world.spawn(GameObject2D::empty().at(0.0, 4.0).moving(60_000.0, 0.0).with_body(Body::circle(1.0).reporting()));
    let began = |event: &Event| if let Event::TouchBegan(touch) = event { touch.seen_by(bullet) } else { None };
    let hits: Vec<_> = run(&mut world, 3).iter().filter_map(began).map(|touch| (touch.other, touch.normal)).collect();
    assert_eq!(hits, [near, far, wall].map(|id| (id, Vec2::NEG_X)));
    assert_eq!(world.touches().next(), None);
}

#[test]
fn a_touch_has_its_normal_and_depth_and_ends_in_the_step_that_they_part() {
    let mut world = World::new(8, 8);
    let (_, mover) = (world.spawn(target(0.0, 0.0)), world.spawn(target(3.0, 0.5)));
    assert_eq!(step(&mut world, 10), "+body:body");
    let touch = world.touches().next().unwrap().seen_by(mover).unwrap();
    assert_eq!((touch.normal, touch.depth), (Vec2::X, 1.0));
    world[mover].velocity.x = 1.0;
    assert_eq!(step(&mut world, 1000), "-body:body", "meeting at an edge is not touching");
}

#[test]
fn despawning_and_turning_off_collidable_end_touches() {
    let mut world = World::new(8, 8);
    let [_, gone, off] = [0.0, 3.0, -3.0].map(|x| world.spawn(target(x, 0.0)));
    assert_eq!(step(&mut world, 1), "+body:body +body:body");
    world[off].collidable = false;
    world.despawn(gone);
    assert_eq!([(); 3].map(|()| step(&mut world, 1)), ["-body:body -body:body", "", ""]);
}

#[test]
fn masks_choose_what_touches() {
    let touches = |sword: Mask, other: Mask| {
        let mut world = World::new(8, 8);
        world.spawn(knight().playing("attack").with_box_mask("sword", sword));
        let id = world.spawn(target(12.0, 0.0));
        world[id].body_mut().unwrap().mask = other;
        !step(&mut world, 50).is_empty()
    };
    let nothing = || Mask::default().and_seeking_nothing();
    assert!(touches(Mask::seeking(&["enemy"]), Mask::in_layers(&["big", "enemy"])));
    assert!(!touches(Mask::seeking(&["enemy"]), Mask::default()));
    assert!(!touches(Mask::default(), Mask::seeking(&["player"])));
    assert!(touches(nothing(), Mask::seeking(&["sword"])), "a box is in the layer of its name");
    assert!(!touches(nothing(), Mask::default()));
    assert!(touches(Mask::seeking(&[]), nothing()), "an empty list means all layers, as it does in a query");
}

#[test]
fn art_touches_the_ground_only_if_it_asks_to_and_a_standing_body_never_does() {
    for (mask, expected) in [(Mask::default(), ""), (Mask::seeking(&["solid"]), "+solid:sword")] {
        let (mut world, _) = level("####");
        world.spawn(knight().playing("attack").with_box_mask("sword", mask));
        walker(&mut world, 28.0, 0.0);
        assert_eq!(step(&mut world, 50), expected);
    }
}

#[test]
fn both_objects_behaviours_hear_a_touch_once() {
    #[derive(Clone)]
    struct Count;
    impl Behavior for Count {
        fn on_event(&mut self, me: Id, world: &mut World, _: &Event) {
            world[me].z_index += 1;
        }
    }
    let mut world = World::new(8, 8);
    let ids = [0.0, 3.0, 50.0].map(|x| world.spawn(target(x, 0.0)));
    ids.iter().for_each(|&id| _ = world.attach(id, Count));
    run(&mut world, 3);
    assert_eq!(ids.map(|id| world[id].z_index), [1, 1, 0]);
}

/// What a body touches in one step from that place, in order.
fn touched(world: &mut World, from: Vec2, distance: Vec2, body: Body) -> Vec<Id> {
    world.gravity = Vec2::ZERO;
    let id = world.spawn(GameObject2D::empty().at(from.x, from.y).with_body(body));
    world[id].velocity = distance * 60.0;
    let began = |event: &Event| if let Event::TouchBegan(touch) = event { touch.seen_by(id) } else { None };
    run(world, 1).iter().filter_map(began).map(|touch| touch.other).collect()
}

#[test]
fn a_bullet_touches_what_is_on_its_way_to_a_wall_and_back_and_nothing_on_the_chord() {
    let (mut world, _) = level(&"............# ".repeat(20));
    let [back, out, _chord] = [(45.0, 110.0), (85.0, 50.0), (35.0, 60.0)].map(|(x, y)| world.spawn(target(x, y)));
    assert_eq!(touched(&mut world, vec2(35.0, 0.0), vec2(120.0, 120.0), Body::circle(1.0).bouncing(1.0)), [out, back]);
}

#[test]
fn a_body_touches_what_is_on_its_way_to_a_wall_and_along_it() {
    let (mut world, _) = level(&"............# ".repeat(20));
    let [along, out, _chord] = [(93.0, 80.0), (85.0, 50.0), (65.0, 60.0)].map(|(x, y)| world.spawn(target(x, y)));
    assert_eq!(touched(&mut world, vec2(35.0, 0.0), vec2(120.0, 120.0), Body::circle(1.0)), [out, along]);
}

#[test]
fn a_bullet_touches_what_is_in_front_of_a_body_that_it_bounces_off() {
    let mut world = World::new(8, 8);
    world.spawn(GameObject2D::empty().at(60.0, 4.0).with_body(Body::new(8.0, 8.0).with_mass(1e6)));
    let trigger = world.spawn(target(40.0, 0.0));
    assert_eq!(
        touched(&mut world, Vec2::ZERO, vec2(100.0, 0.0), Body::circle(1.0).bouncing(1.0)).first(),
        Some(&trigger)
    );
}

#[test]
fn a_body_can_take_its_size_from_a_box_and_a_closure_hears_its_own_touches() {
    let mut world = World::new(8, 8);
    let platform = world.sheet("props").unwrap().animation("platform").unwrap();
    let body = Body::from_box(&platform, "solid").unwrap();
    assert_eq!(body.rect(), Rect::new(-24.0, -10.0, 48.0, 10.0));
    assert!(Body::from_box(&platform, "soild").unwrap_err().to_string().contains("did you mean `solid`?"));

    let [first, second] = [0; 2].map(|_| world.spawn(GameObject2D::empty().with_body(body.clone().reporting())));
    world.on_touch(second, |_, world, touch| world.despawn(touch.other));
    world.step(&Tick::hz(60));
    assert_eq!([first, second].map(|id| world.get(id).is_some()), [false, true]);
}

#[test]
fn a_box_that_is_not_a_number_touches_nothing_and_does_not_hide_its_body() {
    let mut world = World::new(8, 8);
    let hero = world.spawn(knight().playing("attack").with_body(Body::new(4.0, 4.0).reporting()));
    world.spawn(target(0.0, 0.0));
    world[hero].scale.x = f32::NAN;
    assert_eq!(step(&mut world, 50), "+body:body");
}

#[test]
fn the_first_object_of_a_touch_is_the_one_spawned_first_also_after_despawns() {
    let mut world = World::new(8, 8);
    let [gone, first] = [50.0, 0.0].map(|x| world.spawn(target(x, 0.0)));
    world.despawn(gone);
    step(&mut world, 1);
    let second = world.spawn(target(1.0, 0.0));
    step(&mut world, 1);
    assert!(gone < first && first < second);
    assert_eq!(Vec::from_iter(world.touches().map(|touch| (touch.object, touch.other))), [(first, second)]);
}
