//! One node of the tree. Where the two grammars name a thing differently, both names are here.

use std::{iter, ops::Range};

use tree_sitter::{Tree, TreeCursor};

use super::Code;

const MOST_DEPTH: u32 = 150;

/// What is kept of a node. The parser's own tree finds a parent only by a search from its root.
pub struct Entry {
    kind: String,
    /// Which of its parent's fields it is.
    field: Option<String>,
    is_named: bool,
    bytes: Range<usize>,
    line: usize,
    parent: Option<usize>,
    /// The entries from this one up to that index are its descendants.
    end: usize,
}

/// The nodes of a tree in the order of the text, without the comments. There are none if it is too deep.
pub fn entries(tree: &Tree) -> Option<Vec<Entry>> {
    fn add(cursor: &mut TreeCursor, parent: Option<usize>, entries: &mut Vec<Entry>) -> Option<()> {
        let (node, index) = (cursor.node(), entries.len());
        entries.push(Entry {
            kind: node.kind().into(),
            field: cursor.field_name().map(String::from),
            is_named: node.is_named(),
            bytes: node.byte_range(),
            line: node.start_position().row + 1,
            parent,
            end: 0,
        });
        let mut has_child = cursor.goto_first_child();
        while has_child {
            if cursor.node().kind() != "comment" {
                (cursor.depth() <= MOST_DEPTH).then(|| add(cursor, Some(index), entries))??;
            }
            has_child = cursor.goto_next_sibling();
            if !has_child {
                cursor.goto_parent();
            }
        }
        entries[index].end = entries.len();
        Some(())
    }
    let mut entries = Vec::new();
    add(&mut tree.walk(), None, &mut entries).map(|()| entries)
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub code: &'a Code,
    pub(super) index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    pub const CALLS: [&'static str; 2] = ["call_expression", "call"];
    pub const NUMBERS: [&'static str; 2] = ["number_literal", "integer"];
    pub const STRINGS: [&'static str; 3] = ["string_literal", "char_literal", "string"];
    pub const SUBSCRIPTS: [&'static str; 2] = ["subscript_expression", "subscript"];
    pub const JUMPS: [&'static str; 4] =
        ["return_statement", "break_statement", "continue_statement", "goto_statement"];
    pub const EITHER: [&'static str; 2] = ["||", "or"];
    pub const ASSIGNMENTS: [&'static str; 2] = ["assignment_expression", "assignment"];

    fn entry(self) -> &'a Entry {
        &self.code.entries[self.index]
    }

    pub fn id(self) -> usize {
        self.index
    }

    pub fn kind(self) -> &'a str {
        &self.entry().kind
    }

    pub fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    pub fn range(self) -> Range<usize> {
        self.entry().bytes.clone()
    }

    pub fn start(self) -> usize {
        self.entry().bytes.start
    }

    pub fn end(self) -> usize {
        self.entry().bytes.end
    }

    pub fn text(self) -> &'a str {
        &self.code.text[self.range()]
    }

    /// It counts from 1.
    pub fn line(self) -> usize {
        self.entry().line
    }

    pub fn holds(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.parts().into_iter().find(|part| part.is_field(name))
    }

    /// Whether it is its parent's field of this name.
    pub fn is_field(self, name: &str) -> bool {
        self.entry().field.as_deref() == Some(name)
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.code.node(self.entry().parent?))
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
        let (mut parts, mut next) = (Vec::new(), self.index + 1);
        while next < self.entry().end {
            parts.push(self.code.node(next));
            next = self.code.entries[next].end;
        }
        parts
    }

    pub fn children(self) -> Vec<Self> {
        self.parts().into_iter().filter(|part| part.entry().is_named).collect()
    }

    /// These start with the node itself, and follow the text.
    pub fn descendants(self) -> Vec<Self> {
        let all = (self.index..self.entry().end).map(|index| self.code.node(index));
        all.filter(|node| node.entry().is_named).collect()
    }

    pub fn all(self, kinds: &[&str]) -> Vec<Self> {
        self.descendants().into_iter().filter(|node| node.is(kinds)).collect()
    }

    pub fn names(self) -> Vec<Self> {
        self.all(&["identifier"])
    }

    /// What each assignment in it writes to.
    pub fn targets(self) -> Vec<Self> {
        self.all(&Self::ASSIGNMENTS).into_iter().filter_map(|it| it.field("left")).collect()
    }

    /// The smallest node within this one that holds these bytes.
    pub fn around(self, bytes: &Range<usize>) -> Self {
        let holds = |it: &Self| {
            it.start() <= bytes.start && bytes.end <= it.end() && bytes.start < it.end()
        };
        self.children().into_iter().find(holds).map_or(self, |child| child.around(bytes))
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
        self.is(&["compound_statement", "case_statement", "block", "module"])
    }

    pub fn is_loop(self) -> bool {
        self.is(&["for_statement", "for_range_loop", "while_statement", "do_statement"])
    }

    /// Whether it is one step of the running program. A block is none, nor is the head of a loop.
    pub fn is_statement(self) -> bool {
        let first_word = self.text().split(['(', ' ']).next().filter(|_| !self.code.is_python());
        let is_of_a_kind = match self.kind() {
            // The grammar takes the declaration `char (*a)[9];` for a call.
            "expression_statement" => !matches!(first_word, Some("char" | "int" | "bool")),
            "labeled_statement" | "init_statement" => false,
            kind => kind.ends_with("_statement") || self.is(&["declaration", "for_range_loop"]),
        };
        if !is_of_a_kind || self.is_block() {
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

    /// The name of the function that it lies in. An operator or a lambda gets one that no call has.
    pub fn function_name(self) -> &'a str {
        let head = self.function().and_then(|it| it.field("name").or(it.field("declarator")));
        let names = head.map(|it| it.all(&["identifier", "field_identifier"])).unwrap_or_default();
        names.first().map_or("?", |it| it.text())
    }

    /// The loops whose bodies hold it, the innermost first.
    pub fn loops(self) -> Vec<Self> {
        let is_around = |it: &Self| it.field("body").is_some_and(|body| body.holds(self));
        self.ancestors().filter(|it| it.is_loop()).filter(is_around).collect()
    }

    /// The loops of its function that it runs in, with those of comprehensions. The innermost comes first.
    pub fn heads(self) -> Vec<Self> {
        let mut heads = Vec::new();
        for outer in self.ancestors().skip(1).take_while(|it| Some(*it) != self.function()) {
            let clauses = outer.children().into_iter().rev();
            heads.extend(clauses.filter(|it| it.is(&["for_in_clause"]) && !it.holds(self)));
            heads.extend(outer.is_loop().then_some(outer));
        }
        heads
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

    pub fn has_a_label(self) -> bool {
        !self.all(&["labeled_statement"]).is_empty()
    }

    /// Whether it calls a function of the pupil's.
    pub fn is_an_own_call(self) -> bool {
        self.code.function(self.callee()).is_some()
    }

    /// The first call in it of a function of the pupil's.
    pub fn own_call(self) -> Option<Self> {
        self.descendants().into_iter().find(|it| it.is_an_own_call())
    }

    /// Whether anything in it calls the function that another node lies in.
    pub fn calls(self, other: Self) -> bool {
        self.descendants().iter().any(|it| it.callee() == other.function_name())
    }

    /// Whether it has a branch that goes by something else than a cell.
    pub fn chooses(self) -> bool {
        let branches = self.all(&["switch_statement", "if_statement"]);
        let mut conditions = branches.iter().flat_map(|it| it.field("condition"));
        conditions.any(|it| it.all(&Self::SUBSCRIPTS).is_empty())
    }

    pub fn is_a_cell(self) -> bool {
        self.subscript().is_some_and(|(row, _)| row.subscript().is_some())
    }

    /// The statements that come before it in its block.
    pub fn earlier(self) -> Vec<Self> {
        self.siblings().into_iter().filter(|it| it.start() < self.start()).collect()
    }

    /// The statements that follow it in its block.
    pub fn later(self) -> Vec<Self> {
        self.siblings().into_iter().filter(|it| it.start() > self.start()).collect()
    }

    /// For a call of a method, this is what stands before the dot.
    pub fn object(self) -> Option<Self> {
        self.field("function").and_then(|it| it.field("argument").or(it.field("object")))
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
