//! The choice of language.

use super::{
    en,
    phrase::{Advice, Phrase, Topic},
    zh,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    /// Simplified.
    Chinese,
}

impl Language {
    pub const NAMED: [(&str, Self); 2] = [("en", Self::English), ("zh", Self::Chinese)];

    /// For a tag such as `zh-CN`.
    pub fn of_locale(tag: &str) -> Self {
        if tag.split(['-', '_', '.']).next() == Some("zh") { Self::Chinese } else { Self::English }
    }

    pub fn say(self, phrase: Phrase) -> String {
        match self {
            Self::English => en::say(phrase),
            Self::Chinese => zh::say(phrase),
        }
    }

    /// Some words, closed as a sentence.
    pub fn sentence(self, words: &str) -> String {
        format!("{words}{}", if self == Self::Chinese { "。" } else { "." })
    }

    /// Sentences as one paragraph.
    pub fn join(self, sentences: &[String]) -> String {
        sentences.join(if self == Self::Chinese { "" } else { " " })
    }

    pub(super) fn advise(self, topic: Topic) -> Advice {
        match self {
            Self::English => en::advise(topic),
            Self::Chinese => zh::advise(topic),
        }
    }
}
