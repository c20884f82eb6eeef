//! The first half of a missing test: storing whether the transform matches.

use std::ops::Range;

use super::{super::rewrites::Nest, Branch, Code, Edit, Kind, Node, Side, Transform};
use crate::judge::hints::code::Function;

/// There are eight moves, and so no call for more functions that make one.
const MOST_MOVES: usize = 8;

pub struct Saver {
    /// It blames no line, unless that is not the line where the answer is given.
    pub edit: Edit,
    /// Where the flag can be used.
    pub scope: Range<usize>,
}

impl Saver {
    pub fn can_go_with(&self, user: &Edit) -> bool {
        let Range { start, end } = self.scope;
        user.splices.iter().all(|(bytes, _)| start <= bytes.end && bytes.start <= end)
            && !self.edit.clashes_with(user)
            && (user.kind != Kind::Postponed || self.edit.kind == Kind::Postponed)
    }
}

pub fn propose(places: &[Place], transform: Transform, own: &[Branch]) -> Vec<Saver> {
    let mut savers = Vec::new();
    for place in places {
        for part in own.iter().flat_map(|test| test.condition.conjuncts()) {
            let is_later = transform == Transform::Identity && place.byte < part.start();
            if is_later && part.means_the_same_at(place.byte) {
                savers.push(place.save(Kind::SavedEarlier, part.text(), ""));
            }
        }
        for first in place.patterns(false) {
            for second in place.patterns(true) {
                savers.extend(place.write_anew(transform, [first, second]));
            }
        }
    }
    savers
}

/// Where both patterns have just been read, and at the start of another function that gives the last answers.
pub fn places<'a>(code: &'a Code, flag: &'a str) -> Vec<Place<'a>> {
    let bodies = code.all(&["function_definition"]).into_iter().filter_map(|it| it.field("body"));
    let (sites, mut places) = (code.sites(), Vec::new());
    let answers = |step: &Node| sites.iter().any(|it| it.digit > 1 && step.holds(it.node));
    for body in [code.root()].into_iter().chain(bodies) {
        let mut steps = body.steps();
        // What is read after the last answer only keeps the window open.
        let is_last = |it: &Node| answers(it) && it.prints();
        steps.truncate(steps.iter().rposition(is_last).map_or(usize::MAX, |last| last + 1));
        // A whole program may be inside one `with`, `if` or `while`, which both reads and answers.
        while let Some(last) = steps.iter().rfind(|it| it.reads()).filter(|it| answers(it))
            && let Some(inner) = last.field("body").or(last.field("consequence"))
        {
            steps = inner.steps();
        }
        if let Some(last) = steps.iter().rposition(|step| step.reads()) {
            // The next steps may yet copy the rows to where the program works on them.
            let first_with = |is_second| {
                let mut named = code.seen.patterns.iter().filter(|it| *it.1 == is_second);
                named.find_map(|it| steps.iter().position(|step| step.holds(code.node(*it.0))))
            };
            let with_both = first_with(false).max(first_with(true)).filter(|&it| it > last + 1);
            let after = steps[last..].iter().take(2).chain(with_both.map(|it| &steps[it]));
            places.extend(after.map(|&it| Place::new(Side::After, it, flag)));
        } else if steps.iter().any(answers) {
            places.push(Place::new(Side::Before, steps[0], flag));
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

    /// Two variables that can be named here and were seen to hold this pattern, best those that it is read into.
    fn patterns(&self, is_second: bool) -> Vec<Node<'a>> {
        let (code, mut found) = (self.statement.code, Vec::<Node>::new());
        for (&node, _) in code.seen.patterns.iter().filter(|it| *it.1 == is_second) {
            let name = code.node(node);
            let is_new = found.iter().all(|it| it.text() != name.text()) && !name.is_statement();
            found.extend((is_new && name.means_the_same_at(self.byte)).then_some(name));
        }
        found.sort_by_key(|it| !it.statement().is_some_and(Node::reads));
        found.into_iter().take(2).collect()
    }

    /// The shorter ways to compare two patterns come first.
    fn write_anew(&self, transform: Transform, patterns: [Node; 2]) -> Vec<Saver> {
        let (code, kind) = (self.statement.code, Kind::TestWritten(transform));
        let [Some(before), Some(after)] = patterns.map(Node::cells) else { return Vec::new() };
        let (sort, mut values) = (patterns[0].sort(), Vec::new());
        let mut functions = Vec::from_iter(&code.functions);
        functions.retain(|it| it.known_from <= self.byte);
        // A function of the pupil's may make the move.
        let [first, second] = patterns.map(Node::text);
        let moves = functions.iter().filter(|it| it.parameters == [sort] && it.result == sort);
        let moved =
            Vec::from_iter(moves.take(MOST_MOVES).map(|it| format!("{}({first})", it.name)));
        for first in if transform == Transform::Identity { vec![first.into()] } else { moved } {
            if code.is_python() || sort.starts_with("vector") && !sort.contains('[') {
                values.push(code.styled(&format!("{first}·==·{second}")));
            }
            let tests = functions.iter().filter(|it| ["bool", "int", ""].contains(&&*it.result));
            values.extend(tests.filter_map(|it| self.call(it, [&first, second])));
        }
        let mut savers = Vec::from_iter(values.iter().map(|value| self.save(kind, value, "")));
        let Some(nest) = Nest::at(code, self.byte) else { return savers };
        let (cell, moved) = (format!("{before}[i][j]"), after + &nest.subscripts(transform));
        let saver = if code.is_python() {
            let all = format!("all({cell} == {moved} {} {})", nest.head(0), nest.head(1));
            self.save(kind, &all, "")
        } else {
            let no = code.statement(&format!("{}·=·{}", self.flag, code.truth(false)));
            let test = code.only_if(&format!("{cell}·!=·{moved}"), &no);
            self.save(kind, code.truth(true), &format!("\n{}", nest.around(&test)))
        };
        savers.push(Saver { edit: saver.edit.odd(2), ..saver });
        savers
    }

    /// There is none unless the function takes two patterns, and perhaps N.
    fn call(&self, function: &Function, patterns: [&str; 2]) -> Option<String> {
        let (code, mut left) = (self.statement.code, patterns.into_iter());
        let size = code.size_at(self.byte);
        let argument = |sort| if sort == "int" { size.as_deref() } else { left.next() };
        let arguments: Vec<&str> =
            function.parameters.iter().map(argument).collect::<Option<_>>()?;
        let arguments = arguments.join(&code.styled(",·"));
        left.next().is_none().then(|| format!("{}({arguments})", function.name))
    }

    /// It gives the flag a value, and then runs `more`.
    pub fn save(&self, kind: Kind, value: &str, more: &str) -> Saver {
        let Self { side, statement, flag, .. } = *self;
        let (code, sort) = (statement.code, statement.code.flag_sort());
        let assignment = code.statement(&format!("{flag}·=·{value}")) + more;
        // If another function gives the last answers, the flag must be a global.
        let is_elsewhere =
            |it: Node| it.function().is_some() && it.function() != statement.function();
        let is_global = code.sites().iter().any(|it| it.digit >= 6 && is_elsewhere(it.node));
        let first = code.root().children().into_iter().find(|it| it.is(&["function_definition"]));
        let mut edit = Edit::nowhere(kind);
        match first.filter(|_| is_global && !code.is_python()).map(Node::start) {
            Some(start) => {
                edit = edit.insert(side, statement, &assignment).odd(2);
                edit.splices.push((start..start, format!("{sort}{flag};{}", code.line_end())));
            }
            None => edit = edit.insert(side, statement, &format!("{sort}{assignment}")),
        }
        // A trial declares the flag itself.
        edit.switches[0].text = assignment;
        let rest_of_block = statement.start()..statement.parent().unwrap_or(statement).end();
        Saver { edit, scope: if is_global { 0..code.text.len() } else { rest_of_block } }
    }
}
