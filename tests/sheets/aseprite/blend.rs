//! Blend modes and opacity, to the last bit.

use super::writer::*;

fn blend(mode: u16, back: [u8; 4], front: [u8; 4], opacity: u8) -> [u8; 4] {
    let ase = Ase::new(1, 1).layer("back", PLAIN).layer("front", Layer { blend: mode, opacity, ..PLAIN });
    ase.pixels(on(0), [1, 1], &back).pixels(on(1), [1, 1], &front).colors()[0]
}

#[test]
fn each_mode_follows_its_formula() {
    // The products of the channels, over 255, are 78.4, 58.8 and 7.8.
    let (back, front) = ([200, 100, 50, 255], [100, 150, 40, 255]);
    let expected = [
        ("normal", [100, 150, 40]),
        ("multiply", [78, 59, 8]),
        ("screen", [222, 191, 82]),
        ("overlay", [188, 118, 16]), // 100 + 145 - 56.9; 150 × 200 / 255; 40 × 100 / 255
        ("darken", [100, 100, 40]),
        ("lighten", [200, 150, 50]),
        ("colour dodge", [255, 243, 59]), // 100 / 105; 50 / 215
        ("colour burn", [115, 0, 0]),     // 1 - 55 / 100
        ("hard light", [157, 127, 16]),   // 200 × 200 / 255; 100 + 45 - 17.6
        ("soft light", [191, 111, 22]),   // 200 - 9.3; 100 + 10.5; 50 - 27.6
        ("difference", [100, 50, 10]),
        ("exclusion", [144, 132, 74]),
        // The backdrop has saturation 150 and luminosity 124.5; the source has 110 and 122.9.
        ("hue", [93, 161, 11]),         // (81.8, 150, 0) + 11.45
        ("saturation", [179, 106, 69]), // (110, 36.7, 0) + 69.87
        ("colour", [101, 151, 41]),     // the source + 1.6
        ("luminosity", [198, 98, 48]),  // the backdrop - 1.6
        ("addition", [255, 250, 90]),
        ("subtract", [100, 0, 10]),
        ("divide", [255, 170, 255]),
    ];
    for (mode, (name, [r, g, b])) in (0..).zip(expected) {
        assert_eq!(blend(mode, back, front, 255), [r, g, b, 255], "{name}");
    }
}

#[test]
fn a_colour_pushed_past_white_is_pulled_toward_its_grey() {
    // Red at luminosity 200.59 is (379.09, 124.09, 124.09); its distance from grey shrinks by 54.41 / 178.5.
    assert_eq!(blend(14, [200, 201, 200, 255], [255, 0, 0, 255], 255)[1..], [177, 177, 255]);
}

#[test]
fn saturation_keeps_aseprites_rule_for_tied_channels() {
    // Red keeps its 100, giving (100, 0, 50) at luminosity 35.5, which is raised to 105.5.
    let [r, g, ..] = blend(13, [100, 100, 150, 255], [60, 20, 10, 255], 255);
    assert!((169..=170).contains(&r) && (69..=70).contains(&g), "{r} {g}");
}

#[test]
fn every_mode_is_normal_over_nothing() {
    for mode in 0..19 {
        assert_eq!(blend(mode, [9, 9, 9, 0], [10, 20, 30, 200], 128), [10, 20, 30, 100]);
    }
}

#[test]
fn partial_alpha_truncates_toward_the_backdrop() {
    // Alpha is 128 + 128 - 64, and each channel moves two thirds of the way.
    assert_eq!(blend(0, [200, 0, 0, 128], [0, 100, 0, 128], 255), [67, 66, 0, 192]);
}

#[test]
fn a_mode_fades_in_with_the_backdrops_alpha() {
    // From 200 toward 0 by 128 / 255, twice.
    assert_eq!(blend(1, [0, 0, 0, 128], [200, 200, 200, 255], 255), [50, 50, 50, 255]);
}

#[test]
fn cel_and_layer_opacity_multiply_where_the_header_allows() {
    let ase = Ase::new(1, 1).layer("a", Layer { opacity: 128, ..PLAIN });
    let ase = ase.pixels(Cel { opacity: 128, ..on(0) }, [1, 1], &[1, 2, 3, 255]);
    assert_eq!(ase.colors(), [[1, 2, 3, 64]]);
    assert_eq!(Ase { flags: 0, ..ase }.colors(), [[1, 2, 3, 128]]);
}

#[test]
fn a_group_has_opacity_and_a_mode_only_where_the_header_says_so() {
    let ase = Ase::new(1, 1).layer("back", PLAIN).layer("group", Layer { blend: 16, opacity: 51, ..GROUP });
    let ase = ase.layer("a", CHILD).layer("b", CHILD).pixels(on(0), [1, 1], &[10, 10, 10, 255]);
    let ase = ase.pixels(on(2), [1, 1], &[0, 200, 0, 255]).pixels(on(3), [1, 1], &[100, 0, 0, 255]);
    assert_eq!(ase.colors(), [[100, 0, 0, 255]]);
    assert_eq!(Ase { flags: 3, ..ase }.colors(), [[30, 10, 10, 255]]);
}
