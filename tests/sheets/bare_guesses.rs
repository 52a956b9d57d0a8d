//! Art with no descriptor whose cut takes more than its gutters to tell. The images that a test does not draw are in `tests/cases`.

use image::ImageFormat;
use kineo::{Assets, Color, LoadOptions, Picture, SpriteSheet};

use crate::bare_cutting::{blocks, blocks_png};
use crate::fixtures::{assets, encode, errors, ink, load, picture, png, warnings};

pub fn case(path: &str) -> SpriteSheet {
    SpriteSheet::load(format!("tests/cases/art-{path}")).unwrap()
}

/// Each animation as `run: 4 of 16×16`. All of an animation's frames must be of one size.
fn summary(sheet: &SpriteSheet) -> Vec<String> {
    let describe = |sprite: &kineo::CSprite| {
        let sizes = Vec::from_iter(sprite.frames().iter().map(|frame| (frame.width(), frame.height())));
        assert!(sizes.iter().all(|&size| size == sizes[0]), "{}: {sizes:?}", sprite.name());
        format!("{}: {} of {}×{}", sprite.name(), sizes.len(), sizes[0].0, sizes[0].1)
    };
    sheet.animations().iter().map(describe).collect()
}

fn bytes(path: &str) -> Vec<u8> {
    std::fs::read(format!("tests/cases/art-{path}")).unwrap()
}

#[test]
fn a_count_after_strip_and_a_separator_cuts_frames_that_touch() {
    let sheet = case("count-after-underscore/lamp_strip_10.png");
    assert_eq!((summary(&sheet), warnings(&sheet)), (vec!["lamp: 10 of 8×20".into()], vec![]));
}

#[test]
fn the_number_of_one_strip_among_several_is_no_count() {
    let five = blocks_png(80, 16, &[0, 1, 2, 3, 4].map(|index| [16 * index + 4, 3, 8, 13]));
    assert_eq!(summary(&load(&[("hero_strip_2.png", &five)]).unwrap()), ["hero: 5 of 16×16"]);
}

#[test]
fn a_strip_keeps_its_wider_frames_among_narrow_ones() {
    let expected = ["idle: 4 of 16×16", "run: 6 of 16×16", "swing: 4 of 32×16"];
    assert_eq!(summary(&case("wide-strip-among-narrow/hero")), expected);
}

#[test]
fn numbered_strips_are_animations_even_if_a_blade_reaches_its_cells_edge() {
    let expected = ["Attack1: 4 of 48×48", "Attack2: 4 of 48×48", "Attack3: 5 of 48×48"];
    assert_eq!(summary(&case("numbered-strips/hero"))[..3], expected);
}

#[test]
fn a_version_at_the_end_of_names_is_no_frame_number() {
    assert_eq!(summary(&case("version-suffix/hero")), ["idle: 3 of 24×24", "run: 4 of 24×24"]);
    let files = [("hero/run_00_2.png", &png("a")[..]), ("hero/run_01_2.png", &png("b"))];
    assert_eq!(summary(&assets(&files).load_sheet("hero", &LoadOptions::new()).unwrap()), ["run_2: 2 of 1×1"]);
}

#[test]
fn painted_words_are_in_no_frame() {
    let sheet = case("painted-labels/hero.png");
    assert_eq!(summary(&sheet), ["row_0: 3 of 32×32", "row_2: 6 of 32×32", "row_3: 4 of 32×32"]);
    assert!(sheet.frames().iter().all(|frame| !frame.picture().pixels().contains(&Color::BLACK)));
    assert!(warnings(&sheet).concat().contains("words painted on it"));
}

#[test]
fn a_word_inside_the_cells_of_its_row_is_erased() {
    let original = Picture::load("tests/cases/art-painted-labels/hero.png").unwrap();
    let figure = |x: u32, y: u32| original.pixel(x % 32, y);
    // Four cells of 32×64, with the word `WALK` above the first two figures.
    let art = Picture::from_fn(128, 64, |x, y| if y < 32 { original.pixel(x, y + 32) } else { figure(x, y - 32) });
    let sheet = load(&[("walk.png", &encode(&art, ImageFormat::Png))]).unwrap();
    assert_eq!(sheet.animations()[0].frames().len(), 4);
    assert!(sheet.frames().iter().all(|frame| !frame.picture().pixels().contains(&Color::BLACK)));
}

#[test]
fn a_word_whose_letters_touch_is_known_by_the_others() {
    let mut art = Picture::load("tests/cases/art-painted-labels/hero.png").unwrap();
    let is_black = |art: &Picture, x: u32, y: u32| art.pixel(x, y) == Color::BLACK;
    // A line through the middle of `HOP` joins its letters.
    let inked = Vec::from_iter((128..192).filter(|&x| (96..128).any(|y| is_black(&art, x, y))));
    (inked[0]..inked[inked.len() - 1]).for_each(|x| art.set_pixel(x, 113, Color::BLACK));
    let sheet = load(&[("hero.png", &encode(&art, ImageFormat::Png))]).unwrap();
    assert_eq!(summary(&sheet)[2], "row_3: 4 of 32×32");
}

#[test]
fn the_gaps_between_figures_that_reach_from_edge_to_edge_are_no_cells() {
    let is_diamond = |x: u32, y: u32| (2 * (x % 16)).abs_diff(15) + (2 * y).abs_diff(15) <= 16;
    let art = Picture::from_fn(64, 16, |x, y| {
        if is_diamond(x, y) && (1..15).contains(&(x % 16)) { Color::WHITE } else { Color::CLEAR }
    });
    assert_eq!(summary(&load(&[("star.png", &encode(&art, ImageFormat::Png))]).unwrap()), ["star: 4 of 16×16"]);
}

#[test]
fn a_stray_pixel_in_an_unused_cell_is_no_frame() {
    let mut art = Picture::load("tests/cases/art-unnamed-rows/hero.png").unwrap();
    art.set_pixel(5 * 24 + 9, 9, Color::WHITE);
    assert_eq!(summary(&load(&[("hero.png", &encode(&art, ImageFormat::Png))]).unwrap())[0], "row_0: 4 of 24×24");
}

#[test]
fn rows_that_touch_are_told_by_their_repeats() {
    let expected = ["row_0: 5 of 16×16", "row_1: 5 of 16×16", "row_2: 6 of 16×16", "row_3: 4 of 16×16"];
    assert_eq!(summary(&case("touching-rows/hero.png")), expected);
}

#[test]
fn frames_with_no_gap_are_told_by_their_repeats() {
    assert_eq!(summary(&case("touching-frames/gate.png")), ["gate: 5 of 22×30"]);
}

#[test]
fn a_grid_may_leave_room_at_its_side() {
    assert_eq!(summary(&case("spare-width/hero.png")), ["row_0: 4 of 24×24", "row_1: 3 of 24×24"]);
}

#[test]
fn still_pictures_stay_whole_and_keep_their_sky() {
    for name in ["sky", "clouds", "logo"] {
        let path = format!("still-pictures/{name}.png");
        let sheet = case(&path);
        assert_eq!(sheet.frames().len(), 1, "{name}");
        assert_eq!(sheet.frames()[0].picture(), Picture::load(format!("tests/cases/art-{path}")).unwrap());
    }
}

#[test]
fn scattered_clouds_stay_whole_under_any_name() {
    for name in ["sky", "clouds"] {
        let sheet = load(&[("a.png", &bytes(&format!("still-pictures/{name}.png")))]).unwrap();
        assert_eq!(sheet.frames().len(), 1, "{name}");
    }
}

#[test]
fn one_call_loads_any_image_whole() {
    let strip = blocks(48, 16, Color::hex(0xff00ff), &[[4, 4, 8, 9], [21, 3, 7, 10], [35, 4, 9, 8]]);
    let files =
        [("run_strip3.png", &encode(&strip, ImageFormat::Png)[..]), ("run.kineo.json", b"{}"), ("a.json", b"{}")];
    let assets: Assets = assets(&files);
    let sheet = assets.image("run_strip3.png").unwrap();
    assert_eq!((sheet.frames().len(), sheet.frames()[0].picture(), warnings(&sheet)), (1, strip, vec![]));
    assert!(errors(assets.image("a.json"))[0].contains("a.json"));
}

#[test]
fn a_close_call_gives_the_other_reading_and_the_line_that_chooses_it() {
    // Two blocks with a gap may be two frames, or one thing in two parts. Some of these are near the point where that tips.
    let said = (4..=16).flat_map(|size| [0, 24 - size].map(|top| (size, top))).flat_map(|(size, top)| {
        warnings(&load(&[("thing.png", &blocks_png(40, 24, &[[1, 4, 18, 20], [21, top, size, size]]))]).unwrap())
    });
    let close = Vec::from_iter(said.filter(|warning| warning.contains("could as well be")));
    let is_settled =
        |it: &String| it.contains("name it `thing (20x24).png`") || it.contains(r#"`world.image("thing.png")`"#);
    assert!(close.iter().any(is_settled), "{close:?}");
}

#[test]
fn a_wrapped_strip_that_is_named_as_a_move_is_one_animation() {
    let cells = Vec::from_iter((0..5).map(|index| [index % 3 * 16 + 4, index / 3 * 16 + 3, 8, 13]));
    assert_eq!(summary(&load(&[("run.png", &blocks_png(48, 32, &cells))]).unwrap()), ["run: 5 of 16×16"]);
}

/// A figure of three colours in a box of that size, which is as wide as the box only at its waist.
fn oval(x: u32, y: u32, width: u32, height: u32) -> Color {
    let from_middle = |at: u32, length: u32| (2.0 * at as f32 + 1.0) / length as f32 - 1.0;
    let [across, down] = [from_middle(x, width), from_middle(y, height)];
    let is_inside = across * across + down * down <= 1.0;
    ink(if is_inside { ['a', 'k', 'u'][((x * 2 / width + y * 4 / height) % 3) as usize] } else { '.' })
}

/// An oval in each of the boxes `[x, y, width, height]`, loaded under that name.
fn ovals(name: &str, width: u32, height: u32, boxes: &[[u32; 4]]) -> SpriteSheet {
    let art = Picture::from_fn(width, height, |x, y| {
        let is_hit = |&&[left, top, w, h]: &&[u32; 4]| (left..left + w).contains(&x) && (top..top + h).contains(&y);
        boxes.iter().find(is_hit).map_or(Color::CLEAR, |&[left, top, w, h]| oval(x - left, y - top, w, h))
    });
    load(&[(name, &encode(&art, ImageFormat::Png))]).unwrap()
}

/// Figures in the first `count` cells of a row of a 20×20 grid.
fn row_of_ovals(row: u32, count: u32) -> Vec<[u32; 4]> {
    (0..count).map(|index| [index * 20 + 3, row * 20 + 2 + index % 2, 14, 18 - index % 2]).collect()
}

#[test]
fn a_resized_strip_is_cut_at_a_fractional_pitch_and_loses_no_pixel() {
    // Seven figures that touch, 30.43 pixels apart.
    let edge = |index: u32| index * 213 / 7;
    let boxes = Vec::from_iter((0..7).map(|at| [edge(at), at % 2, edge(at + 1) - edge(at), 32 - at % 2]));
    let widths = Vec::from_iter(ovals("rat.png", 213, 32, &boxes).frames().iter().map(|frame| frame.width()));
    assert_eq!(widths, [30, 30, 31, 30, 31, 30, 31]);
}

#[test]
fn a_row_may_have_frames_that_are_two_cells_wide() {
    let wide = (0..3).map(|index| [index * 40 + 6, 62, 24 + index * 3, 18]).collect();
    let boxes = [row_of_ovals(0, 4), row_of_ovals(1, 6), row_of_ovals(2, 5), wide].concat();
    let expected = ["row_0: 4 of 20×20", "row_1: 6 of 20×20", "row_2: 5 of 20×20", "row_3: 3 of 40×20"];
    assert_eq!(summary(&ovals("hero.png", 120, 80, &boxes)), expected);
}

#[test]
fn the_tip_of_a_figure_in_an_unused_cell_is_no_frame() {
    let too_tall = vec![[103, 2, 14, 22]];
    let too_wide = vec![[63, 42, 21, 18]];
    let boxes = [row_of_ovals(0, 5), too_tall, row_of_ovals(1, 5), row_of_ovals(2, 3), too_wide].concat();
    let expected = ["row_0: 6 of 20×20", "row_1: 5 of 20×20", "row_2: 4 of 20×20"];
    assert_eq!(summary(&ovals("hero.png", 120, 60, &boxes)), expected);
}

#[test]
fn a_line_of_text_stays_whole() {
    let glyph = |letter| match letter {
        'P' => "aaa a.a aaa a.. a..",
        'E' => "aaa a.. aa. a.. aaa",
        'S' => ".aa a.. .a. ..a aa.",
        'N' => "a..a aa.a a.aa a..a a..a",
        'T' => "aaaaa ..a.. ..a.. ..a.. ..a..",
        _ => ". . . . .",
    };
    let line = |y| "TEN STEPS".chars().map(|it| glyph(it).split(' ').nth(y).unwrap()).collect::<Vec<_>>().join(".");
    let small = picture(&Vec::from_iter((0..5).map(line)).join(" "));
    let art = Picture::from_fn(small.width() * 4, 20, |x, y| small.pixel(x / 4, y / 4));
    assert_eq!(load(&[("prompt.png", &encode(&art, ImageFormat::Png))]).unwrap().frames().len(), 1);
}
