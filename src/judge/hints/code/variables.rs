//! The names that a program declares: where each can be used, and which can stand for which.

use std::{cmp::Reverse, ops::Range};

use super::{Code, node::Node};

pub struct Variable {
    pub name: String,
    /// One variable can take the place of another of the same sort.
    pub sort: String,
    /// How many subscripts lead from it to one cell or number. Python does not say.
    pub rank: usize,
    pub scope: Range<usize>,
    /// The number or truth value that it starts with, if it is given one.
    pub initial: Option<String>,
    pub is_constant: bool,
}

pub struct Function {
    pub name: String,
    /// What it returns, which is empty in Python.
    pub result: String,
    /// The sort of each parameter.
    pub parameters: Vec<String>,
    /// It can be called from this byte on.
    pub known_from: usize,
}

impl Code {
    /// The variable that a name means at a place.
    pub fn variable(&self, name: &str, at: usize) -> Option<&Variable> {
        let named = self.variables.iter().filter(|it| it.name == name && it.scope.contains(&at));
        named.min_by_key(|it| it.scope.len())
    }

    /// The variables that can be named at a place, those of the innermost scope first.
    pub fn visible(&self, at: usize) -> Vec<&Variable> {
        let is_meant = |it: &&Variable| {
            self.variable(&it.name, at).is_some_and(|meant| std::ptr::eq(*it, meant))
        };
        let mut visible = Vec::from_iter(self.variables.iter().filter(is_meant));
        visible.sort_by_key(|it| it.scope.len());
        visible
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// The names that may hold N at a place, the one that ends most loops first.
    pub fn sizes(&self, at: usize) -> Vec<&str> {
        let is_a_number = |name: &&str| {
            self.variable(name, at).is_some_and(|it| it.sort == "int" && !it.is_constant)
        };
        self.bounds.iter().map(String::as_str).filter(is_a_number).collect()
    }
}

pub fn bounds(code: &Code) -> Vec<String> {
    let heads = code.all(&["for_statement", "for_in_clause"]);
    let mut names = Vec::new();
    for head in heads {
        let words = head.head().split(|it: char| !it.is_alphanumeric() && it != '_');
        names.extend(words.filter(|&word| Some(word) != head.counter()));
    }
    names.sort();
    let mut groups = Vec::from_iter(names.chunk_by(|a, b| a == b));
    groups.sort_by_key(|group| Reverse(group.len()));
    groups.iter().map(|group| group[0].into()).collect()
}

impl<'a> Node<'a> {
    /// For a `for` loop, this is the variable that it counts with.
    pub fn counter(self) -> Option<&'a str> {
        let head = self.text().split_once(if self.code.is_python() { ' ' } else { '(' })?.1;
        let first = head.split(['=', ',', ';', ':']).next()?.split(" in ").next()?;
        first
            .split_whitespace()
            .next_back()
            .filter(|_| self.is(&["for_statement", "for_in_clause"]))
    }

    /// Whether each name in it would mean the same variable at another place.
    pub fn means_the_same_at(self, at: usize) -> bool {
        self.all(&["identifier"]).into_iter().all(|name| {
            match self.code.variable(name.text(), name.end()) {
                Some(own) if own.scope.start < self.start() || self.code.is_python() => {
                    self.code.variable(name.text(), at).is_some_and(|it| std::ptr::eq(it, own))
                }
                Some(_) => true,
                None => self.code.function(name.text()).is_none_or(|it| it.known_from <= at),
            }
        })
    }
}
