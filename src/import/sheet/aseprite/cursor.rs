//! Reads values from the binary file, with errors that name the part of the file and the byte.

use std::fmt::{self, Display};
use std::path::Path;

use glam::{UVec2, uvec2};

use crate::base::error::Diagnostic;
use crate::import::document::Place;
use crate::import::{Loader, Outcome};

/// A part of the file: "frame 2, cel chunk at byte 310".
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub path: &'a Path,
    pub frame: Option<u16>,
    pub part: &'static str,
    /// In bytes, from the start of the file.
    pub offset: usize,
}

impl Site<'_> {
    pub fn error(&self, cause: impl Into<String>) -> Diagnostic {
        self.mark(Diagnostic::error(cause))
    }

    pub fn mark(&self, problem: Diagnostic) -> Diagnostic {
        problem.about(self).in_file(self.path)
    }

    /// An error for data that Aseprite would never write.
    pub fn damaged(&self, cause: impl Into<String>) -> Diagnostic {
        self.error(cause).with_help("the file is damaged or not fully written; save it again")
    }

    pub fn warn(&self, loader: &mut Loader<'_>, message: impl FnOnce() -> String) {
        loader.warn(&Place::file(self.path), || Diagnostic::warning(message()).about(self));
    }
}

impl Display for Site<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(frame) = self.frame {
            write!(f, "frame {frame}, ")?;
        }
        write!(f, "{} at byte {}", self.part, self.offset)
    }
}

/// The unread bytes of the file, of a frame or of a chunk.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub site: Site<'a>,
    rest: &'a [u8],
    /// The file offset just past `rest`.
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(path: &'a Path, bytes: &'a [u8]) -> Self {
        Self { site: Site { path, frame: None, part: "header", offset: 0 }, rest: bytes, end: bytes.len() }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn array<const N: usize>(&mut self) -> Outcome<[u8; N]> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or_else(|| self.ends_early())?;
        self.rest = rest;
        Ok(*taken)
    }

    // These have the names that Aseprite's specification gives to its types.

    pub fn byte(&mut self) -> Outcome<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Outcome<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Outcome<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Outcome<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn long(&mut self) -> Outcome<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn string(&mut self) -> Outcome<&'a str> {
        let length = self.word()?;
        str::from_utf8(self.take(length.into())?).map_err(|_| self.site.damaged("a name is not UTF-8 text"))
    }

    /// A width and a height, each a word.
    pub fn size(&mut self) -> Outcome<UVec2> {
        Ok(uvec2(self.word()?.into(), self.word()?.into()))
    }

    pub fn take(&mut self, count: usize) -> Outcome<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(count).ok_or_else(|| self.ends_early())?;
        self.rest = rest;
        Ok(taken)
    }

    /// Splits off a frame or a chunk, which starts with its size. The size counts its own four bytes.
    pub fn split_off(&mut self, frame: u16, part: &'static str) -> Outcome<Self> {
        let site = Site { frame: Some(frame), part, offset: self.offset(), ..self.site };
        let mut inner = Self { site, ..*self };
        let size = inner.dword()? as usize;
        let left = self.rest.len();
        if size < 6 {
            return Err(site.damaged(format!("its size is given as {size} bytes, which is too small")));
        }
        if size > left {
            return Err(site.damaged(format!("it takes {size} bytes, but only {left} are left")));
        }
        let rest = &self.take(size)?[4..];
        Ok(Self { site, rest, end: self.offset() })
    }

    fn ends_early(&self) -> Diagnostic {
        self.site.damaged(format!("it ends too soon, at byte {}", self.end))
    }
}
