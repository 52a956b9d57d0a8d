//! Which of Unity's files a game needs.

use std::fs;
use std::path::{Path, PathBuf};

use super::file::{Refusal, real_path};
use super::scan::Text;
use super::{file_types, paths};

/// Where the `.meta` of a file or a folder would be.
pub(super) fn meta_of(path: &Path) -> PathBuf {
    path.with_file_name(paths::last_part_of(path) + ".meta")
}

fn text_of(meta: &Path) -> Option<Text> {
    meta.is_file().then(|| fs::read(meta).ok()).flatten().map(|bytes| Text::decode(&bytes))
}

/// Whether it is a `.meta` that makes sprites of the image beside it. Any other is of use only to the editor.
pub(super) fn is_sprite_meta(path: &Path) -> bool {
    let image = path.with_extension("");
    let name = paths::last_part_of(&image);
    let is_of_image = file_types::ending(&paths::last_part_of(path)) == "meta" && file_types::is_image(&name);
    is_of_image
        && image.is_file()
        && file_types::why_private(&name, false).is_none()
        && text_of(path).is_some_and(|text| text.contains("TextureImporter:") && !text.contains("spriteMode: 0"))
}

/// Refuses a sheet from outside the game's folders if it lies in a Unity project, where its clips could be anywhere.
pub(super) fn check_source(path: &Path) -> Result<(), Refusal> {
    let Some(meta) = text_of(&meta_of(path)) else { return Ok(()) };
    let real = real_path(path)?;
    let is_whole_image = meta.contains("TextureImporter:") && !meta.contains("spriteMode: 2");
    let is_unitys = path.is_dir()
        || file_types::is_image(&paths::last_part_of(path))
        || file_types::ending(&paths::last_part_of(path)) == "anim";
    if is_unitys && !is_whole_image && real.ancestors().any(|folder| folder.ends_with("Assets")) {
        let help = "bring it into the game with `kineo add`, or copy it to `sprites` with its clips and `.meta` files";
        return Err(Refusal::new(
            path,
            "this sheet is in a Unity project, from which its clips cannot be shipped",
            help,
        ));
    }
    Ok(())
}
