//! A game's own types as saves: writing them as JSON, and reading the JSON of earlier versions.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::finite::check_finite;
use crate::assets::storage::{MAX_SAVE_BYTES, SaveRecord};
use crate::base::error::{Error, Result};
use crate::model::dialogue::Story;

/// A type that [`World::save`](crate::World::save) can store. Most need only `impl Save for Progress {}`.
///
/// A field that an old save lacks takes its value from `Default`, so adding one needs nothing more. For any other change,
/// raise [`VERSION`](Self::VERSION) and write [`migrate`](Self::migrate).
///
/// ```
/// use kineo::{OldSave, Save};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Default, Serialize, Deserialize)]
/// struct FirstProgress { level: u32 }
///
/// #[derive(Default, Serialize, Deserialize)]
/// struct Progress { level: String }
///
/// impl Save for Progress {
///     const VERSION: u32 = 2;
///
///     fn migrate(old: &OldSave) -> kineo::Result<Self> {
///         let first: FirstProgress = old.read()?;
///         Ok(Self { level: format!("level-{}", first.level) })
///     }
/// }
/// ```
pub trait Save: Serialize + DeserializeOwned + Default {
    /// Each save states this. A game neither loads nor replaces a save with a higher number.
    const VERSION: u32 = 1;

    /// Makes a value from a save with a lower version. By default it is read as if it had this one.
    fn migrate(old: &OldSave) -> Result<Self> {
        old.read()
    }
}

impl Save for Story {}

/// A save from an earlier version of the game, for [`Save::migrate`].
#[derive(Clone, Debug)]
pub struct OldSave(SaveRecord);

impl OldSave {
    /// The [`Save::VERSION`] that it was written with.
    pub fn version(&self) -> u32 {
        self.0.version
    }

    /// Reads it as that type. A field that it lacks takes its value from `Default`.
    pub fn read<T: Serialize + DeserializeOwned + Default>(&self) -> Result<T> {
        read_with_defaults(&self.0.data).map_err(|error| match error.line() {
            0 => Error::new(error.to_string()),
            // These lines are not counted from the top of the file.
            _ => Error::new(format!("{error} of its `data`")),
        })
    }
}

/// Fails with the cause if the value cannot be stored, or would not load again.
pub(super) fn encode<T: Save>(value: &T) -> std::result::Result<SaveRecord, String> {
    let data =
        check_finite(value).and_then(|()| serde_json::to_string_pretty(value)).map_err(|error| error.to_string())?;
    if data.len() > MAX_SAVE_BYTES {
        return Err(format!("it has {} bytes, and the limit is 16 MiB", data.len()));
    }
    if let Err(error) = serde_json::from_str::<T>(&data) {
        return Err(format!("it would not load again: {error}"));
    }
    Ok(SaveRecord { version: T::VERSION, data: data.into() })
}

/// Fails with the cause. The record's version must not be above the type's.
pub(super) fn decode<T: Save>(record: &SaveRecord) -> std::result::Result<T, String> {
    let old = OldSave(record.clone());
    let value = if record.version < T::VERSION { T::migrate(&old) } else { old.read() };
    value.map_err(|error| error.diagnostics()[0].summary())
}

/// Fills in only the fields that serde asks for. Merging the whole default in would add its entries to the game's maps,
/// and would override `#[serde(default)]` and `#[serde(alias)]`.
fn read_with_defaults<T: Serialize + DeserializeOwned + Default>(json: &str) -> serde_json::Result<T> {
    let mut error = match serde_json::from_str(json) {
        Err(error) if error.is_data() => error,
        outcome => return outcome,
    };
    let mut saved: Value = serde_json::from_str(json)?;
    let defaults = serde_json::to_value(T::default())?;
    loop {
        let message = error.to_string();
        let missing = message.strip_prefix("missing field `").and_then(|rest| rest.rsplit_once('`'));
        if !missing.is_some_and(|(field, _)| add_field(&mut saved, &defaults, field)) {
            return Err(error);
        }
        error = match T::deserialize(&saved) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
    }
}

/// Copies the first field of that name which `defaults` has and `saved` lacks, and returns whether there was one.
fn add_field(saved: &mut Value, defaults: &Value, field: &str) -> bool {
    let (Value::Object(saved), Value::Object(defaults)) = (saved, defaults) else { return false };
    if let Some(value) = defaults.get(field).filter(|_| !saved.contains_key(field)) {
        saved.insert(field.into(), value.clone());
        return true;
    }
    saved.iter_mut().any(|(key, inner)| defaults.get(key).is_some_and(|defaults| add_field(inner, defaults, field)))
}
