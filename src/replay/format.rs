//! The bytes of a recording. `docs/workbench.md` describes them.
//!
//! A block's length has a check of its own, so that damage to it is never mistaken for a truncated file.

use std::time::Duration;

use glam::vec2;
use serde::Serialize;

use crate::assets::storage::StoredSave;
use crate::base::name::Name;
use crate::input::{Button, TickDetails};
use crate::time::{ActionSet, Step, Tick};

pub(super) const MAGIC: &[u8; 8] = b"kineorec";
/// The version that is written. Each earlier one is read too.
pub(super) const VERSION: u8 = 2;
/// The version of `World::state_hash`, since hashes of different versions cannot be compared. Increment it whenever that
/// function changes. Recordings of format version 1 count as having 0.
pub(super) const HASH_VERSION: u64 = 3;
/// No clock makes a longer tick.
const LONGEST_TICK: Duration = Duration::from_secs(360_000);
/// No tick has more actions, fingers or pads.
const MAX_LIST_LENGTH: u64 = 1024;

/// The flags in a tick's first byte. The first byte of every other entry is below [`TICK`].
const TICK: u8 = 0x80;
const NEW_DURATION: u8 = 1;
const NEW_HELD: u8 = 2;
const NEW_POINTER: u8 = 4;
const HAS_PRESSED: u8 = 8;
const HAS_BUTTON: u8 = 16;
const HAS_POINTER: u8 = 32;
/// The game crashed during this tick, so no hash follows it.
const UNFINISHED: u8 = 64;

/// The first bytes of the entries that hold JSON. All but the first set a part of the ticks that follow them.
const SAVE: u8 = 16;
const MACHINE: u8 = 17;
const STRENGTHS: u8 = 18;
const FINGERS: u8 = 19;
const NEWS: u8 = 20;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Entry {
    Start {
        title: String,
        step: Step,
        hash_version: u64,
    },
    /// A tick, and the low bits of the state hash after it.
    Tick(Tick, Option<u16>),
    /// The full state hash after the ticks so far.
    Hash(u64),
    /// What the game gave to `set_seed`, in its set-up or in the tick before.
    Seed(u64),
    File {
        path: String,
        hash: u64,
    },
    /// A save that the game began with.
    Save(Name, StoredSave),
    /// Time was wound back, so only that many of the ticks so far count.
    Rewind(u64),
    End,
    /// An entry of a kind that this build does not know. A reader skips it.
    Unknown {
        kind: u8,
        content: Vec<u8>,
    },
}

/// Encodes and decodes entries. It has state because a tick is stored as its difference from the previous one, and the
/// text of each word (an action's or a button's name) is stored only once.
pub(super) struct Coder {
    version: u8,
    state: CoderState,
    /// After [`resume`](Self::resume), this holds more words than have been met so far.
    words: Vec<Name>,
}

/// What a [`Coder`] needs to resume reading at an earlier position.
#[derive(Clone, Default)]
pub(super) struct CoderState {
    last: Tick,
    word_count: usize,
}

fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn put_text(out: &mut Vec<u8>, text: &str) {
    put_number(out, text.len() as u64);
    out.extend(text.as_bytes());
}

fn put_json(out: &mut Vec<u8>, kind: u8, value: &impl Serialize) {
    out.push(kind);
    put_text(out, &serde_json::to_string(value).unwrap_or_default());
}

/// Writes an entry for each part that differs from the last tick's.
fn put_details(out: &mut Vec<u8>, details: &TickDetails, last: &TickDetails) {
    // A test's buttons are never recorded, since only devices and scripts play a game that records.
    let TickDetails { machine, strengths, fingers, news, test_buttons: _ } = details;
    if *machine != last.machine {
        put_json(out, MACHINE, machine);
    }
    if *strengths != last.strengths {
        put_json(out, STRENGTHS, strengths);
    }
    if *fingers != last.fingers {
        put_json(out, FINGERS, fingers);
    }
    if *news != last.news {
        put_json(out, NEWS, news);
    }
}

impl Coder {
    pub fn new(version: u8) -> Self {
        Self { version, state: CoderState::default(), words: Vec::new() }
    }

    pub fn state(&self) -> CoderState {
        self.state.clone()
    }

    /// Goes back to an earlier state, to read the same bytes again.
    pub fn resume(&mut self, state: CoderState) {
        self.state = state;
    }

    pub fn write(&mut self, out: &mut Vec<u8>, entry: &Entry) {
        match entry {
            Entry::Start { title, step, hash_version } => {
                out.push(0);
                put_text(out, title);
                put_number(out, if let Step::Fixed(hz) = step { (*hz).max(1).into() } else { 0 });
                put_number(out, *hash_version);
            }
            Entry::Hash(hash) => out.extend([1].into_iter().chain(hash.to_le_bytes())),
            Entry::Seed(seed) => out.extend([2].into_iter().chain(seed.to_le_bytes())),
            Entry::File { path, hash } => {
                out.extend([3].into_iter().chain(hash.to_le_bytes()));
                put_text(out, path);
            }
            Entry::Save(name, stored) => put_json(out, SAVE, &(name, stored)),
            Entry::Rewind(count) => {
                out.push(4);
                put_number(out, *count);
            }
            Entry::End => out.push(5),
            Entry::Unknown { kind, content } => {
                out.push(*kind);
                put_number(out, content.len() as u64);
                out.extend(content);
            }
            Entry::Tick(tick, short_hash) => self.write_tick(out, tick, *short_hash),
        }
    }

    fn write_tick(&mut self, out: &mut Vec<u8>, tick: &Tick, short_hash: Option<u16>) {
        let last = std::mem::replace(&mut self.state.last, tick.clone());
        put_details(out, tick.details(), last.details());
        let bits = [
            (NEW_DURATION, tick.duration() != last.duration()),
            (NEW_HELD, tick.held != last.held),
            (NEW_POINTER, tick.pointer.is_some() && tick.pointer != last.pointer),
            (HAS_PRESSED, !tick.pressed.as_slice().is_empty()),
            (HAS_BUTTON, tick.button.is_some()),
            (HAS_POINTER, tick.pointer.is_some()),
            (UNFINISHED, short_hash.is_none()),
        ];
        let first = bits.iter().filter(|bit| bit.1).fold(TICK, |byte, bit| byte | bit.0);
        out.push(first);
        if first & NEW_DURATION != 0 {
            put_number(out, tick.duration().min(LONGEST_TICK).as_nanos() as u64);
        }
        for (flag, names) in [(NEW_HELD, &tick.held), (HAS_PRESSED, &tick.pressed)] {
            if first & flag != 0 {
                put_number(out, names.as_slice().len() as u64);
                for name in names.as_slice() {
                    self.put_word(out, name);
                }
            }
        }
        if let Some(pointer) = tick.pointer
            && first & NEW_POINTER != 0
        {
            out.extend(pointer.x.to_le_bytes());
            out.extend(pointer.y.to_le_bytes());
        }
        if let Some(button) = tick.button {
            self.put_word(out, &format!("{button:?}").into());
        }
        if let Some(short_hash) = short_hash {
            out.extend(short_hash.to_le_bytes());
        }
    }

    /// Writes a word's number, followed by its text if this is its first use.
    fn put_word(&mut self, out: &mut Vec<u8>, word: &Name) {
        let known = self.words.iter().position(|it| it == word);
        put_number(out, known.unwrap_or(self.words.len()) as u64);
        if known.is_none() {
            put_text(out, word);
            self.words.push(word.clone());
        }
    }

    /// Reads the next entry. Returns `None` if the bytes are not a valid one.
    pub fn read(&mut self, bytes: &mut Bytes<'_>) -> Option<Entry> {
        while let Some(&kind @ MACHINE..=NEWS) = bytes.0.first().filter(|_| self.version > 1) {
            bytes.take(1)?;
            self.read_details(kind, bytes.text()?).ok()?;
        }
        Some(match bytes.array::<1>()?[0] {
            0 => {
                let title = bytes.text()?.into();
                let hz = u32::try_from(bytes.number()?).ok()?;
                let hash_version = if self.version == 1 { 0 } else { bytes.number()? };
                Entry::Start { title, step: if hz == 0 { Step::Elapsed } else { Step::Fixed(hz) }, hash_version }
            }
            1 => Entry::Hash(u64::from_le_bytes(bytes.array()?)),
            2 => Entry::Seed(u64::from_le_bytes(bytes.array()?)),
            3 => Entry::File { hash: u64::from_le_bytes(bytes.array()?), path: bytes.text()?.into() },
            4 => Entry::Rewind(bytes.number()?),
            5 => Entry::End,
            first @ TICK.. => self.read_tick(first, bytes)?,
            _ if self.version == 1 => return None,
            SAVE => serde_json::from_str(bytes.text()?).map(|(name, stored)| Entry::Save(name, stored)).ok()?,
            kind => Entry::Unknown { kind, content: bytes.sized()?.into() },
        })
    }

    fn read_details(&mut self, kind: u8, json: &str) -> serde_json::Result<()> {
        let details = self.state.last.details_mut();
        match kind {
            MACHINE => details.machine = serde_json::from_str(json)?,
            STRENGTHS => details.strengths = serde_json::from_str(json)?,
            FINGERS => details.fingers = serde_json::from_str(json)?,
            _ => details.news = serde_json::from_str(json)?,
        }
        // Each of these lists is searched in every step, so a huge one would hang.
        let lengths =
            [details.strengths.len(), details.fingers.len(), details.machine.pads.as_ref().map_or(0, Vec::len)];
        if lengths.iter().any(|&length| length as u64 > MAX_LIST_LENGTH) {
            return Err(serde::de::Error::custom("a list is too long"));
        }
        Ok(())
    }

    fn read_tick(&mut self, first: u8, bytes: &mut Bytes<'_>) -> Option<Entry> {
        let has = |bit| first & bit != 0;
        let duration =
            if has(NEW_DURATION) { Duration::from_nanos(bytes.number()?) } else { self.state.last.duration() };
        let mut tick = Tick::new(Some(duration).filter(|&it| it <= LONGEST_TICK)?);
        tick.held = if has(NEW_HELD) { self.names(bytes)? } else { self.state.last.held.clone() };
        tick.pressed = if has(HAS_PRESSED) { self.names(bytes)? } else { ActionSet::default() };
        tick.pointer = match has(NEW_POINTER) {
            true => Some(vec2(f32::from_le_bytes(bytes.array()?), f32::from_le_bytes(bytes.array()?))),
            false => self.state.last.pointer.filter(|_| has(HAS_POINTER)),
        };
        if has(HAS_BUTTON) {
            let name = self.word(bytes)?;
            tick.button = Some(Button::all().find(|button| name == format!("{button:?}").as_str())?);
        }
        let short_hash = if has(UNFINISHED) { None } else { Some(u16::from_le_bytes(bytes.array()?)) };
        tick.details.clone_from(&self.state.last.details);
        self.state.last = tick.clone();
        Some(Entry::Tick(tick, short_hash))
    }

    fn names(&mut self, bytes: &mut Bytes<'_>) -> Option<ActionSet> {
        // Each insertion searches the whole set, so a huge count would hang.
        let mut names = ActionSet::default();
        for _ in 0..bytes.number().filter(|&count| count <= MAX_LIST_LENGTH)? {
            names.insert(&self.word(bytes)?);
        }
        Some(names)
    }

    fn word(&mut self, bytes: &mut Bytes<'_>) -> Option<Name> {
        let number = usize::try_from(bytes.number()?).ok()?;
        if number == self.state.word_count {
            let text = bytes.text()?;
            if number == self.words.len() {
                self.words.push(text.into());
            }
            self.state.word_count += 1;
        }
        self.words.get(number).cloned()
    }
}

/// A cursor over the bytes that are left to read.
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u64> {
        let length = self.0.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
        Some(self.take(length)?.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
    }

    /// Reads a length, and then that many bytes.
    fn sized(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.number()?).ok()?;
        self.take(length)
    }

    fn text(&mut self) -> Option<&'a str> {
        std::str::from_utf8(self.sized()?).ok()
    }
}

/// The bytes that [`encode_block`] puts before a block's entries.
pub(super) const BLOCK_HEADER_BYTES: usize = 8;

pub(super) fn encode_block(payload: &[u8]) -> Vec<u8> {
    let length = payload.len() as u32;
    [&length.to_le_bytes(), &(!length).to_le_bytes(), payload, &crc32fast::hash(payload).to_le_bytes()].concat()
}

/// Why there is no next block.
pub(super) enum BlockError {
    Truncated,
    Damaged,
}

pub(super) fn read_block<'a>(bytes: &mut Bytes<'a>) -> Result<&'a [u8], BlockError> {
    // After a loss of power, a file may end in zeros where its last blocks should be.
    let is_blank = |bytes: &[u8]| bytes.iter().all(|&byte| byte == 0);
    let error = if is_blank(bytes.0) { BlockError::Truncated } else { BlockError::Damaged };
    let word = |bytes: &mut Bytes<'_>| bytes.array().map(u32::from_le_bytes).ok_or(BlockError::Truncated);
    let length = word(bytes)?;
    if word(bytes)? != !length {
        return Err(error);
    }
    let payload = bytes.take(length as usize).ok_or(BlockError::Truncated)?;
    match word(bytes)? {
        sum if sum == crc32fast::hash(payload) => Ok(payload),
        0 if is_blank(bytes.0) => Err(BlockError::Truncated),
        _ => Err(BlockError::Damaged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Device, PadKind};

    #[test]
    fn any_bytes_read_as_entries_or_as_nonsense() {
        let (random, mut ticks) = (&mut fastrand::Rng::with_seed(2), 0);
        for _ in 0..20_000 {
            let bytes = Vec::from_iter((0..24).map(|_| if random.bool() { random.u8(..3) } else { random.u8(..) }));
            let (mut coder, mut bytes) = (Coder::new(VERSION), Bytes(&bytes));
            ticks += std::iter::from_fn(|| coder.read(&mut bytes)).filter(|it| matches!(it, Entry::Tick(..))).count();
        }
        assert!(ticks > 1000, "{ticks}");
    }

    #[test]
    fn any_ticks_read_back_as_they_were_written() {
        let (random, buttons) = (&mut fastrand::Rng::with_seed(1), Vec::from_iter(Button::all()));
        let entries = Vec::from_iter((0..3000).map(|_| {
            let mut tick = Tick::new(Duration::from_nanos(if random.bool() { 5 } else { random.u64(..1 << 40) }));
            for name in ["left", "jump", "schieß", ""] {
                tick = if random.u8(..4) == 0 { tick.holding(name) } else { tick };
                tick = if random.u8(..9) == 0 { tick.tapping(name) } else { tick };
            }
            tick.pointer = [None, Some(vec2(1.0, 2.0)), Some(vec2(random.f32(), -0.5))][random.usize(..3)];
            tick.button = random.bool().then(|| buttons[random.usize(..buttons.len())]);
            tick = match random.u8(..12) {
                0 => tick.pushing("left", random.f32()).using(Device::Pad(random.u8(..))),
                1 => tick.touching(vec2(-3.0, 9.0)).touching(vec2(1e9, 0.0)),
                2 => tick.typing("é\"\u{8}\n").closing(),
                3 => tick.with_pads(&[(2, PadKind::Nintendo)]).with_focus(random.bool()),
                _ => tick,
            };
            Entry::Tick(tick, random.bool().then(|| random.u16(..)))
        }));
        let (mut writer, mut reader, mut bytes) = (Coder::new(VERSION), Coder::new(VERSION), Vec::new());
        for entry in &entries {
            writer.write(&mut bytes, entry);
        }
        let mut bytes = Bytes(&bytes);
        assert!(entries.iter().all(|entry| reader.read(&mut bytes).as_ref() == Some(entry)) && bytes.0.is_empty());
    }
}
