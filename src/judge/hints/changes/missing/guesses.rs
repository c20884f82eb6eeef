//! Where both patterns may still be as they were read, and which variables may hold them there.

use crate::judge::hints::{
    code::{Code, Node, Site},
    edit::Side,
};

/// With more guesses than this at one place, the build would take too long.
const MOST_PATTERNS: usize = 6;

pub struct Pattern<'a> {
    /// The variable, as it is passed to a function.
    pub whole: String,
    /// What takes two subscripts. For a struct, this is its field.
    pub cells: String,
    pub sort: &'a str,
}

/// Just after the input is read, and at the start of another function that gives the last answers.
pub fn places(code: &Code) -> Vec<(Side, Node<'_>)> {
    let mut bodies = vec![code.root()];
    bodies.extend(code.all(&["function_definition"]).into_iter().filter_map(|it| it.field("body")));
    let (sites, mut places) = (code.sites(), Vec::new());
    for body in bodies {
        let steps = main_steps(body, &sites);
        match steps.iter().rposition(|step| step.reads()) {
            // The next step may yet copy the rows to where the program works on them.
            Some(last) => places.extend(steps[last..].iter().take(2).map(|&it| (Side::After, it))),
            None if sites
                .iter()
                .any(|it| it.digit >= 6 && steps.iter().any(|step| step.holds(it.node))) =>
            {
                places.push((Side::Before, steps[0]));
            }
            None => {}
        }
    }
    places
}

/// A whole program may be inside one `with`, `if` or `while`, which both reads and answers.
fn main_steps<'a>(body: Node<'a>, sites: &[Site]) -> Vec<Node<'a>> {
    let steps = body.steps();
    let answers = |step: &&Node| sites.iter().any(|site| step.holds(site.node));
    let wrapper = steps.iter().rfind(|step| step.reads()).filter(answers);
    match wrapper.and_then(|it| it.field("body").or(it.field("consequence"))) {
        Some(inner) => main_steps(inner, sites),
        None => steps,
    }
}

/// Those that the input is read into come first.
pub fn patterns(code: &Code, at: usize) -> Vec<Pattern<'_>> {
    let reading = code.statements().into_iter().filter(|it| !it.is_loop() && it.reads());
    let read = Vec::from_iter(reading.flat_map(|it| it.all(&["identifier"])).map(Node::text));
    let mut visible = code.visible(at);
    visible.sort_by_key(|it| (!read.contains(&&*it.name), it.scope.start));
    let fields = code.all(&["field_identifier"]);
    let is_a_field = |start| fields.iter().any(|name| name.start() == start);
    let field = code.variables.iter().find(|it| it.rank == 2 && is_a_field(it.scope.start));

    let mut patterns = Vec::new();
    for variable in visible {
        let (name, sort) = (&variable.name, variable.sort.as_str());
        let mut add = |whole: String, ending: &str| {
            patterns.push(Pattern { cells: format!("{whole}{ending}"), whole, sort });
        };
        match (variable.rank, field) {
            (2, _) => add(name.clone(), ""),
            (3, _) => (0..2).for_each(|index| add(format!("{name}[{index}]"), "")),
            (0, Some(field)) if declares(code, sort, field.scope.start) => {
                add(name.clone(), &format!(".{}", field.name))
            }
            (0, _) if code.is_python() && sort.is_empty() => add(name.clone(), ""),
            _ => {}
        }
    }
    patterns.truncate(MOST_PATTERNS);
    patterns
}

/// Whether the struct of this name holds a place of the text.
fn declares(code: &Code, name: &str, at: usize) -> bool {
    let structs = code.all(&["struct_specifier", "class_specifier"]);
    structs
        .iter()
        .any(|it| it.range().contains(&at) && it.field("name").is_some_and(|it| it.text() == name))
}
