//! Changes the words of a text field by the directions, for a player who has no keyboard.

use crate::Vec2;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 -.";

/// Up and down turn the last letter, right adds one, and left takes one away.
pub(super) fn edit(words: &mut String, push: Vec2, max_length: usize) {
    if push.x < 0.0 {
        words.pop();
    } else if push.x > 0.0 || push.y != 0.0 && words.is_empty() {
        if words.chars().count() < max_length {
            words.push(if words.is_empty() { 'A' } else { 'a' });
        }
    } else if push.y != 0.0
        && let Some(last) = words.pop()
    {
        let step = if push.y > 0.0 { 1 } else { LETTERS.len() - 1 };
        let index = LETTERS.find(last).map_or(0, |index| (index + step) % LETTERS.len());
        words.push(LETTERS.as_bytes()[index].into());
    }
}
