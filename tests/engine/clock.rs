//! Raw frame times to ticks.

use kineo::prelude::*;

use crate::ms;

const STEP: Duration = Duration::from_nanos(16_666_667);

fn lengths(clock: &mut Clock, raw: Duration) -> Vec<Duration> {
    clock.advance(raw).map(|tick| tick.duration()).collect()
}

fn fixed() -> Clock {
    Clock::new().with_step(Step::Fixed(60))
}

#[test]
fn a_stall_is_clamped_in_both_modes() {
    assert_eq!(lengths(&mut Clock::new(), Duration::from_secs(3)), [ms(100)]);
    assert_eq!(lengths(&mut fixed(), Duration::from_secs(3)), [STEP; 6]);
    assert_eq!(lengths(&mut Clock::new().with_max_elapsed(ms(40)), Duration::MAX), [ms(40)]);
}

#[test]
fn time_is_clamped_first_and_then_averaged_with_the_last_smoothed_time() {
    let mut clock = Clock::new();
    let ticks = [10, 20, 3000, 10].map(|raw| lengths(&mut clock, ms(raw))[0].as_secs_f64() * 1e3);
    assert_eq!(ticks, [10.0, 15.0, 57.5, 33.75]);
}

#[test]
fn the_smoothing_weight_is_a_setting() {
    for (weight, second) in [(0.0, 20_000), (0.75, 12_500)] {
        let mut clock = Clock::new().with_smoothing(weight);
        lengths(&mut clock, ms(10));
        assert_eq!(lengths(&mut clock, ms(20)), [Duration::from_micros(second)]);
    }
}

#[test]
fn no_time_gives_no_tick_and_does_not_disturb_smoothing() {
    let mut clock = Clock::new();
    assert_eq!([10, 0, 10].map(|raw| lengths(&mut clock, ms(raw))), [vec![ms(10)], vec![], vec![ms(10)]]);
}

#[test]
fn a_frame_cap_waits_and_never_inflates_time() {
    let mut clock = Clock::new().with_frame_cap(100);
    assert_eq!(clock.time_to_wait(ms(4)), ms(6));
    assert_eq!([4, 4].map(|raw| lengths(&mut clock, ms(raw))), [[]; 2]);
    assert_eq!(clock.time_to_wait(ms(0)), ms(2));
    assert_eq!(lengths(&mut clock, ms(4)), [ms(12)]);
}

#[test]
fn nothing_jumps_after_a_pause() {
    let mut clock = Clock::new();
    lengths(&mut clock, ms(10));
    clock.set_paused(true);
    assert_eq!(lengths(&mut clock, ms(5000)), []);
    clock.set_paused(false);
    assert_eq!(lengths(&mut clock, ms(10)), [ms(10)]);
}

#[test]
fn a_single_step_is_one_tick_and_then_a_pause() {
    for (mut clock, length) in [(Clock::new(), STEP), (Clock::new().with_step(Step::Fixed(100)), ms(10))] {
        clock.step_once();
        assert_eq!([50, 50].map(|raw| lengths(&mut clock, ms(raw))), [vec![length], vec![]]);
    }
}

#[test]
fn time_scale_shortens_elapsed_ticks_and_spaces_out_fixed_ones() {
    let (mut elapsed, mut fixed) = (Clock::new(), fixed());
    elapsed.set_time_scale(0.25);
    fixed.set_time_scale(0.25);
    assert_eq!(lengths(&mut elapsed, ms(20)), [ms(5)]);
    assert_eq!((0..38).flat_map(|_| lengths(&mut fixed, STEP)).collect::<Vec<_>>(), [STEP; 10]);
}

#[test]
fn fps_counts_real_frames() {
    let mut clock = Clock::new();
    clock.set_time_scale(0.5);
    [(100, 10), (50, 20)].into_iter().for_each(|(frames, raw)| (0..frames).for_each(|_| _ = clock.advance(ms(raw))));
    assert_eq!(clock.fps(), 50.0);
}

#[test]
fn a_frame_that_runs_a_third_of_a_millisecond_long_now_and_then_still_has_one_tick() {
    let mut clock = fixed();
    for frame in 1..=5000 {
        let raw = STEP + Duration::from_micros(if frame % 25 == 0 { 330 } else { 0 });
        assert_eq!(clock.advance(raw).len(), 1, "frame {frame}");
    }
}

#[test]
fn a_millisecond_of_noise_never_drops_or_doubles_a_tick() {
    let (mut clock, mut random) = (fixed(), fastrand::Rng::with_seed(1));
    for frame in 0..20_000 {
        let raw = STEP - ms(1) + Duration::from_nanos(random.u64(..=2_000_000));
        assert_eq!((clock.advance(raw).len(), clock.blend()), (1, 1.0), "frame {frame}");
    }
}

#[test]
fn a_fixed_step_keeps_real_time_within_one_percent_at_any_display_rate() {
    for hz in 10..=400 {
        let mut clock = fixed();
        let ticks: usize = (0..hz * 20).map(|_| clock.advance(Duration::from_secs(1) / hz).len()).sum();
        assert!(ticks.abs_diff(1200) <= 14, "{ticks} ticks in 20 s at {hz} Hz");
    }
}

#[test]
fn blending_draws_real_time_between_fixed_ticks() {
    let (mut clock, mut world) = (fixed(), World::new(640, 8));
    world.spawn(GameObject2D::rectangle(1.0, 1.0).anchored(0.0, 0.0).moving(576.0, 0.0));
    let mut list = kineo::DrawList::new();
    for frame in 1..100 {
        clock.advance(Duration::from_secs(1) / 144).for_each(|tick| world.step(&tick));
        list.build(&world, clock.blend());
        assert_eq!(list.quads().next().unwrap().x, 4.0 * frame as f32);
    }
}

#[test]
fn senseless_settings_are_brought_into_range() {
    let mut clock = Clock::new().with_step(Step::Fixed(0)).with_smoothing(f32::NAN).with_frame_cap(0);
    clock.set_time_scale(f32::INFINITY);
    assert_eq!(lengths(&mut clock, ms(50)), [Duration::from_secs(1); 5]);
}
