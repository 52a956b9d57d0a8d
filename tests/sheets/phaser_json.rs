//! Phaser 3's multi-atlas.

use crate::fixtures::*;

fn atlas(pages: &[(&str, &str)]) -> String {
    let page = |&(image, name): &(&str, &str)| {
        let frame = format!(r#"{{"filename": "{name}", "frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}"#);
        format!(r#"{{"image": "{image}", "frames": [{frame}]}}"#)
    };
    format!(r#"{{"textures": [{}], "meta": {{}}}}"#, pages.iter().map(page).collect::<Vec<_>>().join(","))
}

#[test]
fn an_animation_runs_across_pages() {
    let atlas = atlas(&[("p.png", "run_2"), ("q.png", "run_1")]);
    let sheet = load(&[("hero.json", atlas.as_bytes()), ("p.png", &png("p")), ("q.png", &png("q"))]).unwrap();
    assert_eq!(pictures(sheet.frames()), ["p", "q"]);
    assert_eq!(animations(&sheet), [("run", vec![1, 0])]);
}

#[test]
fn only_a_lone_page_falls_back_to_the_namesake_image() {
    assert_eq!(pictures(sheet(&atlas(&[("old.png", "a")]), "h").unwrap().frames()), ["h"]);
    assert_eq!(errors(sheet(&atlas(&[("p.png", "a"), ("q.png", "b")]), "h")).len(), 2);
}

#[test]
fn space_around_a_name_does_not_split_its_animation() {
    let sheet = sheet(&atlas(&[("hero.png", " run_1.png "), ("hero.png", "run_2.png")]), "h").unwrap();
    assert_eq!(animations(&sheet), [("run", vec![0, 1])]);
}
