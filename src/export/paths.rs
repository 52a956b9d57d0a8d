//! How a descriptor names one file from another's folder.

use std::fs;
use std::path::Path;

/// The way to `file` from a resolved `folder`. `None` if the file is gone, or no descriptor could spell the way.
pub(super) fn relative(file: &Path, folder: &Path) -> Option<String> {
    // The file's own name stays, even if it is a link.
    let file = fs::canonicalize(file.parent()?).ok()?.join(file.file_name()?);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Some(".."));
    let down = file.iter().skip(shared).map(|part| part.to_str());
    let way = up.chain(down).collect::<Option<Vec<_>>>()?.join("/");
    // With nothing shared, it is on another drive. The reader trims a path, and takes `\` for `/`.
    (shared > 0 && file.is_file() && way.trim() == way && !way.contains('\\')).then_some(way)
}
