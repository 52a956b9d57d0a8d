//! Guesses which groups are ladders, and which of the ground is solid from above only.

use kineo::LevelObject;
use kineo::tools::Role;

use super::art::Look;
use super::cells::{Cell, Cells, share};
use super::group::Group;
use super::layout::{Item, Layout, cells_of};
use super::meaning::{Meaning, is_ledge};
use super::score::Score;

/// Ground has at least this many cells to stand on, for platforms to be something else.
const MIN_OTHER_GROUND: usize = 3;

/// Whether nothing that the level says of a group or its layer rules out another role.
fn is_open_to_guesses(layout: &Layout<'_>, group: &Group<'_>) -> bool {
    !layout.layers[group.layer].is_stated && !group.first(layout).is_stated()
}

pub fn choose_ladders<'a>(layout: &mut Layout<'a>, groups: &[Group<'a>]) {
    for group in groups {
        if is_open_to_guesses(layout, group) && group.first(layout).source.own_role().is_none() {
            let score = score_as_ladder(layout, group);
            if score.is_yes() {
                group.take_as(layout, Role::Ladder, score.reason());
            }
        }
    }
}

fn score_as_ladder<'a>(layout: &Layout<'a>, group: &Group<'a>) -> Score {
    let layer = &layout.layers[group.layer];
    let own = &group.cells;
    let has_beside = |(x, y): Cell| layer.filled.contains(&(x - 1, y)) || layer.filled.contains(&(x + 1, y));
    let is_upright = |&(x, y): &Cell| own.contains(&(x, y - 1)) || own.contains(&(x, y + 1));
    let upright = share(&**own, is_upright);
    let is_unnamed_value = f32::from(group.is_unnamed_value());
    let free = share(&**own, |&cell| !has_beside(cell));
    let at_ledges = share(own.surface(), |(x, y)| has_beside((x, y)) && !layer.filled.contains(&(x, y - 1)));
    let on_ground =
        share(own.iter().filter(|&&(x, y)| !own.contains(&(x, y + 1))), |&(x, y)| layer.filled.contains(&(x, y + 1)));
    let leads_up = upright * (free * 2.0).min(1.0) * at_ledges * on_ground;

    let mut score = Score::new(-7.0);
    score.add(9.1, "the layer is named as ladders", layer.meaning == Meaning::Ladder && !group.meaning.is_open());
    score.add(8.0, "the name is that of something to climb", f32::from(group.meaning == Meaning::Ladder) * upright);
    score.add(8.2, "thin columns lead up to ledges", leads_up * is_unnamed_value);
    score
}

pub fn choose_one_way<'a>(layout: &mut Layout<'a>, groups: &[Group<'a>]) {
    let is_platform = |group: &Group<'_>| {
        let is_of_layer = layout.layers[group.layer].meaning == Meaning::Platform && group.meaning != Meaning::Ground;
        is_of_layer || group.is_called(is_ledge)
    };
    let ground = Vec::from_iter(groups.iter().filter(|group| group.first(layout).is_ground()));
    let all = cells_of(layout.items().filter(|item| item.is_ground()));
    let others = cells_of(ground.iter().filter(|group| !is_platform(group)).flat_map(|group| group.items(layout)));
    // With no other ground, `platform` is the level's word for ground.
    let has_other_ground = others.surface().nth(MIN_OTHER_GROUND - 1).is_some();
    let tops = all.surface().count();
    let largest = ground.iter().map(|group| group.cells.len()).max().unwrap_or(0);

    let mut chosen = Vec::new();
    for &group in &ground {
        if group.first(layout).role != Role::Solid || !is_open_to_guesses(layout, group) {
            continue;
        }
        let is_platform = is_platform(group) && has_other_ground;
        let score = score_as_one_way(layout, group, &all, tops, is_platform, group.cells.len() == largest);
        if score.is_yes() {
            chosen.push((group, score.reason()));
        }
    }
    for (group, reason) in chosen {
        group.take_as(layout, Role::OneWay, reason);
    }
}

/// `ground_tops` is how many cells of all the `ground` have none above them.
fn score_as_one_way<'a>(
    layout: &Layout<'a>,
    group: &Group<'a>,
    ground: &Cells,
    ground_tops: usize,
    is_platform: bool,
    is_largest: bool,
) -> Score {
    let layer = &layout.layers[group.layer];
    let share_lower_than = |cells: f32| {
        let is_low = |it: &LevelObject| it.bounds.height <= (cells * layout.side).min(it.bounds.width);
        share(group.items(layout), |item: &Item<'_>| item.object().is_some_and(is_low))
    };
    let thin = if layer.has_objects() { share_lower_than(1.25) } else { group.share_in_thin_rows(&group.cells) };
    let floating = group.share_in_thin_rows(ground);
    let is_platform = f32::from(is_platform);
    let is_minor = f32::from(!is_largest);
    let is_unnamed_value = f32::from(group.is_unnamed_value());
    let is_named = layer.meaning == Meaning::OneWay || group.meaning == Meaning::OneWay;
    let of_all = (group.cells.surface().count() as f32 / ground_tops.max(1) as f32).min(1.0);
    let ledge_art = group.share_of_cells(layout, |item| item.look() == Look::Ledge);

    let mut score = Score::new(-5.2);
    score.add(8.2, "the name says so", is_named);
    score.add(5.4, "thin platforms lie beside other ground", is_platform * thin * thin);
    score.add(0.8, "platforms have a name of their own", is_platform * f32::from(group.is_called(is_ledge)));
    score.add(1.2, "the ledges float in thin rows", floating * is_minor);
    score.add(5.0, "a second value lies in thin rows", floating * floating * is_unnamed_value * is_minor);
    score.add(5.3, "the shapes are thinner than the other ground", share_lower_than(0.5) * floating * is_minor);
    score.add(2.4, "the tiles are drawn as thin ledges", ledge_art * is_minor);
    score.add(-4.2, "most of the ground is like that", of_all);
    score
}
