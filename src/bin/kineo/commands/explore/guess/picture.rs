//! Guesses where a game's picture differs from the editor's: which layers it draws, and what is behind them.

use kineo::prelude::*;
use kineo::tools::{Words, image_area};
use kineo::{LayerKind, LevelLayer, Properties, PropertyValue};

use super::art::distance;
use super::cells::share;
use super::layout::{Layer, Layout, cells_of};
use super::meaning::{FOR_CODE, Meaning, STAND_INS, UNSEEN};
use crate::commands::explore::marks::MAX_MARK_TILES;

/// Art whose colour is nearer than this to the background's can hardly be seen.
const MIN_CONTRAST: u32 = 36;
/// A layer follows another if this share of it lies on that one.
const FOLLOWING_SHARE: f32 = 0.6;

/// Why a layer of tiles that the editor shows is not to be drawn, if so.
pub fn why_hidden(layout: &Layout<'_>, layer: &Layer<'_>) -> Option<&'static str> {
    let others = || layout.layers.iter().filter(|other| other.is_art() && !std::ptr::eq(*other, layer));
    if !layer.is_art() || others().next().is_none() {
        return None;
    }
    let is_left_out = || share(others(), |other| is_marked_to_draw(other) == Some(true)) > 0.5;
    if is_marked_to_draw(layer).map_or_else(is_left_out, |is_drawn| !is_drawn) {
        return Some("is not marked to be drawn");
    }
    let words = Words::of(layer.name());
    let is_ground = layer.items.iter().any(|item| item.is_ground());
    if words.has(STAND_INS)
        && layer.filled.len() <= MAX_MARK_TILES
        && layout.start.is_some_and(|it| layer.filled.contains(&it))
    {
        return Some("only marks the start");
    }
    if words.has(FOR_CODE) && layer.has_only_markers() || words.has(UNSEEN) && !is_ground {
        return Some("only holds marks for a game's code");
    }
    if !matches!(layer.meaning, Meaning::Collision | Meaning::OneWay) || !layer.has_only_markers() {
        return None;
    }
    let art = others().filter(|other| other.meaning != layer.meaning && !other.has_no_gaps);
    let art = Vec::from_iter(art.map(|other| &other.filled));
    let covered = share(&*layer.filled, |cell| art.iter().any(|cells| cells.contains(cell)));
    (covered >= FOLLOWING_SHARE).then_some("only marks what is solid")
}

/// What a property such as `Draw` or `NoDraw` says of a layer.
fn is_marked_to_draw(layer: &Layer<'_>) -> Option<bool> {
    layer.source.properties().iter().find_map(|(name, value)| {
        let PropertyValue::Bool(value) = *value else { return None };
        let words = Words::of(name);
        let says_draw = words.is("draw drawable render visible", "is").then_some(value);
        says_draw.or(words.is("nodraw hidden invisible", "is").then_some(!value))
    })
}

/// Whether a hidden layer is the only picture of the ground, so that its author just left it hidden.
pub fn is_left_hidden(layout: &Layout<'_>, layer: &Layer<'_>) -> bool {
    let is_picture = !layer.has_objects() && !layer.is_int_grid() && layer.meaning != Meaning::Collision;
    if !is_picture || layout.layers.iter().any(Layer::is_art) {
        return false;
    }
    let shapes = cells_of(layout.items().filter(|item| item.is_ground() && item.object().is_some()));
    share(shapes.surface(), |cell| layer.filled.contains(&cell)) >= FOLLOWING_SHARE
}

/// The frontmost backdrop that would hide the hero, as one does where the layers of objects are the rearmost.
pub fn backdrop_in_front<'a>(layout: &Layout<'_>, level: &'a Level) -> Option<&'a LevelLayer> {
    let drawn = || level.layers().iter().filter(|layer| layer.is_visible() && layer.kind() != LayerKind::Objects);
    let is_backdrop = |layer: &&LevelLayer| {
        let laid_out = layout.layers.iter().find(|it| std::ptr::eq(it.source, *layer));
        let is_rearmost = drawn().next().is_some_and(|first| std::ptr::eq(first, *layer));
        let is_full = || laid_out.is_some_and(|it| it.is_art() && it.has_no_gaps);
        Words::of(layer.name()).has("back background backdrop bg sky")
            || is_rearmost && (layer.kind() == LayerKind::Image || is_full())
    };
    // A property `z` is the author's own choice.
    drawn().filter(|it| it.z_index() < 0 && it.properties().iter().all(|(name, _)| name != "z")).rfind(is_backdrop)
}

/// Whether a level has nothing behind its art, and that art is lost against `background`.
pub fn is_lost_against(layout: &Layout<'_>, level: &Level, background: Color) -> bool {
    let is_backdrop = |it: &LevelLayer| it.kind() == LayerKind::Image || it.parallax() != Vec2::ONE;
    if level.background().is_some() || level.layers().iter().any(is_backdrop) {
        return false;
    }
    let (mut all, mut lost) = (0, 0);
    for item in layout.layers.iter().filter(|layer| layer.is_art()).flat_map(|layer| &layer.items) {
        let Some(color) = item.art.and_then(|art| art.color) else { continue };
        let is_darker = [color.r, color.g, color.b].into_iter().max() <= Some(background.r.max(background.b));
        all += item.cells.len();
        lost += if is_darker || distance(color, background) < MIN_CONTRAST { item.cells.len() } else { 0 };
    }
    lost * 10 > all * 9
}

/// The colours that properties such as `sky` give to the level or to parts of it. The smallest area comes first.
pub fn skies(level: &Level) -> Vec<(Rect, Color)> {
    let sky_of = |properties: &Properties| {
        let is_sky = |name: &&str| Words::of(name).is("sky background bg", "color colour");
        properties.iter().map(|(name, _)| name).filter(is_sky).find_map(|name| properties.color(name))
    };
    let channel = |wanted: &str| {
        let (name, _) = level.properties().iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        level.properties().number(name).map(|value| value as u8)
    };
    let of_level =
        sky_of(level.properties()).or_else(|| Some(Color::rgb(channel("red")?, channel("green")?, channel("blue")?)));
    let rooms = level.objects().filter(|object| object.bounds.height >= level.bounds().height / 4.0);
    let mut skies = Vec::from_iter(rooms.filter_map(|room| Some((room.bounds, sky_of(&room.properties)?))));
    skies.sort_by(|(a, _), (b, _)| a.size().element_product().total_cmp(&b.size().element_product()));
    skies.extend(of_level.filter(|_| level.background().is_none()).map(|color| (level.bounds(), color)));
    skies
}

/// The rearmost images that begin at the left edge and end far short of the right one. Games repeat or scroll those.
pub fn short_backdrops(level: &Level) -> impl Iterator<Item = &LevelLayer> {
    let bounds = level.bounds();
    let is_short = move |area: Rect| {
        area.x <= bounds.x && area.max().x < bounds.x + 0.8 * bounds.width && area.height >= 0.5 * bounds.height
    };
    let shown = level.layers().iter().filter(|layer| layer.is_visible() && layer.kind() != LayerKind::Objects);
    let images = Vec::from_iter(shown.take_while(|layer| layer.kind() == LayerKind::Image));
    // Images that lie side by side are one wide picture.
    let are_in_a_row =
        images.iter().filter_map(|layer| image_area(layer)).any(|area| area.x > bounds.x + 0.5 * area.width);
    images.into_iter().filter(move |layer| !are_in_a_row && image_area(layer).is_some_and(is_short))
}
