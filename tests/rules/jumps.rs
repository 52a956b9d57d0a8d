//! What jumps is neither swept nor blended, however it was moved, and nor is what follows it.

use super::*;

#[test]
fn a_place_set_at_once_by_an_action_is_not_drawn_on_the_way() {
    let mut world = World::new(320, 180);
    let cloud = world.spawn(GameObject2D::rectangle(8.0, 8.0).at(10.0, 50.0).tinted(RED));
    world.attach(cloud, Action::to("x", 310.0, 1.0).then(Action::set("x", 10.0)).forever());
    let mut middles = Vec::new();
    for _ in 0..63 {
        run(&mut world, 1);
        middles.push(extent(&drawn(&world, 0.5, 1), RED).unwrap()[0] + 4);
    }
    let at_the_wrap = &middles[57..];
    assert!(at_the_wrap.iter().all(|x| !(40..280).contains(x)), "{at_the_wrap:?}");
}

#[test]
fn a_part_of_a_teleported_hero_touches_nothing_on_the_way() {
    let mut world = World::new(320, 180);
    let coin = world.spawn(GameObject2D::empty().at(500.0, 0.0).with_body(Body::new(8.0, 8.0).reporting()));
    let hero = world.spawn(GameObject2D::empty().with_body(Body::new(8.0, 16.0).reporting()));
    let magnet = world.spawn(GameObject2D::empty().at(12.0, 0.0).with_body(Body::new(8.0, 8.0).reporting()));
    world.join(magnet, hero).unwrap();
    world.on_touch(coin, |me, world, _| world.despawn(me));
    world.attach(hero, Action::call(|me, world| world[me].teleport(vec2(1000.0, 0.0))).after(0.05));
    run(&mut world, 10);
    assert!(world.get(coin).is_some(), "a coin 500 px from both ends was taken");
}

type Jump = fn(&mut World, Id);

/// Each way to take an object from x 10 to x 310 at once, by the next step.
const JUMPS: [(&str, Jump); 10] = [
    ("by a write in a behaviour", |world, hero| _ = world.each_step(hero, |me, world, _| world[me].position.x = 310.0)),
    ("by a write in a listener", |world, hero| {
        world.emit(Event::game(hero, "go", 0.0));
        world.on_event(hero, |me, world, _| world[me].position.x = 310.0);
    }),
    ("by a write to all objects", |world, hero| {
        world.emit(Event::game(hero, "go", 0.0));
        world.on_event(hero, |me, world, _| {
            world.objects_mut().filter(|object| object.id() == me).for_each(|object| object.position.x = 310.0);
        });
    }),
    ("between steps", |world, hero| world[hero].teleport(vec2(310.0, 50.0))),
    ("in a behaviour", |world, hero| {
        _ = world.attach(hero, Action::call(|me, world| world[me].teleport(vec2(310.0, 50.0))))
    }),
    ("in a listener", |world, hero| {
        world.emit(Event::game(hero, "go", 0.0));
        world.on_event(hero, |me, world, _| world[me].teleport(vec2(310.0, 50.0)));
    }),
    ("by a set", |world, hero| _ = world.attach(hero, Action::set("x", 310.0))),
    ("by a skipped tween", |world, hero| {
        let tween = world.attach(Id::WORLD, Action::to("x", 310.0, 1e6).on(hero));
        world.attach(Id::WORLD, Action::call(move |_, world| world.finish(tween)));
    }),
    ("by a set of a bound variable", |world, hero| {
        world.define(hero, "place", 10.0).unwrap();
        world.bind(hero, "x", "place").unwrap();
        world.attach(hero, Action::set("place", 310.0));
    }),
    ("by a step in its binding", |world, hero| world.bind(hero, "x", "10 + 300 * step(0.04, t)").unwrap()),
];

type Link = fn(&mut World, Id, Id);

const LINKS: [(&str, Link); 3] = [
    ("joined", |world, part, hero| world.join(part, hero).unwrap()),
    ("joined to a part", |world, part, hero| {
        let hand = world.spawn(GameObject2D::empty());
        world.join(part, hand).unwrap();
        world.join(hand, hero).unwrap();
    }),
    ("bound", |world, part, _| {
        world.bind(part, "x", "hero.x").unwrap();
        world.bind(part, "y", "hero.y + 40").unwrap();
    }),
];

/// A hero at 10, 50, a red part 40 px below it, and a coin half way along the part's jump.
fn scene(link: Link, body: Body) -> (World, Id, Id) {
    let mut world = counting_world();
    let hero = world.spawn(GameObject2D::empty().at(10.0, 50.0).named("hero"));
    let part = world.spawn(GameObject2D::rectangle(8.0, 8.0).at(0.0, 40.0).tinted(RED).with_body(body));
    link(&mut world, part, hero);
    let coin = trigger(&mut world, 160.0, 90.0);
    world.on_touch(coin, |_, world, _| count(world));
    run(&mut world, 2);
    (world, hero, part)
}

#[test]
fn what_follows_a_jump_is_neither_drawn_nor_touched_on_the_way() {
    for ((how, jump), (kind, link)) in JUMPS.into_iter().flat_map(|jump| LINKS.map(|link| (jump, link))) {
        for body in [Body::new(8.0, 8.0).reporting(), Body::new(8.0, 8.0).solid()] {
            let (mut world, hero, _) = scene(link, body);
            jump(&mut world, hero);
            for _ in 0..2 {
                run(&mut world, 1);
                assert_eq!(extent(&drawn(&world, 0.5, 1), RED).unwrap()[0], 306, "{kind}, {how}");
            }
            assert_eq!(counted(&world), 0, "{kind}, {how}");
        }
    }
}

#[test]
fn what_follows_a_written_position_is_no_more_swept_than_that_is() {
    for (kind, link) in LINKS {
        let (mut world, hero, part) = scene(link, Body::new(8.0, 8.0).reporting());
        world.each_step(hero, |me, world, _| world[me].position.x += 60.0);
        run(&mut world, 5);
        assert_eq!((world[part].position.x, counted(&world)), (310.0, 0), "{kind}");
    }
}

#[test]
fn what_follows_a_fast_move_is_still_swept_and_blended() {
    for (kind, link) in LINKS {
        let (mut world, hero, _) = scene(link, Body::new(8.0, 8.0).reporting());
        world[hero].velocity.x = 300.0 * 60.0;
        run(&mut world, 1);
        assert_eq!((extent(&drawn(&world, 0.5, 1), RED).unwrap()[0], counted(&world)), (156, 1), "{kind}");
    }
}

#[test]
fn a_part_that_is_flipped_to_the_other_side_touches_nothing_between() {
    let mut world = counting_world();
    let hero = world.spawn(GameObject2D::empty());
    let sword = trigger(&mut world, 30.0, 0.0);
    world.join(sword, hero).unwrap();
    let coin = trigger(&mut world, 0.0, 0.0);
    world.on_touch(coin, |_, world, _| count(world));
    world.each_step(hero, |me, world, _| world[me].flip_x ^= true);
    run(&mut world, 3);
    assert_eq!((world[sword].position.x, counted(&world)), (-30.0, 0));
}

#[test]
fn a_view_with_no_easing_jumps_with_what_it_follows() {
    let follows: [Jump; 3] = [
        |world, hero| world.view.follow = Some(Follow::new(hero)),
        |world, _| world.bind(Id::WORLD, "camera.x", "hero.x").unwrap(),
        |world, hero| {
            let marker = world.spawn(GameObject2D::empty());
            world.join(marker, hero).unwrap();
            world.view.follow = Some(Follow::new(marker));
        },
    ];
    for ((how, jump), follow) in JUMPS.into_iter().flat_map(|jump| follows.map(|follow| (jump, follow))) {
        let (mut world, hero, _) = scene(LINKS[0].1, Body::new(8.0, 8.0).reporting());
        follow(&mut world, hero);
        jump(&mut world, hero);
        run(&mut world, 1);
        assert_eq!(extent(&drawn(&world, 0.5, 1), RED).map(|edges| edges[0]), Some(156), "{how}");
    }
}

#[test]
fn a_sprite_that_game_code_wraps_round_the_screen_is_not_drawn_on_the_way() {
    let (mut world, sheet) = with_art([320, 180], [8, 8], "{}");
    let cloud = world.spawn(GameObject2D::new(sheet).at(290.0, 50.0));
    world.each_step(cloud, |me, world, _| world[me].position.x = (world[me].position.x + 10.0) % 320.0);
    let middles = [(); 4].map(|()| {
        run(&mut world, 1);
        extent(&drawn(&world, 0.5, 1), RED).unwrap()[2] - 4
    });
    assert_eq!(middles, [295, 305, 0, 5]);
}
