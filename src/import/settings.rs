//! A JSON file of settings, laid over their defaults one key at a time so that each error has its line.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::{Node, Syntax};
use super::find::file_name::name_of;
use super::find::walk::Walk;
use super::{Loader, Outcome, Source, check_version, folder_of};
use crate::base::error::{Diagnostic, Error, Result};

const VERSION: u32 = 1;

/// A struct of settings that a file can tune: see [`World::settings`](crate::World::settings).
///
/// Derive serde's `Serialize` and `Deserialize` for it. The keys are those that its default value has, and `version`,
/// which is the file format's own.
pub trait Tunable: Serialize + DeserializeOwned + Default + Clone + Send + Sync + 'static {
    /// Refuses values that make no sense, saying why. It is asked after each key, with the later keys at their defaults.
    fn check(&self) -> std::result::Result<(), String> {
        Ok(())
    }
}

/// See [`Assets::find_settings`](crate::Assets::find_settings).
pub(crate) fn find_settings<'p>(source: &dyn Source, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    Walk::new(source).files(paths, |file, _| {
        let name = name_of(file).to_ascii_lowercase();
        name.ends_with(".settings.json") || name.ends_with(".json") && folder_of(file).ends_with("particles")
    })
}

/// The settings, and the warnings that reading them gave.
pub(crate) fn load_settings<T: Tunable>(source: &dyn Source, path: &Path) -> Result<(T, Vec<Diagnostic>)> {
    let mut loader = Loader::new(source);
    let outcome = read::<T>(&mut loader, path).map_err(|problem| loader.report(problem));
    match (outcome, loader.has_errors(), loader.into_problems(path)) {
        (Ok(settings), false, warnings) => Ok((settings, warnings)),
        (.., problems) => Err(Error::from_all(problems)),
    }
}

fn read<T: Tunable>(loader: &mut Loader<'_>, path: &Path) -> Outcome<T> {
    let document = loader.document(path)?;
    let root = document.root();
    if document.syntax() != Syntax::Json {
        return Err(root.error("settings are a JSON object, in `{` and `}`"));
    }
    check_version("settings file", root.record()?.get("version"), VERSION)?;
    let unusable = |error: serde_json::Error| root.error(format!("the defaults cannot be stored as JSON: {error}"));
    let mut values = serde_json::to_value(T::default()).map_err(unusable)?;
    merge::<T>(loader, &mut values, "", &root)?;
    T::deserialize(&values).map_err(unusable)
}

/// Lays the object `node` over the one at `pointer` in `values`.
fn merge<T: Tunable>(loader: &mut Loader<'_>, values: &mut Value, pointer: &str, node: &Node<'_>) -> Outcome<()> {
    let (record, defaults) =
        (node.record()?, values.pointer(pointer).and_then(Value::as_object).cloned().unwrap_or_default());
    let keys: Vec<_> = defaults.keys().map(String::as_str).chain(pointer.is_empty().then_some("version")).collect();
    record.check_keys(&keys, &[], &mut |problem| loader.report(problem));
    for (key, default) in &defaults {
        let Some(member) = record.get(key) else { continue };
        let pointer = format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
        let outcome = match default.as_object() {
            Some(fields) if !fields.is_empty() => merge::<T>(loader, values, &pointer, &member),
            _ => value_like(default, &member).and_then(|value| set::<T>(values, &pointer, value, &member)),
        };
        loader.recover(outcome)?;
    }
    Ok(())
}

/// The default's type says how to read it, so a number in quotes is a number.
fn value_like(default: &Value, node: &Node<'_>) -> Outcome<Value> {
    Ok(match default {
        Value::Bool(_) => node.flag()?.into(),
        Value::Number(number) if number.is_u64() => node.count()?.into(),
        Value::Number(number) if number.is_i64() => node.integer()?.into(),
        Value::Number(_) => node.number()?.into(),
        Value::String(_) => node.text()?.into(),
        _ => {
            let text = node.text_or_json()?;
            serde_json::from_str(&text).unwrap_or_else(|_| text.into())
        }
    })
}

fn set<T: Tunable>(values: &mut Value, pointer: &str, value: Value, node: &Node<'_>) -> Outcome<()> {
    let mut trial = values.clone();
    trial.pointer_mut(pointer).into_iter().for_each(|slot| slot.clone_from(&value));
    let checked = T::deserialize(&trial).map_err(|error| error.to_string()).and_then(|settings| settings.check());
    checked.map_err(|cause| node.error(format!("`{}` cannot be {value}: {cause}", node.key())))?;
    *values = trial;
    Ok(())
}
