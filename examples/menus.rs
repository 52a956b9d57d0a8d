//! A title screen with continue, options and quit, a page with every kind of widget, and a pause menu.

use kineo::prelude::*;
use kineo::ui::{Menu, Transition, Widget};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Hero {
    name: String,
    difficulty: usize,
    is_speedrun: bool,
    room: usize,
}

impl kineo::Save for Hero {}

fn main() -> kineo::Result {
    App::new("Menus", 320, 180).with_flags().run(|world| {
        world.input.rebind("pause", [Key::P, Key::Escape]);
        world.input.bind("pause", PadButton::Start);
        world.input.set_touch_controls(&["jump", "pause"]);
        world.keep_options();
        world.on_event(Id::WORLD, |_, world, event| {
            if matches!(event, Event::Pressed(action) if action == "pause") {
                pause(world);
            }
        });
        title(world)
    })
}

fn title(world: &mut World) -> kineo::Result {
    for kind in ["coin", "slime"] {
        world.set_factory(kind, |_, _| Ok(()));
    }
    world.enter(&world.level("assets/levels/glade.tmx")?)?;
    world.view.look_at(vec2(160.0, 190.0));
    let saved = world.load::<Hero>("hero");
    let has_save = saved.is_some();
    world.set_data(saved.unwrap_or_default());
    let menu = Menu::new([
        Widget::picture(world.sheet("hud")?.animation("logo")?),
        Widget::button("Continue", play).enabled_if(move |_| has_save),
        Widget::button("New game", |world| new_game().open(world)),
        Widget::button("Options", |world| Menu::options(world).open(world)),
        Widget::button("Quit", |world| Menu::confirm("Leave the game?", World::quit).open(world)),
    ]);
    menu.without_panel().on_back(|_| ()).open(world);
    Ok(())
}

fn hero(world: &World) -> Hero {
    world.data().cloned().unwrap_or_default()
}

fn new_game() -> Menu {
    let change = |world: &mut World, hero: Hero| world.set_data(hero);
    let rooms = (1..=12).map(|room| {
        let button = Widget::button("", move |world| change(world, Hero { room, ..hero(world) }));
        button.with_text(move |world| format!("Room {room}{}", if hero(world).room == room { " ✓" } else { "" }))
    });
    let settings = [
        Widget::field("Name", 10, |world| hero(world).name, move |it, name| change(it, Hero { name, ..hero(it) })),
        Widget::choice(
            "Foes",
            ["Gentle", "Fair", "Fierce"],
            |world| hero(world).difficulty,
            move |world, difficulty| change(world, Hero { difficulty, ..hero(world) }),
        ),
        Widget::toggle(
            "Speedrun",
            |world| hero(world).is_speedrun,
            move |world, is_speedrun| change(world, Hero { is_speedrun, ..hero(world) }),
        ),
        Widget::slider("Volume", |world| world.audio.volume, |world, to| world.audio.volume = to),
        Widget::rebind("Jump", "jump"),
    ];
    Menu::new([
        Widget::heading("New game"),
        Widget::row([Widget::column(settings), Widget::list(5, rooms)]),
        Widget::space(4.0),
        Widget::row([
            Widget::button("Start", play).enabled_if(|world| !hero(world).name.is_empty()),
            Widget::button("Back", |_| ()).closing(),
        ]),
    ])
}

fn play(world: &mut World) {
    world.save("hero", &hero(world));
    Transition::fade(0.3).play(world, |world| {
        Menu::close_all(world);
        let fox = GameObject2D::new(world.sheet("hero")?).at(60.0, 240.0).with_body(Body::new(10.0, 20.0));
        let fox = world.spawn(fox.tagged("level"));
        world.attach(fox, Platformer::default());
        let name = GameObject2D::text(hero(world).name).outlined(Color::BLACK).at(4.0, 4.0);
        world.spawn(name.fixed_to_screen().tagged("level"));
        Ok(())
    });
}

fn pause(world: &mut World) {
    let to_title = |world: &mut World| {
        Transition::wipe(0.3).play(world, |world| {
            Menu::close_all(world);
            title(world)
        });
    };
    let menu = Menu::new([
        Widget::heading("Paused"),
        Widget::button("Resume", |_| ()).closing(),
        Widget::button("Options", |world| Menu::options(world).open(world)),
        Widget::button("To the title", to_title),
    ]);
    menu.pausing().open(world);
}
