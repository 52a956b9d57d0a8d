//! Going back, and repeating a stretch.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kineo::Timeline;
use kineo::prelude::*;

use crate::Game;

fn random_ticks(random: &mut fastrand::Rng, count: usize) -> Vec<Tick> {
    let mut ticks = Vec::new();
    while ticks.len() < count {
        let tick = Tick::new(Duration::from_micros(random.u64(2_000..40_000))).pointing_at(vec2(random.f32(), 0.0));
        let tick = ["left", "right", "jump", "dash"].into_iter().filter(|_| random.bool()).fold(tick, Tick::holding);
        ticks.extend(std::iter::repeat_n(tick, random.usize(1..12)));
    }
    ticks
}

#[test]
fn rewinding_to_any_tick_and_playing_on_equals_never_having_rewound() {
    let game = Game::new();
    for seed in 0..12 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (ticks, mut straight) = (random_ticks(random, 200), game.world());
        let mut hashes = vec![straight.state_hash()];
        hashes.extend(ticks.iter().map(|tick| (straight.step(tick), straight.state_hash()).1));

        let (mut world, mut timeline) = (game.world(), Timeline::new());
        for _ in 0..12 {
            // A detour with other inputs must leave no trace either.
            let fork = random.u64(timeline.now()..=ticks.len() as u64);
            ticks[timeline.now() as usize..fork as usize].iter().for_each(|tick| timeline.step(&mut world, tick));
            random_ticks(random, 20).iter().for_each(|tick| timeline.step(&mut world, tick));
            let target = random.u64(..=fork);
            timeline.rewind_to(&mut world, target);
            assert_eq!((timeline.now(), world.state_hash()), (target, hashes[target as usize]), "seed {seed}");
        }
        ticks[timeline.now() as usize..].iter().for_each(|tick| timeline.step(&mut world, tick));
        assert_eq!((world.state_hash(), world.screenshot()), (straight.state_hash(), straight.screenshot()));
    }
}

#[test]
fn it_reaches_a_minute_back_and_forgets_what_is_much_older() {
    let (mut world, mut timeline) = (World::new(8, 8), Timeline::new());
    (0..60 * 200).for_each(|_| timeline.step(&mut world, &Tick::hz(60)));
    assert_eq!(timeline.ago(Duration::from_secs(30)), 60 * 170);
    timeline.rewind_to(&mut world, 0);
    assert!((139..=140).contains(&world.time().as_secs()), "{:?}", world.time());
}

fn pass(timeline: &mut Timeline, world: &mut World, ticks: usize) {
    for _ in 0..ticks {
        let tick = timeline.next_repeated(world).unwrap();
        timeline.step(world, &tick);
    }
}

/// The heights of the earlier arc and of the present one.
fn heights(timeline: &Timeline) -> [f32; 2] {
    timeline.paths().unwrap().map(|path| (16.0 - path.iter().map(|point| point.y).fold(16.0, f32::min)).round())
}

#[test]
fn a_jump_height_that_is_saved_during_a_loop_gives_a_new_arc_beside_the_old() {
    let game = Game::new();
    let (mut world, mut timeline) = (game.world(), Timeline::new());
    (0..45).for_each(|_| timeline.step(&mut world, &Tick::hz(60)));
    (0..40).for_each(|_| timeline.step(&mut world, &Tick::hz(60).holding("jump").holding("right")));
    let end = world.state_hash();

    timeline.repeat_from(&mut world, 45);
    pass(&mut timeline, &mut world, 80);
    assert_eq!((heights(&timeline), world.state_hash()), ([28.0, 28.0], end));

    for (before, height) in [(28, 50), (50, 12)] {
        game.set_jump_height(height);
        world.reload();
        // The old arc stays for as long as the new one does not change.
        for _ in 0..3 {
            pass(&mut timeline, &mut world, 40);
            assert_eq!(heights(&timeline), [before as f32, height as f32]);
        }
    }
    timeline.stop_repeating();
    assert_eq!((timeline.next_repeated(&mut world), timeline.now()), (None, 85));
}

#[test]
fn a_pass_has_the_latest_sheet_and_level_and_knows_that_it_is_a_rerun() {
    let game = Game::new();
    let save = |width: u32, color| {
        kineo::Picture::filled(width, 1, color).save(game.path("sprites/dot.png")).unwrap();
        let map = format!(r#"<map orientation="orthogonal" width="{width}" height="1" tilewidth="8" tileheight="8"/>"#);
        std::fs::write(game.path("a.tmx"), map).unwrap();
    };
    save(1, Color::WHITE);
    let (mut world, mut timeline) = (game.world(), Timeline::new());
    world.enter(&world.level("a.tmx").unwrap()).unwrap();
    let dot = world.spawn(GameObject2D::new(world.sheet("dot").unwrap()));
    world.each_step(Id::WORLD, |_, world, _| world.set_data(world.is_rerun()));
    (0..5).for_each(|_| timeline.step(&mut world, &Tick::hz(60)));
    assert_eq!(world.data(), Some(&false));

    timeline.repeat_from(&mut world, 2);
    save(3, Color::BLACK);
    world.reload();
    pass(&mut timeline, &mut world, 4);
    let color = world[dot].frame().unwrap().picture().pixel(0, 0);
    assert_eq!((color, world.current_level().unwrap().bounds().width, world.data()), (Color::BLACK, 24.0, Some(&true)));
}

#[test]
fn a_rerun_takes_the_seeds_of_the_first_run_even_where_the_game_starts_a_new_world() {
    fn start(clock: Arc<AtomicU64>) -> World {
        let mut world = World::new(8, 8);
        world.set_seed(clock.fetch_add(1, Ordering::Relaxed));
        world.each_step(Id::WORLD, move |_, world, _| match world.ticks() {
            3 => world.set_seed(clock.fetch_add(1, Ordering::Relaxed)),
            7 => *world = start(clock.clone()),
            _ => {}
        });
        world
    }
    let (mut world, mut timeline) = (start(Arc::default()), Timeline::new());
    let mut hashes = vec![world.state_hash()];
    hashes.extend((0..55).map(|_| (timeline.step(&mut world, &Tick::hz(60)), world.state_hash()).1));
    timeline.rewind_to(&mut world, 50);
    assert_eq!(world.state_hash(), hashes[50]);

    timeline.repeat_from(&mut world, 20);
    pass(&mut timeline, &mut world, 75);
    assert_eq!((timeline.now(), world.state_hash(), world.is_rerun()), (35, hashes[35], false));
}

#[test]
fn a_rewind_through_skeletons_cloth_flocks_and_rigid_bodies_gives_the_same_hashes_and_picture_again() {
    let ticks = Vec::from_iter(crate::examples::ticks());
    for (name, mut world) in crate::examples::worlds(&Assets::in_folder(env!("CARGO_MANIFEST_DIR"))) {
        let mut timeline = Timeline::new();
        let hashes = Vec::from_iter(ticks.iter().map(|tick| (timeline.step(&mut world, tick), world.state_hash()).1));
        let picture = world.screenshot();
        for target in [250, 111, 7] {
            timeline.rewind_to(&mut world, target as u64);
            for (tick, &hash) in ticks.iter().zip(&hashes).skip(target) {
                timeline.step(&mut world, tick);
                assert_eq!(world.state_hash(), hash, "`{name}` at tick {}, from {target}", world.ticks());
            }
        }
        assert!(world.screenshot() == picture && world.diagnostics().is_empty(), "{name}: {:?}", world.diagnostics());
    }
}
