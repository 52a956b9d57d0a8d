//! Rules that hold across the whole engine, whichever features a game combines. Ticks are 60 Hz and tiles 8 px, unless
//! a test says otherwise.

mod clones;
mod despawning;
mod drawn_together;
mod jumps;
mod lookups;
mod names;
mod pauses;
mod precision;
mod queries;

use kineo::prelude::*;
use kineo::{DrawList, Picture};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step(&Tick::hz(60)));
}

fn spawn(world: &mut World, x: f32, y: f32, body: Body) -> Id {
    world.spawn(GameObject2D::empty().at(x, y).with_body(body))
}

/// Rows of twenty like tiles, one for each letter.
fn rows(letters: &str) -> GameObject2D {
    let text: String = letters.chars().map(|letter| letter.to_string().repeat(20) + "\n").collect();
    GameObject2D::tiles(TileGrid::from_text(8, &text).unwrap())
}

fn count(world: &mut World) {
    *world.data_mut::<u32>().unwrap() += 1;
}

/// The number that `count` has reached.
fn counted(world: &World) -> u32 {
    *world.data().unwrap()
}

fn counting_world() -> World {
    let mut world = World::new(320, 180);
    world.set_data(0_u32);
    world
}

fn trigger(world: &mut World, x: f32, y: f32) -> Id {
    spawn(world, x, y, Body::new(8.0, 8.0).reporting())
}

fn png(width: u32, height: u32, paint: impl FnMut(u32, u32) -> Color) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    Picture::from_fn(width, height, paint).save(folder.path().join("a.png")).unwrap();
    std::fs::read(folder.path().join("a.png")).unwrap()
}

/// A world whose sheet `art` is a red image of that size, with that descriptor.
fn with_art(view: [u32; 2], [width, height]: [u32; 2], descriptor: &str) -> (World, SpriteSheet) {
    let assets = Assets::in_memory().with_file("sprites/art.png", png(width, height, |_, _| RED));
    let assets = assets.with_file("sprites/art.json", descriptor.as_bytes().to_vec());
    let world = World::new(view[0], view[1]).with_assets(assets);
    let sheet = world.sheet("art").unwrap();
    (world, sheet)
}

/// The left, top, right and bottom of the pixels of one colour; the last two are one past them.
fn extent(picture: &Picture, color: Color) -> Option<[i32; 4]> {
    let all = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    let found =
        all.filter(|&(x, y)| picture.pixel(x, y) == color).map(|(x, y)| [x, y, x + 1, y + 1].map(|it| it as i32));
    found.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// What is drawn `blend` of the way through the last step, with `scale` pixels to a game pixel.
fn drawn(world: &World, blend: f32, scale: u32) -> Picture {
    let mut list = DrawList::new();
    list.build(world, blend);
    list.to_enlarged_picture(scale)
}

/// A map of 8-pixel cells, 8 by 4, whose tiles 1 to 3 come from `tiles.png`.
fn map(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="8" height="4" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="3" columns="3">
        <image source="tiles.png" width="24" height="8"/>
        <tile id="2"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
        </tileset>{layers}</map>"#
    )
}

/// A red tile, a green one, and one that the map animates between those.
fn tiles() -> Vec<u8> {
    png(24, 8, |x, _| [RED, GREEN, BLUE][x as usize / 8])
}

fn with_maps(view: [u32; 2], maps: &[(&str, &str)]) -> World {
    let add = |assets: Assets, (name, layers): &(&str, &str)| assets.with_file(name, map(layers).into_bytes());
    let assets = maps.iter().fold(Assets::in_memory().with_file("tiles.png", tiles()), add);
    World::new(view[0], view[1]).with_assets(assets)
}
