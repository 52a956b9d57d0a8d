//! Drawing tiles, and changing them as a game runs.

use kineo::DrawList;
use kineo::prelude::*;

use crate::fixtures::ink;
use crate::maps::{cells, enter, entered, layer, map, objects, world};
use crate::{rest, run};

#[test]
fn objects_go_between_the_layers_where_the_start_is() {
    let start = objects("things", r#"<object id="1" name="Player" x="4" y="8"><point/></object>"#);
    let mut world = entered("", &[layer("back", "aaa.", ""), start, layer("front", "b...", "")]);
    world.spawn(GameObject2D::rectangle(16.0, 8.0).at(8.0, 8.0).tinted(ink('h')));
    assert_eq!(cells(&world), "bha.");
    assert_eq!(["back", "front"].map(|name| world[world.layer(name).unwrap()].z_index), [10, -10]);
}

#[test]
fn animated_tiles_run_on_the_worlds_time() {
    let frames = r#"<frame tileid="1" duration="100"/><frame tileid="2" duration="50"/>"#;
    let mut world =
        entered(&format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#), &[layer("x", "a...", "")]);
    let seen = [0, 5, 1, 3].map(|ticks| (run(&mut world, ticks), cells(&world)).1);
    assert_eq!(seen, ["b...", "b...", "c...", "b..."]);
}

#[test]
fn a_changed_tile_is_seen_and_stood_on_and_a_snapshot_keeps_the_old_one() {
    let mut world = entered("", &[layer("ground", "a...", "")]);
    let (ground, before) = (world.layer("Ground").unwrap(), world.clone());
    let stone = world.current_level().unwrap().tile("set", 2).unwrap();
    assert_eq!(world[ground].cell_at(vec2(20.0, 3.0)), Some((2, 0)));
    world[ground].set_tile(2, 0, Some(&stone));
    let under = |area| Vec::from_iter(world[ground].tiles_in(area).map(|(column, ..)| column));
    assert_eq!([under(Rect::new(-1e9, 0.0, 2e9, 1.0)), under(Rect::new(8.0, 0.0, 8.0, 8.0))], [vec![0, 2], vec![]]);
    world[ground].set_tile(0, 0, None);
    world[ground].set_tile(-1, 900, Some(&stone));
    assert_eq!((world[ground].tile(2, 0), world[ground].tile(0, 0)), (Some(&stone), None));
    assert_eq!((cells(&world), rest(&world, 4.0), rest(&world, 20.0)), ("..c.".into(), None, Some(0.0)));
    assert_eq!((cells(&before), rest(&before, 4.0), rest(&before, 20.0)), ("a...".into(), Some(0.0), None));
}

#[test]
fn a_mistyped_layer_or_tileset_names_the_nearest() {
    let mut world = entered("", &[layer("ground", "a...", "")]);
    assert!(world.layer("gruond").unwrap_err().to_string().contains("did you mean `ground`?"));
    let level = world.current_level().unwrap();
    assert!(level.tile("sett", 0).unwrap_err().to_string().contains("did you mean `set`?"));
    assert!(level.tile("set", 8).unwrap_err().to_string().contains("has no tile 8"));
    let other = world.spawn(GameObject2D::empty());
    world[other].set_tile(0, 0, None);
    assert!(world.diagnostics()[0].message().contains("no layer of tiles"));
}

#[test]
fn only_the_tiles_in_view_become_quads() {
    let rows = vec!["a".repeat(200); 200].join(" ");
    let (mut world, mut list) = (world(&[&map((200, 200), "", &[layer("x", &rows, "")])]), DrawList::new());
    enter(&mut world, "a.tmx");
    world.view.position = vec2(803.0, 803.0);
    list.build(&world, 1.0);
    assert_eq!(list.quads().len(), 5 * 2);
}

#[test]
fn tiles_show_no_seam_and_no_neighbour_at_any_zoom_and_fraction() {
    let rows = vec!["b".repeat(40); 40].join(" ");
    let layers = [layer("under", &rows.replace('b', "a"), ""), layer("over", &rows, "")];
    let (mut world, mut list, mut random) =
        (world(&[&map((40, 40), "", &layers)]), DrawList::new(), fastrand::Rng::with_seed(5));
    enter(&mut world, "a.tmx");
    for _ in 0..200 {
        (world.view.position, world.view.zoom) =
            (vec2(random.f32(), random.f32()) * 20.0 + 130.0, random.f32() * 3.0 + 0.2);
        list.build(&world, 1.0);
        let picture = list.to_enlarged_picture(random.u32(1..6));
        assert!(picture.pixels().iter().all(|&color| color == ink('b')), "{:?}", world.view);
    }
}

#[test]
fn a_parallax_layer_is_at_its_own_place_when_the_view_is_centred_on_the_origin() {
    let far = layer("far", "abcdefgh", "").replace("<layer", r#"<layer parallaxx="0.5""#);
    let mut world = world(&[&map((8, 1), "", &[far])]);
    enter(&mut world, "a.tmx");
    for (middle, seen) in [(0.0, "..ab"), (32.0, "abcd"), (64.0, "cdef")] {
        world.view.look_at(vec2(middle, 4.0));
        assert_eq!(cells(&world), seen);
    }
}
