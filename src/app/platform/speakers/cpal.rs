//! Output on Windows and macOS, to the default device at its own rate.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::stop_signal::StopSignal;
use crate::mixer::{CommandQueue, Mixer};

/// How often to check whether the device is lost.
const CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// Plays until told to stop, or until the device is lost. Returns at once if there is no device.
pub(super) fn play(queue: &CommandQueue, stop: &StopSignal) {
    let is_lost = Arc::new(AtomicBool::new(false));
    let Some(_stream) = open(queue, is_lost.clone()) else { return };
    while !is_lost.load(Ordering::Relaxed) && !stop.wait(CHECK_INTERVAL) {}
}

fn open(queue: &CommandQueue, is_lost: Arc<AtomicBool>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let mut mixer = Mixer::new(queue, config.sample_rate);
    let channels = usize::from(config.channels).max(1);
    // Both systems mix in floats, whatever the device takes.
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        samples.fill(0.0);
        for ([left, right], frame) in mixer.mix(samples.len() / channels).zip(samples.chunks_exact_mut(channels)) {
            match frame {
                [first, second, ..] => {
                    *first = left;
                    *second = right;
                }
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
