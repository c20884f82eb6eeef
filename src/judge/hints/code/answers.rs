//! Where a program reads its input, where it gives each answer, and which test leads there.

use std::ops::Range;

use super::{Code, node::Node};

const READERS: &str =
    "fgetc fgets fscanf get getc getchar getline gets input read readline readlines scanf";
const PRINTERS: [&str; 7] = ["fprintf", "fputs", "print", "printf", "putchar", "puts", "write"];

/// A number from 1 to 7 that is printed, returned, stored or passed on.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub node: Node<'a>,
    pub digit: u8,
}

/// One `if`, `else if`, `elif` or `switch`, without what follows it.
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    pub node: Node<'a>,
    pub condition: Node<'a>,
    pub body: Node<'a>,
}

impl Code {
    pub fn sites<'a>(&'a self) -> Vec<Site<'a>> {
        let site = |node: Node<'a>| {
            let digit = node.digit()?;
            // A name from an `enum` may have that of its class before it.
            let node = node.ancestors().find(|it| !it.is_under(&["qualified_identifier"]))?;
            node.is_handed_on().then_some(Site { node, digit })
        };
        let sites = Vec::from_iter(self.nodes().into_iter().filter_map(site));
        // A 1 with no larger number near it only means "yes".
        let is_an_answer = |site: &&Site| {
            sites.iter().any(|it| it.digit > 1 && it.node.function() == site.node.function())
        };
        sites.iter().filter(is_an_answer).copied().collect()
    }

    pub fn branches(&self) -> Vec<Branch<'_>> {
        self.nodes().into_iter().filter_map(Branch::of).collect()
    }

    /// Each branch that gives an answer, with the site of that answer.
    pub fn tests(&self) -> Vec<(Branch<'_>, Site<'_>)> {
        let mut tests: Vec<(Branch, Site)> = Vec::new();
        for site in self.sites() {
            let is_new = |it: &Branch| tests.iter().all(|(known, _)| known.node != it.node);
            let branch = site.node.ancestors().find_map(Branch::of).filter(is_new);
            tests.extend(branch.filter(|it| it.body.holds(site.node)).map(|it| (it, site)));
        }
        tests
    }
}

impl<'a> Node<'a> {
    /// The answer that a number, a string or a constant spells.
    fn digit(self) -> Option<u8> {
        let text = if self.is(&["identifier"]) {
            let constant = self.variable().filter(|it| it.is_constant);
            constant?.initial.as_deref()?
        } else if self.is(&Self::NUMBERS) || self.is(&Self::STRINGS) {
            self.text().trim_matches(['"', '\'']).trim_end_matches("\\n")
        } else {
            return None;
        };
        text.parse().ok().filter(|digit| (1..=7).contains(digit))
    }

    fn is_handed_on(self) -> bool {
        let Some(parent) = self.parent().filter(|_| !self.is_in_a_loops_head()) else {
            return false;
        };
        match parent.kind() {
            "parenthesized_expression" | "conditional_expression" => parent.is_handed_on(),
            "binary_expression" => parent.operator() == "<<" && self.is_field("right"),
            "binary_operator" => !self.is(&Self::NUMBERS) && parent.is_handed_on(),
            "argument_list" => parent.parent().is_some_and(|call| {
                call.is_under(&["expression_statement"])
                    || PRINTERS.contains(&call.callee())
                    || ["str", "min"].contains(&call.callee()) && call.is_handed_on()
            }),
            "assignment_expression" => parent.operator() == "=" && self.is_field("right"),
            "init_declarator" => {
                let name = parent.field("declarator").map_or("", Self::text);
                self.code.variable(name, self.start()).is_some_and(|it| !it.is_constant)
            }
            "assignment" | "return_statement" => true,
            _ => false,
        }
    }

    /// Whether it reads input, by itself or through a function of the pupil's.
    pub fn reads(self) -> bool {
        self.descendants().into_iter().any(|node| {
            let is_a_shift = node.field("right").is_some_and(|it| it.is(&Self::NUMBERS));
            let name = node.callee();
            node.operator() == ">>" && !is_a_shift
                || READERS.split(' ').any(|it| it == name) && !node.is_an_own_call()
                || self.code.readers.iter().any(|it| it == name)
        })
    }

    pub fn prints(self) -> bool {
        self.descendants().iter().any(|it| it.operator() == "<<" || PRINTERS.contains(&it.callee()))
    }
}

impl Site<'_> {
    /// Its text, for another answer.
    pub fn spelling(self, digit: u8) -> String {
        match self.node.kind().ends_with("identifier") {
            true => digit.to_string(),
            false => self.node.text().replace(&self.digit.to_string(), &digit.to_string()),
        }
    }
}

impl<'a> Branch<'a> {
    fn of(node: Node<'a>) -> Option<Self> {
        let is_one = node.is(&["if_statement", "elif_clause", "switch_statement"]);
        let condition = is_one.then(|| node.field("condition"))??;
        let condition = if node.code.is_python() { condition } else { condition.field("value")? };
        Some(Self { node, condition, body: node.field("consequence").or(node.field("body"))? })
    }

    /// From its `if` to the end of its body. The `el` of an `elif` is left out, so that one branch's
    /// text can take the place of any other's.
    pub fn range(self) -> Range<usize> {
        let start = self.node.start() + if self.node.is(&["elif_clause"]) { "el".len() } else { 0 };
        start..self.body.end()
    }

    pub fn text(self) -> &'a str {
        &self.node.code.text[self.range()]
    }

    /// All the branches of its `if` statement, in order.
    pub fn chain(self) -> Vec<Self> {
        let follows = |it: &Node| it.is_field("alternative") || it.is_under(&["else_clause"]);
        let first = self.node.ancestors().find(|it| !follows(it)).unwrap_or(self.node);
        // Python's branches are all children of the first. In C, each is the child of the one before.
        let mut chain = Vec::from_iter(Self::of(first));
        let elifs = first.children().into_iter().filter(|it| it.is(&["elif_clause"]));
        chain.extend(elifs.filter_map(Self::of));
        let after = |branch: &Self| Self::of(branch.node.field("alternative")?.children().pop()?);
        while let Some(next) = chain.last().and_then(after) {
            chain.push(next);
        }
        chain
    }
}
