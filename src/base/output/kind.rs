//! The kinds of file that kineo writes, and how to recognise one that has not been edited since.

use std::fs;
use std::path::Path;

use super::checksum::{self, Format};
use super::resolve;

/// What an output is. It replaces only an unedited file of its own kind, so a screenshot never replaces an atlas page.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum OutputKind {
    /// A PNG or a GIF: a render, a screenshot or an unpacked frame.
    Picture,
    /// A PNG that belongs to a descriptor.
    Page,
    /// A native descriptor, in JSON or XML.
    Descriptor,
    /// A descriptor that lies among the files that it was made from. The next run must not take it for one of them.
    DescriptorAmongInputs,
    /// One of a web page's files.
    Web,
    /// A file that carries no checksum, and is recognised by its contents.
    Other {
        /// For messages, such as "a recording".
        name: &'static str,
        /// Whether the file at a path is of this kind.
        is_at: fn(&Path) -> bool,
    },
}

impl OutputKind {
    /// The label that is stored with the checksum.
    pub(super) fn label(self) -> Option<&'static str> {
        match self {
            Self::Picture => Some("picture"),
            Self::Page => Some("page"),
            Self::Descriptor => Some("descriptor"),
            Self::DescriptorAmongInputs => Some("descriptor-among-inputs"),
            Self::Web => Some("web"),
            Self::Other { .. } => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Picture => "a render or a screenshot",
            Self::Page => "an atlas page",
            Self::Descriptor | Self::DescriptorAmongInputs => "a generated descriptor",
            Self::Web => "part of a web build",
            Self::Other { name, .. } => name,
        }
    }

    /// Whether `path` is a file of this kind, just as kineo wrote it.
    pub fn is_unedited_at(self, path: &Path) -> bool {
        let Some(file) = resolve(path).ok().filter(|file| file.is_file()) else { return false };
        if let Self::Other { is_at, .. } = self {
            return is_at(&file);
        }
        let Ok(bytes) = fs::read(file) else { return false };
        let is_labelled = |kind: Self| kind.label().and_then(|it| checksum::verify(&bytes, Format::of(path), it));
        // `DescriptorAmongInputs` also counts as a `Descriptor`.
        is_labelled(self).is_some()
            || matches!(self, Self::Descriptor) && is_labelled(Self::DescriptorAmongInputs).is_some()
    }
}

/// The checksum of an image, if it is an atlas page just as kineo wrote it.
pub(crate) fn page_checksum(bytes: &[u8]) -> Option<u32> {
    checksum::verify(bytes, Format::Png, OutputKind::Page.label()?)
}
