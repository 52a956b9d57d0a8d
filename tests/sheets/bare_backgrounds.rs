//! Colour keys on art that has two backgrounds, none, or a lossy one.

use image::ImageFormat;
use kineo::{Color, LoadOptions, Picture, SpriteSheet};

use crate::bare_cutting::{blocks, sizes};
use crate::fixtures::{assets, encode, errors, ink, load, pictures, png, sheet, warnings};

const MAGENTA: Color = Color::hex(0xff00ff);
const TEAL: Color = Color::hex(0x008080);
const GRASS: Color = Color::hex(0x40a040);

fn open(name: &str, picture: &Picture, options: &LoadOptions) -> SpriteSheet {
    assets(&[(name, &encode(picture, ImageFormat::Png))]).load_sheet(name, options).unwrap()
}

fn drawn(sheet: &SpriteSheet) -> Vec<usize> {
    sheet.frames().iter().map(|frame| frame.picture().pixels().iter().filter(|color| color.a != 0).count()).collect()
}

/// Three 16×16 cells of `inner` with 2 pixels of `outer` round them, each with a 6×8 figure.
fn ripped(outer: Color, inner: Color) -> Picture {
    Picture::from_fn(56, 20, |x, y| match (x % 18, y) {
        (0..2, _) | (_, 0..2 | 18..) => outer,
        (across, 8..16) if (4 + x / 18..10 + x / 18).contains(&across) => ink('a'),
        _ => inner,
    })
}

#[test]
fn both_backgrounds_of_a_ripped_sheet_are_cleared_and_its_cells_are_the_frames() {
    for (outer, inner) in [(TEAL, MAGENTA), (TEAL, Color::hex(0x00ff00)), (MAGENTA, TEAL), (TEAL, Color::WHITE)] {
        let sheet = open("hero.png", &ripped(outer, inner), &LoadOptions::new());
        assert_eq!((sizes(&sheet), drawn(&sheet)), (vec![(16, 16); 3], vec![48; 3]));
        assert!(warnings(&sheet)[0].contains(&format!("colours {outer} and {inner} were made clear")));
    }
}

#[test]
fn a_ripped_sheet_needs_no_margin() {
    let art = Picture::from_fn(33, 33, |x, y| match (x % 17, y % 17) {
        (16, _) | (_, 16) => TEAL,
        (4..10, 8..) => ink('a'),
        _ => MAGENTA,
    });
    assert_eq!(drawn(&open("hero.png", &art, &LoadOptions::new())), [48; 4]);
}

#[test]
fn tiny_figures_are_not_taken_for_specks() {
    let art = blocks(24, 8, TEAL, &[[2, 2, 4, 5], [10, 2, 4, 5], [18, 2, 4, 5]]);
    assert_eq!(drawn(&open("hero.png", &art, &LoadOptions::new())), [20; 3]);
}

#[test]
fn a_round_magenta_figure_is_no_background() {
    let is_ball = |x: u32, y: u32| (x % 24).abs_diff(12).pow(2) + y.abs_diff(12).pow(2) <= 64;
    let balls = Picture::from_fn(72, 24, |x, y| match (x % 24, y) {
        (12, 12) => ink('a'),
        _ if is_ball(x, y) => MAGENTA,
        _ => TEAL,
    });
    let first = open("ball.png", &balls, &LoadOptions::new()).frames()[0].picture();
    assert_eq!((first.pixel(0, 0).a, first.pixel(10, 10)), (0, MAGENTA));
}

#[test]
fn a_descriptor_states_several_colours_up_to_a_limit() {
    let keyed = |key: &str| sheet(&format!(r#"{{ "color_key": "{key}" }}"#), "abc");
    assert_eq!(pictures(keyed(&format!("{} {}", ink('a'), ink('c'))).unwrap().frames()), [".b."]);
    for key in ["", "#fff pink", &"#fff ".repeat(9)] {
        assert!(errors(keyed(key))[0].contains("up to 8"), "{key}");
    }
}

#[test]
fn flat_tiles_with_specks_stay_opaque() {
    let is_speck = |x: u32, y: u32| matches!((x % 16, y % 16), (4..6, 4..6) | (10..12, 6..8) | (6..8, 10..12));
    let grass = Picture::from_fn(64, 32, |x, y| if is_speck(x, y) { ink('a') } else { GRASS });
    for options in [LoadOptions::new(), LoadOptions::new().with_grid(16, 16)] {
        let sheet = open("ground.png", &grass, &options);
        assert!(sheet.frames().iter().all(|frame| frame.picture().pixels().iter().all(|color| color.a == 255)));
        assert!(!warnings(&sheet).concat().contains("made clear"));
    }
}

#[test]
fn tiles_keep_the_colour_of_the_lines_between_them() {
    let tiles = Picture::from_fn(52, 35, |x, y| match (x % 17, y % 17) {
        (0, _) | (_, 0) | (8, 8) => Color::BLACK,
        _ => GRASS,
    });
    assert_eq!(drawn(&open("ground.png", &tiles, &LoadOptions::new())), [256; 6]);
}

#[test]
fn art_that_is_named_as_tiles_gets_no_guessed_key() {
    let rocks = blocks(48, 16, GRASS, &[[4, 4, 8, 8], [20, 4, 8, 8], [36, 4, 8, 8]]);
    let options = LoadOptions::new().with_grid(16, 16);
    assert_eq!(drawn(&open("rocks.png", &rocks, &options)), [64; 3]);
    assert_eq!(drawn(&open("rock_tileset.png", &rocks, &options)), [256; 3]);
}

#[test]
fn no_color_key_wins_over_a_descriptor() {
    let descriptor = format!(r#"{{ "color_key": "{}" }}"#, ink('a'));
    let assets = assets(&[("a.json", descriptor.as_bytes()), ("a.png", &png("ab"))]);
    assert_eq!(
        pictures(assets.load_sheet("a.json", &LoadOptions::new().without_color_key()).unwrap().frames()),
        ["ab"]
    );
}

#[test]
fn a_jpegs_key_leaves_no_fringe() {
    // A brown disc, whose rim is half magenta as it is where chroma is stored at half size.
    let disc = image::RgbImage::from_fn(32, 32, |x, y| match x.abs_diff(16).pow(2) + y.abs_diff(16).pow(2) {
        0..=100 => image::Rgb([120, 90, 40]),
        101..=121 => image::Rgb([188, 45, 148]),
        _ => image::Rgb([255, 0, 255]),
    });
    let mut file = std::io::Cursor::new(Vec::new());
    disc.write_to(&mut file, ImageFormat::Jpeg).unwrap();
    let sheet = load(&[("a.json", br##"{ "color_key": "#f0f" }"##), ("a.jpg", file.get_ref())]).unwrap();
    let picture = sheet.frames()[0].picture();
    let is_pink = |color: &&Color| color.a != 0 && color.r.min(color.b) > color.g.saturating_add(32);
    assert_eq!(picture.pixels().iter().filter(is_pink).count(), 0);
    // 317 pixels lie within 10 of the middle, and 377 within 11.
    assert!((317..=377).contains(&drawn(&sheet)[0]), "{:?}", drawn(&sheet));
}

#[test]
fn the_lines_of_a_drawn_grid_are_in_no_frame_and_make_no_holes_in_figures_of_their_colour() {
    for background in [MAGENTA, Color::CLEAR] {
        // Three cells of 16×16 with black lines between them, and a fourth that is painted white as unused.
        let art = Picture::from_fn(33, 33, |x, y| match (x % 17, y % 17) {
            _ if x > 16 && y > 16 => Color::WHITE,
            (16, _) | (_, 16) | (5..8, 9..12) => Color::BLACK,
            (4..10, 8..) => ink('a'),
            _ => background,
        });
        let sheet = open("hero.png", &art, &LoadOptions::new());
        assert_eq!((sizes(&sheet), drawn(&sheet)), (vec![(16, 16); 3], vec![48; 3]));
    }
}
