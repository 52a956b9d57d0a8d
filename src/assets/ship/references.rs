//! Ships the files that a level or a sheet names, wherever they are, and rewrites the paths that cannot stay as they are.
//!
//! It looks for each file as the loaders do. `kineo web` and the tests load the result, to check that they agree.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::file::{Reason, Refusal, real_path, start_of};
use super::packer::Packer;
use super::paths::{self, OUTSIDE};
use super::scan::{Text, Value};
use super::{file_types, godot, unity};

/// The keys, besides `source`, under which any format that kineo reads names a file.
const PATH_KEYS: [&str; 12] = [
    "image",
    "imagePath",
    "template",
    "relPath",
    "bgRelPath",
    "externalRelPath",
    "__tilesetRelPath",
    "spriteSheet",
    "related_multi_packs",
    "textureFileName",
    "realTextureFileName",
    "fallbacks",
];
/// Where Tiled and LDtk keep export paths and shell commands, which no loader reads.
const EDITORS_SECTIONS: [&str; 4] = ["editorsettings", "customCommands", "backupRelPath", "$schema"];
/// The parts of a document that mark it as a sheet or an LDtk project.
const ART_SECTIONS: [&str; 5] = ["frames", "animations", "armature", "defs", "layerInstances"];
/// The types of a level's properties that name a file.
const FILE_TYPES: [&str; 3] = ["file", "FilePath", "Array<FilePath>"];
/// A map does not name its Tiled project, so that is looked for in the map's folder and this many above it.
const FOLDERS_ABOVE: usize = 3;

/// What a string in a document is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    /// The path of a file that the loader reads.
    Part,
    /// A sheet's `source`: the path of a file, a folder or a run of numbered frames.
    Source,
    /// The value of a level's property, which the game may load.
    Property,
    /// Of use only to the editor.
    Private,
}

/// A folder on disk, and its name in the shipped game.
struct Folder {
    on_disk: PathBuf,
    name: String,
}

impl Folder {
    fn of(name: &str, source: &Path) -> Self {
        Self { on_disk: source.parent().unwrap_or(source).into(), name: paths::folder_of(name).into() }
    }
}

/// Ships all that a document needs. Returns its new content, if some paths had to be rewritten.
pub(super) fn add_all(
    packer: &mut Packer,
    name: &str,
    source: &Path,
    bytes: &[u8],
) -> Result<Option<Vec<u8>>, Refusal> {
    let text = Text::decode(bytes);
    let values = text.values();
    let ending = file_types::ending(name);
    let mut folder = Folder::of(name, source);
    // The paths in a level of an LDtk project are relative to the project, in the folder above.
    if ending == "ldtkl" {
        folder = Folder::of(&folder.name, &folder.on_disk);
    }

    let is_file_type =
        |value: &&Value<'_>| matches!(value.key, "type" | "__type") && FILE_TYPES.contains(&text.read(value).as_str());
    let file_properties: HashSet<_> = values.iter().filter(is_file_type).map(|value| value.owner).collect();
    let mut search = Search { packer, folder, has_found_part: false };
    if text.is_godot() {
        return search.add_godot_resources(&text, &values);
    } else if ending == "yy" {
        return search.add_game_maker_frames(&text, &values).map(|()| None);
    }
    let mut new_values: HashMap<(String, Role), Option<String>> = HashMap::new();
    let mut edits = Vec::new();
    for value in &values {
        let role = match role_of(value, &ending, &file_properties) {
            Some(role) => role,
            // LDtk repeats each field's value for its own use.
            None if value.key == "params" && new_values.contains_key(&(text.read(value), Role::Property)) => {
                Role::Property
            }
            None => continue,
        };
        let key = (text.read(value), role);
        if !new_values.contains_key(&key) {
            new_values.insert(key.clone(), search.add(&key.0, role)?);
        }
        if let Some(new) = new_values[&key].clone().filter(|new| *new != key.0) {
            edits.push((value.span.clone(), new));
        }
    }

    if text.contains("<map") || text.contains("\"layers\"") && text.contains("\"tilewidth\"") {
        search.add_tiled_project()?;
    } else if text.contains("\"armature\"") && text.contains("\"bone\"") {
        search.add_skeleton_images(name)?;
    } else if ending == "world" && text.contains("\"regexp\"") {
        // Only the loader can match a world's patterns, so each map beside it is shipped.
        for map in search.packer.listings.of(&search.folder.on_disk).maps.clone() {
            search.add_path(&map, Role::Part)?;
        }
    } else if !search.has_found_part && search.packer.files[name].reason == Reason::Needed {
        search.add_namesakes(name)?;
    } else if !search.has_found_part && file_types::may_be_any_data(name) && !search.may_describe_art(name, &values) {
        search.packer.unrecognised.insert(name.into());
    }
    Ok((!edits.is_empty()).then(|| text.replace(&edits)))
}

/// `file_properties` has the [`Value::owner`] of each property whose type is a file.
fn role_of(value: &Value<'_>, ending: &str, file_properties: &HashSet<usize>) -> Option<Role> {
    let is = |key: &str| value.key.trim().eq_ignore_ascii_case(key);
    let is_tiled_project = ending == "tiled-project";
    if is_tiled_project && is("objectTypesFile") || ending == "world" && is("fileName") {
        Some(Role::Part)
    } else if EDITORS_SECTIONS.contains(&value.section) || is_tiled_project && value.section != "propertyTypes" {
        Some(Role::Private)
    } else if is("source") {
        // Anywhere but in these places, `source` is a game's own key, as in a list of credits.
        let is_tileds = matches!(value.element, "image" | "tileset") || matches!(value.section, "tileset" | "tilesets");
        let is_at_root = value.section.is_empty() || value.section == value.key;
        if is_tileds { Some(Role::Part) } else { is_at_root.then_some(Role::Source) }
    } else if PATH_KEYS.into_iter().any(is)
        || is("name") && value.element == "img"
        || is("file") && value.element == "page"
    {
        Some(Role::Part)
    } else {
        ((is("value") || is("__value") || is("default")) && file_properties.contains(&value.owner))
            .then_some(Role::Property)
    }
}

/// The search for one document's files.
struct Search<'a> {
    packer: &'a mut Packer,
    /// The folder that its paths are relative to.
    folder: Folder,
    has_found_part: bool,
}

impl Search<'_> {
    /// Ships what a string names. Returns the string's replacement, if it needs one.
    fn add(&mut self, stated: &str, role: Role) -> Result<Option<String>, Refusal> {
        if role == Role::Private {
            return Ok(Some(String::new()));
        }
        let stated = stated.trim().replace('\\', "/");
        if stated.is_empty() || stated.starts_with("data:") || stated.contains("://") && !stated.starts_with("file:") {
            return Ok(None);
        }
        let can_stay = paths::resolve(&self.folder.name, &stated);
        let last = paths::last_part(&stated);
        let mut shipped = self.add_path(&stated, role)?;
        // The loaders look beside the document for a file that is not where it is said to be.
        if shipped.is_none() && role != Role::Property && last != stated {
            shipped = self.add_path(last, role)?;
            if can_stay.is_some() {
                self.has_found_part |= shipped.is_some();
                return Ok(None);
            }
        }
        self.has_found_part |= shipped.is_some();
        Ok(match (shipped, can_stay) {
            (Some(name), Some(stated)) if name.to_lowercase() == stated.to_lowercase() => None,
            (Some(name), _) => Some(paths::relative(&self.folder.name, &name)),
            // A game's own data may have the same keys, so only a clear path is cut down to its file name.
            (None, None) if role == Role::Property || file_types::is_known(last) || file_types::is_source_art(last) => {
                Some(last.into())
            }
            (None, _) => None,
        })
    }

    /// Ships a file or a folder. Returns the name that it is shipped by, or `None` if there is nothing there that kineo reads.
    fn add_path(&mut self, stated: &str, role: Role) -> Result<Option<String>, Refusal> {
        let Some(found) = self.packer.listings.as_on_disk(&self.folder.on_disk, stated) else {
            return if role == Role::Source { self.add_run(stated) } else { Ok(None) };
        };
        let path = self.folder.on_disk.join(&found);
        if role == Role::Source && !self.packer.is_in_game_folders(&real_path(&path)?) {
            unity::check_source(&path)?;
        }
        if path.is_dir() {
            // A sheet cannot be made of a folder that holds it.
            if role != Role::Source || real_path(&self.folder.on_disk)?.starts_with(real_path(&path)?) {
                return Ok(None);
            }
            let name = self.name_for(&found)?;
            self.packer.add_folder(&path, &name, true)?;
            return Ok(Some(name));
        }
        if !path.is_file() || !is_readable(&path, role)? {
            return Ok(None);
        }
        let name = self.name_for(&found)?;
        self.packer.add_file(&path, name.clone(), Reason::Needed)?;
        self.add_normal_map(&found, &name)?;
        if role == Role::Source && unity::is_sprite_meta(&unity::meta_of(&path)) {
            self.packer.add_file(&unity::meta_of(&path), format!("{name}.meta"), Reason::Needed)?;
        }
        Ok(Some(name))
    }

    /// Ships the art that one of Godot's files names. Players have no project, so each path is made relative.
    fn add_godot_resources(&mut self, text: &Text, paths: &[Value<'_>]) -> Result<Option<Vec<u8>>, Refusal> {
        let mut edits = Vec::new();
        for value in paths {
            let stated = text.read(value);
            let is_art =
                |path: &str| file_types::is_image(path) || matches!(&*file_types::ending(path), "tres" | "tscn");
            if !stated.starts_with("res://") && !stated.starts_with("uid://") {
                let new = if is_art(&stated) { self.add(&stated, Role::Part)? } else { None };
                edits.extend(new.map(|new| (value.span.clone(), new)));
            } else if (is_art(&stated) || stated.starts_with("uid://"))
                && let Some(found) =
                    godot::find(&mut self.packer.listings, &self.folder.on_disk, &stated, value.element)
                && is_art(&found)
                && let Some(name) = self.add_path(&found, Role::Part)?
            {
                edits.push((value.span.clone(), paths::relative(&self.folder.name, &name)));
            }
        }
        Ok((!edits.is_empty()).then(|| text.replace(&edits)))
    }

    /// Ships the images of a GameMaker sprite, which lie beside it and are named by the ids of its frames.
    fn add_game_maker_frames(&mut self, text: &Text, values: &[Value<'_>]) -> Result<(), Refusal> {
        for id in values.iter().filter(|value| value.section == "frames" && matches!(value.key, "name" | "id")) {
            self.add_path(&format!("{}.png", text.read(id)), Role::Part)?;
        }
        Ok(())
    }

    /// Ships the atlases of a DragonBones skeleton, or its folder of images, which are found by their names.
    fn add_skeleton_images(&mut self, name: &str) -> Result<(), Refusal> {
        let stem = paths::last_part(name).rsplit_once('.').map_or("", |(stem, _)| stem);
        let stem = stem.strip_suffix("_ske").unwrap_or(stem);
        let mut has_atlas = self.add_path(&format!("{stem}_tex.json"), Role::Part)?.is_some();
        let mut page = 0;
        while self.add_path(&format!("{stem}_tex_{page}.json"), Role::Part)?.is_some() {
            has_atlas = true;
            page += 1;
        }
        if !has_atlas {
            self.add_path("texture.json", Role::Part)?;
        }
        self.add_path(&format!("{stem}_texture"), Role::Source).map(drop)
    }

    /// Ships what is named as the normal map of the file at `stated`, beside that file's shipped name.
    fn add_normal_map(&mut self, stated: &str, name: &str) -> Result<(), Refusal> {
        for stated in file_types::normal_map_names(stated) {
            let Some(found) = self.packer.listings.as_on_disk(&self.folder.on_disk, &stated) else { continue };
            let path = self.folder.on_disk.join(&found);
            if path.is_file() {
                self.packer.add_file(
                    &path,
                    paths::join(paths::folder_of(name), paths::last_part(&found)),
                    Reason::Needed,
                )?;
            }
        }
        Ok(())
    }

    /// Ships `run_1.png`, `run_2.png` and so on, for the path `run`.
    fn add_run(&mut self, stated: &str) -> Result<Option<String>, Refusal> {
        let (folder, run) = stated.rsplit_once('/').unwrap_or((".", stated));
        let Some(folder) = self.packer.listings.as_on_disk(&self.folder.on_disk, folder) else { return Ok(None) };
        let frames = self.packer.listings.of(&self.folder.on_disk.join(&folder)).frames_of(run).to_vec();
        if frames.is_empty() {
            return Ok(None);
        }
        let name = self.name_for(&format!("{folder}/{run}"))?;
        for frame in frames {
            let path = self.folder.on_disk.join(&folder).join(&frame);
            self.packer.add_file(&path, paths::join(paths::folder_of(&name), &frame), Reason::Needed)?;
        }
        Ok(Some(name))
    }

    /// Whether a document that names no existing file may still be a sheet or a level: it has a key that only those
    /// have, or there is art of the same name beside it.
    fn may_describe_art(&mut self, name: &str, values: &[Value<'_>]) -> bool {
        let namesakes = self.namesakes(name);
        let is_art = |file: &String| {
            !file_types::may_be_any_data(file) && file_types::may_be_sheet(file)
                || self.folder.on_disk.join(file).is_dir()
        };
        let is_of_art = |value: &Value<'_>| ART_SECTIONS.contains(&value.section);
        values.iter().any(is_of_art) || namesakes.iter().any(is_art)
    }

    /// The files and folders beside a document whose names match its own up to the first dot, in any letter case.
    fn namesakes(&mut self, name: &str) -> Vec<String> {
        self.packer.listings.of(&self.folder.on_disk).namesakes(paths::last_part(name)).to_vec()
    }

    /// A descriptor that names no image, or a missing one, takes the one that shares its name.
    fn add_namesakes(&mut self, name: &str) -> Result<(), Refusal> {
        let is_needed = |file: &String| {
            let is_part = file_types::is_image(file) || file_types::ending(file) == "sprites";
            file_types::is_descriptor(name) && is_part && file_types::why_private(file, false).is_none()
        };
        for file in self.namesakes(name).into_iter().filter(is_needed) {
            let path = self.folder.on_disk.join(&file);
            self.packer.add_file(&path, paths::join(&self.folder.name, &file), Reason::Needed)?;
        }
        Ok(())
    }

    /// Ships a map's nearest project and object types, to folders where the shipped map finds them.
    fn add_tiled_project(&mut self) -> Result<(), Refusal> {
        let is_moved = self.folder.name.split('/').next() == Some(OUTSIDE);
        let mut name = self.folder.name.as_str();
        let mut on_disk = if is_moved { self.folder.on_disk.clone() } else { self.packer.home.join(name) };
        let mut has_found = [false; 2];
        for _ in 0..=FOLDERS_ABOVE {
            let listing = self.packer.listings.of(&on_disk);
            let is_types = |file: &&String| ["objecttypes.xml", "objecttypes.json"].contains(&&*file.to_lowercase());
            let found = [
                listing.tiled_projects.clone(),
                listing.namesakes("objecttypes").iter().filter(is_types).cloned().collect(),
            ];
            for (files, has_found) in found.iter().zip(&mut has_found).filter(|(_, has_found)| !**has_found) {
                for file in files {
                    self.packer.add_file(&on_disk.join(file), paths::join(name, file), Reason::Needed)?;
                    *has_found = true;
                }
            }
            if is_moved || name.is_empty() {
                on_disk.push("..");
            } else {
                name = paths::folder_of(name);
                on_disk = self.packer.home.join(name);
            }
        }
        Ok(())
    }

    /// The name to ship a file by: the one that `stated` leads to if possible, or else one that hides where it was.
    fn name_for(&mut self, stated: &str) -> Result<String, Refusal> {
        let path = self.folder.on_disk.join(stated);
        let real = real_path(&path).ok();
        if let Some(name) = paths::resolve(&self.folder.name, stated) {
            // After a link, `..` can lead to another file than the one that has this name.
            let other = self.packer.files.get(&name).map_or(self.packer.home.join(&name), |it| it.source.clone());
            if real_path(&other).ok().is_none_or(|other| Some(other) == real) {
                return Ok(name);
            }
        }
        if let Some(name) = real.and_then(|real| self.packer.names.get(&real)) {
            return Ok(name.clone());
        }
        let folder = real_path(path.parent().unwrap_or(&path))?;
        let next_number = self.packer.outside_folders.len() + 1;
        let number = self.packer.outside_folders.entry(folder).or_insert(next_number);
        Ok(format!("{OUTSIDE}/{number}/{}", paths::last_part(stated)))
    }
}

/// Whether kineo could load the file. Only such files are shipped for being named, so that a stray path
/// cannot publish a secret.
fn is_readable(path: &Path, role: Role) -> Result<bool, Refusal> {
    let name = paths::last_part_of(path);
    if file_types::is_known(&name) {
        return Ok(true);
    }
    if role == Role::Property || file_types::why_private(&name, false).is_some() {
        return Ok(false);
    }
    Ok(file_types::starts_as_known(&start_of(path)?))
}
