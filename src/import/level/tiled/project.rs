//! Finds the `.tiled-project` that a map belongs to, and reads its classes and its object types.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classes::{Class, Type, Usage};
use super::{object_types, properties};
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::document::{Node, Place, Record, Syntax};
use crate::import::find::file_name::{in_natural_order, name_of};
use crate::import::level::importer::Importer;
use crate::import::level::values;
use crate::import::{Listing, Loader, Outcome, Source, folder_of, limits, normalize};

/// A map does not name its project, so that is looked for in the map's folder and this many above it.
const FOLDERS_ABOVE: usize = 3;

/// A class whose members have yet to be read.
struct Declared<'d> {
    name: Name,
    usages: HashSet<Usage>,
    members: Vec<(Name, Type, Record<'d>)>,
    place: Place,
}

/// Adds the classes of the map's project to `import`.
///
/// A damaged project is an error. Without its defaults the level would load and play wrongly, as with a bridge that is
/// no longer solid.
pub(super) fn load_classes(import: &mut Importer<'_>, map: &Path) -> Outcome<()> {
    // The page has no such file.
    if cfg!(without = "tiled-classes") {
        return Ok(());
    }
    let stated = match find(&mut import.loader, map) {
        Some(path) => read(import, &path)?,
        None => None,
    };
    let types = stated.or_else(|| find_object_types(&import.loader, map));
    types.map_or(Ok(()), |path| object_types::read(import, &path))
}

/// The project and the object types of a map, without what is wrong with them.
pub(in crate::import::level) fn files_of(loader: &Loader<'_>, map: &Path) -> Vec<PathBuf> {
    let mut import = Importer::new(loader.source);
    let _ = load_classes(&mut import, map);
    Vec::from_iter(import.loader.files)
}

/// The map's folder and those above it, nearest first.
fn folders_around(source: &dyn Source, map: &Path) -> impl Iterator<Item = (PathBuf, Arc<Listing>)> {
    let folders = std::iter::successors(Some(folder_of(map).to_path_buf()), |it| Some(normalize(&it.join(".."))));
    folders.take(1 + FOLDERS_ABOVE).filter_map(|folder| source.listing_unwatched(&folder).map(|it| (folder, it)))
}

/// Before there were projects, only Tiled's preferences said where the object types are.
fn find_object_types(loader: &Loader<'_>, map: &Path) -> Option<PathBuf> {
    folders_around(loader.source, map).find_map(|(folder, listing)| {
        let entry = object_types::USUAL_NAMES.iter().find_map(|name| listing.find(name).filter(|it| !it.is_folder))?;
        Some(folder.join(&entry.name))
    })
}

fn find(loader: &mut Loader<'_>, map: &Path) -> Option<PathBuf> {
    folders_around(loader.source, map).find_map(|(folder, listing)| {
        let projects = in_natural_order(&listing.tiled_projects).into_iter().filter(|it| !it.is_folder);
        let mut projects = projects.map(|entry| folder.join(&entry.name));
        let first = projects.next()?;
        if let Some(second) = projects.next() {
            let message = format!("`{}` could also be the map's project; this one was used", name_of(&second));
            loader.warn(&Place::file(&first), || Diagnostic::warning(message).with_help("keep one in a folder"));
        }
        Some(first)
    })
}

/// Reads a project's classes, and returns the path of its object types, if it has any.
fn read(import: &mut Importer<'_>, path: &Path) -> Outcome<Option<PathBuf>> {
    let document = import.loader.document(path)?;
    if document.syntax() != Syntax::Json {
        return Err(document.root().error("this is not a Tiled project"));
    }
    let root = document.root().record()?;
    let mut waiting = Vec::new();
    for node in root.list("propertyTypes", "")? {
        waiting.extend(declared(import, &node)?);
    }
    // A class needs the defaults of those that it holds, wherever they are listed, so the innermost are read first.
    for _ in 0..limits::DEPTH {
        let of_values = waiting.iter().filter(|class| class.usages.contains(&Usage::Property));
        let unread: HashSet<_> = of_values.map(|class| class.name.clone()).collect();
        let is_ready = |class: &mut Declared<'_>| {
            class.members.iter().all(|(_, kind, _)| kind.word != "class" || !unread.contains(&kind.name))
        };
        for class in Vec::from_iter(waiting.extract_if(.., is_ready)) {
            define(import, class)?;
        }
    }
    if let Some(Declared { name, place, .. }) = waiting.first() {
        return Err(place.error(format!("the classes in `{name}` hold themselves, or are over the limit of 128 deep")));
    }

    let Some(named) = values::non_empty(&root, "objectTypesFile") else { return Ok(None) };
    // Tiled goes on without it, and old projects often name a file in their author's own settings.
    let found = import.loader.locate(&named.text()?, &named.place());
    let missing = |problem: Diagnostic| problem.about("the object types are missing").into_warning();
    Ok(found.map_err(|problem| import.loader.report(missing(problem))).ok())
}

/// `None` for an enum, which is not needed, since a map has its values as text.
fn declared<'d>(import: &mut Importer<'_>, node: &Node<'d>) -> Outcome<Option<Declared<'d>>> {
    let record = node.record()?;
    let place = node.place();
    if values::keyword(&record, "type")? != "class" {
        return Ok(None);
    }
    let usages = match record.read("useAs", Node::items)? {
        Some(words) => words.iter().filter_map(|word| Usage::named(&word.text().ok()?)).collect(),
        // Tiled 1.8 had classes only as the values of properties.
        None => [Usage::Property].into(),
    };
    let member = |node: &Node<'d>| {
        let member = node.record()?;
        Ok((Name::from(&*member.need("name")?.text()?), properties::type_of(&member)?, member))
    };
    let members = record.list("members", "")?;
    import.budget.add_entries(1 + members.len(), &place)?;
    let members = members.iter().map(member).collect::<Outcome<_>>()?;
    Ok(Some(Declared { name: Name::from(&*record.need("name")?.text()?), usages, members, place }))
}

fn define(import: &mut Importer<'_>, declared: Declared<'_>) -> Outcome<()> {
    let mut class = Class::default();
    let mut members = Vec::new();
    for (name, kind, member) in declared.members {
        class.types.insert(name, kind);
        members.push(member);
    }
    class.defaults = properties::of_members(import, &members)?;
    import.classes.add(&declared.name, &declared.usages, class);
    Ok(())
}
