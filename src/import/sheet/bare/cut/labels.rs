//! Finds the words that an artist has painted on a sheet to name its rows.

use super::ink::Ink;
use super::islands;
use super::profile::median;
use crate::base::geometry::PixelRect;
use crate::base::sorting;

/// The heights that a letter may have, in pixels.
const LETTER_HEIGHTS: std::ops::RangeInclusive<u32> = 4..=32;
const MIN_LETTERS: usize = 3;

/// The bounds of each word.
///
/// A word is a row of small shapes in one colour, which stand close together on one line and differ from each other. Words
/// are looked for only among figures of several colours, since on any other sheet they could be the art itself.
pub(crate) fn find(ink: &Ink) -> Vec<PixelRect> {
    let Some(mut islands) = islands::bounds(ink) else { return Vec::new() };
    sorting::sort_by_key(&mut islands, |area| area.x);
    let mut words: Vec<Word> = Vec::new();
    let mut figures = Vec::new();
    for area in islands {
        match main_color(ink, area) {
            Some(color) if LETTER_HEIGHTS.contains(&area.height) && area.width <= area.height * 4 => {
                match words.iter_mut().find(|word| word.color == color && word.is_followed_by(area)) {
                    Some(word) => word.letters.push(area),
                    None => words.push(Word { color, letters: vec![area] }),
                }
            }
            Some(_) => {}
            None => figures.push(area),
        }
    }
    let Some(figure_height) = median(figures.iter().map(|area| area.height)).filter(|_| figures.len() >= 3) else {
        return Vec::new();
    };
    let is_apart = |word: &PixelRect| {
        let [min, max] = [word.corner(), word.corner() + word.size()];
        !figures.iter().any(|it| it.corner().cmplt(max).all() && min.cmplt(it.corner() + it.size()).all())
    };
    // A short word, or one whose letters touch, is known by the colour and the height of a clearer one.
    let clear = Vec::from_iter(words.iter().filter(|it| it.is_writing(ink)).map(|it| (it.color, it.bounds().height)));
    let is_like_those =
        |word: &&Word| clear.iter().any(|&(color, height)| color == word.color && height == word.bounds().height);
    let words = words.iter().filter(is_like_those).map(Word::bounds);
    words.filter(|word| word.height <= figure_height * 3 / 2 && is_apart(word)).collect()
}

/// The colour of an area, if nearly all of its ink has that one.
fn main_color(ink: &Ink, area: PixelRect) -> Option<u8> {
    let mut counts = [0_u64; 256];
    for &pixel in ink.lines(area).take(*LETTER_HEIGHTS.end() as usize * 2).flatten() {
        counts[usize::from(pixel)] += 1;
    }
    let color = (1..=u8::MAX).max_by_key(|&color| counts[usize::from(color)])?;
    (counts[usize::from(color)] * 10 >= counts[1..].iter().sum::<u64>() * 9).then_some(color)
}

struct Word {
    color: u8,
    /// From left to right. There is at least one.
    letters: Vec<PixelRect>,
}

impl Word {
    fn bounds(&self) -> PixelRect {
        let corners = self.letters.iter().map(|letter| (letter.corner(), letter.corner() + letter.size()));
        let (min, max) = corners.reduce(|all, next| (all.0.min(next.0), all.1.max(next.1))).unwrap_or_default();
        PixelRect::at(min, max - min)
    }

    fn is_followed_by(&self, letter: PixelRect) -> bool {
        let last = self.letters[self.letters.len() - 1];
        let height = last.height.max(letter.height);
        let is_on_line = last.y + last.height == letter.y + letter.height || last.y == letter.y;
        is_on_line && last.height.min(letter.height) * 2 >= height && letter.x <= last.x + last.width + height / 2
    }

    /// Letters are made of strokes, so unlike puffs of smoke or blocks, they leave much of their bounds clear.
    fn is_writing(&self, ink: &Ink) -> bool {
        let has_strokes = |letter: &&PixelRect| {
            let crosses_twice = |line: &[u8]| line.split(|&pixel| pixel == 0).filter(|run| !run.is_empty()).count() > 1;
            let inked: u32 = ink.rows_in(**letter).iter().sum();
            ink.lines(**letter).any(crosses_twice) || u64::from(inked) * 3 <= letter.area() * 2
        };
        let differs = |pair: &[PixelRect]| ink.lines(pair[0]).ne(ink.lines(pair[1]));
        self.letters.len() >= MIN_LETTERS
            && self.letters.iter().filter(has_strokes).count() * 2 > self.letters.len()
            && self.letters.windows(2).any(differs)
    }
}
