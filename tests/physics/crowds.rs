//! Random crowds, in which each short cut must agree with the long way round.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use kineo::prelude::*;

use crate::level;

const SIDE: f32 = 300.0;

fn point(random: &mut Rng) -> Vec2 {
    (vec2(random.f32(), random.f32()) * SIDE).round()
}

fn reporter(random: &mut Rng) -> Body {
    let largest = random.choice([16, 16, 16, 16, 120]).unwrap();
    Body::new(random.u8(1..largest).into(), random.u8(1..largest).into()).reporting()
}

/// With boxes, a reporting box for a body, or both.
fn plain(world: &World, random: &mut Rng) -> GameObject2D {
    let (place, velocity) = (point(random), (point(random) - SIDE / 2.0) * f32::from(random.u8(..3)));
    let object = match random.u8(..4) {
        0 => GameObject2D::new(world.sheet("slime").unwrap()),
        1 => GameObject2D::new(world.sheet("slime").unwrap()).with_body(reporter(random)),
        _ => GameObject2D::empty().with_body(reporter(random)),
    };
    object.at(place.x, place.y).moving(velocity.x, velocity.y)
}

fn any(world: &World, random: &mut Rng) -> GameObject2D {
    let object = plain(world, random);
    match random.u8(..12) {
        0 => object.with_body(Body::circle(6.0).reporting()),
        1 => object.with_body(reporter(random).with_mask(Mask::seeking(&["hurt", "solid"]))),
        2 => object.with_body(Body::new(8.0, 8.0).bouncing(0.5)),
        3 => object.with_body(Body::new(20.0, 4.0).solid()),
        _ => object,
    }
}

type Maker = fn(&World, &mut Rng) -> GameObject2D;

fn crowd(random: &mut Rng, make: Maker) -> (World, Vec<Id>) {
    let mut world = World::new(8, 8);
    let ids = (0..random.usize(40..150)).map(|_| world.spawn(make(&world, random))).collect();
    (world, ids)
}

/// One of the things that game code does between steps, and which leave every shape upright.
fn meddle(world: &mut World, ids: &mut [Id], random: &mut Rng, make: Maker) {
    let place = random.usize(..ids.len());
    let id = ids[place];
    match random.u8(..8) {
        0 => {
            world.despawn(id);
            ids[place] = world.spawn(make(world, random));
        }
        1 => world[id].collidable ^= true,
        2 => world[id].position = point(random),
        3 => world[id].set_body(Some(reporter(random))),
        4 => world[id].body_mut().into_iter().for_each(|body| body.apply_force(vec2(900.0, 0.0))),
        5 => world[id].body_mut().into_iter().for_each(|body| body.shift(vec2(0.0, 9.0))),
        6 => world.objects_mut().filter(|it| it.id() == id).for_each(|it| it.set_body(Some(reporter(random)))),
        _ => world[id].scale *= -1.5,
    }
}

type Key = (Id, Id, String, String);

fn key(touch: Touch) -> Key {
    (touch.object, touch.other, touch.part.to_string(), touch.other_part.to_string())
}

fn overlaps_by_brute_force(world: &World) -> BTreeSet<Key> {
    let mut parts = Vec::new();
    for object in world.objects().filter(|object| object.collidable) {
        parts.extend(object.boxes().map(|it| (object.id(), it.name.to_string(), it.rect)));
        parts.extend(object.body().map(|body| (object.id(), "body".into(), body.rect().moved(object.position))));
    }
    let pairs = parts.iter().flat_map(|a| parts.iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.0 < b.0 && a.2.overlaps(&b.2)).map(|(a, b)| (a.0, b.0, a.1.clone(), b.1.clone())).collect()
}

#[test]
fn touches_are_the_overlaps_in_order_and_events_are_their_changes() {
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let ((mut world, mut ids), mut heard) = (crowd(random, plain), BTreeSet::new());
        for _ in 0..20 {
            (0..4).for_each(|_| meddle(&mut world, &mut ids, random, plain));
            world.step(&Tick::hz(60));
            for event in world.events() {
                match event {
                    Event::TouchBegan(touch) => assert!(heard.insert(key(touch.clone())), "seed {seed}"),
                    Event::TouchEnded(touch) => assert!(heard.remove(&key(touch.clone())), "seed {seed}"),
                    _ => {}
                }
            }
            assert!(world.touches().map(key).eq(heard.iter().cloned()), "seed {seed}");

            let is_here = |touch: &Touch| world.get(touch.object).and(world.get(touch.other)).is_some();
            let overlaps = world.touches().filter(is_here).filter(|touch| touch.depth > 0.0);
            assert_eq!(overlaps.map(key).collect::<BTreeSet<_>>(), overlaps_by_brute_force(&world), "seed {seed}");
        }
        assert!(!heard.is_empty());
    }
}

#[test]
fn a_body_that_is_left_alone_moves_and_touches_like_one_that_is_not() {
    for seed in 0..12 {
        let [left_alone, handled] = [false, true].map(|is_handled| {
            let random = &mut Rng::with_seed(seed);
            let ((mut world, mut ids), mut story) = (crowd(random, any), Vec::new());
            world[ids[0]].rotation = 1.0;
            let tether = Tether::spring(Vec2::ZERO, 5.0, 9.0, 1.0).on(ids[30]);
            world[ids[20]].set_body(Some(reporter(random).with_tether(tether)));
            for _ in 0..20 {
                (0..4).for_each(|_| meddle(&mut world, &mut ids, random, any));
                if is_handled {
                    // A body that may have been changed goes through the whole of physics.
                    world.objects_mut().for_each(|object| _ = object.body_mut());
                }
                world.step(&Tick::hz(60));
                let motions: Vec<_> = world.objects().map(|object| (object.position, object.velocity)).collect();
                story.push((motions, Vec::from_iter(world.touches()), world.events().to_vec()));
            }
            story
        });
        assert!(left_alone == handled, "seed {seed}");
    }
}

#[test]
fn many_queries_find_what_a_first_one_does_whatever_changes_between_them() {
    let mut hits = 0;
    for seed in 0..8 {
        let random = &mut Rng::with_seed(seed);
        let (mut world, _) = level(r"..../\..H --######H");
        let mut ids: Vec<_> = (0..200).map(|_| world.spawn(any(&world, random))).collect();
        for _ in 0..150 {
            meddle(&mut world, &mut ids, random, any);
            if random.u8(..40) == 0 {
                world.step(&Tick::hz(10));
            }
            let (from, motion) = (point(random), (point(random) - SIDE / 2.0) / 4.0);
            let area = Rect::between(from, from + motion);
            let ask = |world: &World| (world.overlapping(area, &[]), world.cast(from, motion, &["hurt", "solid"]));
            // A snapshot has no index, and looks at every object.
            let expected = ask(&world.clone());
            (0..3).for_each(|_| assert_eq!(ask(&world), expected, "seed {seed}"));
            hits += expected.0.len();
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn an_event_reaches_its_objects_and_the_world_in_attach_order_as_objects_come_and_go() {
    let random = &mut Rng::with_seed(0);
    let (mut world, mut ids) = crowd(random, plain);
    let (heard, mut owners) = (Arc::new(Mutex::new(Vec::new())), Vec::new());
    for _ in 0..40 {
        for _ in 0..5 {
            meddle(&mut world, &mut ids, random, plain);
            let owner = if random.u8(..30) == 0 { Id::WORLD } else { ids[random.usize(..ids.len())] };
            let (heard, number) = (heard.clone(), owners.len());
            world.on_event(owner, move |_, _, event| heard.lock().unwrap().push((number, event.clone())));
            owners.push(owner);
        }
        let is_here: Vec<_> = owners.iter().map(|&owner| owner == Id::WORLD || ids.contains(&owner)).collect();
        world.step(&Tick::hz(60));

        let mut expected = Vec::new();
        for event in world.events() {
            let (Event::TouchBegan(touch) | Event::TouchEnded(touch)) = event else { panic!("{event:?}") };
            let hears = |&it: &usize| is_here[it] && [touch.object, touch.other, Id::WORLD].contains(&owners[it]);
            expected.extend((0..owners.len()).filter(hears).map(|number| (number, event.clone())));
        }
        assert!(!expected.is_empty() && std::mem::take(&mut *heard.lock().unwrap()) == expected);
    }
}
