//! Makes animations from tags. A tag's frame numbers count within one strip of the sheet.

use std::collections::{HashMap, HashSet};

use super::strips::{Layout, Split, Strip};
use super::tag::Tag;
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::import::document::Place;
use crate::import::find::file_name::stem_of;
use crate::import::sheet::aseprite::nesting::Nesting;
use crate::import::sheet::draft::{AnimationDraft, Draft};
use crate::import::{Loader, Outcome, limits};

/// Adds the animation that `tag` makes on `strip`.
fn add_tag(loader: &mut Loader<'_>, draft: &mut Draft, tag: &Tag, strip: &Strip, nesting: &Nesting) -> Outcome<()> {
    let Tag { name, from, to, animation: AnimationDraft { place, .. } } = tag;
    let frames = strip.frames_in(*from, *to);
    let count = strip.frames.len();
    if !strip.reaches(*to) && !strip.is_sparse {
        let holder = if count == draft.frames.len() { "the sheet".into() } else { format!("`{}`", strip.name) };
        let message = format!("tag `{name}` runs from frame {from} to {to}, but {holder} has {count} frames");
        return loader.recover::<()>(Err(place.error(message).with_help("frames count from 0"))).map(drop);
    }
    if frames.len() <= (to - from) as usize {
        let message = || format!("only {} of the frames of tag `{name}` are on the sheet", frames.len());
        loader.warn(place, || Diagnostic::warning(message()).with_help("export without `--ignore-empty`"));
    }
    if frames.is_empty() {
        Ok(())
    } else {
        draft.add_animation(tag.over(strip.frames.start, &strip.numbers, nesting)?)
    }
}

pub(super) fn add_animations(
    loader: &mut Loader<'_>,
    draft: &mut Draft,
    tags: &[Tag],
    layout: &Layout,
    file: &Place,
) -> Outcome<()> {
    let strips = &layout.strips[..];
    // Tags of different sprites are not inside each other, whatever their numbers.
    let nesting =
        &if layout.has_several_sprites { Nesting::default() } else { Nesting::new(tags.iter().map(Tag::playback)) };
    match layout.split {
        Split::None => tags.iter().try_for_each(|tag| add_tag(loader, draft, tag, &strips[0], nesting)),
        Split::Tags => {
            let left = draft.frames.len() - strips.iter().map(|strip| strip.frames.len()).sum::<usize>();
            if left > 0 {
                let message =
                    || format!("each tag plays the first frames named after it, and none plays {left} others");
                loader.warn(file, || Diagnostic::warning(message()));
            }
            let mut shown = strips.iter().filter_map(|strip| Some((&tags[strip.tag?], strip)));
            shown.try_for_each(|(tag, strip)| add_tag(loader, draft, tag, strip, nesting))
        }
        Split::Sprites => add_for_sprites(loader, draft, tags, strips, file),
        Split::Layers => add_for_layers(loader, draft, tags, strips, nesting, file),
    }
}

/// A sprite with no tags is one animation, named after it.
fn add_for_sprites(
    loader: &mut Loader<'_>,
    draft: &mut Draft,
    tags: &[Tag],
    sprites: &[Strip],
    file: &Place,
) -> Outcome<()> {
    let owners = owners_by_name(tags, sprites).unwrap_or_else(|| {
        let message = "the sheet holds several sprites, and whose each tag is was guessed from their order and lengths";
        let help = "export with `--tagname-format {title}/{tag}`";
        loader.warn(file, || Diagnostic::warning(message).with_help(help));
        owners_by_order(tags, sprites)
    });
    let owned: Vec<_> = tags.iter().zip(&owners).collect();
    for of_one_sprite in owned.chunk_by(|a, b| a.1 == b.1) {
        let nesting = Nesting::new(of_one_sprite.iter().map(|(tag, _)| tag.playback()));
        of_one_sprite.iter().try_for_each(|&(tag, &owner)| add_tag(loader, draft, tag, &sprites[owner], &nesting))?;
    }
    let tagged: HashSet<_> = owners.into_iter().collect();
    let mut untagged = sprites.iter().enumerate().filter(|(index, _)| !tagged.contains(index));
    untagged
        .try_for_each(|(_, it)| draft.add_animation(AnimationDraft::new(&*it.name, it.frames.clone(), file.clone())))
}

/// The index of each tag's sprite, if every tag's name starts with the name of a sprite.
fn owners_by_name(tags: &[Tag], sprites: &[Strip]) -> Option<Vec<usize>> {
    let by_title: HashMap<_, _> = sprites.iter().enumerate().map(|(index, sprite)| (&*sprite.name, index)).collect();
    let owner = |tag: &Tag| {
        let ends = tag.name.rmatch_indices(|c: char| !c.is_alphanumeric()).map(|(at, _)| at).take(16);
        [tag.name.len()].into_iter().chain(ends).find_map(|end| by_title.get(&tag.name[..end]).copied())
    };
    tags.iter().map(owner).collect()
}

/// Guesses the index of each tag's sprite.
///
/// Aseprite lists each sprite's tags by their first frame, the longer of two first. Where that order breaks, the next
/// sprite's tags begin.
fn owners_by_order(tags: &[Tag], sprites: &[Strip]) -> Vec<usize> {
    let mut batches: Vec<_> = tags.chunk_by(|a, b| a.from < b.from).collect();
    if batches.len() > sprites.len() {
        batches = tags.chunk_by(|a, b| a.from < b.from || a.from == b.from && a.to > b.to).collect();
    }
    let mut owners = Vec::new();
    let mut next = 0;
    for (done, batch) in batches.iter().enumerate() {
        // Sprites can be skipped as long as each later batch keeps one. Tags tend to end on their sprite's last frame.
        let end = (sprites.len() + done + 1).saturating_sub(batches.len()).max(next + 1).min(sprites.len());
        let choices = (next..end).take(256);
        let last = batch.iter().map(|tag| tag.to).max().unwrap_or(0);
        let exact = choices.clone().find(|&index| sprites[index].numbers.last() == Some(&last));
        let long_enough = || choices.clone().find(|&index| sprites[index].reaches(last));
        let owner = exact.or_else(long_enough).unwrap_or(next.min(sprites.len() - 1));
        owners.extend(std::iter::repeat_n(owner, batch.len()));
        next = owner + 1;
    }
    owners
}

/// Layers are split so that a game can combine them, so each gets its own animations.
fn add_for_layers(
    loader: &mut Loader<'_>,
    draft: &mut Draft,
    tags: &[Tag],
    layers: &[Strip],
    nesting: &Nesting,
    file: &Place,
) -> Outcome<()> {
    let art: Vec<_> = layers.iter().filter(|layer| !layer.is_box).collect();
    let lowest = art.first().copied().unwrap_or(&layers[0]);
    let tags_of = |layer: &Strip| layer.tag.map_or(tags, |index| &tags[index..=index]);
    // There is one such group for each tag if the export was also split by tag, and otherwise just one.
    let mut lowest_of_groups: Vec<_> = art.chunk_by(|a, b| a.tag == b.tag).map(|group| group[0]).collect();
    if art.is_empty() {
        lowest_of_groups.push(lowest);
    }
    for layer in lowest_of_groups {
        tags_of(layer).iter().try_for_each(|tag| add_tag(loader, draft, tag, layer, nesting))?;
    }
    if tags.is_empty() {
        let stem = stem_of(file.path());
        draft.add_animation(AnimationDraft::new(stem, lowest.frames.clone(), file.clone()))?;
    }
    if art.iter().all(|layer| layer.name == lowest.name) {
        return Ok(());
    }
    let message = || format!("the layers were exported apart, so the plain animations show only `{}`", lowest.name);
    let help = "play each layer as `layer/tag`, or export without `--split-layers`";
    loader.warn(file, || Diagnostic::warning(message()).with_help(help));
    // Each of these names is a new string, so long ones count more toward the limit.
    let weight = |name: &Name| 1 + name.len() / 16;
    let all_tags: usize = tags.iter().map(|tag| weight(&tag.name)).sum();
    let weight_of = |layer: &&Strip| {
        weight(&layer.name).saturating_mul(layer.tag.map_or(all_tags, |index| weight(&tags[index].name)))
    };
    if art.iter().map(weight_of).fold(0, usize::saturating_add) > limits::FRAMES {
        return Err(file.error("the tags of all layers together are over the limit of 100,000"));
    }

    let own = |layer: &Strip, name: &Name| Name::from(format!("{}/{name}", layer.name));
    let mut animations = Vec::new();
    for layer in art {
        if tags.is_empty() {
            draft.add_animation(AnimationDraft::new(layer.name.clone(), layer.frames.clone(), file.clone()))?;
        }
        let shown = tags_of(layer).iter().filter(|tag| !layer.frames_in(tag.from, tag.to).is_empty());
        animations.extend(shown.map(|tag| (layer, tag)));
    }
    let names: HashSet<_> = animations.iter().map(|(layer, tag)| own(layer, &tag.name).to_ascii_lowercase()).collect();
    for (layer, tag) in animations {
        let mut animation = tag.over(layer.frames.start, &layer.numbers, nesting)?;
        animation.name = own(layer, &tag.name);
        let next = animation.next.take().map(|(next, place)| (own(layer, &next), place));
        animation.next = next.filter(|(next, _)| names.contains(&next.to_ascii_lowercase()));
        draft.add_animation(animation)?;
    }
    Ok(())
}
