//! The costs of text, menus and dialogue.

use std::time::Duration;

use kineo::Text;
use kineo::prelude::*;
use kineo::ui::{Menu, Widget};

use crate::row::{Row, time};

pub fn rows() -> Vec<Row> {
    vec![
        Row::tenfold("text: laying out one long paragraph", 500, paragraph),
        Row::tenfold("text: opening and scrolling a long list", 100, list),
        Row::tenfold("text: loading dialogue", 300, dialogue),
        Row::tenfold("text: loading strings", 300, strings),
    ]
}

fn paragraph(count: usize) -> Duration {
    let source = "some [color=red]words[/color],[pause=1/] ".repeat(count);
    time(|| GameObject2D::text(Text::markup(source)).wrapped(200.0))
}

fn list(count: usize) -> Duration {
    let mut world = World::new(320, 180);
    let menu = Menu::new((0..count).map(|number| Widget::button(number, |_| ())));
    time(|| {
        menu.open(&mut world);
        for _ in 0..10 {
            world.step(&Tick::hz(60).tapping("up"));
        }
    })
}

fn with_file(path: &str, text: String) -> World {
    World::new(320, 180).with_assets(Assets::in_memory().with_file(path, text.into_bytes()))
}

fn dialogue(count: usize) -> Duration {
    let node =
        |it| format!("title: N{it}\n---\nA: {{$v{it}}} #line:{it}\n-> b\n  <<set $v{it} = 1>>\n<<jump N0>>\n===\n");
    let mut world = with_file("assets/dialogue/a.yarn", (0..count).map(node).collect());
    time(|| kineo::Conversation::start(&mut world, "N0", Id::WORLD).expect("it is valid"))
}

fn strings(count: usize) -> Duration {
    let world =
        with_file("assets/strings/en.ftl", (0..count).map(|it| format!("key{it} = Some {{ $words }}\n")).collect());
    time(|| assert_eq!(world.words(Text::translated("key0").with("words", 1)), "Some 1"))
}
