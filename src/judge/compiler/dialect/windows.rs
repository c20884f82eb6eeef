//! Where a compiler on Windows differs from Luogu's on Linux.

use crate::{
    contest::{Syntax, Token, tokens},
    judge::{
        compiler::messages::{errors, first_quoted},
        source::{Source, splice::Splice},
        warning::{Concern, Warning},
    },
};

pub const HEADERS: [&str; 4] = ["conio.h", "windows.h", "stdafx.h", "pch.h"];
/// Nobody takes these names for their own.
pub const NAMES: [&str; 7] =
    ["scanf_s", "printf_s", "gets_s", "freopen_s", "fopen_s", "strcpy_s", "__int64"];
/// A pupil may well write a function of their own under one of these.
const FUNCTIONS: [&str; 5] = ["strrev", "_strrev", "itoa", "strlwr", "strupr"];

/// The names that the compiler must not be allowed to supply. There are none if the source asks
/// where it is, since it then takes another branch on Windows than on Luogu. Nor are there any if it
/// has a header of its own, which may define them.
pub fn names(tokens: &[Token]) -> Vec<&'static str> {
    let asks = tokens.iter().any(|token| ["_WIN32", "_MSC_VER"].contains(&token.text));
    let mut after_include = tokens.windows(2).filter(|pair| pair[0].text == "include");
    if asks || after_include.any(|pair| pair[1].quoted().is_some()) {
        Vec::new()
    } else {
        [&NAMES[..], &FUNCTIONS].concat()
    }
}

/// Makes an error of each `#include <…>` that finds a file only on Windows. There a name may also
/// have capitals or a backslash.
pub fn missing_headers(source: &Source) -> Vec<Splice> {
    let mut edits = Vec::new();
    for line in tokens::by_line(&source.compiled_tokens()) {
        let Some(header) =
            tokens::included(line).filter(|_| tokens::start_with(line, "# include <"))
        else {
            continue;
        };
        let is_misspelt = header.contains(|symbol: char| symbol == '\\' || symbol.is_uppercase());
        if is_misspelt || HEADERS.contains(&&*header) {
            let bytes = line[1].start..line[line.len() - 1].bytes().end;
            edits.push((bytes, format!("error {header}: Linux has no such header")));
        }
    }
    edits
}

/// Finds a complaint that some function is unknown, where only Windows has that function.
pub fn missing_function(messages: &str, file_name: &str) -> Option<Warning> {
    errors(messages, file_name).into_iter().find_map(|(line, said)| {
        let name = FUNCTIONS.into_iter().find(|&name| first_quoted(said) == Some(name))?;
        said.contains("declar").then(|| Concern::WindowsOnly(name).at(line))
    })
}

/// On Linux `<cstring>` declares `index`, and so no global may have that name.
pub fn lacking_declaration(source: &Source, tokens: &[Token]) -> Option<&'static str> {
    let mut included = tokens::by_line(tokens).filter_map(tokens::included);
    let has_header = included.any(|it| ["cstring", "string.h", "bits/stdc++.h"].contains(&&*it));
    let has_name = tokens.iter().any(|it| it.text == "index");
    (cfg!(windows) && source.syntax == Syntax::Cpp && has_header && has_name)
        .then_some("char *index(const char *, int);\n")
}
