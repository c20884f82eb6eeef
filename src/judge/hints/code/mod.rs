//! A pupil's program as a tree, and what can be read off it.

mod answers;
mod declarations;
mod layout;
mod node;
mod variables;

use tree_sitter::Parser;

pub use answers::{Branch, Site};
use layout::Style;
pub use node::Node;
pub use variables::{Function, Variable};

use crate::contest::syntax::Syntax;

/// No solution to this problem is longer or wider. The search would be slow on one that is.
const MOST_BYTES: usize = 50_000;
const MOST_NODES: usize = 8_000;
const MOST_CHILDREN: usize = 200;
const MOST_STATEMENTS: usize = 400;

pub struct Code {
    pub syntax: Syntax,
    pub text: String,
    entries: Vec<node::Entry>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub style: Style,
    /// The names in the heads of loops, other than their counters, the commonest first.
    bounds: Vec<String>,
    /// The names of the pupil's functions that read input.
    readers: Vec<String>,
}

impl Code {
    /// C is read with the grammar of C++, which takes all that pupils write in it.
    pub fn parse(syntax: Syntax, text: String) -> Option<Self> {
        let (grammar, plain) = match syntax {
            _ if text.len() > MOST_BYTES => return None,
            Syntax::C | Syntax::Cpp => (tree_sitter_cpp::LANGUAGE, for_the_grammar(&text)),
            Syntax::Python => (tree_sitter_python::LANGUAGE, text.clone()),
            Syntax::Pascal | Syntax::Rust | Syntax::Java => return None,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        let entries =
            node::entries(&parser.parse(plain, None)?).filter(|it| it.len() <= MOST_NODES)?;
        let mut code = Self {
            syntax,
            text,
            entries,
            variables: Vec::new(),
            functions: Vec::new(),
            style: Style::default(),
            bounds: Vec::new(),
            readers: Vec::new(),
        };
        let is_wide = |node: &Node| node.children().len() > MOST_CHILDREN;
        if code.statements().len() > MOST_STATEMENTS
            || code.root().descendants().iter().any(is_wide)
        {
            return None;
        }
        // These are read off the tree, and so come after it.
        code.variables = declarations::variables(&code);
        code.functions = declarations::functions(&code);
        code.bounds = variables::bounds(&code);
        code.style = Style::of(&code);
        code.readers = answers::readers(&code);
        Some(code)
    }

    pub fn is_python(&self) -> bool {
        self.syntax == Syntax::Python
    }

    pub fn root(&self) -> Node<'_> {
        Node::new(self, 0)
    }

    /// Every node of one of these kinds, in the order of the text.
    pub fn all(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        self.root().all(kinds)
    }

    pub fn statements(&self) -> Vec<Node<'_>> {
        self.root().descendants().into_iter().filter(|node| node.is_statement()).collect()
    }
}

/// Hides two things that the grammar cannot read, with every other byte in its place: a macro that
/// stands for the head of a loop, as `rep(i, n)` does, and the star in `new char*[n]`.
fn for_the_grammar(text: &str) -> String {
    let mut plain = text.replace("*[", " [").replace("* [", "  [");
    for line in text.lines() {
        let definition =
            line.trim_start().strip_prefix("#define").and_then(|it| it.split_once('('));
        let Some((name, rest)) = definition else { continue };
        if !rest.split_once(')').is_some_and(|(_, body)| body.trim_start().starts_with("for")) {
            continue;
        }
        let is_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
        for (start, name) in text.match_indices(name.trim()) {
            let (before, after) = (&text[..start], &text[start + name.len()..]);
            let is_a_use = !before.ends_with(is_word)
                && !before.trim_end().ends_with("#define")
                && after.trim_start().starts_with('(');
            let mut open = 0;
            let closing = after.find(|symbol| {
                open += i32::from(symbol == '(') - i32::from(symbol == ')');
                symbol == ')' && open == 0
            });
            let len = closing.map_or(0, |at| name.len() + at + 1);
            if is_a_use && len >= "for(;;)".len() && !text[start..start + len].contains('\n') {
                plain.replace_range(start..start + len, &format!("{:len$}", "for(;;)"));
            }
        }
    }
    plain
}
