//! Saves a sheet as a native descriptor, with new pages if it needs them, without harming any other file.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::bake::baked;
use super::describe::{ImageNames, describe};
use super::pack::repacked;
use super::tree::Record;
use super::{json, xml};
use crate::assets::Assets;
use crate::base::error::{Diagnostic, Result};
use crate::base::name::Name;
use crate::base::output::{FileId, OutputKind, Outputs, page_checksum, resolve, unwritable};
use crate::base::picture::Picture;
use crate::import::{PAGES, folder_of, is_named_as_sidecar, is_used_by_another, limits, pages_of, stem_of};
use crate::model::sprite::SpriteSheet;

type Serializer = fn(&Record) -> std::result::Result<String, Diagnostic>;

/// The descriptor that `convert` or `pack` is to write.
pub struct Destination {
    path: PathBuf,
    kind: OutputKind,
    force: bool,
    /// The paths that the command was given to read.
    inputs: Vec<PathBuf>,
}

impl Destination {
    /// `inputs` are the paths that the command reads. With `force`, even a hand-made file at `path` is replaced.
    pub fn new(path: &Path, inputs: &[PathBuf], force: bool) -> Self {
        let is_among_inputs = inputs.iter().any(|input| is_found_through(input, path));
        let kind = if is_among_inputs { OutputKind::DescriptorAmongInputs } else { OutputKind::Descriptor };
        Self { path: path.into(), kind, force, inputs: inputs.into() }
    }

    /// The files that an earlier run wrote among the inputs. Loading must skip them, so that a command can run twice.
    pub fn earlier_files(&self) -> Vec<PathBuf> {
        if !matches!(self.kind, OutputKind::DescriptorAmongInputs) || !self.kind.is_unedited_at(&self.path) {
            return Vec::new();
        }
        let named: Vec<_> = self.inputs.iter().map(|input| FileId::of(input)).collect();
        let mut files = self.own_pages();
        files.push(self.path.clone());
        files.retain(|file| !named.contains(&FileId::of(file)));
        files
    }

    /// Writes a native descriptor that loads as `sheet`, in JSON or XML as its name ends. Returns the files written.
    ///
    /// It refers to the sheet's image files where those hold the frames. Otherwise it writes packed PNG pages beside
    /// the descriptor, under unused names or those of the old descriptor's own pages.
    pub fn save(&self, sheet: &SpriteSheet) -> Result<Vec<PathBuf>> {
        let path = self.path.as_path();
        let serialize = self.serializer()?;
        let folder = resolve(&folder_of(path).join(".")).map_err(|error| unwritable(path, error))?;
        let sheet = &baked(sheet)?;
        let provenance = sheet.provenance();
        let mut outputs = Outputs::new(self.force);
        outputs.protect("sheet", &provenance.inputs);
        outputs.claim(path, self.kind)?;
        let old_pages = self.own_pages();
        self.check_not_retouched(&old_pages)?;

        let mut written = Vec::new();
        let mut checksums = Vec::new();
        let tree = if let Some(names) = source_image_names(sheet, &folder) {
            for name in visible_images(sheet).iter().map(|image| &names[&Arc::as_ptr(image)]) {
                let bytes = fs::read(folder.join(name.as_str())).unwrap_or_default();
                checksums.extend(page_checksum(&bytes).map(|checksum| (name.clone(), checksum)));
            }
            describe(sheet, &names, &provenance.color_key)
        } else {
            let packed = if provenance.is_packed { sheet.clone() } else { repacked(sheet)? };
            let mut pages = visible_images(&packed);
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
        let text = serialize(&tree).map_err(|problem| problem.in_file(path))?;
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

    fn serializer(&self) -> Result<Serializer> {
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

    /// `hero.png`, `hero-2.png` and so on, for a `number` from 1.
    fn page_name(&self, number: usize) -> String {
        let stem = stem_of(&self.path).trim_start().replace('\\', "-");
        let stem = if stem.is_empty() { "atlas" } else { &stem };
        if number == 1 { format!("{stem}.png") } else { format!("{stem}-{number}.png") }
    }

    /// The pages that were written for the descriptor that is there now, and that no other descriptor uses.
    fn own_pages(&self) -> Vec<PathBuf> {
        let Ok(folder) = resolve(&folder_of(&self.path).join(".")) else { return Vec::new() };
        let descriptor = folder.join(self.path.file_name().unwrap_or_default());
        let is_page_name = |name: &str| {
            let number = name.strip_suffix(".png").and_then(|stem| stem.rsplit('-').next()?.parse().ok());
            [Some(1), number].into_iter().flatten().any(|number| self.page_name(number) == name)
        };
        let assets = Assets::default();
        let mut names = pages_of(assets.source(), &descriptor);
        names
            .retain(|name| is_page_name(name) && !is_used_by_another(assets.source(), &folder.join(name), &descriptor));
        names.iter().map(|name| self.path.with_file_name(name)).collect()
    }
}

/// Whether loading `input` would find a descriptor at `path`: inside that folder, or as its sidecar.
fn is_found_through(input: &Path, path: &Path) -> bool {
    let (Ok(input), Ok(path)) = (resolve(input), resolve(path)) else { return false };
    input != path && (path.starts_with(&input) || is_named_as_sidecar(&path) && path.parent() == input.parent())
}

/// Claims `file` for `page` if the name is free or nothing would be lost. Returns whether to write there.
fn claim_page(outputs: &mut Outputs, file: &Path, page: &Picture, old_pages: &[PathBuf]) -> bool {
    let is_free = !file.is_symlink() && !resolve(file).is_ok_and(|file| file.exists());
    // A run that was killed may have written the page, and no descriptor for it.
    let is_written = || OutputKind::Page.is_unedited_at(file) && Picture::load(file).is_ok_and(|old| old == *page);
    let is_wanted = is_free || old_pages.iter().any(|old| old == file) || is_written();
    let is_claimed = is_wanted && outputs.claim(file, OutputKind::Page).is_ok();
    // A free name that cannot be claimed is in a folder that cannot be written to, and writing there says why.
    is_claimed || is_free
}

/// The images that some frame shows a part of, in order of first use.
fn visible_images(sheet: &SpriteSheet) -> Vec<Arc<Picture>> {
    let mut seen = HashSet::new();
    let pieces = sheet.frames().iter().map(|frame| &frame.look.piece).filter(|piece| !piece.area.is_empty());
    pieces.map(|piece| &piece.image).filter(|image| seen.insert(Arc::as_ptr(image))).cloned().collect()
}

/// The path from `folder` to the file of each image. `None` unless a descriptor there can name all of them.
fn source_image_names(sheet: &SpriteSheet, folder: &Path) -> Option<ImageNames> {
    let files = sheet.provenance().image_files.iter().map(|(image, file)| (Arc::as_ptr(image), file));
    let files: HashMap<_, _> = files.collect();
    let named = |image| Some((image, relative_path(files.get(&image)?, folder)?.into()));
    visible_images(sheet)
        .iter()
        .map(Arc::as_ptr)
        .map(named)
        .collect::<Option<ImageNames>>()
        .filter(|names| !names.is_empty())
}

/// The path to `file` from a resolved `folder`. `None` if the file is gone, or a descriptor cannot hold that path.
fn relative_path(file: &Path, folder: &Path) -> Option<String> {
    // The file's own name stays, even if it is a link.
    let file = fs::canonicalize(file.parent()?).ok()?.join(file.file_name()?);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Some(".."));
    let down = file.iter().skip(shared).map(|part| part.to_str());
    let path = up.chain(down).collect::<Option<Vec<_>>>()?.join("/");
    // With no shared part, the file is on another drive. The loader trims a path, and reads `\` as `/`.
    (shared > 0 && file.is_file() && path.trim() == path && !path.contains('\\')).then_some(path)
}
