//! Wrapping, alignment, effects and revealing. In the built-in font, digits are 4 pixels wide with 1 between, a space is
//! 3, and lines are 11 apart.

use kineo::prelude::*;
use kineo::{DrawList, Text};

use crate::fixtures::assets;
use crate::{ink, picture_of, problems, step};

fn glyphs(world: &World) -> Vec<Rect> {
    let mut list = DrawList::new();
    list.build(world, 1.0);
    list.quads().collect()
}

fn placed(object: GameObject2D) -> Vec<Rect> {
    let mut world = World::new(4000, 4000);
    world.spawn(object);
    glyphs(&world)
}

/// How many glyphs each line has.
fn line_lengths(words: &str, width: f32) -> Vec<usize> {
    let glyphs = placed(GameObject2D::text(words).wrapped(width));
    glyphs.chunk_by(|a, b| (a.y / 11.0).floor() == (b.y / 11.0).floor()).map(<[Rect]>::len).collect()
}

#[test]
fn lines_break_where_unicode_allows() {
    assert_eq!(line_lengths("12 34 56", 22.0), [4, 2]);
    assert_eq!(line_lengths("1 22\u{a0}33", 22.0), [1, 4], "a no-break space holds");
    assert_eq!(line_lengths("aa bb-dddd", 30.0), [5, 4], "after a hyphen");
    assert_eq!(line_lengths("11 22 !", 22.0), [2, 3], "not before a mark of exclamation");
    assert_eq!(line_lengths("ab\u{ad}dddd", 22.0), [3, 4], "a soft hyphen shows where it breaks");
    assert_eq!(line_lengths("ab\u{ad}dddd", 99.0), [6]);
    // These are all boxes of 5 pixels here, with 1 between. Japanese breaks anywhere, but not before a full stop.
    assert_eq!(line_lengths("あいう。えお", 18.0), [2, 3, 1]);
    assert_eq!(line_lengths("123", 0.0), [1, 1, 1]);
}

#[test]
fn no_line_is_too_wide_and_no_letter_is_lost() {
    let mut random = fastrand::Rng::with_seed(17);
    let letters = Vec::from_iter("iWm0-é.,   \n".chars());
    for _ in 0..300 {
        let words = String::from_iter((0..random.usize(..60)).map(|_| random.choice(&letters).unwrap()));
        let width = random.u8(5..80).into();
        let text = GameObject2D::text(&words).wrapped(width);
        assert!(text.size().x <= width, "{words:?} at {width}");
        let glyphs = placed(text);
        assert_eq!(glyphs.len(), words.chars().filter(|it| !it.is_whitespace()).count(), "{words:?} at {width}");
    }
}

#[test]
fn lines_align_with_the_anchor_and_the_size_leaves_out_the_spaces_at_a_break() {
    let text = GameObject2D::text("1111  22").wrapped(25.0).at(100.0, 100.0);
    assert_eq!(text.size(), vec2(19.0, 21.0));
    let corners = |x, y| [0, 4].map(|index| placed(text.clone().anchored(x, y))[index].min());
    assert_eq!(corners(0.5, 0.5), [vec2(91.0, 90.0), vec2(96.0, 101.0)]);
    assert_eq!(corners(1.0, 1.0), [vec2(81.0, 79.0), vec2(91.0, 90.0)]);
}

#[test]
fn a_letter_with_a_separate_accent_is_the_same_as_the_whole_one() {
    assert_eq!(picture_of(GameObject2D::text("e\u{301}z\u{30c}")), picture_of(GameObject2D::text("éž")));
}

#[test]
fn a_shadow_lies_behind_the_outline_and_neither_takes_a_colour_of_the_markup() {
    let mut world = World::new(5, 11);
    let dot = GameObject2D::text(Text::markup("[color=#00f].[/color]")).at(1.0, 0.0);
    world.spawn(dot.outlined(Color::WHITE).with_shadow(Color::hex(0xff0000), 2.0, 1.0));
    world.view.background = Color::CLEAR;
    let picture = world.screenshot();
    assert!(ink(&picture).ends_with("..... ###.. ##### ##### ..### ....."));
    assert_eq!([1, 2, 3].map(|x| picture.pixel(x, 7)), [0x0000ff, 0xffffff, 0xff0000].map(Color::hex));
}

#[test]
fn letters_appear_in_their_final_places_at_the_same_times_at_any_tick_rate() {
    let text = GameObject2D::text(Text::markup("11 [pause=500/]2222 33")).wrapped(30.0);
    let all = placed(text.clone());
    for rate in [10, 60, 1000] {
        let mut world = World::new(99, 99);
        let id = world.spawn(text.clone().revealing(10.0));
        let mut counts = Vec::new();
        for _ in 0..16 {
            for _ in 0..rate / 10 {
                world.step(&Tick::hz(rate));
            }
            assert!(all.starts_with(&glyphs(&world)));
            counts.push((world[id].revealed_letters() as u8, world[id].is_revealed()));
        }
        let wanted = [1, 2, 3, 3, 3, 3, 3, 3, 4, 5, 6, 7, 8, 9, 10, 10];
        assert_eq!(counts, wanted.map(|count| (count, count == 10)), "at {rate} Hz");
    }
}

#[test]
fn other_words_are_revealed_afresh_and_the_same_ones_are_not() {
    let mut world = World::new(99, 99);
    let text = world.spawn(GameObject2D::text("abc").revealing(60.0));
    step(&mut world);
    world[text].set_text("abc");
    assert_eq!(world[text].revealed_letters(), 1.0);
    world[text].set_text("abd");
    assert_eq!(world[text].revealed_letters(), 0.0);
    world.frozen = true;
    step(&mut world);
    assert_eq!(world[text].revealed_letters(), 0.0);
}

#[test]
fn the_revealed_letters_can_be_tweened() {
    let mut world = World::new(99, 99);
    let text = world.spawn(GameObject2D::text("12345678"));
    world.attach(text, Action::set("revealed_letters", 0.0).then(Action::to("revealed_letters", 8.0, 1.0)));
    world.step(&Tick::hz(2));
    assert_eq!((glyphs(&world).len(), problems(&world)), (4, vec![]));
}

fn level(object: &str, files: &[(&str, &[u8])]) -> World {
    let map = format!(
        r##"<map width="20" height="11" tilewidth="16" tileheight="16"><objectgroup opacity="1" tintcolor="#ff80ff">
        <object id="1" name="sign" x="100" y="80" width="30" height="40">{object}</object></objectgroup></map>"##
    );
    let mut world = World::new(320, 176).with_assets(assets(&[&[("a.tmx", map.as_bytes())], files].concat()));
    world.enter(&world.level("a.tmx").unwrap()).unwrap();
    step(&mut world);
    world
}

#[test]
fn tileds_text_has_its_colour_its_alignment_its_wrapping_and_its_size() {
    let world = level(r##"<text wrap="1" color="#00ffff" halign="right" valign="bottom">1111 22[</text>"##, &[]);
    assert_eq!(world[world.find("sign").unwrap()].tint, Color::hex(0x0080ff));
    assert_eq!([0, 4].map(|index| glyphs(&world)[index].min()), [vec2(111.0, 99.0), vec2(118.0, 110.0)]);
    let world = level(r#"<text pixelsize="24">1111 22</text>"#, &[]);
    assert_eq!(glyphs(&world)[4], Rect::new(146.0, 80.0, 8.0, 20.0));
}

#[test]
fn tileds_text_takes_the_games_font_of_the_same_name() {
    let font = crate::sample("font-pixel.ttf");
    let world = level(r#"<text fontfamily="My Font">o</text>"#, &[("assets/fonts/MyFont-Regular.ttf", &font)]);
    assert_eq!(glyphs(&world), [Rect::new(100.0, 84.0, 6.0, 6.0)]);
}

#[test]
fn only_the_shown_lines_are_drawn_measured_and_revealed() {
    let mut text = GameObject2D::text("1\n22\n333\n4444");
    for (lines, size, letters) in
        [(1..3, vec2(14.0, 21.0), 7.0), (3..9, vec2(19.0, 10.0), 4.0), (7..9, Vec2::ZERO, 0.0), (1..1, Vec2::ZERO, 0.0)]
    {
        text.set_shown_lines(lines);
        assert_eq!((text.size(), text.revealed_letters(), text.line_count()), (size, letters, 4));
    }
    text.set_shown_lines(1..3);
    text.set_revealed_letters(4.0);
    assert_eq!(placed(text), placed(GameObject2D::text("22\n3")));
}
