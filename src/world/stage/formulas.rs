//! A level's properties as variables and bindings, so that a designer can make things move from the editor.

use crate::error::Diagnostic;
use crate::level::{Level, Properties, PropertyValue};
use crate::world::{Attr, Id, World};

/// Each is an attribute that counts from where the editor put the object.
const OFFSETS: [(&str, &str); 2] = [("offset_x", "x"), ("offset_y", "y")];

/// The properties that hold expressions: text that starts with `=`, or that is not a number and names an attribute.
fn formulas(properties: &Properties) -> impl Iterator<Item = (String, &str)> {
    properties.iter().filter_map(|(name, value)| {
        let PropertyValue::Text(text) = value else { return None };
        let (text, plain) = (text.trim(), name.trim().to_lowercase());
        let is_attr = Attr::is_built_in(&plain) || OFFSETS.iter().any(|it| it.0 == plain);
        let unmarked = Some(text).filter(|_| is_attr && !text.is_empty() && text.parse::<f64>().is_err());
        Some((if is_attr { plain } else { name.into() }, text.strip_prefix('=').or(unmarked)?.trim_start()))
    })
}

/// `ofset_x`, but not `offset_z`.
fn misspelt_offset(name: &str) -> Option<&'static str> {
    let name = name.trim().to_lowercase();
    let is_near = |(offset, axis): &(&str, &str)| name.ends_with(axis) && strsim::osa_distance(offset, &name) == 1;
    OFFSETS.into_iter().find(is_near).map(|it| it.0)
}

pub(super) fn has_formulas(level: &Level) -> bool {
    let of_layers = level.layers().iter().map(|layer| layer.properties());
    of_layers.chain(level.objects().map(|object| &object.properties)).any(|it| formulas(it).next().is_some())
}

impl World {
    /// Gives something that has just been spawned its variables.
    pub(super) fn define_properties(&mut self, id: Id, properties: &Properties) {
        let Some(start) = self.get(id).map(|object| object.position) else { return };
        let numbers = properties.iter().filter_map(|(name, _)| Some((name.to_owned(), properties.number(name)?)));
        let results = formulas(properties).map(|(name, _)| (name, 0.0));
        let starts = [("start_x".into(), start.x), ("start_y".into(), start.y)];
        for (name, value) in starts.into_iter().chain(numbers).chain(results) {
            // A property whose name no variable can have is still there for the factory.
            let _ = self.define(id, &name, value);
        }
    }

    /// `whose` says where the properties are in the level.
    pub(super) fn bind_properties(
        &mut self,
        id: Id,
        properties: &Properties,
        level: &Level,
        whose: &dyn Fn() -> String,
    ) {
        for (name, _) in properties.iter().filter(|(_, value)| matches!(value, PropertyValue::Text(_))) {
            if let Some(meant) = misspelt_offset(name) {
                let message = format!("the property `{}` of {} moves nothing", name.escape_debug(), whose());
                self.report(
                    Diagnostic::warning(message).with_help(format!("did you mean `{meant}`?")).in_file(level.path()),
                );
            }
        }
        if self.get(id).is_none() {
            return;
        }
        for (name, text) in formulas(properties) {
            let outcome = self.bind_text(id, &name, text).and_then(|()| match OFFSETS.iter().find(|it| it.0 == name) {
                Some((_, axis)) => self.bind_text(id, axis, &format!("start_{axis} + {name}")),
                None => Ok(()),
            });
            if let Err(cause) = outcome {
                let message =
                    format!("the property `{}` of {} has no effect: {}", name.escape_debug(), whose(), cause.message());
                let warning = cause.help().into_iter().fold(Diagnostic::warning(message), Diagnostic::with_help);
                self.report(warning.in_file(level.path()));
            }
        }
    }
}
