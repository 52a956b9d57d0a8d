//! The controller's settings file.

use std::fs;

use kineo::prelude::*;

use crate::fixtures::{assets, errors};
use crate::{assert_near, hero_on_floor, level, play, run, walker};

fn load(text: &str) -> (kineo::Result<PlatformerSettings>, Vec<String>) {
    let world = World::new(8, 8).with_assets(assets(&[("feel.json", text.as_bytes())]));
    let settings = world.settings::<PlatformerSettings>("feel.json").map(|settings| (*settings.get()).clone());
    (settings, world.assets().warnings().iter().map(|warning| warning.summary()).collect())
}

#[test]
fn a_file_as_people_type_it_changes_only_the_keys_that_it_has() {
    let text = "\u{feff}// feel\r\n{\"Jump_Height\": \"40\", \"drop_through\": \"no\", \"wall_jump_limit\": 2, \"states\": {\"run\": \"trot\",},}";
    let mut expected = PlatformerSettings::default();
    (expected.jump_height, expected.drop_through, expected.wall_jump_limit) = (40.0, false, Some(2));
    expected.states.run = "trot".into();
    let (settings, warnings) = load(text);
    assert_eq!((settings.unwrap(), warnings), (expected, vec![]));
}

#[test]
fn a_mistyped_key_warns_with_the_nearest_one() {
    let warnings = load(r#"{"jump_hieght": 9}"#).1;
    assert_eq!(
        warnings,
        ["feel.json:1:2: the key `jump_hieght` is unknown here, and was ignored (did you mean `jump_height`?)"]
    );
}

#[test]
fn every_bad_value_is_named_at_its_line() {
    let found = errors(load("{\"dashes\": 1.5,\n\"run_speed\": -9,\n\"time_to_apex\": 0}").0);
    let starts = [
        "feel.json:1:12: `dashes` must be a whole",
        "feel.json:2:14: `run_speed` cannot be -9",
        "feel.json:3:17: `time_to_apex` cannot be 0",
    ];
    assert!(found.len() == 3 && found.iter().zip(starts).all(|(error, start)| error.starts_with(start)), "{found:?}");
    assert!(errors(load(r#"{"version": 2}"#).0)[0].contains("is version 2"));
}

#[test]
fn a_saved_file_changes_the_next_jump_and_a_broken_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| fs::write(folder.path().join("feel.json"), text).unwrap();
    save("{}");
    let mut world = level("###").0.with_assets(Assets::in_folder(folder.path()));
    let hero = walker(&mut world, 12.0, 0.0);
    world.attach(hero, Platformer::from_file(&world, "feel.json").unwrap());
    for (text, height, failures) in
        [("{}", 28.0, 0), (r#"{"jump_height": 50}"#, 50.0, 0), (r#"{"jump_hei"#, 50.0, 1), ("{}", 28.0, 0)]
    {
        save(text);
        world.reload();
        play(&mut world, "60 -, 21 jump");
        assert_near(-world[hero].position.y, height, 0.01);
        assert_eq!(world.assets().failures().len(), failures);
    }
    world[hero].data_mut::<PlatformerSettings>().unwrap().jump_height = 10.0;
    play(&mut world, "60 -, 21 jump");
    assert_near(-world[hero].position.y, 10.0, 0.01);
}

#[test]
fn the_settings_can_be_changed_as_soon_as_the_controller_is_attached() {
    let mut world = level("###").0;
    let hero = walker(&mut world, 12.0, 0.0);
    world.attach(hero, Platformer::default());
    world[hero].data_mut::<PlatformerSettings>().unwrap().jump_height = 10.0;
    play(&mut world, "21 jump");
    assert_near(-world[hero].position.y, 10.0, 0.01);
}

#[test]
fn a_wrong_state_name_is_blamed_on_the_file_and_the_state_is_guessed() {
    let mut world = level("######").0;
    let hero = GameObject2D::new(world.sheet("hero").unwrap()).at(12.0, 0.0).with_body(Body::new(8.0, 11.0));
    world = world.with_assets(assets(&[("feel.json", br#"{"states": {"run": "rnu"}}"#)]));
    let hero = world.spawn(hero);
    world.attach(hero, Platformer::from_file(&world, "feel.json").unwrap());
    play(&mut world, "9 right");
    let found: Vec<_> = world.diagnostics().iter().map(|it| it.summary()).collect();
    assert_eq!(found, ["feel.json: `states.run` is `rnu`, which is no state of the sheet (did you mean `run`?)"]);
    assert_eq!(world[hero].state(), "run");
}

#[test]
fn a_saved_settings_file_keeps_what_code_set_and_the_file_does_not_name() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("settings-set-in-code");
    std::fs::create_dir_all(&folder).unwrap();
    let save = |text: &str| std::fs::write(folder.join("hero.settings.json"), text).unwrap();
    save(r#"{ "run_speed": 80 }"#);
    let mut world = World::new(320, 180).with_assets(Assets::in_folder(&folder));
    let hero = hero_on_floor(&mut world);
    world.attach(hero, Platformer::from_file(&world, "hero.settings.json").unwrap());
    world[hero].data_mut::<PlatformerSettings>().unwrap().extra_jumps = 1;
    run(&mut world, 2);
    save(r#"{ "run_speed": 120 }"#);
    world.reload();
    run(&mut world, 2);
    let settings = world[hero].data::<PlatformerSettings>().unwrap();
    assert_eq!((settings.run_speed, settings.extra_jumps), (120.0, 1));
}

#[test]
fn a_save_replaces_what_code_set_only_where_it_gives_a_new_value() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| fs::write(folder.path().join("feel.json"), text).unwrap();
    save(r#"{"run_speed": 80, "dashes": 2, "jump_height": 30, "climb_speed": 9}"#);
    let mut world = World::new(8, 8).with_assets(Assets::in_folder(folder.path()));
    let hero = hero_on_floor(&mut world);
    world.attach(hero, Platformer::from_file(&world, "feel.json").unwrap());
    let own = world[hero].data_mut::<PlatformerSettings>().unwrap();
    own.run_speed = 150.0;
    own.dashes = 3;
    own.jump_height = 60.0;
    own.takes_input = false;
    save(r#"{"run_speed": 80, "jump_height": 40}"#);
    world.reload();
    run(&mut world, 1);
    let now = world[hero].data::<PlatformerSettings>().unwrap();
    assert_eq!(
        (now.run_speed, now.dashes, now.jump_height, now.climb_speed, now.takes_input),
        (150.0, 3, 40.0, 50.0, false)
    );
}
