//! Follows a reference to a resource, in the same file or in another one of the project.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::text::{File, Section, Value};
use crate::base::error::Diagnostic;
use crate::import::sheet::project::{self, has_ending};
use crate::import::{Loader, Outcome, folder_of, limits, normalize};

/// With no project around a file, the files that it names are looked for in its folder and this many above.
const FOLDERS_ABOVE: usize = 4;

pub(super) enum Resource {
    /// One that Godot's text describes.
    Text(Section),
    /// Any other file, such as an image.
    File(PathBuf),
}

pub(super) struct Resources<'l, 'a> {
    pub loader: &'l mut Loader<'a>,
    files: HashMap<PathBuf, File>,
    /// What each path leads to, by the file that states it.
    found: HashMap<(PathBuf, String), PathBuf>,
    /// The nodes, keys and frames that have been read. Resources can be used many times, so a small file may have many.
    work: usize,
}

impl<'l, 'a> Resources<'l, 'a> {
    pub fn new(loader: &'l mut Loader<'a>) -> Self {
        Self { loader, files: HashMap::new(), found: HashMap::new(), work: 0 }
    }

    /// Counts nodes, keys or frames toward the limit.
    pub fn count(&mut self, count: usize, section: &Section) -> Outcome<()> {
        self.work = self.work.saturating_add(count);
        limits::check_entries("nodes, keys and frames together", self.work).map_err(|it| section.place().mark(it))
    }

    pub fn follow(&mut self, reference: &Value) -> Outcome<Resource> {
        let section = reference.resource()?;
        if !section.is_external() {
            return Ok(Resource::Text(section));
        }
        let path = self.locate(&section)?;
        if !has_ending(&path, "tres") {
            return Ok(Resource::File(path));
        }
        let own = self.open(&path)?.sections("resource").next();
        own.map(Resource::Text).ok_or_else(|| Diagnostic::error("this file has no `[resource]`").in_file(path))
    }

    /// Follows a reference to a resource that can only be read from text.
    pub fn text(&mut self, reference: &Value) -> Outcome<Section> {
        match self.follow(reference)? {
            Resource::Text(section) => Ok(section),
            Resource::File(path) => {
                let problem = reference.place().error(format!("`{}` is not one of Godot's text files", path.display()));
                Err(problem.with_help("save it as a `.tres` in Godot"))
            }
        }
    }

    /// Follows a reference to a scene. `None` for one that is not text, such as a 3D model.
    pub fn scene(&mut self, reference: &Value) -> Outcome<Option<File>> {
        let section = reference.resource()?;
        if !has_ending(Path::new(&stated_path(&section)), "tscn") {
            return Ok(None);
        }
        let path = self.locate(&section)?;
        self.open(&path).map(Some)
    }

    fn open(&mut self, path: &Path) -> Outcome<File> {
        if let Some(file) = self.files.get(path) {
            return Ok(file.clone());
        }
        let file = File::parse(self.loader.document(path)?)?;
        self.files.insert(path.into(), file.clone());
        Ok(file)
    }

    fn locate(&mut self, external: &Section) -> Outcome<PathBuf> {
        let place = external.attribute("path").map_or(external.place(), |path| path.place());
        let key = (place.path().to_path_buf(), stated_path(external));
        if let Some(path) = self.found.get(&key) {
            return Ok(path.clone());
        }
        let stated = &key.1;
        let path = match stated.strip_prefix("res://") {
            None if !stated.starts_with("uid://") => normalize(&self.loader.locate(stated, &place)?),
            from_root => {
                let uid = external.attribute("uid").map_or(stated.clone(), |uid| uid.text());
                find(self.loader, folder_of(place.path()), from_root.unwrap_or_default(), &uid).ok_or_else(|| {
                    let help =
                        "`res://` is the folder with `project.godot`; outside a project, put the file beside this one";
                    place.error(format!("`{stated}` does not exist")).with_help(help)
                })?
            }
        };
        self.found.insert(key, path.clone());
        Ok(path)
    }
}

/// The path in an `ext_resource`, as it is written.
pub(super) fn stated_path(external: &Section) -> String {
    external.attribute("path").or_else(|| external.attribute("uid")).map(|path| path.text()).unwrap_or_default()
}

/// Finds the file at `from_root` in the project of `folder`, or else the one with that uid. Files that were copied out
/// of their project are found by the longest end of their path that leads to one.
///
/// `assets/ship/godot.rs` must find the same file.
fn find(loader: &Loader<'_>, folder: &Path, from_root: &str, uid: &str) -> Option<PathBuf> {
    let follow = |folder: &Path, path: &str| loader.folders.follow(folder, path).map(|(path, _)| path);
    let ancestors: Vec<_> = project::ancestors(loader, folder).into_iter().map(|(path, _)| path).collect();
    let listing = |folder: &Path| loader.source.listing_unwatched(folder).unwrap_or_default();
    if let Some(root) = ancestors.iter().find(|folder| listing(folder).find("project.godot").is_some())
        && let Some(path) = follow(root, from_root).or_else(|| find_by_uid(loader, root, uid))
    {
        return Some(path);
    }
    let parts: Vec<_> = from_root.split('/').take(limits::DEPTH).collect();
    (0..parts.len()).find_map(|first| {
        // A file's name alone could be that of any other file in the folders above.
        let above = if first > 0 && first == parts.len() - 1 { 0 } else { FOLDERS_ABOVE };
        let mut near = ancestors.iter().take(1 + above).filter(|folder| listing(folder).find(parts[first]).is_some());
        near.find_map(|folder| follow(folder, &parts[first..].join("/")))
    })
}

/// Godot 4 still finds a file that has been moved, by the uid in its first line or in the `.import` beside it.
fn find_by_uid(loader: &Loader<'_>, root: &Path, uid: &str) -> Option<PathBuf> {
    if !uid.starts_with("uid://") {
        return None;
    }
    let (files, _) = project::files_in(loader, root);
    let files = files.iter().filter(|file| ["import", "tres", "tscn"].iter().any(|ending| has_ending(file, ending)));
    let wanted = format!("uid=\"{uid}\"");
    project::texts(loader, files).find_map(|(path, text)| match has_ending(path, "import") {
        true => text.contains(&wanted).then(|| path.with_extension("")),
        false => text.lines().next()?.contains(&wanted).then(|| path.clone()),
    })
}
