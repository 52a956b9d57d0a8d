//! The time and the score, and then a new game.

use kineo::Text;
use kineo::prelude::*;
use kineo::ui::{Menu, Widget};

use super::widgets::wipe;
use crate::game::progress::{format_time, progress};
use crate::game::{flow, saves};

pub fn show(world: &mut World) -> kineo::Result {
    world.play_music("ending");
    let run = progress(world).clone();
    let best = format_time(saves::best_time(world).unwrap_or(run.time));
    let result = |key: &str, value: String| Widget::label(Text::translated(key).with("value", value));
    let times = [
        result("result-time", run.clock()),
        result("result-best", best),
        result("result-falls", run.falls.to_string()),
    ];
    let counts = [("result-coins", run.coins), ("result-gems", run.gems), ("result-foes", run.foes)];
    let menu = Menu::new([
        Widget::heading(Text::translated("won")),
        Widget::picture(world.sheet("props")?.animation("trophy")?),
        Widget::row([Widget::column(times), Widget::column(counts.map(|(key, count)| result(key, count.to_string())))]),
        result("result-score", run.score().to_string()),
        Widget::row([
            Widget::button(Text::translated("play-again"), |world| wipe().play(world, flow::restart)).closing(),
            Widget::button(Text::translated("quit"), World::quit),
        ]),
    ]);
    menu.on_back(World::quit).open(world);
    Ok(())
}
