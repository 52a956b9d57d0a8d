//! Properties of random action trees.

use fastrand::Rng;
use kineo::prelude::*;

use crate::one;

const NAMES: [&str; 5] = ["x", "y", "scale", "alpha", "camera.zoom"];

/// Its times are multiples of 50 ms, so that many parts end at the same instant, and they fight over few attributes.
fn tree(random: &mut Rng, depth: u32) -> Action {
    let (name, value, seconds) = (NAMES[random.usize(..NAMES.len())], random.f32() * 4.0, random.u8(..6) as f32 / 20.0);
    let ease = [Ease::Linear, Ease::InOutSine, Ease::OutBounce, Ease::InBack][random.usize(..4)];
    let children = |random: &mut Rng| Vec::from_iter((0..random.u8(..4)).map(|_| tree(random, depth - 1)));
    match if depth == 0 { random.u8(..6) } else { random.u8(4..14) } {
        0 => Action::to(name, value, seconds).eased(ease),
        1 => Action::by(name, value, seconds).eased(ease),
        2 => Action::wait(seconds),
        3 => Action::set(name, value),
        4 => Action::call(move |me, world| {
            let x = world[me].position.x;
            world.data_mut::<Vec<f32>>().unwrap().extend([value, x]);
        }),
        5 => Action::along("position", &Curve::catmull_rom([(0.0, 0.0), (value, 3.0), (5.0, 1.0)]), seconds)
            .facing_along(),
        6..=8 => Action::sequence(children(random)),
        9 | 10 => Action::parallel(children(random)),
        11 => Action::race(children(random)),
        12 => tree(random, depth - 1).repeat(random.u32(..4)),
        _ => tree(random, depth - 1).back_and_forth(),
    }
}

fn state(world: &World) -> String {
    let ids = world.objects().map(GameObject2D::id).chain([Id::WORLD]);
    let values = ids.map(|id| {
        let numbers = Vec::from_iter(world.attrs(id).into_iter().map(|(_, attr)| attr.get(world)));
        (numbers, world.behaviors(id).count(), Vec::from_iter(world.get(id).into_iter().flat_map(|it| it.particles())))
    });
    format!("{:?} {:?} {:?}", Vec::from_iter(values), world.data::<Vec<f32>>(), world.diagnostics())
}

fn running(action: &Action) -> (World, kineo::BehaviorId) {
    let (mut world, it) = one();
    world.set_data(Vec::<f32>::new());
    let handle = world.attach(it, action.clone());
    (world, handle)
}

fn spend(world: &mut World, mut micros: u64, mut cut: impl FnMut() -> u64) {
    while micros > 0 {
        let step = cut().min(micros);
        world.step(&Tick::new(Duration::from_micros(step)));
        micros -= step;
    }
}

#[test]
fn a_tree_is_in_exactly_the_same_state_however_its_time_is_split() {
    let mut unfinished = 0;
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let action = tree(random, 4);
        let action = if seed % 4 == 0 { action.then(Action::wait(0.05)).forever() } else { action };
        let total = if random.bool() { random.u64(1..20) * 50_000 } else { random.u64(1..1_000_000) };
        let [(mut whole, handle), (mut even, _), (mut ragged, _)] = [(); 3].map(|()| running(&action));
        spend(&mut whole, total, || total);
        spend(&mut even, total, || 25_000);
        spend(&mut ragged, total, || random.u64(..90_000).saturating_sub(10_000));
        assert_eq!([state(&even), state(&ragged)], [state(&whole), state(&whole)], "seed {seed}");
        unfinished += u32::from(whole.is_running(handle));
    }
    assert!((400..1200).contains(&unfinished), "{unfinished}");
}

#[test]
fn finishing_a_tree_leaves_what_running_it_out_does() {
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let (mut world, handle) = running(&tree(random, 4));
        spend(&mut world, random.u64(..300_000), || 30_000);
        let mut hurried = world.clone();
        hurried.finish(handle);
        [&mut world, &mut hurried].into_iter().for_each(|world| world.step(&Tick::new(Duration::from_secs(1000))));
        assert_eq!(state(&hurried), state(&world), "seed {seed}");
    }
}

#[test]
fn a_cloned_world_continues_identically_with_actions_bindings_limbs_and_particles() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let (mut world, _) = running(&tree(random, 4).then(Action::wait(0.1)).forever());
        let it = world.find("it").unwrap();
        let [root, elbow, hand] = [0.0, 5.0, 4.0].map(|x| world.spawn(GameObject2D::empty().at(x, 0.0)));
        let sparks = world.spawn(GameObject2D::emitter(Particles::new().with_rate(90.0).with_speed(5.0, 50.0)));
        [(elbow, root), (hand, elbow), (sparks, hand)].into_iter().for_each(|(a, b)| world.join(a, b).unwrap());
        world.reach(root, hand, it, Bend::Clockwise).unwrap();
        world.bind(root, "x", "sin(t * 3) + it.y").unwrap();
        let mut count = 0.0;
        world.attach(root, Action::call(move |me, world| (count += 1.0, world[me].position.y = count).1).every(0.07));

        spend(&mut world, random.u64(..500_000), || 16_667);
        let mut clone = world.clone();
        let cuts = random.fork();
        for world in [&mut world, &mut clone] {
            let mut cuts = cuts.clone();
            spend(world, 700_000, || cuts.u64(..40_000));
        }
        assert!(world[sparks].particles().len() > 50);
        assert_eq!((state(&clone), clone.screenshot()), (state(&world), world.screenshot()), "seed {seed}");
    }
}
