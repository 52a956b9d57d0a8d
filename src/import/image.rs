//! Image files, whose size is known before their pixels are decoded.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, uvec2};
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat};

use super::find::file_name::{Kind, kind_of};
#[cfg(web)]
use super::left_out::decoder;
use super::picture_cache::PictureKey;
use super::{Outcome, left_out, limits};
use crate::base::error::Diagnostic;
use crate::base::output::page_checksum;
use crate::base::picture::Picture;
use crate::import::memory::check_memory;

/// An image that frames are cut from. Clones share it.
///
/// Decoding waits until a whole sheet has been read, so that one past the limits is refused before it takes memory.
#[derive(Clone)]
pub(crate) struct Image(Rc<Shared>);

struct Shared {
    path: PathBuf,
    size: UVec2,
    /// Until it is decoded.
    encoded: RefCell<Option<(Vec<u8>, ImageFormat)>>,
    is_premultiplied: Cell<bool>,
    is_file: bool,
    is_lossy: bool,
    page_checksum: Option<u32>,
    cache_key: OnceCell<PictureKey>,
    decoded: OnceCell<Outcome<Arc<Picture>>>,
}

/// The image format that a file's first bytes show. TGA has no signature, so it goes by the name.
pub(crate) fn format_of(path: &Path, bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};
    match image::guess_format(bytes) {
        // `BM` could start a text file, but then no zeros would follow.
        Ok(Bmp) if bytes.get(6..18).is_some_and(|header| header.contains(&0)) => Some(Bmp),
        Ok(format @ (Png | Gif | Jpeg | WebP)) => Some(format),
        _ => path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tga")).then_some(Tga),
    }
}

/// Whether the file has Aseprite's magic number. A file too short to have one is judged by its name.
pub(crate) fn is_aseprite(path: &Path, bytes: &[u8]) -> bool {
    match bytes.get(4..6) {
        // The same two bytes start some Devanagari letters in UTF-8, but text has no zeros.
        Some(magic) => magic == [0xE0, 0xA5] && bytes.get(..14).is_none_or(|start| start.contains(&0)),
        None => kind_of(path) == Some(Kind::Aseprite),
    }
}

/// The name of each chunk of a WebP file.
pub(crate) fn webp_chunks(bytes: &[u8]) -> impl Iterator<Item = [u8; 4]> {
    let mut rest = bytes.get(12..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (name, after) = rest.split_first_chunk()?;
        let (length, after) = after.split_first_chunk()?;
        let padded = u64::from(u32::from_le_bytes(*length)).next_multiple_of(2);
        rest = usize::try_from(padded).ok().and_then(|padded| after.get(padded..)).unwrap_or_default();
        Some(*name)
    })
}

fn is_lossy(bytes: &[u8], format: ImageFormat) -> bool {
    format == ImageFormat::Jpeg || format == ImageFormat::WebP && webp_chunks(bytes).any(|name| name == *b"VP8 ")
}

pub(crate) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the image is damaged or not fully written: {cause}")).in_file(path)
}

impl Image {
    /// Reads the header, and checks the size against the limit.
    pub fn open(path: &Path, bytes: Vec<u8>) -> Outcome<Self> {
        let Some(format) = format_of(path, &bytes) else {
            let cause = if bytes.is_empty() { "the file is empty" } else { "this is not an image that kineo reads" };
            return Err(Diagnostic::error(cause).in_file(path).with_help("use PNG, GIF, BMP, JPEG, WebP or TGA"));
        };
        left_out::check_image(format).map_err(|error| error.in_file(path))?;
        check_memory(header_bytes(&bytes, format)).map_err(|error| error.in_file(path))?;
        let size = decoder(&bytes, format).map_err(|error| damaged(path, error))?.dimensions();
        limits::check_size("the image", size.into()).map_err(|error| error.in_file(path))?;
        Ok(Self::new(path, size.into(), Some((bytes, format)), OnceCell::new()))
    }

    /// Pixels that an importer made from the file at `path`.
    pub fn from_picture(path: &Path, picture: Picture) -> Self {
        Self::new(path, picture.size(), None, Ok(Arc::new(picture)).into())
    }

    fn new(
        path: &Path,
        size: UVec2,
        encoded: Option<(Vec<u8>, ImageFormat)>,
        decoded: OnceCell<Outcome<Arc<Picture>>>,
    ) -> Self {
        Self(Rc::new(Shared {
            path: path.into(),
            size,
            is_file: encoded.is_some(),
            is_lossy: encoded.as_ref().is_some_and(|(bytes, format)| is_lossy(bytes, *format)),
            page_checksum: encoded.as_ref().and_then(|(bytes, _)| page_checksum(bytes)),
            cache_key: OnceCell::new(),
            encoded: encoded.into(),
            is_premultiplied: false.into(),
            decoded,
        }))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// Whether its compression has blurred its colours, so that a flat background is no longer one colour.
    pub fn is_lossy(&self) -> bool {
        self.0.is_lossy
    }

    /// Its checksum, if it is an atlas page just as kineo wrote it.
    pub fn page_checksum(&self) -> Option<u32> {
        self.0.page_checksum
    }

    /// The same for clones, and different for all other images.
    pub fn identity(&self) -> usize {
        Rc::as_ptr(&self.0) as usize
    }

    /// Says, before it is decoded, that its colours were multiplied by their alpha.
    pub fn set_premultiplied(&self) {
        self.0.is_premultiplied.set(true);
    }

    /// The image file that decodes to just these pixels, if there is one.
    pub fn file(&self) -> Option<&Path> {
        (self.0.is_file && !self.0.is_premultiplied.get()).then(|| self.path())
    }

    /// Makes it take its pixels from a cache, if another asset has decoded them already.
    pub fn share_as(&self, key: PictureKey) {
        self.0.cache_key.get_or_init(|| key);
    }

    /// Decodes it, once.
    pub fn pixels(&self) -> Outcome<Arc<Picture>> {
        let decode = || self.decode().map(Arc::new);
        let decode_or_share = || match self.0.cache_key.get() {
            Some(key) if !self.0.is_premultiplied.get() => key.get_or_make(decode),
            _ => decode(),
        };
        self.0.decoded.get_or_init(decode_or_share).clone()
    }

    fn decode(&self) -> Outcome<Picture> {
        let (bytes, format) = self.0.encoded.take().ok_or_else(|| damaged(self.path(), "it has no pixels"))?;
        let decoder = decoder(&bytes, format).map_err(|error| damaged(self.path(), error))?;
        check_memory(decoding_bytes(&bytes, format, &decoder)).map_err(|error| error.in_file(self.path()))?;
        let image = DynamicImage::from_decoder(decoder).map_err(|error| damaged(self.path(), error))?.into_rgba8();
        if uvec2(image.width(), image.height()) != self.size() {
            return Err(damaged(self.path(), "its pixels are not the size that its header says"));
        }
        let mut picture = Picture::from_rgba(image.width(), image.height(), image.into_raw());
        if self.0.is_premultiplied.get() {
            picture.pixels_mut().iter_mut().for_each(|color| *color = color.unpremultiplied());
        }
        Ok(picture)
    }
}

/// About the most memory that opening a file takes: a copy of a JPEG, or a PNG's metadata as its buffers grow.
fn header_bytes(bytes: &[u8], format: ImageFormat) -> u64 {
    if matches!(format, ImageFormat::Png | ImageFormat::Jpeg) { 3 * bytes.len() as u64 } else { 0 }
}

/// The most memory that decoding to RGBA takes at one time.
fn decoding_bytes(bytes: &[u8], format: ImageFormat, decoder: &impl ImageDecoder) -> u64 {
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    let working = match format {
        // A progressive file keeps two bytes for each sample, of up to four channels.
        ImageFormat::Jpeg => 8 * pixels,
        // An animated file has a canvas and a frame, and a lossy frame has planes of its own.
        ImageFormat::WebP => 12 * pixels,
        ImageFormat::Gif => 5 * first_gif_frame_pixels(bytes).unwrap_or(0),
        // The indexes of a file with a colour map.
        ImageFormat::Tga => 2 * pixels,
        _ => 0,
    };
    let converted = if decoder.color_type() == ColorType::Rgba8 { 0 } else { 4 * pixels };
    decoder.total_bytes().saturating_add(working.max(converted))
}

/// A frame is decoded whole, even if it is larger than the image.
fn first_gif_frame_pixels(bytes: &[u8]) -> Option<u64> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).ok()?;
    let frame = decoder.next_frame_info().ok()??;
    Some(u64::from(frame.width) * u64::from(frame.height))
}

/// For a PNG's decoder. A colour profile is inflated along with the header, and a small one could fill all memory.
pub(super) fn png_limits(bytes: &[u8]) -> image::Limits {
    let mut limits = image::Limits::default();
    limits.max_alloc = Some((16 << 20) + 4 * bytes.len() as u64);
    limits
}

#[cfg(not(web))]
fn decoder(bytes: &[u8], format: ImageFormat) -> image::ImageResult<impl ImageDecoder> {
    let mut reader = image::ImageReader::with_format(std::io::Cursor::new(bytes), format);
    let mut allowed = image::Limits::default();
    // The largest image that we take, at 16 bits a channel.
    allowed.max_alloc = Some(limits::PIXELS * 8);
    reader.limits(if format == ImageFormat::Png { png_limits(bytes) } else { allowed });
    reader.into_decoder()
}
