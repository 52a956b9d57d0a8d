//! Plays the game with no window. Each test brings what it needs to the player, so the level is free to change.

use kineo::prelude::*;

/// A new game, and its player standing at the start.
fn start() -> (World, Id) {
    let mut world = World::new(game::WIDTH, game::HEIGHT);
    game::set_up(&mut world).unwrap();
    world.play_inputs("30 -").unwrap();
    let player = world.find("player").unwrap();
    (world, player)
}

/// Puts the first object with that tag just in front of the player.
fn bring(world: &mut World, tag: &str, player: Id) -> Id {
    let (object, place) = (world.tagged(tag)[0], world[player].position + vec2(22.0, -1.0));
    world[object].teleport(place);
    object
}

#[test]
fn running_into_a_coin_picks_it_up() {
    let (mut world, player) = start();
    let coin = bring(&mut world, "coin", player);
    world.play_inputs("60 right").unwrap();
    assert!(world.get(coin).is_none());
}

#[test]
fn the_sword_ends_an_enemy_and_then_the_player_rests() {
    let (mut world, player) = start();
    let enemy = bring(&mut world, "enemy", player);
    world.play_inputs("1 attack; 90 -").unwrap();
    assert!(world.get(enemy).is_none());
    assert!(!world[player].state().eq_ignore_ascii_case("attack"));
}

#[test]
fn touching_an_enemy_sends_the_player_back() {
    let (mut world, player) = start();
    let (home, enemy) = (world[player].position, bring(&mut world, "enemy", player));
    let danger = world[enemy].position;
    world[player].teleport(danger);
    world.play_inputs("2 -").unwrap();
    assert_eq!(world[player].position.x, home.x);
}
