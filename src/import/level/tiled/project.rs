//! Finds the `.tiled-project` that a map belongs to, and reads its classes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::classes::{Class, Type, Usage};
use super::properties;
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::document::{Document, Node, Place, Record, Syntax};
use crate::import::find::file_name::{in_natural_order, name_of};
use crate::import::level::importer::Importer;
use crate::import::level::values;
use crate::import::{Loader, Outcome, folder_of, limits, normalize};
use crate::model::level::Properties;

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
    let Some(path) = find(&mut import.loader, map) else { return Ok(()) };
    let bytes = import.loader.read(&path)?;
    read(import, &path, bytes)
}

fn find(loader: &mut Loader<'_>, map: &Path) -> Option<PathBuf> {
    let folders = std::iter::successors(Some(folder_of(map).to_path_buf()), |it| Some(normalize(&it.join(".."))));
    folders.take(1 + FOLDERS_ABOVE).find_map(|folder| {
        let listing = loader.source.listing_unwatched(&folder)?;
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

fn read(import: &mut Importer<'_>, path: &Path, bytes: Vec<u8>) -> Outcome<()> {
    let document = Document::parse(path, bytes)?;
    if document.syntax() != Syntax::Json {
        return Err(document.root().error("this is not a Tiled project"));
    }
    let mut waiting = Vec::new();
    for node in document.root().record()?.list("propertyTypes", "")? {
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
    waiting.first().map_or(Ok(()), |Declared { name, place, .. }| {
        Err(place.error(format!("the classes in `{name}` hold themselves, or are over the limit of 128 deep")))
    })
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
    let mut defaults = Vec::new();
    for (name, kind, member) in declared.members {
        defaults.push((name.clone(), properties::value_of(import, &member)?));
        class.types.insert(name, kind);
    }
    class.defaults = Properties::new(defaults);
    import.classes.add(&declared.name, &declared.usages, class);
    Ok(())
}
