//! Files that are damaged, or made to harm. The decoders must not panic even where that can be caught, since on the web it
//! cannot.

use fastrand::Rng;

use super::{OGG, decode, ogg_file, ogg_packets, sample, samples};

const ROUNDS: u64 = 150;

/// A value, and its width in bits.
type Field = (u32, u32);

/// The parts of a setup header, each of which is a list of one.
#[derive(Clone, Copy)]
struct Setup<'a> {
    channels: u8,
    codebook: &'a [Field],
    floor: &'a [Field],
    mapping: &'a [Field],
}

/// A header that the decoder accepts: two codewords of one bit, a floor with one point of its own, and one submap.
const USABLE: Setup<'_> = Setup {
    channels: 2,
    codebook: &[(1, 16), (2, 24), (0, 2), (0, 5), (0, 5), (0, 4)],
    floor: &[(1, 16), (1, 5), (0, 4), (0, 3), (0, 2), (0, 8), (0, 2), (4, 4), (5, 4)],
    mapping: &[(0, 16), (0, 4), (0, 24)],
};

impl Setup<'_> {
    /// Decodes a file with this header and some packets whose floors are in use.
    fn outcome(&self) -> Result<(), String> {
        let residue: &[Field] = &[(0, 6), (2, 16), (0, 24), (16, 24), (3, 24), (0, 6), (0, 8), (0, 4)];
        let mode_and_end: &[Field] = &[(0, 6), (0, 1), (0, 32), (0, 8), (1, 1)];
        let start: &[Field] = &[(0, 8), (0x56_4342, 24)];
        let transform: &[Field] = &[(0, 6), (0, 16)];
        let one: &[Field] = &[(0, 6)];
        let fields = [start, self.codebook, transform, one, self.floor, residue, one, self.mapping, mode_and_end];
        let bits = fields.concat().into_iter().flat_map(|(value, width)| (0..width).map(move |at| value >> at & 1));
        let bits = Vec::from_iter(bits);
        let bytes = bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, &bit| byte << 1 | bit as u8));

        let mut packets = ogg_packets(OGG)[..2].to_vec();
        packets[0].0[11] = self.channels;
        packets.push((b"\x05vorbis".iter().copied().chain(bytes).collect(), Some(0)));
        let sound = [&[0xfe][..], &[0xff; 40]].concat();
        packets.extend([(sound.clone(), None), (sound, Some(10))]);
        decode(&ogg_file(1, &packets)).map(drop)
    }
}

#[test]
fn ogg_codebooks_that_claim_gigabytes_are_refused() {
    let many_values = [(0xffff, 16), (1 << 16, 24), (1, 1), (15, 5), (1 << 16, 17), (2, 4)];
    let many_entries = [(1, 16), (1 << 23, 24), (1, 1), (22, 5), (1 << 23, 24), (0, 4)];
    for codebook in [&many_values, &many_entries] {
        assert!(Setup { codebook, ..USABLE }.outcome().unwrap_err().contains("codebooks are over the limit of 64 MiB"));
    }
}

#[test]
fn vorbis_setups_on_which_the_decoder_would_panic_are_refused() {
    assert_eq!(USABLE.outcome(), Ok(()));
    let lattice_with_no_dimensions = &[(0, 16), (2, 24), (1, 1), (0, 5), (2, 2), (1, 4)];
    let codewords_of_33_bits = &[(1, 16), (2, 24), (1, 1), (31, 5), (0, 2), (2, 2), (0, 4)];
    let no_entries = &[(1, 16), (0, 24), (0, 2), (0, 4)];
    let second_point_at_0 = &[&USABLE.floor[..8], &[(0, 4)]].concat();
    let sixteen_books =
        &[&[(0, 16), (2, 8), (8000, 16), (64, 16), (4, 6), (1, 8), (15, 4)][..], &[(0, 8); 16]].concat();
    let pair_after_the_first = &[(0, 16), (1, 1), (1, 4), (0, 3), (0, 4), (1, 4), (1, 4), (0, 24), (0, 24)];
    for (index, setup) in [
        Setup { codebook: lattice_with_no_dimensions, ..USABLE },
        Setup { codebook: codewords_of_33_bits, ..USABLE },
        Setup { codebook: no_entries, ..USABLE },
        Setup { floor: second_point_at_0, ..USABLE },
        Setup { floor: sixteen_books, ..USABLE },
        Setup { channels: 3, mapping: pair_after_the_first, ..USABLE },
    ]
    .iter()
    .enumerate()
    {
        assert!(setup.outcome().unwrap_err().contains("its setup header cannot be used"), "{index}");
    }
}

#[test]
fn a_codebook_may_have_no_codewords_as_in_the_files_of_old_encoders() {
    let codebook = &[(1, 16), (2, 24), (0, 1), (1, 1), (0, 2), (0, 4)];
    assert_eq!(Setup { codebook, ..USABLE }.outcome(), Ok(()));
}

#[test]
fn an_ogg_ends_with_its_first_stream_even_if_that_claims_to_be_longer() {
    let mut packets = ogg_packets(OGG);
    packets.last_mut().unwrap().1 = Some(22_050);
    let frames = samples(&[ogg_file(1, &packets), ogg_file(2, &packets)].concat()).len() / 2;
    assert!((4410..6000).contains(&frames), "{frames}");
}

#[test]
fn a_flac_that_claims_days_of_sound_is_refused() {
    let mut file = sample("16-bit.flac");
    file[21] |= 0x0f;
    assert!(decode(&file).unwrap_err().contains("over the limit of 256 MiB"));
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    if bytes.is_empty() {
        return;
    }
    // The headers are at the start.
    let reach = if random.bool() { bytes.len() } else { bytes.len().min(64) };
    let start = random.usize(..reach);
    let end = bytes.len().min(start + random.usize(1..24));
    match random.u8(..10) {
        0 => drop(bytes.drain(start..end)),
        1 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
        2 => bytes[start..end].fill(if random.bool() { 0 } else { 0xff }),
        3 => random.fill(&mut bytes[start..end]),
        4 => bytes.truncate(random.usize(start..bytes.len())),
        _ => bytes[start] ^= 1 << random.u8(..8),
    }
}

/// Damages the last packet of a FLAC file, and gives it the right checksum, so that the damage reaches the decoder.
fn mutate_flac(file: &mut Vec<u8>, random: &mut Rng) {
    use symphonia::core::checksum::Crc16Ansi;
    use symphonia::core::io::Monitor;

    let start = file.windows(2).rposition(|pair| pair == [0xff, 0xf8]).unwrap();
    let mut body = file.split_off(start + 8);
    (0..random.usize(1..4)).for_each(|_| mutate(&mut body, random));
    file.extend(body);
    let mut checksum = Crc16Ansi::new(0);
    checksum.process_buf_bytes(&file[start..]);
    file.extend(checksum.crc().to_be_bytes());
}

fn damaged(clean: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut file = clean.to_vec();
    let is_past_checksums = random.u8(..4) > 0;
    if is_past_checksums && clean.starts_with(b"OggS") {
        let mut packets = ogg_packets(clean);
        for _ in 0..random.usize(1..4) {
            // Half of the damage is to the setup header.
            let index = if random.bool() { 2 } else { random.usize(..packets.len()) };
            mutate(&mut packets[index].0, random);
        }
        return ogg_file(1, &packets);
    } else if is_past_checksums && clean.starts_with(b"fLaC") {
        mutate_flac(&mut file, random);
    } else {
        (0..random.usize(1..8)).for_each(|_| mutate(&mut file, random));
    }
    file
}

#[test]
fn no_damage_makes_a_decoder_panic() {
    let names = "24-in-32.wav a-law.wav ima-adpcm.wav ms-adpcm.wav tagged.mp3 no-header.mp3 44100.mp3 16-bit.flac \
        24-bit-piped.flac surround.flac surround.ogg";
    for (name, clean) in names.split(' ').map(|name| (name, sample(name))).chain([("tones.ogg", OGG.to_vec())]) {
        let errors =
            (0..ROUNDS).filter_map(|seed| Some((seed, decode(&damaged(&clean, &mut Rng::with_seed(seed))).err()?)));
        let errors = Vec::from_iter(errors);
        assert!(!errors.is_empty(), "no damage to {name} was noticed");
        assert_eq!(errors.iter().find(|(_, message)| message.contains("panicked")), None, "{name}");
    }
}
