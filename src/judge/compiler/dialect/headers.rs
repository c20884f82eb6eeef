//! Which names of the library a source can see.
//!
//! One header brings in others, and each library differs in which. With `<iostream>` alone, Clang's
//! has `memset` and `reverse`, and so has Dev-C++'s, but Luogu's has neither. Each row of
//! `headers.txt` has some names, and then the headers of GCC 9 that declare them, their own first.
//! `scripts/headers.py` writes it.

use crate::{
    contest::{Syntax, Token, tokens},
    judge::{
        compiler::{
            messages::{first_quoted, is_about_unknown_name},
            refusal::Cause,
        },
        source::splice::Splice,
    },
};

/// Clang's library has these even under C++98, where a solution may use them for its own.
pub const NEWER_THAN_98: [&str; 8] =
    ["begin", "end", "hash", "move", "next", "prev", "rank", "ref"];

/// This is added to a name that Luogu's library would not have declared. The pupil's own function of
/// that name then works as before, and the library's is out of reach. It is long, so that no compiler
/// takes the result for a slip of the pen.
const DISGUISE: &str = "_which_is_the_solutions_own_or_nobodys";

/// How compilers say that they know a type by its name only.
const INCOMPLETE: [&str; 2] = ["incomplete type", "undefined template"];

/// The headers that each standard has added, by its value of `__cplusplus`.
const BY_STANDARD: [(u32, &str); 4] = [
    (
        199711,
        "algorithm bitset cassert cctype cerrno cfloat climits clocale cmath complex cstdarg cstddef cstdint \
        cstdio cstdlib cstring ctime cwchar cwctype deque exception fstream functional iomanip iostream \
        iterator limits list locale map memory new numeric queue set sstream stack stdexcept string typeinfo \
        utility valarray vector",
    ),
    (
        201103,
        "array chrono cinttypes forward_list initializer_list random ratio regex tuple type_traits \
        unordered_map unordered_set",
    ),
    (201703, "any charconv optional string_view variant"),
    (202002, "bit compare concepts numbers ranges span"),
];

/// Our `bits/stdc++.h`, for a library that has none.
pub fn every_header() -> String {
    let mut text = String::from("#pragma once\n");
    for (standard, names) in BY_STANDARD {
        let includes = String::from_iter(names.split(' ').map(|it| format!("#include <{it}>\n")));
        text += &format!("#if __cplusplus >= {standard}L\n{includes}#endif\n");
    }
    text
}

struct Row {
    names: Vec<&'static str>,
    headers: Vec<&'static str>,
}

fn rows() -> impl Iterator<Item = Row> {
    let pairs = include_str!("headers.txt").lines().filter_map(|row| row.split_once(": "));
    let words = |list: &'static str| list.split_whitespace().collect();
    pairs.map(move |(names, headers)| Row { names: words(names), headers: words(headers) })
}

fn row_of(name: &str) -> Option<Row> {
    rows().find(|row| row.names.contains(&name))
}

fn includes(tokens: &[Token]) -> Vec<String> {
    tokens::by_line(tokens).filter_map(tokens::included).collect()
}

/// A text with only the headers for the names that it has, in place of all. GCC reads those in a third of the
/// time. Its lines move, so what the compiler says of it is of no use.
#[cfg(feature = "hints")]
pub fn with_few_headers(text: &str, tokens: &[Token]) -> String {
    let used = rows().filter(|row| tokens.iter().any(|it| row.names.contains(&it.text)));
    let includes = String::from_iter(used.map(|row| format!("\n#include <{}>", row.headers[0])));
    text.replace("<bits/stdc++.h>", &format!("<utility>{includes}"))
}

/// The names that none of the source's headers declares. There are none if a header is not in the
/// table, or if the source may have declared one of the library's functions by hand.
pub fn absent_names(tokens: &[Token]) -> Vec<&'static str> {
    let included = includes(tokens);
    let is_known = |header: &String| rows().any(|row| row.headers.contains(&&**header));
    if !included.iter().all(is_known) || tokens::position(tokens, "extern \"C\"").is_some() {
        return Vec::new();
    }
    let absent =
        rows().filter(|row| !included.iter().any(|header| row.headers.contains(&&**header)));
    absent.flat_map(|row| row.names).collect()
}

/// Adds the disguise to each of these names, but not where it is a member, as in `row.find`.
pub fn disguises(tokens: &[Token], names: &[&str]) -> Vec<Splice> {
    let (mut members, mut unclear, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate().filter(|(_, it)| names.contains(&it.text)) {
        let before = Vec::from_iter(tokens[at.saturating_sub(3)..at].iter().map(|it| it.text));
        match before[..] {
            [.., "include", "<"] => {}
            // A macro that is only another name for it may be used after a dot.
            ["#", "define", _] => unclear.push(token.text),
            ["std", ":", ":"] => others.push(token),
            [.., ":", ":"] => unclear.push(token.text),
            [.., "."] | [.., "-", ">"] => members.push(token.text),
            _ => others.push(token),
        }
    }
    // A member of the source's own is declared like any other name, so such a name is left alone.
    let has_classes = tokens.iter().any(|token| ["struct", "class", "union"].contains(&token.text));
    others.retain(|token| {
        !(unclear.contains(&token.text) || has_classes && members.contains(&token.text))
    });
    others.iter().map(|token| (token.bytes(), format!("{}{DISGUISE}", token.text))).collect()
}

/// Gives the pupil's names back to the compiler's messages.
pub fn without_disguises(messages: &str) -> String {
    let (mut restored, mut above) = (String::new(), "");
    for line in messages.split_inclusive('\n') {
        // The marks under a quoted line must lose the columns that the line has lost.
        let is_marks = line.trim().chars().all(|symbol| " |^~".contains(symbol));
        let is_lost = |column| {
            above.match_indices(DISGUISE).any(|(at, _)| (at..at + DISGUISE.len()).contains(&column))
        };
        for (column, symbol) in line.replace(DISGUISE, "").char_indices() {
            if !is_marks || symbol == '\n' || !is_lost(column) {
                restored.push(symbol);
            }
        }
        above = line;
    }
    restored
}

/// The headers that Luogu's library would have brought in, and that these errors show to be lacking.
pub fn wanted(tokens: &[Token], errors: &[(usize, &str)]) -> Vec<&'static str> {
    let (included, mut wanted) = (includes(tokens), Vec::new());
    for &(_, said) in errors {
        let name = match first_quoted(said) {
            Some(name) if is_about_unknown_name(said) => name,
            Some(name) if INCOMPLETE.iter().any(|it| said.contains(it)) => {
                name.trim_start_matches("std::").split('<').next().unwrap_or(name)
            }
            _ => continue,
        };
        let Some(row) = row_of(name) else { continue };
        let is_brought_in = included.iter().any(|header| row.headers.contains(&&**header));
        if is_brought_in && !included.iter().any(|header| header == row.headers[0]) {
            wanted.push(row.headers[0]);
        }
    }
    wanted
}

/// There is one if this error comes of using a name of the library without its header.
pub fn undeclared(syntax: Syntax, said: &str) -> Option<Cause> {
    let name = first_quoted(said).filter(|_| is_about_unknown_name(said))?;
    if syntax == Syntax::C {
        // C's string.h is C++'s cstring. The rest of the table is not C's.
        let header = format!("{}.h", row_of(name)?.headers[0].strip_prefix('c')?);
        let is_call = said.contains("function");
        return is_call.then(|| Cause::Undeclared { name: name.into(), header });
    }
    let name = name.strip_suffix(DISGUISE)?;
    Some(Cause::Undeclared { name: name.into(), header: row_of(name)?.headers[0].into() })
}
