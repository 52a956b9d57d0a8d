//! Tags, and the values that must never be read as tags.

use std::collections::BTreeSet;

use kineo::prelude::*;
use kineo::{DrawList, Text};

use crate::fixtures::{ink, png};
use crate::{problems, step, world_with};

fn shown(text: Text) -> (String, Vec<String>) {
    let world = world_with(&[]);
    (world.words(text), problems(&world))
}

#[test]
fn tags_are_taken_out_and_escapes_are_kept() {
    for (source, wanted) in [
        ("[wave]a[color=red]b[/wave]c[/]d", "abcd"),
        (r"\[a\] \{b\} \\ c\d", r"[a] {b} \ c\d"),
        ("[nomarkup][wave]\\[[/nomarkup][ wave ]!", "[wave]\\[!"),
        ("so [pause=300/] slow[pause=1] {x} ]", "so slow {x} ]"),
    ] {
        assert_eq!(shown(Text::markup(source)), (wanted.into(), vec![]));
    }
}

#[test]
fn what_is_no_tag_shows_as_it_is_written_with_a_warning() {
    for (source, cause) in [
        ("a [wavy]b", "there is no tag `[wavy]` (did you mean `wave`;"),
        ("a [/wave]", "`[/wave]` closes a tag that is not open"),
        ("[color=reed]a", "must be written like `[color=#ff8800]` or `[color=gold]`"),
        ("[pause=1.5/]", "give whole milliseconds"),
        ("a [ b", "this `[` begins no tag"),
        ("[button=jmup/]", "there is no action `jmup` (did you mean `jump`?)"),
        ("[sprite=hud:coin/]", "`hud`"),
        ("{$name}", "`$name` is given no value"),
    ] {
        let (words, problems) = shown(Text::markup(source));
        assert!(words == source && problems.len() == 1 && problems[0].contains(cause), "{words} {problems:?}");
    }
}

#[test]
fn a_value_stays_text_whatever_it_is_and_wherever_it_goes() {
    let strings = b"plain = <{ $v }>\nopen = [{ $v }]\nslash = \\{ $v }\nraw = [nomarkup]{ $v }[/nomarkup].";
    let world = world_with(&[("assets/strings/en.ftl", strings)]);
    let mut random = fastrand::Rng::with_seed(3);
    let pieces = ["wave", "[", "]", "[wave]", "[/nomarkup]", "\\", "{$v}", "{", "007", "1.50", "button=jump/", " "];
    for _ in 0..500 {
        let value: String = (0..random.usize(1..4)).map(|_| random.choice(pieces).unwrap()).collect();
        let words = |text: Text| world.words(text.with("v", &value));
        assert_eq!(words(Text::markup("<{$v}>")), format!("<{value}>"));
        assert_eq!(words(Text::markup("[{$v}]")), format!("[{value}]"));
        assert_eq!(words(Text::translated("plain")), format!("<{value}>"));
        assert_eq!(words(Text::translated("open")), format!("[{value}]"));
        assert_eq!(words(Text::translated("slash")), format!("\\{value}"));
        assert_eq!(words(Text::translated("raw")), format!("{value}."));
        assert_eq!(world.words(&value), value);
    }
    let escaping = Text::translated("plain").with("v", "\u{fdd1}[wave]");
    assert_eq!(world.words(escaping), "<[wave]>");
}

#[test]
fn a_colour_replaces_the_tint_but_fades_with_it_and_a_sprite_keeps_its_own() {
    let mut world = world_with(&[("sprites/dot.png", &png("k"))]);
    world.view.background = Color::CLEAR;
    let text = Text::markup(".[color=#00ff00].[/color][sprite=dot/]");
    let text = world.spawn(GameObject2D::text(text).tinted(Color::hex(0xff0000)));
    let picture = world.screenshot();
    assert_eq!(
        [picture.pixel(0, 7), picture.pixel(2, 7), picture.pixel(4, 4)],
        [Color::hex(0xff0000), Color::hex(0xff00), ink('k')]
    );
    world[text].tint.a = 51;
    assert_eq!(world.screenshot().pixel(2, 7).a, 51);
}

#[test]
fn a_line_grows_to_hold_a_sprite() {
    let mut world = world_with(&[("sprites/post.png", &png(&["kk"; 17].join(" ")))]);
    let text = world.spawn(GameObject2D::text(Text::markup("1[sprite=post/]1\n2")));
    assert_eq!(world[text].size(), vec2(12.0, 28.0));
}

#[test]
fn only_marked_letters_move_and_on_the_screen_they_do_so_in_a_pause() {
    let mut world = world_with(&[]);
    world.spawn(GameObject2D::text(Text::markup("1[wave]2[/wave][shake]3")).at(9.0, 9.0).fixed_to_screen());
    world.frozen = true;
    let mut places = [const { BTreeSet::new() }; 3];
    for _ in 0..120 {
        step(&mut world);
        let mut list = DrawList::new();
        list.build(&world, 1.0);
        for (seen, quad) in places.iter_mut().zip(list.quads()) {
            seen.insert((quad.x as i32, quad.y as i32));
        }
    }
    assert_eq!(Vec::from_iter(places[1].clone()), [(14, 8), (14, 9), (14, 10)]);
    assert!(places[0].len() == 1 && places[2].len() > 3, "{places:?}");
}

#[test]
fn a_button_follows_the_device_and_the_bindings_also_on_an_object_that_was_not_spawned_as_text() {
    let mut world = world_with(&[]);
    let hint = || Text::markup("[button=jump/]!");
    let spawned = world.spawn(GameObject2D::text(hint()));
    let [converted, replaced] = [(); 2].map(|()| world.spawn(GameObject2D::empty()));
    world[converted].set_text(hint());
    world[replaced] = GameObject2D::text(hint());
    let all = |world: &World| [spawned, converted, replaced].map(|id| world[id].shown_text().unwrap().to_owned());
    step(&mut world);
    assert_eq!(all(&world), ["Space!"; 3]);
    let snapshot = world.clone();
    world.step(&Tick::hz(60).tapping_button(PadButton::North));
    assert_eq!(all(&world), ["A!"; 3]);
    world.input.rebind("jump", [PadButton::North]);
    step(&mut world);
    assert_eq!((all(&world), all(&snapshot)), (["Y!"; 3].map(String::from), ["Space!"; 3].map(String::from)));
}
