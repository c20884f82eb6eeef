//! Reading the variables and the functions that a program declares.

use super::{Code, Function, Node, Variable};
use crate::contest::{Syntax, tokens};

/// What is declared within one of these is known no further, as in a block or a loop.
const OWNERS: [&str; 6] = [
    "function_definition",
    "parameter_declaration",
    "lambda_expression",
    "declaration",
    "field_declaration_list",
    "type_definition",
];

/// Aliases that each use the one before twice would make a type of any length.
const MOST_WORDS: usize = 40;

pub fn variables(code: &Code) -> Vec<Variable> {
    if code.is_python() {
        return python_variables(code);
    }
    let kinds = ["declaration", "parameter_declaration", "field_declaration", "for_range_loop"];
    let mut variables = Vec::from_iter(code.all(&kinds).into_iter().flat_map(declared));
    for definition in code.all(&["preproc_def", "enumerator"]) {
        let Some(name) = definition.field("name") else { continue };
        let (name, sort) = (name.text().into(), "constant".into());
        let scope = definition.end()..code.text.len();
        let value = definition.field("value").and_then(|it| it.text().split_whitespace().next());
        // A name in an `enum` that is given no value counts on from the one before it.
        let is_first = definition.parent().is_some_and(|it| it.children()[0] == definition);
        let last = variables.last().and_then(|it| it.initial.as_deref()?.parse::<u8>().ok());
        let next = if is_first { Some(0) } else { last.map(|it| u16::from(it) + 1) };
        let next = next.filter(|_| definition.is(&["enumerator"])).map(|it| it.to_string());
        let initial = value.map(String::from).or(next);
        variables.push(Variable { name, sort, rank: 0, scope, initial, is_constant: true });
    }
    variables
}

fn declared(declaration: Node) -> Vec<Variable> {
    let Some(written) = declaration.field("type") else { return Vec::new() };
    let base = plain_type(written);
    let inner_rank: usize =
        ["vector", "array", "string", "[", "*"].iter().map(|it| base.matches(it).count()).sum();
    let is_owner = |it: &Node| it.is_block() || it.is_loop() || it.is(&OWNERS);
    let is_own_scope = declaration.is(&["for_range_loop"]);
    let owner = declaration.ancestors().skip(usize::from(!is_own_scope)).find(is_owner);
    let scope_end = owner.map_or(declaration.code.text.len(), Node::end);
    let mut variables = Vec::new();
    for whole in declaration.children().into_iter().filter(|it| it.start() >= written.end()) {
        let (mut part, mut rank, mut row) = (whole, 0, "");
        while part.kind().ends_with("_declarator") {
            // In a function, `vector<string> a(n)` is a variable, though it looks like a function.
            if part.is(&["function_declarator"]) && declaration.function().is_none() {
                break;
            }
            if part.is(&["array_declarator", "pointer_declarator"]) {
                rank += 1;
                row = if rank == 1 { part.field("size").map_or("*", Node::text) } else { row };
            }
            let Some(inner) = part.field("declarator").or(part.children().pop()) else { break };
            part = inner;
        }
        if !part.is(&["identifier", "field_identifier"])
            || is_own_scope && !whole.is_field("declarator")
        {
            continue;
        }
        let is_constant =
            declaration.children().iter().any(|it| ["const", "constexpr"].contains(&it.text()));
        let value = whole.field("value").filter(|it| it.is(&["number_literal", "true", "false"]));
        variables.push(Variable {
            name: part.text().into(),
            sort: format!("{base}{}{}", "[]".repeat(rank), if rank > 1 { row } else { "" }),
            rank: rank + inner_rank,
            scope: part.start()..scope_end,
            initial: value.map(|it| it.text().into()),
            is_constant,
        });
    }
    variables
}

/// A type without its aliases and spaces. All the types of whole numbers are `int`.
fn plain_type(written: Node) -> String {
    let own_name = written.field("name").filter(|_| written.kind().ends_with("_specifier"));
    let words = |text| tokens::cut(Syntax::Cpp, text).into_iter().map(|it| it.text);
    let mut all = Vec::from_iter(words(own_name.unwrap_or(written).text()));
    let aliases = written.code.all(&["type_definition", "alias_declaration", "preproc_def"]);
    for alias in aliases.into_iter().rev() {
        let old =
            alias.field("type").or(alias.field("value")).filter(|it| it.field("body").is_none());
        let Some((old, new)) = old.zip(alias.field("name").or(alias.field("declarator"))) else {
            continue;
        };
        // In `typedef char *Rows[9]`, the name stands amid the rest of the type.
        let name = words(new.text()).find(|it| !["*", "("].contains(it));
        let rest = words(new.text()).filter(|it| Some(*it) != name && !["(", ")"].contains(it));
        let meaning = Vec::from_iter(words(old.text()).chain(rest));
        let meant = |it| if Some(it) == name { meaning.clone() } else { vec![it] };
        all = all.into_iter().take(MOST_WORDS).flat_map(meant).collect();
    }
    let is_a_number = |it| ["int", "long", "short", "unsigned", "signed", "size_t"].contains(it);
    if all.iter().all(is_a_number) { "int".into() } else { all.concat().replace("std::", "") }
}

/// Python declares nothing, so until it is watched a name has a sort only if its first value shows one.
fn python_variables(code: &Code) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for binding in code.all(&["assignment", "for_statement", "for_in_clause", "parameters"]) {
        let owner =
            if binding.is(&["for_in_clause"]) { binding.parent() } else { binding.function() };
        let scope = owner.map_or(0..code.text.len() + 1, Node::range);
        let (target, value) = (binding.field("left").unwrap_or(binding), binding.field("right"));
        let names = if target.is(&["identifier"]) { vec![target] } else { target.children() };
        let is_a_part = target.is(&["subscript", "attribute"]);
        for name in names.into_iter().filter(|it| it.is(&["identifier"]) && !is_a_part) {
            if variables.iter().any(|it| it.name == name.text() && it.scope == scope) {
                continue;
            }
            let sort = match value {
                Some(it) if it.is(&["true", "false"]) => "bool",
                Some(it) if it.is(&["integer"]) || it.callee() == "range" => "int",
                _ => "",
            };
            let initial =
                value.filter(|it| it.is(&["integer", "true", "false"])).map(|it| it.text().into());
            let (name, sort, scope) = (name.text().into(), sort.into(), scope.clone());
            variables.push(Variable { name, sort, rank: 0, scope, initial, is_constant: false });
        }
    }
    variables
}

pub fn functions(code: &Code) -> Vec<Function> {
    let mut functions = Vec::new();
    for head in code.all(&["function_declarator", "function_definition"]) {
        let name = head.field("name").or(head.field("declarator"));
        let name = name.filter(|it| it.is(&["identifier", "field_identifier"]));
        let (Some(name), Some(list)) = (name, head.field("parameters")) else { continue };
        if name.text() == "main" || head.is_under(&["declaration"]) && head.function().is_some() {
            continue;
        }
        let sort = |parameter| declared(parameter).pop().map(|it| it.sort).unwrap_or_default();
        let owner = head.ancestors().find_map(|it| Some((it, it.field("type")?)));
        let stars =
            |owner: Node| "[]".repeat(code.text[owner.start()..name.start()].matches('*').count());
        let result = owner.map(|(owner, written)| plain_type(written) + &stars(owner));
        let parameters = list.children().into_iter().filter(|it| it.text() != "void");
        functions.push(Function {
            name: name.text().into(),
            result: result.unwrap_or_default(),
            parameters: parameters.map(sort).collect(),
            known_from: if code.is_python() { 0 } else { head.end() },
        });
    }
    functions
}
