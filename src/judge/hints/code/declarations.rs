//! Reading the variables and the functions that a program declares.

use super::{
    Code,
    node::Node,
    variables::{Function, Variable},
};

pub fn variables(code: &Code) -> Vec<Variable> {
    if code.is_python() {
        return python_variables(code);
    }
    let mut variables = Vec::new();
    let kinds = ["declaration", "parameter_declaration", "field_declaration", "for_range_loop"];
    for declaration in code.all(&kinds) {
        variables.extend(declared(declaration));
    }
    for definition in code.all(&["preproc_def", "enumerator"]) {
        let (Some(name), Some(value)) = (definition.field("name"), definition.field("value"))
        else {
            continue;
        };
        variables.push(Variable {
            name: name.text().into(),
            sort: "constant".into(),
            rank: 0,
            scope: definition.end()..code.text.len(),
            initial: value.text().split_whitespace().next().map(String::from),
            is_constant: true,
        });
    }
    variables
}

fn declared(declaration: Node) -> Vec<Variable> {
    let Some(written) = declaration.field("type") else { return Vec::new() };
    let base = plain_type(written);
    let is_owner = |it: &Node| {
        it.is_block()
            || it.is_loop()
            || it.is(&[
                "function_definition",
                "lambda_expression",
                "declaration",
                "field_declaration_list",
            ])
    };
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
        let is_constant = declaration
            .children()
            .iter()
            .any(|it| it.text().starts_with("const") && it.is(&["type_qualifier"]));
        let value = whole.field("value").filter(|it| it.is(&["number_literal", "true", "false"]));
        variables.push(Variable {
            name: part.text().into(),
            sort: format!("{base}{}{}", "[]".repeat(rank), if rank > 1 { row } else { "" }),
            rank: rank
                + ["vector", "array", "string", "["]
                    .iter()
                    .map(|it| base.matches(it).count())
                    .sum::<usize>(),
            scope: part.start()..scope_end,
            initial: value.map(|it| it.text().into()),
            is_constant,
        });
    }
    variables
}

/// A type without its aliases and spaces. All the types of whole numbers are `int`.
fn plain_type(written: Node) -> String {
    let mut name = written
        .field("name")
        .filter(|_| written.kind().ends_with("_specifier"))
        .unwrap_or(written)
        .text();
    for alias in
        written.code.all(&["type_definition", "alias_declaration", "preproc_def"]).into_iter().rev()
    {
        let (new, old) = (
            alias.field("name").or(alias.field("declarator")),
            alias.field("type").or(alias.field("value")),
        );
        if let Some((_, old)) = new.zip(old).filter(|(new, _)| new.text() == name) {
            name = old.text().trim();
        } else if let Some((new, old)) =
            new.zip(old).filter(|it| it.0.text().split('[').next() == Some(name))
        {
            return format!("{}{}", old.text(), &new.text()[name.len()..]);
        }
    }
    let is_number = name
        .split(' ')
        .all(|word| ["int", "long", "short", "unsigned", "signed", "size_t"].contains(&word));
    if is_number { "int".into() } else { name.replace("std::", "").replace(' ', "") }
}

/// Python declares nothing, so a name has a sort only if its first value shows one.
fn python_variables(code: &Code) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for binding in code.all(&["assignment", "for_statement", "for_in_clause", "parameters"]) {
        let owner =
            if binding.is(&["for_in_clause"]) { binding.parent() } else { binding.function() };
        let scope = owner.map_or(0..code.text.len() + 1, Node::range);
        let (target, value) = (binding.field("left").unwrap_or(binding), binding.field("right"));
        let names = if target.is(&["identifier"]) { vec![target] } else { target.children() };
        for name in names
            .into_iter()
            .filter(|it| it.is(&["identifier"]) && !target.is(&["subscript", "attribute"]))
        {
            if variables.iter().any(|it| it.name == name.text() && it.scope == scope) {
                continue;
            }
            let sort = match value {
                Some(it) if it.is(&["true", "false"]) => "bool",
                Some(it)
                    if it.is(&["integer"]) || ["int", "len", "range"].contains(&it.callee()) =>
                {
                    "int"
                }
                _ => "",
            };
            let initial =
                value.filter(|it| it.is(&["integer", "true", "false"])).map(|it| it.text().into());
            variables.push(Variable {
                name: name.text().into(),
                sort: sort.into(),
                rank: 0,
                scope: scope.clone(),
                initial,
                is_constant: false,
            });
        }
    }
    variables
}

pub fn functions(code: &Code) -> Vec<Function> {
    let mut functions = Vec::new();
    for head in code.all(&["function_declarator", "function_definition"]) {
        let name = head
            .field("name")
            .or(head.field("declarator"))
            .filter(|it| it.is(&["identifier", "field_identifier"]));
        let (Some(name), Some(list)) = (name, head.field("parameters")) else { continue };
        if name.text() == "main" || head.is_under(&["declaration"]) && head.function().is_some() {
            continue;
        }
        let sort = |parameter| declared(parameter).pop().map(|it| it.sort).unwrap_or_default();
        let owner = head.ancestors().find_map(|it| Some((it, it.field("type")?)));
        let stars =
            |owner: Node| "[]".repeat(code.text[owner.start()..name.start()].matches('*').count());
        functions.push(Function {
            name: name.text().into(),
            result: owner
                .map(|(owner, written)| plain_type(written) + &stars(owner))
                .unwrap_or_default(),
            parameters: list
                .children()
                .into_iter()
                .filter(|it| it.text() != "void")
                .map(sort)
                .collect(),
            known_from: if code.is_python() { 0 } else { head.end() },
        });
    }
    functions
}
