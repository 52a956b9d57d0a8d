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
fn hiding_or_shifting_a_layer_does_not_bring_back_what_was_taken() {
    let level = version("aa..", 4, &[(2, 1), (3, 2), (4, 3)]);
    for (attribute, x) in [(r#"visible="0""#, 2.0), (r#"offsetx="4.3""#, 6.3)] {
        let mut game = Game::new();
        game.world.despawn(game.world.find("2").unwrap());
        run(&mut game.world, 1);
        for (text, x) in
            [(level.replace("<objectgroup", &format!("<objectgroup {attribute}")), x), (level.clone(), 2.0)]
        {
            assert_eq!(game.save("a.tmx", text), 1);
            let world = &game.world;
            assert_eq!(Vec::from_iter(world.tagged("coin").iter().map(|&id| world[id].name())), ["3", "4"]);
            assert_eq!(world[world.find("3").unwrap()].position.x, x);
        }
    }
}

#[test]
fn a_renamed_layer_is_the_same_object_with_the_tiles_that_the_game_changed() {
    let mut game = Game::new();
    let level = version("aa..", 4, &[]).replace("<layer", r#"<layer id="9""#);
    game.save("a.tmx", &level);
    let ground = game.world.layer("ground").unwrap();
    game.world[ground].set_tile(0, 0, None);
    game.save("a.tmx", level.replace("ground", "the terrain"));
    assert_eq!((game.world.layer("the terrain").ok(), game.world[ground].name()), (Some(ground), "the terrain"));
    assert_eq!((game.world[ground].tile(0, 0).is_some(), game.world[ground].tile(1, 0).is_some()), (false, true));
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

#[test]
fn what_is_joined_to_a_layer_still_goes_with_it_after_a_save() {
    let mut game = Game::new();
    let (ground, torch) = (game.world.layer("ground").unwrap(), game.world.spawn(GameObject2D::empty()));
    game.world.join(torch, ground).unwrap();
    assert_eq!(game.save("a.tmx", version("aaa.", 4, &[])), 1);
    game.world.despawn(ground);
    game.world.step(&Tick::hz(60));
    assert!(game.world.get(torch).is_none());
}

/// A map with a ground of `aa..`, and those objects.
fn with_things(things: &str) -> String {
    map((4, 1), "", &[layer("ground", "aa..", ""), objects("things", things)])
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

#[test]
fn scenery_stays_behind_the_hero_whether_or_not_it_is_edited() {
    let bush = |id: u32, gid: u32| format!(r#"<object id="{id}" gid="{gid}" x="16" y="8" width="8" height="8"/>"#);
    let mut game = Game::new();
    game.save("a.tmx", with_things(&bush(7, 2)));
    game.world.spawn(GameObject2D::rectangle(4.0, 6.0).at(20.0, 8.0).tinted(fixtures::ink('h')));
    for things in [bush(7, 2) + r#"<object id="9"/>"#, bush(7, 3), bush(7, 3) + &bush(8, 4)] {
        assert_eq!((game.save("a.tmx", with_things(&things)), cells(&game.world)), (1, "aah.".into()));
    }
}

#[test]
fn changed_tiles_stay_unless_the_designer_changes_the_same_cell() {
    let mut game = Game::new();
    let (ground, brick) =
        (game.world.layer("ground").unwrap(), game.world.current_level().unwrap().tile("set", 4).unwrap());
    game.world[ground].set_tile(0, 0, None);
    game.world[ground].set_tile(1, 0, None);
    game.world[ground].set_tile(2, 0, Some(&brick));
    game.save("a.tmx", version("ab..", 4, &[]));
    let world = &game.world;
    assert_eq!((cells(world), rest(world, 4.0), rest(world, 20.0)), (".be.".into(), None, Some(0.0)));

    game.save("tiles.png", fixtures::png(&vec!["z".repeat(64); 8].join(" ")));
    game.world[ground].set_tile(3, 0, Some(&brick));
    assert_eq!(cells(&game.world), ".zzz");
}

#[test]
fn a_layer_that_the_game_removed_comes_back_only_when_it_is_edited() {
    let mut game = Game::new();
    game.world.despawn(game.world.layer("ground").unwrap());
    run(&mut game.world, 1);
    game.save("a.tmx", version("aa..", 4, &[]));
    assert_eq!(cells(&game.world), "....");
    game.save("a.tmx", version("ab..", 4, &[]));
    assert_eq!(cells(&game.world), "ab..");
}

#[test]
fn an_edited_object_keeps_what_the_game_gave_it_and_gets_nothing_twice() {
    let lift = |x: u32| with_things(&format!(r#"<object id="7" name="lift" type="lift" x="{x}" y="0"/>"#));
    let mut game = Game::new();
    game.world.define(Id::WORLD, "runs", 0.0).unwrap();
    game.world.set_factory("lift", |world, placed| {
        let lift = world.spawn(placed.to_object());
        world.attach(Id::WORLD, Action::by("runs", 600.0, 10.0));
        let grow_a_part = Action::call(|me, world| {
            let part = world.spawn(GameObject2D::empty().tagged("part"));
            world.join(part, me).unwrap();
            world.each_step(me, |me, world, _| world[me].position.y += 1.0);
        });
        world.attach(lift, grow_a_part.after(0.02));
        Ok(())
    });
    game.save("a.tmx", lift(0));
    let world = &mut game.world;
    let (id, torch, shadow) =
        (world.find("lift").unwrap(), world.spawn(GameObject2D::empty()), world.spawn(GameObject2D::empty()));
    world[id].set_data(2.0_f32);
    world.each_step(id, |me, world, _| world[me].position.x += *world[me].data::<f32>().unwrap());
    world.join(torch, id).unwrap();
    world.bind(shadow, "x", "lift.x + 1").unwrap();
    run(world, 5);

    game.save("a.tmx", lift(100));
    let world = &mut game.world;
    run(world, 5);
    // The part comes in the second step, and what moves it down runs from the third.
    assert_eq!([id, torch].map(|it| world[it].position), [vec2(110.0, 3.0); 2]);
    assert_eq!((world[shadow].position.x, world.tagged("part").len()), (111.0, 1));
    assert_eq!(world.attr(Id::WORLD, "runs").unwrap().get(world).unwrap().round(), 10.0);

    game.save("a.tmx", with_things(""));
    run(&mut game.world, 1);
    assert_eq!(
        (game.world[torch].position.x, game.world.find("lift"), game.world.tagged("part")),
        (110.0, None, vec![])
    );
}

#[test]
fn a_formula_follows_the_editor_unless_the_game_has_ended_it() {
    let things = |reach: &str, other: u32| {
        let moving = |id| {
            format!(r#"<object id="{id}" name="p{id}" x="8" y="0">{}</object>"#, property("offset_x", "string", reach))
        };
        with_things(&format!(r#"{}{}<object id="9" x="{other}"/>"#, moving(7), moving(8)))
    };
    let mut game = Game::new();
    let places = |world: &mut World| {
        run(world, 1);
        ["p7", "p8"].map(|name| world[world.find(name).unwrap()].position.x)
    };
    game.save("a.tmx", things("1 + 1", 0));
    let stopped = game.world.find("p8").unwrap();
    game.world.unbind(stopped, "x").unwrap();
    game.world[stopped].position.x = 50.0;
    for other in [1, 2] {
        game.save("a.tmx", things("1 + 1", other));
        assert_eq!(places(&mut game.world), [10.0, 50.0]);
    }
    game.save("a.tmx", things("1 + 2", 2));
    assert_eq!(places(&mut game.world), [11.0, 11.0]);
}

#[test]
fn an_object_is_spawned_again_when_one_that_it_refers_to_is_edited() {
    let things = |x: u32| {
        let target = property("target", "object", "8");
        with_things(&format!(r#"<object id="7" name="guard" type="guard">{target}</object><object id="8" x="{x}"/>"#))
    };
    let mut game = Game::new();
    game.world.set_factory("guard", |world, placed| {
        let target = world.current_level().unwrap().object(placed.properties.text("target").unwrap()).unwrap().feet();
        world.spawn(placed.to_object().moving(target.x, 0.0));
        Ok(())
    });
    for x in [5, 6] {
        game.save("a.tmx", things(x));
        assert_eq!(game.world[game.world.find("guard").unwrap()].velocity.x, x as f32);
    }
}

#[test]
fn an_object_whose_sheet_is_missing_appears_once_the_sheet_does() {
    let mut game = Game::new();
    game.world.set_factory("bat", |world, _| Ok(_ = world.spawn(GameObject2D::new(world.sheet("bat")?).named("bat"))));
    game.save("a.tmx", with_things(r#"<object id="7" type="bat"/>"#));
    assert!(game.world.find("bat").is_none() && !game.world.diagnostics().is_empty());
    fs::create_dir(game.folder.path().join("sprites")).unwrap();
    game.save("sprites/bat.png", fixtures::png("a"));
    assert!(game.world.find("bat").is_some());
}

#[test]
fn a_level_that_vanishes_and_returns_changes_nothing() {
    let mut game = Game::new();
    game.world.despawn(game.world.find("2").unwrap());
    run(&mut game.world, 1);
    let (path, before) = (game.folder.path().join("a.tmx"), game.world.state_hash());
    let text = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();
    assert_eq!((game.world.reload(), game.world.assets().failures().len()), (0, 1));
    assert_eq!(
        (game.save("a.tmx", text), game.world.assets().failures().len(), game.world.state_hash()),
        (0, 0, before)
    );
}

#[test]
fn a_rewind_past_a_reload_keeps_the_past_and_the_new_level() {
    let mut game = Game::new();
    let (hero, coin, mut timeline) =
        (game.world.find("hero").unwrap(), game.world.find("2").unwrap(), kineo::Timeline::new());
    game.world.attach(coin, Action::despawn().after(0.05));
    let mut heights = vec![0.0];
    for tick in 1..=20 {
        timeline.step(&mut game.world, &Tick::hz(60));
        heights.push(game.world[hero].position.y);
        if tick == 10 {
            // The ground goes from under the hero.
            game.save("a.tmx", version("..bb", 4, &[(2, 1), (5, 7)]));
        }
    }
    assert!(heights[10] == 0.0 && heights[15] > 0.0);
    for (tick, coins) in [(15, 1), (8, 1), (1, 2)] {
        timeline.rewind_to(&mut game.world, tick);
        let world = &game.world;
        assert_eq!((world[hero].position.y, cells(world)), (heights[tick as usize], "..bb".into()), "tick {tick}");
        assert_eq!(world.tagged("coin").len(), coins, "tick {tick}");
    }
}

#[test]
fn a_save_that_changes_the_level_is_announced_once_and_the_event_is_in_the_hash() {
    let mut game = Game::new();
    run(&mut game.world, 1);
    let events_after = |game: &mut Game, text: String| {
        let before = game.world.state_hash();
        game.save("a.tmx", text);
        let has_changed = game.world.state_hash() != before;
        run(&mut game.world, 1);
        (has_changed, game.world.events().to_vec())
    };
    let same = version("aa..", 4, &[(2, 1), (3, 2), (4, 3)]);
    assert_eq!(events_after(&mut game, same.clone()), (false, vec![]));
    assert_eq!(events_after(&mut game, same + "\n"), (true, vec![Event::LevelReloaded("a".into())]));
    assert_eq!(events_after(&mut game, "<map".into()), (false, vec![]));
}
