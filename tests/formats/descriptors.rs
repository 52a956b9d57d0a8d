//! The native descriptor and its sidecar.

use kineo::{Assets, CSprite, CSpriteFrame, Direction, LoadOptions, SpriteSheet};

use crate::fixtures::{animations, durations_ms, letters, pictures, png};
use crate::{assert_is_too_new, changed, samples};

/// The samples' colour keys are the inks of `k` and `z`.
fn load(assets: Assets, name: &str) -> kineo::Result<SpriteSheet> {
    let assets = assets.with_file("cells.png", png("....... .ab.cz. ....... .ek.gh."));
    assets.with_file("extra.png", png("mn op")).load_sheet(name, &LoadOptions::new())
}

/// Loads the first of those samples, which must give no warning.
fn whole(names: &[&str]) -> SpriteSheet {
    let sheet = load(samples(names), names[0]).unwrap();
    assert_eq!(sheet.warnings(), []);
    sheet
}

fn in_both_syntaxes() -> [SpriteSheet; 2] {
    [whole(&["hero.json"]), whole(&["hero.xml"])]
}

/// Its name, pixels, duration and pivot.
fn look(frame: &CSpriteFrame) -> String {
    format!("{}: {} | {:?} | {}", frame.name(), letters(&frame.picture()), frame.duration(), frame.pivot())
}

/// Its boxes, events, points and note.
fn marks(frame: &CSpriteFrame) -> String {
    let boxes = frame.boxes().iter().map(|it| format!("{} {}+{}", it.name, it.rect.min(), it.rect.size()));
    let events = frame.events().iter().map(|name| format!("{name}!"));
    let points = frame.points().iter().map(|(name, at)| format!("{name} {at}"));
    Vec::from_iter(boxes.chain(events).chain(points).chain(frame.data("note").map(String::from))).join(" | ")
}

fn each(frames: &[CSpriteFrame], describe: fn(&CSpriteFrame) -> String) -> Vec<String> {
    frames.iter().map(describe).collect()
}

fn playing(sprite: &CSprite) -> (Direction, Option<u32>, Option<&str>) {
    (sprite.direction(), sprite.repeat(), sprite.next())
}

const PLAIN: &str = "hurt [0, 0]+[2, 1] | tick! | foot [1, 1]";
/// In the order in which they are listed.
const OF_ATTACK: [&str; 2] = [
    "hurt [0, 0]+[2, 1] | reach [-1, 0.5]+[4, 1.5] | tick! | grunt! | foot [1, 1] | hand [2, 0]",
    "reach [-1, 0.5]+[4, 1.5] | tick! | grunt! | swing! | foot [1, 1] | hand [3, 1] | edit",
];

#[test]
fn frames_are_cut_turned_timed_and_marked_as_stated() {
    for sheet in in_both_syntaxes() {
        let looks = [
            "0: ab | 40ms | [1, 0.5]",
            "blink: c. | 50ms | [0, 1]",
            "2: e. | 20ms | [1, 0.5]",
            "turned: .. .h .g | 40ms | [1, 0.5]",
            "4: mn op | 40ms | [1, 0.5]",
            "blank: . | 40ms | [1, 0.5]",
            "half: hg | 40ms | [1, 0.5]",
            "back: g h | 40ms | [1, 0.5]",
            "left: m o | 40ms | [0, 2]",
            "9: n p | 40ms | [0, 2]",
            "top: mn | 40ms | [2, 0]",
        ];
        assert_eq!(each(sheet.frames(), look), looks);
        let mut wanted = [PLAIN; 11];
        wanted[1] = "hurt [0, 0]+[1, 1] | tick! | blink! | foot [-0.5, 2] | frame";
        assert_eq!(each(sheet.frames(), marks), wanted);
        assert_eq!((sheet.data("note"), sheet.data("lives")), (Some("sheet"), Some("3")));
    }
}

#[test]
fn animations_play_in_their_order_with_the_narrowest_details() {
    for sheet in in_both_syntaxes() {
        let cycles =
            [("idle", vec![0, 1, 2]), ("attack", vec![4, 3]), ("wave", vec![8, 9, 10, 9]), ("spin", vec![7, 6, 5, 6])];
        assert_eq!(animations(&sheet), cycles);
        let ways = [
            (Direction::Forward, None, None),
            (Direction::Reverse, Some(1), Some("idle")),
            (Direction::PingPong, Some(3), None),
            (Direction::PingPongReverse, None, None),
        ];
        assert_eq!(Vec::from_iter(sheet.animations().iter().map(playing)), ways);
        let durations = Vec::from_iter(sheet.animations().iter().map(|sprite| durations_ms(sprite.frames())));
        assert_eq!(durations, [vec![40, 50, 20], vec![120, 10], vec![200, 200, 250, 200], vec![40; 4]]);

        let attack = sheet.animation("attack").unwrap();
        assert_eq!(each(attack.frames(), marks), [OF_ATTACK[1], OF_ATTACK[0]]);
        assert_eq!(attack.data("note"), Some("animation"));
    }
}

#[test]
fn a_sidecar_changes_what_it_mentions_and_keeps_the_rest() {
    for sheet in [whole(&["hero.json", "hero.kineo.json"]), whole(&["hero.xml", "hero.kineo.xml"])] {
        assert_eq!(pictures(&sheet.frames()[..3]), ["ab", "cz", "ek"]);
        assert_eq!((sheet.data("note"), sheet.data("lives")), (Some("sheet"), Some("5")));
        assert_eq!(sheet.frames()[1].events(), ["tick", "blink", "wink"]);
        let cycles = [
            ("idle", vec![0, 1, 2]),
            ("attack", vec![4, 3]),
            ("wave", vec![8, 9, 10, 9]),
            ("spin", vec![7, 6]),
            ("parry", vec![3, 4]),
            ("rest", vec![2]),
        ];
        assert_eq!(animations(&sheet), cycles);
        let [idle, parry] = ["idle", "parry"].map(|name| sheet.animation(name).unwrap());
        assert_eq!((durations_ms(idle.frames()), idle.repeat()), (vec![30, 30, 70], Some(2)));
        assert_eq!(
            (durations_ms(parry.frames()), playing(&parry)),
            (vec![30; 2], (Direction::Forward, Some(1), Some("idle")))
        );
        assert_eq!(each(parry.frames(), marks), OF_ATTACK);
    }
}

#[test]
fn a_lone_animation_has_the_name_and_the_image_of_its_file_and_stands_on_its_bottom_centre() {
    let sheet = whole(&["extra.xml"]);
    assert_eq!(
        each(sheet.animation("extra").unwrap().frames(), look),
        ["0: mn | 50ms | [1, 1]", "1: op | 50ms | [1, 1]"]
    );
}

#[test]
fn a_later_version_is_refused() {
    let (json, xml) = ([r#""version": 1"#, r#""version": 2"#], [r#"version="1""#, r#"version="2""#]);
    for (name, [from, to], place) in
        [("hero.json", json, "4:14"), ("hero.xml", xml, "3:17"), ("hero.kineo.json", json, "2:14")]
    {
        assert_is_too_new(load(changed(name, from, to), name), &format!("{name}:{place}"), "descriptor");
    }
}
