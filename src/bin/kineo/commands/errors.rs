//! Errors about a file or a folder, for `add`, `new` and `web`.

use std::path::Path;
use std::{fs, io};

use kineo::tools::Refusal;
use kineo::{Diagnostic, Error};

pub fn failure(path: &Path, message: impl Into<String>, help: impl Into<String>) -> Error {
    Diagnostic::error(message).in_file(path).with_help(help).into()
}

/// The error for a file that may not be shipped.
pub fn refused(refusal: Refusal) -> Error {
    failure(&refusal.path, refusal.cause, refusal.help)
}

pub fn unreadable(path: &Path, cause: io::Error) -> Error {
    Diagnostic::error(format!("this cannot be read: {cause}")).in_file(path).into()
}

/// Reads a file, and names it in the error if that fails.
pub fn read(path: &Path) -> kineo::Result<Vec<u8>> {
    fs::read(path).map_err(|error| unreadable(path, error))
}

/// The first error of a load. If that has no help, it gets the help of a warning about the same file.
pub fn main_problem(error: &Error) -> Diagnostic {
    let all = error.diagnostics();
    let first = all.iter().find(|it| it.is_error()).unwrap_or(&all[0]);
    match first.help().or_else(|| all.iter().filter(|it| it.file() == first.file()).find_map(Diagnostic::help)) {
        Some(help) => first.clone().with_help(help),
        None => first.clone(),
    }
}
