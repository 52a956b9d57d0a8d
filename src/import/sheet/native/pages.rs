//! The checksums that a descriptor keeps of its atlas pages.
//!
//! A descriptor and its pages cannot all be replaced in one step, so a killed process can leave new pages beside the
//! old descriptor. Its frames would then be cut from the wrong places.

use std::path::Path;

use crate::import::document::Record;
use crate::import::loader::load_text;
use crate::import::source::{Source, folder_of};
use crate::import::{Loader, Outcome};

/// The key of the list, and the name of one item in XML. Keys that start with `_` are not part of the sheet.
pub(crate) const PAGES: (&str, &str) = ("_pages", "_page");

/// Fails if kineo has overwritten one of the sheet's pages with another atlas's. A page edited in a paint program
/// passes.
pub(super) fn check(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<()> {
    // Other programs may use the key for something else.
    for node in root.list(PAGES.0, PAGES.1).unwrap_or_default() {
        let Ok(page) = node.record() else { continue };
        let text = |key| page.get(key)?.text().ok();
        let (Some(name), Some(stated)) = (text("image"), text("checksum")) else { continue };
        let Some((path, _)) = loader.folders.follow(folder_of(root.place().path()), &name) else { continue };
        if !loader.files.contains(&path) {
            continue;
        }
        let found = loader.image(&path).ok().and_then(|image| image.page_checksum());
        if found.is_some_and(|found| format!("{found:08x}") != stated) {
            let problem = node.error(format!("`{name}` does not match this descriptor: it is a page of another atlas"));
            let help = "run `kineo pack` or `kineo convert` again; or delete this entry, if the frames are still right";
            return Err(problem.with_help(help));
        }
    }
    Ok(())
}

/// The names of the pages whose checksums the descriptor at `path` keeps.
pub(crate) fn pages_of(source: &dyn Source, path: &Path) -> Vec<String> {
    let Ok(document) = load_text(source, path) else { return Vec::new() };
    let pages = document.root().record().and_then(|root| root.list(PAGES.0, PAGES.1)).unwrap_or_default();
    pages.iter().filter_map(|page| Some(page.record().ok()?.get("image")?.text().ok()?.into())).collect()
}
