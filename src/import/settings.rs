//! Reads a JSON file of settings. Its keys replace the defaults one at a time, so that each error has its line.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use strsim::osa_distance;

use super::document::{Node, Syntax, to_utf8};
use super::{Loader, Outcome, Source, check_version};
use crate::base::error::{Diagnostic, Result};

const VERSION: u32 = 1;

/// A struct of settings that a file can tune: see [`World::settings`](crate::World::settings).
///
/// Derive serde's `Serialize` and `Deserialize` for it. The keys are those that its default value has, and `version`,
/// which is the file format's own.
pub trait Tunable: Serialize + DeserializeOwned + Default + Clone + Send + Sync + 'static {
    /// Refuses values that make no sense, saying why. It is called after each key, with the later keys at their defaults.
    fn check(&self) -> std::result::Result<(), String> {
        Ok(())
    }
}

/// Whether a file is probably meant to hold a `T`, since it has one of its keys.
///
/// This searches the text, so that a file with broken JSON or a typo in its only key counts too.
pub(crate) fn has_key_of<T: Tunable>(source: &dyn Source, path: &Path) -> bool {
    const MAX_BYTES: u64 = 1 << 20;

    let Ok(bytes) = source.read(path, MAX_BYTES) else { return false };
    let Ok(Value::Object(defaults)) = serde_json::to_value(T::default()) else { return false };
    // A file in the wrong encoding counts too.
    let text = to_utf8(&bytes).unwrap_or_else(|(_, lossy)| lossy.into());
    let keys = Vec::from_iter(defaults.keys().map(|key| letters_of(key)));
    let is_like = |key: &str, word: &str| key == word || key.len() > 7 && osa_distance(key, word) == 1;
    let is_key = |word: String| keys.iter().any(|key| is_like(key, &word));
    // A sheet's descriptor may have the same words, but deeper down.
    !text.contains("\"frames\"") && text.split('"').map(letters_of).any(is_key)
}

/// A key without its letter case and what joins its words, so that `jumpHeight` is like `jump_height`.
fn letters_of(key: &str) -> String {
    key.to_ascii_lowercase().replace(['_', '-', ' '], "")
}

/// The settings, and the warnings that reading them gave.
pub(crate) fn load_settings<T: Tunable>(source: &dyn Source, path: &Path) -> Result<(T, Vec<Diagnostic>)> {
    let mut loader = Loader::new(source);
    let outcome = read::<T>(&mut loader, path);
    loader.finish(path, outcome)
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

/// Merges the object `node` into the one at the JSON pointer `pointer` in `values`.
fn merge<T: Tunable>(loader: &mut Loader<'_>, values: &mut Value, pointer: &str, node: &Node<'_>) -> Outcome<()> {
    let record = node.record()?;
    let defaults = values.pointer(pointer).and_then(Value::as_object).cloned().unwrap_or_default();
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

/// Reads `node` as a value of the same type as `default`. So a number in quotes is still a number.
fn value_like(default: &Value, node: &Node<'_>) -> Outcome<Value> {
    Ok(match default {
        Value::Bool(_) => node.flag()?.into(),
        Value::Number(number) if number.is_u64() => node.count()?.into(),
        Value::Number(number) if number.is_i64() => node.integer()?.into(),
        Value::Number(_) => node.number()?.into(),
        Value::String(_) => node.text()?.into(),
        _ => {
            let text = node.text_or_json()?;
            let mut value = serde_json::from_str(&text).unwrap_or_else(|_| text.into());
            unquote_like(default, &mut value);
            value
        }
    })
}

/// Takes the quotes off the numbers and flags in a list, where the default list has no text.
fn unquote_like(default: &Value, value: &mut Value) {
    match (default, &mut *value) {
        (Value::Array(defaults), Value::Array(items)) => {
            for (index, item) in items.iter_mut().enumerate() {
                unquote_like(defaults.get(index).or(defaults.last()).unwrap_or(&Value::Null), item);
            }
        }
        (Value::Number(_) | Value::Bool(_), Value::String(text)) => {
            if let Ok(unquoted) = serde_json::from_str(text) {
                *value = unquoted;
            }
        }
        _ => {}
    }
}

/// Stores `value` at `pointer`, unless `T` refuses it.
fn set<T: Tunable>(values: &mut Value, pointer: &str, value: Value, node: &Node<'_>) -> Outcome<()> {
    let mut trial = values.clone();
    if let Some(slot) = trial.pointer_mut(pointer) {
        slot.clone_from(&value);
    }
    let checked = T::deserialize(&trial).map_err(|error| error.to_string()).and_then(|settings| settings.check());
    checked.map_err(|cause| node.error(format!("`{}` cannot be {value}: {cause}", node.key())))?;
    *values = trial;
    Ok(())
}
