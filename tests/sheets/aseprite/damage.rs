//! Half-written, damaged and oversized files.

use super::writer::*;
use crate::fixtures::*;

/// Files that use every kind of chunk between them.
fn samples() -> [(&'static str, Ase); 3] {
    let layers = Ase { flags: 3, ..Ase::new(4, 2) }.layer("back", Layer { flags: VISIBLE | BACKGROUND, ..PLAIN });
    let layers = layers.layer("group", Layer { blend: 12, opacity: 200, ..GROUP }).layer("a", CHILD);
    let layers = layers.layer("box:hit", HIDDEN).tags(&[("idle", 0, 0, 0, 0), ("hit", 0, 1, 3, 2)]);
    let layers = layers.text("calm").text("next:idle").slice("body", &[[0, 0, 0, 2, 2, 1, 2], [1, 0, 0, 0, 0, 0, 0]]);
    let layers = layers.cel(on(0), "abcd efgh").cel(Cel { x: -1, z: 1, ..on(2) }, "xyz").text("event:step");
    let layers = layers.frame(50).link(on(0), 0).cel(on(3), ".x");

    let tiles = Ase { depth: 8, ..Ase::new(4, 2) }.palette(3, 0, &['a', 'b', 'c'].map(ink));
    let tiles = tiles.tileset(2, [2, 2], &[0, 0, 0, 0, 1, 2, 0, 1]).layer("map", TILEMAP);
    let tiles = tiles.tilemap(on(0), [2, 1], &[1 | X_FLIP, 1 | DIAGONAL_FLIP]);
    let tiles = tiles.frame(50).palette(3, 1, &[ink('z')]).link(on(0), 0);

    let grey = Ase { depth: 16, ..Ase::new(2, 1) }.chunk(4, &[&[1, 0, 0, 1, 9, 9, 9]]).layer("a", PLAIN);
    let grey = grey.layer("b", Layer { blend: 9, ..PLAIN }).any_cel(on(0), 0, &[&words(&[2, 1]), &[9, 255, 80, 128]]);
    [("layers", layers), ("tiles", tiles), ("grey", grey.pixels(on(1), [1, 1], &[200, 99]))]
}

#[test]
fn the_saved_samples_are_what_the_writer_makes() {
    for (name, ase) in samples() {
        let path = format!("{}/tests/samples/aseprite-{name}.aseprite", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("KINEO_WRITE_SAMPLES").is_some() {
            std::fs::write(&path, ase.bytes()).unwrap();
        }
        let saved = load(&[("saved.aseprite", &std::fs::read(path).unwrap())]).unwrap();
        let made = ase.load().unwrap();
        assert!(saved.frames().iter().map(|it| it.picture()).eq(made.frames().iter().map(|it| it.picture())), "{name}");
        assert_eq!(warnings(&saved), [""; 0]);
    }
}

#[test]
fn every_truncation_is_an_error_with_a_place() {
    for (_, ase) in samples() {
        let bytes = ase.bytes();
        for length in 0..bytes.len() {
            let errors = errors(load(&[("hero.ase", &bytes[..length])]));
            assert!(errors[0].starts_with("hero.ase: ") && errors[0].contains(" at byte "), "{errors:?}");
        }
    }
}

#[test]
fn no_changed_byte_causes_a_panic() {
    for (_, ase) in samples() {
        let bytes = ase.bytes();
        for (at, value) in (0..bytes.len()).flat_map(|at| [0, 1, 2, 0x7F, 0x80, 0xFF].map(|value| (at, value))) {
            let mut changed = bytes.clone();
            changed[at] = value;
            _ = load(&[("hero.ase", &changed)]);
        }
    }
}

#[test]
fn each_bad_cel_is_named_with_its_frame_and_byte() {
    // 128 bytes of header, 16 of frame header and 25 of layer.
    let ase = Ase::new(2, 2).layer("a", PLAIN).pixels(on(0), [2, 2], &[0; 4]).frame(1).pixels(on(0), [1, 1], &[0; 999]);
    let errors = errors(ase.load());
    assert!(errors[0].starts_with("hero.aseprite: frame 0, cel chunk at byte 169: it has 4 bytes of pixels, but"));
    assert!(errors[1].contains("frame 1, cel chunk") && errors[1].contains("over the 4 bytes"), "{errors:?}");
}

#[test]
fn a_wrong_checksum_is_an_error() {
    let mut bytes = Ase::new(1, 1).layer("a", PLAIN).cel(on(0), "a").bytes();
    *bytes.last_mut().unwrap() ^= 1;
    assert!(errors(load(&[("hero.ase", &bytes)]))[0].contains("cannot be decompressed"));
}

#[test]
fn references_to_nothing_are_errors() {
    let ase = || Ase::new(1, 1).layer("a", PLAIN);
    for (ase, cause) in [
        (ase().cel(on(1), "a"), "layer 1, which does not exist"),
        (ase().link(on(0), 0), "links to frame 0"),
        (ase().tilemap(on(0), [1, 1], &[1]), "has no tileset"),
        (ase().layer("b", CHILD), "no group holds it"),
        (ase().tags(&[("run", 1, 2, 0, 0)]), "the file has 1 frames"),
        (Ase { depth: 8, ..ase() }, "has no palette"),
    ] {
        assert!(errors(ase.load())[0].contains(cause), "{cause}");
    }
}

#[test]
fn small_files_that_ask_for_too_much_are_refused_at_once() {
    let frames = |ase: Ase, count| (0..count).fold(ase, |ase, _| ase.frame(1));
    let tiled = |size| (0..100).fold(Ase::new(size, size).tileset(1, [64, 64], &[]), |ase, _| ase.layer("a", TILEMAP));
    let slices = (0..100).fold(Ase::new(1, 1), |ase, _| ase.slice("a", &[[0, 0, 0, 1, 1]]));
    let huge_tileset = Ase::new(1, 1).tileset(u32::MAX, [999, 999], &[]).layer("a", TILEMAP);
    for (ase, limit) in [
        (Ase::new(16_385, 1), "16,384 a side"),
        (frames(Ase::new(16_384, 16_384), 1), "1 GiB"),
        (Ase::new(1, 1).layer("a", PLAIN).pixels(on(0), [65_535, 65_535], &[]), "16,384 a side"),
        (huge_tileset.tilemap(on(0), [1, 1], &[1]), "1 GiB"),
        ((0..100).fold(tiled(4096), |ase, layer| ase.tilemap(on(layer), [64, 64], &[])), "1,073,741,824 pixels"),
        (frames(slices, 20_000), "1,000,000"),
        ((0..130).fold(Ase::new(1, 1), |ase, level| ase.layer("a", Layer { level, ..GROUP })), "128 deep"),
    ] {
        assert!(errors(ase.load())[0].contains(limit), "{limit}");
    }
}
