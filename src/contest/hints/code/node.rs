//! One node of the tree. Where the two grammars name a thing differently, both names are here.

use std::{iter, ops::Range};

use super::Code;

const BLOCKS: [&str; 4] = ["compound_statement", "case_statement", "block", "module"];
const LOOPS: [&str; 4] = ["for_statement", "for_range_loop", "while_statement", "do_statement"];

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub code: &'a Code,
    raw: tree_sitter::Node<'a>,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<'a> Node<'a> {
    pub const CALLS: [&'static str; 2] = ["call_expression", "call"];
    pub const NUMBERS: [&'static str; 2] = ["number_literal", "integer"];
    pub const STRINGS: [&'static str; 3] = ["string_literal", "char_literal", "string"];
    pub const SUBSCRIPTS: [&'static str; 2] = ["subscript_expression", "subscript"];
    pub const ASSIGNMENTS: [&'static str; 2] = ["assignment_expression", "assignment"];

    pub(super) fn new(code: &'a Code, raw: tree_sitter::Node<'a>) -> Self {
        Self { code, raw }
    }

    pub fn kind(self) -> &'a str {
        self.raw.kind()
    }

    pub fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    pub fn range(self) -> Range<usize> {
        self.raw.byte_range()
    }

    pub fn start(self) -> usize {
        self.raw.start_byte()
    }

    pub fn end(self) -> usize {
        self.raw.end_byte()
    }

    pub fn text(self) -> &'a str {
        &self.code.text[self.range()]
    }

    /// It counts from 1.
    pub fn line(self) -> usize {
        self.raw.start_position().row + 1
    }

    pub fn holds(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        Some(Self::new(self.code, self.raw.child_by_field_name(name)?))
    }

    /// Whether it is its parent's field of this name.
    pub fn is_field(self, name: &str) -> bool {
        self.parent().and_then(|parent| parent.field(name)) == Some(self)
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self::new(self.code, self.raw.parent()?))
    }

    pub fn is_under(self, kinds: &[&str]) -> bool {
        self.parent().is_some_and(|parent| parent.is(kinds))
    }

    /// These start with the node itself.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// Its children with the keywords and the symbols among them, but not the comments.
    pub fn parts(self) -> Vec<Self> {
        let mut cursor = self.raw.walk();
        let parts = self.raw.children(&mut cursor).filter(|raw| raw.kind() != "comment");
        parts.map(|raw| Self::new(self.code, raw)).collect()
    }

    pub fn children(self) -> Vec<Self> {
        self.parts().into_iter().filter(|part| part.raw.is_named()).collect()
    }

    /// These start with the node itself, and follow the text.
    pub fn descendants(self) -> Vec<Self> {
        let (mut found, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            found.push(node);
            waiting.extend(node.children().into_iter().rev());
        }
        found
    }

    pub fn all(self, kinds: &[&str]) -> Vec<Self> {
        self.descendants().into_iter().filter(|node| node.is(kinds)).collect()
    }

    /// The smallest node within this one that holds these bytes.
    pub fn around(self, bytes: &Range<usize>) -> Self {
        let raw = self.raw.named_descendant_for_byte_range(bytes.start, bytes.end);
        raw.map_or(self, |raw| Self::new(self.code, raw))
    }

    pub fn without_brackets(self) -> Self {
        match self.children()[..] {
            [inner] if self.is(&["parenthesized_expression", "condition_clause"]) => {
                inner.without_brackets()
            }
            _ => self,
        }
    }

    pub fn is_block(self) -> bool {
        self.is(&BLOCKS)
    }

    pub fn is_loop(self) -> bool {
        self.is(&LOOPS)
    }

    /// Whether it is one step of the running program. A block is none, nor is the head of a loop.
    pub fn is_statement(self) -> bool {
        let is_of_a_kind =
            self.kind().ends_with("_statement") || self.is(&["declaration", "for_range_loop"]);
        if !is_of_a_kind || self.is_block() || self.is(&["labeled_statement", "init_statement"]) {
            return false;
        }
        // The grammar may have made up an ending for what it could not read.
        self.code.is_python()
            || self.text().ends_with([';', '}'])
                && !self.is_field("initializer")
                && !self.is_under(&["ERROR", "condition_clause", "init_statement"])
                && self.ancestors().any(|it| it.is(&["compound_statement"]))
    }

    /// The statement that it is, or is a part of.
    pub fn statement(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_statement())
    }

    /// The statements of its block, itself among them. A body without braces is alone.
    pub fn siblings(self) -> Vec<Self> {
        match self.parent() {
            Some(block) if block.is_block() => block.steps(),
            _ => vec![self],
        }
    }

    /// The statements of a body, with braces or without.
    pub fn steps(self) -> Vec<Self> {
        let inside = if self.is_block() { self.children() } else { vec![self] };
        inside.into_iter().filter(|node| node.is_statement()).collect()
    }

    pub fn function(self) -> Option<Self> {
        self.ancestors().find(|node| node.is(&["function_definition", "lambda_expression"]))
    }

    /// The loops whose bodies hold it, the innermost first.
    pub fn loops(self) -> Vec<Self> {
        let is_around = |it: &Self| it.field("body").is_some_and(|body| body.holds(self));
        self.ancestors().filter(|it| it.is_loop()).filter(is_around).collect()
    }

    /// Whether it helps to say how often a loop runs.
    pub fn is_in_a_loops_head(self) -> bool {
        let head = self.ancestors().find(|it| it.is_statement() || it.is(&["for_in_clause"]));
        head.is_some_and(|it| it.is_loop() || it.is(&["for_in_clause"]))
    }

    /// For `a[i]` these are `a` and `i`.
    pub fn subscript(self) -> Option<(Self, Self)> {
        match self.children()[..] {
            [array, index] if self.is(&["subscript"]) => Some((array, index)),
            [array, list] if self.is(&["subscript_expression"]) => {
                Some((array, *list.children().first()?))
            }
            _ => None,
        }
    }

    pub fn arguments(self) -> Vec<Self> {
        self.field("arguments").map_or_else(Vec::new, Self::children)
    }

    /// For a call, this is the last word of what is called: `get` for `cin.get()`.
    pub fn callee(self) -> &'a str {
        let called = self.field("function").map_or("", Self::text);
        called.rsplit(['.', ':', '>']).next().unwrap_or(called)
    }

    pub fn operator(self) -> &'a str {
        self.field("operator").map_or("", Self::text)
    }

    /// The parts of a condition that must all hold.
    pub fn conjuncts(self) -> Vec<Self> {
        self.operands(&["&&", "and"])
    }

    /// A loop's text up to its body. It may be a macro's, which the tree does not show.
    pub fn head(self) -> &'a str {
        &self.code.text[self.start()..self.field("body").map_or(self.end(), Self::start)]
    }

    /// The operands of a run of one of these operators: `a`, `b` and `c` for `a || b || c`.
    pub fn operands(self, operators: &[&str]) -> Vec<Self> {
        let inner = self.without_brackets();
        match (inner.field("left"), inner.field("right")) {
            (Some(left), Some(right)) if operators.contains(&inner.operator()) => {
                [left.operands(operators), right.operands(operators)].concat()
            }
            _ => vec![inner],
        }
    }
}
