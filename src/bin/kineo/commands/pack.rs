//! `kineo pack`: sheets and loose frames as one atlas.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use kineo::tools::{PackOptions, pack};

use crate::commands::convert::{self, Output};
use crate::commands::sheet_args::Cutting;
use crate::console;

/// Work that ends sooner shows no bar.
const PROGRESS_BAR_DELAY: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    /// Sheets, folders, and numbered images that are one frame each
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// The clear pixels between two frames
    #[arg(long, value_name = "PIXELS", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=256))]
    padding: u32,
    /// The longest side of a page; what does not fit goes on further pages
    #[arg(long, value_name = "PIXELS", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..=16_384))]
    max_size: u32,
    #[command(flatten)]
    cutting: Cutting,
}

pub fn run(args: &Args) -> kineo::Result {
    let destination = args.output.destination(&args.paths);
    let options = PackOptions {
        padding: args.padding,
        max_size: args.max_size,
        loading: args.cutting.options(),
        ignored: destination.earlier_files(),
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%").unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::hidden().with_style(style).with_message("packing").with_finish(ProgressFinish::AndClear);
    let mut start = Some(Instant::now());
    let atlas = pack(&args.paths, &options, |done, total| {
        // Writing is one more step.
        bar.set_length(total as u64 + 1);
        bar.set_position(done as u64);
        if start.take_if(|start| start.elapsed() > PROGRESS_BAR_DELAY).is_some() {
            // This target draws only on a terminal.
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    })?;
    bar.suspend(|| console::warn(atlas.warnings()));
    bar.set_message("writing");
    let summary = convert::save(&atlas, &destination)?;
    bar.finish_and_clear();
    console::print(summary)
}
