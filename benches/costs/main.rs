//! Looks for cost cliffs: places where ten times the work costs far more than ten times as much, or where a feature
//! slows what does not use it. It prints each row with its limit, and fails if any is over.
//!
//! `cargo bench --bench costs -- WORD` runs only the rows that have WORD in their names.

mod actions;
mod assets;
#[cfg(feature = "cli")]
mod edits;
mod row;
mod text;
mod world;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Cargo passes `--bench`.
    let filters: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let mut rows = Vec::new();
    rows.extend(actions::rows());
    rows.extend(assets::rows());
    #[cfg(feature = "cli")]
    rows.extend(edits::rows());
    rows.extend(text::rows());
    rows.extend(world::rows());
    rows.retain(|row| filters.is_empty() || filters.iter().any(|word| row.name.contains(word)));
    if rows.is_empty() {
        eprintln!("no row has {} in its name", filters.join(" or "));
        return ExitCode::FAILURE;
    }

    // glibc hands memory back to the system until it has seen a large block freed. Only the larger side of a ratio would
    // then pay for fresh pages in each round.
    drop(std::hint::black_box(vec![1_u8; 30 << 20]));

    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let mut status = ExitCode::SUCCESS;
    for row::Row { name, unit, limit, measure } in rows {
        let value = measure();
        let mark = if value <= limit {
            ""
        } else {
            status = ExitCode::FAILURE;
            "  OVER THE LIMIT"
        };
        println!("{name:width$} {value:8.2} {unit:5} (at most {limit}){mark}");
    }
    status
}
