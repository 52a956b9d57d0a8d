//! Dialogue as the player sees it.

use kineo::Key::{Down, Enter, Escape};
use kineo::prelude::*;
use kineo::ui::{Dialogue, Menu, Widget};

use crate::conversations::node;
use crate::fixtures::png;
use crate::{Live, focused, place_of, press, problems, step, words, world_with};

const PORTRAITS: &[u8] = br#"{"grid": {"width": 1, "height": 1},
    "animations": [{"name": "owl", "frames": [0]}, {"name": "cross", "frames": [1]}]}"#;

fn game(body: &str) -> World {
    let script = node(body);
    let mut world = world_with(&[
        ("assets/dialogue/a.yarn", script.as_bytes()),
        ("sprites/portraits.json", PORTRAITS),
        ("sprites/portraits.png", &png("ab")),
    ]);
    world.set_data(String::new());
    world.on_event(Id::WORLD, |_, world, event| {
        if let Event::Game { name, .. } = event {
            *world.data_mut::<String>().unwrap() += &format!("{name} ");
            world.story.set("heard", true);
        }
    });
    world
}

/// A cutscene that plays the dialogue, and then sends `after`.
fn playing(body: &str) -> (World, kineo::BehaviorId) {
    let mut world = game(body);
    let script = world.attach(Id::WORLD, Dialogue::new("Start").play().then(Action::emit("after", 0.0)));
    step(&mut world);
    (world, script)
}

fn events(world: &World) -> &str {
    world.data::<String>().unwrap().trim()
}

fn wait(world: &mut World, ticks: u32) {
    world.play_inputs(&format!("{ticks} -")).unwrap();
}

fn portrait(world: &World) -> &str {
    world.objects().map(GameObject2D::state).find(|state| ["owl", "cross"].contains(state)).unwrap_or("")
}

#[test]
fn a_press_completes_a_line_and_the_next_goes_on_and_the_action_waits_for_the_end() {
    let (mut world, _) = playing("Owl: A long first line\nOwl: Second #portrait:cross\nFox: Third\nNobody");
    press(&mut world, &[Enter]);
    assert_eq!((words(&world), portrait(&world)), (vec!["Owl", "A long first line"], "owl"));
    press(&mut world, &[Enter]);
    assert_eq!((words(&world), portrait(&world)), (vec!["Owl", "Second"], "cross"));
    wait(&mut world, 30);
    world.step(&Tick::hz(60).touching(Vec2::ONE));
    assert_eq!((words(&world), portrait(&world)), (vec!["Fox", "Third"], ""));
    press(&mut world, &[Enter, Enter, Enter]);
    assert_eq!((words(&world), events(&world)), (vec!["Nobody"], ""));
    press(&mut world, &[Key::Space]);
    wait(&mut world, 2);
    assert_eq!((events(&world), world.object_count(), problems(&world)), ("dialogue_ended after", 0, vec![]));
}

#[test]
fn choices_come_once_the_question_is_out_and_cannot_be_escaped() {
    let (mut world, _) = playing(
        "Well, which?\n-> Left\n    Lefty\n-> Right\n    <<bow>>\n    Righty {$heard}\n<<declare $heard = false>>",
    );
    assert_eq!(words(&world), ["Well, which?"]);
    wait(&mut world, 30);
    let mut by_mouse = world.clone();
    press(&mut world, &[Escape, Down]);
    assert_eq!((words(&world).len(), focused(&world)), (3, "Right"));
    press(&mut world, &[Enter]);
    wait(&mut world, 2);
    assert_eq!((words(&world), events(&world)), (vec!["Righty true"], "bow"));

    let place = place_of(&by_mouse, "Left");
    by_mouse.step(&Tick::hz(60).pointing_at(place).tapping_button(MouseButton::Left));
    step(&mut by_mouse);
    assert_eq!(words(&by_mouse), ["Lefty"]);
}

#[test]
fn holding_the_button_to_skip_goes_to_the_next_choice_and_sends_each_command() {
    let (mut world, _) = playing("One\n<<a>>\nTwo\n<<wait 60>>\n<<b>>\nThree\n-> Go\nFour");
    press(&mut world, &[Escape]);
    wait(&mut world, 60);
    assert_eq!(words(&world), ["One"]);
    for _ in 0..35 {
        world.step(&Tick::hz(60).holding_button(Escape));
    }
    assert_eq!((words(&world), events(&world)), (vec!["Three", "Go"], "a b"));
    press(&mut world, &[Enter]);
    wait(&mut world, 60);
    assert_eq!(words(&world), ["Four"]);
}

#[test]
fn finishing_the_action_skips_it_but_for_its_commands_and_variables() {
    for has_begun in [true, false] {
        let mut world = game("One\n<<a>>\n<<set $b = 2>>\nTwo");
        let script = world.attach(Id::WORLD, Dialogue::new("Start").pausing().play().then(Action::emit("after", 0.0)));
        wait(&mut world, has_begun.into());
        world.finish(script);
        wait(&mut world, 2);
        assert_eq!((events(&world), world.story.number("b")), ("a dialogue_ended after", Some(2.0)));
        assert_eq!((world.frozen, world.object_count()), (false, 0));
    }
}

#[test]
fn a_wait_hides_the_box_and_stands_still_under_a_pause_menu() {
    let (mut world, _) = playing("<<wait 0.5>>\nLater");
    wait(&mut world, 20);
    Menu::new([Widget::label("Paused")]).pausing().open(&mut world);
    wait(&mut world, 60);
    press(&mut world, &[Escape]);
    wait(&mut world, 8);
    assert_eq!(words(&world), [""; 0]);
    wait(&mut world, 3);
    assert_eq!(words(&world), ["Later"]);
}

#[test]
fn a_character_offers_to_talk_to_one_who_is_near_and_the_last_press_starts_nothing() {
    let mut world = game("Hello");
    world.input.bind("talk", Key::Space);
    let hero = world.spawn(GameObject2D::empty().named("hero").at(0.0, 170.0));
    let owl = world.spawn(GameObject2D::rectangle(10.0, 10.0).at(100.0, 170.0));
    world.attach(owl, Dialogue::new("Start").offered_to("hero"));
    press(&mut world, &[Key::Space]);
    assert_eq!(words(&world), [""; 0]);
    world[hero].position.x = 80.0;
    step(&mut world);
    assert_eq!(words(&world), ["Space"]);
    press(&mut world, &[Key::Space]);
    assert!(words(&world) == ["Hello"] && place_of(&world, "Hello").y < 60.0, "the box must not hide the two");
    wait(&mut world, 20);
    for _ in 0..5 {
        world.step(&Tick::hz(60).holding_button(Key::Space));
    }
    assert_eq!((words(&world), events(&world)), (vec!["Space"], "dialogue_ended"));
    world.despawn(owl);
    wait(&mut world, 2);
    assert_eq!(world.object_count(), 1);
}

#[test]
fn an_open_box_follows_its_file_and_the_language() {
    let path = "assets/dialogue/a.yarn";
    let strings: [(&str, &[u8]); 2] = [("assets/strings/en.ftl", b"a = b"), ("assets/strings/fr.ftl", b"line-x = Oui")];
    let mut live = Live::new(&strings);
    live.save(path, node("Well?\n-> Yes #line:x"));
    live.world.attach(Id::WORLD, Dialogue::new("Start").play());
    wait(&mut live.world, 30);
    live.save(path, node("So?\n-> Yes #line:x\n-> No"));
    wait(&mut live.world, 30);
    live.world.set_language("fr");
    assert_eq!(words(&live.world), ["So?", "Oui", "No"]);
}

#[test]
fn a_node_that_is_missing_is_reported_and_the_script_goes_on() {
    let mut world = game("Hi");
    world.attach(Id::WORLD, Dialogue::new("Nope").play().then(Action::emit("after", 0.0)));
    step(&mut world);
    assert!(events(&world) == "after" && problems(&world)[0].contains("there is no node `Nope`"));
}

#[test]
fn a_long_line_comes_a_page_at_a_time_and_its_choices_after_the_last() {
    let (mut world, _) = playing(&format!("{}\n-> Yes\n-> No", "abcdefghi ".repeat(80)));
    let is_line = |object: &&GameObject2D| object.shown_text().is_some_and(|words| words.starts_with("abc"));
    let line = world.objects().find(is_line).unwrap().id();
    let mut letters = 0.0;
    let mut pages = 0;
    loop {
        assert!(world[line].revealed_letters() < 2.0 && words(&world).len() == 1, "page {pages}");
        press(&mut world, &[Enter]);
        letters += world[line].revealed_letters();
        pages += 1;
        assert!(world[line].position.y > 110.0 && world[line].position.y + world[line].size().y < 176.0);
        if words(&world).len() > 1 {
            break;
        }
        press(&mut world, &[Enter]);
    }
    assert_eq!(
        (letters, pages, &words(&world)[1..]),
        (799.0, world[line].line_count().div_ceil(4), &["Yes", "No"][..])
    );
}

#[test]
fn the_game_hears_its_pause_during_a_line_and_during_choices() {
    let (mut world, _) = playing("A question that takes a while\n-> Yes");
    world.input.bind("pause", Escape);
    world.on_event(Id::WORLD, |_, world, event| {
        if matches!(event, Event::Pressed(action) if action == "pause") {
            Menu::new([Widget::label("Paused")]).pausing().open(world);
        }
    });
    for count in [1, 2] {
        press(&mut world, &[Escape]);
        assert_eq!((world.frozen, words(&world).len()), (true, count + 1));
        press(&mut world, &[Escape]);
        wait(&mut world, 60);
        assert_eq!((world.frozen, words(&world)), (false, vec!["A question that takes a while", "Yes"]));
    }
}

#[test]
fn the_theme_can_put_the_box_at_the_top() {
    let theme = ("assets/theme.settings.json", &br#"{"dialogue_place": "top"}"#[..]);
    let mut world = world_with(&[theme, ("assets/dialogue/a.yarn", node("See https://example.com").as_bytes())]);
    world.attach(Id::WORLD, Dialogue::new("Start").play());
    wait(&mut world, 2);
    assert!(place_of(&world, "See https://example.com").y < 40.0);
}
