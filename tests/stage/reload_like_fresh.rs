//! Random edits to a level that a game is playing, against a fresh start with the edited files.

use std::fs;

use kineo::Picture;
use kineo::prelude::*;

use crate::fixtures::{encode, ink};
use crate::maps::{enter, layer, map, objects};
use crate::{rest, run};

const COLUMNS: usize = 4;
const ROWS: usize = 3;
const TILES: [char; 5] = ['.', '.', 'a', 'b', 'c'];

#[derive(Clone, Debug)]
struct Thing {
    id: u32,
    /// `lamp` has a factory, `platform` is solid, and with none it is scenery.
    kind: &'static str,
    gid: u32,
    x: u32,
    y: u32,
}

#[derive(Clone, Debug)]
enum Layer {
    Tiles(&'static str, Vec<char>),
    Things(Vec<Thing>),
}

/// What a game can do to a level. It stands until the designer edits that same cell or object.
#[derive(Clone, Debug)]
enum Deed {
    SetTile { layer: &'static str, cell: usize, tile: Option<u32> },
    Take(u32),
    Move(u32, Vec2),
    Tint(&'static str, Color),
}

#[derive(Debug)]
struct Design {
    layers: Vec<Layer>,
    /// The colour of the tileset's first tile.
    paint: u8,
    background: Option<u32>,
    fps: u32,
    next_id: u32,
    deeds: Vec<Deed>,
}

impl Design {
    fn new(random: &mut fastrand::Rng) -> Self {
        let mut tiles = |name| Layer::Tiles(name, (0..COLUMNS * ROWS).map(|_| TILES[random.usize(..5)]).collect());
        let layers = vec![tiles("ground"), Layer::Things(vec![]), tiles("leaves"), Layer::Things(vec![])];
        let mut design = Self { layers, paint: b'a', background: Some(0x102030), fps: 10, next_id: 2, deeds: vec![] };
        (0..8).for_each(|_| design.add_thing(random));
        design
    }

    fn some_things(&mut self, random: &mut fastrand::Rng) -> &mut Vec<Thing> {
        let mut all = self.layers.iter_mut().filter_map(|it| if let Layer::Things(it) = it { Some(it) } else { None });
        all.nth(random.usize(..2)).unwrap()
    }

    fn cells(&mut self, wanted: &str) -> &mut Vec<char> {
        let mut found = self.layers.iter_mut().filter_map(|layer| match layer {
            Layer::Tiles(name, cells) if *name == wanted => Some(cells),
            _ => None,
        });
        found.next().unwrap()
    }

    fn add_thing(&mut self, random: &mut fastrand::Rng) {
        let kind = ["lamp", "lamp", "", "platform"][random.usize(..4)];
        let thing = Thing { id: self.next_id, kind, gid: random.u32(1..9), x: random.u32(..20), y: random.u32(8..20) };
        self.next_id += 1;
        let things = self.some_things(random);
        things.insert(random.usize(..=things.len()), thing);
    }

    fn forget_deeds_to(&mut self, id: u32) {
        self.deeds.retain(|deed| !matches!(deed, Deed::Take(it) | Deed::Move(it, _) if *it == id));
    }

    fn edit(&mut self, random: &mut fastrand::Rng) {
        match random.u8(..10) {
            0 => self.add_thing(random),
            choice @ 1..=4 => {
                let things = self.some_things(random);
                if things.is_empty() {
                    return;
                }
                let mut thing = things.remove(random.usize(..things.len()));
                // Deleted, moved, or only put in front of or behind others.
                if choice <= 2 {
                    thing.x += 1;
                    self.forget_deeds_to(thing.id);
                }
                if choice >= 2 {
                    let things = self.some_things(random);
                    things.insert(random.usize(..=things.len()), thing);
                }
            }
            5 => {
                let (name, at) = (["ground", "leaves"][random.usize(..2)], random.usize(..COLUMNS * ROWS));
                // No later edit in the same save can undo this.
                let cell = &mut self.cells(name)[at];
                *cell = if *cell == '.' { 'a' } else { char::from(*cell as u8 % 8 + b'a') };
                self.deeds
                    .retain(|it| !matches!(it, Deed::SetTile { layer, cell, .. } if (*layer, *cell) == (name, at)));
            }
            6 => self.paint += 1,
            7 => self.background = random.bool().then(|| random.u32(..1 << 24)),
            8 => self.fps = random.u32(5..30),
            _ => {
                let layer = self.layers.remove(random.usize(..self.layers.len()));
                self.layers.insert(random.usize(..=self.layers.len()), layer);
            }
        }
    }

    fn choose_deed(&mut self, random: &mut fastrand::Rng) -> Option<Deed> {
        let layer = ["ground", "leaves"][random.usize(..2)];
        let things = self.some_things(random);
        let id = random.choice(things.iter()).map(|thing| thing.id);
        Some(match random.u8(..6) {
            0 => Deed::Take(id?),
            1 => Deed::Move(id?, vec2(random.u8(..24).into(), random.u8(..24).into())),
            2 => Deed::Tint(layer, Color::rgb(255, random.u8(..), 255)),
            _ => Deed::SetTile {
                layer,
                cell: random.usize(..COLUMNS * ROWS),
                tile: random.bool().then(|| random.u32(..8)),
            },
        })
    }

    fn save(&self, folder: &std::path::Path) {
        let mut has_player = false;
        let layers = self.layers.iter().map(|it| match it {
            Layer::Tiles(name, cells) => layer(name, &Vec::from_iter(cells.chunks(COLUMNS).map(String::from_iter)).join(" "), ""),
            Layer::Things(things) => {
                let player = if std::mem::replace(&mut has_player, true) { "" } else { r#"<object id="1" name="player"/>"# };
                let things = things.iter().map(|Thing { id, kind, gid, x, y }| {
                    format!(r#"<object id="{id}" name="{id}" type="{kind}" gid="{gid}" x="{x}" y="{y}" width="8" height="8"/>"#)
                });
                objects("things", &(things.collect::<String>() + player))
            }
        });
        let text = map((COLUMNS as u32, ROWS as u32), "", &Vec::from_iter(layers));
        let color = self.background.map_or(String::new(), |it| format!(r##" backgroundcolor="#{it:06x}""##));
        fs::write(folder.join("a.tmx"), text.replace("<map", &format!("<map{color}"))).unwrap();
        let art = Picture::from_fn(64, 8, |x, _| ink(char::from(self.paint + x as u8 / 8)));
        fs::write(folder.join("tiles.png"), encode(&art, image::ImageFormat::Png)).unwrap();
        let sheet = r#"{"image": "../tiles.png", "grid": {"width": 8, "height": 4}, "animations": [{"name": "idle", "frames": [5, 6, 7], "fps": "#;
        fs::create_dir_all(folder.join("sprites")).unwrap();
        fs::write(folder.join("sprites/hero.json"), format!("{sheet}{}}}]}}", self.fps)).unwrap();
    }
}

/// A game with an object from before the level, and a hero from after it, in the depth of the player's layer.
fn start(folder: &std::path::Path) -> World {
    let mut world = World::new(32, 24).with_assets(Assets::in_folder(folder));
    world.set_factory("lamp", |world, placed| {
        let lamp = world.spawn(placed.to_object());
        let glow = world.spawn(GameObject2D::rectangle(3.0, 3.0).named(&format!("glow of {}", placed.id)));
        world.join(glow, lamp)
    });
    world.spawn(GameObject2D::rectangle(20.0, 6.0).at(14.0, 10.0).tinted(Color::BLACK).named("sign"));
    enter(&mut world, "a.tmx");
    world.spawn(GameObject2D::new(world.sheet("hero").unwrap()).at(12.0, 12.0).named("hero"));
    world
}

fn perform(world: &mut World, deed: &Deed) {
    match *deed {
        Deed::SetTile { layer, cell, tile } => {
            let tile = tile.map(|id| world.current_level().unwrap().tile("set", id).unwrap());
            let layer = world.layer(layer).unwrap();
            world[layer].set_tile((cell % COLUMNS) as i32, (cell / COLUMNS) as i32, tile.as_ref());
        }
        Deed::Tint(layer, color) => {
            let layer = world.layer(layer).unwrap();
            world[layer].tint = color;
        }
        Deed::Take(id) | Deed::Move(id, _) => match (world.find(&id.to_string()), deed) {
            (Some(id), &Deed::Move(_, place)) => world[id].teleport(place),
            (Some(id), _) => world.despawn(id),
            (None, _) => {}
        },
    }
}

/// What a player could tell two worlds apart by.
fn observe(world: &World) -> (Vec<String>, Vec<Option<f32>>, Picture) {
    let describe = |it: &GameObject2D| format!("{} {} {} {:?}", it.name(), it.position, it.z_index, it.tint);
    let mut all: Vec<_> = world.objects().map(describe).collect();
    all.sort();
    (all, [4.0, 12.0, 20.0, 28.0].map(|x| rest(world, x)).into(), world.screenshot())
}

#[test]
fn a_reload_equals_a_fresh_start_in_which_the_game_does_the_same() {
    for seed in 0..16 {
        let (random, folder) = (&mut fastrand::Rng::with_seed(seed), tempfile::tempdir().unwrap());
        let mut design = Design::new(random);
        design.save(folder.path());
        let mut world = start(folder.path());
        for round in 0..6 {
            for deed in Vec::from_iter((0..3).filter_map(|_| design.choose_deed(random))) {
                perform(&mut world, &deed);
                design.deeds.push(deed);
            }
            run(&mut world, 3);
            (0..random.u8(1..5)).for_each(|_| design.edit(random));
            design.save(folder.path());
            world.reload();
            run(&mut world, 1);

            let mut fresh = start(folder.path());
            design.deeds.iter().for_each(|deed| perform(&mut fresh, deed));
            run(&mut fresh, world.ticks() as u32);
            let (seen, wanted) = (observe(&world), observe(&fresh));
            assert_eq!((&seen.0, &seen.1), (&wanted.0, &wanted.1), "seed {seed}, round {round}: {design:?}");
            assert!(seen.2 == wanted.2, "the pictures differ with seed {seed}, round {round}: {design:?}");
            assert_eq!(world.diagnostics(), []);
        }
    }
}
