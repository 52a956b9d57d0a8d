//! Runs the game in a window. `cargo run -- --help` lists its flags.

use kineo::prelude::*;

const TITLE: &str = "{{title}}";

fn main() -> kineo::Result {
    App::new(TITLE, game::WIDTH, game::HEIGHT)
        .with_assets(kineo::embed_assets!())
        .with_clock(Clock::new().with_step(Step::Fixed(60)))
        .with_flags()
        .run(game::set_up)
}
