//! Holds the fast paths of the movement pass equal to the plain path.

use std::cell::Cell;

use fastrand::Rng;

use crate::prelude::*;

thread_local! {
    static ARE_FAST_PATHS_ON: Cell<bool> = const { Cell::new(true) };
    static FAST_COUNT: Cell<usize> = const { Cell::new(0) };
}

pub fn are_fast_paths_on() -> bool {
    ARE_FAST_PATHS_ON.get()
}

pub fn count_fast(objects: usize) {
    FAST_COUNT.set(FAST_COUNT.get() + objects);
}

/// Steps a world, and returns how many of its objects took a fast path.
fn step(world: &mut World, tick: &Tick, with_fast_paths: bool) -> usize {
    ARE_FAST_PATHS_ON.set(with_fast_paths);
    FAST_COUNT.set(0);
    world.step(tick);
    ARE_FAST_PATHS_ON.set(true);
    FAST_COUNT.get()
}

fn random_point(random: &mut Rng, range: f32) -> Vec2 {
    (vec2(random.f32(), random.f32()) - 0.5) * range
}

fn random_object(world: &World, random: &mut Rng) -> GameObject2D {
    let mut object = match random.u8(..4) {
        0 => GameObject2D::new(world.sheet("hero").unwrap()).playing(random.choice(["run", "attack"]).unwrap()),
        1 => GameObject2D::new(world.sheet("props").unwrap()).playing("coin"),
        _ => GameObject2D::rectangle(4.0, 4.0).tagged("block"),
    };
    // Whole pixels make many solids flush with each other, so that ties have to be settled.
    object.position = (random_point(random, 200.0) / 8.0).round() * 8.0;
    if random.u8(..3) == 0 {
        object.velocity = random_point(random, 200.0) * vec2(1.0, f32::from(random.bool()));
    }
    let body = Body::new(random.u8(1..4) as f32 * 8.0, 8.0);
    object.set_body(match random.u8(..12) {
        0 | 1 => Some(body.reporting()),
        2 => Some(Body::circle(6.0).reporting().with_mask(Mask::seeking(&["one_way", "hurt"]))),
        3..=5 => Some(body.solid()),
        6 => Some(body.one_way()),
        7 => Some(body.reporting().with_mask(Mask::in_layers(&["ladder"]))),
        8 => Some(Body::tiles(TileGrid::from_text(8, "#..#\n####").unwrap())),
        9 => Some(if random.bool() { body } else { body.bouncing(0.5) }),
        _ => None,
    });
    object
}

/// Changes the world as game code might, and returns what a few queries find.
fn meddle(world: &mut World, ids: &mut Vec<Id>, random: &mut Rng) -> String {
    let [id, other] = [(); 2].map(|()| ids[random.usize(..ids.len())]);
    let point = random_point(random, 100.0);
    let fresh = random_object(world, random);
    let change = random.u8(..16);
    match (change, world.get_mut(id)) {
        (0, Some(object)) => object.position += point * 2.0,
        (1, Some(object)) => object.velocity = point,
        (2, Some(object)) => object.velocity = Vec2::ZERO,
        (3, Some(object)) => object.collidable ^= true,
        (4, Some(object)) => object.set_body(fresh.body().cloned()),
        (5, Some(object)) => *object = fresh,
        (6, Some(object)) => object.apply_impulse_at(point, point),
        (7 | 8, _) => world.despawn(id),
        (9, _) => ids.push(world.spawn(fresh)),
        (10, _) => _ = world.join(id, other),
        (11, _) => world.hit_stop(0.03),
        (12, _) => _ = world.objects_mut().count(),
        _ => {}
    }
    let area = Rect::between(point, point + 30.0);
    let moves: Vec<_> = ids.iter().take(6).map(|&id| world.trial_move(id, &[point])).collect();
    format!("{:?} {moves:?}", world.overlapping(area, &[]))
}

#[test]
fn the_fast_paths_give_exactly_what_the_plain_path_gives() {
    let mut fast_count = 0;
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut world = World::new(320, 180);
        let ids: Vec<_> = (0..70).map(|_| world.spawn(random_object(&world, &mut random))).collect();
        let mut fast = (world.clone(), ids.clone(), random.clone());
        let mut plain = (world, ids, random);
        for number in 0..120 {
            let tick = Tick::hz([60, 144, 20][number % 3]);
            fast_count += step(&mut fast.0, &tick, true);
            assert_eq!(step(&mut plain.0, &tick, false), 0);
            assert_eq!(fast.0.events(), plain.0.events(), "seed {seed}, step {number}");
            assert_eq!(fast.0.state_hash(), plain.0.state_hash(), "seed {seed}, step {number}");
            let answers = [&mut fast, &mut plain].map(|(world, ids, random)| meddle(world, ids, random));
            assert_eq!(answers[0], answers[1], "seed {seed}, step {number}");
        }
    }
    assert!(fast_count > 12 * 120 * 70 / 5, "under a fifth of the objects took a fast path: {fast_count}");
}

#[test]
fn names_tags_data_and_the_bindings_of_others_keep_no_object_off_the_fast_paths() {
    let mut world = World::new(320, 180);
    for body in [None, Some(Body::new(4.0, 4.0).reporting()), Some(Body::new(4.0, 4.0).solid())] {
        let mut object = GameObject2D::rectangle(4.0, 4.0).named("torch").tagged("level").with_data(7_u32);
        object.set_body(body);
        world.spawn(object);
    }
    let [bound, child] = [(); 2].map(|()| world.spawn(GameObject2D::empty()));
    world.bind(bound, "x", "t").unwrap();
    world.join(child, bound).unwrap();
    // A solid rests from its third step on: the first measures it, and the second adds it to the index.
    assert_eq!([(); 4].map(|()| step(&mut world, &Tick::hz(60), true)), [2, 2, 3, 3]);
}
