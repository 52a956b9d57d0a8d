//! Guesses which groups the hero stands on.
//!
//! Other engines choose their solid layers in code. So a level may mark nothing, or mark more than was meant. Each
//! group gets a score from its own clues. The groups are then judged from the likeliest on, beside the ground so far.

use kineo::tools::Role;

use super::ground_clues::{Ground, Surroundings, count_ledges, is_picture};
use super::group::Group;
use super::layout::Layout;
use super::meaning::Meaning;

/// `known_layers` has the names of the layers that were ground in the level before, which may be empty in this one.
pub fn choose<'a>(layout: &mut Layout<'a>, groups: &[Group<'a>], known_layers: &[String]) {
    let around = Surroundings::new(layout, groups, known_layers);
    let candidates = groups.iter().filter(|group| group.first(layout).role != Role::Ladder);
    let mut scored = Vec::from_iter(candidates.map(|group| (group, around.own_score(group))));
    // Art is often only the picture of what other layers say, so it comes last.
    scored.sort_by(|(a, of_a), (b, of_b)| {
        is_picture(layout, a).cmp(&is_picture(layout, b)).then(of_b.total().total_cmp(&of_a.total()))
    });

    let mut ground = Ground::default();
    let mut answers = Vec::new();
    for (group, score) in &mut scored {
        around.add_clues_of_ground(score, group, &ground);
        let is_ground = stated_answer(layout, group).unwrap_or(score.is_yes());
        if is_ground {
            ground.add(layout, group);
        }
        answers.push((is_ground, score.reason()));
    }
    if answers.iter().all(|&(is_ground, _)| !is_ground) {
        let possible = scored.iter().enumerate().filter(|(_, (group, _))| will_do_as_ground(layout, group));
        if let Some((at, _)) = possible.max_by(|(_, (_, a)), (_, (_, b))| a.total().total_cmp(&b.total())) {
            answers[at] = (true, Some("nothing else is solid"));
        }
    }
    for ((group, _), (is_ground, reason)) in scored.into_iter().zip(answers) {
        if is_ground != group.first(layout).is_ground() {
            group.take_as(layout, if is_ground { Role::Solid } else { Role::Open }, reason);
        }
    }
}

/// Whether a group is ground, if the level leaves no room for a guess.
fn stated_answer(layout: &Layout<'_>, group: &Group<'_>) -> Option<bool> {
    let item = group.first(layout);
    let may_be_thing = !item.is_stated() && (group.meaning.is_open() || item.source.is_for_touching());
    let is_settled = match item.is_ground() {
        true => layout.layers[group.layer].is_stated && !may_be_thing,
        false => layout.layers[group.layer].is_stated || item.source.own_role().is_some(),
    };
    is_settled.then_some(item.is_ground())
}

/// Whether a group is better to stand on than nothing.
fn will_do_as_ground(layout: &Layout<'_>, group: &Group<'_>) -> bool {
    let layer = &layout.layers[group.layer];
    let is_harmless = !group.meaning.is_open() && layer.meaning != Meaning::Hazard;
    is_harmless
        && !layer.has_objects()
        && stated_answer(layout, group).is_none()
        && count_ledges(layout, &group.cells) > 0
}
