//! No damage to a sample makes loading, its error or playing panic. `fuzz/` does the same for longer.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use kineo::Assets;

use crate::exercise::exercise;
use crate::exercise_level::exercise_level;

const ROUNDS: u64 = 150;
const NUMBERS: [&str; 10] =
    ["0", "-1", "0.5", "65535", "16385", "2147483647", "-2147483648", "4294967295", "1e39", "NaN"];

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..bytes.len());
    let end = bytes.len().min(start + random.usize(1..24));
    match random.u8(..6) {
        0 => bytes[start] ^= 1 << random.u8(..8),
        1 => drop(bytes.drain(start..end)),
        2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
        3 => drop(bytes.splice(start..=start, "é".bytes())),
        _ => {
            if let Some(at) = (start..bytes.len()).find(|&at| bytes[at].is_ascii_digit()) {
                bytes.splice(at..=at, NUMBERS[random.usize(..NUMBERS.len())].bytes());
            }
        }
    }
}

/// A tileset, a template or a file of object types is tried through the map that uses it.
fn try_out(assets: &Assets, name: &str, bytes: &[u8]) -> bool {
    if !name.starts_with("level-") {
        return exercise(assets, name, bytes);
    }
    let name = name.strip_prefix("level-").filter(|rest| rest.starts_with("objecttypes")).unwrap_or(name);
    let is_part = [".tsx", ".tx", "objecttypes.xml"].iter().any(|ending| name.ends_with(ending));
    exercise_level(&assets.clone().with_file(name, bytes.to_vec()), if is_part { "level-map.tmx" } else { name })
}

#[test]
fn a_damaged_sample_plays_or_is_an_error_with_a_file() {
    let entries =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples")).unwrap().map(Result::unwrap);
    let mut samples: Vec<_> =
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect();
    // Scripts, fonts and words have such tests of their own.
    let others = [".inputs", ".fnt", ".ttf", ".otf", ".ftl", ".yarn", ".txt", ".py", ".gpl", ".hex", ".pal", ".glsl"];
    samples.retain(|(name, _)| !others.iter().any(|ending| name.ends_with(ending)));
    let assets =
        samples.iter().fold(Assets::in_memory(), |assets, (name, bytes)| assets.with_file(name, bytes.clone()));
    for (name, clean) in &samples {
        assert!(try_out(&assets, name, clean), "{name}");
        let loads = |&seed: &u64| {
            let (mut bytes, mut random) = (clean.clone(), Rng::with_seed(seed));
            (0..random.usize(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
            // The test's output is shown only if it fails, and then this is its last line.
            println!("{name}, seed {seed}");
            try_out(&assets, name, &bytes)
        };
        assert!((0..ROUNDS).filter(loads).count() < ROUNDS as usize, "no damage to {name} was noticed");
    }
}
