//! What tools really export, from the files in `tests/cases`.

use kineo::{Assets, Color, LoadOptions, Picture, SpriteSheet, vec2};

use crate::fixtures::*;

/// The sheet at that path in `tests/cases`.
#[track_caller]
pub fn case(path: &str) -> SpriteSheet {
    let assets = Assets::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"));
    assets.load_sheet(path, &LoadOptions::new()).unwrap()
}

/// How many pixels are mostly red, mostly green and mostly blue.
fn primaries(picture: &Picture) -> [usize; 3] {
    let channels = |color: &Color| [color.r, color.g, color.b];
    let visible = || picture.pixels().iter().filter(|color| color.a > 0).map(channels);
    [0, 1, 2].map(|channel| {
        visible().filter(|color| color.iter().filter(|&&other| other >= color[channel]).count() == 1).count()
    })
}

/// The primary colour of most of its pixels.
pub fn main_color(picture: &Picture) -> &'static str {
    primaries(picture).into_iter().zip(["red", "green", "blue"]).max().unwrap().1
}

pub fn events(sprite: &kineo::CSprite) -> Vec<String> {
    sprite.frames().iter().map(|frame| Vec::from_iter(frame.events().iter().map(|it| it.as_str())).join("+")).collect()
}

#[test]
fn free_tex_packers_fixed_pivot_counts_as_none_and_texturepackers_stays() {
    assert_eq!(case("export-ftp-pivot/hero.json").frames()[0].pivot(), vec2(8.0, 24.0));
    assert_eq!(case("export-ftp-xml-rotated/props.xml").frames()[1].pivot(), vec2(8.0, 16.0));
    let export = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 0.5, "y": 0.5}}},
        "meta": {"app": "https://www.codeandweb.com/texturepacker"}}"#;
    assert_eq!(sheet(export, "ab cd").unwrap().frames()[0].pivot(), vec2(1.0, 1.0));
}

#[test]
fn free_tex_packers_xml_states_a_turned_piece_upright() {
    let post = case("export-ftp-xml-rotated/props.xml").frames()[0].picture();
    assert_eq!((post.width(), post.height(), primaries(&post)), (8, 16, [64, 0, 64]));
    assert!(post.pixel(0, 0).r > post.pixel(0, 0).b);
}

#[test]
fn a_polygon_frame_shows_nothing_of_a_neighbour_in_its_rectangle() {
    let sheet = case("export-polygon-atlas/props.json");
    assert_eq!(primaries(&sheet.frames()[0].picture()), [156, 0, 0]);
    assert_eq!(primaries(&sheet.frames()[1].picture()), [0, 64, 0]);
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn a_plists_triangles_cut_out_its_frame() {
    let plist = |triangles: &str| {
        format!(
            "<plist><dict><key>frames</key><dict><key>a</key><dict><key>textureRect</key><string>{{{{1,0}},{{3,3}}}}</string>
            <key>verticesUV</key><string>1 0 4 0 1 3</string><key>triangles</key><string>{triangles}</string>
            </dict></dict></dict></plist>"
        )
    };
    assert_eq!(pictures(sheet(&plist("0 1 2"), "xabc xdef xghi").unwrap().frames()), ["abc de. g.."]);
    assert!(errors(sheet(&plist("0 1 3"), "abcd"))[0].contains("the corner 3, but there are 3 vertices"));
    assert!(errors(sheet(&plist("0 1"), "abcd"))[0].contains("groups of 3"));
}

#[test]
fn an_export_of_one_tag_gives_that_tag_all_its_frames() {
    assert_eq!(animations(&case("export-ase-one-tag/hero.json")), [("run", vec![0, 1, 2, 3])]);
    assert_eq!(animations(&case("export-ase-split-single-tag/hero.json")), [("run", vec![0, 1, 2])]);
}

#[test]
fn tags_keep_their_frames_when_empty_ones_are_left_out_however_frames_are_named() {
    for (name, run) in [("split", vec![2, 3, 4, 5]), ("phaser", vec![2, 3, 4])] {
        let sheet = case(&format!("export-ase-{name}-ignore-empty/hero.json"));
        assert_eq!(animations(&sheet), [("blink", vec![0, 1]), ("run", run)]);
        assert!(matches!(&warnings(&sheet)[..], [only] if only.contains("only 2 of the frames of tag `blink`")));
    }
}

#[test]
fn an_export_split_by_tag_and_layer_has_each_tag_of_each_layer() {
    let expected = [("idle", 0), ("run", 4), ("body/idle", 0), ("hat/idle", 2), ("body/run", 4), ("hat/run", 6)];
    let expected = expected.map(|(name, first)| (name, vec![first, first + 1]));
    assert_eq!(animations(&case("export-ase-split-tags-layers/hero.json")), expected);
}

#[test]
fn user_text_may_have_a_raw_line_break() {
    assert_eq!(events(&case("export-ase-newline/hero.json").animations()[0]), ["", "step+dust"]);
    assert!(errors(sheet("{\"image\": \"hero\n.png\"}", "a"))[0].contains("not valid JSON"));
}

#[test]
fn a_linked_cels_event_fires_once_in_the_export_as_in_the_file() {
    for file in ["hero.json", "hero.aseprite"] {
        assert_eq!(events(&case(&format!("export-ase-linked-event/{file}")).animations()[0]), ["", "swing", "", ""]);
    }
}

#[test]
fn an_inner_tag_repeats_inside_the_outer_one() {
    let sheet = case("export-ase-nested-repeat/hero.aseprite");
    assert_eq!(animations(&sheet)[0], ("attack", vec![0, 1, 2, 3, 2, 3, 2, 3, 4, 5]));
    assert_eq!(sheet.animations()[0].duration().as_millis(), 1000);
}

#[test]
fn wide_pixels_are_drawn_wide() {
    let sheet = case("export-ase-wide-pixels/hero.aseprite");
    assert_eq!((sheet.frames()[0].width(), sheet.frames()[0].height(), warnings(&sheet).len()), (16, 16, 0));
}

#[test]
fn a_frame_of_an_animated_image_keeps_just_what_the_one_before_left() {
    assert_eq!(primaries(&case("art-apng-ghost/hop.png").frames()[2].picture()), [0, 0, 16]);
    assert_eq!(primaries(&case("art-webp-dispose/hop.webp").frames()[2].picture()), [16, 0, 16]);
}

#[test]
fn a_jpeg_is_shown_upright_in_each_exif_orientation() {
    let photo = case("art-turned-jpeg/photo.jpg");
    assert_eq!((photo.frames()[0].width(), photo.frames()[0].height()), (16, 32));

    // Only the stored top-left corner is white.
    let stored = Picture::from_fn(24, 16, |x, y| if x < 8 && y < 8 { Color::WHITE } else { Color::BLACK });
    let file = encode(&stored, image::ImageFormat::Jpeg);
    let corners = [(1, 0, 0), (2, 23, 0), (3, 23, 15), (4, 0, 15), (5, 0, 0), (6, 15, 0), (7, 15, 23), (8, 0, 23)];
    for (code, x, y) in corners {
        let exif =
            [b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[code][..], &[0; 6]].concat();
        let files = [("a.json", &b"{}"[..]), ("a.jpg", &[&file[..2], &exif, &file[2..]].concat())];
        let shown = load(&files).unwrap().frames()[0].picture();
        assert_eq!(shown.width(), if code < 5 { 24 } else { 16 });
        assert!(shown.pixel(x, y).r > 200, "{code}");
    }
}

#[test]
fn a_git_lfs_pointer_is_called_that_whatever_it_stands_for() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:0123\nsize 1234\n";
    let map = br#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer name="sky"><image source="../sprites/hero.png"/></imagelayer></map>"#;
    let names =
        ["sprites/hero.png", "sprites/bat.aseprite", "assets/sounds/hit.wav", "assets/fonts/big.ttf", "assets/a.ldtk"];
    let assets = assets(&names.map(|name| (name, &pointer[..]))).with_file("assets/map.tmx", &map[..]);
    let failures = [
        assets.sheet("hero").err(),
        assets.sheet("bat").err(),
        assets.load_sound("hit").err(),
        assets.font("big").err(),
        assets.level("assets/a.ldtk").err(),
        assets.level("assets/map.tmx").err(),
    ];
    for failure in failures {
        let text = failure.unwrap().to_string();
        assert!(text.contains("Git LFS") && text.contains("git lfs pull"), "{text}");
    }
}
