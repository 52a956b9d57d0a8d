//! The bundled game as a program of its own, with none of the commands. `kineo web` builds this from kineo's folder.

#[path = "../src/bin/kineo/game/mod.rs"]
#[allow(dead_code, unused_imports, reason = "some of it is for `kineo play`")]
mod game;

fn main() -> kineo::Result {
    game::app(game::TITLE, (game::WIDTH, game::HEIGHT)).with_assets(game::assets()).with_flags().run(|world| {
        let hero = world.sheet("hero")?;
        game::build(world, &hero)
    })
}
