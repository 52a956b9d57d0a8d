//! Font descriptors, and the story in a save.

use kineo::Story;
use kineo::prelude::*;

use crate::fixtures::png;
use crate::{assert_is_too_new, changed, samples};

#[test]
fn a_font_descriptor_gives_its_glyphs_its_measures_and_its_fallback() {
    let assets = samples(&["grid.font.json"]).with_file("page.png", png("a.bb a.bb cc.d cc.d"));
    let font = assets.load_font("grid.font.json").unwrap();
    assert_eq!((font.size(), font.line_height(), font.has('z'), assets.warnings()), (4.0, 10.0, true, vec![]));
    // All is twice as large as drawn: the glyphs are 1, 2 and 1 wide, with 2 after each, and a space is 3.
    assert_eq!(GameObject2D::text("AV é").with_font(&font).size(), vec2(22.0, 4.0));
    let later = changed("grid.font.json", "\"version\": 1", "\"version\": 2");
    assert_is_too_new(later.load_font("grid.font.json"), "grid.font.json:2:14", "font descriptor");
}

#[test]
fn a_story_opens_with_all_that_it_holds() {
    let saved = crate::sample("story.json");
    let story: Story = serde_json::from_slice(&saved).unwrap();
    assert_eq!((story.flag("met"), story.number("coins"), story.text("name")), (true, Some(2.5), Some("Zoë")));
    let script = "title: Owl\n---\na <<once>>\nb <<once>> #line:x\n{visited_count(\"Owl\")}\n===";
    let mut world =
        World::new(8, 8).with_assets(Assets::in_memory().with_file("assets/dialogue/a.yarn", script.as_bytes()));
    world.story = story;
    let talk = kineo::Conversation::start(&mut world, "Owl", Id::WORLD).unwrap();
    assert_eq!(world.words(talk.line().unwrap().text.clone()), "3");
}
