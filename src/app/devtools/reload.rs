//! Hot reload: watches the files behind the loaded assets, and retries a set-up that failed on a broken file.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error_banner::describe_errors;
use crate::app::config::Config;
use crate::app::platform::{FrameTimer, Renderer, Window, is_key_pressed};
use crate::app::report;
use crate::app::run::NewWorld;
use crate::assets::Assets;
use crate::base::error::{Error, Result};
use crate::input::Key;
use crate::render::list::DrawList;
use crate::time::Clock;
use crate::world::World;

/// Polls on a thread of its own, since on a network drive each file costs a round trip. Dropping it ends the thread.
pub(super) struct AssetWatcher {
    has_change: Arc<AtomicBool>,
}

impl AssetWatcher {
    /// On the web, where no file can change, it does nothing.
    #[cfg_attr(web, allow(unused_variables))]
    pub fn start(assets: &Assets) -> Self {
        let has_change = Arc::<AtomicBool>::default();
        #[cfg(not(web))]
        {
            let assets = assets.clone();
            let flag = has_change.clone();
            let thread = std::thread::Builder::new().name("kineo watcher".into());
            if let Err(error) = thread.spawn(move || watch(&assets, &flag)) {
                report::warn(crate::base::error::Diagnostic::warning(format!("saved files will not reload: {error}")));
            }
        }
        Self { has_change }
    }

    /// Whether a file may have changed since the last call. The reload compares contents to be sure.
    pub fn take_change(&self) -> bool {
        self.has_change.swap(false, Ordering::Relaxed)
    }
}

#[cfg(not(web))]
fn watch(assets: &Assets, has_change: &Arc<AtomicBool>) {
    let mut watcher = crate::base::watch::FileWatcher::default();
    let mut revision = None;
    while Arc::strong_count(has_change) > 1 {
        if revision.replace(assets.revision()) != revision {
            let (files, folders) = assets.dependencies();
            watcher.watch_loaded(files.into_iter().chain(folders));
        }
        if watcher.poll() {
            has_change.store(true, Ordering::Relaxed);
        }
        std::thread::sleep(watcher.time_to_next_poll());
    }
}

/// Shows why the game's set-up failed, and runs it again after each change to the game's files.
pub(in crate::app) async fn wait_for_fix(
    config: &Config,
    mut error: Error,
    mut setup: impl FnMut(&mut World) -> Result,
    window: &Window,
    renderer: &mut Renderer,
) -> Result<NewWorld> {
    let watcher = AssetWatcher::start(&config.assets);
    let empty_world = World::new(config.width, config.height);
    let clock = Clock::new().with_frame_cap(30);
    let mut list = DrawList::new();
    let mut timer = FrameTimer::default();
    report::warn(format_args!("{error}\n\nThe game starts as soon as this is mended and saved.\n"));
    while !window.is_closing() && !is_key_pressed(Key::Escape) {
        if watcher.take_change() {
            config.assets.refresh();
            match NewWorld::set_up(config, None, &mut setup) {
                Ok(world) => return Ok(world),
                Err(new) if new.diagnostics() == error.diagnostics() => {}
                Err(new) => {
                    report::warn(format_args!("{new}\n"));
                    error = new;
                }
            }
        }
        list.build(&empty_world, 1.0);
        list.add_alarm(&describe_errors(error.diagnostics()).unwrap_or_default());
        renderer.draw(&list);
        timer.wait_for_frame(&clock);
        window.next_frame().await;
    }
    Err(error)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;
    use std::time::{Duration, Instant};

    use super::*;
    use crate::Settings;
    use crate::platformer::PlatformerSettings;

    const FILE: &str = "assets/moves/hero.settings.json";
    const SETTLING_TIME: Duration = Duration::from_millis(600);

    /// A game with built-in settings, which a file on disk replaces.
    struct Game {
        root: tempfile::TempDir,
        world: World,
        settings: Settings<PlatformerSettings>,
        watcher: AssetWatcher,
    }

    impl Game {
        fn new() -> Self {
            let root = tempfile::tempdir().unwrap();
            let assets = Assets::in_folder(root.path()).with_file(FILE, b"{}");
            let watcher = AssetWatcher::start(&assets);
            let world = World::new(1, 1).with_assets(assets);
            let mut game = Self { root, settings: world.settings(FILE).unwrap(), world, watcher };
            game.run_for(SETTLING_TIME);
            game
        }

        fn path(&self, name: &str) -> PathBuf {
            self.root.path().join(name)
        }

        fn save(&self, name: &str, jump_height: u8) {
            fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
            fs::write(self.path(name), format!(r#"{{"jump_height": {jump_height}}}"#)).unwrap();
        }

        /// Returns how often it reloaded.
        fn run_for(&mut self, time: Duration) -> usize {
            let start = Instant::now();
            let mut reloads = 0;
            while start.elapsed() < time {
                if self.watcher.take_change() {
                    self.world.reload();
                    reloads += 1;
                }
                std::thread::sleep(Duration::from_millis(5));
            }
            reloads
        }

        /// Also waits for the watcher to come to rest, so that what follows has to be noticed by itself.
        #[track_caller]
        fn expect(&mut self, jump_height: u8) {
            let start = Instant::now();
            while self.run_for(SETTLING_TIME) > 0 || self.settings.get().jump_height != f32::from(jump_height) {
                assert!(start.elapsed() < Duration::from_secs(20), "it never came to rest at {jump_height}");
            }
        }
    }

    #[test]
    fn folders_made_later_are_watched_for_saves_in_place_and_by_rename() {
        let mut game = Game::new();
        for height in [11, 12] {
            game.save(FILE, height);
            game.expect(height);
        }
        game.save("saving", 13);
        fs::rename(game.path("saving"), game.path(FILE)).unwrap();
        game.expect(13);
    }

    #[test]
    fn watches_outlive_the_swap_of_a_folder_above() {
        let mut game = Game::new();
        game.save(FILE, 11);
        game.expect(11);
        game.save("new/moves/hero.settings.json", 12);
        fs::rename(game.path("assets"), game.path("old")).unwrap();
        fs::rename(game.path("new"), game.path("assets")).unwrap();
        game.expect(12);
        game.save(FILE, 13);
        game.expect(13);
    }

    #[test]
    fn a_save_that_sends_no_event_is_noticed() {
        let mut game = Game::new();
        game.save(FILE, 11);
        // A write through a hard link is reported only to the folder of the link.
        fs::hard_link(game.path(FILE), game.path("link")).unwrap();
        game.expect(11);
        game.save("link", 12);
        game.expect(12);
    }

    #[test]
    fn writing_to_a_file_that_nothing_was_loaded_from_reloads_nothing() {
        let mut game = Game::new();
        game.save("assets/moves/log", 0);
        game.save(FILE, 11);
        game.expect(11);
        game.save("assets/moves/log", 1);
        assert_eq!(game.run_for(SETTLING_TIME), 0);
    }
}
