//! Output on Windows and macOS, to the default device at its own rate.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::output::Stop;
use crate::mixer::{Desk, Mixer};

/// How often to look whether the device is lost.
const WATCH: Duration = Duration::from_millis(200);

/// Plays until the stop, or until the device is lost. With none, it returns at once.
pub(super) fn play(desk: &Desk, stop: &Stop) {
    let is_lost = Arc::new(AtomicBool::new(false));
    let Some(_stream) = open(desk, is_lost.clone()) else { return };
    while !is_lost.load(Ordering::Relaxed) && !stop.comes_within(WATCH) {}
}

fn open(desk: &Desk, is_lost: Arc<AtomicBool>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (mut mixer, channels) = (Mixer::new(desk, config.sample_rate), usize::from(config.channels).max(1));
    // Both systems mix in floats, whatever the device takes.
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        samples.fill(0.0);
        for ([left, right], frame) in mixer.mix(samples.len() / channels).zip(samples.chunks_exact_mut(channels)) {
            match frame {
                [first, second, ..] => (*first, *second) = (left, right),
                mono => mono.fill((left + right) / 2.0),
            }
        }
    };
    let fail = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            is_lost.store(true, Ordering::Relaxed);
        }
    };
    let stream = device.build_output_stream(config, fill, fail, Some(Duration::from_secs(2))).ok()?;
    stream.play().ok()?;
    Some(stream)
}
