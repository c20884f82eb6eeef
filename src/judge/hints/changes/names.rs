//! Putting another variable, function or stream that the program already has.

use crate::judge::{
    hints::{
        code::{Code, Node},
        edit::Edit,
        kind::Kind,
    },
    source::splice::spliced,
};

/// Beyond the nearest few, a number is unlikely to be the one that was meant.
const MOST_NUMBERS: usize = 6;

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    for name in code.all(&["identifier"]) {
        tabled_functions(name, edits);
        if name.statement().is_some()
            && !name.is_field("function")
            && !name.is_field("declarator")
            && !name.is_field("attribute")
        {
            variables(name, edits);
            streams(name, edits);
        }
    }
    for call in code.all(&Node::CALLS) {
        functions(call, edits);
        arguments(call, edits);
        methods(call, edits);
    }
}

fn variables(name: Node, edits: &mut Vec<Edit>) {
    let code = name.code;
    let own = code.variable(name.text(), name.start());
    let Some(own) =
        own.filter(|it| it.scope.start != name.start() && !is_in_a_cells_subscript(name))
    else {
        return;
    };
    let mut others = code.visible(name.start());
    others.retain(|it| {
        it.name != own.name && it.sort == own.sort && (own.is_constant || !it.is_constant)
    });
    let size = code.size_at(name.start());
    let is_the_size = size.as_deref() == Some(name.text());
    match name.statement().filter(|it| it.is(&["for_statement"]) && !code.is_python()) {
        // The slip in a loop's head is an outer counter for its own, as in `for (j = 0; j < n; i++)`, or the wrong end.
        Some(head) => {
            let is_outer = |variable| head.loops().iter().any(|it| it.counter() == Some(variable));
            if let Some(own) = head.counter().filter(|_| is_outer(name.text())) {
                edits.push(Edit::of(Kind::Counter, name, own));
            }
            others.retain(|it| {
                head.counter() != Some(name.text())
                    && (is_outer(&it.name) || size.as_ref() == Some(&it.name))
            });
        }
        None if is_the_size && !name.is_in_a_loops_head() => return,
        None => {}
    }
    let around =
        name.ancestors().take(3).find(|it| it.is(&Node::CALLS)).or(name.parent()).unwrap_or(name);
    for other in others.into_iter().take(if own.sort == "int" { MOST_NUMBERS } else { usize::MAX })
    {
        let edit = Edit::of(Kind::Variable, name, &other.name);
        // What the pupil writes elsewhere is likelier to be what they meant here.
        let is_familiar = spliced(&code.text, around.range(), &edit.splices)
            .is_some_and(|it| code.text.contains(&it));
        edits.push(edit.odd(i32::from(!is_familiar)));
    }
}

/// Both subscripts of a cell are rewritten together, by another kind of change.
fn is_in_a_cells_subscript(name: Node) -> bool {
    let access =
        name.ancestors().find(|it| it.subscript().is_some_and(|(_, index)| index.holds(name)));
    access
        .is_some_and(|it| it.is_under(&Node::SUBSCRIPTS) || it.children()[0].is(&Node::SUBSCRIPTS))
}

/// In a table of functions, one that is there twice makes way for one that is used nowhere.
fn tabled_functions(name: Node, edits: &mut Vec<Edit>) {
    let Some(table) = name.parent().filter(|it| it.is(&["initializer_list", "list", "tuple"]))
    else {
        return;
    };
    let is_twice = table.children().iter().filter(|it| it.text() == name.text()).count() > 1;
    let names = name.code.all(&["identifier"]);
    for other in
        name.code.functions.iter().filter(|_| is_twice && name.code.function(name.text()).is_some())
    {
        if names.iter().filter(|it| it.text() == other.name).count() == 1 {
            // The later of the two is the likelier to be a copy.
            edits.push(
                Edit::of(Kind::Function, name, &other.name).odd(i32::from(
                    names.iter().rfind(|it| it.text() == name.text()) != Some(&name),
                )),
            );
        }
    }
}

fn streams(name: Node, edits: &mut Vec<Edit>) {
    for (standard, sort) in [("cin", "ifstream"), ("cout", "ofstream")] {
        let files = name.code.visible(name.start()).into_iter().filter(|it| it.sort == sort);
        for file in
            files.filter(|_| name.text() == standard && !name.is_under(&["qualified_identifier"]))
        {
            edits.push(Edit::of(Kind::Stream, name, &file.name));
        }
    }
}

fn functions(call: Node, edits: &mut Vec<Edit>) {
    let code = call.code;
    let Some((name, own)) =
        call.field("function").and_then(|it| Some((it, code.function(it.text())?)))
    else {
        return;
    };
    for other in &code.functions {
        let is_alike = other.result == own.result && other.parameters == own.parameters;
        if is_alike && other.name != own.name && other.known_from <= call.start() {
            edits.push(Edit::of(Kind::Function, name, &other.name));
        }
    }
    // A function that takes a pattern and gives one can be applied once more, or once less.
    let gives_a_pattern = own.parameters.first() == Some(&own.result) && own.result != "int";
    if let Some(&pattern) = call.arguments().first().filter(|_| gives_a_pattern) {
        edits.push(Edit::of(Kind::Turns, pattern, call.text()));
        edits.push(Edit::of(Kind::Turns, call, pattern.text()));
    }
    for (argument, sort) in call.arguments().into_iter().zip(&own.parameters) {
        let moves = code
            .functions
            .iter()
            .filter(|it| it.result == *sort && it.parameters == [sort.clone()]);
        for other in moves.filter(|it| it.known_from <= call.start() && sort != "int") {
            edits.push(
                Edit::of(Kind::Turns, argument, format!("{}({})", other.name, argument.text()))
                    .odd(3),
            );
        }
    }
}

/// In `a.mirror().turn()`, a call is added or left out.
fn methods(call: Node, edits: &mut Vec<Edit>) {
    let code = call.code;
    let object = call.field("function").and_then(|it| it.field("argument").or(it.field("object")));
    let (Some(object), Some(own)) = (object, code.function(call.callee())) else { return };
    let gives_a_pattern = !["void", "bool", "int"].contains(&&*own.result);
    if gives_a_pattern && call.arguments().is_empty() {
        edits.push(Edit::of(Kind::Turns, call, object.text()));
        edits.push(
            Edit::of(Kind::Turns, call, format!("{}.{}()", call.text(), own.name))
                .odd(i32::from(call.is_under(&["field_expression", "attribute"]))),
        );
    }
}

/// The source and the target of a copy are easily exchanged.
fn arguments(call: Node, edits: &mut Vec<Edit>) {
    let sort = |it: Node| call.code.variable(it.text(), it.start()).map(|it| it.sort.as_str());
    if let [first, second, ..] = call.arguments()[..]
        && sort(first).is_some()
        && sort(first) == sort(second)
    {
        edits.push(Edit::of(Kind::Arguments, first, second.text()).replace(second, first.text()));
    }
}
