//! Levels as assets.

use std::path::{Path, PathBuf};

use crate::assets::asset::{Asset, Context};
use crate::base::error::{Diagnostic, Result};
use crate::import::{self, LoadOptions, Source};
use crate::model::level::{Level, LevelLayer, PropertyValue};

impl Asset for Level {
    /// The name of a level in an LDtk project, or `None` for the file's first level.
    type Options = Option<String>;

    const NOUN: &str = "level";
    const FOLDER: &str = "assets";
    const ENDINGS: &[&str] = &[];

    fn from_file(path: &Path, name: &Option<String>, context: &mut Context<'_>) -> Result<Self> {
        let level = Level::new(import::load_level(context.source, path, name.as_deref())?, context.lineage);
        context.problems.extend_from_slice(level.warnings());
        Ok(level)
    }

    fn can_be_freed(&self) -> bool {
        self.is_only_handle()
    }

    /// A file that ends in `.tmx`, `.tmj` or `.ldtk` counts even if it is broken, and so does an `.ldtkl` in `paths`.
    fn find(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
        import::find_levels(source, paths)
    }

    fn check(path: &Path, _flags: &LoadOptions, context: &mut Context<'_>) -> usize {
        let Some(names) = context.report(import::level_names(context.source, path)) else { return 1 };
        // Holding each level while the next one loads lets them share their decoded images.
        let mut previous = None;
        for name in &names {
            let outcome = Self::from_file(path, &Some(name.clone()), context);
            if let Some(level) = context.report(outcome) {
                context.problems.extend(missing_files(&level, context.source));
                previous.replace(level);
            }
        }
        names.len()
    }
}

/// A warning for each property that names a file that is not there, such as a door to a level that has been renamed.
fn missing_files(level: &Level, source: &dyn Source) -> Vec<Diagnostic> {
    let of_layers = level.layers().iter().map(LevelLayer::properties);
    let all = [level.properties()].into_iter().chain(of_layers).chain(level.objects().map(|object| &object.properties));
    let mut waiting = Vec::from_iter(all.flat_map(|properties| properties.iter()));
    let mut problems = Vec::new();
    while let Some((name, value)) = waiting.pop() {
        match value {
            PropertyValue::File(path) if source.location(path).is_some_and(|on_disk| !on_disk.exists()) => {
                let message = format!("the property `{name}` names `{}`, which does not exist", path.display());
                problems.push(Diagnostic::warning(message).in_file(level.path()));
            }
            PropertyValue::List(items) => waiting.extend(items.iter().map(|item| (name, item))),
            PropertyValue::Class(members) => waiting.extend(members.iter()),
            _ => {}
        }
    }
    problems.reverse();
    problems
}
