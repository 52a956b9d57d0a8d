//! The files of a game's page.

use super::folder::STAMP;
use super::package::Package;
use super::{failure, read};
use crate::console::printable;

/// The page is last, so that it never names files that are not there yet.
pub const NAMES: [&str; 5] = ["game.wasm", "game.data", "gl.js", "kineo.js", "index.html"];

const PAGE: &str = include_str!("page/index.html");
/// They share one scope, in this order.
const SCRIPTS: [&str; 5] = [
    include_str!("page/notice.js"),
    include_str!("page/screen.js"),
    include_str!("page/sound.js"),
    include_str!("page/gamepads.js"),
    include_str!("page/loader.js"),
];

/// The engine exports this. Its number changes with the calls between the engine and the scripts, or with the bundle.
const ENTRY: &[u8] = b"kineo_attach_v1";
/// The signature and the version.
const WASM_HEADER: &[u8] = b"\0asm\x01\0\0\0";

pub fn files(package: &Package, wasm: &[u8], data: Vec<u8>) -> kineo::Result<Vec<(&'static str, Vec<u8>)>> {
    let Some(sections) = wasm.strip_prefix(WASM_HEADER).filter(|it| it.windows(ENTRY.len()).any(|it| it == ENTRY))
    else {
        let cause = format!("`{}` does not use kineo, or uses a version that needs another page", package.program);
        let help = "run the `kineo` command of the version that the game depends on";
        return Err(failure(&package.folder.join("Cargo.toml"), cause, help));
    };
    // A custom section that is only a name. Lengths under 128 take one byte.
    const LENGTH: u8 = STAMP.len() as u8;
    const _: () = assert!(STAMP.len() < 127);
    let wasm = [WASM_HEADER, &[0, LENGTH + 1, LENGTH], STAMP.as_bytes(), sections].concat();

    let licence = read(&package.miniquad.join("LICENSE-MIT"))?;
    let preface = format!("// {STAMP}\n/*! This is js/gl.js from miniquad, under this licence:\n\n");
    let gl = [preface.into_bytes(), licence, b"*/\n".into(), read(&package.miniquad.join("js/gl.js"))?].concat();
    let ours = format!("// {STAMP}\n\"use strict\";\n(() => {{\n{}}})();\n", SCRIPTS.join("\n"));

    let mut files = Vec::from_iter(NAMES.into_iter().zip([wasm, data, gl, ours.into_bytes()]));
    files.push((NAMES[4], page(&package.title, &files).into_bytes()));
    Ok(files)
}

fn page(title: &str, files: &[(&str, Vec<u8>)]) -> String {
    let page = files.iter().fold(PAGE.replace("{{stamp}}", STAMP), |page, (name, bytes)| {
        // A changed file gets a new address, so that no cache mixes two builds.

        page.replace(&format!("{{{{{name}}}}}"), &format!("{name}?v={:08x}", crc32fast::hash(bytes)))
            .replace(&format!("{{{{size of {name}}}}}"), &bytes.len().to_string())
    });
    // The user's own text goes in last, so that nothing in it is taken for a placeholder.
    page.replace("{{title}}", &html(title))
}

fn html(text: &str) -> String {
    let escape = |c: char| if "&<>\"'".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() };
    printable(text).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let page = page("</title><script>\"a\" & 'b' {{gl.js}}", &[("gl.js", Vec::new())]);
        let escaped = "&#60;/title&#62;&#60;script&#62;&#34;a&#34; &#38; &#39;b&#39; {{gl.js}}";
        assert!(page.contains(&format!("<title>{escaped}</title>")), "{page}");
        assert!(!page.contains("<script>"));
    }

    #[test]
    fn the_page_has_each_files_checksum_in_a_relative_address() {
        let page = page("", &Vec::from_iter(NAMES[..4].iter().map(|&name| (name, b"123456789".into()))));
        assert!(NAMES[..4].iter().all(|name| page.contains(&format!("=\"{name}?v=cbf43926\""))), "{page}");
        assert!(!page.contains("{{"));
    }
}
