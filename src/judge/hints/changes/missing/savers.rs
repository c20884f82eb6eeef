//! The first half of a missing test: storing whether the transform matches.

use std::ops::Range;

use crate::{
    Transform,
    contest::syntax::Syntax,
    judge::hints::{
        changes::rewrites::Nest,
        code::{Code, Node},
        edit::{Edit, Side},
        kind::Kind,
    },
};

pub struct Saver {
    /// It blames no line, unless that is not the line where the answer is given.
    pub edit: Edit,
    /// Where the flag can be used.
    scope: Range<usize>,
}

impl Saver {
    pub fn can_go_with(&self, user: &Edit) -> bool {
        let is_in_scope = |(bytes, _): &(Range<usize>, _)| {
            self.scope.start <= bytes.end && bytes.start <= self.scope.end
        };
        user.splices.iter().all(is_in_scope) && !self.edit.clashes_with(user)
    }
}

pub fn propose(code: &Code, transform: Transform, flag: &str) -> Vec<Saver> {
    let mut own_tests = code.tests();
    own_tests.retain(|(_, site)| site.digit == 6 && transform == Transform::Identity);
    let mut savers = Vec::new();
    for place in places(code, flag) {
        for part in own_tests.iter().flat_map(|(test, _)| test.condition.conjuncts()) {
            if place.byte < part.start() && part.means_the_same_at(place.byte) {
                savers.push(place.save(Kind::SavedEarlier, part.text(), ""));
            }
        }
        savers.extend(place.write_anew(transform));
    }
    savers
}

/// Just after the input is read, and at the start of another function that gives the last answers.
fn places<'a>(code: &'a Code, flag: &'a str) -> Vec<Place<'a>> {
    let bodies = code.all(&["function_definition"]).into_iter().filter_map(|it| it.field("body"));
    let (sites, mut places) = (code.sites(), Vec::new());
    for body in [code.root()].into_iter().chain(bodies) {
        let mut steps = body.steps();
        // A whole program may be inside one `with`, `if` or `while`, which both reads and answers.
        while let Some(last) = steps
            .iter()
            .rfind(|it| it.reads())
            .filter(|it| sites.iter().any(|site| it.holds(site.node)))
            && let Some(inner) = last.field("body").or(last.field("consequence"))
        {
            steps = inner.steps();
        }
        let answers =
            sites.iter().any(|it| it.digit >= 6 && steps.iter().any(|step| step.holds(it.node)));
        match steps.iter().rposition(|step| step.reads()) {
            // The next step may yet copy the rows to where the program works on them.
            Some(last) => places
                .extend(steps[last..].iter().take(2).map(|&it| Place::new(Side::After, it, flag))),
            None => places.extend(answers.then(|| Place::new(Side::Before, steps[0], flag))),
        }
    }
    places
}

pub struct Place<'a> {
    side: Side,
    statement: Node<'a>,
    byte: usize,
    flag: &'a str,
}

impl<'a> Place<'a> {
    pub fn new(side: Side, statement: Node<'a>, flag: &'a str) -> Self {
        let byte = if side == Side::Before { statement.start() } else { statement.end() };
        Self { side, statement, byte, flag }
    }

    /// The variables that can be named here and were seen to hold one of the patterns, each with its origin.
    fn patterns(&self, is_second: bool) -> Vec<(Node<'a>, String, [usize; 2])> {
        let (code, mut found) = (self.statement.code, Vec::<(Node, String, _)>::new());
        for seen in code.seen.patterns.iter().filter(|it| it.is_second == is_second) {
            let name = code.node(seen.node);
            if let Some(cells) = name.cells().filter(|it| found.iter().all(|known| known.1 != *it))
                && !name.is_statement()
                && name.means_the_same_at(self.byte)
            {
                found.push((name, cells, seen.origin));
            }
        }
        found.sort_by_key(|it| !it.0.statement().is_some_and(Node::reads));
        found.into_iter().take(2).collect()
    }

    /// The shorter ways to compare two patterns come first.
    fn write_anew(&self, transform: Transform) -> Vec<Saver> {
        let (code, kind, mut savers) =
            (self.statement.code, Kind::TestWritten(transform), Vec::new());
        let size = code.size_at(self.byte);
        for (first, before, origin) in self.patterns(false) {
            for (second, after, _) in self.patterns(true) {
                let sorts = [first, second]
                    .map(|it| code.variable(it.text(), self.byte).map_or("", |it| &it.sort));
                if transform == Transform::Identity {
                    let knows_its_size = code.is_python()
                        || sorts[0].starts_with("vector") && !sorts[0].contains('[');
                    let equal =
                        knows_its_size.then(|| code.styled(&format!("{before}·==·{after}")));
                    let calls =
                        self.own_comparisons([first.text(), second.text()], size.as_deref());
                    savers.extend(
                        equal.into_iter().chain(calls).map(|value| self.save(kind, &value, "")),
                    );
                }
                let Some(nest) = size.clone().map(|size| Nest { code, size, origin }) else {
                    continue;
                };
                let (cell, moved) =
                    (format!("{before}[i][j]"), format!("{after}{}", nest.subscripts(transform)));
                let mut saver = if code.is_python() {
                    self.save(
                        kind,
                        &format!("all({cell} == {moved} {} {})", nest.head(0), nest.head(1)),
                        "",
                    )
                } else {
                    let test = code.styled(&format!(
                        "if·({cell}·!=·{moved}) {}·=·{};",
                        self.flag,
                        code.truth(false)
                    ));
                    self.save(kind, code.truth(true), &format!("\n{}", nest.around(&test)))
                };
                saver.edit.oddness += 2;
                savers.push(saver);
            }
        }
        savers
    }

    /// A call of each function of the pupil's that takes two patterns, and perhaps N.
    fn own_comparisons(&self, patterns: [&str; 2], size: Option<&str>) -> Vec<String> {
        let (code, mut calls) = (self.statement.code, Vec::new());
        for function in code
            .functions
            .iter()
            .filter(|it| ["bool", "int", ""].contains(&&*it.result) && it.known_from <= self.byte)
        {
            let mut left = patterns.into_iter();
            let arguments: Option<Vec<&str>> = function
                .parameters
                .iter()
                .map(|it| if it == "int" { size } else { left.next() })
                .collect();
            if let Some(arguments) = arguments.filter(|_| left.next().is_none()) {
                calls.push(format!("{}({})", function.name, arguments.join(&code.styled(",·"))));
            }
        }
        calls
    }

    /// It gives the flag a value, and then runs `more`.
    pub fn save(&self, kind: Kind, value: &str, more: &str) -> Saver {
        let Self { side, statement, flag, .. } = *self;
        let code = statement.code;
        let (sort, end) = match code.syntax {
            Syntax::Python => ("", ""),
            Syntax::Cpp => ("bool ", ";"),
            _ => ("int ", ";"),
        };
        let assignment = format!("{flag}{}{value}{end}{more}", code.styled("·=·"));
        // If another function gives the last answers, the flag must be a global.
        let mut answering =
            code.sites().into_iter().filter(|it| it.digit >= 6).filter_map(|it| it.node.function());
        let is_global = answering.any(|function| Some(function) != statement.function());
        let first_function =
            code.root().children().into_iter().find(|it| it.is(&["function_definition"]));
        let mut edit = Edit { lines: Vec::new(), ..Edit::new(kind, statement) };
        match first_function.filter(|_| is_global && !code.is_python()) {
            Some(first) => {
                edit = edit.insert(side, statement, &assignment).odd(2);
                edit.splices.push((
                    first.start()..first.start(),
                    format!("{sort}{flag};{}", code.line_end()),
                ));
            }
            None => edit = edit.insert(side, statement, &format!("{sort}{assignment}")),
        }
        // A trial declares the flag itself.
        edit.switches[0].text = assignment;
        let rest_of_block = statement.start()..statement.parent().unwrap_or(statement).end();
        Saver { edit, scope: if is_global { 0..code.text.len() } else { rest_of_block } }
    }
}
