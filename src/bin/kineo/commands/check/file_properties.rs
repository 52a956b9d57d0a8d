//! Finds a level's properties that name a file that is not there, such as a door to a level that has been renamed.

use kineo::{Diagnostic, Level, LevelLayer, PropertyValue};

pub fn missing(level: &Level) -> Vec<Diagnostic> {
    let of_layers = level.layers().iter().map(LevelLayer::properties);
    let all = [level.properties()].into_iter().chain(of_layers).chain(level.objects().map(|object| &object.properties));
    let mut waiting = Vec::from_iter(all.flat_map(|properties| properties.iter()));
    let mut problems = Vec::new();
    while let Some((name, value)) = waiting.pop() {
        match value {
            PropertyValue::File(path) if !path.exists() => {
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
