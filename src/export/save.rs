//! Writes a sheet's descriptor and any new pages, all or nothing, and harms no other file.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::describe::{ImageNames, describe};
use super::paths::relative;
use super::tree::Record;
use super::{json, xml};
use crate::assets::Assets;
use crate::assets::{resolve, resolved_inputs};
use crate::error::{Diagnostic, Result};
use crate::import::{files_named_by, folder_of, is_sidecar, limits, stem_of};
use crate::output::{AtomicFile, unwritable};
use crate::picture::Picture;
use crate::sprite::SpriteSheet;

impl SpriteSheet {
    /// Writes a native descriptor that loads as this sheet, in JSON or XML as `path` ends. Gives the files written.
    ///
    /// It refers to the sheet's image files where those hold the frames. Otherwise it writes packed PNG pages beside
    /// the descriptor, under names that are free or that the descriptor being replaced refers to. It never replaces a
    /// file that the sheet was loaded from, nor a sidecar, and no old file changes until all new ones are complete.
    ///
    /// ```no_run
    /// kineo::SpriteSheet::load("art/hero.aseprite")?.save("sprites/hero.json")?;
    /// # kineo::Result::Ok(())
    /// ```
    #[doc(hidden)]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let target = Target::new(path.as_ref(), self)?;
        let provenance = self.provenance();
        if let Some(names) = original_names(self, &target.folder) {
            return target.write(&describe(self, &names, &provenance.color_key), &[]);
        }
        let packed = if provenance.is_packed { self.clone() } else { self.repacked()? };
        let mut images = images(&packed);
        if images.is_empty() {
            // Even blank frames are cut from an image.
            images.push(Arc::new(Picture::clear(UVec2::ONE)));
        }
        let pages: Vec<_> = images.into_iter().zip(target.page_names()).collect();
        let names = pages.iter().map(|(image, name)| (Arc::as_ptr(image), name.as_str().into())).collect();
        target.write(&describe(&packed, &names, &[]), &pages)
    }
}

/// Those that a frame shows some of, in order of first use.
fn images(sheet: &SpriteSheet) -> Vec<Arc<Picture>> {
    let mut seen = HashSet::new();
    let pieces = sheet.frames().iter().map(|frame| &frame.look.piece).filter(|piece| !piece.area.is_empty());
    pieces.map(|piece| &piece.image).filter(|image| seen.insert(Arc::as_ptr(image))).cloned().collect()
}

/// `None` unless every image is a file that a descriptor in `folder` can name.
fn original_names(sheet: &SpriteSheet, folder: &Path) -> Option<ImageNames> {
    let files = sheet.provenance().image_files.iter().map(|(image, file)| (Arc::as_ptr(image), file));
    let files: HashMap<_, _> = files.collect();
    let named = |image| Some((image, relative(files.get(&image)?, folder)?.into()));
    images(sheet).iter().map(Arc::as_ptr).map(named).collect::<Option<ImageNames>>().filter(|names| !names.is_empty())
}

/// A descriptor's path that is safe to write to.
struct Target<'a> {
    /// As it was given, for messages.
    path: &'a Path,
    /// Resolved, like `file` and `inputs`.
    folder: PathBuf,
    file: PathBuf,
    inputs: HashSet<PathBuf>,
    spell: fn(&Record) -> std::result::Result<String, Diagnostic>,
}

impl<'a> Target<'a> {
    fn new(path: &'a Path, sheet: &SpriteSheet) -> Result<Self> {
        let spell = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "json" => |tree: &Record| Ok(json::write(tree)),
            Some(ending) if ending == "xml" => xml::write,
            _ => return Err(Diagnostic::error("a descriptor's name ends in `.json` or `.xml`").in_file(path).into()),
        };
        let resolved = |part: &Path| resolve(part).map_err(|error| unwritable(path, error));
        let (folder, file) = (resolved(&folder_of(path).join("."))?, resolved(path)?);
        sheet.protect_files(&[path])?;
        Ok(Self { path, folder, file, inputs: resolved_inputs(sheet), spell })
    }

    /// Those of `hero.png`, `hero-2.png` and so on that may be written.
    fn page_names(&self) -> impl Iterator<Item = String> {
        let old = self.folder.join(self.path.file_name().unwrap_or_default());
        let old_files = files_named_by(Assets::default().source(), &old);
        let mut replaceable: HashSet<_> = old_files.iter().filter_map(|file| fs::canonicalize(file).ok()).collect();
        replaceable.retain(|file| !self.inputs.contains(file) && *file != self.file);

        let stem = stem_of(self.path).trim_start().replace('\\', "-");
        let stem = if stem.is_empty() { "atlas".into() } else { stem };
        let names = (1u64..).map(move |n| if n == 1 { format!("{stem}.png") } else { format!("{stem}-{n}.png") });
        names.filter(move |name| {
            let page = self.folder.join(name);
            // Two links to one file must not become two pages, so each file is offered once.
            page.symlink_metadata().is_err() || fs::canonicalize(&page).is_ok_and(|file| replaceable.remove(&file))
        })
    }

    /// A sidecar is a user's own work, which no conversion could make again.
    fn protect_sidecar(&self, text: &str) -> Result {
        let assets = Assets::default();
        let is_own_work = |path: &Path| is_sidecar(assets.source(), path);
        let is_same = || assets.source().read(&self.file, text.len() as u64).is_ok_and(|old| old == text.as_bytes());
        if self.file.is_file() && (is_own_work(self.path) || is_own_work(&self.file)) && !is_same() {
            let problem = Diagnostic::error("this is a sidecar, which may hold your own work, so it was not replaced");
            return Err(problem.in_file(self.path).with_help("write to another file, or delete this one first").into());
        }
        Ok(())
    }

    /// The descriptor goes last, so that whatever watches it finds its pages in place.
    fn write(&self, tree: &Record, pages: &[(Arc<Picture>, String)]) -> Result<Vec<PathBuf>> {
        let text = (self.spell)(tree).map_err(|problem| problem.in_file(self.path))?;
        if text.len() as u64 > limits::TEXT_BYTES {
            return Err(unwritable(self.path, "it would be over the limit of 256 MiB for text"));
        }
        self.protect_sidecar(&text)?;
        let mut descriptor = AtomicFile::create(&self.file)?;
        descriptor.write_all(text.as_bytes()).map_err(|error| unwritable(self.path, error))?;
        let staged = pages.iter().map(|(image, name)| image.stage(&self.folder.join(name)));
        let staged = staged.chain([Ok(descriptor)]).map(|file| file.and_then(AtomicFile::close));
        staged.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(|file| file.commit())?;
        Ok(pages.iter().map(|(_, name)| self.path.with_file_name(name)).chain([self.path.into()]).collect())
    }
}
