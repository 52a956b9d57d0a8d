//! Puts one object together from what the map, its template, its tile and its class say.

use glam::{Vec2, vec2};

use super::classes::Usage;
use super::properties;
use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::base::math;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Place, Record};
use crate::import::level::importer::Importer;
use crate::import::level::values;
use crate::model::level::{LevelObject, LevelShape, LevelTile, Properties, TextStyle};

/// What one file states about an object or a template. What an object leaves out comes from its template.
pub(super) struct PartialObject {
    name: Option<Name>,
    kind: Option<Name>,
    size: [Option<f32>; 2],
    degrees: Option<f32>,
    visible: Option<bool>,
    opacity: Option<f32>,
    /// Its points are relative to the object's position.
    outline: Option<LevelShape>,
    text_style: Option<Box<TextStyle>>,
    properties: Properties,
    pub tile: Option<ObjectTile>,
}

/// The tile of an object, with what its tileset says about such objects.
#[derive(Clone)]
pub(super) struct ObjectTile {
    /// `None` if the tileset has no such tile.
    pub tile: Option<LevelTile>,
    /// `None` if there is no such tileset.
    pub placement: Option<Placement>,
    /// The properties that the object inherits. `None` if the tileset does not list the tile.
    pub properties: Option<Properties>,
}

/// How a tileset's tiles are placed as objects.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The point of the object that its `x` and `y` give, as a fraction of its size.
    pub alignment: Vec2,
    pub keeps_proportions: bool,
}

impl ObjectTile {
    /// The bounds of an object of `size`, relative to its position. An object with no size has that of its tile.
    fn area(&self, size: Vec2) -> Rect {
        let own = self.tile.as_ref().map(LevelTile::size).filter(|own| own.min_element() > 0.0).unwrap_or(size);
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), own, size);
        let Some(Placement { alignment, keeps_proportions }) = self.placement else {
            return Rect::between(Vec2::ZERO, size * vec2(1.0, -1.0));
        };
        let drawn = if keeps_proportions { own * (size / own.max(Vec2::ONE)).min_element() } else { size };
        let corner = (size - drawn) / 2.0 - size * alignment;
        Rect::between(corner, corner + drawn)
    }
}

impl PartialObject {
    /// Reads all but its tile, whose gid depends on the tilesets that its file lists.
    pub fn read(import: &mut Importer<'_>, object: &Record<'_>) -> Outcome<Self> {
        Ok(Self {
            name: object.read("name", Node::text)?.map(|name| Name::from(&*name)),
            kind: properties::class_of(object)?,
            size: [
                values::optional(object, "width", Node::coordinate)?,
                values::optional(object, "height", Node::coordinate)?,
            ],
            degrees: values::optional(object, "rotation", Node::coordinate)?,
            visible: values::optional(object, "visible", Node::flag)?,
            opacity: values::optional(object, "opacity", |_| values::opacity(object, "opacity"))?,
            outline: outline(object)?,
            text_style: object.read("text", |text| text_style(import, text))?.map(Box::new),
            properties: properties::read(import, object)?,
            tile: None,
        })
    }

    /// Fills in what it leaves out from its template.
    pub fn over(self, template: &Self) -> Self {
        Self {
            name: self.name.or_else(|| template.name.clone()),
            kind: self.kind.or_else(|| template.kind.clone()),
            size: [self.size[0].or(template.size[0]), self.size[1].or(template.size[1])],
            degrees: self.degrees.or(template.degrees),
            visible: self.visible.or(template.visible),
            opacity: self.opacity.or(template.opacity),
            outline: self.outline.or_else(|| template.outline.clone()),
            text_style: self.text_style.or_else(|| template.text_style.clone()),
            properties: self.properties.over(&template.properties),
            tile: self.tile.or_else(|| template.tile.clone()),
        }
    }

    /// Fills in what it leaves out from its tile and then from its class, and counts it toward the limits.
    pub fn complete(mut self, import: &mut Importer<'_>, place: &Place) -> Outcome<Self> {
        if let Some(ObjectTile { tile: Some(tile), properties: Some(properties), .. }) = &self.tile {
            self.kind = self.kind.or(Some(tile.kind().into()));
            self.properties = self.properties.over(properties);
        }
        let points = match &self.outline {
            Some(LevelShape::Polygon(points) | LevelShape::Polyline(points)) => points.len(),
            _ => 0,
        };
        import.budget.add_entries(1 + points + values::entry_count(&self.properties), place)?;
        let class = (Usage::Object, &self.kind.clone().unwrap_or_default());
        self.properties = import.classes.complete(self.properties, class, &mut import.budget, place)?;
        Ok(self)
    }

    /// The object whose `x` and `y` are at `origin`. Tiled turns it about that point.
    pub fn at(self, origin: Vec2) -> LevelObject {
        let size = Vec2::from(self.size.map(Option::unwrap_or_default));
        let rotation = self.degrees.unwrap_or(0.0).to_radians();
        let turn = math::from_angle(rotation);
        let plain = if size == Vec2::ZERO && self.tile.is_none() { LevelShape::Point } else { LevelShape::Rectangle };
        let mut outline = self.outline.unwrap_or(plain);
        let area = match (&mut outline, &self.tile) {
            (_, Some(tile)) => tile.area(size),
            (LevelShape::Point, _) => Rect::default(),
            (LevelShape::Polygon(points) | LevelShape::Polyline(points), _) => {
                let area = points.iter().map(|&point| Rect::between(point, point)).reduce(Rect::union);
                for point in points {
                    *point = origin + turn.rotate(*point);
                }
                area.unwrap_or_default()
            }
            _ => Rect::between(Vec2::ZERO, size),
        };
        let feet = area.min() + area.size() * vec2(0.5, 1.0);

        LevelObject {
            stated_role: None,
            id: Name::default(),
            name: self.name.unwrap_or_default(),
            kind: self.kind.unwrap_or_default(),
            bounds: area.moved(origin + (turn.rotate(feet) - feet)),
            rotation,
            shape: outline,
            visible: self.visible.unwrap_or(true),
            properties: self.properties,
            tile: self.tile.and_then(|tile| tile.tile),
            tile_area: None,
            tile_borders: None,
            transparency: 1.0 - self.opacity.unwrap_or(1.0),
            text_style: self.text_style,
        }
    }
}

/// `None` for a rectangle, which has no key or element of its own.
fn outline(object: &Record<'_>) -> Outcome<Option<LevelShape>> {
    let is_marked = |key| Outcome::Ok(object.read(key, |mark| Ok(mark.is_element() || mark.flag()?))? == Some(true));
    Ok(if let Some(polygon) = object.get("polygon") {
        Some(LevelShape::Polygon(points(&polygon)?))
    } else if let Some(line) = object.get("polyline") {
        Some(LevelShape::Polyline(points(&line)?))
    } else if let Some(text) = object.get("text") {
        let words = if text.is_element() || !text.is_record() { Some(text) } else { text.record()?.get("text") };
        Some(LevelShape::Text(words.map(|it| it.text()).transpose()?.unwrap_or_default().replace("\r\n", "\n").into()))
    } else if is_marked("ellipse")? {
        Some(LevelShape::Ellipse)
    } else if is_marked("capsule")? {
        Some(LevelShape::Capsule)
    } else {
        is_marked("point")?.then_some(LevelShape::Point)
    })
}

/// What is left out is as Tiled has it: black, 16 pixels, at the top left, and not wrapped.
fn text_style(import: &mut Importer<'_>, text: &Node<'_>) -> Outcome<TextStyle> {
    let record = text.record().unwrap_or_else(|_| text.attributes());
    let word = |key| Outcome::Ok(record.read(key, Node::text)?.unwrap_or_default());
    let share = |key| {
        Outcome::Ok(match &*word(key)? {
            "center" => 0.5,
            "right" | "bottom" => 1.0,
            _ => 0.0,
        })
    };
    Ok(TextStyle {
        color: values::color(&mut import.loader, record.get("color")).unwrap_or(Color::BLACK),
        alignment: vec2(share("halign")?, share("valign")?),
        wraps: values::optional(&record, "wrap", Node::flag)?.unwrap_or(false),
        family: Name::from(&*word("fontfamily")?),
        size: values::optional(&record, "pixelsize", Node::coordinate)?.map_or(16, |size| size as u32),
    })
}

fn points(list: &Node<'_>) -> Outcome<Vec<Vec2>> {
    if !list.is_element() {
        return list.items()?.iter().map(|point| values::pair(&point.record()?, ["x", "y"], 0.0)).collect();
    }
    let list = list.attributes().need("points")?;
    let numbers = list.items()?.iter().map(Node::coordinate).collect::<Outcome<Vec<_>>>()?;
    match numbers.as_chunks() {
        (pairs, []) => Ok(pairs.iter().copied().map(Vec2::from).collect()),
        _ => Err(list.must_be("pairs such as `0,0 16,8`")),
    }
}
