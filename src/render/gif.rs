//! Pictures as an animated GIF.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::base::color::Color;
use crate::base::error::Result;
use crate::base::geometry::PixelRect;
use crate::base::output::{AtomicFile, Outputs, unwritable};
use crate::base::picture::Picture;
use crate::import::memory::check_memory;

/// In hundredths of a second, GIF's unit. Browsers show a shorter frame for a tenth of a second.
const SHORTEST_DELAY: u64 = 2;
/// How coarsely colours are sampled for a frame that has more than 256. Others keep their colours exactly.
const QUANTIZER_SPEED: i32 = 10;

/// Writes a looping GIF, one picture at a time. The file appears when it is [finished](Self::finish).
///
/// The total time is kept, though GIF counts in hundredths of a second; a picture too brief for it is left out.
pub struct GifWriter {
    path: PathBuf,
    encoder: Encoder<AtomicFile>,
    width: u16,
    height: u16,
    /// The last picture added, whose duration is not known until a different one comes.
    pending: Option<Picture>,
    /// The last picture written, if it stays under the next one.
    under: Option<Picture>,
    elapsed: Duration,
    /// The total of the frames written so far, in hundredths of a second.
    written_delays: u64,
}

impl GifWriter {
    /// Starts a GIF whose pictures all have that size.
    pub fn create(path: impl AsRef<Path>, width: u32, height: u32) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let (Ok(width @ 1..), Ok(height @ 1..)) = (u16::try_from(width), u16::try_from(height)) else {
            return Err(unwritable(&path, "a GIF is from 1 to 65,535 pixels a side"));
        };
        let mut encoder =
            Encoder::new(AtomicFile::create(&path)?, width, height, &[]).map_err(|e| unwritable(&path, e))?;
        encoder.set_repeat(Repeat::Infinite).map_err(|error| unwritable(&path, error))?;
        Ok(Self {
            path,
            encoder,
            width,
            height,
            pending: None,
            under: None,
            elapsed: Duration::ZERO,
            written_delays: 0,
        })
    }

    /// Adds a picture that shows for `duration`. A pixel that is less than half opaque becomes clear.
    pub fn add(&mut self, mut picture: Picture, duration: Duration) -> Result {
        if (picture.width(), picture.height()) != (self.width.into(), self.height.into()) {
            return Err(unwritable(&self.path, "the pictures of a GIF must all have its size"));
        }
        for color in picture.pixels_mut() {
            *color = if color.a < 128 { Color::CLEAR } else { color.with_alpha(255) };
        }
        if self.pending.as_ref() != Some(&picture) {
            if self.delay() >= SHORTEST_DELAY {
                self.write_pending(is_opaque(&picture))?;
            }
            self.pending = Some(picture);
        }
        self.elapsed = self.elapsed.saturating_add(duration);
        Ok(())
    }

    /// Completes the file.
    pub fn finish(self) -> Result {
        self.complete()?.commit()
    }

    /// Completes a file that `outputs` has claimed, and leaves it to their commit.
    pub(crate) fn stage(self, outputs: &mut Outputs) -> Result {
        outputs.stage_file(self.complete()?).map(drop)
    }

    fn complete(mut self) -> Result<AtomicFile> {
        let Some(last) = &self.pending else { return Err(unwritable(&self.path, "a GIF needs a picture")) };
        self.write_pending(is_opaque(last))?;
        self.encoder.into_inner().map_err(|error| unwritable(&self.path, error))
    }

    /// How long the pending picture has shown, in hundredths of a second.
    fn delay(&self) -> u64 {
        (((self.elapsed.as_millis() + 5) / 10) as u64).saturating_sub(self.written_delays)
    }

    /// Writes only what has changed, unless the next picture has clear pixels and so needs the canvas wiped.
    fn write_pending(&mut self, next_is_opaque: bool) -> Result {
        let Some(picture) = self.pending.take() else { return Ok(()) };
        // Two copies of the pixels, their indexes, and those compressed.
        check_memory(3 * picture.bytes().len() as u64).map_err(|error| error.in_file(&self.path))?;
        let (area, mut bytes) = match self.under.take().filter(|_| next_is_opaque) {
            Some(under) => changes(&under, &picture),
            None => (PixelRect::new(0, 0, picture.width(), picture.height()), picture.bytes().to_vec()),
        };
        let mut frame = Frame::from_rgba_speed(area.width as u16, area.height as u16, &mut bytes, QUANTIZER_SPEED);
        frame.left = area.x as u16;
        frame.top = area.y as u16;
        frame.dispose = if next_is_opaque { DisposalMethod::Keep } else { DisposalMethod::Background };
        let delay = self.delay().max(SHORTEST_DELAY);
        frame.delay = u16::try_from(delay).unwrap_or(u16::MAX);
        self.written_delays += delay;
        self.under = next_is_opaque.then_some(picture);
        self.encoder.write_frame(&frame).map_err(|error| unwritable(&self.path, error))
    }
}

fn is_opaque(picture: &Picture) -> bool {
    picture.pixels().iter().all(|color| color.a == 255)
}

/// The rectangle in which `new` differs, with the pixels that stay made clear, which compresses best.
fn changes(old: &Picture, new: &Picture) -> (PixelRect, Vec<u8>) {
    let area = new.bounds_of(|x, y, color| color != old.pixel(x, y)).unwrap_or(PixelRect::new(0, 0, 1, 1));
    let changed = Picture::from_fn(area.width, area.height, |x, y| {
        let color = new.pixel(area.x + x, area.y + y);
        if color == old.pixel(area.x + x, area.y + y) { Color::CLEAR } else { color }
    });
    (area, changed.bytes().to_vec())
}
