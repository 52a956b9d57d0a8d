//! The conventions by which the words of a type and of properties say that something is solid, one-way or a ladder.
//!
//! Each list here holds terms for [`Words`].

use glam::Vec2;

use super::role::Role;
use super::words::Words;
use super::{LevelLayer, LevelObject, LevelShape, LevelTile, Properties, PropertyValue};
use crate::base::error::Diagnostic;
use crate::collide::Tile;

/// The names of layers whose tiles and shapes are all solid, and the last words of solid types.
const SOLID: &str = "solid collision ground terrain wall platform";
/// The other names of a property `solid`, and more last words of solid types.
const COLLIDES: &str = "solid collide collidable collideable collision collider blocked blocking impassable";
const NOT_SOLID: &str = "nonsolid notsolid nocollision nocollide noncollidable passable";
const ONE_WAY: &str = "oneway onewayplatform onesided jumpthrough jumpthru dropthrough semisolid unisolid toponly";
const LADDER: &str = "ladder climbable";
const SLOPE: &str = "slope sloped ramp lslope rslope";
/// What a body passes through, even if it has a shape to be touched by.
const HARMFUL_OR_TAKEN: &str = "hazard spike lava acid water deadly lethal kill death hurt harmful damage danger \
    dangerous trap enemy coin pickup collectible collectable sensor trigger";
/// With one of these, a type names something else than what its other words say, as `LadderSwitch` and `FakeWall` do.
const SOMETHING_ELSE: &str = "background bg back decor deco decoration fake shadow switch button lever trigger sensor \
    spawn spawner door gate portal teleporter sign path enemy";
/// Words that may follow the one that says what a thing is.
const QUALIFIERS: &str = "top bottom left right middle center centre edge corner end tile block box rect shape area \
    object entity piece";
/// The properties whose text is a further type. LDtk's custom data is `data`.
const TYPE_PROPERTIES: &str = "type kind class tiletype collision collisiontype collider data";

/// These are words of an IntGrid value's identifier, as in `stone_wall`.
const LADDER_VALUES: &str = "ladder vine rope";
const SOLID_VALUES: &str = "solid collision collider ground wall platform floor block terrain dirt stone rock brick \
    ice sand snow metal";
const OPEN_VALUES: &str = "water lava acid spike hazard air empty none sky background bg decor decoration trigger";

/// One tile or one object of a layer.
#[derive(Clone, Copy)]
pub enum LayerItem<'a> {
    /// A tile, or an IntGrid value.
    Tile(&'a LevelTile),
    /// An object or an entity.
    Object(&'a LevelObject),
}

impl<'a> LayerItem<'a> {
    /// Its properties.
    pub fn properties(self) -> &'a Properties {
        match self {
            Self::Tile(tile) => tile.properties(),
            Self::Object(object) => &object.properties,
        }
    }

    /// The tile, or the one that the object shows.
    pub fn tile(self) -> Option<&'a LevelTile> {
        match self {
            Self::Tile(tile) => Some(tile),
            Self::Object(object) => object.tile.as_ref(),
        }
    }

    /// What it is called: its type, or else an object's name, and the text of a property such as `type`.
    pub fn names(self) -> Vec<&'a str> {
        let own = match self {
            Self::Tile(tile) => tile.kind(),
            // The properties of an object with a type say which of that type it is, as for a door that is one-way.
            Self::Object(object) if !object.kind.is_empty() => return vec![&object.kind],
            Self::Object(object) => &object.name,
        };
        let stated = self.properties().iter().filter_map(|(name, value)| match value {
            PropertyValue::Text(text) if words_of_property(name).is(TYPE_PROPERTIES, "") => Some(text.as_str()),
            _ => None,
        });
        std::iter::once(own).chain(stated).filter(|name| !name.is_empty()).collect()
    }

    /// Whether its type or a true property says that it hurts, or is there to be touched or taken.
    pub fn is_for_touching(self) -> bool {
        let is_true = |(name, value): (&str, &PropertyValue)| {
            truth(value) == Some(true) && words_of_property(name).is(HARMFUL_OR_TAKEN, "is does can player")
        };
        self.is_called(&|words| words.has(HARMFUL_OR_TAKEN)) || self.properties().iter().any(is_true)
    }

    /// The role that its own type and properties give it, whichever layer it is in.
    pub fn own_role(self) -> Option<Role> {
        self.stated_role("", &Properties::default())
    }

    /// The role that the level's sidecar gives it in that layer, if any.
    pub(super) fn role_in_sidecar(self, layer: &LevelLayer) -> Option<Role> {
        match self {
            Self::Object(object) => object.stated_role,
            Self::Tile(tile) => {
                let roles = layer.stated_roles.as_ref()?;
                let listed = roles.of_tiles.get(tile.tileset()).and_then(|of_tileset| of_tileset.get(&tile.id()));
                listed.copied().or_else(|| roles.of_others.filter(|_| self.own_role().is_none()))
            }
        }
    }

    /// The role that the level's sidecar or else the conventions give it in that layer.
    pub fn role(self, layer: &LevelLayer) -> Role {
        if let Some(role) = self.role_in_sidecar(layer) {
            return role;
        }
        if layer.backdrop.parallax != Vec2::ONE {
            return Role::Open;
        }
        if let Self::Tile(tile) = self
            && layer.is_int_grid()
        {
            return match of_value(layer, tile) {
                Tile::EMPTY => Role::Open,
                Tile::ONE_WAY => Role::OneWay,
                Tile::LADDER => Role::Ladder,
                Tile::SOLID => Role::Solid,
                _ => Role::Slope,
            };
        }
        self.role_by(&layer.name, &layer.properties)
    }

    /// Its role in an ordinary layer with that name and those properties.
    pub(super) fn role_by(self, layer_name: &str, of_layer: &Properties) -> Role {
        let by_shapes = || if self.is_solid_by_shapes() { Role::Solid } else { Role::Open };
        self.stated_role(layer_name, of_layer).unwrap_or_else(by_shapes)
    }

    /// Whether its tile has collision shapes.
    pub fn has_shapes(self) -> bool {
        self.tile().is_some_and(|tile| !tile.details().shapes.is_empty())
    }

    /// The shapes of spikes are their hitbox. So are those of an object with a name or a type, such as a guard, unless
    /// that says it is something to stand on.
    fn is_solid_by_shapes(self) -> bool {
        const OBSTACLES: &str = "block box crate barrel rock stone boulder brick bridge ledge floor pipe obstacle";
        let is_actor = matches!(self, Self::Object(_))
            && !self.names().is_empty()
            && !self.is_called(&|words| words.ends_with(OBSTACLES, QUALIFIERS));
        self.has_shapes() && !is_actor && !self.is_for_touching()
    }

    pub(super) fn is_slope(self) -> bool {
        let is_stated = |value: &PropertyValue| match value {
            PropertyValue::Text(text) if text.trim().is_empty() || Words::of(text).is("none no flat", "") => false,
            PropertyValue::Null => false,
            _ => truth(value) != Some(false),
        };
        let stated = self.properties().iter().find(|(name, _)| words_of_property(name).is(SLOPE, "is"));
        // A bare rectangle does not show which way it rises.
        let has_outline = !matches!(self, Self::Object(it) if it.tile.is_none() && it.shape == LevelShape::Rectangle);
        has_outline && stated.map_or_else(|| self.is_a(&|words| words.has(SLOPE)), |(_, value)| is_stated(value))
    }

    fn is_called(self, is_meant: &dyn Fn(&Words) -> bool) -> bool {
        self.names().into_iter().any(|name| is_meant(&Words::of(name)))
    }

    fn is_a(self, is_meant: &dyn Fn(&Words) -> bool) -> bool {
        self.is_called(&|words| is_meant(words) && !words.has(SOMETHING_ELSE))
    }

    /// Its own property wins over its layer's, and names count only if neither has the property.
    fn stated_role(self, layer_name: &str, of_layer: &Properties) -> Option<Role> {
        let own = self.properties();
        // `ground2` is as often a layer of decoration, so only the very name counts.
        let layer_name = Words::of(if layer_name.contains(|it: char| it.is_ascii_digit()) { "" } else { layer_name });
        let says = |name, terms| {
            let stated = [own, of_layer].into_iter().find_map(|properties| flag(properties, &[name], terms));
            stated.unwrap_or_else(|| self.is_a(&|words| words.has(terms)) || layer_name.is(terms, ""))
        };
        let solid = [own, of_layer].map(|properties| flag(properties, &["solid", "collides"], COLLIDES));
        // On an object these are more likely about what it does, as on an enemy that keeps to the ground.
        let tile_flag = |terms| if let Self::Tile(_) = self { flag(own, &[], terms) } else { None };
        let collides_at_top = tile_flag("collideup collidetop collidesup collidestop") == Some(true);
        let collides_below = tile_flag("collidedown collidebottom collidesdown collidesbottom") == Some(true);
        let is_bare_platform = solid[0] == Some(false) && tile_flag("platform") == Some(true);
        let is_called_solid =
            |words: &Words| words.ends_with(SOLID, QUALIFIERS) || words.ends_with(COLLIDES, QUALIFIERS);
        let is_top_only = (collides_at_top && !collides_below || is_bare_platform) && tile_flag(ONE_WAY) != Some(false);

        if says("ladder", LADDER) {
            Some(Role::Ladder)
        } else if says("one_way", ONE_WAY) || is_top_only {
            Some(Role::OneWay)
        } else if solid.contains(&Some(false)) || solid[0].is_none() && self.is_called(&|words| words.has(NOT_SOLID)) {
            Some(Role::Open)
        } else if self.is_slope() {
            Some(Role::Slope)
        } else {
            let is_marked = solid.contains(&Some(true)) || collides_at_top || tile_flag(SOLID) == Some(true);
            (is_marked || self.is_a(&is_called_solid) || layer_name.is(SOLID, "")).then_some(Role::Solid)
        }
    }
}

/// Whether those properties say how their owner collides.
pub fn states_role(properties: &Properties) -> bool {
    [LADDER, ONE_WAY].iter().any(|terms| flag(properties, &[], terms) == Some(true))
        || flag(properties, &[], COLLIDES).is_some()
}

/// Some engines put their own name before that of a property, as in `nez:isSlope`.
fn words_of_property(name: &str) -> Words {
    Words::of(name.rsplit(':').next().unwrap_or(name))
}

/// A value as true or false. Some engines only ask whether a property is there, so one with no text is true.
fn truth(value: &PropertyValue) -> Option<bool> {
    match value {
        PropertyValue::Bool(value) => Some(*value),
        PropertyValue::Number(number) => Some(*number != 0.0),
        PropertyValue::Text(text) => match text.trim().to_ascii_lowercase().as_str() {
            "" | "true" | "yes" => Some(true),
            "false" | "no" | "none" => Some(false),
            text => text.parse().ok().map(|number: f32| number != 0.0),
        },
        _ => None,
    }
}

/// What the properties with those `names` say, where a false one wins, or else one whose name is among `terms`.
fn flag(properties: &Properties, names: &[&str], terms: &str) -> Option<bool> {
    let stated = names.iter().filter_map(|name| truth(properties.find(name)?)).min();
    let of_terms = properties.iter().filter(|(name, _)| words_of_property(name).is(terms, "is has"));
    // Asking for an absent name reports one that is a typo of it.
    let reporting_typos = || names.iter().find_map(|name| properties.flag(name));
    stated.or_else(|| of_terms.filter_map(|(_, value)| truth(value)).max()).or_else(reporting_typos)
}

/// An IntGrid value goes by the words of its identifier, and by its layer only if no word is known.
pub(super) fn of_value(layer: &LevelLayer, value: &LevelTile) -> Tile {
    // The tiles that rules paint over an IntGrid are only decoration.
    if value.has_art() || layer.backdrop.parallax != Vec2::ONE {
        return Tile::EMPTY;
    }
    let words = Words::of(value.kind());
    match LayerItem::Tile(value).stated_role(&layer.name, &layer.properties) {
        Some(Role::Open) => Tile::EMPTY,
        Some(Role::Ladder) => Tile::LADDER,
        Some(Role::OneWay) => Tile::ONE_WAY,
        _ if words.has(OPEN_VALUES) || Words::of(&layer.name).has("background bg") => Tile::EMPTY,
        _ if words.has(LADDER_VALUES) => Tile::LADDER,
        _ if words.has(SLOPE) && words.has("up down left right") => {
            let left = f32::from(words.has("down") != words.has("left"));
            Tile::slope(left, 1.0 - left)
        }
        Some(_) => Tile::SOLID,
        None if words.has(SOLID_VALUES) => Tile::SOLID,
        None => Tile::EMPTY,
    }
}

/// Whether a type is one that the conventions know as something to stand on or climb, whatever its object's shape.
pub(super) fn is_terrain(kind: &str) -> bool {
    let words = Words::of(kind);
    [SOLID, ONE_WAY, LADDER].iter().any(|terms| words.is(terms, ""))
}

/// A warning for each of a layer's properties that the conventions would read, but cannot.
pub(super) fn unreadable_properties(layer: &LevelLayer) -> impl Iterator<Item = Diagnostic> {
    let own = &layer.properties;
    let flags = ["solid", "collides", "one_way", "ladder"]
        .map(|name| (name, own.find(name).map(truth).is_none_or(|it| it.is_some()), "true or false"));
    flags.into_iter().chain([("z", own.number("z").is_some(), "a number")]).filter_map(|(name, is_read, wanted)| {
        let text = (!is_read).then(|| own.text(name))?.filter(|text| !text.starts_with('='))?.escape_debug();
        let layer = layer.name.escape_debug();
        Some(Diagnostic::warning(format!("`{name}` of the layer `{layer}` is ignored: it is `{text}`, not {wanted}")))
    })
}
