//! Small Tiled maps, written in a line each.
#![allow(dead_code, reason = "each test program uses its own part")]

use kineo::Picture;
use kineo::prelude::*;

use crate::fixtures::{self, ink};

/// Eight tiles of 8×8, each all one letter's colour, from `a` on.
pub fn tiles_png() -> Vec<u8> {
    fixtures::encode(&Picture::from_fn(64, 8, |x, _| ink(char::from(b'a' + x as u8 / 8))), image::ImageFormat::Png)
}

/// A tile layer from rows of letters, separated by spaces. `extra` is its properties.
pub fn layer(name: &str, rows: &str, extra: &str) -> String {
    let rows: Vec<_> = rows.split_whitespace().collect();
    let gids = rows.concat().bytes().map(|it| it.saturating_sub(b'a' - 1).to_string()).collect::<Vec<_>>().join(",");
    let (width, height) = (rows[0].len(), rows.len());
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}">{extra}<data encoding="csv">{gids}</data></layer>"#
    )
}

pub fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

pub fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

/// A map of that many tiles, with `tiles.png` as its tileset, of whose tiles `details` says more.
pub fn map((width, height): (u32, u32), details: &str, layers: &[String]) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="set" tilewidth="8" tileheight="8" tilecount="8" columns="8">
        <image source="tiles.png" width="64" height="8"/>{details}</tileset>{}</map>"#,
        layers.concat()
    )
}

/// A world of 32×8 with a clear background, in which `a.tmx`, `b.tmx` and so on are those maps.
pub fn world(maps: &[&str]) -> World {
    let assets = Assets::in_memory().with_file("tiles.png", tiles_png());
    let named = ('a'..).zip(maps);
    let assets = named.fold(assets, |assets, (name, map)| assets.with_file(format!("{name}.tmx"), Vec::from(*map)));
    let mut world = World::new(32, 8).with_assets(assets);
    world.view.background = Color::CLEAR;
    world
}

pub fn enter(world: &mut World, path: &str) -> Level {
    let level = world.level(path).unwrap();
    world.enter(&level).unwrap();
    level
}

/// A world that is in a map of 4×1 tiles.
pub fn entered(details: &str, layers: &[String]) -> World {
    let mut world = world(&[&map((4, 1), details, layers)]);
    enter(&mut world, "a.tmx");
    world
}

/// The letter that shows in the middle of each cell.
pub fn cells(world: &World) -> String {
    let picture = world.screenshot();
    let (columns, rows) = (picture.width() / 8, picture.height() / 8);
    fixtures::letters(&Picture::from_fn(columns, rows, |x, y| picture.pixel(x * 8 + 4, y * 8 + 4)))
}
