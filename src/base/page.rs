//! The calls to the page that `kineo web` writes. Its scripts are in `src/bin/kineo/commands/web/page`.
#![allow(unsafe_code, reason = "a wasm module's imports and exports can be declared in no other way")]

use std::fmt::Display;
use std::time::Duration;

/// A gamepad's four axes, and then its sixteen buttons from 0 to 1, in the browser's standard layout.
pub(crate) type PadValues = [f32; 20];

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn kineo_print(text: *const u8, length: usize);
    fn kineo_warn(text: *const u8, length: usize);
    fn kineo_note_error(text: *const u8, length: usize);
    fn kineo_fail(text: *const u8, length: usize);
    fn kineo_set_title(text: *const u8, length: usize);
    fn kineo_compose(text: *const u8, length: usize, composed: *mut u8, room: usize) -> usize;
    fn kineo_take_bundle(bytes: *mut u8, length: usize);
    safe fn kineo_bundle_size() -> usize;
    safe fn kineo_read_pad(number: usize, values: &mut PadValues) -> u32;
    safe fn kineo_seconds() -> f64;
    safe fn kineo_quit();
}

/// Makes the page show any panic. It calls this before `main`.
///
/// The number changes with any of these calls, or with the bundle's format. `kineo web` looks for the name.
#[unsafe(no_mangle)]
extern "C" fn kineo_attach_v1() {
    std::panic::set_hook(Box::new(|panic| fail(format_args!("The game {panic}"))));
}

fn send(call: unsafe extern "C" fn(*const u8, usize), text: &dyn Display) {
    let text = text.to_string();
    // SAFETY: each call that takes a text reads that many bytes before it returns.
    unsafe { call(text.as_ptr(), text.len()) }
}

/// To the console.
pub(crate) fn print(text: impl Display) {
    send(kineo_print, &text);
}

/// To the console, as a warning.
pub(crate) fn warn(text: impl Display) {
    send(kineo_warn, &text);
}

/// What the page is to show if `main` goes on to fail.
pub(crate) fn note_error(text: impl Display) {
    send(kineo_note_error, &text);
}

/// Shows the text in place of the game, which gets no more frames.
pub(crate) fn fail(text: impl Display) {
    send(kineo_fail, &text);
}

/// Offers to start again. The game gets no more frames.
pub(crate) fn quit() {
    kineo_quit();
}

pub(crate) fn set_title(title: &str) {
    send(kineo_set_title, &title);
}

/// At the start of this frame. It stands still while the page is hidden.
pub(crate) fn now() -> Duration {
    Duration::try_from_secs_f64(kineo_seconds()).unwrap_or_default()
}

/// The game's files, as `kineo web` packed them. The page gives them only once.
pub(crate) fn take_bundle() -> Vec<u8> {
    let mut bytes = vec![0; kineo_bundle_size()];
    // SAFETY: it writes no more than that many bytes.
    unsafe { kineo_take_bundle(bytes.as_mut_ptr(), bytes.len()) };
    bytes
}

/// In place of the crate `unicode-normalization`, whose tables the browser has already.
pub(crate) trait Normalization {
    fn nfc(&self) -> std::vec::IntoIter<char>;
}

impl Normalization for str {
    fn nfc(&self) -> std::vec::IntoIter<char> {
        // Unicode promises that it grows no more than this.
        let mut composed = vec![0; 3 * self.len()];
        // SAFETY: it reads the first bytes, and writes no more than the second.
        let length = unsafe { kineo_compose(self.as_ptr(), self.len(), composed.as_mut_ptr(), composed.len()) };
        Vec::from_iter(String::from_utf8_lossy(&composed[..length]).chars()).into_iter()
    }
}

/// `None` if no pad has that number.
pub(crate) fn pad(number: usize) -> Option<PadValues> {
    let mut values = PadValues::default();
    (kineo_read_pad(number, &mut values) != 0).then_some(values)
}
