//! The choice of language.

use super::{en, phrase::Phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
}

impl Language {
    pub fn say(self, phrase: Phrase) -> String {
        match self {
            Self::English => en::say(phrase),
        }
    }
}
