//! In place of opening a window on the web: takes the page's canvas.

use macroquad::miniquad::conf::Conf;

use crate::app::App;
use crate::base::error::Result;
use crate::base::page;

/// Returns at once. The browser runs `frames` after `main` has ended, so the page is told how they end.
pub(super) fn open(_: &App, frames: impl Future<Output = Result> + 'static) -> Result {
    macroquad::Window::from_config(Conf { high_dpi: true, ..Conf::default() }, async {
        frames.await.map_or_else(page::fail, |()| page::quit());
    });
    Ok(())
}
