//! Which lines of C get past the preprocessor on Luogu.
//!
//! Sound solutions often open a file of their own under `#ifndef ONLINE_JUDGE`. Only the plain forms
//! of such conditions are understood, and nothing is claimed of the code under any other.

use crate::contest::{Token, tokens};

/// The tokens that are sure to be compiled.
pub fn surely_compiled<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut defined = vec!["ONLINE_JUDGE", "__GNUC__", "__linux__"];
    // For each open `#if`, whether its present branch is taken, if that is sure. A branch can be
    // taken only while every earlier one is sure not to be.
    let (mut blocks, mut kept) = (Vec::new(), Vec::new());
    for line in tokens::by_line(tokens) {
        let words = Vec::from_iter(line.iter().map(|it| it.text).filter(|it| !"()".contains(it)));
        if let ["#", "if" | "ifdef" | "ifndef", ..] = words[..] {
            blocks.push(Some(false));
        }
        let is_compiled = blocks.iter().all(|&block| block == Some(true));
        match (&words[..], blocks.last_mut()) {
            (["#", "if" | "ifdef" | "ifndef" | "elif" | "else", ..], Some(block)) => {
                *block = if *block == Some(false) { holds(&words[1..], &defined) } else { None };
            }
            (["#", "endif", ..], _) => drop(blocks.pop()),
            _ if is_compiled => {
                if let ["#", "define", name, ..] = words[..] {
                    defined.push(name);
                }
                kept.extend(line);
            }
            _ => {}
        }
    }
    kept
}

fn holds(directive: &[&str], defined: &[&str]) -> Option<bool> {
    // Other names that start with an underscore belong to some compiler, which may be Luogu's.
    let is_defined = |name: &str| {
        let is_known = !name.starts_with('_') || ["_WIN32", "_DEBUG", "_MSC_VER"].contains(&name);
        if defined.contains(&name) { Some(true) } else { is_known.then_some(false) }
    };
    match *directive {
        ["else"] | ["if" | "elif", "1"] => Some(true),
        ["if" | "elif", "0"] => Some(false),
        ["ifdef", name] | [_, "defined", name] => is_defined(name),
        ["ifndef", name] | [_, "!", "defined", name] => is_defined(name).map(|it| !it),
        _ => None,
    }
}
