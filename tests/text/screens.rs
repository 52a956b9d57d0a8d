//! Menus over each other and over the game, the options page, transitions and the theme.

use kineo::Key::{Down, Enter, Escape, Left, Right, Up};
use kineo::prelude::*;
use kineo::ui::{Menu, Transition, Widget};

use crate::fixtures::{ink, png};
use crate::{Live, focused, press, problems, sample, sounds, step, words, world_with};

fn pause_menu() -> Menu {
    let options = Widget::button("Options", |world| Menu::options(world).open(world));
    Menu::new([Widget::button("Resume", |_| ()).closing(), options]).pausing()
}

/// A hero who stands on a floor, in a game that pauses at P or Escape.
fn game() -> (World, Id) {
    let mut world = world_with(&[]);
    world.spawn(GameObject2D::tiles(TileGrid::from_text(100, ".\n#").unwrap()));
    let hero = world.spawn(GameObject2D::rectangle(8.0, 8.0).at(50.0, 100.0).with_body(Body::new(8.0, 8.0)));
    world.attach(hero, Platformer::default());
    world.input.rebind("pause", [Key::P, Escape]);
    world.on_event(Id::WORLD, |_, world, event| {
        if matches!(event, Event::Pressed(action) if action == "pause") {
            pause_menu().open(world);
        }
    });
    step(&mut world);
    (world, hero)
}

#[test]
fn the_press_that_closes_a_menu_neither_jumps_nor_opens_it_again() {
    for key in [Key::Space, Key::P, Escape] {
        let (mut world, hero) = game();
        let objects = world.object_count();
        press(&mut world, &[Escape]);
        assert!(world.frozen);
        for _ in 0..30 {
            world.step(&Tick::hz(60).holding_button(key));
            assert_eq!((world[hero].position.y, world.frozen), (100.0, false), "{key}");
        }
        assert_eq!(world.object_count(), objects);
        step(&mut world);
        press(&mut world, &[Key::Space]);
        assert!(world[hero].position.y < 100.0);
    }
}

#[test]
fn each_screen_of_a_stack_closes_by_itself_and_the_game_goes_on_after_the_last() {
    let (mut world, _) = game();
    world.audio.volume = 0.5;
    press(&mut world, &[Escape, Down, Enter, Right, Up, Up, Enter]);
    assert_eq!((focused(&world), world.audio.volume), ("No", 0.6));
    press(&mut world, &[Left, Enter]);
    assert_eq!((focused(&world), world.audio.volume), ("Reset", 0.5));
    press(&mut world, &[Escape]);
    assert_eq!((focused(&world), world.frozen, sounds(&world)), ("Options", true, vec!["kineo:back".into()]));
    press(&mut world, &[Escape]);
    assert_eq!((words(&world).len(), world.frozen, problems(&world)), (0, false, vec![]));
}

#[test]
fn a_despawned_menu_ends_its_pause_but_not_one_that_was_there_before() {
    for was_frozen in [false, true] {
        let mut world = world_with(&[]);
        world.frozen = was_frozen;
        let menus = [(); 2].map(|()| pause_menu().open(&mut world));
        for (menu, is_frozen) in menus.into_iter().zip([true, was_frozen]) {
            world.despawn(menu);
            world.play_inputs("2 -").unwrap();
            assert_eq!(world.frozen, is_frozen);
        }
    }
}

#[test]
fn the_options_page_changes_the_machine_and_the_language_and_takes_more_rows() {
    let strings: [(&str, &[u8]); 3] = [
        ("assets/strings/en.ftl", b"a = b"),
        ("assets/strings/fi.ftl", b"kineo-language-name = Suomi\nkineo-language = Kieli"),
        ("assets/strings/fr.ftl", b"action-jump = Bondir"),
    ];
    let mut world = world_with(&strings);
    world.input.bind("throw_bomb", Key::B);
    Menu::options(&mut world).with(Widget::label("Mine")).open(&mut world);
    press(&mut world, &[Down, Left, Down, Down, Enter, Down, Right, Down, Right]);
    assert_eq!(
        (world.audio.music_volume, world.is_fullscreen(), world.window.scaling),
        (0.9, true, kineo::Scaling::Fit)
    );
    assert!(words(&world).ends_with(&["Kieli", "Suomi", "Mine", "Controls", "Reset", "Back"]), "{:?}", words(&world));
    assert!(world.requests().any(|request| matches!(request, kineo::Request::Save(_))));
    press(&mut world, &[Right, Down, Enter]);
    let words = words(&world).join("|");
    assert!(words.contains("Commandes|Gauche|Left|") && words.contains("|Bondir|Space|"), "{words}");
    assert!(words.ends_with("|Throw bomb|B|Retour"), "{words}");
}

#[test]
fn a_transition_hides_its_change_also_in_a_pause_and_when_the_world_is_replaced() {
    for transition in [Transition::fade(0.2), Transition::wipe(0.2)] {
        let mut next = world_with(&[]);
        next.view.background = Color::WHITE;
        let next = std::sync::Mutex::new(next);
        let mut world = world_with(&[]);
        world.view.background = Color::hex(0xff0000);
        world.frozen = true;
        transition.play(&mut world, move |world| *world = next.lock().unwrap().clone());
        let mut darkness = Vec::new();
        for _ in 0..30 {
            let was_old = world.frozen;
            world.step(&Tick::hz(60).tapping("jump"));
            assert!(!was_old || !world.input.pressed("jump"));
            let picture = world.screenshot();
            let red: u32 = picture.pixels().iter().map(|color| u32::from(color.r)).sum();
            darkness.push(255 - red / (320 * 180));
            assert!(world.frozen == was_old || darkness.last() >= Some(&240), "{darkness:?}");
        }
        assert!(darkness[..11].is_sorted() && (40..220).contains(&darkness[4]) && darkness[29] == 0, "{darkness:?}");
        assert_eq!((world.object_count(), world.frozen), (0, false));
    }
}

#[test]
fn a_button_may_go_back_to_a_snapshot_or_fail() {
    let (mut world, _) = game();
    let snapshot = std::sync::Mutex::new(world.clone());
    let load = Widget::button("Load", move |world| *world = snapshot.lock().unwrap().clone());
    Menu::new([Widget::button("Fail", |world| world.sheet("nothing")), load]).pausing().open(&mut world);
    press(&mut world, &[Enter]);
    assert!(problems(&world)[0].contains("`nothing`"));
    press(&mut world, &[Down, Enter]);
    assert_eq!((world.frozen, words(&world).len()), (false, 0));
}

#[test]
fn a_theme_replaces_what_it_names_and_an_open_menu_follows_it() {
    let theme =
        r##"{"font": "pixel", "font_size": 16, "sheet": "ui", "colors": {"text": "#ff0000"}, "sounds": {"move": ""}}"##;
    let mut live = Live::new(&[
        ("assets/theme.settings.json", theme.as_bytes()),
        ("assets/fonts/pixel.ttf", &sample("font-pixel.ttf")),
        (
            "sprites/ui.json",
            br#"{"grid": {"width": 3, "height": 3}, "animations": [{"name": "panel", "frames": [0]}]}"#,
        ),
        ("sprites/ui.png", &png("kkk kmk kkk")),
    ]);
    Menu::new(["A", "V"].map(|name| Widget::button(name, |_| ()))).anchored(0.0, 0.0).open(&mut live.world);
    press(&mut live.world, &[Down]);
    let look = |world: &World| world.objects().find(|it| it.shown_text() == Some("A")).map(|it| (it.tint, it.size()));
    assert_eq!((look(&live.world), sounds(&live.world)), (Some((Color::hex(0xff0000), vec2(8.0, 12.0))), vec![]));
    assert_eq!([4, 5].map(|at| live.world.screenshot().pixel(at, at)), [ink('k'), ink('m')]);

    live.save("assets/theme.settings.json", theme.replace("ff0000", "00ff00").replace("16", "8"));
    step(&mut live.world);
    assert_eq!((look(&live.world), focused(&live.world)), (Some((Color::hex(0x00ff00), vec2(4.0, 6.0))), "V"));
    assert_eq!(problems(&live.world), [""; 0]);
}
