//! The title, over the first level.

use kineo::prelude::*;
use kineo::ui::{Menu, Widget};
use kineo::{Input, Text};

use super::banner;
use super::widgets::{GOLD, HEIGHT, HUD, MIDDLE, WIDTH, caption};
use crate::game::progress::{Phase, Progress, format_time, progress_mut};
use crate::game::{hero, level, saves};

/// All that goes when the game begins has this tag.
const TAG: &str = "title";
/// The menu lies over the earth under the hero.
const MENU_AREA: Rect = Rect { x: 0.0, y: 123.0, width: WIDTH as f32, height: HEIGHT as f32 - 123.0 };

/// Takes the game from the title to a saved game in that level.
type Resume = fn(&mut World, Progress, Level);

pub fn show(world: &mut World, resume: Resume) -> kineo::Result {
    world.play_music("title");
    let logo = GameObject2D::new(world.sheet("hud")?.animation("logo")?).at(MIDDLE, 42.0).named("logo");
    world.spawn(logo.with_z_index(HUD).fixed_to_screen().tagged("level"));
    if let Some(best) = saves::best_time(world) {
        let best = caption(world, Text::translated("best-time").with("time", format_time(best)), 80.0);
        world[best].tint = GOLD;
        world[best].set_tag(TAG, true);
    }

    let saved = saves::load_progress(world);
    let has_save = saved.is_some();
    let to_continue = saved.map(|(saved, level)| {
        let text = Text::translated("continue").with("place", level::title(&level)).with("time", saved.clock());
        Widget::button(text, move |world| resume(world, saved.clone(), level.clone())).closing()
    });
    let menu = Menu::new(to_continue.into_iter().chain([
        Widget::button(Text::translated("new-game"), start),
        Widget::button(Text::translated("options"), |world| Menu::options(world).open(world)),
        Widget::button(Text::translated("quit"), World::quit),
    ]));
    let menu = menu.without_panel().within(MENU_AREA).anchored(0.5, 0.0).on_back(World::quit).open(world);
    if let Some(hero) = world.find("hero") {
        world.attach(menu, Action::call(|me, world| hero::pose(&mut world[me], "sit")).on(hero).after(0.5));
    }
    if !has_save {
        let keys = caption(world, Text::translated("keys"), 177.0);
        world[keys].set_tag(TAG, true);
        // A new player need not pick anything: running off begins the game.
        world.each_step(menu, |me, world, _| {
            let is_playing = |input: &Input| ["left", "right", "attack", "dash"].iter().any(|it| input.pressed(it));
            if world.read_captured_input(me, is_playing) == Some(true) {
                start(world);
            }
        });
    }
    Ok(())
}

fn start(world: &mut World) {
    Menu::close_all(world);
    progress_mut(world).phase = Phase::Playing;
    level::play_music(world);
    banner::show(world);
    for part in world.tagged(TAG) {
        world.despawn(part);
    }
    if let Some(logo) = world.find("logo") {
        world.attach(logo, Action::to("y", -40.0, 0.45).eased(Ease::InBack).then(Action::despawn()));
    }
}
