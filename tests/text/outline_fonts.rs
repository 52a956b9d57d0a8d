//! TrueType and OpenType. `tests/samples/make_fonts.py` makes the files.

use kineo::Font;
use kineo::prelude::*;

use crate::fixtures::{self, errors};
use crate::{ink, picture_of, sample};

fn load(name: &str) -> Font {
    fixtures::assets(&[(name, &sample(name))]).load_font(name).unwrap()
}

fn written(font: &Font, words: &str) -> String {
    ink(&picture_of(GameObject2D::text(words).with_font(font)))
}

#[test]
fn a_pixel_font_has_its_own_size_and_its_kerning_from_either_table() {
    for (name, size) in [("font-pixel.ttf", 8.0), ("font-pixel.otf", 12.0)] {
        let font = load(name);
        assert_eq!((font.size(), font.line_height()), (size, 6.0));
        assert_eq!(
            written(&font, "AVo"),
            ".......... .#.#.#.... #.##.####. ####.##.#. #.#.#.###. ..........",
            "{name}"
        );
    }
}

#[test]
fn a_pixel_font_is_exactly_enlarged_at_its_multiples_and_never_grey() {
    for name in ["font-pixel.ttf", "font-pixel.otf", "font-odd-size.ttf"] {
        let font = load(name);
        let small = picture_of(GameObject2D::text("AVo").with_font(&font));
        for times in 2..=5 {
            let large =
                picture_of(GameObject2D::text("AVo").with_font(&font.with_size((font.size() * times as f32) as u32)));
            let enlarged =
                kineo::Picture::from_fn(large.width(), large.height(), |x, y| small.pixel(x / times, y / times));
            assert!(large == enlarged && large.width() == small.width() * times, "{name} × {times}");
        }
        assert!(!written(&font.with_size(13), "AVo").contains('+'));
    }
    assert_eq!(load("font-odd-size.ttf").size(), 10.5);
}

#[test]
fn any_other_font_is_smooth_at_16_pixels_unless_its_descriptor_says_otherwise() {
    let font = load("font-smooth.ttf");
    assert!(font.size() == 16.0 && written(&font, "A").contains('+'));
    let descriptor = br#"{"source": "a.ttf", "size": 20, "smooth": false}"#;
    let assets = fixtures::assets(&[
        ("assets/fonts/a.font.json", descriptor),
        ("assets/fonts/a.ttf", &sample("font-smooth.ttf")),
    ]);
    let font = assets.font("a").unwrap();
    assert!(font.size() == 20.0 && written(&font, "A").contains('#') && !written(&font, "A").contains('+'));
}

#[test]
fn a_glyph_that_is_listed_but_blank_or_made_of_countless_others_counts_as_missing() {
    let font = load("font-nested.ttf");
    assert_eq!(['A', ' ', 'Q', 'X', 'z'].map(|character| font.has(character)), [true, true, false, false, false]);
}

#[test]
fn a_font_that_is_cut_short_or_for_the_web_is_refused() {
    let refusal = |bytes: &[u8]| errors(fixtures::assets(&[("a.ttf", bytes)]).load_font("a.ttf")).remove(0);
    assert!(refusal(&sample("font-pixel.ttf")[..100]).starts_with("a.ttf: the font is damaged or cut short"));
    assert_eq!(refusal(b"wOF2...."), "a.ttf: this is a WOFF font, for web pages (use its `.ttf` or `.otf` file)");
}

#[test]
fn kerning_that_makes_the_parser_overflow_is_left_out() {
    let mut bytes = sample("font-pixel.ttf");
    for (at, byte) in [(719, 101), (721, 115)] {
        bytes[at] = byte;
    }
    assert!(crate::exercise_text::font(&bytes));
}
