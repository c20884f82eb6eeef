//! The text of a trial: one program that holds every edit, so that it is built only once.

use std::collections::BTreeSet;

use super::{Code, Edit, START_OF_C, START_OF_PYTHON, python_string};
use crate::judge::hints::{Node, Splice, edit::Side, spliced};

/// These count the turns of every loop, in the pupil's own macros too. They come after the last header.
const COUNTING: &str = "
#define for(...) for (__VA_ARGS__) if (!gridsym_turn()) {} else
#define while(...) while (gridsym_turn() && (__VA_ARGS__))
#define goto if (!gridsym_turn()) {} else goto
";

/// An expression can be switched under one of these.
const SLOTS: [&str; 4] = ["condition_clause", "init_declarator", "for_statement", "do_statement"];

/// Each line of an edit ends with this and its number, for when the compiler refuses one.
const OWNER: &str = " // edit ";

pub fn owner(text: &str, line: usize) -> Option<usize> {
    text.lines().nth(line.checked_sub(1)?)?.rsplit_once(OWNER)?.1.parse().ok()
}

/// `edits` keep their numbers, though some are left out.
pub fn write(code: &Code, edits: &[(usize, &Edit)]) -> String {
    if code.is_python() {
        let tuple =
            |(it, new): &Splice| format!("({}, {}, {}),", it.start, it.end, python_string(new));
        let entry = |(number, edit): &(usize, &Edit)| {
            format!("{number}: ({}),\n", String::from_iter(edit.splices.iter().map(tuple)))
        };
        let (text, table) = (python_string(&code.text), String::from_iter(edits.iter().map(entry)));
        return format!("{START_OF_PYTHON}run_edited({text}, {{\n{table}}})\n");
    }
    let flags = BTreeSet::from_iter(edits.iter().flat_map(|it| &it.1.flag));
    let flags = String::from_iter(flags.iter().map(|flag| format!("static int {flag};\n")));
    let has_a_header = |it: &Node| !it.all(&["preproc_include"]).is_empty();
    let last_header = code.root().children().into_iter().rfind(has_a_header);
    let counting = if last_header.is_none() { COUNTING } else { "" };
    format!("{START_OF_C}{flags}{counting}{}", switched(code.root(), edits, last_header))
}

fn switched(node: Node, edits: &[(usize, &Edit)], last_header: Option<Node>) -> String {
    let part = |it: Node| (it.range(), switched(it, edits, last_header));
    let parts = Vec::from_iter(node.children().into_iter().map(part));
    let text = spliced(&node.code.text, node.range(), &parts).unwrap_or_default();
    let at = |side, form: &str| switches(node, edits, side, form);
    let has_a_switch = edits.iter().flat_map(|it| &it.1.switches).any(|it| it.node == node.range());
    if node.is_statement() && has_a_switch {
        let [before, after] = [Side::Before, Side::After].map(|it| at(it, "if (ON) { CODE\n}"));
        let all = before + &at(Side::Instead, "if (ON) { CODE\n} else") + &text + &after;
        // Braces would end the scope of a declaration.
        if node.is(&["declaration"]) { all } else { format!("{{ {all} }}") }
    } else if node.is_under(&SLOTS) && has_a_switch {
        // Both sides of a choice must have one type.
        let is_switched_on = node.parent().is_some_and(|it| it.is_under(&["switch_statement"]));
        let cast = match node.is_field("update") || node.is_field("initializer") {
            _ if node.is_under(&["init_declarator"]) || is_switched_on => "",
            true => "(void)",
            false => "!!",
        };
        format!("({}{cast}({text}))", at(Side::Instead, &format!("ON ? {cast}(CODE\n) :")))
    } else if node.is_field("body") && node.is_under(&["function_definition"]) && node.calls(node) {
        // An edit may make a recursion endless, as it may a loop.
        format!("{{ gridsym_turn(); {text} }}")
    } else {
        text + if last_header == Some(node) { COUNTING } else { "" }
    }
}

/// Each edit's code for this place, on lines of its own and in the given form.
fn switches(node: Node, edits: &[(usize, &Edit)], side: Side, form: &str) -> String {
    let mut text = String::new();
    for &(number, edit) in edits {
        for switch in edit.switches.iter().filter(|it| it.node == node.range() && it.side == side) {
            let own = form.replace("ON", &format!("gridsym_on[{number}]"));
            for line in own.replace("CODE", &switch.text).lines() {
                text += &format!("\n{line}{OWNER}{number}");
            }
            text += "\n";
        }
    }
    text
}
