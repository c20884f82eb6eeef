//! Putting another variable, function or stream that the program already has.

use super::{Code, Edit, Kind, Node, spliced, writer};
use crate::judge::hints::code::Variable;

/// Beyond the nearest few, a variable is unlikely to be the one that was meant.
const MOST_OTHERS: usize = 12;

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    for name in code.root().names() {
        let is_used = !["function", "declarator", "attribute"].iter().any(|it| name.is_field(it));
        functions(name, edits);
        if is_used && name.statement().is_some() {
            variables(name, edits);
            streams(name, edits);
        }
    }
    edits.extend(code.root().names().into_iter().filter_map(reference));
    // What is put aside for a swap, and never used, is meant to be stored.
    for value in code.all(&Node::ASSIGNMENTS).into_iter().filter_map(|it| it.field("right")) {
        let nearest = code.visible(value.start()).into_iter().next();
        let unused = nearest.filter(|it| value.is_a_cell() && uses(code, it) == 0);
        edits.extend(unused.map(|it| Edit::of(Kind::Variable, value, &it.name).evident(true)));
    }
    for call in code.all(&Node::CALLS) {
        turns(call, edits);
        // The source and the target of a copy are easily exchanged.
        for (&a, &b) in call.arguments().iter().zip(call.arguments().iter().skip(1)) {
            let are_alike = a.variable().zip(b.variable()).is_some_and(|(a, b)| a.sort == b.sort);
            let exchange = Edit::of(Kind::Arguments, a, b.text()).replace(b, a.text());
            edits.extend(are_alike.then_some(exchange));
        }
    }
}

fn variables(name: Node, edits: &mut Vec<Edit>) {
    let (code, size) = (name.code, name.code.size_at(name.start()));
    let Some(own) = name.variable().filter(|it| it.scope.start != name.start()) else { return };
    let mut others = code.visible(name.start());
    others.retain(|it| it.sort == own.sort && (own.is_constant || !it.is_constant || it.rank > 0));
    // Python's names have no sort, so of its globals only those that were seen to hold a pattern are tried.
    let is_local = |it: &Variable| name.function().is_some_and(|own| own.start() <= it.scope.start);
    let patterns = Vec::from_iter(code.seen.patterns.keys().map(|&it| code.node(it).text()));
    let may_be_one = |it: &Variable| patterns.is_empty() || patterns.contains(&&*it.name);
    others.retain(|it| !it.sort.is_empty() || is_local(it) || may_be_one(it));
    // A variable has no value yet in its own declaration.
    let declaration = name.statement().filter(|it| it.is(&["declaration"]));
    others.retain(|other| declaration.is_none_or(|it| other.scope.start < it.start()));
    // If a function is handed the wrong pattern, it is the call that is to be mended.
    let head = name.function().and_then(|it| it.field("parameters").or(it.field("declarator")));
    if head.is_some_and(|it| it.names().iter().any(|it| it.text() == own.name)) {
        others.retain(|it| it.sort == "int" || is_local(it));
    }
    match name.statement().filter(|it| it.is(&["for_statement"]) && !code.is_python()) {
        // The slip in a loop's head is an outer counter for its own, or the wrong end.
        Some(head) => {
            let is_outer = |variable| head.loops().iter().any(|it| it.counter() == Some(variable));
            let counter = head.counter().filter(|_| is_outer(name.text()));
            edits.extend(counter.map(|it| Edit::of(Kind::Counter, name, it)));
            others.retain(|it| is_outer(&it.name) || size.as_ref() == Some(&it.name));
        }
        // Both subscripts of a cell are rewritten together, by another kind of change.
        None if own.sort == "int" && name.ancestors().any(Node::is_a_cell) => return,
        None if size.as_ref() == Some(&own.name) && !name.is_in_a_loops_head() => return,
        None => {}
    }
    let around = name.ancestors().take(3).find(|it| it.is(&Node::CALLS)).or(name.parent());
    for other in others.into_iter().take(MOST_OTHERS) {
        let edit = Edit::of(Kind::Variable, name, &other.name);
        // What the pupil writes elsewhere is likelier to be what they meant here.
        let phrase = spliced(&code.text, around.unwrap_or(name).range(), &edit.splices);
        let is_new = phrase.is_none_or(|it| !code.text.contains(&it));
        // A variable that is read and never set is likely to be missing somewhere.
        let is_idle = name.is_field("left") && uses(code, other) < 2;
        edits.push(edit.odd(i32::from(is_new)).evident(is_idle));
    }
}

fn uses(code: &Code, variable: &Variable) -> usize {
    let is_a_use = |it: &Node| it.text() == variable.name && it.start() > variable.scope.start;
    code.root().names().into_iter().filter(is_a_use).count()
}

/// `for (auto row : a)` and `void flip(Grid a)` change only a copy.
fn reference(name: Node) -> Option<Edit> {
    let owner = match name.parent().filter(|_| name.is_field("declarator"))? {
        head if head.is(&["for_range_loop"]) => head,
        _ if !name.is_under(&["parameter_declaration"]) || name.sort() == "int" => return None,
        _ => name.function().filter(|it| it.text().starts_with("void"))?,
    };
    writer(owner, name).map(|_| Edit::of(Kind::Reference, name, format!("&{}", name.text())))
}

fn streams(name: Node, edits: &mut Vec<Edit>) {
    for file in name.code.visible(name.start()) {
        if let ("cin", "ifstream") | ("cout", "ofstream") = (name.text(), &*file.sort) {
            let whole = name.parent().filter(|it| it.is(&["qualified_identifier"]));
            edits.push(Edit::of(Kind::Stream, whole.unwrap_or(name), &file.name));
        }
    }
}

/// To put another function in the place of one's only use would leave that one dead. In a table, it is one that is
/// there twice which makes way for one that is not there.
fn functions(name: Node, edits: &mut Vec<Edit>) {
    let is_used = |it: &Node| !it.is_field("declarator") && !it.is_field("name");
    let own = name.code.function(name.text()).filter(|_| name.variable().is_none());
    let Some(own) = own.filter(|_| is_used(&name)) else { return };
    let table = name.parent().filter(|it| it.is(&["initializer_list", "list", "tuple"]));
    let names = table.unwrap_or(name.code.root()).names();
    let uses = |text| names.iter().filter(|it| it.text() == text && is_used(it)).count();
    for other in name.code.functions.iter().filter(|_| uses(name.text()) > 1) {
        let is_alike = other.result == own.result && other.parameters == own.parameters;
        let is_idle = uses(&other.name) == 0;
        if is_alike && other.known_from <= name.start() && (is_idle || table.is_none()) {
            let oddness = if is_idle { 0 } else { 8 };
            edits.push(Edit::of(Kind::Function, name, &other.name).odd(oddness));
        }
    }
}

/// What takes a pattern and gives one can be applied once more, or once less.
fn turns(call: Node, edits: &mut Vec<Edit>) {
    let Some(own) = call.code.function(call.callee()) else { return };
    let pattern = call.object().or(call.arguments().first().copied());
    if let Some(pattern) = pattern.filter(|_| !["void", "bool", "int"].contains(&&*own.result)) {
        edits.push(Edit::of(Kind::Turns, pattern, call.text()));
        edits.push(Edit::of(Kind::Turns, call, pattern.text()));
        let kept = call.code.styled(&format!("{}·=·{}", pattern.text(), call.text()));
        let is_dropped = call.is_under(&["expression_statement"]);
        edits.extend(is_dropped.then(|| Edit::of(Kind::Reference, call, kept)));
    }
    for (argument, sort) in call.arguments().into_iter().zip(&own.parameters) {
        for other in call.code.functions.iter().filter(|it| it.known_from <= call.start()) {
            if other.result == *sort && other.parameters == [sort.clone()] && sort != "int" {
                let moved = format!("{}({})", other.name, argument.text());
                edits.push(Edit::of(Kind::Turns, argument, moved).odd(3));
            }
        }
    }
}
