//! Output on Linux, to ALSA's `default` device, which PipeWire and PulseAudio also serve.

mod pcm;

use std::time::{Duration, Instant};

use super::stop_signal::StopSignal;
use crate::mixer::{CommandQueue, Mixer};
use pcm::{Pcm, WriteError};

const RATE: u32 = 48_000;
/// The buffer lengths to try in turn. The next is used if the machine cannot keep the current one filled.
const BUFFERS: [Duration; 3] = [Duration::from_millis(20), Duration::from_millis(40), Duration::from_millis(80)];
/// This many underruns within `CRACKLE_WINDOW` count as crackling, and not as a single hitch.
const CRACKLE_UNDERRUNS: u32 = 8;
const CRACKLE_WINDOW: Duration = Duration::from_secs(4);
/// A device that accepts no samples for this long counts as lost. A wireless one may need seconds to wake.
const STUCK_TIMEOUT: Duration = Duration::from_secs(5);
/// How long to wait on the device before checking whether to stop.
const WAIT_TIMEOUT: Duration = Duration::from_millis(50);

/// Plays until told to stop, or until the device is lost. Returns at once if there is no device.
pub(super) fn play(queue: &CommandQueue, stop: &StopSignal) {
    let mut mixer = None;
    for buffer in BUFFERS {
        let Some(mut pcm) = Pcm::open(RATE, buffer) else { continue };
        let mixer = mixer.get_or_insert_with(|| Mixer::new(queue, RATE));
        if feed(&mut pcm, mixer, stop, Some(&buffer) != BUFFERS.last()) != End::Crackling {
            return;
        }
    }
}

#[derive(PartialEq)]
enum End {
    Stopped,
    Lost,
    Crackling,
}

fn feed(pcm: &mut Pcm, mixer: &mut Mixer, stop: &StopSignal, can_grow: bool) -> End {
    let mut unwritten = Vec::new();
    let mut pause = Duration::ZERO;
    let mut underruns = 0;
    let mut first_underrun = Instant::now();
    let mut last_write = Instant::now();
    while !stop.wait(std::mem::take(&mut pause)) {
        // Mixing only once there is room lets the latest sounds into this period.
        let written = pcm.wait(WAIT_TIMEOUT).and_then(|()| {
            if unwritten.is_empty() {
                unwritten.extend(mixer.mix(pcm.period()).map(|frame| frame.map(|it| (it * 32_767.0).round() as i16)));
            }
            pcm.write(&unwritten)
        });
        match written {
            Ok(frames) => {
                unwritten.drain(..frames);
                last_write = Instant::now();
                // A null or file device has no clock, and would take a whole core and all the music at once.
                if pcm.is_empty() {
                    pause = Duration::from_secs_f64(frames as f64 / f64::from(RATE));
                }
            }
            Err(WriteError::Lost) => return End::Lost,
            Err(_) if last_write.elapsed() > STUCK_TIMEOUT => return End::Lost,
            Err(WriteError::Full) => pause = Duration::from_millis(1),
            Err(WriteError::Underrun) => {
                // A broken device may fail at once after each recovery.
                pause = Duration::from_millis(1);
                if underruns == 0 || first_underrun.elapsed() > CRACKLE_WINDOW {
                    underruns = 0;
                    first_underrun = Instant::now();
                }
                underruns += 1;
                if can_grow && underruns == CRACKLE_UNDERRUNS {
                    return End::Crackling;
                }
            }
        }
    }
    End::Stopped
}
