//! Fonts, text, languages, menus and dialogue, all with no window.

#[path = "../support/exercise_text.rs"]
mod exercise_text;
#[path = "../support/fixtures.rs"]
mod fixtures;

mod bitmap_fonts;
mod capture;
mod conversations;
mod dialogue_box;
mod languages;
mod layout;
mod markup;
mod menus;
mod mutations;
mod outline_fonts;
mod panels;
mod pointer;
mod screens;
mod yarn_errors;

use std::fs;

use kineo::prelude::*;
use kineo::{Diagnostic, Picture};

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn world_with(files: &[(&str, &[u8])]) -> World {
    World::new(320, 180).with_assets(fixtures::assets(files))
}

/// A world whose files are in a folder, so that they can be saved again.
struct Live {
    folder: tempfile::TempDir,
    world: World,
}

impl Live {
    fn new(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut live = Self { world: World::new(320, 180).with_assets(Assets::in_folder(folder.path())), folder };
        for (path, bytes) in files {
            live.save(path, bytes);
        }
        live
    }

    fn save(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self.world.reload();
    }
}

/// An object whose pivot is at its top left, on a clear picture of its own size.
fn picture_of(object: GameObject2D) -> Picture {
    let size = object.size().max(Vec2::ONE);
    let mut world = World::new(size.x as u32, size.y as u32);
    world.view.background = Color::CLEAR;
    world.spawn(object);
    world.screenshot()
}

/// Rows of `#` for opaque, `.` for clear and `+` for anything between.
fn ink(picture: &Picture) -> String {
    let sign = |color: &Color| ['.', '+', '#'][usize::from(color.a > 0) + usize::from(color.a == 255)];
    Vec::from_iter(picture.pixels().chunks(picture.width() as usize).map(|row| String::from_iter(row.iter().map(sign))))
        .join(" ")
}

fn problems(world: &World) -> Vec<String> {
    world.diagnostics().iter().map(Diagnostic::summary).collect()
}

fn step(world: &mut World) {
    world.step(&Tick::hz(60));
}

/// Taps each key, in a step of its own.
fn press(world: &mut World, keys: &[Key]) {
    for &key in keys {
        world.step(&Tick::hz(60).tapping_button(key));
    }
}

/// Whether an object and all that it is a part of are visible.
fn is_shown(world: &World, object: &GameObject2D) -> bool {
    std::iter::successors(Some(object), |it| world.get(it.joint()?.parent())).all(|it| it.visible)
}

/// The words that show, in the order that their objects were spawned.
fn words(world: &World) -> Vec<&str> {
    let shown = world.objects().filter(|object| is_shown(world, object));
    shown.filter_map(GameObject2D::shown_text).filter(|words| !words.is_empty()).collect()
}

/// The words that were last spawned in the colour of the focus.
fn focused(world: &World) -> &str {
    let is_focused = |object: &&GameObject2D| object.tint == Color::hex(0xffd95a) && object.scale == Vec2::ONE;
    let mut shown = world.objects().filter(is_focused).filter(|it| is_shown(world, it)).collect::<Vec<_>>();
    // A choice or a rebinding row has its value in that colour too, after its own words.
    let group = shown.last().and_then(|last| last.joint()).map(|joint| joint.parent());
    shown.retain(|object| object.joint().map(|joint| joint.parent()) == group);
    shown.first().and_then(|object| object.shown_text()).unwrap_or("")
}

/// The middle of those words on the screen.
fn place_of(world: &World, words: &str) -> Vec2 {
    let object = world.objects().filter(|object| object.shown_text() == Some(words)).last().unwrap();
    object.position + object.size() / 2.0
}

fn sounds(world: &World) -> Vec<String> {
    let name = |event: &Event| if let Event::Sound(sound) = event { Some(sound.name().to_owned()) } else { None };
    world.events().iter().filter_map(name).collect()
}
