//! Sheets, settings, palettes, shaders, levels and sounds: loading them by name, using them, and swapping in new versions.

use std::ops::Range;
use std::panic::Location;
use std::path::Path;
use std::sync::Arc;

use crate::assets::{Assets, Settings};
use crate::base::error::{Diagnostic, NameKind, Result};
use crate::collide::Tile;
use crate::import::Tunable;
use crate::model::level::{CollisionRule, LayerItem, Level, LevelLayer, LevelObject, LevelTile, Ruling};
use crate::model::palette::Palette;
use crate::model::shader::Shader;
use crate::model::sound::{Clip, Sound};
use crate::model::sprite::SpriteSheet;
use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::level;
use crate::world::object::GameObject2D;
use crate::world::parameter_names::shader_warnings;
use crate::world::parameters::AppliedShader;
use crate::world::state::World;

impl World {
    /// Takes its files from `assets` rather than from the current folder.
    #[must_use]
    pub fn with_assets(mut self, assets: Assets) -> Self {
        self.files.set_assets(assets);
        self.texts.forget_context();
        self
    }

    /// Where its files come from.
    pub fn assets(&self) -> &Assets {
        &self.files.assets
    }

    /// The sheet of that name in `sprites/`, in whichever format it is: `hero` finds `hero.json`, `hero.aseprite`, ...
    pub fn sheet(&self, name: &str) -> Result<SpriteSheet> {
        self.files.assets.sheet(name)
    }

    /// The image at that path as one whole frame, such as a background or a logo. Nothing about it is guessed.
    pub fn image(&self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.files.assets.image(path)
    }

    /// The settings in a JSON file, which follow it as it is saved. Keys that it leaves out keep their defaults.
    pub fn settings<T: Tunable>(&self, path: impl AsRef<Path>) -> Result<Settings<T>> {
        self.files.assets.settings(path.as_ref())
    }

    /// The palette of that name in `assets/palettes/`: a `.gpl`, `.hex` or `.pal` file, a PNG or an Aseprite file.
    pub fn palette(&self, name: &str) -> Result<Palette> {
        self.files.assets.by_name(name)
    }

    /// The shader of that name in `assets/shaders/`, or else one that comes with the engine: `crt`, `dissolve` or `water`.
    pub fn shader(&self, name: &str) -> Result<Shader> {
        let shader: Shader = self.files.assets.by_name(name)?;
        for warning in shader_warnings(&shader) {
            self.report(warning);
        }
        Ok(shader)
    }

    /// Loads again the files that have changed, and returns how many sheets and levels it swapped in.
    ///
    /// The main loop calls this. Objects keep their state, by its name, and their time in it. Of a level, only what was
    /// edited changes. A file that no longer loads stays as it was, and its error is in [`Assets::failures`] until it
    /// is mended.
    pub fn reload(&mut self) -> usize {
        self.files.assets.refresh();
        let swaps = self.files.new_sheets().len() + usize::from(self.level.is_outdated(&self.files.assets));
        if swaps > 0 || self.files.version != self.files.assets.version() {
            // The new files may have the names that were missing. A mistake that remains is reported again.
            self.log.clear();
        }
        self.take_up_reloads();
        swaps
    }

    /// Swaps in the latest sheets, fonts, strings and level that its assets hold, as a snapshot must when it is restored.
    pub(crate) fn take_up_reloads(&mut self) {
        // A page's files never change, so its wasm need not hold the code for this.
        if !cfg!(web) {
            if self.files.version != self.files.assets.version() {
                self.refresh_texts();
                self.reload_shaders();
            }
            self.files.update_objects(&mut self.objects);
            level::reload(self);
        }
    }

    fn reload_shaders(&mut self) {
        let is_outdated = |object: &&GameObject2D| {
            object.material().and_then(|material| material.shader.as_ref()).is_some_and(AppliedShader::is_outdated)
        };
        for id in Vec::from_iter(self.objects().filter(is_outdated).map(GameObject2D::id)) {
            self[id].reload_shader();
        }
        for view in self.views_mut() {
            if let Some(shader) = &mut view.shader {
                shader.update(&mut view.variables);
            }
        }
    }

    /// The version of its assets that its objects and its level have.
    pub(crate) fn files_version(&self) -> u64 {
        self.files.version
    }

    /// A Tiled map, or the first level of a Tiled world or an LDtk project. It is loaded once, and follows its files as they are saved.
    pub fn level(&self, path: impl AsRef<Path>) -> Result<Level> {
        self.files.assets.level(path).inspect(|level| level.report_to(&self.log))
    }

    /// The level of that name in a Tiled world or an LDtk project.
    pub fn level_in(&self, path: impl AsRef<Path>, name: &str) -> Result<Level> {
        self.files.assets.level_in(path, name).inspect(|level| level.report_to(&self.log))
    }

    /// Says what to spawn for each of a level's objects that has that type. It replaces an earlier one.
    ///
    /// What `spawn` spawns gets the tag `level`, and its layer's parallax, and its z-index counts from its layer's.
    pub fn set_factory(
        &mut self,
        kind: &str,
        spawn: impl Fn(&mut World, &LevelObject) -> Result + Send + Sync + 'static,
    ) {
        self.factories.set(kind, Arc::new(spawn));
    }

    /// Says what to spawn for the objects whose type has no factory, or whose name has none if they have no type.
    ///
    /// It does not get those that the conventions know: solids, ladders, lights, rooms and the player's start.
    pub fn set_default_factory(&mut self, spawn: impl Fn(&mut World, &LevelObject) -> Result + Send + Sync + 'static) {
        self.factories.default = Some(Arc::new(spawn));
    }

    /// Says what tiles are to bodies, in the levels entered from now on. Where it gives `None`, the conventions hold.
    pub fn set_tile_rule(&mut self, rule: impl Fn(&LevelLayer, &LevelTile) -> Option<Tile> + Send + Sync + 'static) {
        self.set_collision_rule(Arc::new(move |layer, item| match item {
            LayerItem::Tile(tile) => rule(layer, tile).map(Ruling::Tile),
            LayerItem::Object(_) => None,
        }));
    }

    pub(crate) fn set_collision_rule(&mut self, rule: CollisionRule) {
        self.level.next_rule = Some(rule);
    }

    /// Leaves the current level, and spawns another's layers and objects in its place.
    ///
    /// All objects with the tag `level` go, and so do the behaviours and bindings that the old level gave to others.
    /// Each view takes the level's bounds, rooms, background and ambient light, and cuts. It emits [`Event::LevelEntered`].
    /// It fails with all that factories failed with.
    pub fn enter(&mut self, level: &Level) -> Result {
        level::enter(self, level)
    }

    /// The level that it last entered, in its latest version.
    pub fn current_level(&self) -> Option<&Level> {
        self.level.level.as_ref()
    }

    /// The object that shows the current level's tile or image layer of that name. It has the tag `layer`.
    #[track_caller]
    pub fn layer(&self, name: &str) -> Result<Id> {
        Ok(self.level.find_layer(name).map_err(Diagnostic::at_caller())?)
    }

    /// Ranges of the list of objects, from the back to the front. Together they hold each object once.
    pub(crate) fn drawing_order(&self) -> impl Iterator<Item = Range<usize>> {
        self.level.order.ranges().iter().map(|serials| self.objects.indexes_of(serials.clone()))
    }

    /// Plays a sound once, by emitting an [`Event::Sound`].
    ///
    /// A file that is missing or broken gives a [diagnostic](Self::diagnostics), with or without a window.
    pub fn play_sound(&mut self, sound: impl Into<Sound>) {
        let sound = self.preloaded(sound.into());
        self.emit(Event::Sound(sound));
    }

    /// Plays a sound whenever a frame event or a game event of that name is delivered, in the same step.
    ///
    /// An event may have several sounds. Giving it the same file again replaces that one's volume and pitch.
    #[track_caller]
    pub fn sound_on(&mut self, event: &str, sound: impl Into<Sound>) {
        self.log.vocabulary().ask(NameKind::Event, event, Location::caller());
        let sound = self.preloaded(sound.into());
        self.soundtrack.set_cue(event, sound);
    }

    /// Loops a sound as the music, with a short cross-fade from any other.
    ///
    /// If that file is the music already, it plays on from where it is, at this volume and pitch.
    pub fn play_music(&mut self, music: impl Into<Sound>) {
        self.soundtrack.music = Some(self.preloaded(music.into()));
    }

    /// Fades the music out.
    pub fn stop_music(&mut self) {
        self.soundtrack.music = None;
    }

    /// The name of the music. It is part of the world, so a snapshot brings its own back.
    pub fn music(&self) -> Option<&str> {
        self.soundtrack.music.as_ref().map(Sound::name)
    }

    /// The latest version of a sound's file. If that does not load, this reports why and returns `None`.
    pub(crate) fn clip(&self, sound: &Sound) -> Option<Arc<Clip>> {
        self.log.ok_or_report(self.files.assets.clip(&sound.name))
    }

    /// Loads a sound's file now, so that a problem with it is reported with or without a window.
    fn preloaded(&self, sound: Sound) -> Sound {
        self.clip(&sound);
        sound
    }
}
