//! What a world asks to be played.

use kineo::prelude::*;

use crate::tones::tone;
use crate::{fixtures, ms, strip};

fn world() -> World {
    let beep = tone(440, 10);
    let files = [("assets/sounds/a.wav", &beep[..]), ("assets/sounds/b.wav", &beep), ("assets/sounds/bad.wav", b"?")];
    World::new(1, 1).with_assets(fixtures::assets(&files))
}

fn step(world: &mut World) -> Vec<Sound> {
    world.step(&Tick::new(ms(100)));
    world
        .events()
        .iter()
        .filter_map(|it| if let Event::Sound(sound) = it { Some(sound.clone()) } else { None })
        .collect()
}

#[test]
fn a_sound_is_an_event_of_exactly_one_step() {
    let mut world = world();
    world.play_sound("a");
    assert_eq!([step(&mut world), step(&mut world)], [vec![Sound::new("a")], vec![]]);
}

#[test]
fn a_frame_event_sounds_in_the_step_of_its_frame() {
    let mut world = world();
    let sheet = strip(r#"{"name": "run", "frames": [0, 1, {"cell": 2, "events": ["foot"]}, 3]}"#);
    world.spawn(GameObject2D::new(sheet).playing("run"));
    world.sound_on("foot", "a");
    assert_eq!([(); 4].map(|()| step(&mut world).len()), [0, 1, 0, 0]);
}

#[test]
fn an_event_has_each_file_once_as_it_was_last_given() {
    let mut world = world();
    ["a", "b"].into_iter().for_each(|name| world.sound_on("won", name));
    world.sound_on("won", Sound::new("a").with_pitch(2.0));
    world.emit(Event::game(Id::WORLD, "won", 0.0));
    world.emit(Event::game(Id::WORLD, "lost", 0.0));
    assert_eq!(step(&mut world), [Sound::new("b"), Sound::new("a").with_pitch(2.0)]);
}

#[test]
fn a_snapshot_has_its_own_music_and_volumes() {
    let mut world = world();
    world.play_music("a");
    let snapshot = world.clone();
    world.stop_music();
    world.audio.muted = true;
    assert_eq!((world.music(), snapshot.music(), snapshot.audio.muted), (None, Some("a"), false));
}

#[test]
fn a_missing_or_broken_file_is_reported_once() {
    let mut world = world();
    for _ in 0..3 {
        world.play_sound("a.wav");
        world.play_music("bad");
        step(&mut world);
    }
    let problems = world.diagnostics();
    let messages: Vec<_> = problems.iter().map(|it| it.message()).collect();
    assert_eq!(messages, ["there is no sound `a.wav`", "this is not a WAV, Ogg Vorbis, MP3 or FLAC file"]);
    assert!(problems[0].help().unwrap().contains("`a`"));
}

#[test]
fn senseless_numbers_are_brought_into_range() {
    let sound =
        |volume, pitch, share| Sound::new("a").with_volume(volume).with_pitch(pitch).with_pitch_variation(share);
    assert_eq!(sound(f32::NAN, f32::NAN, f32::NAN), sound(0.0, 1.0, 0.0));
    assert_eq!(sound(f32::INFINITY, -3.0, -9.0), sound(4.0, 0.125, 0.5));
}

#[test]
fn a_reload_takes_up_a_saved_sound_and_keeps_it_over_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("assets/sounds")).unwrap();
    let mut world = World::new(1, 1).with_assets(Assets::in_folder(folder.path()));
    assert!(world.assets().load_sound("a").is_err());
    let lengths = [tone(440, 10), tone(440, 20), b"RIFF".to_vec()].map(|file| {
        std::fs::write(folder.path().join("assets/sounds/a.wav"), file).unwrap();
        world.reload();
        (world.assets().load_sound("a").unwrap(), world.assets().failures().len())
    });
    assert_eq!(lengths, [(ms(10), 0), (ms(20), 0), (ms(20), 1)]);
}
