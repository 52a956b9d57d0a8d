//! One clip as it plays, resampled to its pitch and to the device's rate.

use std::sync::Arc;
use std::task::Poll;

use glam::Vec2;

use super::commands::PlayCommand;
use super::feed::Feed;
use super::ramp::{DECLICK_SECONDS, Ramp};
use crate::model::sound::Clip;

pub(super) struct Voice {
    feed: Feed,
    /// How many of the clip's frames are played each second.
    speed: f32,
    volume: Ramp,
    pan: Ramp,
    fade: Ramp,
    /// How long it takes to fade when the music is stopped.
    pub stop_seconds: f32,
    /// The last four frames read, for interpolation. It carries on across the end of a loop, so there is no seam.
    window: [Vec2; 4],
    /// How far the playhead is past `window[1]`, in frames.
    offset: f32,
    /// How many frames of silence have been read since the clip ended.
    frames_past_end: usize,
}

impl Voice {
    pub fn once(command: PlayCommand) -> Self {
        Self::new(command, false, Ramp::at(1.0, DECLICK_SECONDS))
    }

    pub fn looping(command: PlayCommand, fade_seconds: f32) -> Self {
        Self::new(command, true, Ramp { value: 0.0, target: 1.0, seconds: fade_seconds })
    }

    fn new(command: PlayCommand, is_looping: bool, fade: Ramp) -> Self {
        Self {
            speed: speed(&command),
            volume: Ramp::at(command.volume, DECLICK_SECONDS),
            pan: Ramp::at(command.pan, DECLICK_SECONDS),
            fade,
            stop_seconds: command.fade_seconds.max(DECLICK_SECONDS),
            window: [Vec2::ZERO; 4],
            // Three reads bring the first frame to the playhead.
            offset: 3.0,
            frames_past_end: 0,
            feed: Feed::new(command.clip, is_looping, command.log),
        }
    }

    pub fn plays(&self, clip: &Arc<Clip>) -> bool {
        Arc::ptr_eq(self.feed.clip(), clip)
    }

    /// Takes a new volume, pan, pitch and fade, and keeps its place.
    pub fn adjust(&mut self, command: &PlayCommand) {
        self.volume.target = command.volume;
        self.pan.target = command.pan;
        self.stop_seconds = command.fade_seconds.max(DECLICK_SECONDS);
        self.speed = speed(command);
    }

    pub fn fade_out(&mut self, seconds: f32) {
        self.fade.target = 0.0;
        self.fade.seconds = seconds;
    }

    pub fn is_fading_out(&self) -> bool {
        self.fade.target == 0.0
    }

    /// Music that has no frames to give is not over, or the mixer would start it again and again.
    pub fn is_over(&self) -> bool {
        self.is_fading_out() && self.fade.value == 0.0
            || !self.feed.is_looping() && self.frames_past_end == self.window.len()
    }

    /// Returns the next frame of output, which lasts `seconds`. If the decoder is behind, the voice waits in silence.
    pub fn next(&mut self, seconds: f32) -> Vec2 {
        let fade = self.fade.next(seconds);
        // Nearly a quarter of a sine, so that a cross-fade keeps its loudness.
        let gain = self.volume.next(seconds) * fade * (2.0 - fade);
        while self.offset >= 1.0 {
            let Poll::Ready(frame) = self.feed.read() else { return Vec2::ZERO };
            if frame.is_none() {
                self.frames_past_end = self.window.len().min(self.frames_past_end + 1);
            }
            self.window = [self.window[1], self.window[2], self.window[3], frame.unwrap_or_default()];
            self.offset -= 1.0;
        }
        let frame = catmull_rom(self.window, self.offset);
        self.offset += self.speed * seconds;
        // Panning turns the far side down, and leaves the near side as it is.
        let pan = self.pan.next(seconds);
        frame * gain * Vec2::new(1.0 - pan, 1.0 + pan).min(Vec2::ONE)
    }
}

fn speed(command: &PlayCommand) -> f32 {
    command.clip.format().rate as f32 * command.pitch
}

/// The curve through four frames, at `t` of the way from the second to the third.
fn catmull_rom([a, b, c, d]: [Vec2; 4], t: f32) -> Vec2 {
    let square = t * t;
    let cube = square * t;
    a * (square - 0.5 * (cube + t))
        + b * (1.5 * cube - 2.5 * square + 1.0)
        + c * (2.0 * square - 1.5 * cube + 0.5 * t)
        + d * (0.5 * (cube - square))
}
