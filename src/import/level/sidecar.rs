//! A level's sidecar, `cave.tmx.level.json`, which says what the level's own file leaves to a game's code.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Vec2, vec2};

use crate::base::color::Color;
use crate::base::error::{Diagnostic, suggest};
use crate::base::geometry::Rect;
use crate::import::document::{Node, Record};
use crate::import::{Loader, Outcome, check_version, folder_of, left_out};
use crate::model::level::{
    LayerContent, LayerItem, LevelLayer, LevelObject, LevelParts, LevelShape, Role, StatedRoles,
};

/// What is added to the whole name of a map or a project to name its sidecar.
pub const LEVEL_SIDECAR_ENDING: &str = ".level.json";
const VERSION: u32 = 1;
/// Each entry is matched against all of a level's layers or objects.
const MAX_ENTRIES: usize = 10_000;

/// The sidecar of a map or a project, if it has one.
pub(super) fn find(loader: &Loader<'_>, file: &Path) -> Option<PathBuf> {
    let name = format!("{}{LEVEL_SIDECAR_ENDING}", file.file_name()?.to_str()?);
    loader.folders.follow(folder_of(file), &name).map(|(path, _)| path)
}

/// Changes a level that was read from `file` as that file's sidecar says.
pub(super) fn apply(loader: &mut Loader<'_>, file: &Path, mut level: LevelParts) -> Outcome<LevelParts> {
    let Some(path) = find(loader, file) else { return Ok(level) };
    if cfg!(without = "level-sidecars") {
        return Err(left_out::refusal("the sidecars of levels").in_file(&path));
    }
    let document = loader.document(&path)?;
    let root = checked_record(loader, document.root(), &["version", "layers", "levels"])?;
    check_version("level sidecar", root.get("version"), VERSION)?;

    for node in entries(&root, "layers")? {
        let keys = ["name", "index", "role", "visible", "repeat_x", "tiles", "objects"];
        let stated = checked_record(loader, node, &keys)?;
        let name = stated.need("name")?;
        let text = name.text()?;
        let index = stated.read("index", Node::count)?;
        let mut is_found = false;
        for (number, layer) in (0..).zip(level.layers.iter_mut().filter(|layer| layer.name == *text)) {
            if index.is_none_or(|index| index == number) {
                change_layer(loader, &stated, layer)?;
                is_found = true;
            }
        }
        // The levels of one project need not all have the same layers.
        if !is_found && level.siblings.len() == 1 {
            loader.report(no_such_layer(&name, &level).into_warning());
        }
    }
    for node in entries(&root, "levels")? {
        let stated = checked_record(loader, node, &["name", "start", "player_in_front_of", "background"])?;
        let own_name = &level.siblings[level.index].name;
        if stated.read("name", Node::text)?.is_none_or(|name| name.eq_ignore_ascii_case(own_name)) {
            level.background = stated.read("background", color)?.or(level.background);
            place_player(loader, &stated, &mut level)?;
        }
    }
    Ok(level)
}

fn checked_record<'a>(loader: &mut Loader<'_>, node: Node<'a>, keys: &[&str]) -> Outcome<Record<'a>> {
    let record = node.record()?;
    record.check_keys(keys, &[], &mut |problem| loader.report(problem));
    Ok(record)
}

fn entries<'a>(record: &Record<'a>, key: &str) -> Outcome<Vec<Node<'a>>> {
    let items = record.read(key, Node::items)?.unwrap_or_default();
    match items.get(MAX_ENTRIES) {
        Some(extra) => Err(extra.error(format!("`{key}` is over the limit of 10,000 entries"))),
        None => Ok(items),
    }
}

fn no_such_layer(name: &Node<'_>, level: &LevelParts) -> Diagnostic {
    let text = name.text().unwrap_or_default();
    name.error(format!("the level has no layer `{}`, so this is ignored", text.escape_debug()))
        .with_help(suggest(&text, level.layers.iter().map(LevelLayer::name)))
}

fn role(node: &Node<'_>) -> Outcome<Role> {
    let text = node.text()?;
    let found = Role::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| node.must_be("a role").with_help(suggest(&text, Role::ALL.map(Role::name))))
}

fn color(node: &Node<'_>) -> Outcome<Color> {
    Color::parse(node.text()?.trim()).ok_or_else(|| node.must_be("a colour such as `#5fcde4`"))
}

fn point(node: &Node<'_>) -> Outcome<Vec2> {
    let point = node.record()?;
    Ok(vec2(point.need("x")?.coordinate()?, point.need("y")?.coordinate()?))
}

fn change_layer(loader: &mut Loader<'_>, stated: &Record<'_>, layer: &mut LevelLayer) -> Outcome<()> {
    layer.visible = stated.read("visible", Node::flag)?.unwrap_or(layer.visible);
    layer.backdrop.repeat.x = stated.read("repeat_x", Node::flag)?.unwrap_or(layer.backdrop.repeat.x);
    let mut roles = StatedRoles { of_others: stated.read("role", role)?, ..StatedRoles::default() };
    for node in entries(stated, "tiles")? {
        let group = checked_record(loader, node, &["role", "tileset", "ids"])?;
        let role = role(&group.need("role")?)?;
        let of_tileset = roles.of_tiles.entry(group.need("tileset")?.text()?.into()).or_default();
        for id in group.need("ids")?.items()? {
            of_tileset.insert(id.count()?, role);
        }
    }
    if let LayerContent::Objects(objects) = &mut layer.content {
        for object in objects.iter_mut() {
            object.stated_role = roles.of_others.filter(|_| LayerItem::Object(object).own_role().is_none());
        }
        change_objects(loader, stated, objects)?;
    } else {
        layer.stated_roles = Some(Arc::new(roles));
    }
    Ok(())
}

/// An object that has been deleted in the editor is passed over.
fn change_objects(loader: &mut Loader<'_>, stated: &Record<'_>, objects: &mut [LevelObject]) -> Outcome<()> {
    let place_key = |feet: Vec2| (feet + 0.0).to_array().map(f32::to_bits);
    let mut by_id = HashMap::new();
    let mut by_place = HashMap::new();
    for node in entries(stated, "objects")? {
        let group = checked_record(loader, node, &["role", "visible", "ids", "at"])?;
        let change = (group.read("role", role)?, group.read("visible", Node::flag)?);
        for id in group.read("ids", Node::items)?.unwrap_or_default() {
            by_id.insert(id.text()?, change);
        }
        for feet in group.read("at", Node::items)?.unwrap_or_default() {
            by_place.insert(place_key(point(&feet)?), change);
        }
    }
    for object in objects {
        let change = by_id.get(object.id.as_str()).or_else(|| by_place.get(&place_key(object.feet())));
        if let Some(&(role, is_visible)) = change {
            object.stated_role = role.or(object.stated_role);
            object.visible = is_visible.unwrap_or(object.visible);
        }
    }
    Ok(())
}

/// Gives the level a `player` if it has none, and puts the `player` in a layer of its own at the stated depth.
fn place_player(loader: &mut Loader<'_>, stated: &Record<'_>, level: &mut LevelParts) -> Outcome<()> {
    let start = stated.read("start", point)?;
    let mut behind = None;
    if let Some(name) = stated.get("player_in_front_of") {
        let text = name.text()?;
        behind = level.layers.iter().rposition(|layer| layer.name == *text);
        if behind.is_none() {
            loader.report(no_such_layer(&name, level).into_warning());
        }
    }
    let own = level.layers.iter_mut().find_map(|layer| match &mut layer.content {
        LayerContent::Objects(objects) => Some((objects.iter().position(LevelObject::is_start)?, objects)),
        _ => None,
    });
    let player = match (own, start) {
        (Some((index, objects)), _) if behind.is_some() => objects.remove(index),
        (None, Some(feet)) => LevelObject {
            name: "player".into(),
            bounds: Rect::at(feet, Vec2::ZERO),
            shape: LevelShape::Point,
            visible: true,
            ..LevelObject::default()
        },
        _ => return Ok(()),
    };
    let behind = behind.or_else(|| level.layers.iter().rposition(|layer| !layer.objects().is_empty()));
    let index = behind.map_or(level.layers.len(), |behind| behind + 1);
    level.layers.insert(index, LevelLayer::new("player".into(), LayerContent::Objects(vec![player])));
    Ok(())
}
