//! Real output from a game in a window, captured by ALSA's `file` plugin.

use std::fs;
use std::process::{Command, Stdio};

use kineo::prelude::*;

use crate::command::Folder;
use crate::screen::{Running, Screen};
use crate::tones::{MP3, OGG, long_tones, tone};

/// Set to the game's flags, in the process that is the game.
const FLAGS: &str = "KINEO_TEST_GAME_FLAGS";
const DEVICE: &str = r#"pcm.default { type file; slave.pcm { type null }; file "heard.raw"; format raw }"#;
/// A tenth of a second.
const FRAMES: usize = 4800;

fn jukebox(world: &mut World) -> kineo::Result {
    world.view.background = Color::WHITE;
    world.play_music("music");
    // These are actions, since two keys may go down within one step.
    for (action, key) in [("mute", Key::M), ("stop", Key::S), ("beep", Key::P), ("quit", Key::Q)] {
        world.input.bind(action, key);
    }
    world.on_event(Id::WORLD, |_, world, event| {
        let Event::Pressed(action) = event else { return };
        match action.as_str() {
            "mute" => world.audio.muted ^= true,
            "stop" => world.stop_music(),
            "beep" => (0..3).for_each(|_| world.play_sound(Sound::new("beep").with_pitch(1.5).with_volume(0.5))),
            "quit" => world.quit(),
            _ => {}
        }
    });
    Ok(())
}

struct Game {
    process: Running,
    screen: Screen,
    folder: Folder,
}

impl Game {
    /// The calling test runs again in a process of its own, where this is the game and gives `None`.
    fn start(alsa: &str, flags: &str) -> Option<Self> {
        if let Ok(flags) = std::env::var(FLAGS) {
            let app = App::new("Sound", 320, 180).with_assets(Assets::in_folder("."));
            app.with_flags_from(flags.split_whitespace()).unwrap().run(jukebox).unwrap();
            return None;
        }
        let (screen, folder) = (Screen::start(), Folder::new(&[("alsa.conf", alsa.as_bytes())]));
        folder.write("assets/sounds/music.ogg", OGG);
        folder.write("assets/sounds/beep.wav", tone(400, 9000));
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args([std::thread::current().name().unwrap(), "--exact", "--ignored", "--nocapture"]);
        again.current_dir(folder.path("")).env(FLAGS, flags).env("ALSA_CONFIG_PATH", folder.path("alsa.conf"));
        let process = screen.launch(again.stdout(Stdio::null()).stderr(Stdio::piped()));
        screen.wait_for("the game", |picture| (picture.pixel(600, 300) == Color::WHITE).then_some(()));
        screen.xdotool("mousemove 600 300");
        Some(Self { process, screen, folder })
    }

    /// Waits until the latest output is those pitches, left and right, at that amplitude.
    #[track_caller]
    fn hear(&self, hertz: [usize; 2], amplitude: f32) {
        self.screen.wait_for(&format!("{hertz:?} Hz at {amplitude}"), |_| {
            let bytes = fs::read(self.folder.path("heard.raw")).ok()?;
            let frames = bytes.as_chunks::<4>().0.last_chunk::<FRAMES>()?;
            let is_right = |side: usize| {
                let samples =
                    frames.map(|it| f32::from(i16::from_ne_bytes([it[2 * side], it[2 * side + 1]])) / 32_768.0);
                let cycles = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
                let peak = (2.0 * samples.iter().map(|it| it * it).sum::<f32>() / FRAMES as f32).sqrt();
                cycles.abs_diff(hertz[side] / 10) <= 1 && (peak - amplitude).abs() <= amplitude * 0.05
            };
            (is_right(0) && is_right(1)).then_some(())
        });
    }

    /// Waits until the latest `count` frames on the left have that share of their power in one unbroken sine.
    #[track_caller]
    fn hear_only(&self, hertz: f32, count: usize, share: f32) {
        self.screen.wait_for(&format!("only {hertz} Hz"), |_| {
            let bytes = fs::read(self.folder.path("heard.raw")).ok()?;
            let frames = bytes.as_chunks::<4>().0.rchunks_exact(count).next()?;
            let mut power = 0.0;
            let mut tone = Vec2::ZERO;
            for (index, frame) in frames.iter().enumerate() {
                let sample = f32::from(i16::from_ne_bytes([frame[0], frame[1]]));
                let angle = std::f32::consts::TAU * (index as f32 * hertz / 48_000.0).fract();
                power += sample * sample;
                tone += sample * vec2(kineo::math::cos(angle), kineo::math::sin(angle));
            }
            (2.0 * tone.length_squared() / count as f32 > share * power).then_some(())
        });
    }

    /// The game must end well, having printed nothing.
    fn quit(&mut self) {
        self.screen.xdotool("key q");
        self.screen.wait_for_exit(&mut self.process);
        assert_eq!(std::io::read_to_string(self.process.0.stderr.take().unwrap()).unwrap(), "");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn music_mute_pitch_and_volume_reach_the_device() {
    let Some(mut game) = Game::start(DEVICE, "") else { return };
    game.hear([600, 1000], 0.25);
    game.screen.xdotool("key m");
    game.hear([0, 0], 0.0);
    game.screen.xdotool("key m");
    game.hear([600, 1000], 0.25);
    game.screen.xdotool("key s");
    game.hear([0, 0], 0.0);
    game.screen.xdotool("key p");
    game.hear([600, 600], 0.25);
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn saved_music_is_heard_in_the_running_game() {
    let Some(mut game) = Game::start(DEVICE, "") else { return };
    game.hear([600, 1000], 0.25);
    game.folder.write("assets/sounds/music.wav", tone(800, 100));
    game.hear([800, 800], 0.5);
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn a_wav_of_24_bits_in_32_is_heard_as_its_tone() {
    let Some(mut game) = Game::start(DEVICE, "") else { return };
    game.folder.write("assets/sounds/music.wav", include_bytes!("../support/sounds/24-in-32.wav"));
    game.hear([440, 440], 0.5);
    game.hear_only(440.0, FRAMES, 0.99);
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn an_mp3_and_streamed_music_are_heard_with_no_gaps() {
    let Some(mut game) = Game::start(DEVICE, "") else { return };
    for file in [MP3, &long_tones()] {
        game.folder.write("assets/sounds/music.wav", tone(800, 100));
        game.hear([800, 800], 0.5);
        game.folder.write("assets/sounds/music.wav", file);
        // That is five loops of the MP3. A frame lost or gained in each would put the tone out of phase.
        game.hear_only(600.0, 10 * FRAMES, 0.99);
    }
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn with_no_device_a_game_runs_and_prints_nothing() {
    let Some(mut game) = Game::start("", "") else { return };
    game.screen.xdotool("key p");
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn a_device_that_comes_later_is_found() {
    let Some(mut game) = Game::start(&DEVICE.replace("type null", "type absent"), "") else { return };
    assert!(!game.folder.path("heard.raw").exists());
    // ALSA tells that its settings have changed by the file's inode, or by its time in whole seconds.
    game.folder.write("new.conf", DEVICE);
    fs::rename(game.folder.path("new.conf"), game.folder.path("alsa.conf")).unwrap();
    game.hear([600, 1000], 0.25);
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn the_mute_flag_leaves_the_device_alone() {
    let Some(mut game) = Game::start(DEVICE, "--mute") else { return };
    game.screen.xdotool("key p");
    game.quit();
    assert!(!game.folder.path("heard.raw").exists());
}
