//! The bundled game: one meadow, a hero and a slime.

mod hero;
mod meadow;
mod slime;

use kineo::prelude::*;

const WIDTH: u32 = 320;
const HEIGHT: u32 = 180;
/// The y of the grass.
const GROUND: f32 = 148.0;

macro_rules! built_in {
    ($($path:literal),*) => {
        Assets::default()$(.with_file($path, include_bytes!(concat!("../../../../", $path))))*
    };
}

/// The game's files are built in, and those in `./sprites` and `./assets` replace them.
pub fn app() -> App {
    let assets = built_in!(
        "sprites/hero.json",
        "sprites/hero.png",
        "sprites/slime.xml",
        "sprites/slime.png",
        "sprites/scenery.xml",
        "sprites/scenery.png",
        "sprites/backdrop.json",
        "sprites/backdrop.png",
        "assets/hero.settings.json",
        "assets/tour.inputs"
    );
    App::new("kineo", WIDTH, HEIGHT).with_clock(Clock::new().with_step(Step::Fixed(60))).with_assets(assets)
}

pub fn build(world: &mut World, hero: &SpriteSheet) -> kineo::Result {
    meadow::spawn(world)?;
    hero::spawn(world, hero)?;
    slime::spawn(world)?;

    let hint = "←→ run   Space jump   X attack   C dash   Tab browse   F1 debug";
    world.spawn(GameObject2D::text(hint).anchored(0.5, 1.0).at(160.0, 178.0).z(-100).fixed_to_screen());
    world.input.bind("quit", Key::Escape);
    world.listen(|world, event| {
        if matches!(event, Event::Pressed(action) if action == "quit") {
            world.quit();
        }
    });
    Ok(())
}
