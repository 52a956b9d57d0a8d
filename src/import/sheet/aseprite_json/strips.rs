//! Works out how an export was split: by sprite, by layer or by tag.
//!
//! Tags, slices and cels count frames within their own sprite, and only the frames' names show where on the sheet those
//! are. By default a name is `title (layer) #tag 7.aseprite`, without the parts that were not split.

use std::collections::HashSet;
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    None,
    Sprites,
    Layers,
    /// One strip for each tag, in the same order.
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
        if let [run] = &runs[..] {
            return layout(Split::None, vec![run.strip(last_tagged)], false);
        }
        if is_shuffled {
            return whole();
        }
        if let Some(strips) = by_layer(&runs, layers) {
            return layout(Split::Layers, strips, false);
        }
        if let Some(strips) = by_tag(&runs, tags) {
            let is_in_place = strips.iter().zip(tags).all(|(strip, tag)| strip.frames.start == tag.from as usize);
            let starts_again = tags.windows(2).any(|pair| pair[1].from <= pair[0].from);
            return if is_in_place { whole() } else { layout(Split::Tags, strips, starts_again) };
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

    fn numbered(&self, numbers: Vec<u32>) -> Strip {
        let is_sparse = numbers.last().is_some_and(|&last| last as usize >= numbers.len());
        Strip { name: self.stem.into(), frames: self.frames.clone(), numbers, is_sparse, is_box: false }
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

/// One strip for each layer, if every run is named `title (layer)` with the same title.
fn by_layer(runs: &[Run<'_>], layers: &Layers) -> Option<Vec<Strip>> {
    // A title may have brackets of its own, and so may a layer.
    let first = runs.first()?.stem;
    let mut openings = first.match_indices(" (").take(8).map(|(at, _)| &first[..at + 2]);
    openings.find_map(|title| {
        let strip = |run: &Run<'_>| {
            let name = run.stem.strip_prefix(title)?.strip_suffix(')').filter(|name| layers.may_have(name))?;
            let is_numbered = run.has_default_names && !run.numbers.is_empty();
            let numbers = if is_numbered { run.numbers.clone() } else { (0..run.frames.len() as u32).collect() };
            Some(Strip { name: name.into(), is_box: !layers.boxes_of(name).is_empty(), ..run.numbered(numbers) })
        };
        let mut strips: Vec<_> = runs.iter().map(strip).collect::<Option<_>>()?;
        let last = strips.iter().filter_map(|strip| strip.numbers.last().copied()).max()?;
        for strip in &mut strips {
            strip.is_sparse |= !strip.reaches(last);
        }
        Some(strips)
    })
}

/// One strip for each tag, if each tag in turn has a run with its name and length.
fn by_tag(runs: &[Run<'_>], tags: &[Tag]) -> Option<Vec<Strip>> {
    let mut runs = runs.iter();
    let strip = |tag: &Tag| {
        let matches_tag = |run: &&Run<'_>| {
            let is_named = run.stem.strip_suffix(&*tag.name).is_some_and(|it| !it.ends_with(char::is_alphanumeric));
            is_named && run.frames.len() - 1 == (tag.to - tag.from) as usize
        };
        Some(runs.find(matches_tag)?.numbered((tag.from..=tag.to).collect()))
    };
    tags.iter().map(strip).collect::<Option<Vec<_>>>().filter(|strips| !strips.is_empty())
}
