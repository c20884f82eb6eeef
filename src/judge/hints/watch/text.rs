//! The pupil's text, with calls that watch it. Every line stays in its place.

use crate::judge::hints::{
    code::{Code, Node},
    trial::{self, python_string},
};

/// These are the library's ways to compare two rows, and whether each ends at a NUL.
const ORDERS: [(&str, u8); 3] = [("strcmp", 1), ("strncmp", 1), ("memcmp", 0)];

/// Nothing but statements and loops is watched on the `refused` lines.
pub fn write(code: &Code, refused: &[usize]) -> String {
    let text = Writer { refused }.node(code.root());
    if !code.is_python() {
        return format!("{}{}\n#line 1\n{text}", trial::START_OF_C, include_str!("watch.h"));
    }
    let mut lines = String::new();
    // Of the statements on a line, the first is written last, and so counts.
    for statement in code.statements().into_iter().rev() {
        let shown = shown(statement)
            .into_iter()
            .map(|(it, name)| format!("({}, {}),", it.id(), python_string(&name)));
        lines += &format!(
            "{}: ({}, ({})),",
            statement.line(),
            place(statement),
            String::from_iter(shown)
        );
    }
    let (start, watch) = (trial::START_OF_PYTHON, include_str!("watch.py"));
    format!("{start}{watch}\nrun_watched({}, {{{lines}}})\n", python_string(&text))
}

struct Writer<'a> {
    refused: &'a [usize],
}

impl Writer<'_> {
    fn node(&self, node: Node) -> String {
        let is_python = node.code.is_python();
        let compared =
            (!self.refused.contains(&node.line())).then(|| self.comparison(node)).flatten();
        let text = compared.unwrap_or_else(|| {
            let (mut text, mut done) = (String::new(), node.start());
            for child in node.children() {
                text += &node.code.text[done..child.start()];
                text += &self.node(child);
                done = child.end();
            }
            text + &node.code.text[done..node.end()]
        });
        match node.parent() {
            Some(parent) if is_python => in_python(node, parent, text),
            Some(parent) if is_run(node) => self.in_c(node, parent, text),
            _ => text,
        }
    }

    fn comparison(&self, node: Node) -> Option<String> {
        let (id, is_python) = (node.id(), node.code.is_python());
        let object =
            node.field("function").and_then(|it| it.field("argument").or(it.field("object")));
        let (operator, operands) = match node.parts()[..] {
            [a, sign, b] if node.is(&["binary_expression", "comparison_operator"]) => {
                (sign.kind(), vec![a, b])
            }
            _ if node.is(&Node::CALLS) && node.code.function(node.callee()).is_none() => {
                let is_a_method = ["compare", "index"].contains(&node.callee());
                (
                    node.callee(),
                    object.filter(|_| is_a_method).into_iter().chain(node.arguments()).collect(),
                )
            }
            _ => return None,
        };
        let is_known =
            ["==", "!=", "in", "not in", "index", "compare", "array_equal"].contains(&operator);
        let order = ORDERS.iter().find(|it| it.0 == operator);
        if !is_known && order.is_none()
            || operands.iter().take(2).any(|it| is_constant(*it))
            || !is_run(node)
        {
            return None;
        }
        let all =
            Vec::from_iter(operands.iter().map(|it| format!("({})", self.node(*it)))).join(", ");
        // Line ends between the operands must stay.
        let all = all.clone()
            + &"\n".repeat(node.text().matches('\n').count() - all.matches('\n').count());
        let place = place(node);
        Some(match (operator, order, operands.len()) {
            ("==", _, _) if is_python => format!("gridsym_equal({id}, {place}, True, {all})"),
            ("!=", _, _) if is_python => format!("gridsym_equal({id}, {place}, False, {all})"),
            ("array_equal", _, 2) => {
                format!("gridsym_equal({id}, {place}, True, *[it.tolist() for it in [{all}]])")
            }
            ("in", _, _) => format!("gridsym_holds({id}, {place}, {all})"),
            ("not in", _, _) => format!("(not gridsym_holds({id}, {place}, {all}))"),
            ("index", _, 2) if is_python => format!("gridsym_index({id}, {place}, {all})"),
            ("==", _, _) => format!("gridsym_equal({id}, {all})"),
            ("!=" | "compare", _, 2) if !is_python => format!("gridsym_unequal({id}, {all})"),
            (_, Some((_, ends)), 2) => format!("gridsym_order({id}, {ends}, {all}, -1)"),
            (_, Some((_, ends)), 3) => format!("gridsym_order({id}, {ends}, {all})"),
            _ => return None,
        })
    }

    fn in_c(&self, node: Node, parent: Node, text: String) -> String {
        let mut text = text;
        if node.is_statement() {
            let (id, around) = (node.id(), loops(node).first().copied().unwrap_or(0));
            let mut shown =
                if self.refused.contains(&node.line()) { Vec::new() } else { shown(node) };
            let step = |mark, shown: &[(Node, String)]| {
                let show = |(it, name): &(Node, String)| match it.rank() {
                    0 if *name == it.text() => format!("gridsym_integer({}, {name});", it.id()),
                    _ => format!("GRIDSYM_GRID({}, {name})", it.id()),
                };
                format!(
                    "if (gridsym_step('{mark}', {id})) {{ {} }}",
                    String::from_iter(shown.iter().map(show))
                )
            };
            let after = step('E', &shown);
            shown
                .retain(|(it, _)| it.means_the_same_at(node.start()) && !is_declared_by(*it, node));
            text = format!("gridsym_at({id}, {around}); {} {text} {after}", step('B', &shown));
            // Braces would end the scope of a declaration.
            if !node.is(&["declaration"]) {
                text = format!("{{ {text} }}");
            }
        }
        let again = format!(
            "gridsym_again({})",
            parent.ancestors().find(|it| it.is_loop()).map_or(0, Node::id)
        );
        let is_a_condition = node.is_field("condition") && parent.is(&["for_statement"])
            || node.is_field("value")
                && parent.is(&["condition_clause"])
                && parent.is_under(&["while_statement"]);
        if is_a_condition {
            format!("({again}, {text})")
        } else if node.is_field("body")
            && parent.is_loop()
            && (parent.is(&["do_statement"]) || parent.field("condition").is_none())
        {
            format!("{{ {again}; {text} }}")
        } else if node.is_field("body")
            && node.is_block()
            && parent.is(&["function_definition", "lambda_expression"])
        {
            format!("{{ GRIDSYM_ENTER {}", &text[1..])
        } else {
            text
        }
    }
}

fn in_python(node: Node, parent: Node, text: String) -> String {
    let id = parent.id();
    if node.is_field("right") && parent.is(&["for_statement", "for_in_clause"]) {
        format!("gridsym_each({id}, ({text}))")
    } else if node.is_field("condition") && parent.is(&["while_statement"]) {
        format!("gridsym_again({id}, {text})")
    } else if node.is_field("function") && parent.statement().is_some() {
        format!("gridsym_call({id}, {}, {text})", place(parent))
    } else {
        text
    }
}

/// Whether it runs with the program, and not as it is compiled.
fn is_run(node: Node) -> bool {
    let is_constant = |it: Node| it.children().iter().any(|part| part.text() == "constexpr");
    node.code.is_python()
        || node.function().is_some_and(|it| !is_constant(it))
            && !node.ancestors().any(|it| {
                it.is_field("condition")
                    && it.parent().is_some_and(|it| it.kind().starts_with("preproc"))
            })
}

/// No cell of one pattern is compared with the other's through a constant.
fn is_constant(node: Node) -> bool {
    let name = node.without_brackets();
    match node.code.variable(name.text(), name.start()) {
        Some(variable) => variable.is_constant && variable.initial.is_some(),
        None => {
            node.all(&["identifier", "this"]).is_empty()
                || name.text() == "EOF"
                || name.text().ends_with("npos")
        }
    }
}

/// The loops of its function that it runs in, the innermost first.
fn loops(node: Node) -> Vec<usize> {
    let mut loops = Vec::new();
    for outer in node
        .ancestors()
        .skip(1)
        .take_while(|it| !it.is(&["function_definition", "lambda_expression"]))
    {
        let clauses =
            outer.children().into_iter().filter(|it| it.is(&["for_in_clause"]) && !it.holds(node));
        loops.extend(clauses.chain(outer.is_loop().then_some(outer)).map(Node::id));
    }
    loops
}

fn place(node: Node) -> String {
    let own = node
        .ancestors()
        .find(|it| it.is_statement() || it.is(&["elif_clause"]))
        .map_or(0, Node::id);
    format!("({own}, ({}))", String::from_iter(loops(node).iter().map(|it| format!("{it},"))))
}

fn is_declared_by(name: Node, statement: Node) -> bool {
    let declared = |it: &Node| {
        name.code
            .variable(it.text(), it.end())
            .is_some_and(|it| it.scope.start >= statement.start())
    };
    name.all(&["identifier"]).iter().any(declared)
}

/// What a statement names that may hold a pattern or N, each with the text that gives its cells.
fn shown(statement: Node<'_>) -> Vec<(Node<'_>, String)> {
    let code = statement.code;
    let has_a_cell =
        statement.all(&Node::SUBSCRIPTS).iter().any(|it| it.is_under(&Node::SUBSCRIPTS));
    // Rows that have just been asked for may not be there yet.
    let allocates = ["new ", "alloc"].iter().any(|it| statement.text().contains(it));
    let is_plain = statement.is(&["expression_statement", "declaration", "return_statement"])
        && !(has_a_cell && !statement.loops().is_empty() || allocates && !code.is_python());
    let mut shown: Vec<(Node, String)> = Vec::new();
    let names =
        statement.all(&["identifier", "field_expression", "attribute", "subscript_expression"]);
    for name in names.into_iter().filter(|_| is_plain || statement.is_loop()) {
        let is_local =
            is_declared_by(name, statement) && !statement.is(&["declaration"]) && !code.is_python();
        let is_pure = name.all(&["call_expression", "call", "update_expression"]).is_empty();
        let is_own = name.function() == statement.function()
            && !name.is_field("attribute")
            && !name.is_field("function");
        let is_an_integer =
            code.variable(name.text(), name.end()).is_some_and(|it| it.sort == "int");
        let text =
            if code.is_python() || is_an_integer { Some(name.text().into()) } else { name.cells() };
        if let Some(text) = text
            .filter(|it| !is_local && is_pure && is_own && shown.iter().all(|known| known.1 != *it))
        {
            shown.push((name, text));
        }
    }
    shown
}
