//! A game for the tests to build. As in the README, it does not embed its folders. Its events go to the console.

use kineo::prelude::*;

fn main() -> kineo::Result {
    Assets::find().load_sound("low")?;
    // So that any jump in time reaches the game.
    let clock = Clock::new().with_max_elapsed(Duration::from_secs(60)).with_smoothing(0.0);
    let app = App::new("</title><script>alert(\"é\")</script>", 320, 180).with_clock(clock);
    app.with_flags().with_flags_from(["--verbose"])?.run(|world| {
        let sheet = world.sheet("hero")?;
        world.spawn(GameObject2D::new(sheet).at(160.0, 120.0).playing("run"));
        // The file's own accent is a character apart, as macOS writes it.
        for (index, name) in ["jpeg", "webp", "bmp", "gif", "tga", "caf\u{e9}"].into_iter().enumerate() {
            let sheet = world.sheet(name)?;
            world.spawn(GameObject2D::new(sheet).at(35.0 + 50.0 * index as f32, 60.0));
        }
        let built_in = Assets::in_memory().with_file("sprites/a.aseprite", include_bytes!("a.aseprite"));
        assert!(built_in.sheet("a").is_err_and(|error| error.to_string().contains("kineo web --all-formats")));
        world.play_sound("low");

        for (action, key) in [("music", Key::M), ("tones", Key::T), ("panic", Key::P), ("quit", Key::Escape)] {
            world.input.bind(action, key);
        }
        world.each_step(Id::WORLD, |_, world, tick| {
            assert!(tick.duration() < Duration::from_secs(3), "time has jumped");
            assert!(!world.input.pressed("panic"), "<b>on purpose</b>");
            if world.input.pressed("music") {
                world.play_music("high");
            }
            if world.input.pressed("tones") {
                world.play_sound("tones");
            }
            if world.input.pressed("quit") {
                world.quit();
            }
        });
        Ok(())
    })
}
