//! The arguments of `kineo render`, and the checks on its output that all kinds of file share.

use std::path::PathBuf;
use std::time::Duration;

use kineo::tools::{OutputKind, Outputs, check_memory};
use kineo::{Diagnostic, Vec2};

use crate::commands::sheet_args::{SheetArgs, milliseconds};

const MAX_SIDE: f32 = 16_384.0;
/// Four each for the picture, the plane that it is drawn on, the art, and the art's copy in the atlas.
const DRAWING_BYTES_PER_PIXEL: u64 = 16;

#[derive(clap::Args)]
#[command(mut_arg("sheet", |it| it.value_name("FILE").help("A sheet, a Tiled map, an LDtk project or a font")))]
pub struct Args {
    #[command(flatten)]
    pub sheet: SheetArgs,
    /// Only this animation (for a GIF or --at, the default is `idle`, or else the first)
    #[arg(long, value_name = "NAME")]
    pub animation: Option<String>,
    /// Only the frame that shows this many milliseconds in, on its canvas
    #[arg(long, value_name = "MS", value_parser = milliseconds, allow_negative_numbers = true)]
    pub at: Option<Duration>,
    /// That level of an LDtk project, not the first
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Of a level, only the tile and image layers, on a clear background
    #[arg(long)]
    pub tiles_only: bool,
    /// Of a font, these words [default: a sample]
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["level", "tiles_only"])]
    pub text: Option<String>,
    /// Of a font, its size: the em of an outline font, in pixels [default: its own]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..=512))]
    pub size: Option<u32>,
    /// Of a font, wrap the words at this width
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    pub width: Option<u32>,
    /// Outline the boxes and mark the pivots; of a level, outline what is solid
    #[arg(long)]
    pub boxes: bool,
    /// Mirror left to right
    #[arg(long)]
    pub flip: bool,
    /// Enlarge by a whole number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=64))]
    pub scale: u32,
    /// A .png for a contact sheet or one frame; a .gif for an animation
    #[arg(long, value_name = "FILE", value_parser = png_or_gif)]
    pub out: PathBuf,
    /// Replace that file even if somebody drew or edited it
    #[arg(long)]
    pub force: bool,
}

fn png_or_gif(text: &str) -> Result<PathBuf, &'static str> {
    let is_known = [".png", ".gif"].iter().any(|ending| text.to_ascii_lowercase().ends_with(ending));
    is_known.then(|| text.into()).ok_or("expected a name that ends in .png or .gif")
}

impl Args {
    /// Fails if `--out` may not be written by a command that has read `inputs`, the files of a sheet, a level or a font.
    pub fn claim_output(&self, owner: &'static str, inputs: &[PathBuf]) -> kineo::Result<Outputs> {
        let mut outputs = Outputs::new(self.force);
        outputs.protect(owner, inputs);
        outputs.protect_folder_of_frames(&self.sheet.sheet);
        outputs.claim(&self.out, OutputKind::Picture)?;
        Ok(outputs)
    }

    pub fn is_gif(&self) -> bool {
        self.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif"))
    }
}

/// Refuses a picture that is over the limit for images, or that there is no memory to draw.
pub fn check_size(size: Vec2) -> Result<(), Diagnostic> {
    if size.max_element() <= MAX_SIDE {
        return check_memory(size.x as u64 * size.y as u64 * DRAWING_BYTES_PER_PIXEL);
    }
    Err(Diagnostic::error(format!(
        "the picture would be {}×{} pixels, over the limit of 16,384 a side",
        size.x, size.y
    )))
}
