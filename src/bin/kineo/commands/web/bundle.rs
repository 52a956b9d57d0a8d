//! Packs a game's shipped files into one download, which the engine then reads in place of a disk.
//!
//! After a line of text, it is one raw deflate stream, since few hosts compress a type that they do not know. In the
//! stream, each file is its path and its content, both with their length before them as a little-endian `u32`.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use kineo::tools::Shipment;

use super::formats::Unused;
use super::site::STAMP;
use crate::commands::errors::{failure, refused, unreadable};

/// A page holds all of them in memory, and has 4 GiB at the very most.
const MAX_BYTES: u64 = 1 << 30;

/// Each file's name and content.
pub fn read(shipment: &Shipment) -> kineo::Result<Vec<(String, Vec<u8>)>> {
    let mut bytes = 0;
    for file in shipment.files.values() {
        bytes += fs::metadata(&file.source).map_err(|error| unreadable(&file.source, error))?.len();
        if bytes > MAX_BYTES {
            let cause = "with this, the game's files are over the limit of 1 GiB for a page";
            return Err(failure(&file.source, cause, "move what the game does not load out of its folders"));
        }
    }
    shipment.files.iter().map(|(name, file)| Ok((name.clone(), file.read().map_err(refused)?))).collect()
}

/// The bundle of those files, and the decoders that they do not need.
pub fn pack(files: &[(String, Vec<u8>)]) -> kineo::Result<(Vec<u8>, Unused)> {
    let unpackable = |error| kineo::Error::new(format!("the game's files cannot be packed: {error}"));
    let mut stream = DeflateEncoder::new(format!("{STAMP}\n").into_bytes(), Compression::best());
    let mut unused = Unused::all();
    for (name, content) in files {
        unused.note(name, content);
        for part in [name.as_bytes(), content] {
            stream.write_all(&(part.len() as u32).to_le_bytes()).map_err(unpackable)?;
            stream.write_all(part).map_err(unpackable)?;
        }
    }
    Ok((stream.finish().map_err(unpackable)?, unused))
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn game(files: &[&str]) -> tempfile::TempDir {
        let home = tempfile::tempdir().unwrap();
        for path in files.iter().map(|file| home.path().join(file)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "hi").unwrap();
        }
        home
    }

    #[test]
    fn only_what_is_shipped_is_packed() {
        let home =
            game(&["sprites/a", "sprites/.git/b", "sprites/a.psd", "assets/c/d", "assets/.secret", "src/main.rs"]);
        let (bundle, _) = pack(&read(&Shipment::of(home.path()).unwrap()).unwrap()).unwrap();
        let mut content = Vec::new();
        flate2::read::DeflateDecoder::new(&bundle[STAMP.len() + 1..]).read_to_end(&mut content).unwrap();
        assert_eq!(content, b"\x0a\0\0\0assets/c/d\x02\0\0\0hi\x09\0\0\0sprites/a\x02\0\0\0hi");
    }

    #[test]
    #[cfg(unix)]
    fn too_much_is_refused_before_it_is_read() {
        let home = game(&["assets/a"]);
        fs::File::create(home.path().join("assets/film")).unwrap().set_len(MAX_BYTES).unwrap();
        let refusal = read(&Shipment::of(home.path()).unwrap()).unwrap_err().to_string();
        assert!(refusal.contains("1 GiB") && refusal.contains("film"), "{refusal}");
    }
}
