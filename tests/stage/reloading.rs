//! Saving a level while a game is in it.

use std::fs;

use kineo::prelude::*;

use crate::maps::{cells, enter, layer, map, objects, tiles_png};
use crate::{fixtures, rest, run};

struct Game {
    folder: tempfile::TempDir,
    world: World,
}

/// A map with those tiles, the player at that x, and coins with those ids and xs.
fn version(tiles: &str, player: u32, coins: &[(u32, u32)]) -> String {
    let coins = coins.iter().map(|(id, x)| format!(r#"<object id="{id}" name="{id}" type="coin" x="{x}" y="0"/>"#));
    let things = format!(r#"<object id="1" type="player" x="{player}" y="0"/>{}"#, coins.collect::<String>());
    map((tiles.len() as u32, 1), "", &[layer("ground", tiles, ""), objects("things", &things)])
}

impl Game {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("tiles.png"), tiles_png()).unwrap();
        fs::write(folder.path().join("a.tmx"), version("aa..", 4, &[(2, 1), (3, 2), (4, 3)])).unwrap();
        let mut world = World::new(32, 8).with_assets(Assets::in_folder(folder.path()));
        world.view.background = Color::CLEAR;
        world.set_factory("coin", |world, it| Ok(_ = world.spawn(it.to_object().tagged("coin"))));
        world.set_factory("player", |world, it| {
            Ok(_ = world.spawn(it.to_object().named("hero").with_body(Body::new(2.0, 2.0))))
        });
        enter(&mut world, "a.tmx");
        Self { folder, world }
    }

    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> usize {
        fs::write(self.folder.path().join(name), bytes).unwrap();
        self.world.reload()
    }
}

#[test]
fn the_player_stays_where_they_stand_and_only_edited_objects_are_spawned_again() {
    let mut game = Game::new();
    let [hero, taken, moved] = ["hero", "2", "3"].map(|name| game.world.find(name).unwrap());
    let ground = game.world.layer("ground").unwrap();
    game.world[hero].position.x = 12.0;
    game.world.despawn(taken);
    run(&mut game.world, 5);

    assert_eq!(game.save("a.tmx", version(".bb..", 30, &[(2, 1), (3, 9), (5, 7)])), 1);
    let world = &mut game.world;
    run(world, 5);
    assert_eq!((world[hero].position, world[hero].body().unwrap().ground()), (vec2(12.0, 0.0), Some(ground)));
    let coins: Vec<_> = world.tagged("coin").iter().map(|&id| (world[id].name(), world[id].position.x)).collect();
    assert_eq!(coins, [("3", 9.0), ("5", 7.0)]);
    assert!(world.get(moved).is_none());
    assert_eq!((cells(world), rest(world, 4.0), rest(world, 20.0)), (".bb.".into(), None, Some(0.0)));
    assert_eq!(world.view.limits.unwrap().width, 40.0);
}

#[test]
fn a_broken_save_leaves_the_level_until_it_is_mended() {
    let mut game = Game::new();
    let whole = version("cc..", 4, &[]);
    assert_eq!(game.save("a.tmx", &whole[..whole.len() / 2]), 0);
    assert_eq!((cells(&game.world), game.world.assets().failures().len()), ("aa..".into(), 1));
    assert_eq!(game.save("a.tmx", &whole), 1);
    assert_eq!((cells(&game.world), game.world.assets().failures().len()), ("cc..".into(), 0));
}

#[test]
fn a_saved_tileset_shows_and_an_old_handle_or_snapshot_gets_the_new_level() {
    let mut game = Game::new();
    let (old, mut snapshot) = (game.world.level("a.tmx").unwrap(), game.world.clone());
    assert_eq!(game.save("tiles.png", fixtures::png(&vec!["z".repeat(64); 8].join(" "))), 1);
    assert_eq!(cells(&game.world), "zz..");
    game.world.enter(&old).unwrap();
    assert_eq!((cells(&game.world), cells(&snapshot)), ("zz..".into(), "aa..".into()));
    assert_eq!((snapshot.reload(), cells(&snapshot)), (1, "zz..".into()));
}
