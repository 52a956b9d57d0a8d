//! Output on Linux, to ALSA's `default` device, which PipeWire and PulseAudio also serve.

mod pcm;

use std::time::{Duration, Instant};

use super::output::Stop;
use crate::mixer::{Desk, Mixer};
use pcm::{Fault, Pcm};

const RATE: u32 = 48_000;
/// The lengths of buffer to ask for. Each is for a machine that cannot keep the one before it filled.
const BUFFERS: [Duration; 3] = [Duration::from_millis(20), Duration::from_millis(40), Duration::from_millis(80)];
/// So many underruns within so long are a crackle, and not just a hitch.
const CRACKLE: (u32, Duration) = (8, Duration::from_secs(4));
/// A device that takes nothing for so long is lost. A wireless one may need seconds to wake.
const STUCK: Duration = Duration::from_secs(5);
/// How long to wait on the device before looking whether to stop.
const WAIT: Duration = Duration::from_millis(50);

/// Plays until the stop, or until the device is lost. With none, it returns at once.
pub(super) fn play(desk: &Desk, stop: &Stop) {
    let mut mixer = None;
    for buffer in BUFFERS {
        let Some(mut pcm) = Pcm::open(RATE, buffer) else { continue };
        let mixer = mixer.get_or_insert_with(|| Mixer::new(desk, RATE));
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

fn feed(pcm: &mut Pcm, mixer: &mut Mixer, stop: &Stop, can_grow: bool) -> End {
    let (mut unwritten, mut rest) = (Vec::new(), Duration::ZERO);
    let (mut underruns, mut first_underrun, mut last_write) = (0, Instant::now(), Instant::now());
    while !stop.comes_within(std::mem::take(&mut rest)) {
        // Mixing only once there is room lets the latest sounds into this period.
        let written = pcm.wait(WAIT).and_then(|()| {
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
                    rest = Duration::from_secs_f64(frames as f64 / f64::from(RATE));
                }
            }
            Err(Fault::Lost) => return End::Lost,
            Err(_) if last_write.elapsed() > STUCK => return End::Lost,
            Err(Fault::Full) => rest = Duration::from_millis(1),
            Err(Fault::Underrun) => {
                // A broken device may fail at once after each recovery.
                rest = Duration::from_millis(1);
                if underruns == 0 || first_underrun.elapsed() > CRACKLE.1 {
                    (underruns, first_underrun) = (0, Instant::now());
                }
                underruns += 1;
                if can_grow && underruns == CRACKLE.0 {
                    return End::Crackling;
                }
            }
        }
    }
    End::Stopped
}
