//! What Yarn scripts say and do.

use kineo::prelude::*;
use kineo::{Command, Conversation, Line};

use crate::{Live, problems, sample, step, world_with};

pub fn node(body: &str) -> String {
    format!("title: Start\n---\n{body}\n===\n")
}

fn said(world: &World, line: &Line) -> String {
    let speaker = line.speaker_text.clone().map(|name| format!("<{}>", world.words(name)));
    speaker.unwrap_or_default() + &world.words(line.text.clone())
}

/// All that is said, offered and commanded, when those choices are taken.
fn play(world: &mut World, mut picks: &[usize]) -> String {
    let mut talk = Conversation::start(world, "Start", Id::WORLD).unwrap();
    let mut log = Vec::new();
    while !talk.is_over() {
        if !talk.choices().is_empty() {
            log.extend(talk.line().map(|line| said(world, line)));
            log.push(format!("({})", Vec::from_iter(talk.choices().iter().map(|it| said(world, it))).join("/")));
            talk.choose(world, *picks.split_off_first().unwrap());
        } else if talk.can_advance() {
            log.push(said(world, talk.line().unwrap()));
            talk.advance(world);
        } else {
            step(world);
            for event in world.events() {
                if let Event::Game { name, value, data, .. } = event {
                    log.push(format!("!{name} {value} {:?}", data.get::<Command>().unwrap().arguments));
                }
            }
            talk.update(world, &Tick::hz(60));
        }
    }
    log.join(" | ")
}

fn world_of(script: &str) -> World {
    world_with(&[("assets/dialogue/a.yarn", script.as_bytes())])
}

fn heard(body: &str, picks: &[usize]) -> String {
    play(&mut world_of(&node(body)), picks)
}

#[test]
fn a_script_with_everything_plays_and_remembers() {
    let mut world = world_with(&[("assets/dialogue/a.yarn", &sample("dialogue.yarn"))]);
    let first = play(&mut world, &[0, 0]);
    let start = "<Owl>You have 3 coins, or 2 pairs.";
    assert!(
        first.starts_with(&format!(
            r#"{start} | !give 4 ["gold ring", "4"] | {start} | (Ask/Leave) | (More) | <Fox>Hi. | "#
        )),
        "{first}"
    );
    assert_eq!((world.story.number("coins"), world.story.visits("Other")), (Some(5.0), 1));
    assert!(play(&mut world, &[0]).contains("| (Leave) | "));
    world.story.set("$coins", 11);
    assert_eq!(play(&mut world, &[]), "<Owl>You have 11 coins, or 6 pairs.");
    assert_eq!(problems(&world), [""; 0]);
}

#[test]
fn expressions_have_yarns_operators_and_functions() {
    for (expression, wanted) in [
        ("1 + 2 * -3 - 8 % 5", "-8"),
        ("0.1 + 0.2", "0.3"),
        ("100 * 10", "1000"),
        ("1 / 0", "0"),
        ("true or false and false", "false"),
        ("not (1 gte 2) && 3 neq 4 xor false", "true"),
        (r#""a}" + 1 + "\"""#, "a}1\""),
        (r#"$unset == "" and $unset is false and "1" != "01""#, "true"),
        ("inc(1) + dec(1.5) + floor(-0.5) + int(-0.5) + max(1, min(7, 4))", "6"),
        ("round_places(1.256, 2) + random_range(3, 3) + number(\"2\")", "6.26"),
        ("visited_count(\"Start\")", "0"),
    ] {
        assert_eq!(heard(&format!("={{{expression}}}"), &[]), format!("={wanted}"), "{expression}");
    }
}

#[test]
fn a_speaker_ends_at_the_first_colon_that_can_be_one() {
    let body =
        "Old Owl: Hi: there\nIt is 10:30.\nNote\\: none\n<<set $n = \"[Z]\">>\n{$n}: [color=#f00]Me[/color]: {$n}";
    assert_eq!(heard(body, &[]), "<Old Owl>Hi: there | It is 10:30. | Note: none | <[Z]>Me: [Z]");
}

#[test]
fn options_nest_fall_through_and_are_parted_by_an_empty_line() {
    let body = "-> a\n\t-> b\n\t\tB\n\n\t\tB2\n\t-> c\n\tA\n// note\n-> d\n\n-> e\nQ\n-> no <<if false>>\nEnd";
    // The last line stays while choices are offered.
    assert_eq!(heard(body, &[0, 0, 0]), "(a/d) | (b/c) | B | B2 | A | A | (e) | Q | End");
}

#[test]
fn a_group_of_lines_says_one_of_those_that_are_open_by_the_worlds_dice() {
    let mut world = world_of(&node("=> a\n=> b\n    B\n=> c <<if false>>"));
    let outcomes = |world: &mut World| Vec::from_iter((0..20).map(|_| play(world, &[])));
    let mut seen = outcomes(&mut world.clone());
    assert_eq!(seen, outcomes(&mut world));
    seen.sort();
    seen.dedup();
    assert_eq!(seen, ["a", "b | B"]);
}

#[test]
fn a_jump_reaches_any_file_and_the_story_survives_a_save() {
    let other = b"\xef\xbb\xbftitle: Far\r\n---\r\n<<set $name to \"Zo\">>\r\nFirst <<once>>\r\nAlways\r\n===\r\n";
    let mut world = world_with(&[
        ("assets/dialogue/a.yarn", node("<<jump Far>>").as_bytes()),
        ("assets/dialogue/town/b.yarn", other),
    ]);
    assert_eq!(play(&mut world, &[]), "First | Always");
    let story = std::mem::take(&mut world.story);
    world.save("story", &story);
    world.story = world.load("story").unwrap();
    assert_eq!((world.story == story, world.story.text("name")), (true, Some("Zo")));
    assert_eq!(play(&mut world, &[]), "Always");
}

#[test]
fn lines_and_speakers_are_translated_by_their_tags_with_their_values() {
    let script = node("<<set $n = 1>>\nOld Owl: {$n} and {$n + 1} #line:x\nOwl: Untagged");
    let french = "speaker-Old-Owl = Vieux hibou\nline-x = { $n ->\n [one] un\n *[other] des\n} et { $value1 }";
    let files = [
        ("assets/dialogue/a.yarn", script.as_bytes()),
        ("assets/strings/en.ftl", b"a = b"),
        ("assets/strings/fr.ftl", french.as_bytes()),
    ];
    let mut world = world_with(&files);
    assert_eq!(play(&mut world, &[]), "<Old Owl>1 and 2 | <Owl>Untagged");
    world.set_language("fr");
    assert_eq!(play(&mut world, &[]), "<Vieux hibou>un et 2 | <Owl>Untagged");
}

#[test]
fn a_script_that_would_never_end_is_stopped_with_an_error() {
    for (body, cause) in [
        ("<<set $a = $a + \"x\" + $a>>\n<<jump Start>>", "it goes round for ever with nothing said"),
        ("<<detour Start>>", "its detours are over the limit of 128"),
        ("<<declare $a = $b + $b>>\n<<declare $b = $a + $a>>\n={$a}", "declared in terms of each other"),
        ("<<jump {\"No\" + \"where\"}>>", "there is no node `Nowhere`"),
    ] {
        let mut world = world_of(&node(body));
        assert_eq!(play(&mut world, &[]), "");
        let problem = problems(&world).remove(0);
        assert!(
            problem.starts_with("assets/dialogue/a.yarn: in the node `Start`: ") && problem.contains(cause),
            "{problem}"
        );
    }
}

#[test]
fn a_conversation_keeps_its_place_when_its_file_is_saved_and_repeats_nothing() {
    let path = "assets/dialogue/a.yarn";
    let mut live = Live::new(&[(path, node("One\n<<set $n += 1>>\nTwo\nThree\n-> a\n-> b").as_bytes())]);
    let mut talk = Conversation::start(&mut live.world, "Start", Id::WORLD).unwrap();
    talk.advance(&mut live.world);
    let mut after = |talk: &mut Conversation, script: String| {
        live.save(path, script);
        talk.update(&mut live.world, &Tick::hz(60));
        let shown = Vec::from_iter(talk.line().into_iter().chain(talk.choices()).map(|line| said(&live.world, line)));
        assert_eq!(live.world.story.number("n"), Some(1.0));
        shown.join(" ")
    };
    assert_eq!(after(&mut talk, node("New\nOne\n<<set $n += 1>>\nTwo\nThree\n-> a\n-> b")), "Two");
    assert_eq!(after(&mut talk, node("One\n<<set $n += 1>>\nTwo!\nThree\n-> a\n-> b")), "Two!");
    assert_eq!(after(&mut talk, "title: Start\n---\n<<if".into()), "Two!");
    assert_eq!(after(&mut talk, node("One\n<<set $n += 1>>\nTwo!\n-> a\n-> b")), "Two! a b");
    assert_eq!(after(&mut talk, node("<<set $n += 1>>\nWell?\n-> c\n-> b\n-> d")), "Well? c b d");
    assert_eq!(after(&mut talk, node("x").replace("Start", "Renamed")), "");
    assert!(talk.is_over());
}
