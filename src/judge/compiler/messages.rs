//! Reading what GCC and Clang say, and what their run-time checks do.

use crate::judge::warning::{Concern, Warning};

/// The number after `NAME:` in a line of a message.
pub fn line_in(message: &str, file_name: &str) -> Option<usize> {
    let (_, after) = message.split_once(&format!("{file_name}:"))?;
    after.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()
}

/// The name or type that stands between the first two quotes of a message.
pub fn first_quoted(message: &str) -> Option<&str> {
    message.split('\'').nth(1)
}

/// The line and the words of each error in the source's own file.
pub fn errors<'a>(messages: &'a str, file_name: &str) -> Vec<(usize, &'a str)> {
    let error = |message: &'a str| {
        let (place, said) = message.split_once(" error: ")?;
        Some((line_in(place, file_name)?, said))
    };
    messages.lines().filter_map(error).collect()
}

pub fn is_about_unknown_name(said: &str) -> bool {
    const PHRASES: &str = "not declared|undeclared|implicit declaration|implicitly declaring|\
        does not name a|is not a member of 'std'|in namespace 'std'|no template named|\
        unknown type name";
    PHRASES.split('|').any(|phrase| said.contains(phrase))
}

/// Leaves out the warnings, with their notes and their quoted lines, since they would bury the errors.
pub fn without_warnings(messages: &str) -> String {
    let (mut kept, mut heading, mut in_warning) = (String::new(), String::new(), false);
    for line in messages.split_inclusive('\n') {
        // These say where the next message comes from.
        let is_include =
            line.starts_with("In file included") || line.starts_with("                 from ");
        if is_include || line.contains(": In ") || line.contains(": At ") {
            heading += line;
            continue;
        }
        if line.contains(": warning: ") {
            in_warning = true;
        } else if line.contains("error: ") || line.contains("undefined reference") {
            in_warning = false;
        }
        if !in_warning {
            kept.extend([&heading, line]);
        }
        heading.clear();
    }
    kept
}

/// Finds a global of the source's own that the library has too, and the line that declares it.
pub fn name_collision(messages: &str, file_name: &str) -> Option<Warning> {
    const CLASHES: &str = "different kind of|conflicting types for|conflicting declaration|\
        ambiguating new declaration|reference to '";
    // Each part is an error and its notes, which give the places of the rival declarations.
    let starts = messages
        .match_indices(" error: ")
        .map(|(at, _)| messages[..at].rfind('\n').map_or(0, |end| end + 1));
    let starts = Vec::from_iter(starts.chain([messages.len()]));
    for part in starts.windows(2).map(|pair| &messages[pair[0]..pair[1]]) {
        let error = part.lines().next().unwrap_or_default();
        let notes = Vec::from_iter(part.lines().filter(|line| line.contains(": note: ")));
        let is_the_librarys = |note: &&str| line_in(note, file_name).is_none();
        if !CLASHES.split('|').any(|it| error.contains(it)) || !notes.iter().any(is_the_librarys) {
            continue;
        }
        // GCC quotes a whole declaration, such as 'char index [12]'.
        let declaration = first_quoted(error)?.split(['[', '(']).next()?;
        let name = declaration.trim_end().rsplit([' ', '*', '&']).next()?;
        let own_note = notes.iter().find_map(|note| line_in(note, file_name));
        return Some(Concern::LibraryName(name.into()).at(own_note.or(line_in(error, file_name))));
    }
    None
}

/// Whether Clang's errors are of a kind that another standard of C++ often cures.
pub fn suggest_another_standard(errors: &str) -> bool {
    const PHRASES: &str = "is ambiguous|namespace 'std'|no template named|'auto' not allowed|\
        C++1|C++2|__cplusplus|#error";
    // Later standards add these, or in the case of `gets` remove it.
    const NAMES: &str = "byte clamp concept consteval contains ends_with erase erase_if gcd gets \
        lcm ranges size ssize starts_with string_view views";
    PHRASES.split('|').any(|phrase| errors.contains(phrase))
        || NAMES.split(' ').any(|name| errors.contains(&format!("'{name}'")))
}

/// Only the warnings that are certain: a "may be", such as GCC's of `i = ++i`, would trouble sound solutions.
pub fn from_compiler(messages: &str, file_name: &str) -> Vec<Warning> {
    let warning = |message: &str| {
        let (place, said) = message.split_once(": warning: ")?;
        let (words, flag) = said.rsplit_once(" [-W")?;
        let concern = match flag.trim_end_matches([']', '=']) {
            "return-type" if words.contains("non-void") => {
                Concern::MissingReturn { happened: false }
            }
            "array-bounds" | "aggressive-loop-optimizations" => Concern::OutOfBounds(None),
            "format" => wrong_type(words)?,
            "uninitialized" | "unsequenced" | "return-local-addr" | "return-stack-address" => {
                Concern::Undefined(words.into())
            }
            _ => return None,
        };
        Some(concern.at(line_in(place, file_name)?))
    };
    messages.lines().filter_map(warning).collect()
}

/// What a compiler points out, and is well defined, but is seldom what a pupil meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remark {
    /// A semicolon follows an `if`.
    EmptyBody,
    /// A function is tested, and not called.
    Uncalled,
    /// A local variable hides another.
    Shadow,
    FallsThrough,
}

pub fn remarks(messages: &str, file_name: &str) -> Vec<(usize, Remark)> {
    let remark = |message: &str| {
        let (place, flag) = message.rsplit_once(" [-W")?;
        let remark = match flag.trim_end_matches([']', '=']) {
            "empty-body" => Remark::EmptyBody,
            "address" | "pointer-bool-conversion" => Remark::Uncalled,
            "shadow" => Remark::Shadow,
            "implicit-fallthrough" => Remark::FallsThrough,
            _ => return None,
        };
        Some((line_in(place, file_name)?, remark))
    };
    messages.lines().filter_map(remark).collect()
}

/// Most complaints about a format are harmless, as that about `scanf("%s", &row)` is. These are not:
/// a value where an address is wanted, and the address of something too small.
fn wrong_type(words: &str) -> Option<Concern> {
    let mut types = words.split("type '").skip(1).filter_map(|rest| rest.split('\'').next());
    let (wanted, given) = (types.next()?.replace(" *", "*"), types.next()?.replace(" *", "*"));
    let bytes = |pointer: &str| {
        let sizes =
            [("char", 1), ("bool", 1), ("_Bool", 1), ("short", 2), ("long long", 8), ("int", 4)];
        sizes.into_iter().find(|(name, _)| pointer.contains(name)).map(|(_, bytes)| bytes)
    };
    let is_too_small =
        bytes(&given).zip(bytes(&wanted)).is_some_and(|(given, wanted)| given < wanted);
    let is_address = given.contains(['*', '[']);
    (wanted.ends_with('*') && (!is_address || is_too_small))
        .then_some(Concern::WrongType { wanted, given })
}

/// What a checked build wrote to standard error on a case of this size.
pub fn from_checks(stderr: &str, file_name: &str, size: usize) -> Vec<Warning> {
    let out_of_bounds = Concern::OutOfBounds(Some(size));
    let lines: Vec<_> = stderr.lines().collect();
    let mut warnings = Vec::new();
    for (index, message) in lines.iter().enumerate() {
        let concern = if let Some((_, said)) = message.split_once(": runtime error: ") {
            if said.contains("out of bounds") || said.contains("insufficient space") {
                out_of_bounds.clone()
            } else if said.contains("end of a value-returning function") {
                Concern::MissingReturn { happened: true }
            } else {
                Concern::Undefined(said.into())
            }
        } else if let Some((_, said)) = message.split_once("ERROR: AddressSanitizer: ") {
            match said.split([' ', ':']).next().unwrap_or(said) {
                // The program's own `abort`, or recursion: the plain build shows those too.
                "ABRT" | "FPE" | "ILL" | "stack-overflow" => continue,
                "SEGV" => Concern::BadAddress(size),
                kind if kind.contains("buffer-") || kind == "unknown-crash" => {
                    out_of_bounds.clone()
                }
                kind => Concern::Undefined(kind.into()),
            }
        } else if message.contains("Assertion '") && message.contains("size()") {
            // The C++ library's check of an index.
            out_of_bounds.clone()
        } else {
            continue;
        };
        // The line is in the message, or in the trace of calls that follows it.
        warnings.push(concern.at(lines[index..].iter().find_map(|line| line_in(line, file_name))));
    }
    warnings
}
