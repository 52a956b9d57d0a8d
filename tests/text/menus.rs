//! Widgets, worked by the keyboard and by a gamepad.

use kineo::Key::{Down, Enter, Escape, Left, Right, Up};
use kineo::prelude::*;
use kineo::ui::{Menu, Widget};

use crate::{focused, place_of, press, problems, sounds, step, words, world_with};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    pub picked: Vec<String>,
    pub is_on: bool,
    pub amount: f32,
    pub index: usize,
    pub name: String,
}

pub fn values(world: &World) -> &Values {
    world.data().unwrap()
}

fn values_mut(world: &mut World) -> &mut Values {
    world.data_mut().unwrap()
}

pub fn button(name: &str) -> Widget {
    let name = name.to_owned();
    Widget::button(name.clone(), move |world| values_mut(world).picked.push(name.clone()))
}

pub fn controls() -> [Widget; 4] {
    [
        Widget::toggle("Toggle", |it| values(it).is_on, |it, to| values_mut(it).is_on = to),
        Widget::slider("Slider", |it| values(it).amount, |it, to| values_mut(it).amount = to).named("slid"),
        Widget::choice("Choice", ["x", "y", "z"], |it| values(it).index, |it, to| values_mut(it).index = to),
        Widget::field("Field", 4, |it| values(it).name.clone(), |it, to| values_mut(it).name = to),
    ]
}

pub fn open(widgets: impl IntoIterator<Item = Widget>) -> World {
    let mut world = world_with(&[]);
    world.set_data(Values::default());
    Menu::new(widgets).open(&mut world);
    world
}

fn route(world: &mut World, keys: &[Key]) -> String {
    let mut visit = |&key: &Key| {
        press(world, &[key]);
        focused(world).to_owned()
    };
    Vec::from_iter(keys.iter().map(&mut visit)).join(" ")
}

#[test]
fn the_focus_skips_labels_and_what_is_disabled_and_goes_round() {
    let mut world =
        open([Widget::label("L"), button("a").enabled_if(|_| false), button("b"), Widget::space(4.0), button("c")]);
    assert_eq!(focused(&world), "b");
    assert_eq!(route(&mut world, &[Down, Down, Up, Left]), "c b c c");
    press(&mut world, &[Enter]);
    assert_eq!(
        (&values(&world).picked[..], sounds(&world), problems(&world)),
        (&["c".to_owned()][..], vec!["kineo:accept".into()], vec![])
    );
}

#[test]
fn the_focus_leaves_a_widget_that_becomes_disabled() {
    let mut world =
        open([button("a"), button("b").focused().enabled_if(|it| values(it).picked.is_empty()), button("c")]);
    assert_eq!(route(&mut world, &[Enter, Enter]), "c c");
    assert_eq!(values(&world).picked, ["b", "c"]);
}

#[test]
fn in_a_grid_the_focus_keeps_its_column() {
    let mut world = open([["a", "b", "c"], ["d", "e", "f"]].map(|row| Widget::row(row.map(button))));
    assert_eq!(route(&mut world, &[Right, Down, Right, Right, Down, Left]), "b e f d a c");
}

#[test]
fn a_held_key_repeats_but_stops_at_the_end() {
    let mut world = open(["a", "b", "c", "d"].map(button));
    let mut hold = |ticks| {
        for _ in 0..ticks {
            world.step(&Tick::hz(60).holding_button(Down));
        }
        focused(&world).to_owned()
    };
    assert_eq!([hold(20), hold(6), hold(200)], ["b", "c", "d"]);
}

#[test]
fn a_gamepad_and_the_games_own_actions_work_it_too_but_a_button_means_one_thing() {
    let mut world = open(["a", "b", "c"].map(button));
    for button in [PadButton::LeftStickDown, PadButton::South] {
        world.step(&Tick::hz(60).tapping_button(button));
    }
    press(&mut world, &[Key::S, Key::Z]);
    world.input.rebind("jump", [PadButton::East]);
    world.step(&Tick::hz(60).tapping_button(PadButton::East));
    assert_eq!((values(&world).picked.join(" "), world.input_owner()), ("b c".into(), None));
}

#[test]
fn toggles_sliders_and_choices_change_the_games_values_and_show_them() {
    let mut world = open(controls());
    press(&mut world, &[Enter, Down, Left, Right, Right, Right]);
    assert!(world.events().contains(&Event::game(Id::WORLD, "slid", 0.3)));
    press(&mut world, &[Down, Left]);
    assert_eq!(*values(&world), Values { is_on: true, amount: 0.3, index: 2, ..Values::default() });
    assert_eq!(words(&world), ["Toggle", "Slider", "Choice", "z", "Field"]);
    values_mut(&mut world).index = 1;
    step(&mut world);
    assert!(words(&world).contains(&"y"));
}

#[test]
fn a_field_takes_typed_text_as_it_is_and_a_gamepads_letters() {
    let mut world = open(controls());
    press(&mut world, &[Up, Enter]);
    world.step(&Tick::hz(60).typing("[w x\u{8}]yz").tapping_button(Key::Space).tapping_button(Key::S));
    assert_eq!((words(&world).pop(), world.input.is_typing()), (Some("[w ]"), true));
    for button in [PadButton::Left, PadButton::Left, PadButton::Right, PadButton::Down, PadButton::South] {
        world.step(&Tick::hz(60).tapping_button(button));
    }
    assert_eq!((values(&world).name.as_str(), world.input.is_typing()), ("[wb", false));

    press(&mut world, &[Enter]);
    Menu::close_all(&mut world);
    world.play_inputs("2 -").unwrap();
    assert!(!world.input.is_typing());
}

#[test]
fn a_row_rebinds_its_action_and_shows_a_clash_and_that_press_does_nothing_else() {
    let mut world = open([Widget::rebind("Jump", "jump"), button("other")]);
    press(&mut world, &[Enter]);
    assert_eq!(words(&world)[1], "Press a button");
    press(&mut world, &[Down]);
    assert_eq!((words(&world)[1], focused(&world)), ("Down (also Down)", "Jump"));
    press(&mut world, &[Enter, Escape]);
    assert_eq!((words(&world)[1], world.input_owner().is_some()), ("Down (also Down)", true));
}

#[test]
fn a_list_keeps_the_focus_in_view_and_one_of_labels_scrolls_too() {
    let mut world = open([Widget::list(2, ["a", "b", "c", "d"].map(button)), button("end")]);
    press(&mut world, &[Down, Down]);
    assert_eq!(words(&world), ["b", "c", "end"]);
    press(&mut world, &[Down, Down, Down]);
    assert_eq!((words(&world), focused(&world)), (vec!["a", "b", "end"], "a"));

    let mut world = open([Widget::list(2, ["1", "2", "3"].map(Widget::label)), button("end")]);
    press(&mut world, &[Down, Down]);
    assert_eq!(words(&world), ["2", "3", "end"]);
}

#[test]
fn a_long_menu_scrolls_under_its_heading_and_long_words_wrap_to_stay_on_the_screen() {
    let buttons = (0..40).map(|number| button(&format!("{number} {}", "word ".repeat(number))));
    let mut world = open([Widget::heading("Head")].into_iter().chain(buttons));
    for _ in 0..45 {
        press(&mut world, &[Down]);
        assert!(words(&world)[0] == "Head" && words(&world).contains(&focused(&world)));
        let object = world.objects().find(|it| it.shown_text() == Some(focused(&world))).unwrap();
        assert!(
            object.position.min_element() > 4.0 && (object.position + object.size()).cmplt(vec2(316.0, 176.0)).all()
        );
    }
}

#[test]
fn a_menu_is_anchored_to_the_screen() {
    let place = |x, y| {
        let mut world = world_with(&[]);
        Menu::new([button("11")]).anchored(x, y).open(&mut world);
        place_of(&world, "11")
    };
    // It is 65 by 13, with 6 of border and padding, and 4 from the edge.
    assert_eq!([place(0.0, 0.0), place(1.0, 1.0)], [vec2(42.5, 16.0), vec2(277.5, 163.0)]);
}

#[test]
fn odd_menus_and_random_input_break_nothing_and_a_snapshot_goes_on_alike() {
    let odd = [
        Widget::choice("None", [""; 0], |_| 7, |_, _| ()),
        Widget::slider("NaN", |_| f32::NAN, |_, _| ()),
        Widget::row([]),
        Widget::list(0, []),
        Widget::row([
            Widget::list(2, controls()),
            Widget::column([button("a"), Widget::list(1, ["b", "c"].map(button))]),
        ]),
        Widget::button("More", |world| Menu::options(world).open(world)),
        Widget::button("Empty", |world| Menu::new([]).open(world)),
    ];
    let mut random = fastrand::Rng::with_seed(5);
    for (width, height) in [(320, 180), (64, 32), (1, 1)] {
        let mut world = World::new(width, height).with_assets(Assets::in_memory());
        world.set_data(Values::default());
        Menu::new(odd.clone()).on_back(|_| ()).open(&mut world);
        for _ in 0..600 {
            let point = vec2(random.u32(..=width) as f32, random.u32(..=height) as f32);
            let tick = match random.u8(..8) {
                0 => Tick::hz(60).touching(point),
                1 => Tick::hz(60).pointing_at(point).tapping_button(MouseButton::Left),
                2 => Tick::hz(60).tapping_button(MouseButton::WheelDown),
                _ => Tick::hz(60).tapping_button(random.choice([Up, Down, Down, Left, Right, Enter, Escape]).unwrap()),
            };
            let mut snapshot = world.clone();
            world.step(&tick);
            snapshot.step(&tick);
            assert_eq!(world.state_hash(), snapshot.state_hash());
        }
        assert_eq!(problems(&world), [""; 0]);
    }
}

#[test]
fn a_shop_drops_what_is_sold_and_keeps_the_focus_in_its_list() {
    let item = |name: &'static str| {
        let is_for_sale = move |world: &World| values(world).picked.iter().all(|sold| sold != name);
        let describe = move |world: &mut World| values_mut(world).name = format!("About {name}");
        button(name).with_detail(move |_| name.len()).shown_if(is_for_sale).on_focus(describe)
    };
    let about = Widget::label("").with_text(|world| values(world).name.clone());
    let mut world = open([Widget::list(2, ["a", "bb", "ccc"].map(item)), about, button("Close")]);
    step(&mut world);
    assert_eq!(words(&world), ["a", "1", "bb", "2", "About a", "Close"]);
    assert!(place_of(&world, "2").x > place_of(&world, "bb").x + 30.0);
    press(&mut world, &[Down, Down, Enter]);
    step(&mut world);
    assert_eq!((words(&world), focused(&world)), (vec!["a", "1", "bb", "2", "About bb", "Close"], "bb"));
    press(&mut world, &[Enter, Enter]);
    assert_eq!((words(&world).len(), focused(&world), problems(&world)), (2, "Close", vec![]));
}

#[test]
fn rows_of_as_many_widgets_line_up_as_a_grid() {
    let world = open([["1", "2222222"], ["33333", "4"]].map(|names| Widget::row(names.map(button))));
    let across = ["1", "33333", "2222222", "4"].map(|name| place_of(&world, name).x);
    assert!((across[0] - across[1]).abs() <= 1.0 && (across[2] - across[3]).abs() <= 1.0, "{across:?}");
}

#[test]
fn a_field_takes_only_what_the_font_shows_and_going_back_undoes_the_typing() {
    let [.., field] = controls();
    let mut world = open([field]);
    for (typed, last) in [("a😀é", Enter), ("\u{8}xy", Escape)] {
        press(&mut world, &[Enter]);
        world.step(&Tick::hz(60).typing(typed));
        press(&mut world, &[last]);
        assert_eq!((values(&world).name.as_str(), problems(&world)), ("aé", vec![]));
    }
}

#[test]
fn a_direction_and_a_pick_in_one_step_both_count() {
    let mut world = open([button("a"), button("b")]);
    world.step(&Tick::hz(60).tapping_button(Down).tapping_button(Enter));
    assert_eq!(values(&world).picked, ["b"]);
}
