//! TexturePacker's generic XML.

use kineo::vec2;

use crate::fixtures::*;

fn atlas(sprites: &str) -> kineo::Result<kineo::SpriteSheet> {
    sheet(&format!("<TextureAtlas imagePath=\"hero.png\">\n{sprites}</TextureAtlas>"), "abc def")
}

#[test]
fn a_rotated_piece_states_its_size_as_it_lies_and_its_trim_upright() {
    let sheet = atlas(r#"<sprite n="a" x="0" y="0" w="3" h="2" r="y" oX="1" oY="0" oW="3" oH="4"/>"#).unwrap();
    assert_eq!(pictures(sheet.frames()), [".cf .be .ad ..."]);
}

#[test]
fn a_pivot_is_a_fraction_of_the_untrimmed_canvas() {
    let sheet = atlas(r#"<sprite n="a" x="0" y="0" w="1" h="1" oW="4" oH="8" pX="0.25" pY="0.5"/>"#).unwrap();
    assert_eq!(sheet.frames()[0].pivot(), vec2(1.0, 4.0));
}

#[test]
fn a_turned_piece_is_cut_out_by_its_triangles_as_it_lies() {
    let outline = "<verticesUV>0 0 3 0 0 2</verticesUV><triangles>0 1 2</triangles>";
    let sheet = atlas(&format!(r#"<sprite n="a" x="0" y="0" w="3" h="2" r="y">{outline}</sprite>"#)).unwrap();
    assert_eq!(pictures(sheet.frames()), [".. b. ad"]);
}

#[test]
fn one_run_reports_each_bad_sprite() {
    let sprites = "<sprite n='a' x='0' y='0' w='1'/>\n<sprite n='b' x='0' y='0' w='1' h='1' oX='1'/>";
    assert_eq!(errors(atlas(sprites)), ["hero.xml:2:1: `h` is missing", "hero.xml:3:1: `oW` is missing"]);
}
