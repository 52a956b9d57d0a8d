//! Builds a game's folders into its executable.

use std::path::Path;

use include_dir::{Dir, DirEntry};

use super::Assets;

/// [`Assets`] with your package's `sprites/` and `assets/` built in, so that the executable is the whole game.
///
/// ```no_run
/// kineo::App::new("Hero", 320, 180).with_assets(kineo::embed_assets!()).run(|_world| Ok(()));
/// ```
///
/// Files that [`Assets::find`] sees on disk still win, and reload. To look elsewhere or nowhere, pass the assets to
/// add to, as in `embed_assets!(Assets::in_memory())`. Both folders must exist when the game is compiled.
///
/// Cargo compiles the game again when a built-in file is changed or removed. It notices an added file only if the
/// package has a `build.rs` that prints `cargo::rerun-if-changed=sprites` and `cargo::rerun-if-changed=assets`, as
/// the one from `kineo new` does.
#[macro_export]
macro_rules! embed_assets {
    () => {
        $crate::embed_assets!($crate::Assets::find())
    };
    ($assets:expr) => {{
        // What `include_dir!` writes refers to its crate by this name.
        use $crate::__include_dir as include_dir;
        static SPRITES: include_dir::Dir<'static> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/sprites");
        static ASSETS: include_dir::Dir<'static> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets");
        $crate::Assets::__with_folder($assets, "sprites", &SPRITES).__with_folder("assets", &ASSETS)
    }};
}

impl Assets {
    /// For [`embed_assets!`] alone.
    #[doc(hidden)]
    #[must_use]
    pub fn __with_folder(self, name: &str, folder: &'static Dir<'static>) -> Self {
        folder.entries().iter().fold(self, |assets, entry| match entry {
            DirEntry::Dir(inner) => assets.__with_folder(name, inner),
            DirEntry::File(file) => assets.with_file(Path::new(name).join(file.path()), file.contents()),
        })
    }
}
