//! Looks over the sizes in a Vorbis stream's headers, since the decoder sets memory aside for each before it checks any.

use super::unusable;
use crate::import::Outcome;

/// What the codebooks of one file may take once they are unpacked. An encoder's take a few megabytes at most.
const MOST_BYTES: u64 = 64 << 20;
/// Two nodes of a tree, and their places in its flattened copy.
const BYTES_AN_ENTRY: u64 = 96;
/// One number of an entry's vector, and the one that it is made from.
const BYTES_A_VALUE: u64 = 8;
const CODEBOOK_MARK: u32 = 0x56_4342;
const LONGEST_CODEWORD: u32 = 32;

#[derive(Default)]
pub(super) struct Headers {
    codebook_bytes: u64,
}

impl Headers {
    /// Takes any packet. One of sound has nothing to check.
    pub fn check(&mut self, packet: &[u8]) -> Outcome<()> {
        if packet.strip_prefix(b"\x03vorbis").is_some_and(|tags| skip_tags(tags).is_none()) {
            return Err(unusable("the Vorbis sound is damaged: its tags are longer than their packet"));
        }
        if packet.strip_prefix(b"\x05vorbis").is_some_and(|setup| self.skip_codebooks(setup).is_none()) {
            return Err(unusable(match self.codebook_bytes > MOST_BYTES {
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
        bits.take(24).filter(|&mark| mark == CODEBOOK_MARK)?;
        let (dimensions, entries) = (bits.take(16)?, bits.take(24)?);
        self.count(u64::from(entries) * BYTES_AN_ENTRY)?;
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
        self.count(all_values * BYTES_A_VALUE)?;
        // The least value and the step between values; then their width, and whether they add up.
        bits.skip(2 * 32)?;
        let width = bits.take(4)? + 1;
        bits.skip(1 + stored_values * u64::from(width))
    }

    fn count(&mut self, bytes: u64) -> Option<()> {
        self.codebook_bytes += bytes;
        (self.codebook_bytes <= MOST_BYTES).then_some(())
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
    let (shortest, mut left) = (bits.take(5)? + 1, entries);
    for _ in shortest..=LONGEST_CODEWORD {
        left = left.checked_sub(bits.take(u32::BITS - left.leading_zeros())?)?;
    }
    (left == 0).then_some(())
}

/// Read from the lowest of each byte up.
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

    /// At most 32.
    fn take(&mut self, count: u32) -> Option<u32> {
        (0..count).try_fold(0, |number, place| Some(number | u32::from(self.flag()?) << place))
    }

    fn skip(&mut self, count: u64) -> Option<()> {
        self.at += count;
        (self.at.div_ceil(8) <= self.bytes.len() as u64).then_some(())
    }
}
