//! Which layers and marks are drawn, and what is behind them.

use super::*;

#[test]
fn collision_tiles_that_veil_the_art_are_not_shown() {
    let folder = level("", &[bottom("art", FLOOR), bottom("collision", &FLOOR.replace('a', "g"))]);
    folder.ok("play a --headless --screenshot s.png");
    assert!(folder.picture("s.png").pixels().contains(&Color::rgba(140, 200, 0, 255)));
    assert_ground(&folder, &["layer `collision`: 12 solid tiles (6)"]);
}

#[test]
fn a_layer_is_drawn_as_its_game_would_draw_it() {
    let [of_a, of_b] = [0, 30].map(|blue| Color::rgba(140, 200, blue, 255));
    let marks = bottom("Enemy ways", "..bb........ ............");
    let shown = screenshot(&level("", &[flagged(&bottom("Ground", FLOOR), "Draw", true), marks]));
    assert!(shown.pixels().contains(&of_a) && !shown.pixels().contains(&of_b));
    let hidden = bottom("tiles", FLOOR).replacen('>', r#" visible="0">"#, 1);
    assert!(screenshot(&level("", &[hidden, objects("geom", GROUND_SHAPE)])).pixels().contains(&of_a));
}

#[test]
fn black_art_gets_a_light_background() {
    let folder = level("", &[bottom("Ground", FLOOR)]);
    assert!(screenshot(&folder).pixel(0, 0).g < 64);
    folder.write("tiles.png", encode(&Picture::from_fn(64, 8, |_, _| Color::BLACK), image::ImageFormat::Png));
    assert!(screenshot(&folder).pixel(0, 0).g > 128);
}

#[test]
fn the_hero_is_seen_where_the_objects_are_under_the_sky() {
    let start = objects("o", r#"<object id="1" name="player" x="48" y="56"/>"#);
    let [sky, floor] = [layer("art", &"bbbbbbbbbbbb ".repeat(8), ""), bottom("Ground", FLOOR)];
    let guessed = level("", &[start.clone(), sky.clone(), floor.clone()]);
    let stated = level("", &[sky, start, floor]);
    assert_advice(&guessed, &["put a `player` in a layer above it"], &stated);
    assert!(screenshot(&guessed).pixels() == screenshot(&stated).pixels());
}

#[test]
fn a_level_is_never_too_dark_to_play() {
    let lamp = objects("o", r#"<object id="1" type="light" x="-500" y="0"/>"#);
    let shown = |ambient: &str, more: &str| {
        screenshot(&level("", &[text_property("Ambient", ambient), bottom("Ground", FLOOR), more.into()]))
    };
    assert!(shown("#000000", "") == shown("#ffffff", ""));
    assert!(shown("#000000", &lamp) == shown("#303030", &lamp));
    assert!(shown("#808080", "") != shown("#ffffff", ""));
}

#[test]
fn ambient_light_darkens_as_much_as_its_colour_is_opaque() {
    let shown = |color: &str| {
        let ambient = format!(r#"<properties><property name="ambient" type="color" value="{color}"/></properties>"#);
        screenshot(&level("", &[ambient, bottom("Ground", FLOOR)]))
    };
    assert!(shown("#40000000") == shown("#ffbfbfbf"));
}

#[test]
fn the_sky_has_the_colour_that_the_room_of_the_hero_gives_it() {
    let room =
        |x, sky| format!(r#"<object x="{x}" y="0" width="48" height="64">{}</object>"#, text_property("sky", sky));
    let rooms = objects("o", &(room(48, "#f00") + &room(0, "#6888ff")));
    assert_eq!(screenshot(&level("", &[bottom("Ground", FLOOR), rooms])).pixel(0, 0), Color::hex(0x6888ff));
}

#[test]
fn a_backdrop_that_ends_early_repeats() {
    let sky = encode(&Picture::from_fn(16, 64, |_, _| Color::hex(0x6888ff)), image::ImageFormat::Png);
    let shown = |repeat: &str| {
        let image = format!(r#"<imagelayer name="far" {repeat}><image source="sky.png"/></imagelayer>"#);
        let map = map((12, 8), "", &[image, bottom("Ground", FLOOR)]);
        screenshot(&Folder::new(&[("tiles.png", &tiles()), ("sky.png", &sky), ("a", map.as_bytes())]))
    };
    assert!(shown("") == shown(r#"repeatx="1""#));
}

#[test]
fn tiles_that_only_mark_the_start_or_the_bounds_of_enemies_are_not_shown() {
    let has_mark = |name| {
        let layers = [bottom("Ground", FLOOR), bottom(name, ".......b.... ............")];
        let folder = level("", &layers);
        folder.write("away.inputs", "20 left");
        folder.ok("play a --headless --inputs away.inputs --screenshot s.png");
        folder.picture("s.png").pixels().contains(&Color::rgba(140, 200, 30, 255))
    };
    assert_eq!(["spawn", "EnemyBounds", "entrance"].map(has_mark), [false, false, true]);
}

#[test]
fn the_picture_of_a_spawn_point_is_not_shown_but_that_of_an_entrance_is() {
    let has_mark = |name| {
        let mark = format!(r#"<object id="1" name="{name}" gid="2" x="56" y="56" width="8" height="8"/>"#);
        let folder = level("", &[bottom("Ground", FLOOR), objects("o", &mark)]);
        folder.write("away.inputs", "20 left");
        folder.ok("play a --headless --inputs away.inputs --screenshot s.png");
        folder.picture("s.png").pixels().contains(&Color::rgba(140, 200, 30, 255))
    };
    assert_eq!(["PlayerSpawn", "entrance"].map(has_mark), [false, true]);
}
