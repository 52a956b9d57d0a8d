//! Sparrow and Starling XML.

use kineo::vec2;

use crate::fixtures::*;

fn atlas(textures: &[&str]) -> String {
    let textures: String = textures.iter().map(|attributes| format!("<SubTexture {attributes}/>\n")).collect();
    format!("<TextureAtlas imagePath=\"hero.png\">\n{textures}</TextureAtlas>")
}

fn named(names: &[&str]) -> kineo::SpriteSheet {
    let textures: Vec<_> = names.iter().map(|name| format!(r#"name="{name}" x="0" y="0" w="1" h="1""#)).collect();
    sheet(&atlas(&textures.iter().map(String::as_str).collect::<Vec<_>>()), "a").unwrap()
}

#[test]
fn a_rotated_piece_six_wide_and_four_high_is_upright_at_four_by_six() {
    let atlas = atlas(&[r#"name="a" x="0" y="0" width="6" height="4" rotated="true""#]);
    let sheet = sheet(&atlas, "abcdef ghijkl mnopqr stuvwx").unwrap();
    assert_eq!(pictures(sheet.frames()), ["flrx ekqw djpv ciou bhnt agms"]);
}

#[test]
fn a_trimmed_piece_lies_at_minus_its_frame_corner() {
    let atlas =
        atlas(&[r#"name="a" x="1" y="0" width="2" height="1" frameX="-1" frameY="-1" frameWidth="4" frameHeight="2""#]);
    assert_eq!(pictures(sheet(&atlas, "abc").unwrap().frames()), [".... .bc."]);
}

#[test]
fn a_blank_frame_loads_and_keeps_its_duration() {
    let blank = r#"name="b1" x="0" y="0" width="0" height="0" frameX="7" frameY="9" frameWidth="1" frameHeight="1""#;
    let atlas = atlas(&[r#"name="b0" x="0" y="0" w="1" h="1""#, blank, r#"name="b2" x="1" y="0" w="1" h="1""#]);
    let sheet = sheet(&atlas, "ab").unwrap();
    let blink = sheet.animation("b").unwrap();
    assert_eq!(pictures(blink.frames()), ["a", ".", "b"]);
    assert_eq!(durations_ms(blink.frames()), [100, 100, 100]);
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn animations_are_inferred_in_natural_order() {
    let sheet = named(&["run_10", "idle", "run_2", "run_1"]);
    assert_eq!(animations(&sheet), [("run", vec![3, 2, 0]), ("idle", vec![1])]);
}

#[test]
fn animates_four_digits_are_split_from_a_symbol_that_ends_in_a_digit() {
    let sheet = named(&["hit 10000", "hit 10001", "hit 20000", "walk_00001", "walk_00002"]);
    assert_eq!(animations(&sheet), [("hit 1", vec![0, 1]), ("hit 2", vec![2]), ("walk", vec![3, 4])]);
}

#[test]
fn a_pivot_holds_for_the_rest_of_its_animation() {
    let [first, second, other] = [r#"name="a0000" pivotX="0.5" pivotY="-3""#, r#"name="a0001""#, r#"name="b0000""#]
        .map(|start| format!(r#"{start} x="0" y="0" w="2" h="1""#));
    let sheet = sheet(&atlas(&[&first, &second, &other]), "ab").unwrap();
    let pivots: Vec<_> = sheet.frames().iter().map(|frame| frame.pivot()).collect();
    assert_eq!(pivots, [vec2(0.5, -3.0), vec2(0.5, -3.0), vec2(1.0, 1.0)]);
}
