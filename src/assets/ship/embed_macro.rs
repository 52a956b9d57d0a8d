//! The procedural macro behind `embed_assets!`. It is no module of the library: `build.rs` compiles it by itself.

extern crate proc_macro;

#[allow(dead_code, reason = "some of it is for the `kineo` command")]
#[path = "mod.rs"]
mod ship;

use std::path::{Path, PathBuf};

use proc_macro::{Literal, TokenStream};
use ship::{GAME_FOLDERS, Refusal, Shipment};

/// The shipped files of the package that is being compiled, as a `&[(&str, &[u8])]` of their paths and contents.
#[proc_macro]
pub fn shipped_files(_: TokenStream) -> TokenStream {
    let home = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let code = list(&home).unwrap_or_else(|Refusal { path, cause, help }| {
        let message = format!("`{}` cannot be built into the game: {cause}\nhelp: {help}", path.display());
        format!("::core::compile_error!({message:?})")
    });
    code.parse().expect("the code is made of literals")
}

fn list(home: &Path) -> Result<String, Refusal> {
    if !GAME_FOLDERS.iter().any(|name| home.join(name).is_dir()) {
        let cause = "it has no `sprites` or `assets` folder".into();
        return Err(Refusal { path: home.into(), cause, help: "make one beside `Cargo.toml`" });
    }
    let mut code = String::from("&[");
    for (name, file) in Shipment::of(home)?.files {
        let included = file.source.to_str().map(|path| format!("::core::include_bytes!({path:?})"));
        let content = match (included, &file.edited) {
            (Some(included), None) => included,
            // Including a file makes Cargo watch it. A constant that nothing uses is not in the executable.
            (Some(included), Some(edited)) => {
                format!("{{ const _: &[u8] = {included}; {} }}", Literal::byte_string(edited))
            }
            (None, _) => Literal::byte_string(&file.read()?).to_string(),
        };
        code.push_str(&format!("({name:?}, {content}),"));
    }
    Ok(code + "]")
}
