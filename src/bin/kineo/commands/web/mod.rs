//! `kineo web`: builds a game into a folder for any static host.

mod bundle;
mod cargo;
mod compile;
mod folder;
mod formats;
mod package;
mod site;

use std::io::Write;
use std::path::PathBuf;

use flate2::Compression;
use flate2::write::GzEncoder;
use folder::Folder;
use kineo::tools::Shipment;
use package::{Package, TargetKind};

use crate::commands::check;
use crate::commands::errors::{failure, read, refused};
use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// The folder with the game's Cargo.toml; kineo's own gives the bundled game
    #[arg(value_name = "DIR", default_value = ".")]
    game: PathBuf,
    /// The folder to put the page and its files in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Which program of the package is the game, if it has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Build one of the package's examples instead
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Keep the decoders that nothing in sprites/ or assets/ needs, for files that the game builds in itself
    #[arg(long)]
    all_formats: bool,
}

pub fn run(args: &Args) -> kineo::Result {
    // Compiling takes minutes, so every check that can be made without it comes first.
    let folder = Folder::claim(&args.out)?;
    let kind = if args.example.is_some() { TargetKind::Example } else { TargetKind::Program };
    let package = Package::in_folder(&args.game, kind, args.example.as_deref().or(args.bin.as_deref()))?;
    folder.check_is_outside(&package.home)?;
    let shipment = Shipment::of(&package.home).map_err(refused)?;
    let contents = bundle::read(&shipment)?;
    let (data, unused) = bundle::pack(&contents)?;
    if check::errors_in_shipped_game(contents) > 0 {
        let help = "mend them, or move them out of `sprites` and `assets`";
        return Err(failure(&package.home, "some of the game's files do not load, so no page was built", help));
    }
    cargo::check_target(&package.folder)?;
    check::shipping::list(&shipment);

    let left_out = if args.all_formats { &[] } else { unused.names() };
    let wasm = read(&compile::wasm(&package, left_out)?)?;
    folder.write(&package.title, &site::parts(&package, wasm, data)?)?;

    let files = site::NAMES.into_iter().map(|name| Ok((name, read(&args.out.join(name))?)));
    let files: Vec<_> = files.collect::<kineo::Result<_>>()?;
    let sizes = files.iter().map(|(name, bytes)| {
        format!("  {name:10} {:6} kB, {:5} kB gzipped\n", bytes.len().div_ceil(1000), gzipped(bytes).div_ceil(1000))
    });
    let note = match left_out {
        [] => String::new(),
        _ => format!("No file needs these decoders, so they are left out: {}.\n", left_out.join(", ")),
    };
    console::print(format_args!(
        "Built `{}` for the web in {}:\n{}{note}Put that folder on any static host. To try it, run \
         `python3 -m http.server --bind 127.0.0.1` in it.",
        package.program,
        console::printable(&args.out.to_string_lossy()),
        String::from_iter(sizes),
    ))
}

/// The number of bytes that a host sends at the usual setting.
fn gzipped(bytes: &[u8]) -> usize {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).map_or(bytes.len(), |packed| packed.len())
}
