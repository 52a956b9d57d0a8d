//! Strings in several languages.

use kineo::Text;
use kineo::prelude::*;

use crate::{Live, problems, sample, step, world_with};

const POLISH: &[u8] = "coins = { $count ->\n [one] moneta\n [few] monety\n *[many] monet\n}\ndoor = Drzwi".as_bytes();

fn game() -> World {
    world_with(&[
        ("assets/strings/en.ftl", &sample("strings.ftl")),
        ("assets/strings/pl.ftl", POLISH),
        ("assets/strings/de.ftl", "door = Tür\nhello = Hallo".as_bytes()),
        ("assets/strings/de-CH.ftl", "hello = Grüezi".as_bytes()),
        ("assets/strings/de - Copy.ftl", b"="),
    ])
}

#[test]
fn values_terms_attributes_and_each_languages_plurals_work() {
    let mut world = game();
    assert_eq!(world.words(Text::translated("hello").with("name", "Zoë")), "Hello, Zoë, says the FOX.");
    assert_eq!(world.words(Text::translated("door.locked")), "A door that is locked é");
    let coins = |world: &World, count: f32| world.words(Text::translated("coins").with("count", count));
    assert_eq!([0.0, 1.0, 2.26].map(|count| coins(&world, count)), ["No coins", "One coin", "2.3 coins"]);
    world.set_language("pl");
    assert_eq!(
        [1.0, 3.0, 5.0, 22.0, 1e30, f32::NAN].map(|it| coins(&world, it)),
        ["moneta", "monety", "monet", "monety", "monet", "monet"]
    );
    assert_eq!(problems(&world), [""; 0]);
}

#[test]
fn a_string_comes_from_the_region_then_the_language_then_english_then_its_own_words() {
    let mut world = game();
    assert_eq!((world.language().as_str(), world.languages().join(" ")), ("en", "de de-CH en pl".into()));
    world.set_language("de-CH");
    let words = ["hello", "door", "door.locked", "absent"].map(|key| world.words(Text::translated(key).or("own")));
    assert_eq!(words, ["Grüezi", "Tür", "A door that is locked é", "own"]);
    assert_eq!(world.words(Text::markup("[wave]{$it}").with("it", Text::translated("door"))), "Tür");
}

#[test]
fn texts_follow_the_language_at_once_and_a_snapshot_keeps_its_own() {
    let mut world = game();
    let door = world.spawn(GameObject2D::text(Text::translated("door")));
    let mut snapshot = world.clone();
    world.set_language("pl");
    step(&mut snapshot);
    assert_eq!([&world, &snapshot].map(|world| world[door].shown_text().unwrap()), ["Drzwi", "A door"]);
}

#[test]
fn the_language_is_one_of_the_options() {
    let mut world = game();
    world.keep_options();
    let door = world.spawn(GameObject2D::text(Text::translated("door")));
    let folder = tempfile::tempdir().unwrap();
    let mut storage = kineo::Storage::in_folder(folder.path());
    world.set_language("de");
    step(&mut world);
    storage.write(&world);
    drop(storage);

    let mut next_run = game();
    kineo::Storage::in_folder(folder.path()).read_into(&mut next_run);
    next_run.keep_options();
    assert_eq!(next_run.language(), "de");
    world.reset_options();
    assert_eq!(world[door].shown_text(), Some("Tür"), "the player must still be able to read");
}

#[test]
fn an_unknown_string_or_language_is_an_error_with_the_nearest_name() {
    let mut world = game();
    assert_eq!(world.words(Text::translated("dor")), "dor");
    world.set_language("pol");
    let problems = problems(&world);
    assert_eq!(problems[0], "assets/strings/en.ftl: there is no string `dor` (did you mean `door`?)");
    assert!(problems[1].ends_with("there is no file `assets/strings/pol.ftl` (did you mean `pl`?)"), "{problems:?}");
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_its_cause() {
    let ring = String::from_iter((0..40).map(|level| format!("m{level} = {{m{0}}}{{m{0}}}\n", level + 1))) + "m40 = x";
    for (strings, wanted) in [
        ("a = fine\nb c", "en.ftl:2:3: this is not valid Fluent"),
        ("a = { $n ->\n [one] x\n}", "mark one variant with a star"),
        ("a = x\r\na = y", "en.ftl:2:1: `a` is given twice"),
        (
            "a = Hi {name}",
            "en.ftl:1:9: there is no string `name` in this file (for a value from the game, write `{ $name }`",
        ),
        ("a = {b}\nb = {a}", "en.ftl:1:1: the string `a` refers to itself"),
        ("a = {{$n}}", "en.ftl:1:1: this string has doubled braces"),
        ("a = {DATETIME($n)}", "en.ftl:1:6: the only function is `NUMBER`"),
        ("a = {-t(n: 99999999999999999999999)}\n-t = x", "over the limit of 15 digits"),
        (&format!("a = {}", "{".repeat(100_000)), "over the limit of 128"),
        (&ring, "the string `m0` puts in over 100 things"),
    ] {
        let world = world_with(&[("assets/strings/en.ftl", strings.as_bytes())]);
        assert_eq!(world.words(Text::translated("a").or("-")), "-");
        assert!(problems(&world)[0].contains(wanted), "{:?}", problems(&world));
    }
}

#[test]
fn saved_strings_show_at_once_and_broken_ones_leave_the_last() {
    let mut live = Live::new(&[("assets/strings/en.ftl", b"a = one")]);
    let text = live.world.spawn(GameObject2D::text(Text::translated("a")));
    for strings in ["a = two", "a = {"] {
        live.save("assets/strings/en.ftl", strings);
        assert_eq!(live.world[text].shown_text(), Some("two"));
    }
    live.save("assets/strings/fr.ftl", "a = deux");
    live.world.set_language("fr");
    assert_eq!(live.world[text].shown_text(), Some("deux"));
}
