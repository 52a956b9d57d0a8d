//! A clone loses nothing and repeats nothing, and the state hash covers all that a step can change.

use std::sync::{Arc, Mutex};

use super::*;

#[test]
fn a_clone_taken_inside_a_behaviour_has_that_behaviour() {
    let mut world = World::new(320, 180);
    world.set_data(0_u32);
    world.each_step(Id::WORLD, |_, world, _| {
        count(world);
        if world.ticks() == 3 {
            let checkpoint = world.clone();
            world.set_data(checkpoint);
        }
    });
    run(&mut world, 5);
    let mut restored = world.data::<World>().unwrap().clone();
    run(&mut restored, 10);
    assert_eq!(restored.data::<u32>(), Some(&13));
}

#[test]
fn the_state_hash_covers_tiles_flash_camera_bodies_and_tags() {
    let mut world = World::new(320, 180);
    let (ground, hero) = (world.spawn(rows(".#")), spawn(&mut world, 8.0, 8.0, Body::new(6.0, 7.0)));
    let is_seen = |change: &dyn Fn(&mut World)| {
        let mut other = world.clone();
        change(&mut other);
        other.state_hash() != world.state_hash()
    };
    let seen = [
        ("tile", is_seen(&|it| it[ground].body_mut().unwrap().grid_mut().unwrap().set(9, 1, Tile::EMPTY))),
        ("flash", is_seen(&|it| it[hero].set_flash(Color::WHITE))),
        ("camera", is_seen(&|it| it.view.position.x += 16.0)),
        ("body", is_seen(&|it| it[hero].set_body(Some(Body::new(6.0, 14.0))))),
        ("tag", is_seen(&|it| it[hero].set_tag("poisoned", true))),
    ];
    assert!(seen.iter().all(|(_, is_seen)| *is_seen), "{seen:?}");
}

/// Takes a clone of the world at the nth call of any of its copies.
#[derive(Clone)]
struct Photographer {
    calls_left: Arc<Mutex<u32>>,
    clone: Arc<Mutex<Option<World>>>,
    /// State that only the behaviour has.
    calls: u32,
    is_late: bool,
}

impl Photographer {
    fn act(&mut self, me: Id, world: &mut World) {
        self.calls += 1;
        let turn = world.random(0.0..1.0) + self.calls as f32;
        world[me].rotation += turn;
        let mut calls_left = self.calls_left.lock().unwrap();
        if *calls_left == 1 {
            *self.clone.lock().unwrap() = Some(world.clone());
        }
        *calls_left = calls_left.saturating_sub(1);
    }
}

impl Behavior for Photographer {
    fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
        self.act(me, world);
    }

    fn on_event(&mut self, me: Id, world: &mut World, _: &Event) {
        self.act(me, world);
    }

    fn is_late(&self) -> bool {
        self.is_late
    }
}

/// A hero among falling balls, with parts, bindings, particles, a moving platform and a following view.
fn busy_world(photographer: &Photographer) -> World {
    let mut world = World::new(160, 90);
    world.spawn(rows("....#"));
    let hero = GameObject2D::rectangle(6.0, 8.0).at(80.0, 32.0).named("hero").with_body(Body::new(6.0, 8.0));
    let hero = world.spawn(hero);
    world.attach(hero, Platformer::default());
    let lift = spawn(&mut world, 60.0, 24.0, Body::new(16.0, 2.0).one_way());
    world.bind(lift, "x", "60 + sin(t * 3) * 20").unwrap();
    let sword = trigger(&mut world, 8.0, 0.0);
    world.join(sword, hero).unwrap();
    world.on_touch(sword, |_, world, touch| {
        if touch.other_part == "body" && world[touch.other].has_tag("ball") {
            world.despawn(touch.other);
            world.hit_stop(0.03);
        }
    });
    let sparks = world.spawn(GameObject2D::emitter(Particles::new().with_rate(30.0)));
    world.join(sparks, hero).unwrap();
    let drop = Action::call(|_, world| {
        let ball = GameObject2D::rectangle(2.0, 2.0).tagged("ball").with_body(Body::new(2.0, 2.0).bouncing(0.6));
        let x = world.random(60.0..100.0);
        let ball = world.spawn(ball.at(x, 16.0));
        world.attach(ball, Action::to("alpha", 0.0, 0.7).then(Action::emit("gone", 0.0)).then(Action::despawn()));
    });
    world.attach(Id::WORLD, drop.every(0.05));
    world.view.follow = Some(Follow::new(hero).with_lag(0.1));
    for is_late in [false, false, true] {
        let dial = world.spawn(GameObject2D::empty());
        world.attach(dial, Photographer { is_late, ..photographer.clone() });
    }
    world
}

#[test]
fn a_clone_from_any_moment_of_any_step_goes_on_like_its_original() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let photographer = Photographer { calls_left: Arc::default(), clone: Arc::default(), calls: 0, is_late: false };
        let mut world = busy_world(&photographer);
        let ticks = [(); 60].map(|()| Tick::hz(60).holding(random.choice(["left", "right", "jump", "dash"]).unwrap()));
        *photographer.calls_left.lock().unwrap() = random.u32(1..250);
        let (between_steps, mut clones) = (random.usize(..50), Vec::<World>::new());
        for (number, tick) in ticks.iter().enumerate() {
            world.step(tick);
            for clone in &mut clones {
                clone.step(tick);
                assert_eq!((clone.state_hash(), clone.events()), (world.state_hash(), world.events()), "seed {seed}");
            }
            clones.extend(photographer.clone.lock().unwrap().take());
            clones.extend((number == between_steps).then(|| world.clone()));
        }
        assert_eq!(clones.len(), 2, "seed {seed}");
        assert!(clones.iter().all(|clone| clone.screenshot() == world.screenshot()), "seed {seed}");
    }
}

#[test]
fn a_behaviour_can_keep_a_checkpoint_and_return_to_it_again_and_again() {
    let witness = Arc::new(());
    let mut world = counting_world();
    world.set_data(witness.clone());
    let mut checkpoint = None;
    world.each_step(Id::WORLD, move |_, world, _| {
        count(world);
        match counted(world) {
            2 => checkpoint = Some(world.clone()),
            5 => *world = checkpoint.clone().unwrap(),
            _ => {}
        }
    });
    let counts = [(); 10].map(|()| {
        run(&mut world, 1);
        counted(&world)
    });
    assert_eq!(counts, [1, 2, 3, 4, 2, 3, 4, 2, 3, 4]);
    drop(world);
    assert_eq!(Arc::strong_count(&witness), 1, "a checkpoint was never freed");
}

#[test]
fn a_behaviour_can_look_ahead_in_a_clone() {
    let mut world = World::new(8, 8);
    let ball = world.spawn(GameObject2D::empty().moving(60.0, 0.0));
    world.each_step(ball, |me, world, _| {
        let mut future = world.clone();
        run(&mut future, 9);
        world.set_data(future[me].position.x.round());
    });
    run(&mut world, 1);
    assert_eq!(world.data::<f32>(), Some(&10.0));
}

#[test]
fn the_state_hash_tells_each_change_from_every_other() {
    let layer = r#"<layer name="art" width="8" height="4"><data encoding="csv">
        1,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0</data></layer>"#;
    let mut world = with_maps([64, 32], &[("1.tmx", layer)]);
    world.enter(&world.level("1.tmx").unwrap()).unwrap();
    let hero = spawn(&mut world, 8.0, 8.0, Body::new(6.0, 7.0));
    let waiting = world.attach(hero, Action::wait(9.0));
    let changes: &[&dyn Fn(&mut World)] = &[
        &|_| {},
        &|it| it.gravity.y = 1.0,
        &|it| it.frozen = true,
        &|it| it.hit_stop(1.0),
        &|it| it.audio.muted = true,
        &|it| it.view.zoom = 2.0,
        &|it| it.view.shake(1.0, 1.0),
        &|it| it.view.follow = Some(Follow::new(hero)),
        &|it| it.more_views.push(View::new(8, 8)),
        &|it| it.emit(Event::game(hero, "hello", 0.0)),
        &|it| it.input.bind("jump", Key::K),
        &|it| it.suspend(waiting),
        &|it| _ = it.detach(waiting),
        &|it| _ = it.each_step(hero, |_, _, _| {}),
        &|it| it.bind(hero, "x", "8").unwrap(),
        &|it| it.despawn(hero),
        &|it| it[hero].fixed_to_screen = true,
        &|it| it[hero].set_outline(RED),
        &|it| it[hero].set_parallax(Vec2::ZERO),
        &|it| it[hero].body_mut().unwrap().apply_force(Vec2::X),
        &|it| it[hero].body_mut().unwrap().mask = Mask::in_layers(&["player"]),
        &|it| {
            let art = it.layer("art").unwrap();
            it[art].set_tile(0, 0, None);
        },
    ];
    let hashes = changes.iter().map(|change| {
        let mut other = world.clone();
        change(&mut other);
        other.state_hash()
    });
    let hashes: Vec<_> = hashes.collect();
    for (number, hash) in hashes.iter().enumerate() {
        assert!(!hashes[..number].contains(hash), "change {number}");
    }
}
