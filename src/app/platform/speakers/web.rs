//! Output to a web page. It has one thread, so after each frame it asks for samples, and a little more is decoded.
#![allow(unsafe_code, reason = "a wasm module's exports can be named in no other way")]

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use crate::base::error::Log;
use crate::mixer::{Desk, Mixer};
use crate::model::sound::{Clip, Decoder};

/// Seconds of a clip that are decoded for each second that is played: ahead of the highest pitch.
const DECODING_SPEED: f32 = 12.0;

thread_local! {
    static DEVICE: RefCell<Device> = RefCell::default();
}

#[derive(Default)]
struct Device {
    channels: Vec<Channel>,
    decoders: Vec<(Arc<Clip>, Decoder, Log)>,
    /// All of the left side, and then all of the right.
    samples: Vec<f32>,
}

/// What one [`Output`] plays.
struct Channel {
    output: Weak<()>,
    desk: Desk,
    /// The device's rate is not known until the player has touched the page.
    mixer: Option<Mixer>,
}

/// It is heard until it is dropped.
#[derive(Debug)]
pub(super) struct Output {
    _life: Arc<()>,
}

impl Output {
    pub fn start(desk: Desk) -> Option<Self> {
        let life = Arc::new(());
        DEVICE.with_borrow_mut(|it| it.channels.push(Channel { output: Arc::downgrade(&life), desk, mixer: None }));
        Some(Self { _life: life })
    }
}

/// Decodes the clip over the coming frames. A piece of music at once would stall the game.
pub(super) fn decode(clip: Arc<Clip>, log: Log) {
    if let Some(decoder) = clip.take_decoder() {
        DEVICE.with_borrow_mut(|device| device.decoders.push((clip, decoder, log)));
    }
}

/// Gives `count` samples for the left and then `count` for the right, which stay until the next call.
#[unsafe(no_mangle)]
extern "C" fn kineo_mix(count: usize, rate: u32) -> *const f32 {
    DEVICE.with_borrow_mut(|Device { channels, decoders, samples }| {
        let seconds = count as f32 / rate as f32 * DECODING_SPEED;
        decoders.retain_mut(|(clip, decoder, log)| {
            let outcome = decoder.advance(clip, (seconds * clip.rate() as f32) as usize);
            outcome.map(|outcome| outcome.unwrap_or_else(|problem| log.add(problem))).is_none()
        });
        channels.retain(|channel| channel.output.strong_count() > 0);
        samples.clear();
        samples.resize(2 * count, 0.0);
        for Channel { desk, mixer, .. } in channels {
            for (index, [left, right]) in mixer.get_or_insert_with(|| Mixer::new(desk, rate)).mix(count).enumerate() {
                samples[index] += left;
                samples[count + index] += right;
            }
        }
        samples.as_ptr()
    })
}

/// For a frame in which nothing can be heard.
#[unsafe(no_mangle)]
extern "C" fn kineo_cancel_sounds() {
    DEVICE.with_borrow(|device| device.channels.iter().for_each(|channel| channel.desk.cancel_effects()));
}
