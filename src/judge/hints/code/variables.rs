//! The names that a program declares: where each can be used, and which can stand for which.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{Code, node::Node};

#[derive(PartialEq)]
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

/// What the variables were seen to hold as the program ran. Each is known by the start of its scope, and its name.
#[derive(Default)]
pub struct Seen {
    pub integers: BTreeSet<(usize, String)>,
    /// These hold N, in the order in which they came to.
    pub sizes: Vec<(usize, String)>,
    /// Each node that named a whole pattern, and whether that was the second.
    pub patterns: BTreeMap<usize, bool>,
    /// The first row and the first column of most patterns.
    pub origin: Option<[usize; 2]>,
}

impl Code {
    /// Python declares nothing, so this is how its numbers become known.
    pub fn remember(&mut self, seen: Seen) {
        for variable in self.variables.iter_mut().filter(|it| it.sort.is_empty()) {
            if seen.integers.contains(&(variable.scope.start, variable.name.clone())) {
                variable.sort = "int".into();
            }
        }
        self.seen = seen;
    }

    /// The variable that a name means at a place.
    pub fn variable(&self, name: &str, at: usize) -> Option<&Variable> {
        let named = self.variables.iter().filter(|it| it.name == name && it.scope.contains(&at));
        named.min_by_key(|it| it.scope.len())
    }

    /// The variables that can be named at a place, those of the innermost scope first.
    pub fn visible(&self, at: usize) -> Vec<&Variable> {
        let is_meant = |it: &&Variable| self.variable(&it.name, at) == Some(it);
        let mut visible = Vec::from_iter(self.variables.iter().filter(is_meant));
        visible.sort_by_key(|it| it.scope.len());
        visible
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// What stands for N at a place: a variable that held it, or else the length of a pattern.
    pub fn size_at(&self, at: usize) -> Option<String> {
        // A counter ends at N too.
        let loops = self.all(&["for_statement"]);
        let holds_n = |(start, name): &&(usize, String)| {
            self.variable(name, at).is_some_and(|it| it.scope.start == *start)
                && loops.iter().all(|head| head.counter() != Some(name))
        };
        let length = |name: Node| match self.variable(name.text(), at)? {
            _ if self.is_python() => Some(format!("len({})", name.text())),
            it => it.sort.starts_with("vector").then(|| format!("{}.size()", it.name)),
        };
        let variable = self.seen.sizes.iter().find(holds_n).map(|it| it.1.clone());
        let patterns = self.seen.patterns.keys().map(|&it| self.node(it));
        variable.or_else(|| patterns.filter(|it| it.means_the_same_at(at)).find_map(length))
    }
}

impl<'a> Node<'a> {
    pub fn variable(self) -> Option<&'a Variable> {
        self.code.variable(self.text(), self.start())
    }

    pub fn stands_for_n(self) -> bool {
        self.code.size_at(self.start()).is_some_and(|size| size == self.text())
    }

    /// It is empty for all but the name of a variable whose sort is known.
    pub fn sort(self) -> &'a str {
        self.variable().map_or("", |it| &it.sort)
    }

    /// For a `for` loop, this is the variable that it counts with.
    pub fn counter(self) -> Option<&'a str> {
        let head = self.text().split_once(if self.code.is_python() { ' ' } else { '(' })?.1;
        let first = head.split(['=', ',', ';', ':']).next()?.split(" in ").next()?;
        let is_counted = self.is(&["for_statement", "for_in_clause"]);
        first.split_whitespace().next_back().filter(|_| is_counted)
    }

    /// The loops around it whose counters it names, the outermost first.
    pub fn nest(self) -> impl Iterator<Item = Self> {
        let counts =
            move |it: &Self| self.names().iter().any(|name| Some(name.text()) == it.counter());
        self.loops().into_iter().rev().filter(counts)
    }

    /// How many subscripts lead from it to one cell or number.
    pub fn rank(self) -> usize {
        let code = self.code;
        match (self.subscript(), self.field("field")) {
            (Some((array, _)), _) => array.rank().saturating_sub(1),
            _ if self.is(&["parenthesized_expression"]) => {
                match self.without_brackets().parts()[..] {
                    [star, pointer] if star.kind() == "*" => pointer.rank().saturating_sub(1),
                    _ => 0,
                }
            }
            (_, Some(field)) => {
                code.variables.iter().find(|it| it.name == field.text()).map_or(0, |it| it.rank)
            }
            _ => self.variable().map_or(0, |it| it.rank),
        }
    }

    /// If it names a pattern, or a struct with one in it, this is the text that takes the two subscripts.
    pub fn cells(self) -> Option<String> {
        if self.rank() == 2 || self.code.is_python() {
            return Some(self.text().into());
        }
        let sort = &self.variable()?.sort;
        let (name, access) = sort.strip_suffix("[]").map_or((&**sort, "."), |name| (name, "->"));
        let structs = self.code.all(&["struct_specifier", "class_specifier"]);
        let name_of = |it: Node<'a>| it.field("name").or(it.parent()?.field("declarator"));
        let mut named =
            structs.into_iter().filter(|it| name_of(*it).is_some_and(|it| it.text() == name));
        let body = named.find_map(|it| it.field("body"))?;
        let is_public = body.is_under(&["struct_specifier"])
            || !body.text().contains("private") && body.text().contains("public");
        let field =
            self.code.variables.iter().find(|it| it.rank == 2 && it.scope.end == body.end())?;
        is_public.then(|| format!("{}{access}{}", self.text(), field.name))
    }

    /// Whether each name in it would mean the same at another place: that variable, or a namesake of its sort.
    pub fn means_the_same_at(self, at: usize) -> bool {
        let code = self.code;
        self.names().into_iter().all(|name| match name.variable() {
            Some(own) if own.scope.start >= self.start() && name != self && !code.is_python() => {
                true
            }
            Some(own) => code.variable(name.text(), at).is_some_and(|it| it.sort == own.sort),
            None => code.function(name.text()).is_none_or(|it| it.known_from <= at),
        })
    }
}
