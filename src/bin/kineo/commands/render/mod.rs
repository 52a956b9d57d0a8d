//! `kineo render`: a sheet or a level as a picture, drawn by the engine's own renderer.

mod level;
mod sheet;

use std::path::PathBuf;
use std::time::Duration;

use kineo::tools::{OutputKind, Outputs, check_memory};
use kineo::{Diagnostic, Vec2};

use crate::commands::level_args;
use crate::commands::sheet_args::SheetArgs;
use crate::console;

const LARGEST_SIDE: f32 = 16_384.0;
/// The picture, the plane that it is drawn on, and the art on its way to the atlas and in it.
const DRAWING_BYTES_PER_PIXEL: u64 = 16;

#[derive(clap::Args)]
#[command(mut_arg("sheet", |it| it.value_name("FILE").help("A sheet, or a Tiled map or LDtk project")))]
pub struct Args {
    #[command(flatten)]
    sheet: SheetArgs,
    /// Only this animation (for a GIF or --at, the default is `idle`, or else the first)
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// Only the frame that shows this many milliseconds in, on its canvas
    #[arg(long, value_name = "MS", value_parser = milliseconds, allow_negative_numbers = true)]
    at: Option<Duration>,
    /// That level of an LDtk project, not the first
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Of a level, only the tile and image layers, on a clear background
    #[arg(long)]
    tiles_only: bool,
    /// Outline the boxes and mark the pivots; of a level, outline what is solid
    #[arg(long)]
    boxes: bool,
    /// Mirror left to right
    #[arg(long)]
    flip: bool,
    /// Enlarge by a whole number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=64))]
    scale: u32,
    /// A .png for a contact sheet or one frame; a .gif for an animation
    #[arg(long, value_name = "FILE", value_parser = png_or_gif)]
    out: PathBuf,
    /// Replace that file even if somebody drew or edited it
    #[arg(long)]
    force: bool,
}

fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    let millis = text.parse().ok().filter(|millis: &f64| (0.0..1e12).contains(millis));
    millis.map(|millis| Duration::from_nanos((millis * 1e6).round() as u64)).ok_or("expected 0 or more milliseconds")
}

fn png_or_gif(text: &str) -> Result<PathBuf, &'static str> {
    let is_known = [".png", ".gif"].iter().any(|ending| text.to_ascii_lowercase().ends_with(ending));
    is_known.then(|| text.into()).ok_or("expected a name that ends in .png or .gif")
}

pub fn run(args: &Args) -> kineo::Result {
    let path = &args.sheet.sheet;
    if args.level.is_some() || args.tiles_only || level_args::is_level(path) {
        level::run(args, path)?;
    } else {
        sheet::run(args)?;
    }
    console::print(format_args!("wrote {}", args.out.display()))
}

impl Args {
    /// Fails if `--out` may not be written by a command that has read `inputs`, the files of a sheet or a level.
    fn claim_output(&self, owner: &'static str, inputs: &[PathBuf]) -> kineo::Result<Outputs> {
        let mut outputs = Outputs::new(self.force);
        outputs.protect(owner, inputs);
        outputs.protect_folder_of_frames(&self.sheet.sheet);
        outputs.claim(&self.out, OutputKind::Picture)?;
        Ok(outputs)
    }

    fn is_gif(&self) -> bool {
        self.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif"))
    }
}

/// Refuses a picture that no image may be as large as, or that there is no memory to draw.
fn check_size(size: Vec2) -> Result<(), Diagnostic> {
    if size.max_element() <= LARGEST_SIDE {
        return check_memory(size.x as u64 * size.y as u64 * DRAWING_BYTES_PER_PIXEL);
    }
    Err(Diagnostic::error(format!(
        "the picture would be {}×{} pixels, over the limit of 16,384 a side",
        size.x, size.y
    )))
}
