//! Output to a web page. With only one thread, the page asks for samples after each frame, and decoding advances then.
#![allow(unsafe_code, reason = "a wasm module's exports can be named in no other way")]

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use crate::base::error::Log;
use crate::mixer::{CommandQueue, Mixer};
use crate::model::sound::{Clip, Filler};

/// Seconds of a clip that are decoded for each second that is played. This stays ahead even at the highest pitch.
const DECODING_SPEED: f32 = 12.0;

thread_local! {
    static DEVICE: RefCell<Device> = RefCell::default();
}

#[derive(Default)]
struct Device {
    channels: Vec<Channel>,
    fillers: Vec<(Arc<Clip>, Filler, Log)>,
    /// All of the left side, and then all of the right.
    samples: Vec<f32>,
}

/// What one [`Output`] plays.
struct Channel {
    output: Weak<()>,
    queue: CommandQueue,
    /// The device's rate is not known until the player has touched the page.
    mixer: Option<Mixer>,
}

/// Its channel plays until this is dropped.
#[derive(Debug)]
pub(super) struct Output {
    _alive: Arc<()>,
}

impl Output {
    pub fn start(queue: CommandQueue) -> Option<Self> {
        let alive = Arc::new(());
        DEVICE.with_borrow_mut(|it| it.channels.push(Channel { output: Arc::downgrade(&alive), queue, mixer: None }));
        Some(Self { _alive: alive })
    }
}

/// Decodes a short clip over the coming frames. Decoding even some seconds of it at once would stall the game.
pub(super) fn decode(clip: Arc<Clip>, log: Log) {
    if let Some(filler) = clip.take_filler() {
        DEVICE.with_borrow_mut(|device| device.fillers.push((clip, filler, log)));
    }
}

/// Returns `count` samples for the left and then `count` for the right. They are valid until the next call.
#[unsafe(no_mangle)]
extern "C" fn kineo_mix(count: usize, rate: u32) -> *const f32 {
    DEVICE.with_borrow_mut(|Device { channels, fillers, samples }| {
        let seconds = count as f32 / rate as f32 * DECODING_SPEED;
        fillers.retain_mut(|(clip, filler, log)| {
            let outcome = filler.advance(clip, (seconds * clip.format().rate as f32) as usize);
            outcome.map(|outcome| outcome.unwrap_or_else(|problem| log.add(problem))).is_none()
        });
        channels.retain(|channel| channel.output.strong_count() > 0);
        samples.clear();
        samples.resize(2 * count, 0.0);
        for Channel { queue, mixer, .. } in channels {
            for (index, [left, right]) in mixer.get_or_insert_with(|| Mixer::new(queue, rate)).mix(count).enumerate() {
                samples[index] += left;
                samples[count + index] += right;
            }
        }
        samples.as_ptr()
    })
}

/// The page calls this in place of `kineo_mix` while it cannot play sound.
#[unsafe(no_mangle)]
extern "C" fn kineo_cancel_sounds() {
    DEVICE.with_borrow(|device| {
        for channel in &device.channels {
            channel.queue.cancel_effects();
        }
    });
}
