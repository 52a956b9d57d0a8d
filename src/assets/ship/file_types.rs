//! What a file's name says about whether it is for players.

use super::paths::{folder_of, last_part};

// Each of these lists holds endings, with spaces between them.
const IMAGES: &str = "png gif webp bmp tga jpg jpeg";
const ASEPRITE: &str = "aseprite ase";
const DESCRIPTORS: &str = "json jsonc xml plist atlas pack sprites anim fnt tres tscn yy";
const LEVEL_FILES: &str = "tmx tmj tsx tsj tx tj tiled-project world ldtk ldtkl";
/// The `ENDINGS` of the kinds of asset that name no other files.
const OTHER_ASSETS: &str = "wav ogg mp3 flac ttf otf ttc ftl yarn gpl hex pal glsl frag";
const RECORDINGS: &str = "inputs replay";

/// The same as in `import/normal_map.rs`, which this folder cannot use.
const NORMAL_MAP_SUFFIXES: [&str; 5] = ["_n", "_normal", "_normals", "-n", "-normal"];

const SOURCE_ART: &str = "psd psb xcf kra krz ora clip lip sai sai2 mdp procreate afphoto afdesign af pxo pyxel piskel \
    pdn pxm pxd pxc pixil gal pmp ai eps svg svgz cdr sketch fig tif tiff blend fla xfl spine";
const SOURCE_SOUND: &str = "aup aup3 flp als mmp mmpz rpp xrns band logicx cpr ptx bwproject sfs bfxrsound ftm";
const EDITORS_FILES: &str = "tiled-session sublime-workspace sublime-project code-workspace tps ftpp import meta lnk";
const BACKUPS: &str = "bak backup bkp old orig rej save autosave tmp temp swp swo rpp-bak asd crdownload part \
    kate-swp aup3-wal aup3-shm";
/// Words that mark a backup when they come before its ending, as in `level.backup.ldtk`.
const BACKUP_MARKS: &str = "bak backup autosave crash";
/// What programs that sync folders put in the name of the discarded version of a file.
const CONFLICT_MARKS: [&str; 2] = ["conflicted copy", ".sync-conflict-"];
const SYSTEM_FILES: [&str; 7] =
    ["__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "icon\r", "session.vim"];

fn is_among(word: &str, lists: &[&str]) -> bool {
    lists.iter().any(|list| list.split(' ').any(|listed| listed == word))
}

/// What follows the last dot of a path's last part, in lower case.
pub(super) fn ending(path: &str) -> String {
    last_part(path).rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_lowercase())
}

pub(super) fn is_image(path: &str) -> bool {
    is_among(&ending(path), &[IMAGES])
}

/// The paths at which the loaders look for the normal map of a file. Only art has any.
pub(super) fn normal_map_names(path: &str) -> impl Iterator<Item = String> {
    let art = path.rsplit_once('.').filter(|_| is_among(&ending(path), &[IMAGES, ASEPRITE]));
    let art = art.map(|(stem, own_ending)| (stem, if is_image(path) { "png" } else { own_ending }));
    art.into_iter().flat_map(|(stem, ending)| NORMAL_MAP_SUFFIXES.map(|suffix| format!("{stem}{suffix}.{ending}")))
}

pub(super) fn is_descriptor(path: &str) -> bool {
    let path = path.to_lowercase();
    let is_level_sidecar = path.strip_suffix(".level.json").is_some_and(is_known);
    let names_no_files = is_level_sidecar || path.ends_with(".settings.json");
    is_among(&ending(&path), &[DESCRIPTORS]) && !names_no_files || path.ends_with(".atlas.txt")
}

/// Whether it is text that can name other files.
pub(super) fn is_document(path: &str) -> bool {
    is_descriptor(path) || is_among(&ending(path), &[LEVEL_FILES])
}

/// Whether it has one of the endings that all sorts of programs use, and is not named as kineo's settings are.
pub(super) fn may_be_any_data(path: &str) -> bool {
    let is_for_emitter = last_part(folder_of(path)) == "particles";
    is_descriptor(path) && !is_for_emitter && is_among(&ending(path), &["json jsonc xml plist"])
}

pub(super) fn may_be_sheet(path: &str) -> bool {
    is_descriptor(path) || is_among(&ending(path), &[IMAGES, ASEPRITE])
}

/// Whether kineo reads files that have such a name.
pub(crate) fn is_known(path: &str) -> bool {
    let is_other_asset = OTHER_ASSETS.split(' ').any(|ending| path.to_lowercase().ends_with(&format!(".{ending}")));
    is_document(path) || is_other_asset || is_among(&ending(path), &[IMAGES, ASEPRITE, DESCRIPTORS, RECORDINGS])
}

pub(super) fn is_source_art(path: &str) -> bool {
    is_among(&ending(path), &[SOURCE_ART, SOURCE_SOUND])
}

/// Whether a file starts as XML or a JSON object does. The loaders go by content, whatever the name.
pub(super) fn starts_as_document(start: &[u8]) -> bool {
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    matches!(text.trim_ascii_start(), [b'<' | b'{', ..]) && !start.contains(&0)
}

/// Whether a file starts as any file does that a level or a sheet can be made of.
pub(super) fn starts_as_known(start: &[u8]) -> bool {
    let signatures: [&[u8]; 5] = [b"\x89PNG", b"GIF8", b"RIFF", b"BM", b"\xff\xd8\xff"];
    starts_as_document(start)
        || signatures.iter().any(|signature| start.starts_with(signature))
        || start.get(4..6) == Some(b"\xe0\xa5")
}

/// Why a file or folder is not for players. `path` starts from the game's home.
pub(super) fn why_private(path: &str, is_folder: bool) -> Option<&'static str> {
    let name = last_part(path).to_lowercase();
    if name.starts_with('.') {
        Some("hidden")
    } else if SYSTEM_FILES.contains(&name.as_str()) || is_among(&ending(&name), &[EDITORS_FILES]) {
        Some("an editor's or the system's own")
    } else if is_backup(&name) || is_folder && is_backup_folder(&name, path.starts_with("sprites/")) {
        Some("a backup")
    } else {
        is_source_art(&name).then_some("source art that kineo cannot read")
    }
}

/// `name` is in lower case.
fn is_backup(name: &str) -> bool {
    let last = ending(name);
    let without_number = last.trim_end_matches(|c: char| c.is_ascii_digit());
    let before_ending = name.rsplit_once('.').map_or("", |(start, _)| start);
    // Editors save to `level.tmx.Xy12Ab` and then rename it, and people keep `level.tmx.2` or `level.tmx_old`.
    let extends_known_name =
        !is_known(name) && is_known(before_ending) && (last.len() == 6 || without_number.is_empty())
            || last.split_once(['_', '-']).is_some_and(|(_, mark)| is_among(mark, &[BACKUPS]));

    name.ends_with('~')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#')
        || is_among(without_number, &[BACKUPS])
        || without_number == "blend" && last != "blend"
        || before_ending.split('.').skip(1).any(|word| is_among(word, &[BACKUP_MARKS]))
        || CONFLICT_MARKS.iter().any(|mark| name.contains(mark))
        || extends_known_name
}

fn is_backup_folder(name: &str, is_in_sprites: bool) -> bool {
    let last_word = name.rsplit(['_', '-', ' ']).next().unwrap_or(name);
    // In `sprites`, these can be the frames of an icon, or of an animation such as `call_backup`.
    let is_ambiguous = matches!(last_word, "backup" | "autosave");
    matches!(last_word, "backups" | "autosaves") || name == "backup" || is_ambiguous && !is_in_sprites
}
