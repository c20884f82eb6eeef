//! The headers and modules of a pupil's own that a source needs. It sees nothing else of its folder.

use std::path::{Path, PathBuf};

use super::encoding::decode;
use crate::contest::Syntax;

/// No solution to this problem has more, and a home folder may hold thousands.
const MOST_COMPANIONS: usize = 100;
pub const HEADERS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inc", "tcc"];
/// These stand for their folder, and so are never named.
const FOLDERS_OWN: [&str; 2] = ["__init__.py", "mod.rs"];

#[derive(Debug)]
pub struct Companion {
    /// It leads from the source's folder.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// The folder that a source lies in. Paths lead from there, and no link is followed.
pub trait Folder {
    /// The path of each entry of a folder, and whether that is a folder too.
    fn entries(&self, path: &Path) -> Vec<(PathBuf, bool)>;
    fn read(&self, path: &Path) -> Option<Vec<u8>>;
}

/// The files of code that the source names, and those that they name in turn.
pub fn find(syntax: Syntax, text: &str, folder: &impl Folder) -> Vec<Companion> {
    let (mut found, mut text) = (Vec::new(), text.to_owned());
    let mut unnamed = folder.entries(Path::new(""));
    while found.len() < MOST_COMPANIONS
        && let Some(at) = unnamed.iter().position(|it| is_named(syntax, it, &text))
    {
        let (path, is_folder) = unnamed.swap_remove(at);
        if is_folder {
            // A source in a home folder must not reach down into all the projects there.
            let entries = folder.entries(&path);
            let is_a_package =
                entries.iter().any(|it| FOLDERS_OWN.iter().any(|own| it.0.ends_with(own)));
            if is_a_package || path.components().count() == 1 {
                unnamed.extend(entries);
            }
        } else if let Some(bytes) = folder.read(&path) {
            text += &decode(&bytes);
            found.push(Companion { path, bytes });
        }
    }
    found
}

fn is_named(syntax: Syntax, (path, is_folder): &(PathBuf, bool), text: &str) -> bool {
    let [name, stem, extension] = [path.file_name(), path.file_stem(), path.extension()]
        .map(|part| part.and_then(|it| it.to_str()).unwrap_or_default());
    let its_syntax = Syntax::of_extension(extension);
    match syntax {
        _ if name.is_empty() || name.starts_with('.') => false,
        _ if *is_folder => has_word(text, name),
        Syntax::C | Syntax::Cpp => {
            let is_code =
                HEADERS.contains(&extension) || its_syntax.is_some_and(Syntax::is_c_family);
            is_code && has_word(text, name)
        }
        Syntax::Pascal => {
            let is_code = its_syntax == Some(syntax) || extension == "inc";
            is_code && has_word(&text.to_lowercase(), &stem.to_lowercase())
        }
        Syntax::Python | Syntax::Rust => {
            its_syntax == Some(syntax) && (has_word(text, stem) || FOLDERS_OWN.contains(&name))
        }
        Syntax::Java => false,
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let goes_on = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(goes_on) && !text[at + word.len()..].starts_with(goes_on)
    })
}
