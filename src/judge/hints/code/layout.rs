//! How the pupil lays their code out, so that new text can look like theirs.

use std::{iter, ops::Range};

use super::{Code, node::Node};
use crate::contest::Syntax;

#[derive(Default)]
pub struct Style {
    /// One step of indentation.
    pub indent: String,
    /// Whether the pupil writes `i = 0`, and not `i=0`.
    is_spaced: bool,
    /// A subscript of theirs that counts from the other end, such as `n-i-1`.
    formula: Option<String>,
}

impl Style {
    pub fn of(code: &Code) -> Self {
        let indent = code.statements().into_iter().map(Node::indent).find(|it| !it.is_empty());
        let mut subscripts = code.all(&Node::SUBSCRIPTS).into_iter().filter_map(Node::subscript);
        let formula = subscripts.find(|(_, it)| it.text().contains('-') && !it.is(&["slice"]));
        Self {
            indent: indent.unwrap_or("    ").into(),
            is_spaced: 3 * code.text.matches("= ").count() > code.text.matches('=').count(),
            formula: formula.map(|(_, it)| it.text().into()),
        }
    }
}

impl Code {
    pub fn line_end(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// Each `·` becomes a space, or nothing for a pupil who writes none around operators. Python gets its `and` and `or`.
    pub fn styled(&self, template: &str) -> String {
        let python = || template.replace("·&&·", " and ").replace("·||·", " or ");
        let text = if self.is_python() { python() } else { template.into() };
        text.replace('·', if self.style.is_spaced { " " } else { "" })
    }

    pub fn listed(&self, nodes: &[Node]) -> String {
        Vec::from_iter(nodes.iter().map(|it| it.text())).join(&self.styled(",·"))
    }

    pub fn statement(&self, template: &str) -> String {
        self.styled(template) + if self.is_python() { "" } else { ";" }
    }

    pub fn only_if(&self, condition: &str, statement: &str) -> String {
        self.styled(&match self.is_python() {
            true => format!("if {condition}:\n{}{statement}", self.style.indent),
            false => format!("if·({condition}) {statement}"),
        })
    }

    /// An index as counted from the other end, in the way that the pupil writes that elsewhere.
    pub fn mirrored(&self, size: &str, index: &str, from_one: bool) -> String {
        let (sign, theirs) = (if from_one { '+' } else { '-' }, self.style.formula.as_deref());
        let text = match theirs.is_some_and(|it| it.ends_with('1')) {
            true => format!("{size}·-·{index}·{sign}·1"),
            false => format!("{size}·{sign}·1·-·{index}"),
        };
        let is_spaced = theirs.map_or(self.style.is_spaced, |it| it.contains(' '));
        text.replace('·', if is_spaced { " " } else { "" })
    }

    fn word(&self, [c, cpp, python]: [&'static str; 3]) -> &'static str {
        match self.syntax {
            Syntax::Python => python,
            Syntax::Cpp => cpp,
            _ => c,
        }
    }

    pub fn truth(&self, value: bool) -> &'static str {
        self.word(if value { ["1", "true", "True"] } else { ["0", "false", "False"] })
    }

    pub fn not(&self) -> &'static str {
        self.word(["!", "!", "not "])
    }

    /// What stands before the name of a new flag.
    pub fn flag_sort(&self) -> &'static str {
        self.word(["int ", "bool ", ""])
    }

    /// The first of `wish`, `wish2`, `wish3` and so on that is nowhere in the text.
    pub fn fresh_name(&self, wish: &str) -> String {
        let words = || self.text.split(|it: char| !it.is_alphanumeric() && it != '_');
        let mut names = iter::once(wish.into()).chain((2..).map(|it| format!("{wish}{it}")));
        names.find(|name| words().all(|word| word != name)).expect("the text has an end")
    }

    /// It counts from 1.
    pub fn line_at(&self, byte: usize) -> usize {
        self.text[..byte].matches('\n').count() + 1
    }

    /// The whole lines that these bytes touch, without the last line end.
    pub fn lines_around(&self, bytes: Range<usize>) -> Range<usize> {
        let start = self.text[..bytes.start].rfind('\n').map_or(0, |at| at + 1);
        let rest = self.text[bytes.end..].find(['\r', '\n']);
        start..rest.map_or(self.text.len(), |len| bytes.end + len)
    }
}

impl<'a> Node<'a> {
    /// The blanks that its first line starts with.
    pub fn indent(self) -> &'a str {
        let line = &self.code.text[self.code.lines_around(self.range())];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn starts_its_line(self) -> bool {
        self.code.lines_around(self.range()).start + self.indent().len() == self.start()
    }

    /// What follows it on its last line.
    pub fn rest_of_line(self) -> &'a str {
        self.code.text[self.end()..self.code.lines_around(self.range()).end].trim()
    }

    /// Text that starts where this node does, as lines without the node's own indent.
    pub fn dedented(self, text: &str) -> String {
        let lines = text.lines().map(|line| line.strip_prefix(self.indent()).unwrap_or(line));
        Vec::from_iter(lines).join("\n")
    }

    /// The reverse of [`Self::dedented`].
    pub fn indented(self, lines: &str) -> String {
        let mut text = String::new();
        for (index, line) in lines.lines().enumerate() {
            if index > 0 {
                text += self.code.line_end();
                text += if line.is_empty() { "" } else { self.indent() };
            }
            text += line;
        }
        text
    }
}
