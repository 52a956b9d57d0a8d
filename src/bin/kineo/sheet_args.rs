//! The arguments that name a sheet and say how to cut it, which most commands share.

use std::path::{Path, PathBuf};

use kineo::{Assets, Color, LoadOptions, SpriteSheet};

use crate::console;

#[derive(clap::Args)]
pub struct SheetArgs {
    /// A descriptor, an Aseprite file, an image or a folder
    sheet: PathBuf,
    #[command(flatten)]
    cutting: Cutting,
}

#[derive(clap::Args, Default)]
pub struct Cutting {
    /// Cut bare images into cells of this size
    #[arg(long, value_name = "WxH", value_parser = cell_size)]
    grid: Option<(u32, u32)>,
    /// Make this background colour clear
    #[arg(long, value_name = "RRGGBB", value_parser = color)]
    color_key: Option<Color>,
}

fn cell_size(text: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let length = |text: &str| text.trim().parse().ok().filter(|&length| length > 0);
    length(width).zip(length(height)).ok_or("expected a width and a height above 0, such as 32x32")
}

fn color(text: &str) -> Result<Color, &'static str> {
    Color::parse(text).ok_or("expected a colour such as ff00ff")
}

impl Cutting {
    pub fn options(&self) -> LoadOptions {
        let options = self.grid.map_or(LoadOptions::new(), |(width, height)| LoadOptions::new().grid(width, height));
        self.color_key.into_iter().fold(options, LoadOptions::color_key)
    }

    /// Loads a sheet, and prints its warnings.
    pub fn load(&self, path: &Path) -> kineo::Result<SpriteSheet> {
        let sheet = Assets::default().load(path, &self.options())?;
        sheet.warnings().iter().for_each(|warning| console::tell(format_args!("{warning}\n")));
        Ok(sheet)
    }
}

impl SheetArgs {
    pub fn load(&self) -> kineo::Result<SpriteSheet> {
        self.cutting.load(&self.sheet)
    }
}
