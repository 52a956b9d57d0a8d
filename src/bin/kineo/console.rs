//! Printing that does not panic when the reader has gone, as after `| head`.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Prints a command's result on standard output.
pub fn print(text: impl Display) -> kineo::Result {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(kineo::Error::new(format!("cannot print: {error}"))),
        _ => Ok(()),
    }
}

/// Prints an error, a warning or a note on standard error.
pub fn tell(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// Prints the warnings of something that loaded, with a blank line after each.
pub fn warn(warnings: &[kineo::Diagnostic]) {
    for warning in warnings {
        tell(format_args!("{warning}\n"));
    }
}

/// A number with its noun, such as "1 frame" or "2 frames".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A name from a file, with any control characters escaped.
pub fn printable(name: &str) -> String {
    name.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}
