//! The arguments that name a sheet and say how to cut it, which most commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use kineo::{Assets, CSprite, Color, Diagnostic, LoadOptions, SpriteSheet};

use crate::console;

#[derive(clap::Args)]
pub struct SheetArgs {
    /// A descriptor, an Aseprite file, an image or a folder
    pub sheet: PathBuf,
    #[command(flatten)]
    cutting: Cutting,
}

#[derive(clap::Args, Default)]
pub struct Cutting {
    /// Cut bare images into cells of this size
    #[arg(long, value_name = "WxH", value_parser = cell_size)]
    grid: Option<(u32, u32)>,
    /// Make this background colour clear; several with commas, or `none` to stop the guess
    #[arg(long, value_name = "RRGGBB", value_parser = color_key)]
    color_key: Option<ColorKey>,
}

#[derive(Clone)]
struct ColorKey(Vec<Color>);

fn cell_size(text: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let length = |text: &str| text.trim().parse().ok().filter(|&length| length > 0);
    length(width).zip(length(height)).ok_or("expected a width and a height above 0, such as 32x32")
}

fn color_key(text: &str) -> Result<ColorKey, &'static str> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(ColorKey(Vec::new()));
    }
    let colors = text
        .split(',')
        .map(|text| Color::parse(text).filter(|color| color.a == 255))
        .collect::<Option<Vec<_>>>()
        .filter(|colors| colors.len() <= 8);
    colors.map(ColorKey).ok_or("expected a colour such as ff00ff, up to 8 with commas between, or `none`")
}

pub fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    let millis = text.parse().ok().filter(|millis: &f64| (0.0..1e12).contains(millis));
    millis.map(|millis| Duration::from_nanos((millis * 1e6).round() as u64)).ok_or("expected 0 or more milliseconds")
}

/// Finds an animation. The library's own error points at the calling code, which is no help on a command line.
pub fn animation(sheet: &SpriteSheet, name: &str) -> kineo::Result<CSprite> {
    sheet.animation(name).map_err(|error| {
        let help = error.diagnostics().iter().find_map(Diagnostic::help).unwrap_or_default();
        Diagnostic::error(format!("there is no animation `{name}`")).in_file(sheet.path()).with_help(help).into()
    })
}

impl Cutting {
    pub fn options(&self) -> LoadOptions {
        let options =
            self.grid.map_or(LoadOptions::new(), |(width, height)| LoadOptions::new().with_grid(width, height));
        match &self.color_key {
            Some(ColorKey(colors)) => {
                colors.iter().copied().fold(options.without_color_key(), LoadOptions::with_color_key)
            }
            None => options,
        }
    }

    /// Loads a sheet, and prints its warnings.
    pub fn load(&self, path: &Path) -> kineo::Result<SpriteSheet> {
        self.load_from(&Assets::default(), path)
    }

    fn load_from(&self, assets: &Assets, path: &Path) -> kineo::Result<SpriteSheet> {
        let sheet = assets.load_sheet(path, &self.options())?;
        console::warn(sheet.warnings());
        Ok(sheet)
    }
}

impl SheetArgs {
    pub fn load(&self) -> kineo::Result<SpriteSheet> {
        self.cutting.load(&self.sheet)
    }

    pub fn load_from(&self, assets: &Assets) -> kineo::Result<SpriteSheet> {
        self.cutting.load_from(assets, &self.sheet)
    }
}
