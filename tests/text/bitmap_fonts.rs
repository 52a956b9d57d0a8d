//! BMFont in its three encodings, and images of glyphs.

use kineo::prelude::*;
use kineo::{Font, Picture};

use crate::fixtures::{self, encode, errors, letters, png};
use crate::{Live, ink, picture_of, problems, sample, world_with};

const PAGE: &str = "ab.... cdef.. ..gh.. ..ij..";

fn load(descriptor: &[u8], files: &[(&str, &[u8])]) -> kineo::Result<Font> {
    fixtures::assets(&[&[("a.font.json", descriptor)], files].concat()).load_font("a.font.json")
}

fn written(font: &Font, words: &str) -> String {
    letters(&picture_of(GameObject2D::text(words).with_font(font)))
}

fn text_sample() -> String {
    String::from_utf8(sample("font-text.fnt")).unwrap()
}

#[test]
fn all_three_encodings_place_each_glyph_by_its_offsets_its_advance_and_its_kerning() {
    for name in ["font-text.fnt", "font-xml.fnt", "font-binary.fnt"] {
        let font = load(&sample(name), &[("page.png", &png(PAGE))]).unwrap();
        // `V` begins one pixel before its pen, and its kerning takes one more after `A`.
        assert_eq!(written(&font, "AVA"), ".ef.... agh.ab. cij.cd. .......", "{name}");
        assert_eq!((font.size(), font.line_height()), (4.0, 4.0));
    }
}

#[test]
fn a_font_of_images_takes_the_nearest_whole_multiple_of_its_size() {
    let font = load(&sample("font-text.fnt"), &[("page.png", &png(PAGE))]).unwrap();
    assert_eq!([1, 5, 7, 12].map(|size| font.with_size(size).size()), [4.0, 4.0, 8.0, 12.0]);
    assert_eq!(written(&font.with_size(8), "A"), "...... ...... aabb.. aabb.. ccdd.. ccdd.. ...... ......");
}

#[test]
fn glyphs_come_from_their_own_pages_and_a_page_that_none_uses_is_not_needed() {
    let text = text_sample()
        .replace(
            "page id=0 file=\"page.png\"",
            "page id=0 file=page.png\npage id=1 file=\"two b.png\"\npage id=2 file=no.png",
        )
        .replace("xadvance=2 page=0 chnl=15 letter", "xadvance=2 page=1 chnl=15 letter");
    let font = load(text.as_bytes(), &[("page.png", &png(PAGE)), ("two b.png", &png("...... ..uv.. ..wx.. ..yz.."))]);
    assert_eq!(written(&font.unwrap(), "AV"), ".uv. awx. cyz. ....");
}

#[test]
fn a_grey_page_is_coverage_and_a_packed_one_has_a_glyph_in_each_channel() {
    let page = |color: fn(u32, u32) -> Color| encode(&Picture::from_fn(4, 4, color), image::ImageFormat::Png);
    let grey = page(|x, y| Color::hex([0xffffff, 0x808080, 0, 0][x as usize] * u32::from(y == 0)));
    let font = load(&sample("font-text.fnt"), &[("page.png", &grey)]).unwrap();
    assert_eq!(ink(&picture_of(GameObject2D::text("A").with_font(&font))), "... #+. ... ...");

    let packed = text_sample().replace("packed=0", "packed=1").replace("chnl=15 letter=\"A\"", "chnl=4");
    let channels = page(|x, _| if x == 0 { Color::rgb(0, 255, 0) } else { Color::rgb(255, 0, 0) });
    let font = load(packed.as_bytes(), &[("page.png", &channels)]).unwrap();
    assert_eq!(ink(&picture_of(GameObject2D::text("A").with_font(&font))), "... .#. .#. ...");
}

#[test]
fn what_other_tools_write_is_read() {
    let odd = text_sample()
        .replace("charset=\"\" unicode=1", "charset= unicode= stretchH=100")
        .replace("chars count=3", "chars count=99\nchar id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1")
        .replace("yoffset=1 xadvance=3", "yoffset=1.2  xadvance=2.9")
        .replace("letter=\"V\"", "letter=\"\"\"")
        .replace('\n', "\r\n");
    let font = load(odd.as_bytes(), &[("page.png", &png(PAGE))]).unwrap();
    assert_eq!(written(&font, "AV"), ".ef. agh. cij. ....");
}

#[test]
fn a_bad_bmfont_is_refused_with_its_place_and_its_cause() {
    let refusal =
        |from, to| errors(load(text_sample().replace(from, to).as_bytes(), &[("page.png", &png(PAGE))])).remove(0);
    assert_eq!(refusal("x=2 ", "x=two "), "a.font.json:7:14: `x` must be a number, not `two`");
    assert_eq!(refusal(" xadvance=3", ""), "a.font.json:6:1: this `char` has no `xadvance`");
    assert_eq!(refusal("lineHeight=4", "lineHeight=0"), "a.font.json:2:1: `lineHeight` must be from 1 to 4,096, not 0");
    assert!(
        refusal("xoffset=-1", "xoffset=-99999").contains(":7:1: glyph 86 has an offset or an advance over the limit")
    );
    assert!(refusal("page.png", "gone.png").starts_with("a.font.json:3:17: the image is missing"));
    let binary = sample("font-binary.fnt");
    assert_eq!(
        errors(load(&binary[..80], &[])),
        ["a.font.json: the font is damaged or cut short, in the block at byte 64"]
    );
    assert!(errors(load(&png("a"), &[]))[0].contains("an image does not say which characters it shows"));
    assert!(errors(load(b"hello", &[]))[0].contains("this is not a font that kineo reads"));
}

#[test]
fn a_grid_is_monospaced_unless_it_is_proportional_and_capitals_serve_for_small_letters() {
    let image = png(".a.b.. .a.bb. c..... cc....");
    let grid = r#""image": "i.png", "characters": ["IL", "C"], "grid": {"width": 3, "height": 2}"#;
    let font = load(format!("{{{grid}}}").as_bytes(), &[("i.png", &image)]).unwrap();
    assert_eq!(written(&font, "il c"), ".a.b.....c.. .a.bb....cc.");
    let font = load(format!(r#"{{{grid}, "proportional": true, "space_width": 2}}"#).as_bytes(), &[("i.png", &image)]);
    assert_eq!(written(&font.unwrap(), "IL C"), "a.b....c. a.bb...cc");
}

#[test]
fn separators_cut_an_image_whether_they_are_coloured_or_clear_and_in_one_row_or_several() {
    for (rows, wanted) in [
        ("s.asbbsc.s sa.s.bsc.s", ".abbc. a..bc."),
        ("sssssss s.asbbs sa.s.bs sssssss sc.ssss sc.ssss", ".abbc. a..bc."),
        (".a.bb.c a...b.c", ".a.bb.c a...b.c"),
        ("skasbbscks sakskbscks", ".abbc. a..bc."),
    ] {
        let font = load(br#"{"characters": "ABC"}"#, &[("a.png", &png(rows))]).unwrap();
        assert_eq!(written(&font, "ABC"), wanted, "{rows}");
    }
}

#[test]
fn a_bad_descriptor_is_refused_with_its_place_and_its_cause() {
    let refusal = |descriptor: &str| errors(load(descriptor.as_bytes(), &[("a.png", &png("sasbs"))])).remove(0);
    assert!(
        refusal(r#"{"characters": "ABC"}"#)
            .starts_with("a.font.json:1:16: 3 characters are listed, but the image has 2")
    );
    assert!(refusal(r#"{"charcters": "AB"}"#).contains("is `charcters` meant to be `characters`?"));
    assert!(refusal(r#"{"characters": "AB", "size": 0}"#).contains("1:30: `size` must be from 1 to 512"));
    assert!(refusal(r#"{"source": "a.font.json"}"#).contains("1:12: `a.font.json` leads back to this font"));
    assert!(refusal(r#"{"characters": "AB", "fallbacks": ["no.ttf"]}"#).contains("1:36: `no.ttf` does not exist"));
}

#[test]
fn a_fallback_shares_the_baseline_and_a_glyph_that_none_has_is_a_box_with_a_warning() {
    let descriptor = br#"{"source": "b.fnt", "fallbacks": ["pixel.ttf"]}"#;
    let files = [("b.fnt", sample("font-text.fnt")), ("page.png", png(PAGE)), ("pixel.ttf", sample("font-pixel.ttf"))];
    let font = load(descriptor, &files.each_ref().map(|(name, bytes)| (*name, &bytes[..]))).unwrap();
    let text = GameObject2D::text("Ao☃").with_font(&font);
    assert_eq!(ink(&picture_of(text.clone())), "...###.###. ##.#.#.#.#. ##.###.###. ...........");
    let mut world = world_with(&[]);
    world.spawn(text);
    assert!(
        matches!(&problems(&world)[..], [only] if only.starts_with("the font `a.font.json` has no glyph for `☃` (U+2603)"))
    );
    assert!(!font.has('z') && font.with_fallback(&Font::default()).has('z'));
}

#[test]
fn a_saved_font_shows_at_once_and_keeps_the_size_that_the_game_gave_it() {
    let mut live =
        Live::new(&[("assets/fonts/a.fnt", &sample("font-text.fnt")), ("assets/fonts/page.png", &png(PAGE))]);
    let font = live.world.font("a").unwrap().with_size(8);
    let text = live.world.spawn(GameObject2D::text("A").with_font(&font));
    live.save("assets/fonts/a.fnt", text_sample().replace("xadvance=3", "xadvance=5"));
    // The game still holds the font from before.
    let later = live.world.spawn(GameObject2D::text("A").with_font(&font));
    assert_eq!([text, later].map(|id| live.world[id].size().x), [10.0; 2]);
    live.save("assets/fonts/a.fnt", "info");
    assert_eq!((live.world[text].size().x, live.world.assets().failures().len()), (10.0, 1));
}

#[test]
fn the_built_in_font_has_the_letters_of_europe() {
    let others = "ȘșȚțƏəẞẀẁẂẃẄẅỲỳǤǥǦǧǨǩƷʒǮǯ„‚«»‹›“”‘’–—…€£";
    let letters = ('\u{a1}'..='\u{17f}').chain(others.chars());
    assert_eq!(String::from_iter(letters.filter(|&letter| !Font::default().has(letter))), "");
}
