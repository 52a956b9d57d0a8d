//! What a conversation gives the game: lines to show, and commands to carry out.

use crate::base::name::Name;
use crate::model::dialogue::{ScriptLine, StoryValue};
use crate::model::text::Text;

/// One line of a [`Conversation`](crate::Conversation), or one of its choices.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The name before the colon, as it is written in the file.
    pub speaker: Option<Name>,
    /// The same, to show. It is translated by the string `speaker-NAME`.
    pub speaker_text: Option<Text>,
    /// The words. They are translated by the string `line-ID`, if the line has the tag `#line:ID`.
    pub text: Text,
    /// Its hashtags, without the `#`.
    pub tags: Vec<Name>,
}

impl Line {
    /// `values` are those of the line's expressions, in order.
    pub(super) fn new(line: &ScriptLine, values: &[StoryValue]) -> Self {
        let text = |source: &String, key: Option<String>| {
            let own = Text::markup(source);
            let text = if let Some(key) = key { Text::translated(key).or(own) } else { own };
            line.values.iter().zip(values).fold(text, |text, ((name, _), value)| text.with(name, value))
        };
        let speaker_key = |name: &String| Some(format!("speaker-{}", name.replace(' ', "-")));
        Self {
            speaker: line.speaker.as_deref().map(Name::from),
            speaker_text: line.speaker.as_ref().map(|name| text(name, speaker_key(name))),
            text: text(&line.words, line.key()),
            tags: line.tags.clone(),
        }
    }

    /// What follows the colon of a tag: `sad`, for `tag("portrait")` on a line with `#portrait:sad`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find_map(|tag| tag.strip_prefix(name)?.strip_prefix(':'))
    }
}

/// The data of the [game event](crate::Event::Game) that a command of the dialogue sends.
///
/// For `<<give key 2>>`, the event's name is `give`, its value is the first number, 2, and its arguments are `key` and `2`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The words after its name.
    pub arguments: Vec<String>,
}
