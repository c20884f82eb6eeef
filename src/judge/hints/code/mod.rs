//! A pupil's program as a tree, and what can be read off it.

mod answers;
mod declarations;
mod layout;
mod macros;
mod node;
mod variables;

use tree_sitter::Parser;

pub use answers::{Branch, Site};
use layout::Style;
use macros::Expanded;
pub use node::Node;
pub use variables::{Function, Seen, Variable};

use crate::contest::{Syntax, tokens};

/// No solution to this problem is longer or wider. The search would be slow on one that is.
const MOST_BYTES: usize = 50_000;
const MOST_NODES: usize = 8_000;
const MOST_CHILDREN: usize = 200;
const MOST_STATEMENTS: usize = 400;
const MOST_VARIABLES: usize = 300;

pub struct Code {
    pub syntax: Syntax,
    /// This has the pupil's macros written out. Every line is in its place.
    pub text: String,
    pub expanded: Expanded,
    entries: Vec<node::Entry>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub style: Style,
    pub seen: Seen,
    /// The names of the pupil's functions that read input.
    readers: Vec<String>,
}

impl Code {
    /// C is read with the grammar of C++, which takes all that pupils write in it.
    pub fn parse(syntax: Syntax, source: &str) -> Option<Self> {
        let expanded = (source.len() <= MOST_BYTES).then(|| Expanded::of(syntax, source))??;
        let text = expanded.text.clone();
        let (grammar, plain) = match syntax {
            Syntax::C | Syntax::Cpp => (tree_sitter_cpp::LANGUAGE, as_plain_cpp(syntax, &text)),
            Syntax::Python => (tree_sitter_python::LANGUAGE, text.clone()),
            Syntax::Pascal | Syntax::Rust | Syntax::Java => return None,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        let entries =
            node::entries(&parser.parse(plain, None)?).filter(|it| it.len() <= MOST_NODES)?;
        let (variables, functions, style, seen, readers) = Default::default();
        let mut code =
            Self { syntax, text, expanded, entries, variables, functions, style, seen, readers };
        let is_wide = |node: &Node| node.children().len() > MOST_CHILDREN;
        if code.statements().len() > MOST_STATEMENTS || code.nodes().iter().any(is_wide) {
            return None;
        }
        // These are read off the tree, and so come after it.
        code.variables = declarations::variables(&code);
        code.functions = declarations::functions(&code);
        code.style = Style::of(&code);
        // A function may read through another, and that through a third.
        for _ in 0..3 {
            let readers = code.all(&["function_definition"]).into_iter().filter(|it| it.reads());
            code.readers = readers.map(|it| it.function_name().into()).collect();
        }
        (code.variables.len() <= MOST_VARIABLES).then_some(code)
    }

    pub fn is_python(&self) -> bool {
        self.syntax == Syntax::Python
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    /// A watched program has written this number, and so may have written any.
    pub fn node(&self, id: usize) -> Node<'_> {
        Node { code: self, index: id.min(self.entries.len() - 1) }
    }

    pub fn nodes(&self) -> Vec<Node<'_>> {
        self.root().descendants()
    }

    /// Every node of one of these kinds, in the order of the text.
    pub fn all(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        self.root().all(kinds)
    }

    pub fn statements(&self) -> Vec<Node<'_>> {
        self.root().descendants().into_iter().filter(|node| node.is_statement()).collect()
    }
}

/// A text of the same length that the grammar can read. It fails on the star in `new char*[n]`, on `__typeof`, and on a
/// variable of C's that is called `new`.
fn as_plain_cpp(syntax: Syntax, text: &str) -> String {
    let mut plain = text.replace("*[", " [").replace("* [", "  [").replace("__typeof", "decltype");
    for token in tokens::cut(syntax, text).into_iter().filter(|_| syntax == Syntax::C) {
        if ["new", "delete", "class", "template", "this", "try"].contains(&token.text) {
            plain.replace_range(token.bytes(), &token.text.to_uppercase());
        }
    }
    plain
}
