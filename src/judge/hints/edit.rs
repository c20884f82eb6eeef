//! One change to a program: as it is written into the pupil's text, and as a trial switches it on.

use std::ops::Range;

use super::{Code, Kind, Node, Splice, code::Branch, spliced};

/// It makes up for about ten kinds that would suit a fault better.
const EVIDENT: i32 = -30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
    Instead,
}

/// C and C++ are built once for all edits. Each is then code that runs beside a node, or in its place.
#[derive(Clone)]
pub struct Switch {
    pub node: Range<usize>,
    pub side: Side,
    pub text: String,
}

#[derive(Clone)]
pub struct Edit {
    pub kind: Kind,
    /// The lines that the pupil is pointed to.
    pub lines: Vec<usize>,
    /// What this edit costs beyond its kind, for being a stranger thing to write.
    pub oddness: i32,
    pub splices: Vec<Splice>,
    pub switches: Vec<Switch>,
    /// In C and C++, a declaration's own text cannot be switched.
    pub can_be_switched: bool,
    /// The new variable that it needs, which a trial declares itself.
    pub flag: Option<String>,
}

impl Edit {
    /// It has yet to be given its changes and its lines.
    pub fn nowhere(kind: Kind) -> Self {
        let (lines, splices, switches) = Default::default();
        Self { kind, lines, oddness: 0, splices, switches, can_be_switched: true, flag: None }
    }

    pub fn new(kind: Kind, blamed: Node) -> Self {
        Self::nowhere(kind).blame(blamed)
    }

    /// An edit that does no more than replace one node.
    pub fn of(kind: Kind, node: Node, text: impl Into<String>) -> Self {
        Self::new(kind, node).replace(node, text)
    }

    pub fn odd(self, more: i32) -> Self {
        Self { oddness: self.oddness + more, ..self }
    }

    /// The text itself may show a slip, as a variable that is never used does. Its edit then comes before others.
    pub fn evident(self, is_so: bool) -> Self {
        self.odd(if is_so { EVIDENT } else { 0 })
    }

    /// Both as one edit. It keeps its own lines, if it has any.
    pub fn and(mut self, other: Self) -> Self {
        self.lines = if self.lines.is_empty() { other.lines } else { self.lines };
        self.splices.extend(other.splices);
        self.switches.extend(other.switches);
        self.can_be_switched &= other.can_be_switched;
        self.odd(other.oddness)
    }

    /// Whether it changes something in a node, or adds to one of its ends.
    pub fn touches(&self, node: Node) -> bool {
        self.splices.iter().any(|(it, _)| node.start() <= it.start && it.end <= node.end())
    }

    pub fn cuts_into(&self, node: Node) -> bool {
        let is_inside = |it: &Range<usize>| node.start() < it.end && it.start < node.end();
        self.touches(node) && self.splices.iter().any(|it| is_inside(&it.0))
    }

    /// Whether it is on one of these lines, or moves an end of a loop around one.
    pub fn bears_on(&self, code: &Code, lines: &[usize]) -> bool {
        let head = code.root().around(&self.splices[0].0).statement();
        let head = head.filter(|_| self.kind == Kind::Bound);
        let around = head.map_or(0..=0, |it| it.line()..=code.line_at(it.end()));
        lines.iter().any(|it| self.lines.contains(it) || around.contains(it))
    }

    pub fn blame(mut self, node: Node) -> Self {
        self.lines.push(node.line());
        self
    }

    pub fn replace(self, node: Node, text: impl Into<String>) -> Self {
        self.splice(node, node.range(), text.into())
    }

    /// `near` is any node of the same program.
    pub fn splice(mut self, near: Node, bytes: Range<usize>, text: String) -> Self {
        self.splices.push((bytes.clone(), text));
        let Some(slot) = near.code.root().around(&bytes).ancestors().find(|it| is_slot(*it)) else {
            return Self { can_be_switched: false, ..self };
        };
        self.can_be_switched &= !slot.is(&["declaration"]) && !slot.has_a_label();
        // An earlier splice of this edit may lie in the same slot.
        let inside =
            self.splices.iter().filter(|(it, _)| slot.start() <= it.start && it.end <= slot.end());
        let text = spliced(&near.code.text, slot.range(), inside).unwrap_or_default();
        self.switches.retain(|it| it.node != slot.range() || it.side != Side::Instead);
        self.switch(slot, Side::Instead, text)
    }

    pub fn switch(mut self, node: Node, side: Side, text: String) -> Self {
        self.switches.push(Switch { node: node.range(), side, text });
        self
    }

    /// Puts statements in the place of one. `lines` have no indent of their own.
    pub fn rewrite(self, statement: Node, lines: &str) -> Self {
        let is_bare =
            !statement.parent().is_some_and(Node::is_block) && lines.matches(';').count() > 1;
        let text = statement.indented(lines);
        self.replace(statement, if is_bare { format!("{{ {text} }}") } else { text })
    }

    /// Adds statements beside one. `lines` have no indent of their own.
    pub fn insert(mut self, side: Side, statement: Node, lines: &str) -> Self {
        let (code, is_before) = (statement.code, side == Side::Before);
        let (new, old) = (statement.indented(lines), statement.text());
        let line_break = format!("{}{}", code.line_end(), statement.indent());
        let is_comment = |rest: &str| rest.starts_with(if code.is_python() { "#" } else { "//" });
        let ends_its_line =
            statement.rest_of_line().is_empty() || is_comment(statement.rest_of_line());
        let (start, end, line_end) =
            (statement.start(), statement.end(), code.lines_around(statement.range()).end);
        let is_bare = !statement.parent().is_some_and(Node::is_block);
        let gap = if code.is_python() { "; " } else { " " };
        self.splices.push(match is_before {
            true if is_bare => (start..end, format!("{{ {new} {old} }}")),
            false if is_bare => (start..end, format!("{{ {old} {new} }}")),
            true if statement.starts_its_line() => {
                let line_start = start - statement.indent().len();
                (line_start..line_start, format!("{}{new}{}", statement.indent(), code.line_end()))
            }
            true => (start..start, new + gap),
            false if ends_its_line && (statement.starts_its_line() || !code.is_python()) => {
                (line_end..line_end, line_break + &new)
            }
            false => (end..end, format!("{gap}{new}")),
        });
        self.switch(statement, side, lines.into())
    }

    pub fn remove(mut self, statement: Node) -> Self {
        let code = statement.code;
        let lines = code.lines_around(statement.range());
        let is_last_one = statement.siblings().len() == 1;
        self.splices.push(if is_last_one && code.is_python() {
            (statement.range(), "pass".into())
        } else if !statement.parent().is_some_and(Node::is_block) {
            (statement.range(), "{}".into())
        } else if code.is_python() && statement.starts_its_line() && statement.later().is_empty() {
            // Its block ends with it, and something may be added after that.
            (lines.start.saturating_sub(code.line_end().len())..lines.end, String::new())
        } else if statement.starts_its_line() && statement.rest_of_line().is_empty() {
            (lines.start..code.text.len().min(lines.end + code.line_end().len()), String::new())
        } else {
            let rest = code.text[statement.end()..].trim_start_matches([' ', ';']);
            (statement.start()..code.text.len() - rest.len(), String::new())
        });
        self.can_be_switched &= !statement.is(&["declaration"]);
        self.switch(statement, Side::Instead, String::new())
    }

    pub fn remove_branch(self, branch: Branch) -> Self {
        let (chain, node) = (branch.chain(), branch.node);
        let position = chain.iter().position(|it| it.node == node).unwrap_or(0);
        if position > 0 {
            let start = chain[position - 1].body.end();
            return self.splice(node, start..branch.body.end(), String::new());
        }
        let otherwise = node.field("alternative").and_then(|it| it.children().pop());
        match (chain.get(1), otherwise.filter(|it| !it.steps().is_empty())) {
            (Some(next), _) => self.splice(node, node.start()..next.range().start, String::new()),
            (None, Some(otherwise)) if node.code.is_python() => {
                self.replace(node, node.indented(&otherwise.dedented(otherwise.text())))
            }
            (None, Some(otherwise)) => {
                self.splice(node, node.start()..otherwise.start(), String::new())
            }
            (None, None) => self.remove(node),
        }
    }

    /// Whether the two could not both be made, or not both be switched on.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let hides = |a: &Switch, b: &Switch| {
            let is_beside = a.node == b.node && b.side != Side::Instead;
            a.side == Side::Instead
                && a.node.start <= b.node.start
                && b.node.end <= a.node.end
                && !is_beside
        };
        let overlap = |a: &Splice, b: &Splice| a.0.start < b.0.end && b.0.start < a.0.end;
        self.switches.iter().any(|a| other.switches.iter().any(|b| hides(a, b) || hides(b, a)))
            || self.splices.iter().any(|a| other.splices.iter().any(|b| overlap(a, b)))
    }
}

/// Whether other code can be chosen in its place while the program runs.
fn is_slot(node: Node) -> bool {
    let is_initial_value = node.is_field("value")
        && !node.is(&["initializer_list", "argument_list", "string_literal", "lambda_expression"])
        && node.is_under(&["init_declarator"])
        && node.function().is_some();
    let is_in_a_head = ["initializer", "condition", "update"].iter().any(|it| node.is_field(it))
        && node.is_under(&["for_statement", "do_statement"])
        && !node.is(&["declaration"]);
    node.is_statement() || is_initial_value || is_in_a_head || node.is_under(&["condition_clause"])
}
