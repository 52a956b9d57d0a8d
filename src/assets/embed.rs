//! Builds a game's files into its executable. The module `ship` decides which files those are.

/// [`Assets`](crate::Assets) with your package's `sprites/` and `assets/` built in, so that the executable is the whole game.
///
/// ```no_run
/// kineo::App::new("Hero", 320, 180).with_assets(kineo::embed_assets!()).run(|_world| Ok(()));
/// ```
///
/// What their levels and sheets need from other folders is built in too. Hidden files, backups, editors' sessions and
/// source art that kineo cannot read are not. `kineo check` lists both.
///
/// Files that [`Assets::find`](crate::Assets::find) sees on disk still win, and reload. To look elsewhere or nowhere,
/// pass the assets to add to, as in `embed_assets!(Assets::in_memory())`.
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
        #[allow(unexpected_cfgs)]
        const __KINEO_FILES: &[(&str, &[u8])] = {
            // kineo's `build.rs` makes this crate. Cargo tells only the compiler where it is.
            #[cfg(not(any(doc, rust_analyzer)))]
            {
                extern crate kineo_embed;
                kineo_embed::shipped_files!()
            }
            #[cfg(any(doc, rust_analyzer))]
            {
                &[]
            }
        };
        // `kineo web` names the package whose files it puts beside the wasm, so that they need not be in it too.
        let files = const {
            match option_env!("KINEO_BUNDLED_PACKAGE") {
                Some(name) if cfg!(target_arch = "wasm32") && name.eq_ignore_ascii_case(env!("CARGO_PKG_NAME")) => None,
                _ => Some(__KINEO_FILES),
            }
        };
        $crate::Assets::__with_shipped($assets, files)
    }};
}
