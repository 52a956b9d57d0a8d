//! The darkFunction Editor's `.sprites` and `.anim`.

use kineo::{SpriteSheet, Vec2, vec2};

use crate::fixtures::*;

/// `/body/0` is `ab` over `de`, `/body/1` is `bc` over `ef`, and `/dot` is `f`.
const SPRITES: &str = r#"<img name="hero.png"><definitions><dir name="/">
<dir name="body"><spr name="0" x="0" y="0" w="2" h="2"/><spr name="1" x="1" y="0" w="2" h="2"/></dir>
<spr name="dot" x="2" y="1" w="1" h="1"/></dir></definitions></img>"#;

fn anim_file(text: &str) -> kineo::Result<SpriteSheet> {
    load(&[("hero.anim", text.as_bytes()), ("hero.sprites", SPRITES.as_bytes()), ("hero.png", &png("abc def"))])
}

/// One animation, `go`, whose cells have those delays and sprites.
fn go(cells: &[(u32, &[&str])]) -> kineo::Result<SpriteSheet> {
    let cell = |(delay, sprites): &(u32, &[&str])| {
        format!(
            "<cell delay='{delay}'>{}</cell>",
            sprites.iter().map(|it| format!("\n<spr {it}/>")).collect::<String>()
        )
    };
    let cells: String = cells.iter().map(cell).collect();
    anim_file(&format!(
        "<animations spriteSheet='hero.sprites' ver='1.2'><anim name='go' loops='2'>{cells}</anim></animations>"
    ))
}

fn first_shown(sheet: &SpriteSheet) -> (String, Vec2) {
    let frame = &sheet.animations()[0].frames()[0];
    (letters(&frame.picture()), frame.pivot())
}

#[track_caller]
fn assert_shows(sprites: &[&str], picture: &str, pivot: Vec2) {
    assert_eq!(first_shown(&go(&[(1, sprites)]).unwrap()), (picture.into(), pivot));
}

#[test]
fn frames_are_named_by_path_and_animations_by_folder() {
    let sheet = sheet(SPRITES, "abc def").unwrap();
    assert_eq!(sheet.frames().iter().map(|frame| frame.name()).collect::<Vec<_>>(), ["/body/0", "/body/1", "/dot"]);
    assert_eq!(animations(&sheet), [("body", vec![0, 1]), ("dot", vec![2])]);
}

#[test]
fn cells_of_one_sprite_add_no_frames() {
    let sheet = go(&[(1, &["name='/body/1'"]), (1, &["name='/dot'"])]).unwrap();
    assert_eq!((sheet.frames().len(), &animations(&sheet)[0]), (3, &("go", vec![1, 2])));
    assert_eq!(sheet.animations()[0].repeat(), Some(2));
}

#[test]
fn the_pivot_is_the_origin_from_which_a_sprites_centre_is_placed() {
    assert_shows(&["name='/body/0' x='3' y='-4'"], "ab de", vec2(-2.0, 5.0));
}

#[test]
fn before_version_1_2_a_sprite_is_placed_by_its_corner() {
    let text = "<animations spriteSheet='hero.sprites'><anim name='go'><cell><spr name='/body/0' x='3' y='-4'/>";
    assert_eq!(first_shown(&anim_file(&format!("{text}</cell></anim></animations>")).unwrap()).1, vec2(-3.0, 4.0));
}

#[test]
fn the_lowest_z_is_in_front_and_of_equals_the_first() {
    assert_shows(&["name='/body/0' z='1'", "name='/dot' x='-1' y='-1' z='0'"], "fb de", vec2(1.0, 1.0));
    assert_shows(&["name='/body/0'", "name='/dot' x='-1' y='-1'", "name='/dot' x='2'"], "ab.. de.f", vec2(1.0, 1.0));
}

#[test]
fn a_sprite_is_flipped_and_then_turned_clockwise() {
    assert_shows(&["name='/body/0' flipH='1'"], "ba ed", vec2(1.0, 1.0));
    assert_shows(&["name='/body/0' flipV='1'"], "de ab", vec2(1.0, 1.0));
    assert_shows(&["name='/body/0' angle='90.0'"], "da eb", vec2(1.0, 1.0));
    assert_shows(&["name='/body/0' angle='-270' flipH='1'"], "eb da", vec2(1.0, 1.0));
}

#[test]
fn painted_cells_follow_the_sprites_and_equal_ones_share_a_frame() {
    let flipped: &[&str] = &["name='/body/0' flipH='1'"];
    let sheet = go(&[(1, flipped), (1, &[]), (1, flipped)]).unwrap();
    assert_eq!(pictures(sheet.frames()), ["ab de", "bc ef", "f", "ba ed", "."]);
    assert_eq!(animations(&sheet)[0], ("go", vec![3, 4, 3]));
}

#[test]
fn the_usual_delay_decides_between_ticks_and_milliseconds() {
    let timed = |delays: [u32; 3]| go(&delays.map(|delay| (delay, &["name='/dot'"][..]))).unwrap();
    let (ticks, millis) = (timed([0, 2, 50]), timed([10, 80, 100]));
    assert_eq!(durations_ms(ticks.animations()[0].frames()), [30, 60, 1500]);
    assert!(warnings(&ticks)[0].contains("ticks of 30 ms"));
    assert_eq!(durations_ms(millis.animations()[0].frames()), [10, 80, 100]);
    assert!(warnings(&millis)[0].contains("read as milliseconds"));
}

#[test]
fn one_run_reports_each_bad_sprite_of_a_cell() {
    assert_eq!(
        errors(go(&[(1, &["name='dot'", "name='/dot' x='left'"])])),
        [
            "hero.anim:2:12: no frame is named `dot` (did you mean `/dot`?)",
            "hero.anim:3:21: `x` must be a number, not `left`"
        ]
    );
}

#[test]
fn a_cell_past_the_canvas_limit_is_refused_unpainted() {
    assert!(errors(go(&[(1, &["name='/dot'", "name='/dot' x='900000' y='900000'"])]))[0].contains("16,384"));
}

#[test]
fn a_file_that_names_itself_as_its_sprites_is_refused() {
    assert!(errors(anim_file("<animations spriteSheet='hero.anim'/>"))[0].contains("not a darkFunction `.sprites`"));
}

#[test]
fn a_sprite_off_the_image_is_blamed_in_its_own_file() {
    let anim = b"<animations spriteSheet='hero.sprites'><anim name='go'>
        <cell><spr name='/dot' angle='45'/></cell></anim></animations>";
    let sprites = SPRITES.replace(r#"h="1""#, r#"h="16000""#);
    let errors =
        errors(load(&[("hero.anim", anim), ("hero.sprites", sprites.as_bytes()), ("hero.png", &png("abc def"))]));
    assert!(matches!(&errors[..], [only] if only.starts_with("hero.sprites:3:1: frame `/dot`")), "{errors:?}");
}

#[test]
fn a_sidecars_colour_key_shows_the_sprite_behind() {
    let cell = "<cell><spr name='/dot' x='0' y='0' z='0'/><spr name='/body/0' x='0' y='0' z='1'/></cell>";
    let anim = format!("<animations spriteSheet='hero.sprites'><anim name='go'>{cell}</anim></animations>");
    let sidecar = format!(r#"{{ "source": "hero.anim", "color_key": "{}" }}"#, ink('f'));
    let sheet = load(&[
        ("hero.kineo.json", sidecar.as_bytes()),
        ("hero.anim", anim.as_bytes()),
        ("hero.sprites", SPRITES.as_bytes()),
        ("hero.png", &png("abc def")),
    ]);
    assert_eq!(first_shown(&sheet.unwrap()).0, "ab de");
}
