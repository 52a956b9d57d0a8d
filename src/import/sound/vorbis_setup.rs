//! Keeps from symphonia 0.6.1 the Vorbis setup headers on which it would panic, or allocate gigabytes.
//!
//! It checks all else itself. Sections 3.2.1, 4.2.4, 6.2.1, 7.2.2 and 8.6.1 of the Vorbis I specification have the layout.

use super::checks::unusable;
use crate::import::Outcome;

/// The memory that one file's codebooks may take once they are unpacked. Real files need a few megabytes at most.
const MAX_BYTES: u64 = 64 << 20;
/// At worst, every eight entries need a table of 256 places, of 8 bytes each.
const BYTES_PER_ENTRY: u64 = 256;
/// Each number of an entry's vector is an `f32`, and the stored value that it is made from takes less.
const BYTES_PER_VALUE: u64 = 8;
/// Real ones take a few kilobytes.
const MAX_HEADER_BYTES: usize = 1 << 20;
const SIGNATURE: &[u8] = b"\x05vorbis";
const CODEBOOK_SYNC_PATTERN: u32 = 0x56_4342;
const LONGEST_CODEWORD: u32 = 32;

/// The header to give the decoder in place of `packet`.
pub(super) fn safe_setup(packet: &[u8], channels: usize) -> Outcome<Vec<u8>> {
    let mut setup =
        Setup { bytes: packet, at: 0, channels: channels as u32, codebook_bytes: 0, empty_books: Vec::new() };
    if setup.read().is_none() {
        return Err(unusable(match setup.codebook_bytes > MAX_BYTES {
            true => "the Vorbis sound's codebooks are over the limit of 64 MiB",
            false => "the Vorbis sound is damaged: its setup header cannot be used",
        }));
    }
    Ok(with_a_codeword_at(&setup.empty_books, packet))
}

/// The decoder panics if a packet uses a codebook that has no codewords. Old encoders write such books and never use them,
/// so each is given one codeword: its first entry's clear flag becomes a set one, and five clear bits for a length of 1.
fn with_a_codeword_at(flags: &[u64], packet: &[u8]) -> Vec<u8> {
    let mut mended = vec![0; packet.len() + flags.len()];
    let mut flags = flags.iter().peekable();
    let mut to = 0;
    for from in 0..packet.len() as u64 * 8 {
        let is_flag = flags.next_if_eq(&&from).is_some();
        let bit = u8::from(is_flag) | packet[(from / 8) as usize] >> (from % 8) & 1;
        mended[to / 8] |= bit << (to % 8);
        to += if is_flag { 6 } else { 1 };
    }
    mended
}

/// Each method reads one part of the header, and returns `None` if that must be refused.
struct Setup<'a> {
    bytes: &'a [u8],
    /// In bits, which count from the lowest of each byte up.
    at: u64,
    channels: u32,
    codebook_bytes: u64,
    /// For each codebook with no codewords, the place of the flag that says that its first entry is unused.
    empty_books: Vec<u64>,
}

impl Setup<'_> {
    fn read(&mut self) -> Option<()> {
        require(self.bytes.len() <= MAX_HEADER_BYTES && self.bytes.starts_with(SIGNATURE))?;
        self.skip(SIGNATURE.len() as u64 * 8)?;
        self.list(8, Self::codebook)?;
        // The transforms, which are only placeholders.
        self.list(6, |setup| setup.skip(16))?;
        self.list(6, |setup| if setup.take(16)? == 0 { setup.floor_0() } else { setup.floor_1() })?;
        self.list(6, Self::residue)?;
        self.list(6, Self::mapping)
    }

    fn codebook(&mut self) -> Option<()> {
        require(self.take(24)? == CODEBOOK_SYNC_PATTERN)?;
        let dimensions = self.take(16)?;
        let entries = self.take(24)?;
        self.count_memory(u64::from(entries) * BYTES_PER_ENTRY)?;
        require(entries > 0)?;
        self.codeword_lengths(entries)?;

        let all_values = u64::from(entries) * u64::from(dimensions);
        let fits = |&side: &u32| side.checked_pow(dimensions).is_some_and(|lattice| lattice <= entries);
        let stored_values = match self.take(4)? {
            0 => return Some(()),
            _ if dimensions == 0 => return None,
            1 => (1..).take_while(fits).count() as u64,
            2 => all_values,
            _ => return None,
        };
        self.count_memory(all_values * BYTES_PER_VALUE)?;
        // The least value and the step between values; then their width, and whether they add up.
        self.skip(2 * 32)?;
        let width = self.take(4)? + 1;
        self.skip(1 + stored_values * u64::from(width))
    }

    fn codeword_lengths(&mut self, entries: u32) -> Option<()> {
        let is_ordered = self.flag()?;
        if !is_ordered {
            let is_sparse = self.flag()?;
            let count = |used, _| if is_sparse && !self.flag()? { Some(used) } else { self.skip(5).map(|()| used + 1) };
            if (0..entries).try_fold(0, count)? == 0 {
                self.empty_books.push(self.at - u64::from(entries));
            }
            return Some(());
        }
        // How many entries have each length, from the shortest on. The decoder would go on past the longest.
        let shortest = self.take(5)? + 1;
        let mut left = entries;
        for _ in shortest..=LONGEST_CODEWORD {
            left = left.checked_sub(self.take(bits_for(left))?)?;
        }
        require(left == 0)
    }

    fn floor_0(&mut self) -> Option<()> {
        self.skip(8 + 16 + 16 + 6 + 8)?;
        let books = self.take(4)? + 1;
        // With all 16, a packet has enough bits to name a book past the end of the decoder's list.
        require(books < 16)?;
        self.skip(u64::from(books) * 8)
    }

    fn floor_1(&mut self) -> Option<()> {
        let partitions: Vec<_> = (0..self.take(5)?).map(|_| self.take(4)).collect::<Option<_>>()?;
        let mut dimensions = Vec::new();
        for _ in 0..partitions.iter().max().map_or(0, |class| class + 1) {
            dimensions.push(self.take(3)? + 1);
            let subclass_bits = self.take(2)?;
            let books = u64::from(subclass_bits > 0) + (1 << subclass_bits);
            self.skip(books * 8)?;
        }
        self.skip(2)?;
        let width = self.take(4)?;
        let points: u32 = partitions.iter().map(|&class| dimensions[class as usize]).sum();
        // There is always a point at 0, and the decoder would divide by the distance to a second one.
        (0..points).try_for_each(|_| require(self.take(width)? != 0))
    }

    fn residue(&mut self) -> Option<()> {
        self.skip(16 + 3 * 24)?;
        let classes = self.take(6)? + 1;
        self.skip(8)?;
        let mut books = 0;
        for _ in 0..classes {
            books += self.take(3)?.count_ones();
            if self.flag()? {
                books += self.take(5)?.count_ones();
            }
        }
        self.skip(u64::from(books) * 8)
    }

    fn mapping(&mut self) -> Option<()> {
        self.skip(16)?;
        let submaps = if self.flag()? { self.take(4)? + 1 } else { 1 };
        let couplings = if self.flag()? { self.take(8)? + 1 } else { 0 };
        self.skip(u64::from(couplings * 2 * bits_for(self.channels - 1)) + 2)?;
        if submaps > 1 {
            let submap_of_channel: Vec<_> = (0..self.channels).map(|_| self.take(4)).collect::<Option<_>>()?;
            // The decoder indexes a submap of two channels wrongly, unless one of them is the first channel.
            let is_pair = |submap: &u32| submap_of_channel.iter().filter(|&other| other == submap).count() == 2;
            require(submap_of_channel.iter().all(|submap| *submap == submap_of_channel[0] || !is_pair(submap)))?;
        }
        self.skip(u64::from(submaps) * 3 * 8)
    }

    /// Reads a count of that many bits, which is one less than the number of items that follow.
    fn list(&mut self, count_bits: u32, item: fn(&mut Self) -> Option<()>) -> Option<()> {
        (0..=self.take(count_bits)?).try_for_each(|_| item(self))
    }

    fn count_memory(&mut self, bytes: u64) -> Option<()> {
        self.codebook_bytes += bytes;
        require(self.codebook_bytes <= MAX_BYTES)
    }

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
        require(self.at.div_ceil(8) <= self.bytes.len() as u64)
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// How many bits it takes to write that number.
fn bits_for(number: u32) -> u32 {
    u32::BITS - number.leading_zeros()
}
