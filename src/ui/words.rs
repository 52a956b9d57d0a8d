//! The words of the ready-made screens.
//!
//! `words.txt` has a row for each key and a column for each language, with `|` between them. A game replaces a word, or
//! gives it in another language, with the string `kineo-KEY`.

use crate::{Text, World};

const TABLE: &str = include_str!("words.txt");

/// The built-in word in that language, if there is one.
fn built_in(language: &str, key: &str) -> Option<&'static str> {
    let language = language.split(['-', '_']).next()?;
    let mut rows = TABLE.lines().map(|row| row.split('|').map(str::trim));
    let column = rows.next()?.position(|code| code == language)?;
    rows.find(|row| row.clone().next() == Some(key))?.nth(column)
}

/// The key of each string that replaces a word, with that word in English, and whether the language has it built in.
#[cfg(feature = "cli")]
pub(crate) fn ready_made_words(language: &str) -> impl Iterator<Item = (String, &'static str, bool)> {
    let keys = TABLE.lines().skip(1).filter_map(|row| Some(row.split_once('|')?.0.trim()));
    let keys = keys.filter(|key| !key.starts_with("action-"));
    keys.map(move |key| (format!("kineo-{key}"), built_in("en", key).unwrap_or(key), built_in(language, key).is_some()))
}

fn built_in_or_english(world: &World, key: &str) -> Option<&'static str> {
    built_in(&world.language(), key).or_else(|| built_in("en", key))
}

pub(super) fn word(world: &World, key: &str) -> Text {
    Text::translated(format!("kineo-{key}")).or(Text::markup(built_in_or_english(world, key).unwrap_or(key)))
}

/// What the world's language is called in that language, or else its code.
pub(super) fn language_name(world: &World) -> Text {
    let code = world.language();
    Text::translated("kineo-language-name").or(built_in(&code, "language-name").unwrap_or(&code))
}

/// The string `action-NAME`, or else the action's name with a capital and with spaces.
pub(super) fn action_name(world: &World, action: &str) -> Text {
    let key = format!("action-{action}");
    let mut letters = action.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let plain: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Text::translated(&key).or(built_in_or_english(world, &key).unwrap_or(&plain))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_word_is_in_every_language_and_in_the_built_in_font() {
        let columns = super::TABLE.lines().next().unwrap().split('|').count();
        for row in super::TABLE.lines() {
            assert_eq!(row.split('|').filter(|word| !word.trim().is_empty()).count(), columns, "{row}");
            assert!(row.chars().all(|letter| crate::Font::default().has(letter)), "{row}");
        }
    }
}
