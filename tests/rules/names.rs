//! A name that is one slip away from one that the world has is reported, and no error is hidden by warnings.

use kineo::Diagnostic;

use super::*;

const SHEET: &str = r#"{ "image": "fox.bmp", "grid": { "width": 4, "height": 4 },
        "animations": [{ "name": "walk", "frames": [{ "cell": 0, "events": ["footstep"] }] }] }"#;

fn file(parts: &[(&str, &[u32])], zeros: usize) -> Vec<u8> {
    let part = |(text, words): &(&str, &[u32])| {
        text.bytes().chain(words.iter().flat_map(|word| word.to_le_bytes())).collect::<Vec<_>>()
    };
    parts.iter().flat_map(part).chain(vec![0; zeros]).collect()
}

fn check(typo: &str, mistake: impl Fn(&mut World, Id)) {
    let bmp = file(&[("BM", &[102, 0, 54, 40, 4, 4, 24 << 16 | 1, 0, 48, 0, 0, 0, 0])], 48);
    let wav = file(&[("RIFF", &[52]), ("WAVEfmt ", &[16, 65537, 8000, 16000, 16 << 16 | 2]), ("data", &[16])], 16);
    let assets = Assets::in_memory().with_file("sprites/fox.bmp", bmp).with_file("assets/sounds/tap.wav", wav);
    let assets = assets.with_file("sprites/fox.json", SHEET.as_bytes());
    let mut world = World::new(320, 180).with_assets(assets);
    let body = Body::new(4.0, 4.0).reporting().with_mask(Mask::in_layers(&["player"]));
    let fox = world.spawn(GameObject2D::new(world.sheet("fox").unwrap()).tagged("friend").with_body(body));
    mistake(&mut world, fox);
    run(&mut world, 120);
    let problems = world.diagnostics();
    assert!(problems.iter().any(|problem| problem.to_string().contains(typo)), "{problems:?}");
}

#[test]
fn a_slip_is_reported_in_the_layers_of_a_query() {
    check("plaeyr", |world, _| _ = world.overlapping(Vec2::ZERO, &["plaeyr"]));
}

#[test]
fn a_slip_is_reported_in_a_mask() {
    let coin = Body::circle(4.0).reporting().with_mask(Mask::seeking(&["plaeyr"]));
    check("plaeyr", |world, _| _ = spawn(world, 0.0, 0.0, coin.clone()));
}

#[test]
fn a_slip_is_reported_in_sound_on() {
    check("footsetp", |world, _| world.sound_on("footsetp", "tap"));
}

#[test]
fn a_slip_is_reported_in_wait_for() {
    check("footsetp", |world, fox| _ = world.attach(fox, Action::wait_for("footsetp")));
}

#[test]
fn a_slip_is_reported_in_tagged() {
    check("freind", |world, _| _ = world.tagged("freind"));
}

#[test]
fn a_slip_is_reported_in_every_other_call_that_takes_a_name() {
    check("freind", |world, fox| _ = world[fox].has_tag("freind"));
    check("freind", |world, fox| world[fox].set_tag("freind", false));
    check("plaeyr", |world, _| _ = world.cast(Vec2::ZERO, Vec2::X, &["plaeyr"]));
    check("soild", |world, fox| world[fox].set_body(Some(Body::new(4.0, 4.0).with_mask(Mask::seeking(&["soild"])))));
    check("jmup", |world, fox| _ = world.attach(fox, Action::wait_for("jmup")));
    check("jmup", |world, _| world.input.rebind("jmup", [Key::K]));
    check("heor", |world, _| {
        world.spawn(GameObject2D::empty().named("hero"));
        world.find("heor");
    });
    check("sqaush", |world, fox| {
        world.attach(fox, Action::wait(9.0).named("squash"));
        world.detach_named(fox, "sqaush");
    });
    check("bdoy", |world, fox| {
        trigger(world, 0.0, 0.0);
        world.on_touch(fox, |_, _, touch| _ = touch.between("body", "bdoy"));
    });
}

#[test]
fn a_name_that_nothing_has_yet_is_no_mistake() {
    let mut world = World::new(8, 8);
    let door = world.spawn(GameObject2D::empty().named("door1").tagged("coin"));
    world.input.bind("bash", Key::B);
    world.attach(door, Action::wait_for("lever"));
    world.each_step(door, |_, world, _| {
        assert!(world.tagged("missile").is_empty() && world.find("door2").is_none() && !world.input.held("bash"));
    });
    run(&mut world, 130);
    assert_eq!(world.diagnostics(), []);
}

#[test]
fn a_warning_points_at_its_line_and_is_withdrawn_once_the_name_matches() {
    let mut world = World::new(8, 8);
    world.spawn(GameObject2D::empty().tagged("coin"));
    let (_, line) = (world.tagged("coins"), line!());
    let [warning] = &world.diagnostics()[..] else { panic!("{:?}", world.diagnostics()) };
    assert_eq!(warning.line_and_column().unwrap().0, line as usize);
    assert_eq!(warning.help(), Some("did you mean `coin`?"));
    world.spawn(GameObject2D::empty().tagged("coins"));
    assert_eq!(world.diagnostics(), []);
}

#[test]
fn the_repeats_of_one_line_count_once() {
    let mut world = World::new(8, 8);
    for _ in 0..300 {
        let spark = world.spawn(GameObject2D::empty());
        world.despawn(spark);
        run(&mut world, 1);
        world.attach(spark, Action::wait(1.0));
    }
    assert_eq!(world.diagnostics().len(), 1);
}

#[test]
fn no_flood_of_other_problems_hides_an_error() {
    let world = World::new(8, 8);
    for number in 0..1000 {
        world.report(Diagnostic::warning(format!("warning {number}")));
        world.report(Diagnostic::error(format!("error {number}")));
    }
    world.input.pressed("jmup");
    let problems = world.diagnostics();
    assert!(problems.len() < 600 && problems.iter().any(|it| it.is_error() && it.message().contains("jmup")));
}
