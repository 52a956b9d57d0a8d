//! The `kineo` program. The commands and the viewer use the library's public API and `kineo::tools`, and the game uses
//! only the public API.
//!
//! Built without the `cli` feature, the program is the bundled game alone. That is what `kineo web` puts on a page.

#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod console;
mod game;
#[cfg(feature = "viewer")]
mod viewer;

#[cfg(feature = "cli")]
fn main() -> std::process::ExitCode {
    commands::run()
}

#[cfg(not(feature = "cli"))]
fn main() -> kineo::Result {
    game::app(game::TITLE, (game::WIDTH, game::HEIGHT)).with_assets(game::assets()).with_flags().run(|world| {
        let hero = world.sheet("hero")?;
        game::build(world, &hero)
    })
}
