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
        // `kineo web` names the package whose folders it puts beside the wasm, so that they need not be in it too.
        let folders = const {
            match option_env!("KINEO_BUNDLED_PACKAGE") {
                Some(name) if cfg!(target_arch = "wasm32") && name.eq_ignore_ascii_case(env!("CARGO_PKG_NAME")) => None,
                _ => Some([&SPRITES, &ASSETS]),
            }
        };
        $crate::Assets::__with_folders($assets, folders)
    }};
}

impl Assets {
    /// For [`embed_assets!`] alone.
    #[doc(hidden)]
    #[must_use]
    pub fn __with_folders(self, folders: Option<[&'static Dir<'static>; 2]>) -> Self {
        match folders {
            Some([sprites, assets]) => self.with_folder("sprites", sprites).with_folder("assets", assets),
            #[cfg(web)]
            None => super::disk::files().fold(self, |assets, (path, bytes)| assets.with_file(path, bytes)),
            #[cfg(not(web))]
            None => self,
        }
    }

    fn with_folder(self, name: &str, folder: &'static Dir<'static>) -> Self {
        folder.entries().iter().fold(self, |assets, entry| match entry {
            DirEntry::Dir(inner) => assets.with_folder(name, inner),
            DirEntry::File(file) => assets.with_file(Path::new(name).join(file.path()), file.contents()),
        })
    }
}
