//! Writes a sheet's descriptor and any new pages, and harms no other file.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::describe::{ImageNames, describe};
use super::pack::repacked;
use super::paths::relative;
use super::tree::Record;
use super::{Destination, json, xml};
use crate::base::error::{Diagnostic, Result};
use crate::base::name::Name;
use crate::base::output::{OutputKind, Outputs, page_checksum, resolve, unwritable};
use crate::base::picture::Picture;
use crate::import::{PAGES, folder_of, limits};
use crate::model::sprite::SpriteSheet;

type Spell = fn(&Record) -> std::result::Result<String, Diagnostic>;

impl Destination {
    /// Writes a native descriptor that loads as `sheet`, in JSON or XML as its name ends. Gives the files written.
    ///
    /// It refers to the sheet's image files where those hold the frames. Otherwise it writes packed PNG pages beside
    /// the descriptor, under names that are free or that the old descriptor's own pages have.
    pub fn save(&self, sheet: &SpriteSheet) -> Result<Vec<PathBuf>> {
        let (path, spell) = (self.path.as_path(), self.syntax()?);
        let folder = resolve(&folder_of(path).join(".")).map_err(|error| unwritable(path, error))?;
        let provenance = sheet.provenance();
        let mut outputs = Outputs::new(self.force);
        outputs.protect("sheet", &provenance.inputs);
        outputs.claim(path, self.kind)?;
        let old_pages = self.own_pages();
        self.check_not_retouched(&old_pages)?;

        let mut written = Vec::new();
        let mut checksums = Vec::new();
        let tree = if let Some(names) = original_names(sheet, &folder) {
            for name in images(sheet).iter().map(|image| &names[&Arc::as_ptr(image)]) {
                let bytes = fs::read(folder.join(name.as_str())).unwrap_or_default();
                checksums.extend(page_checksum(&bytes).map(|checksum| (name.clone(), checksum)));
            }
            describe(sheet, &names, &provenance.color_key)
        } else {
            let packed = if provenance.is_packed { sheet.clone() } else { repacked(sheet)? };
            let mut pages = images(&packed);
            if pages.is_empty() {
                // Even blank frames are cut from an image.
                pages.push(Arc::new(Picture::clear(UVec2::ONE)));
            }
            let mut names = ImageNames::new();
            let mut candidates = (1..).map(|number| self.page_name(number));
            for page in &pages {
                let is_claimed = |name: &String| claim_page(&mut outputs, &path.with_file_name(name), page, &old_pages);
                let name = Name::from(candidates.find(is_claimed).unwrap_or_default().as_str());
                let file = path.with_file_name(name.as_str());
                checksums.extend(outputs.stage_file(page.write_png(&file)?)?.map(|checksum| (name.clone(), checksum)));
                names.insert(Arc::as_ptr(page), name);
                written.push(file);
            }
            describe(&packed, &names, &[])
        };

        let entry = |(name, checksum): (Name, u32)| {
            Record::default().text("image", name).text("checksum", format!("{checksum:08x}").as_str()).item()
        };
        let tree = tree.list(PAGES.0, PAGES.1, checksums.into_iter().map(entry));
        let text = spell(&tree).map_err(|problem| problem.in_file(path))?;
        if text.len() as u64 > limits::TEXT_BYTES {
            return Err(unwritable(path, "it would be over the limit of 256 MiB for text"));
        }
        // The descriptor goes last, so that whatever watches it finds its pages in place.
        outputs.stage(path, text.as_bytes())?;
        written.push(path.into());
        for page in &old_pages {
            outputs.remove_obsolete(page, OutputKind::Page);
        }
        outputs.commit()?;
        Ok(written)
    }

    fn syntax(&self) -> Result<Spell> {
        match self.path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "json" => Ok(|tree| Ok(json::write(tree))),
            Some(ending) if ending == "xml" => Ok(xml::write),
            _ => Err(Diagnostic::error("a descriptor's name ends in `.json` or `.xml`").in_file(&self.path).into()),
        }
    }

    /// A retouched page is never replaced, but a new descriptor would stop showing it.
    fn check_not_retouched(&self, old_pages: &[PathBuf]) -> Result {
        let is_retouched = |page: &&PathBuf| page.is_file() && !OutputKind::Page.is_unedited_at(page);
        let Some(page) = old_pages.iter().find(is_retouched).filter(|_| !self.force) else { return Ok(()) };
        let problem = format!("its page `{}` has been edited, so it was not replaced", page.display());
        let help = "write to another file, or pass `--force` to replace the descriptor and leave that page unused";
        Err(Diagnostic::error(problem).in_file(&self.path).with_help(help).into())
    }
}

/// Claims `file` for `page` if the name is free or nothing would be lost. Gives whether to write there.
fn claim_page(outputs: &mut Outputs, file: &Path, page: &Picture, old_pages: &[PathBuf]) -> bool {
    let is_free = !file.is_symlink() && !resolve(file).is_ok_and(|file| file.exists());
    // A run that was killed may have written the page, and no descriptor for it.
    let is_written = || OutputKind::Page.is_unedited_at(file) && Picture::load(file).is_ok_and(|old| old == *page);
    let is_wanted = is_free || old_pages.iter().any(|old| old == file) || is_written();
    let is_claimed = is_wanted && outputs.claim(file, OutputKind::Page).is_ok();
    // A free name that cannot be claimed is in a folder that cannot be written to, and writing there says why.
    is_claimed || is_free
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
