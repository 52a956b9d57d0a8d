//! The object types of Tiled 1.8 and earlier, in XML or JSON. Later versions have classes in the project instead.

use std::path::Path;

use super::classes::{Class, Usage};
use super::properties;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::level::importer::Importer;

/// What Tiled calls the file, unless the user chooses another name.
pub(super) const USUAL_NAMES: [&str; 2] = ["objecttypes.xml", "objecttypes.json"];

/// Adds each type as a class of objects and tiles. As in Tiled, it replaces the project's class of the same name.
pub(super) fn read(import: &mut Importer<'_>, path: &Path) -> Outcome<()> {
    let document = import.loader.document(path)?;
    let root = document.root();
    let types = match root.is_element() && root.is("objecttypes") {
        true => Vec::from_iter(root.record()?.all("objecttype")),
        false if root.is_array() => root.items()?,
        false => return Err(root.error("this is not a file of Tiled's object types")),
    };
    for node in types {
        let record = node.record()?;
        let members = record.list("properties", "property")?;
        import.budget.add_entries(1 + members.len(), &node.place())?;
        let members = members.iter().map(|member| member.record()).collect::<Outcome<Vec<_>>>()?;
        let class = Class { defaults: properties::of_members(import, &members)?, ..Class::default() };
        let name = record.need("name")?.text()?;
        // A type with no name is not that of the objects which have no type.
        if !name.trim().is_empty() {
            import.classes.replace(&Name::from(name.trim()), [Usage::Object, Usage::Tile], class);
        }
    }
    Ok(())
}
