//! Checks the sizes in a Vorbis stream's headers, since the decoder allocates memory for them without checking.

use super::checks::unusable;
use crate::import::Outcome;

/// The memory that one file's codebooks may take once they are unpacked. Real files need a few megabytes at most.
const MAX_BYTES: u64 = 64 << 20;
/// Each entry takes two nodes of a Huffman tree, and their places in its flattened copy.
const BYTES_PER_ENTRY: u64 = 96;
/// Each number of an entry's vector is an `f32`, and so is the stored value that it is made from.
const BYTES_PER_VALUE: u64 = 8;
const CODEBOOK_SYNC_PATTERN: u32 = 0x56_4342;
const LONGEST_CODEWORD: u32 = 32;

#[derive(Default)]
pub(super) struct Headers {
    codebook_bytes: u64,
}

impl Headers {
    /// Takes any packet. Only the comment and setup headers have sizes to check.
    pub fn check(&mut self, packet: &[u8]) -> Outcome<()> {
        if packet.strip_prefix(b"\x03vorbis").is_some_and(|tags| skip_tags(tags).is_none()) {
            return Err(unusable("the Vorbis sound is damaged: its tags are longer than their packet"));
        }
        if packet.strip_prefix(b"\x05vorbis").is_some_and(|setup| self.skip_codebooks(setup).is_none()) {
            return Err(unusable(match self.codebook_bytes > MAX_BYTES {
                true => "the Vorbis sound's codebooks are over the limit of 64 MiB",
                false => "the Vorbis sound is damaged: its codebooks cannot be read",
            }));
        }
        Ok(())
    }

    fn skip_codebooks(&mut self, setup: &[u8]) -> Option<()> {
        let mut bits = Bits { bytes: setup, at: 0 };
        (0..=bits.take(8)?).try_for_each(|_| self.skip_codebook(&mut bits))
    }

    /// Section 3.2.1 of the Vorbis I specification has the layout.
    fn skip_codebook(&mut self, bits: &mut Bits<'_>) -> Option<()> {
        bits.take(24).filter(|&mark| mark == CODEBOOK_SYNC_PATTERN)?;
        let dimensions = bits.take(16)?;
        let entries = bits.take(24)?;
        self.count(u64::from(entries) * BYTES_PER_ENTRY)?;
        skip_codeword_lengths(bits, entries)?;

        let all_values = u64::from(entries) * u64::from(dimensions);
        let fits = |&side: &u32| side.checked_pow(dimensions).is_some_and(|lattice| lattice <= entries);
        let stored_values = match bits.take(4)? {
            0 => return Some(()),
            _ if dimensions == 0 => return None,
            1 => (1..).take_while(fits).count() as u64,
            2 => all_values,
            _ => return None,
        };
        self.count(all_values * BYTES_PER_VALUE)?;
        // The least value and the step between values; then their width, and whether they add up.
        bits.skip(2 * 32)?;
        let width = bits.take(4)? + 1;
        bits.skip(1 + stored_values * u64::from(width))
    }

    fn count(&mut self, bytes: u64) -> Option<()> {
        self.codebook_bytes += bytes;
        (self.codebook_bytes <= MAX_BYTES).then_some(())
    }
}

fn skip_tags(mut tags: &[u8]) -> Option<()> {
    let number = |tags: &mut &[u8]| Some(u32::from_le_bytes(*tags.split_off(..4)?.first_chunk()?) as usize);
    let skip_text = |tags: &mut &[u8]| number(tags).and_then(|length| tags.split_off(..length)).map(drop);
    skip_text(&mut tags)?;
    (0..number(&mut tags)?).try_for_each(|_| skip_text(&mut tags))
}

fn skip_codeword_lengths(bits: &mut Bits<'_>, entries: u32) -> Option<()> {
    let is_ordered = bits.flag()?;
    if !is_ordered {
        let is_sparse = bits.flag()?;
        return (0..entries).try_for_each(|_| if is_sparse && !bits.flag()? { Some(()) } else { bits.skip(5) });
    }
    // How many entries have each length, from the shortest on.
    let shortest = bits.take(5)? + 1;
    let mut left = entries;
    for _ in shortest..=LONGEST_CODEWORD {
        left = left.checked_sub(bits.take(u32::BITS - left.leading_zeros())?)?;
    }
    (left == 0).then_some(())
}

/// Reads bits, from the lowest of each byte up.
struct Bits<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Bits<'_> {
    fn flag(&mut self) -> Option<bool> {
        let bit = self.bytes.get(usize::try_from(self.at / 8).ok()?)? >> (self.at % 8) & 1;
        self.at += 1;
        Some(bit == 1)
    }

    /// Reads a number of at most 32 bits.
    fn take(&mut self, count: u32) -> Option<u32> {
        (0..count).try_fold(0, |number, place| Some(number | u32::from(self.flag()?) << place))
    }

    fn skip(&mut self, count: u64) -> Option<()> {
        self.at += count;
        (self.at.div_ceil(8) <= self.bytes.len() as u64).then_some(())
    }
}
