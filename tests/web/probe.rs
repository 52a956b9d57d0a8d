//! A game for the tests to build. As in the README, it does not embed its folders. Its events go to the console.

use kineo::prelude::*;

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Visits(u32);

impl kineo::Save for Visits {}

/// Puts the text in the console, as the name of an event.
fn say(world: &mut World, text: &str) {
    world.emit(Event::game(Id::WORLD, text, 0.0));
}

fn use_the_machine(world: &mut World) {
    world.input.bind("type", Key::Enter);
    world.input.bind("fullscreen", Key::F);
    world.input.set_touch_controls(&["jump"]);
    let Visits(visits) = world.load("visits").unwrap_or_default();
    say(world, &format!("visit {visits}"));
    world.on_event(Id::WORLD, move |_, world, event| match event {
        Event::FocusLost => world.save("visits", &Visits(visits + 1)),
        Event::Pressed(action) if action == "type" => world.input.set_typing(!world.input.is_typing()),
        Event::Pressed(action) if action == "fullscreen" => world.set_fullscreen(!world.is_fullscreen()),
        Event::Pressed(action) if action == "dash" => {
            world.rumble(world.input.last_device(), 0.5, 0.25);
            say(world, &format!("dash is {:?} at {}", world.input.prompt("dash"), world.input.strength("dash")));
        }
        _ => {}
    });
    let mut name = String::new();
    world.each_step(Id::WORLD, move |_, world, _| {
        let before = name.clone();
        world.input.type_into(&mut name, 20);
        if name != before {
            world.window.title = Some(name.as_str().into());
        }
        if let Some(finger) = world.input.fingers().iter().find(|finger| finger.is_new) {
            say(world, &format!("finger at {}", finger.position));
        }
    });
}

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
        use_the_machine(world);

        for (action, key) in [("music", Key::M), ("tones", Key::T), ("panic", Key::P), ("quit", Key::Escape)] {
            world.input.bind(action, key);
        }
        world.input.bind("next piece", Key::N);
        let mut pieces = ["loop", "short", "long"].into_iter();
        world.each_step(Id::WORLD, move |_, world, tick| {
            if world.input.pressed("next piece") {
                // Each piece has its own pitch, by which the test knows it.
                let pitch = 4.0 - pieces.len() as f32;
                world.play_music(Sound::new(pieces.next().unwrap_or("long")).with_pitch(pitch).with_fade(0.0));
            }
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
