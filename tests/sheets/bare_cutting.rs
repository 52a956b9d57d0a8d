//! One image with no descriptor: how it is cut, and what its background is.

use image::ImageFormat;
use kineo::{Color, LoadOptions, Picture, SpriteSheet};

use crate::fixtures::{animations, assets, encode, errors, ink, load, pictures, png, warnings};

const MAGENTA: Color = Color::hex(0xff00ff);

/// Rectangles `[x, y, width, height]` in the colours `a`, `b`, `c` and so on.
pub fn blocks(width: u32, height: u32, background: Color, blocks: &[[u32; 4]]) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let is_hit = |&[left, top, w, h]: &[u32; 4]| (left..left + w).contains(&x) && (top..top + h).contains(&y);
        blocks.iter().position(is_hit).map_or(background, |index| ink(char::from(b'a' + (index % 26) as u8)))
    })
}

pub fn blocks_png(width: u32, height: u32, rectangles: &[[u32; 4]]) -> Vec<u8> {
    encode(&blocks(width, height, Color::CLEAR, rectangles), ImageFormat::Png)
}

pub fn sizes(sheet: &SpriteSheet) -> Vec<(u32, u32)> {
    sheet.frames().iter().map(|frame| (frame.width(), frame.height())).collect()
}

fn cut(picture: &Picture) -> SpriteSheet {
    load(&[("hero.png", &encode(picture, ImageFormat::Png))]).unwrap()
}

fn on_grid(file: &[u8], width: u32, height: u32) -> kineo::Result<SpriteSheet> {
    assets(&[("hero.png", file)]).load_sheet("hero.png", &LoadOptions::new().with_grid(width, height))
}

/// Three 16×16 cells.
fn strip(background: Color) -> Picture {
    blocks(48, 16, background, &[[4, 4, 8, 9], [21, 3, 7, 10], [35, 4, 9, 8]])
}

#[test]
fn lossless_formats_are_told_by_content_and_cut_alike() {
    use ImageFormat::{Bmp, Gif, Png, Tga, WebP};
    for (name, format) in [("a.gif", Png), ("a.png", Gif), ("a.dat", Bmp), ("a.jpg", WebP), ("a.tga", Tga)] {
        let sheet = load(&[(name, &encode(&strip(Color::CLEAR), format))]).unwrap();
        assert_eq!(sizes(&sheet), [(16, 16); 3], "{format:?}");
        assert_eq!(animations(&sheet), [("a", vec![0, 1, 2])]);
        assert_eq!(sheet.frames()[1].picture().pixel(5, 3), ink('b'));
    }
}

#[test]
fn jpeg_noise_neither_hides_the_gutters_nor_stays_as_specks() {
    let rgba = image::load_from_memory(&encode(&strip(Color::WHITE), ImageFormat::Png)).unwrap();
    let mut file = std::io::Cursor::new(Vec::new());
    rgba.to_rgb8().write_to(&mut file, ImageFormat::Jpeg).unwrap();
    let stated = br##"{ "grid": { "width": 16, "height": 16 }, "color_key": "#fff" }"##;
    let files: [(_, &[u8]); 2] = [("hero.json", stated), ("hero.jpg", file.get_ref())];
    for sheet in [load(&files[1..]).unwrap(), load(&files).unwrap()] {
        assert_eq!(sizes(&sheet), [(16, 16); 3]);
        assert_eq!(sheet.frames()[0].picture().pixels().iter().filter(|color| color.a != 0).count(), 8 * 9);
    }
}

#[test]
fn stated_grid_keeps_every_cell_but_does_not_play_trailing_blanks() {
    let sheet = on_grid(&png("a.b de."), 1, 1).unwrap();
    assert_eq!(pictures(sheet.frames()), ["a", ".", "b", "d", "e", "."]);
    assert_eq!(animations(&sheet), [("row_0", vec![0, 1, 2]), ("row_1", vec![3, 4])]);
    assert!(sheet.warnings().is_empty());
}

#[test]
fn pixels_left_over_by_a_grid_are_warned_of() {
    let sheet = on_grid(&png("aabbc"), 2, 1).unwrap();
    assert_eq!(pictures(sheet.frames()), ["aa", "bb"]);
    assert!(warnings(&sheet)[0].contains("1 on the right and 0 at the bottom"));
}

#[test]
fn grid_that_cannot_fit_or_is_past_the_limit_is_refused() {
    assert!(errors(on_grid(&png("ab"), 3, 1))[0].contains("no 3×1 cell fits"));
    assert!(errors(on_grid(&png("ab"), 0, 0))[0].contains("no 0×0 cell fits"));
    assert!(errors(on_grid(&blocks_png(400, 400, &[]), 1, 1))[0].contains("limit of 100,000"));
}

#[test]
fn name_states_a_size_a_count_or_columns_and_rows() {
    let solid = blocks_png(48, 16, &[[0, 0, 48, 16]]);
    for name in
        ["run (24x16).png", "run_24x16px.png", "24x16 run.png", "run_strip2.png", "run 2 frames.png", "run_2x1.png"]
    {
        let sheet = load(&[(name, &solid)]).unwrap();
        assert_eq!(sizes(&sheet), [(24, 16); 2], "{name}");
        assert_eq!(animations(&sheet), [("run", vec![0, 1])]);
        assert!(sheet.warnings().is_empty());
    }
}

#[test]
fn name_that_does_not_fit_is_warned_of_and_ignored() {
    let sheet = load(&[("run_strip5.png", &encode(&strip(Color::CLEAR), ImageFormat::Png))]).unwrap();
    assert_eq!(sizes(&sheet), [(16, 16); 3]);
    assert!(warnings(&sheet)[0].contains("does not divide as its name says"));
}

#[test]
fn guess_is_said_once_with_its_mend() {
    let said = warnings(&cut(&strip(Color::CLEAR)));
    assert!(matches!(&said[..], [only] if only.contains("cells of 16×16") && only.contains("--grid WxH")));
}

#[test]
fn detached_sword_stays_with_its_frame() {
    let parts = [[1, 2, 8, 14], [14, 8, 8, 2], [25, 2, 8, 14], [39, 6, 8, 2], [49, 2, 8, 14], [62, 4, 8, 2]];
    assert_eq!(sizes(&cut(&blocks(72, 16, Color::CLEAR, &parts))), [(24, 16); 3]);
}

#[test]
fn margins_and_spacing_are_not_part_of_frames() {
    let cells: Vec<_> = (0..6).map(|index| [3 + index % 3 * 11, 3 + index / 3 * 9, 10, 8]).collect();
    let sheet = cut(&blocks(38, 23, Color::CLEAR, &cells));
    assert_eq!(sizes(&sheet), [(10, 8); 6]);
    assert_eq!(animations(&sheet), [("row_0", vec![0, 1, 2]), ("row_1", vec![3, 4, 5])]);
}

#[test]
fn irregular_frames_keep_their_rows_baseline_and_their_sparks() {
    let parts = [[0, 4, 10, 20], [14, 0, 22, 18], [37, 1, 2, 2], [43, 8, 12, 16], [59, 3, 11, 21]];
    let sheet = cut(&blocks(71, 25, Color::CLEAR, &parts));
    assert_eq!(sizes(&sheet), [(10, 20), (25, 24), (12, 16), (11, 21)]);
    assert!(warnings(&sheet)[0].contains("fits no grid"));
}

#[test]
fn grid_is_found_on_a_sheet_padded_to_a_power_of_two() {
    let parts = [[8, 2, 9, 14], [29, 2, 14, 14], [57, 3, 7, 13], [80, 2, 12, 14], [103, 2, 9, 14]];
    assert_eq!(sizes(&cut(&blocks(128, 16, Color::CLEAR, &parts))), [(24, 16); 5]);
}

#[test]
fn frames_that_no_gutter_runs_between_are_found_as_islands() {
    // Bricks: the gaps of each column and of each row are blocked by another's frame.
    let parts = [[0, 0, 20, 12], [22, 0, 12, 20], [0, 14, 12, 20], [14, 22, 34, 12], [36, 0, 12, 20], [0, 36, 48, 12]];
    let parts = [&parts[..], &[[50, 0, 12, 48]]].concat();
    let sheet = cut(&blocks(62, 48, Color::CLEAR, &parts));
    assert_eq!(sizes(&sheet), [(20, 12), (12, 20), (12, 20), (12, 48), (12, 20), (34, 12), (48, 12)]);
}

#[test]
fn small_frame_among_large_ones_is_not_taken_for_a_part() {
    let parts = [[0, 0, 20, 20], [23, 11, 9, 9], [36, 2, 25, 18]];
    assert_eq!(sizes(&cut(&blocks(61, 20, Color::CLEAR, &parts))), [(20, 20), (9, 9), (25, 18)]);
}

#[test]
fn vertical_strip_is_one_animation() {
    let sheet = cut(&blocks(8, 24, Color::CLEAR, &[[1, 1, 6, 6], [2, 10, 5, 5], [1, 17, 5, 6]]));
    assert_eq!(sizes(&sheet), [(8, 8); 3]);
    assert_eq!(animations(&sheet), [("hero", vec![0, 1, 2])]);
}

#[test]
fn one_sprite_with_a_spark_stays_whole() {
    let sheet = cut(&blocks(32, 32, Color::CLEAR, &[[4, 8, 11, 20], [24, 3, 2, 2]]));
    assert_eq!((sizes(&sheet), warnings(&sheet)), (vec![(32, 32)], vec![]));
}

#[test]
fn gutterless_strip_is_squares_only_if_it_has_seams() {
    let tiles = blocks(24, 8, Color::CLEAR, &[[0, 0, 8, 8], [8, 0, 8, 8], [16, 0, 8, 8]]);
    assert_eq!(sizes(&cut(&tiles)), [(8, 8); 3]);
    let dawn = Picture::from_fn(96, 32, |x, y| Color::rgb(x as u8, y as u8, 90));
    assert_eq!(sizes(&cut(&dawn)), [(96, 32)]);
}

#[test]
fn noise_and_dots_stay_one_frame() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut speckled =
        |one_in| Picture::from_fn(256, 256, |_, _| ink(if random.u32(..one_in) == 0 { 'a' } else { '.' }));
    let dots = Picture::from_fn(256, 256, |x, y| ink(if x % 4 < 2 && y % 4 < 2 { 'a' } else { '.' }));
    for picture in [speckled(2), speckled(20), speckled(2000), dots] {
        assert_eq!(cut(&picture).frames().len(), 1);
    }
}

#[test]
fn flat_background_that_fills_the_gutters_is_made_clear() {
    for background in [MAGENTA, Color::hex(0x336699)] {
        let sheet = cut(&strip(background));
        assert_eq!(pictures(sheet.frames()), pictures(cut(&strip(Color::CLEAR)).frames()));
        assert!(warnings(&sheet)[0].contains(&background.to_string()));
    }
}

#[test]
fn backdrops_and_tiles_get_no_holes() {
    let sky = Color::hex(0x88ccff);
    let land = blocks(160, 90, sky, &[[20, 10, 30, 12], [100, 14, 28, 10], [0, 70, 160, 20]]);
    let night = blocks(160, 90, Color::BLACK, &[[20, 10, 12, 12], [90, 50, 2, 2], [130, 30, 2, 2]]);
    let window = blocks(16, 16, sky, &[[1, 1, 6, 6], [9, 1, 6, 6], [1, 9, 6, 6], [9, 9, 6, 6]]);
    for picture in [land, night, window, Picture::filled(16, 16, MAGENTA)] {
        assert_eq!(cut(&picture).frames()[0].picture(), picture);
    }
}

#[test]
fn stated_key_informs_the_cut_and_none_stops_the_guess() {
    // One clear pixel keeps any key from being guessed.
    let solid = strip(Color::hex(0x336699));
    let holed = Picture::from_fn(48, 16, |x, y| if x + y == 0 { Color::CLEAR } else { solid.pixel(x, y) });
    let (file, wanted) = (encode(&holed, ImageFormat::Png), pictures(cut(&strip(Color::CLEAR)).frames()));
    let by_option =
        assets(&[("a.png", &file)]).load_sheet("a.png", &LoadOptions::new().with_color_key(Color::hex(0x336699)));
    assert_eq!(pictures(by_option.unwrap().frames()), wanted);
    let by_sidecar = load(&[("a.png", &file), ("a.kineo.json", br#"{"source": "a.png", "color_key": "336699"}"#)]);
    assert_eq!(pictures(by_sidecar.unwrap().frames()), wanted);

    let file = encode(&strip(MAGENTA), ImageFormat::Png);
    let sheet = load(&[("a.png", &file), ("a.kineo.json", br#"{"source": "a.png", "color_key": "none"}"#)]).unwrap();
    assert_eq!(sheet.frames()[0].picture().pixel(0, 0), MAGENTA);
    assert!(!warnings(&sheet).concat().contains("made clear"));
}

#[test]
fn random_sprites_on_a_random_grid_are_cut_back() {
    for seed in 0..500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height, columns, rows) =
            (random.u32(10..30), random.u32(10..30), random.u32(2..8), random.u32(1..4));
        // Each sprite covers its cell's middle third, and reaches out from there by a random amount.
        let mut span = |size: u32| random.u32(1..=size / 3)..size - random.u32(1..=size / 3);
        let sprite = |letter| {
            let (across, down) = (span(width), span(height));
            Picture::from_fn(width, height, |x, y| {
                ink(if across.contains(&x) && down.contains(&y) { letter } else { '.' })
            })
        };
        let sprites: Vec<_> = ('a'..).take((columns * rows) as usize).map(sprite).collect();
        let sheet = cut(&Picture::from_fn(width * columns, height * rows, |x, y| {
            sprites[(y / height * columns + x / width) as usize].pixel(x % width, y % height)
        }));
        let found: Vec<_> = sheet.frames().iter().map(|frame| frame.picture()).collect();
        assert_eq!(found, sprites, "seed {seed}");
    }
}

#[test]
fn any_small_picture_loads_with_something_to_play() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let (width, height) = (random.u32(1..50), random.u32(1..30));
        let count = random.usize(..10);
        let parts: Vec<_> = (0..count).map(|_| [width, height, 9, 9].map(|most| random.u32(..most))).collect();
        let background = [Color::CLEAR, MAGENTA, Color::WHITE][random.usize(..3)];
        assert!(!cut(&blocks(width, height, background, &parts)).animations().is_empty());
    }
}
