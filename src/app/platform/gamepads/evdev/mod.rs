//! Gamepads on Linux, read from the kernel's event devices with no libudev.

mod pad;

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::{Device, KeyCode};

use crate::input::{PadReporter, PadState};
use pad::Pad;

const FOLDER: &str = "/dev/input";
const SCAN_INTERVAL: Duration = Duration::from_millis(500);

/// A device file's inode, and when it last changed. A new file gets its permissions a moment after it appears.
type Stamp = (u64, i64, i64);

/// Gives each pad that appears a thread of its own.
pub(super) fn watch(reporter: &PadReporter) {
    let mut readers = HashMap::<PathBuf, JoinHandle<()>>::new();
    // Opening a device may wake it, so one that is not a pad, or cannot be opened, is skipped until it changes.
    let mut skipped = HashMap::<PathBuf, Stamp>::new();
    let mut count = 0;
    while reporter.has_receiver() {
        readers.retain(|_, reader| !reader.is_finished());
        for (path, stamp) in event_files() {
            if readers.contains_key(&path) || skipped.get(&path) == Some(&stamp) {
                continue;
            }
            let Some((device, pad)) = open(&path) else {
                skipped.insert(path, stamp);
                continue;
            };
            count += 1;
            let reporter = reporter.clone();
            let reader = thread::Builder::new().name("kineo pad".into());
            readers.extend(reader.spawn(move || read(device, pad, count, &reporter)).map(|reader| (path, reader)));
        }
        thread::sleep(SCAN_INTERVAL);
    }
}

fn event_files() -> impl Iterator<Item = (PathBuf, Stamp)> {
    let entries = std::fs::read_dir(FOLDER).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event")).filter_map(|entry| {
        let file = entry.metadata().ok()?;
        Some((entry.path(), (file.ino(), file.ctime(), file.ctime_nsec())))
    })
}

fn open(path: &Path) -> Option<(Device, Pad)> {
    // By the kernel's convention, every gamepad has `BTN_SOUTH`. Any other device is closed again without being read.
    let is_pad = |device: &Device| device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH));
    let device = Device::open(path).ok().filter(is_pad)?;
    let axes = device.get_absinfo().ok()?.map(|(axis, range)| (axis, range.minimum()..=range.maximum()));
    let pad = Pad::new(device.input_id().vendor(), axes.collect());
    Some((device, pad))
}

/// Reads until the pad is unplugged.
fn read(mut device: Device, mut pad: Pad, number: usize, reporter: &PadReporter) {
    while reporter.has_receiver() {
        match device.fetch_events() {
            Ok(events) => {
                for state in events.filter_map(|event| pad.apply(event)) {
                    reporter.report(number, state);
                }
            }
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
            Err(_) => break,
        }
    }
    reporter.report(number, PadState::default());
}
