//! Adding, removing or moving one statement: a turn, a copy, or the setting of a flag.

use crate::judge::hints::{
    code::{Code, Node},
    edit::{Edit, Side},
    kind::Kind,
};

/// A statement that is longer than this does more than copy or turn a pattern.
const MOST_LINES: usize = 8;
const DEFINITIONS: [&str; 4] =
    ["declaration", "import_statement", "import_from_statement", "global_statement"];
const JUMPS: [&str; 4] =
    ["return_statement", "break_statement", "continue_statement", "goto_statement"];
const LIBRARY_STEPS: [&str; 4] = ["memcpy", "memset", "swap", "reverse"];

/// Something that the program does, and may need to do elsewhere too.
struct Step<'a> {
    kind: Kind,
    /// Its names must mean the same where it is added.
    origin: Node<'a>,
    text: String,
}

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let (statements, sites) = (code.statements(), code.sites());
    let mut steps: Vec<Step> = Vec::new();
    for &statement in statements.iter().filter(|it| it.text().lines().count() <= MOST_LINES) {
        if !statement.is(&DEFINITIONS) {
            let removal = Edit::new(Kind::StepRemoved, statement).remove(statement);
            edits.push(match statement.siblings().len() {
                1 => removal.odd(8),
                _ if calls_the_pupils_own(statement) => removal.odd(-8),
                _ => removal,
            });
            moves(statement, edits);
        }
        for step in steps_of(statement) {
            let is_known = steps
                .iter()
                .any(|it| it.text == step.text && it.origin.function() == statement.function());
            if !is_known && sites.iter().all(|it| it.digit == 1 || !step.origin.holds(it.node)) {
                steps.push(step);
            }
        }
    }
    for &place in statements.iter().filter(|it| !it.reads() && !is_an_else_if(**it)) {
        for step in steps.iter().filter(|it| it.can_go_at(place) && it.is_likely_at(place)) {
            let edit =
                Edit::new(step.kind, place).odd(i32::from(!calls_the_pupils_own(step.origin)));
            // The end of a block has no statement to be put before.
            if place.siblings().last() == Some(&place) && !place.is(&JUMPS) {
                edits.push(edit.clone().insert(Side::After, place, &step.text).odd(2));
            }
            edits.push(edit.insert(Side::Before, place, &step.text));
        }
    }
    // A shortcut for some N is often the one thing that is wrong.
    for branch in code.branches().into_iter().filter(|it| it.node.end() > it.body.end()) {
        edits.push(Edit::new(Kind::StepRemoved, branch.node).remove_branch(branch));
    }
    for &declaration in statements.iter().filter(|it| it.is(&["declaration"])) {
        first_values(declaration, edits);
    }
    unused_functions(code, &statements, edits);
}

/// Such a statement is mostly a turn or a mirror.
fn calls_the_pupils_own(statement: Node) -> bool {
    let is_own = |call: &Node| statement.code.function(call.callee()).is_some();
    statement.is(&["expression_statement"])
        && !statement.prints()
        && statement.all(&Node::CALLS).iter().any(is_own)
}

fn is_an_else_if(statement: Node) -> bool {
    statement.is(&["if_statement"]) && statement.is_under(&["else_clause"])
}

fn steps_of(statement: Node<'_>) -> Vec<Step<'_>> {
    let is_a_mark = |it: Node| it.is(&["true", "false"]) || ["0", "1"].contains(&it.text());
    if statement.is(&["declaration"]) && !statement.text().starts_with("const") {
        let marks =
            statement.children().into_iter().filter(|it| it.field("value").is_some_and(is_a_mark));
        return marks
            .map(|origin| Step { kind: Kind::Reset, origin, text: format!("{};", origin.text()) })
            .collect();
    }
    let done = statement.children().pop().filter(|_| statement.is(&["expression_statement"]));
    let assignment = done
        .filter(|it| it.is(&Node::ASSIGNMENTS))
        .and_then(|it| it.field("left").zip(it.field("right")));
    let kind = match (done.map(Node::callee), assignment) {
        _ if statement.prints() || statement.reads() => None,
        (_, Some((_, value))) if is_a_mark(value) => Some(Kind::Reset),
        (_, Some((target, _))) => {
            (target.is(&["identifier"]) && statement.loops().len() < 2).then_some(Kind::Step)
        }
        (Some(name), _) => (statement.code.function(name).is_some()
            || LIBRARY_STEPS.contains(&name))
        .then_some(Kind::Step),
        (None, _) => is_a_whole_copy(statement).then_some(Kind::Step),
    };
    Vec::from_iter(kind.map(|kind| Step {
        kind,
        origin: statement,
        text: statement.dedented(statement.text()),
    }))
}

/// Whether it is a loop that tests nothing, and is not the inner part of another such loop.
fn is_a_whole_copy(statement: Node) -> bool {
    let tests_nothing = |it: Node| it.all(&["if_statement", "return_statement"]).is_empty();
    statement.is_loop()
        && tests_nothing(statement)
        && !statement.loops().into_iter().any(tests_nothing)
}

impl Step<'_> {
    fn can_go_at(&self, place: Node) -> bool {
        let is_in_scope = match self.origin.field("declarator") {
            Some(name) => place
                .code
                .variable(name.text(), place.start())
                .is_some_and(|it| it.scope.start == name.start()),
            None => self.origin.means_the_same_at(place.start()),
        };
        is_in_scope && self.origin.function() == place.function()
    }

    /// A flag is set before a test or before a loop is left. A pattern is turned or copied as a whole.
    fn is_likely_at(&self, place: Node) -> bool {
        let depth = place.loops().len();
        let is_an_inner_loop = place.is_loop() && depth > 0 && place.siblings().len() == 1;
        let is_a_whole_step = depth < 2 && !is_an_inner_loop && !place.is(&JUMPS);
        let is_a_print = place.is(&["expression_statement"]) && place.prints();
        match self.kind {
            Kind::Reset if place.is(&["break_statement"]) => true,
            Kind::Reset => is_a_whole_step && !place.is(&["declaration"]),
            _ => is_a_whole_step && !is_a_print,
        }
    }
}

/// A statement changes places with a neighbour, or goes into or out of a loop.
fn moves<'a>(statement: Node<'a>, edits: &mut Vec<Edit>) {
    let siblings = statement.siblings();
    let Some(position) = siblings.iter().position(|it| *it == statement) else { return };
    if statement.reads() || !statement.all(&["break_statement", "continue_statement"]).is_empty() {
        return;
    }
    let (previous, next) =
        (siblings[..position].last().copied(), siblings.get(position + 1).copied());
    let body = |it: Option<Node<'a>>| {
        it.filter(|it| it.is_loop())
            .and_then(|it| it.field("body"))
            .map_or_else(Vec::new, Node::steps)
    };
    let (opens, closes) =
        (previous.is_none() && next.is_some(), next.is_none() && previous.is_some());
    let around = statement.parent().and_then(Node::statement).filter(|it| it.is_loop());
    let outermost = statement.loops().pop();
    let places = [
        (Side::Before, previous.filter(|it| !it.is(&["declaration"]))),
        (Side::After, next),
        (Side::Before, body(next).first().copied()),
        (Side::After, body(previous).pop()),
        (Side::Before, around.filter(|_| opens)),
        (Side::After, around.filter(|_| closes)),
        (Side::After, outermost.filter(|_| closes)),
    ];
    let (edit, text) =
        (Edit::new(Kind::StepMoved, statement), statement.dedented(statement.text()));
    for (side, place) in places {
        if let Some(place) =
            place.filter(|it| statement.means_the_same_at(it.start()) && !it.reads())
        {
            edits.push(edit.clone().remove(statement).insert(side, place, &text));
        }
    }
}

/// A local variable that is declared without a value is given one.
fn first_values(declaration: Node, edits: &mut Vec<Edit>) {
    let code = declaration.code;
    for declarator in
        declaration.children().into_iter().filter(|it| it.is(&["identifier", "array_declarator"]))
    {
        let Some(name) = declarator.all(&["identifier"]).first().map(|it| it.text()) else {
            continue;
        };
        let values = match code.variable(name, declaration.end()).map_or("", |it| it.sort.as_str())
        {
            "bool" => vec![code.truth(false), code.truth(true)],
            "int" => vec!["0", "1"],
            sort if sort.starts_with("char[")
                || sort.starts_with("bool[")
                || sort.starts_with("int[") =>
            {
                vec!["{0}"]
            }
            _ => Vec::new(),
        };
        for value in values {
            let mut edit = Edit::new(Kind::Reset, declaration);
            edit.splices
                .push((declarator.end()..declarator.end(), code.styled(&format!("·=·{value}"))));
            let assignment = match value {
                "{0}" => format!("__builtin_memset({name}, 0, sizeof {name});"),
                _ => format!("{name} = {value};"),
            };
            edits.push(edit.switch(declaration, Side::After, assignment));
        }
    }
}

/// A function that the pupil wrote and never calls was meant to be called.
fn unused_functions(code: &Code, statements: &[Node], edits: &mut Vec<Edit>) {
    let calls = code.all(&Node::CALLS);
    for function in code.functions.iter().filter(|it| it.parameters.is_empty()) {
        if calls.iter().any(|call| call.callee() == function.name) {
            continue;
        }
        let call = format!("{}(){}", function.name, if code.is_python() { "" } else { ";" });
        for &place in
            statements.iter().filter(|it| it.start() > function.known_from && it.loops().len() < 2)
        {
            edits.push(Edit::new(Kind::Step, place).insert(Side::Before, place, &call).odd(-5));
        }
    }
}
