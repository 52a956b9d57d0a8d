//! What the names that authors give to layers, types and IntGrid values usually mean.

use kineo::prelude::*;
use kineo::tools::{LayerItem, Words};

// Each list has terms for `Words`, in the languages that levels are most often named in.
const ONE_WAY: &str =
    "oneway onesided jumpthrough jumpthru dropthrough passthrough fallthrough semisolid semi unisolid";
const LADDER: &str = "ladder climb climbable escalera escada echelle leiter";
const HAZARD: &str = "hazard spike lava water acid liquid trap death dead deadly kill killing killer killzone lethal \
    danger damage hurt harm poison fire saw donttouch pincho espinho agua";
const THINGS: &str = "coin gem fruit item pickup collect collectible collectable powerup key star heart enemy enemies \
    mob monster npc player hero spawn spawner start begin entrance end exit goal finish win flag door portal teleport \
    checkpoint trigger sensor event camera room zone path patrol waypoint location marker light text sign moneda \
    moeda enemigo inimigo";
const COLLISION: &str = "collision colision colisao collide collider collidable collideable solid blocked blocking \
    impassable physics geom geometry hitbox obstacle kollision";
const SCENERY: &str = "back background backround backgound bakground backdrop bg behind far parallax sky cloud deco \
    decor decoration decorative detail prop scenery extra shadow plant foliage tree bush flower fake secret air empty \
    none fondo fundo fond hintergrund";
const FRONT: &str = "fore foreground forground fg front above over overlay";
const PLATFORM: &str = "platform ledge bridge shelf plank plataforma plateforme plattform";
const GROUND: &str =
    "ground terrain wall floor ceiling land block brick suelo piso chao terreno pared parede sol mur boden";

/// Words in the names of layers and tilesets that only a game's code looks at.
pub const FOR_CODE: &str = "navigation nav pathfinding meta metadata metatile logic trigger marker debug";
/// Words in the names of layers that a game never draws, whichever tiles they are painted with.
pub const UNSEEN: &str = "invisible bound boundary boundaries limit constraint";
/// Types that say less than a name beside them.
const VAGUE_TYPES: &str = "block box object entity static body rect rectangle tile area shape boundary boundaries \
    bound environment world";
/// Words in the name of the layer that most of a level is in.
pub const MAIN_LAYER: &str = "main level world map stage mid middle midground";
/// Words for the walls round a level.
pub const BORDER: &str = "border boundary boundaries barrier edge";
/// Words for a mark of the start whose picture only stands in for the hero, unlike that of an entrance.
pub const STAND_INS: &str = "player hero spawn spawnpoint";
/// What a block may hold.
pub const PRIZES: &str = "coin item powerup bonus question mystery";

/// Shorter terms turn up inside other words by chance.
const MIN_GLUED_LENGTH: usize = 5;

/// What a name says that something is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    OneWay,
    Ladder,
    Hazard,
    /// Things to take, to meet or to mark a place with.
    Things,
    /// It is there only to be collided with.
    Collision,
    Scenery,
    /// In front of the hero. Some authors put their scenery there, and some their ground.
    Front,
    /// Either ledges to jump through, or all of the ground.
    Platform,
    Ground,
    Unknown,
}

impl Meaning {
    pub fn of(name: &str) -> Self {
        let words = Words::of(name);
        // A name such as `groundlayer` is one word.
        let is_glued = |term: &str| {
            term.len() >= MIN_GLUED_LENGTH && (words.letters().starts_with(term) || words.letters().ends_with(term))
        };
        let has = |terms: &str| words.has(terms) || terms.split_ascii_whitespace().any(is_glued);
        let is_scenery = is_denied(&words) || has(SCENERY) && !has(COLLISION);
        // `Walls and ladders` is ground, and so is `Stone floor with spikes`.
        let is_mixed = words.has("and with") && (has(GROUND) || has(COLLISION) || has(PLATFORM));
        match () {
            () if is_mixed => Self::Ground,
            () if is_scenery => Self::Scenery,
            () if has(ONE_WAY) || has(COLLISION) && words.has("up top") => Self::OneWay,
            () if has(LADDER) || words.is("vine rope", "layer") => Self::Ladder,
            () if has(HAZARD) => Self::Hazard,
            () if words.has("player hero") && words.ends_with(COLLISION, "layer") => Self::Collision,
            // The last word says what a thing is: a `StartPlatform` is a platform, and `Platform paths` are not.
            () if has(THINGS) && ![GROUND, PLATFORM].iter().any(|terms| words.ends_with(terms, "")) => Self::Things,
            () if words.has("enemy enemies") || words.has("boss") && words.has("bound limit") => Self::Things,
            () if has(COLLISION) => Self::Collision,
            () if has(FRONT) => Self::Front,
            () if has(PLATFORM) => Self::Platform,
            () if has(GROUND) && !words.has("middleground midground") => Self::Ground,
            () => Self::Unknown,
        }
    }

    /// Whether a hero passes through what has such a name.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Hazard | Self::Things | Self::Scenery)
    }

    /// Whether a hero stands on what has such a name.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Collision | Self::Platform | Self::Ground)
    }
}

/// Whether a name says that something is not ground, as `not_platform` and `trees_nocollision` do.
fn is_denied(words: &Words) -> bool {
    let terms = [COLLISION, GROUND, PLATFORM].into_iter().flat_map(str::split_ascii_whitespace);
    let mut present = terms.filter(|term| words.letters().contains(term));
    present.any(|term| words.has(&format!("no{term} non{term} not{term} un{term} without{term}")))
        || words.has(COLLISION) && words.has("no non not without")
}

/// What a tile or an object is called. A type such as `Block` says less than the name `wall` or `death` beside it.
pub fn names_of(item: LayerItem<'_>) -> Vec<&str> {
    match item {
        LayerItem::Object(object)
            if Words::of(&object.kind).is(VAGUE_TYPES, "") && Meaning::of(&object.name) != Meaning::Unknown =>
        {
            vec![&object.name]
        }
        _ => item.names(),
    }
}

/// Whether a name is that of a part of the ground, such as `left wall`.
pub fn is_terrain(name: &str) -> bool {
    let words = Words::of(name);
    let is_called_so = [GROUND, COLLISION, "roof pipe"].iter().any(|it| words.ends_with(it, "left right top bottom"));
    is_called_so && !words.has("moving hitbox") && !Meaning::of(name).is_open()
}

/// Whether an object is something which stands in a hero's way. `side` is that of a tile.
pub fn is_in_the_way(object: &LevelObject, side: f32) -> bool {
    // A picture of a rock is mostly scenery. A large rectangle is the area in which something moves.
    let is_bare_rock = |name: &str| object.tile.is_none() && Words::of(name).is("rock stone", "big small heavy");
    object.bounds.size().max_element() <= 3.0 * side
        && names_of(LayerItem::Object(object)).into_iter().any(|name| is_obstacle(name) || is_bare_rock(name))
}

/// Whether a name is that of something which stands in a hero's way, such as a crate.
pub fn is_obstacle(name: &str) -> bool {
    let words = Words::of(name);
    let is_something_else = words.has("hit hurt dialog dialogue message with");
    words.ends_with("crate box barrel block brick boulder pipe", "entity object")
        && !is_something_else
        && !Meaning::of(name).is_open()
}

/// Whether a name is that of something which ground is made of, beyond those that the conventions know.
pub fn is_material(name: &str) -> bool {
    Words::of(name).has("grass wood mud clay earth soil concrete steel iron cliff ceiling roof breakable")
        || is_obstacle(name)
}

/// Whether a name is that of something to land on, such as a bridge.
pub fn is_ledge(name: &str) -> bool {
    let is_called_so = Words::of(name).ends_with(PLATFORM, "left right middle top tile entity object");
    is_called_so && !Meaning::of(name).is_open()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_means_what_its_most_telling_word_does() {
        for (meaning, names) in [
            (Meaning::Ground, &["groundlayer", "WallLayer", "Walls and ladders", "Suelo 2"][..]),
            (
                Meaning::Scenery,
                &["Background", "Wall_shadows", "ground decoration", "No collision", "noncollide2", "BGTiles"],
            ),
            (Meaning::Scenery, &["not_platform", "trees2_nocollision", "NoGround", "Non-blocking"]),
            (Meaning::Collision, &["Foreground collision", "PlayerSolids", "collidable", "Solid Level 2"]),
            (Meaning::OneWay, &["collidable-up", "One-way platforms"]),
            (Meaning::Things, &["Platform paths", "EnemyWalls", "BossBounds", "Coins"]),
            (Meaning::Platform, &["StartPlatform", "Moving platforms"]),
            (Meaning::Front, &["Foreground", "fg", "icicles forground"]),
            (Meaning::Hazard, &["killing_floor"]),
            (Meaning::Unknown, &["Tile Layer 1", "main", "Legend", "middleground02"]),
        ] {
            for name in names {
                assert_eq!(Meaning::of(name), meaning, "{name}");
            }
        }
    }
}
