//! The mixer, with no device.

use std::f32::consts::TAU;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::*;
use crate::base::error::{Diagnostic, Log};
use crate::base::math;
use crate::model::sound::{Clip, Decoder, Encoded, Format, Stream};

const RATE: u32 = 48_000;
const FULL: Volumes = Volumes { effects: 1.0, music: 1.0 };

fn command(clip: Clip) -> PlayCommand {
    PlayCommand { clip: Arc::new(clip), volume: 1.0, pitch: 1.0, pan: 0.0, fade_seconds: 0.5, log: Log::default() }
}

fn stream(rate: u32, channels: usize, samples: impl IntoIterator<Item = f32>) -> Stream {
    let samples: Vec<_> = samples.into_iter().map(|it| (it * 32_768.0).round() as i16).collect();
    let format = Format { rate, channels, frames: samples.len() / channels };
    Stream::new(Path::new("test").into(), format, Arc::new(samples))
}

fn encoded(rate: u32, channels: usize, samples: impl IntoIterator<Item = f32>) -> PlayCommand {
    command(Clip::kept(stream(rate, channels, samples)))
}

fn clip(rate: u32, channels: usize, samples: impl IntoIterator<Item = f32>) -> PlayCommand {
    let playing = encoded(rate, channels, samples);
    playing.clip.decode().unwrap();
    playing
}

fn steady(level: f32) -> PlayCommand {
    clip(RATE, 1, [level; 4800])
}

fn sine(hertz: f32, rate: u32) -> impl Iterator<Item = f32> {
    (0..).map(move |index| 0.5 * math::sin(TAU * (hertz * index as f32 / rate as f32).fract()))
}

fn start(effects: Vec<PlayCommand>, music: Option<PlayCommand>) -> (CommandQueue, Mixer) {
    let queue = CommandQueue::default();
    queue.send(effects, music, FULL);
    (queue.clone(), Mixer::new(&queue, RATE))
}

fn left(mixer: &mut Mixer, count: usize) -> Vec<f32> {
    mixer.mix(count).map(|[left, _]| left).collect()
}

fn worst_error(heard: &[f32], wanted: impl IntoIterator<Item = f32>) -> f32 {
    heard.iter().zip(wanted).map(|(heard, wanted)| (heard - wanted).abs()).fold(0.0, f32::max)
}

fn largest_jump(heard: &[f32]) -> f32 {
    worst_error(&heard[1..], heard.iter().copied())
}

#[test]
fn an_effect_begins_on_the_first_frame_keeps_its_sides_and_ends() {
    let (_, mut mixer) = start(vec![clip(RATE, 2, [0.5, -0.25, 0.125, 0.0])], None);
    let heard: Vec<_> = mixer.mix(8).flatten().collect();
    assert!(worst_error(&heard, [0.5, -0.25, 0.125].into_iter().chain([0.0; 13])) < 1e-5, "{heard:?}");
    left(&mut mixer, 0);
    assert!(mixer.effects.is_empty());
}

#[test]
fn rate_and_pitch_are_resampled_to_within_a_thousandth() {
    for (rate, pitch) in [(22_050, 1.0), (32_000, 1.5), (96_000, 0.125), (44_100, 8.0)] {
        let (_, mut mixer) = start(vec![PlayCommand { pitch, ..clip(rate, 1, sine(500.0, rate).take(40_000)) }], None);
        let error = worst_error(&left(&mut mixer, 4800)[8..], sine(500.0 * pitch, RATE).skip(8));
        assert!(error < 1e-3, "{rate} Hz at {pitch}: {error}");
    }
}

#[test]
fn music_loops_with_no_seam() {
    // Ten cycles, which are not a whole number of the device's frames.
    let (_, mut mixer) = start(Vec::new(), Some(clip(44_100, 1, sine(441.0, 44_100).take(1000))));
    assert!(worst_error(&left(&mut mixer, 9600)[500..], sine(441.0, RATE).skip(500)) < 1e-3);
}

#[test]
fn volumes_multiply() {
    let (queue, mut mixer) = start(vec![PlayCommand { volume: 0.5, ..steady(0.5) }], Some(steady(0.25)));
    queue.send(Vec::new(), Some(PlayCommand { volume: 2.0, ..steady(0.25) }), Volumes { effects: 0.5, music: 0.25 });
    assert!((left(&mut mixer, 1000)[999] - 0.25).abs() < 1e-5);
}

#[test]
fn muting_does_not_click_and_the_music_runs_on_unheard() {
    let music = clip(RATE, 1, (0..4096).map(|index| index as f32 / 8192.0));
    let (queue, mut mixer) = start(Vec::new(), Some(music.clone()));
    let mut heard = left(&mut mixer, 1024);
    for volumes in [Volumes::default(), FULL] {
        queue.send(Vec::new(), Some(music.clone()), volumes);
        heard.extend(left(&mut mixer, 1024));
    }
    assert!(largest_jump(&heard) < 0.002);
    assert!(heard[1510..2048].iter().all(|&it| it == 0.0));
    assert!((heard[3000] - 3000.0 / 8192.0).abs() < 1e-3);
}

#[test]
fn a_change_of_music_cross_fades_and_a_stop_fades_out() {
    let (queue, mut mixer) = start(Vec::new(), Some(clip(RATE, 2, [0.5, 0.0])));
    left(&mut mixer, 1000);
    queue.send(Vec::new(), Some(clip(RATE, 2, [0.0, 0.5])), FULL);
    let heard: Vec<_> = mixer.mix(24_100).collect();
    for (index, wanted) in [(0, [0.5, 0.0]), (12_000, [0.375, 0.375]), (24_099, [0.0, 0.5])] {
        assert!(worst_error(&heard[index], wanted) < 1e-3, "{:?} at {index}", heard[index]);
    }
    queue.send(Vec::new(), None, FULL);
    assert!((mixer.mix(12_000).last().unwrap()[1] - 0.375).abs() < 1e-3);
    assert_eq!(mixer.mix(12_100).last(), Some([0.0; 2]));
    left(&mut mixer, 0);
    assert!(mixer.music.is_empty());
}

#[test]
fn music_fades_in_by_its_own_length_and_is_stopped_by_the_same() {
    let (queue, mut mixer) = start(Vec::new(), Some(clip(RATE, 2, [0.5, 0.0])));
    left(&mut mixer, 1000);
    queue.send(Vec::new(), Some(PlayCommand { fade_seconds: 2.0, ..clip(RATE, 2, [0.0, 0.5]) }), FULL);
    assert!(worst_error(&mixer.mix(48_000).last().unwrap(), [0.375, 0.375]) < 2e-3);
    left(&mut mixer, 48_500);
    queue.send(Vec::new(), None, FULL);
    assert!((mixer.mix(48_000).last().unwrap()[1] - 0.375).abs() < 2e-3);
}

#[test]
fn panning_turns_only_the_far_side_down() {
    for (pan, wanted) in [(-1.0, [0.5, 0.0]), (0.5, [0.25, 0.5])] {
        let (_, mut mixer) = start(vec![PlayCommand { pan, ..steady(0.5) }], None);
        assert!(worst_error(&mixer.mix(10).last().unwrap(), wanted) < 1e-5);
    }
}

#[test]
fn one_effect_too_many_fades_the_oldest_out() {
    let (queue, mut mixer) = start(vec![steady(0.25)], None);
    let mut heard = left(&mut mixer, 10);
    queue.send(vec![steady(0.0); 31], None, FULL);
    heard.extend(left(&mut mixer, 990));
    queue.send(vec![steady(0.0)], None, FULL);
    heard.extend(left(&mut mixer, 500));
    assert!((heard[999] - 0.25).abs() < 1e-5 && heard[1499] == 0.0 && largest_jump(&heard) < 0.002);
}

#[test]
fn a_mix_that_is_too_loud_is_turned_down_and_keeps_its_shape() {
    let tone = clip(RATE, 1, sine(500.0, RATE).take(4800));
    let (queue, mut mixer) = start(vec![tone; 8], None);
    let heard = left(&mut mixer, 4800);
    assert!(heard.iter().all(|it| it.abs() <= 1.0));
    assert!(worst_error(&heard[96..], sine(500.0, RATE).map(|it| it * 2.0)) < 0.01);

    left(&mut mixer, 24_000);
    queue.send(vec![steady(0.5)], None, FULL);
    assert!((left(&mut mixer, 10)[9] - 0.5).abs() < 1e-5);
}

#[test]
fn a_clip_waits_for_its_decoder_and_loses_nothing() {
    let late = encoded(RATE, 1, [0.5, 0.25]);
    let (_, mut mixer) = start(vec![late.clone()], None);
    assert_eq!(left(&mut mixer, 100), [0.0; 100]);
    late.clip.decode().unwrap();
    assert!(worst_error(&left(&mut mixer, 2), [0.5, 0.25]) < 1e-5);
}

#[test]
fn music_whose_file_held_nothing_is_silent() {
    let format = Format { rate: RATE, channels: 1, frames: 5000 };
    let clip = Clip::kept(Stream::new(Path::new("test").into(), format, Arc::new(Vec::new())));
    clip.decode().unwrap();
    let (_, mut mixer) = start(Vec::new(), Some(command(clip)));
    assert_eq!(left(&mut mixer, 100), [0.0; 100]);
}

#[test]
fn commands_that_nothing_takes_do_not_pile_up() {
    let (queue, effect) = (CommandQueue::default(), steady(0.5));
    for _ in 0..100 {
        queue.send(vec![effect.clone(); 3], None, FULL);
    }
    assert_eq!(queue.lock().effects.len(), MAX_EFFECTS);
    queue.cancel_effects();
    assert_eq!(left(&mut Mixer::new(&queue, RATE), 10), [0.0; 10]);
}

#[test]
fn the_mixer_does_not_wait_for_the_game() {
    let (queue, mut mixer) = start(vec![steady(0.5)], None);
    let busy = queue.lock();
    assert_eq!(left(&mut mixer, 1), [0.0]);
    drop(busy);
    assert_eq!(left(&mut mixer, 1), [0.5]);
}

/// Mixes until `is_done`. A test runs faster than a device, so a voice may have to wait for its decoder.
fn mix_until(mixer: &mut Mixer, mut is_done: impl FnMut(&Mixer, f32) -> bool) {
    let start = Instant::now();
    loop {
        let [sample, _] = mixer.mix(1).next().unwrap();
        if is_done(mixer, sample) {
            return;
        }
        assert!(start.elapsed() < Duration::from_secs(60));
    }
}

/// The next samples, without the silence of any waits.
fn left_without_waits(mixer: &mut Mixer, count: usize) -> Vec<f32> {
    let mut heard = Vec::new();
    mix_until(mixer, |_, sample| {
        heard.extend(Some(sample).filter(|&sample| sample != 0.0));
        heard.len() == count
    });
    heard
}

#[test]
fn streamed_music_sounds_as_kept_music_does_at_any_pitch_and_across_its_loop() {
    // It is never 0, and its last chunk is short.
    let samples = || sine(441.0, 44_100).map(|sample| 0.3 + sample / 2.0).take(2 * 70_001);
    for pitch in [1.0, 8.0] {
        let commands = [clip(44_100, 2, samples()), command(Clip::streamed(stream(44_100, 2, samples())))];
        let [kept, streamed] = commands
            .map(|music| left_without_waits(&mut start(Vec::new(), Some(PlayCommand { pitch, ..music })).1, 160_000));
        // The fade at the start goes on during a wait.
        assert_eq!(worst_error(&streamed[500..], kept[500..].iter().copied()), 0.0);
    }
}

#[test]
fn a_streamed_effect_ends_and_each_play_has_its_own_place() {
    let rising = command(Clip::streamed(stream(RATE, 1, (1..=5000).map(|index| index as f32 / 32_768.0))));
    let (queue, mut mixer) = start(vec![rising.clone()], None);
    left_without_waits(&mut mixer, 4000);
    queue.send(vec![rising], None, FULL);
    let mut sum = 0.0;
    mix_until(&mut mixer, |mixer, sample| {
        sum += f64::from(sample) * 32_768.0;
        mixer.effects.is_empty()
    });
    // The numbers from 4,001 to 5,000, and those from 1 to 5,000.
    assert!((sum - (4_500_500.0 + 12_502_500.0)).abs() < 100.0, "{sum}");
}

#[test]
fn a_stream_is_let_go_once_its_music_has_faded_out() {
    let samples = Arc::new(vec![1000; 100_000]);
    let format = Format { rate: RATE, channels: 1, frames: samples.len() };
    let music = Clip::streamed(Stream::new(Path::new("test").into(), format, samples.clone()));
    let (queue, mut mixer) = start(Vec::new(), Some(command(music)));
    left_without_waits(&mut mixer, 1000);
    queue.send(Vec::new(), None, FULL);
    mix_until(&mut mixer, |_, _| Arc::strong_count(&samples) == 1);
}

#[test]
fn damage_in_streamed_music_is_reported_with_its_file() {
    struct Damaged;
    impl Encoded for Damaged {
        fn decoder(&self) -> Result<Box<dyn Decoder>, Diagnostic> {
            Err(Diagnostic::error("damaged"))
        }
    }
    let format = Format { rate: RATE, channels: 1, frames: 1 << 21 };
    let music = command(Clip::streamed(Stream::new(Path::new("test").into(), format, Arc::new(Damaged))));
    let (_, mut mixer) = start(Vec::new(), Some(music.clone()));
    mix_until(&mut mixer, |_, _| !music.log.to_vec().is_empty());
    assert_eq!(music.log.to_vec(), [Diagnostic::error("damaged").in_file("test")]);
}
