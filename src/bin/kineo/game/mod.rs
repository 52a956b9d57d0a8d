//! The bundled game: one meadow, a hero and a slime.

pub mod hero;
mod meadow;
mod slime;

use kineo::prelude::*;

pub const WIDTH: u32 = 320;
pub const HEIGHT: u32 = 180;
/// The y of the grass.
const GROUND: f32 = 148.0;

macro_rules! built_in {
    ($($path:literal),*) => {
        Assets::default()$(.with_file($path, include_bytes!(concat!("../../../../", $path))))*
    };
}

/// The game's files are built in, and those in `./sprites` and `./assets` replace them.
pub fn assets() -> Assets {
    built_in!(
        "sprites/hero.json",
        "sprites/hero.png",
        "sprites/slime.xml",
        "sprites/slime.png",
        "sprites/scenery.xml",
        "sprites/scenery.png",
        "sprites/backdrop.json",
        "sprites/backdrop.png",
        "assets/hero.settings.json",
        "assets/explore.settings.json",
        "assets/tour.inputs"
    )
}

pub fn app(title: &str, (width, height): (u32, u32)) -> App {
    App::new(title, width, height).with_clock(Clock::new().with_step(Step::Fixed(60)))
}

pub fn build(world: &mut World, hero: &SpriteSheet) -> kineo::Result {
    meadow::spawn(world)?;
    let hero = hero::spawn(world, hero, hero::Fit::Meadow)?;
    hero::stand(&mut world[hero], vec2(116.0, GROUND));
    world.attach(hero, Platformer::from_file(world, "assets/hero.settings.json")?);
    slime::spawn(world)?;
    add_hint(world, "←→ run   Space jump   X attack   C dash   Tab browse   F1 debug");
    Ok(())
}

/// Words in the middle of the screen, with their foot at `y` of a picture of the usual size.
fn caption(world: &mut World, words: &str, y: f32) -> Id {
    let scale = (world.view.width() / WIDTH) as f32;
    let text = GameObject2D::text(words).anchored(0.5, 1.0).at(160.0 * scale, y * scale).scaled(scale);
    world.spawn(text.outlined(Color::hex(0x2a1d35)).z(-100).fixed_to_screen())
}

/// Lists the keys, and makes Escape quit.
pub fn add_hint(world: &mut World, hint: &str) {
    caption(world, hint, 178.0);
    world.input.bind("quit", Key::Escape);
    world.listen(|world, event| {
        if matches!(event, Event::Pressed(action) if action == "quit") {
            world.quit();
        }
    });
}
