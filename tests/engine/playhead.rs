//! Frame timing.

use kineo::prelude::*;

use crate::fixtures::errors;
use crate::{ms, strip};

fn event(name: &str) -> Cue {
    Cue::Event(name.into())
}

fn finished(state: &str) -> Cue {
    Cue::Finished(state.into())
}

fn cell(playhead: &Playhead) -> usize {
    playhead.frame().sheet_index()
}

/// The cells that show at the start of each of `count` spans of 100 ms.
fn cells(mut playhead: Playhead, count: usize) -> Vec<usize> {
    let next = |_| (cell(&playhead), playhead.advance(ms(100))).0;
    (0..count).map(next).collect()
}

#[test]
fn the_third_frame_of_100_ms_shows_at_250_ms() {
    let mut playhead = Playhead::new(strip(r#"{"name": "a", "frames": [0, 1, 2]}"#));
    playhead.advance(ms(250));
    assert_eq!(playhead.index(), 2);
}

#[test]
fn a_long_step_fires_a_skipped_frames_event_once() {
    let sheet = strip(r#"{"name": "a", "duration_ms": 20, "frames": [0, 1, {"cell": 2, "events": ["hit"]}, 3, 4]}"#);
    let mut playhead = Playhead::new(sheet);
    assert_eq!(playhead.advance(ms(70)), [event("hit")]);
    assert_eq!(playhead.index(), 3);
    assert_eq!(playhead.advance(ms(300)), vec![event("hit"); 3]);
}

#[test]
fn a_single_frame_fires_at_its_start_and_finishes_at_its_end() {
    let sheet = strip(r#"{"name": "a", "repeat": 1, "frames": [{"cell": 0, "duration_ms": 1000, "events": ["go"]}]}"#);
    let mut playhead = Playhead::new(sheet);
    assert_eq!(playhead.advance(ms(0)), [event("go")]);
    assert_eq!(playhead.advance(ms(1000) - Duration::from_nanos(1)), []);
    assert!(!playhead.is_finished());
    assert_eq!(playhead.advance(Duration::from_nanos(1)), [finished("a")]);
    assert_eq!(playhead.advance(ms(5000)), []);
    assert!(playhead.is_finished());
}

#[test]
fn ping_pong_shows_its_end_frames_once_at_each_turn() {
    let sheet = strip(r#"{"name": "a", "direction": "pingpong", "frames": [0, 1, 2]}"#);
    assert_eq!(cells(Playhead::new(sheet), 6), [0, 1, 2, 1, 0, 1]);
}

#[test]
fn ping_pong_repeats_count_one_way_passes() {
    let sheet = strip(r#"{"name": "a", "direction": "pingpong", "repeat": 3, "frames": [0, 1, 2]}"#);
    assert_eq!(sheet.animations()[0].duration(), ms(700));
    assert_eq!(cells(Playhead::new(sheet), 9), [0, 1, 2, 1, 0, 1, 2, 2, 2]);
}

#[test]
fn twenty_four_fps_is_not_slowed_by_a_60_hz_step() {
    let mut playhead = Playhead::new(strip(r#"{"name": "a", "fps": 24, "events": ["frame"], "frames": [0, 1, 2]}"#));
    let shown: usize = (0..600).map(|_| playhead.advance(Tick::hz(60).duration()).len()).sum();
    assert_eq!(shown, 241, "240 in ten seconds, and the one that starts as they end");
}

#[test]
fn time_left_over_goes_to_the_follow_on_state() {
    let sheet =
        strip(r#"{"name": "hit", "repeat": 1, "next": "rest", "frames": [0]}, {"name": "rest", "frames": [1, 2]}"#);
    let mut playhead = Playhead::new(sheet);
    assert_eq!(playhead.advance(ms(230)), [finished("hit")]);
    assert_eq!((playhead.state(), cell(&playhead), playhead.elapsed()), ("rest", 2, ms(130)));
}

#[test]
fn speed_scales_time_exactly() {
    for (speed, millis, index) in
        [(0.7, 1000, 7), (1.0 / 3.0, 900, 3), (2.0, 150, 3), (0.0, 999, 0), (f32::NAN, 999, 0)]
    {
        let mut playhead = Playhead::new(strip(r#"{"name": "a", "frames": [0, 1, 2, 3, 4, 5, 6, 7]}"#));
        playhead.set_rate(speed);
        playhead.advance(ms(millis));
        assert_eq!(playhead.index(), index, "at speed {speed}");
    }
}

#[test]
fn playing_the_current_state_changes_nothing_but_restart_does() {
    let mut playhead = Playhead::new(strip(r#"{"name": "Run", "frames": [{"cell": 0, "events": ["go"]}, 1]}"#));
    playhead.advance(ms(150));
    playhead.play("run").unwrap();
    assert_eq!(playhead.elapsed(), ms(150));
    playhead.restart();
    assert_eq!((playhead.index(), playhead.advance(ms(1))), (0, vec![event("go")]));
}

#[test]
fn seeking_fires_only_a_frame_whose_start_it_lands_on() {
    let sheet = strip(r#"{"name": "a", "repeat": 2, "events": ["frame"], "frames": [0, 1]}"#);
    for (millis, index, cues) in [(250, 0, vec![]), (300, 1, vec![event("frame")]), (9000, 1, vec![finished("a")])] {
        let mut playhead = Playhead::new(&sheet);
        playhead.seek(ms(millis));
        assert_eq!((playhead.index(), playhead.advance(ms(1))), (index, cues), "at {millis} ms");
    }
}

#[test]
fn finish_stops_even_a_loop_on_its_last_frame() {
    let mut playhead = Playhead::new(strip(r#"{"name": "a", "frames": [0, 1, 2]}"#));
    playhead.finish();
    assert_eq!(playhead.advance(ms(500)), [finished("a")]);
    assert_eq!((playhead.index(), playhead.is_finished()), (2, true));
}

#[test]
fn a_step_of_a_year_is_exact_and_the_longest_step_ends() {
    let mut playhead = Playhead::new(strip(r#"{"name": "a", "frames": [0, 1, 2, 3, 4, 5, 6]}"#));
    playhead.advance(Duration::from_secs(365 * 86_400));
    assert_eq!(playhead.index(), 365 * 86_400 * 10 % 7);
    playhead.set_rate(1000.0);
    assert_eq!(playhead.advance(Duration::MAX), []);
}

#[test]
fn a_mistyped_state_names_the_code_the_sheet_and_the_nearest_state() {
    let error = &errors(Playhead::new(strip(r#"{"name": "run", "frames": [0]}"#)).play("rnu"))[0];
    assert!(error.starts_with(&format!("{}:{}:", file!(), line!() - 1)), "{error}");
    assert!(error.ends_with("hero.json has no animation `rnu` (did you mean `run`?)"), "{error}");
}

fn random_sheet(random: &mut fastrand::Rng) -> SpriteSheet {
    let animation = |index| {
        let has_events = random.bool();
        let frames = (0..random.usize(1..6)).map(|cell| {
            let events = if has_events && random.bool() { format!(r#""e{index}{cell}""#) } else { String::new() };
            format!(
                r#"{{"cell": {cell}, "duration_ms": {}, "events": [{events}]}}"#,
                random.u32(1..9000) as f32 / 100.0 + 1.0
            )
        });
        let frames = frames.collect::<Vec<_>>().join(",");
        let direction = random.choice(["forward", "reverse", "pingpong", "pingpong_reverse"]).unwrap();
        let end = match random.u8(..4) {
            0 => String::new(),
            1 => format!(r#", "repeat": {}"#, random.u8(1..9)),
            _ => format!(r#", "repeat": {}, "next": "s{}""#, random.u8(1..9), random.u8(..3)),
        };
        format!(r#"{{"name": "s{index}", "direction": "{direction}", "frames": [{frames}]{end}}}"#)
    };
    strip(&(0..3).map(animation).collect::<Vec<_>>().join(","))
}

#[test]
fn any_split_of_the_same_time_gives_the_same_frame_and_events() {
    for seed in 0..400 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut whole = Playhead::new(random_sheet(random));
        whole.set_rate(random.choice([1.0, 0.37, 2.5, 1.0 / 3.0]).unwrap());
        let mut split = whole.clone();
        let longest = random.choice([1_000, 5_000_000, 400_000_000]).unwrap();
        let steps: Vec<_> = (0..random.usize(1..80)).map(|_| Duration::from_nanos(random.u64(..longest))).collect();

        let cues: Vec<_> = steps.iter().flat_map(|&step| split.advance(step)).collect();
        assert_eq!(cues, whole.advance(steps.iter().sum()), "seed {seed}");
        let facts = |it: &Playhead| (it.state().to_owned(), it.index(), it.elapsed(), it.is_finished());
        assert_eq!(facts(&split), facts(&whole), "seed {seed}");
    }
}

#[test]
fn advancing_and_seeking_both_land_on_the_frame_that_adding_up_durations_gives() {
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let sheet = random_sheet(random);
        let Some(sprite) = sheet.animations().iter().find(|sprite| sprite.repeat().is_none()) else { continue };
        let time = ms(random.u64(..5000));
        let mut end = Duration::ZERO;
        let passed = sprite.frames().iter().cycle().position(|frame| {
            end += frame.duration();
            end > time
        });
        let (mut advanced, mut sought) = (Playhead::new(sprite), Playhead::new(sprite));
        advanced.advance(time);
        sought.seek(time);
        assert_eq!([advanced.index(), sought.index()], [passed.unwrap() % sprite.frames().len(); 2], "seed {seed}");
    }
}
