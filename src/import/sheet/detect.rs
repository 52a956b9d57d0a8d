//! Detects a sheet's format from its content, and calls that format's importer.

use std::path::Path;

use super::draft::Draft;
use super::project::has_ending;
use super::{
    animate_spritemap, aseprite, aseprite_json, bare, cocos_plist, dark_function, dragon_bones, foreign, game_maker,
    godot, infer, libgdx_atlas, lookalikes, native, phaser_json, pixi_json, sparrow, texture_packer_json,
    texture_packer_xml, unity,
};
use crate::base::error::Diagnostic;
use crate::import::document::{Document, Place, Record, Syntax};
use crate::import::find::file_name::{Kind, kind_of};
use crate::import::image::is_aseprite;
use crate::import::source::check_listable;
use crate::import::{Loader, Outcome, left_out, limits, normalize};

/// Reads a sheet of any format from a file or a folder. `named_at` is where its path was named.
pub(crate) fn read(loader: &mut Loader<'_>, path: &Path, named_at: &Place) -> Outcome<Draft> {
    let normalized = normalize(path);
    if let Some(first) = loader.open_sheets.iter().position(|open| *open == normalized) {
        let cycle = loader.open_sheets[first..].iter().chain([&normalized]);
        let cycle: Vec<_> = cycle.map(|path| path.display().to_string()).collect();
        return Err(named_at.error(format!("these files name each other in a cycle: {}", cycle.join(" → "))));
    }
    if loader.open_sheets.len() == limits::DEPTH {
        return Err(named_at.error("files name other files over the limit of 128 deep"));
    }
    loader.open_sheets.push(normalized);
    let draft = read_by_content(loader, path);
    loader.open_sheets.pop();
    draft
}

fn read_by_content(loader: &mut Loader<'_>, path: &Path) -> Outcome<Draft> {
    check_listable(loader.source, path)?;
    if has_ending(path, "meta") && kind_of(&path.with_extension("")) == Some(Kind::Image) {
        return read(loader, &path.with_extension(""), &Place::file(path));
    }
    if !cfg!(without = "gamemaker")
        && let Some(draft) = game_maker::read_folder(loader, path)?
    {
        return Ok(draft);
    }
    if let Some(draft) = unity::read(loader, path, read)? {
        return Ok(draft);
    }
    lookalikes::pass_over_in_folder(loader, path);
    if let Some(draft) = bare::read_many(loader, path, read)? {
        return Ok(draft);
    }
    let bytes = loader.read(path)?;
    if is_aseprite(path, &bytes) {
        return aseprite::read(loader, path, &bytes);
    }
    if bare::is_image(path, &bytes) {
        return bare::read_image(loader, path, bytes);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        let problem = Diagnostic::error("this is a zip archive, not a sprite sheet").in_file(path);
        return Err(problem.with_help("unpack it, or give it to `kineo add` in your game's folder"));
    }
    if bytes.starts_with(b"DBDT") {
        let problem = Diagnostic::error("this is a skeleton in DragonBones' binary format").in_file(path);
        return Err(problem.with_help("export it as DragonBones JSON"));
    }
    let document = Document::parse(path, bytes)?;
    if loader.options.grid.is_some() && kind_of(path) != Some(Kind::Sidecar) {
        loader.warn(&Place::file(path), || {
            Diagnostic::warning("the grid was ignored, because this descriptor places its own frames")
        });
    }
    let mut draft = match document.syntax() {
        Syntax::Json => read_json(loader, &document)?,
        Syntax::Xml => read_xml(loader, &document)?,
        Syntax::Plain if godot::matches(&document) => return godot::read(loader, &document),
        Syntax::Plain if !libgdx_atlas::matches(&document) => return Err(foreign::not_a_sheet(&document)),
        Syntax::Plain if cfg!(without = "libgdx") => return Err(left_out::refusal("a libGDX atlas").in_file(path)),
        Syntax::Plain => libgdx_atlas::read(loader, &document)?,
    };
    let states_all = native::FORMATS.contains(&draft.format) || draft.format == dragon_bones::FORMAT;
    if draft.animations.is_empty() || !states_all {
        infer::add_animations(&mut draft, &Place::file(path))?;
    }
    Ok(draft)
}

fn read_json(loader: &mut Loader<'_>, document: &Document) -> Outcome<Draft> {
    if !document.root().is_record() {
        return Err(foreign::not_a_sheet(document));
    }
    let root = &document.root().record()?;
    match json_importer(root) {
        Some(importer) => importer(loader, root),
        None if foreign::may_be_native(root) => native::read(loader, root, read),
        None => Err(foreign::not_a_sheet(document)),
    }
}

/// The importer for JSON that another tool exported. `None` for a native descriptor, and for JSON that is not a sheet.
pub(crate) fn json_importer(root: &Record<'_>) -> Option<fn(&mut Loader<'_>, &Record<'_>) -> Outcome<Draft>> {
    if game_maker::matches(root) {
        Some(game_maker::read)
    } else if dragon_bones::matches(root) {
        Some(if cfg!(without = "dragonbones") { refuse_skeleton } else { dragon_bones::read })
    } else if phaser_json::matches(root) {
        Some(if cfg!(without = "texturepacker-json") { refuse_json } else { phaser_json::read })
    } else if animate_spritemap::matches(root) {
        Some(if cfg!(without = "sparrow") { refuse_json } else { animate_spritemap::read })
    } else {
        texture_packer_json::matches(root).then_some(if cfg!(without = "texturepacker-json") {
            refuse_json
        } else {
            read_packer_json
        })
    }
}

fn refuse_json(_: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    Err(left_out::refusal("an atlas packer's JSON").in_file(root.place().path()))
}

fn refuse_skeleton(_: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    Err(left_out::refusal("a skeleton").in_file(root.place().path()))
}

fn read_packer_json(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let read = if aseprite_json::matches(root) { aseprite_json::read } else { texture_packer_json::read };
    let draft = read(loader, root)?;
    pixi_json::extend(loader, root, draft)
}

fn read_xml(loader: &mut Loader<'_>, document: &Document) -> Outcome<Draft> {
    let root = &document.root().record()?;
    let refuse = |format| Err(left_out::refusal(format).in_file(document.path()));
    match root.node().key().to_ascii_lowercase().as_str() {
        "sheet" | "animation" => native::read(loader, root, read),
        "textureatlas" => match texture_packer_xml::matches(root) {
            true if cfg!(without = "texturepacker-xml") => refuse("TexturePacker's XML"),
            true => texture_packer_xml::read(loader, document, root),
            false if cfg!(without = "sparrow") => refuse("Sparrow's XML"),
            false => sparrow::read(loader, root),
        },
        "plist" if cfg!(without = "plist") => refuse("a property list"),
        "plist" => cocos_plist::read(loader, root)?.ok_or_else(|| foreign::not_a_sheet(document)),
        "img" | "animations" if cfg!(without = "darkfunction") => refuse("darkFunction's XML"),
        "img" if root.has("definitions") => dark_function::read_sprites(loader, root),
        "animations" if root.has("spriteSheet") || root.has("anim") => dark_function::read_animations(loader, root),
        _ => Err(foreign::not_a_sheet(document)),
    }
}
