//! Layers, cels, palettes, tilemaps and tags.

use kineo::Color;

use super::writer::*;
use crate::fixtures::*;

#[test]
fn a_file_is_told_by_its_bytes_and_untagged_is_one_animation() {
    let ase = Ase::new(1, 1).layer("a", PLAIN).cel(on(0), "a").frame(30);
    let sheet = load(&[("slime.json", &ase.bytes())]).unwrap();
    assert_eq!(animations(&sheet), [("slime", vec![0, 1])]);
    assert_eq!(pictures(sheet.frames()), ["a", "."]);
    assert_eq!(durations_ms(sheet.frames()), [100, 30]);
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn tags_have_a_direction_and_a_repeat_count() {
    let tags = [("a", 0, 2, 0, 0), ("b", 0, 2, 1, 1), ("c", 0, 2, 2, 3), ("d", 0, 2, 3, 0)];
    let sheet = Ase::new(1, 1).tags(&tags).frame(1).frame(1).load().unwrap();
    let cycles: Vec<_> = animations(&sheet).into_iter().map(|(_, cycle)| cycle).collect();
    assert_eq!(cycles, [vec![0, 1, 2], vec![2, 1, 0], vec![0, 1, 2, 1], vec![2, 1, 0, 1]]);
    assert_eq!(sheet.animations().iter().map(|it| it.repeat()).collect::<Vec<_>>(), [None, Some(1), Some(3), None]);
}

#[test]
fn a_zero_duration_warns_and_lasts_100_ms() {
    let sheet = Ase::new(1, 1).frame(0).load().unwrap();
    assert_eq!(durations_ms(sheet.frames()), [100, 100]);
    assert_eq!(warnings(&sheet).len(), 1);
}

#[test]
fn raw_and_linked_cels_are_cut_to_the_canvas() {
    let ase = Ase::new(2, 2).layer("a", PLAIN);
    let ase = ase.any_cel(Cel { x: -1, y: -1, ..on(0) }, 0, &[&words(&[2, 2]), &rgba("ab cd")]);
    let ase = ase.frame(1).link(Cel { x: 1, ..on(0) }, 0).frame(1).link(Cel { x: 9, ..on(0) }, 1);
    assert_eq!(ase.pictures(), ["d. ..", ".a .c", ".. .."]);
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_not_drawn() {
    let ase = Ase::new(1, 1).layer("art", PLAIN).layer("hidden", HIDDEN).layer("group", Layer { flags: 0, ..GROUP });
    let ase = ase.layer("child", CHILD).layer("photo", Layer { flags: VISIBLE | REFERENCE, ..PLAIN });
    assert_eq!(ase.cel(on(0), "a").cel(on(1), "b").cel(on(3), "c").cel(on(4), "d").pictures(), ["a"]);
}

#[test]
fn a_z_index_moves_a_cel_past_that_many_layers_hidden_or_not() {
    let layers = Ase::new(1, 1).layer("a", PLAIN).layer("gap", HIDDEN).layer("b", PLAIN);
    let top =
        |low, high| layers.clone().cel(Cel { z: low, ..on(0) }, "a").cel(Cel { z: high, ..on(2) }, "b").pictures();
    assert_eq!([top(1, 0), top(2, 0), top(0, -1), top(0, -2)].concat(), ["b", "a", "b", "a"]);
}

#[test]
fn grey_pixels_are_a_value_and_an_alpha() {
    let ase = Ase { depth: 16, ..Ase::new(1, 1) }.layer("a", PLAIN).pixels(on(0), [1, 1], &[70, 200]);
    assert_eq!(ase.colors(), [[70, 70, 70, 200]]);
}

fn indexed(layer: Layer) -> Ase {
    Ase { depth: 8, clear_index: 1, ..Ase::new(3, 1) }.layer("a", layer).pixels(on(0), [3, 1], &[0, 1, 2])
}

#[test]
fn the_clear_index_is_opaque_only_on_a_background() {
    let picture = |flags| indexed(Layer { flags, ..PLAIN }).palette(3, 0, &['a', 'b', 'c'].map(ink)).pictures();
    assert_eq!([picture(VISIBLE), picture(VISIBLE | BACKGROUND)].concat(), ["a.c", "abc"]);
}

#[test]
fn a_palette_change_recolours_linked_cels_from_its_frame_on() {
    let ase = indexed(PLAIN).palette(300, 0, &[ink('a'); 300]).frame(1).palette(300, 2, &[ink('z')]);
    assert_eq!(ase.link(on(0), 0).frame(1).link(on(0), 0).pictures(), ["a.a", "a.z", "a.z"]);
}

#[test]
fn old_palettes_count_only_without_a_new_one() {
    let packets: &[u8] = &[2, 0, 0, 1, 63, 32, 0, 1, 1, 1, 2, 3];
    assert_eq!(indexed(PLAIN).chunk(4, &[packets]).colors(), [[63, 32, 0, 255], [0; 4], [1, 2, 3, 255]]);
    assert_eq!(indexed(PLAIN).chunk(0x11, &[packets]).colors()[0], [255, 130, 0, 255]);
    let both = indexed(PLAIN).palette(1, 0, &[Color::rgba(5, 6, 7, 8)]).chunk(4, &[packets]);
    assert_eq!(both.colors()[0], [5, 6, 7, 8]);
}

#[test]
fn tiles_flip_across_down_and_diagonally() {
    let cells = [1, 1 | X_FLIP, 1 | Y_FLIP, 1 | DIAGONAL_FLIP, 1 | DIAGONAL_FLIP | X_FLIP, 0, 7];
    let ase = Ase::new(13, 2).tileset(2, [2, 2], &rgba("zz zz ab cd")).layer("map", TILEMAP);
    assert_eq!(ase.tilemap(Cel { x: -1, ..on(0) }, [7, 1], &cells).pictures(), ["bbacdacca.... ddcabbddb...."]);
}
