//! Works out how an export was split: by sprite, by layer or by tag.
//!
//! Tags, slices and cels count frames within their own sprite, and only the frames' names show where on the sheet those
//! are. By default a name is `title (layer) #tag 7.aseprite`, without the parts that were not split.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::layers::Layers;
use super::tag::Tag;
use crate::base::name::Name;
use crate::import::find::file_name::{Kind, classify, without_ending};
use crate::import::find::numbering::split_number;
use crate::import::sheet::draft::FrameDraft;

/// Neighbouring frames of the sheet that show one sprite, or one layer or tag of it.
pub(super) struct Strip {
    /// The name that its frames share, or just the layer's.
    pub name: Name,
    pub frames: Range<usize>,
    /// Each frame's number within its sprite, in rising order. `--ignore-empty` leaves gaps.
    pub numbers: Vec<u32>,
    /// Whether empty frames were left out, so that its sprite may go on past its last number.
    pub is_sparse: bool,
    /// Whether it is a layer that declares a box, and so is not art.
    pub is_box: bool,
    /// The index of the one tag that it shows, in an export that was split by tag or limited to one.
    pub tag: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    None,
    Sprites,
    /// A strip for each layer, or for each layer of each tag.
    Layers,
    /// At most one strip for each tag, in the same order.
    Tags,
}

pub(super) struct Layout {
    pub split: Split,
    pub strips: Vec<Strip>,
    pub has_several_sprites: bool,
    /// Whether the frames' names give no hint of separate animations.
    pub is_one_run: bool,
    /// Whether they are one sprite's frames out of order, as after a formatter has sorted the keys.
    pub is_shuffled: bool,
}

/// Neighbouring frames whose names share a stem, and whose numbers rise or are all missing.
struct Run<'a> {
    stem: &'a str,
    frames: Range<usize>,
    numbers: Vec<u32>,
    /// Whether the names end as Aseprite's default ones do, so that their numbers are the sprite's own.
    has_default_names: bool,
}

impl Layout {
    pub fn of(frames: &[FrameDraft], tags: &[Tag], layers: &Layers) -> Self {
        let runs = runs(frames);
        let mut seen = HashSet::new();
        let is_new = |run: &Run<'_>| !run.numbers.is_empty() && run.numbers.iter().all(|&number| seen.insert(number));
        let is_shuffled = runs.len() > 1 && runs.iter().all(|run| run.stem == runs[0].stem) && runs.iter().all(is_new);
        let layout = |split, strips, has_several_sprites| Self {
            split,
            strips,
            has_several_sprites,
            is_one_run: runs.len() <= 1,
            is_shuffled,
        };
        let last_tagged = tags.iter().map(|tag| tag.to).max().unwrap_or(0);
        let whole = || {
            let run = Run { stem: "", frames: 0..frames.len(), numbers: Vec::new(), has_default_names: false };
            layout(Split::None, vec![run.strip(last_tagged)], false)
        };
        if is_shuffled {
            return whole();
        }
        if let Some((split, strips, has_several_sprites)) = by_tag(&runs, tags, layers) {
            let tag_of = |strip: &Strip| strip.tag.map(|index| &tags[index]);
            let is_in_place = |strip: &Strip| tag_of(strip).is_some_and(|tag| strip.frames.start == tag.from as usize);
            if split == Split::Tags && strips.iter().all(is_in_place) && (last_tagged as usize) < frames.len() {
                return whole();
            }
            return layout(split, strips, has_several_sprites);
        }
        if let [run] = &runs[..] {
            return layout(Split::None, vec![run.only_strip(last_tagged)], false);
        }
        if let Some(strips) = by_layer(&runs, layers) {
            return layout(Split::Layers, strips, false);
        }
        // Names such as `{tag} {frame}` change within one sprite, but then the numbers, or the tags, run on.
        let numbers_run_on = runs.iter().flat_map(|run| &run.numbers).copied().eq(0..frames.len() as u32);
        let strips: Vec<_> = runs.iter().map(|run| run.strip(last_tagged)).collect();
        let is_named_by_sprite = !tags.is_empty() || runs.iter().all(|run| run.has_default_names);
        if numbers_run_on || !is_named_by_sprite || !strips.iter().any(|strip| strip.reaches(last_tagged)) {
            return whole();
        }
        layout(Split::Sprites, strips, true)
    }
}

impl Strip {
    /// Whether it has the sprite's frame `number`, or a later one.
    pub fn reaches(&self, number: u32) -> bool {
        self.numbers.last().is_some_and(|&last| number <= last)
    }

    /// The sheet's frames for the sprite's frames `from` to `to`, inclusive.
    pub fn frames_in(&self, from: u32, to: u32) -> Range<usize> {
        let start = self.numbers.partition_point(|&number| number < from);
        self.frames.start + start..self.frames.start + self.numbers.partition_point(|&number| number <= to)
    }
}

impl Run<'_> {
    /// Numbers that start at 1 may mean that an empty first frame was left out, or may only count from 1. So the
    /// numbers in the names are used only if a gap or a tag confirms them.
    fn strip(&self, last_tagged: u32) -> Strip {
        let has_gaps = self.numbers.windows(2).any(|pair| pair[1] - pair[0] > 1);
        let are_confirmed = self.has_default_names && (has_gaps || self.numbers.last() == Some(&last_tagged));
        self.numbered(if are_confirmed { self.numbers.clone() } else { (0..self.frames.len() as u32).collect() })
    }

    /// The same for the sheet's only run, whose numbers can only be the sprite's, whatever format its names have.
    fn only_strip(&self, last_tagged: u32) -> Strip {
        let counts_from_zero = self.numbers.first() == Some(&0);
        if counts_from_zero || self.numbers.last() == Some(&last_tagged) {
            return self.numbered(self.numbers.clone());
        }
        self.strip(last_tagged)
    }

    /// Its strip, if its frames could be those of `tag`. Their numbers count from the tag's start or the sprite's.
    fn strip_of_tag(&self, tag: &Tag) -> Option<Strip> {
        let last_in_tag = tag.to - tag.from;
        let numbers = match (self.numbers.first(), self.numbers.last()) {
            _ if self.frames.len() - 1 == last_in_tag as usize => (tag.from..=tag.to).collect(),
            (_, Some(&last)) if last <= last_in_tag => self.numbers.iter().map(|number| tag.from + number).collect(),
            (Some(&first), Some(&last)) if tag.from <= first && last <= tag.to => self.numbers.clone(),
            _ => return None,
        };
        Some(Strip { is_sparse: true, ..self.numbered(numbers) })
    }

    fn numbered(&self, numbers: Vec<u32>) -> Strip {
        let is_sparse = numbers.last().is_some_and(|&last| last as usize >= numbers.len());
        Strip { name: self.stem.into(), frames: self.frames.clone(), numbers, is_sparse, is_box: false, tag: None }
    }
}

fn runs(frames: &[FrameDraft]) -> Vec<Run<'_>> {
    let mut runs: Vec<Run<'_>> = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let bare = without_ending(&frame.name);
        let has_default_names = matches!(classify(&frame.name), Some((_, Kind::Aseprite)));
        // A sprite of one frame gets no number, and the 1 in `hero (1)` is a layer's name.
        let split = split_number(bare).filter(|_| !(has_default_names && bare.ends_with(')')));
        let (stem, number) = split.map_or((bare, None), |(stem, number)| (stem, u32::try_from(number).ok()));
        let goes_on = |run: &Run<'_>| match (run.numbers.last(), number) {
            (Some(&last), Some(number)) => last < number,
            (last, number) => last.is_none() && number.is_none(),
        };
        match runs.last_mut() {
            Some(run) if run.stem == stem && goes_on(run) => {
                run.frames.end += 1;
                run.numbers.extend(number);
            }
            _ => runs.push(Run { stem, frames: index..index + 1, numbers: Vec::from_iter(number), has_default_names }),
        }
    }
    runs
}

/// The layer in each name, if they are all `title (layer)` with the same title.
fn layer_names<'a>(names: &[&'a str], layers: &Layers) -> Option<Vec<&'a str>> {
    // A title may have brackets of its own, and so may a layer.
    let first = names.first()?;
    let mut openings = first.match_indices(" (").take(8).map(|(at, _)| &first[..at + 2]);
    openings.find_map(|title| {
        let layer = |name: &&'a str| name.strip_prefix(title)?.strip_suffix(')').filter(|name| layers.may_have(name));
        names.iter().map(layer).collect()
    })
}

/// One strip for each layer, if every run is named after one.
fn by_layer(runs: &[Run<'_>], layers: &Layers) -> Option<Vec<Strip>> {
    let names = layer_names(&Vec::from_iter(runs.iter().map(|run| run.stem)), layers)?;
    let strip = |(run, name): (&Run<'_>, &str)| {
        let is_numbered = run.has_default_names && !run.numbers.is_empty();
        let numbers = if is_numbered { run.numbers.clone() } else { (0..run.frames.len() as u32).collect() };
        Strip { name: name.into(), is_box: !layers.boxes_of(name).is_empty(), ..run.numbered(numbers) }
    };
    let mut strips: Vec<_> = runs.iter().zip(names).map(strip).collect();
    let last = strips.iter().filter_map(|strip| strip.numbers.last().copied()).max()?;
    for strip in &mut strips {
        strip.is_sparse |= !strip.reaches(last);
    }
    Some(strips)
}

/// A run whose name ends in that of a tag.
struct TaggedRun<'a> {
    run: &'a Run<'a>,
    /// What comes before the tag's name, such as `hero (hat) #`.
    prefix: &'a str,
    /// The indexes of the tags of that name.
    tags: &'a [usize],
}

/// One strip for each run that is named after a tag, if the export was split by tag or limited to one. Also
/// whether they come from several sprites.
fn by_tag(runs: &[Run<'_>], tags: &[Tag], layers: &Layers) -> Option<(Split, Vec<Strip>, bool)> {
    let mut by_name = HashMap::<&str, Vec<usize>>::new();
    for (index, tag) in tags.iter().enumerate() {
        by_name.entry(&tag.name).or_default().push(index);
    }
    let tagged = runs.iter().filter_map(|run| {
        let separators = run.stem.match_indices(|c: char| !c.is_alphanumeric()).take(32);
        let mut starts = [0].into_iter().chain(separators.map(|(at, separator)| at + separator.len()));
        starts.find_map(|at| Some(TaggedRun { run, tags: by_name.get(&run.stem[at..])?, prefix: &run.stem[..at] }))
    });
    let tagged: Vec<_> = tagged.collect();
    let titles = Vec::from_iter(tagged.iter().map(|it| it.prefix.trim_end_matches([' ', '#', '_', '-', '/'])));
    let layer_names = layer_names(&titles, layers);

    let mut strips: Vec<Strip> = Vec::new();
    let mut shown = HashSet::new();
    for (position, TaggedRun { run, tags: named, .. }) in tagged.iter().enumerate() {
        let layer = layer_names.as_ref().map(|names| names[position]);
        // Tags are exported in their order, and each layer within the tag.
        let current = strips.last().and_then(|strip| strip.tag).unwrap_or(0);
        let mut later = named[named.partition_point(|&index| index < current)..].iter();
        let Some(&index) = later.find(|&&index| !shown.contains(&(index, layer))) else { continue };
        let Some(mut strip) = run.strip_of_tag(&tags[index]) else { continue };
        shown.insert((index, layer));
        strip.tag = Some(index);
        if let Some(layer) = layer {
            strip.name = layer.into();
            strip.is_box = !layers.boxes_of(layer).is_empty();
        }
        strips.push(strip);
    }

    // A sprite may be named like one of its tags, so it takes more than a name to leave out a tag or its frames.
    let is_whole = |(strip, tag): (&Strip, &Tag)| strip.frames.len() - 1 == (tag.to - tag.from) as usize;
    let has_every_tag = strips.len() == tags.len() && strips.iter().zip(tags).all(is_whole);
    let has_default_names = tagged.iter().all(|it| it.prefix.ends_with('#'));
    let frame_count = runs.last()?.frames.end;
    let is_too_short = tags.iter().any(|tag| tag.to as usize >= frame_count);
    let explains_every_run = strips.len() == runs.len() && (has_default_names || is_too_short || layer_names.is_some());
    let split = if layer_names.is_some() { Split::Layers } else { Split::Tags };
    let has_several_sprites = match has_default_names {
        true => split == Split::Tags && titles.iter().any(|title| *title != titles[0]),
        false => tags.windows(2).any(|pair| pair[1].from <= pair[0].from),
    };
    (!strips.is_empty() && (has_every_tag || explains_every_run)).then_some((split, strips, has_several_sprites))
}
