//! The first half of a missing test: storing whether the transform matches.

use std::ops::Range;

use super::guesses::{self, Pattern};
use crate::{
    Transform,
    contest::syntax::Syntax,
    engine::geometry::{Point, Size},
    judge::hints::{
        code::{Code, Node},
        edit::{Edit, Side},
        kind::Kind,
    },
};

pub struct Saver {
    pub edit: Edit,
    /// In a trial, this reports the flag.
    pub teller: Edit,
    /// Where the flag can be used.
    pub scope: Range<usize>,
}

pub fn propose(code: &Code, transform: Transform, flag: &str) -> Vec<Saver> {
    let mut own_tests = code.tests();
    own_tests.retain(|(_, site)| site.digit == 6 && transform == Transform::Identity);
    let mut savers = Vec::new();
    for (side, statement) in guesses::places(code) {
        let place = Place::new(side, statement, flag);
        for part in own_tests.iter().flat_map(|(test, _)| test.condition.conjuncts()) {
            if place.byte < part.start() && part.means_the_same_at(place.byte) {
                savers.push(place.save(Kind::SavedEarlier, part.text(), ""));
            }
        }
        let patterns = guesses::patterns(code, place.byte);
        for (first, before) in patterns.iter().enumerate() {
            for (second, after) in patterns.iter().enumerate().skip(first + 1) {
                for mut saver in place.write_anew(transform, before, after) {
                    saver.edit.oddness += (first + second) as i32 / 3;
                    savers.push(saver);
                }
            }
        }
    }
    for (test, _) in own_tests {
        let place = Place::new(Side::Before, test.chain()[0].node, flag);
        savers.push(place.save(Kind::Postponed, test.condition.text(), ""));
    }
    savers
}

struct Place<'a> {
    side: Side,
    statement: Node<'a>,
    byte: usize,
    flag: &'a str,
    /// Whether another function gives the last answers, so that the flag must be a global.
    is_global: bool,
    /// In C and C++, a global is declared before this.
    first_function: Option<Node<'a>>,
}

impl<'a> Place<'a> {
    fn new(side: Side, statement: Node<'a>, flag: &'a str) -> Self {
        let code = statement.code;
        let mut answering =
            code.sites().into_iter().filter(|it| it.digit >= 6).filter_map(|it| it.node.function());
        let is_global = answering.any(|function| Some(function) != statement.function());
        let first_function = code
            .root()
            .children()
            .into_iter()
            .find(|it| it.is(&["function_definition"]) && !code.is_python());
        let byte = if side == Side::Before { statement.start() } else { statement.end() };
        Self { side, statement, byte, flag, is_global, first_function }
    }

    /// The shorter ways to compare two patterns come first.
    fn write_anew(&self, transform: Transform, before: &Pattern, after: &Pattern) -> Vec<Saver> {
        let (code, kind) = (self.statement.code, Kind::TestWritten(transform));
        let knows_its_size =
            code.is_python() || before.sort.starts_with("vector") && !before.sort.contains('[');
        let size = code.sizes(self.byte).first().copied();
        let mut savers = Vec::new();
        if transform == Transform::Identity {
            let equal = code.styled(&format!("{}·==·{}", before.cells, after.cells));
            let equal = (knows_its_size && before.sort == after.sort).then_some(equal);
            for value in equal.into_iter().chain(self.own_comparisons([before, after], size)) {
                savers.push(self.save(kind, &value, ""));
            }
        }
        let size = match size {
            Some(size) => size.into(),
            None if code.is_python() => format!("len({})", before.cells),
            None if knows_its_size => format!("{}.size()", before.cells),
            None => return savers,
        };
        // Rows that are read as strings count from 0, however the rows themselves do.
        for from_one in [[false, false], [true, true], [true, false]] {
            let cell = format!("{}[i][j]", before.cells);
            let moved = format!("{}{}", after.cells, subscripts(code, transform, &size, from_one));
            let [outer, inner] = [("i", from_one[0]), ("j", from_one[1])]
                .map(|(name, from_one)| head(code, name, &size, from_one));
            let mut saver = if code.is_python() {
                self.save(kind, &format!("all({cell} == {moved} {outer} {inner})"), "")
            } else {
                let (tab, flag, no) = (&code.style.indent, self.flag, code.truth(false));
                let loops = format!(
                    "\n{outer}\n{tab}{inner}\n{tab}{tab}if·({cell}·!=·{moved}) {flag}·=·{no};"
                );
                self.save(kind, code.truth(true), &code.styled(&loops))
            };
            saver.edit.oddness += 2;
            savers.push(saver);
        }
        savers
    }

    /// A call of each function of the pupil's that takes the two patterns, and perhaps N.
    fn own_comparisons(&self, patterns: [&Pattern; 2], size: Option<&str>) -> Vec<String> {
        let (code, mut calls) = (self.statement.code, Vec::new());
        for function in &code.functions {
            let mut left = patterns.into_iter();
            let argument = |wanted: &String| match wanted.as_str() {
                "int" => size,
                _ => left.next().filter(|it| it.sort == wanted).map(|it| it.whole.as_str()),
            };
            let arguments: Option<Vec<&str>> = function.parameters.iter().map(argument).collect();
            let can_say_yes = ["bool", "int", ""].contains(&&*function.result);
            if let Some(arguments) = arguments
                && left.next().is_none()
                && can_say_yes
                && function.known_from <= self.byte
            {
                calls.push(format!("{}({})", function.name, arguments.join(&code.styled(",·"))));
            }
        }
        calls
    }

    /// It gives the flag a value, and then runs `more`.
    fn save(&self, kind: Kind, value: &str, more: &str) -> Saver {
        let Self { side, statement, flag, .. } = *self;
        let code = statement.code;
        let (sort, end) = match code.syntax {
            Syntax::Python => ("", ""),
            Syntax::Cpp => ("bool ", ";"),
            _ => ("int ", ";"),
        };
        let assignment = format!("{flag}{}{value}{end}{more}", code.styled("·=·"));
        let mut edit = Edit::new(kind, statement);
        match self.first_function.filter(|_| self.is_global) {
            Some(first) => {
                edit = edit.insert(side, statement, &assignment).odd(2);
                let declaration = format!("{sort}{flag};{}", code.line_end());
                edit.splices.push((first.start()..first.start(), declaration));
            }
            None => edit = edit.insert(side, statement, &format!("{sort}{assignment}")),
        }
        // A trial declares the flag itself.
        edit.switches[0].text = assignment;
        let teller = Edit::new(kind, statement).insert(
            side,
            statement,
            &format!("gridsym_tell({flag}){end}"),
        );
        let rest_of_block = statement.start()..statement.parent().unwrap_or(statement).end();
        Saver {
            edit,
            teller,
            scope: if self.is_global { 0..code.text.len() } else { rest_of_block },
        }
    }
}

fn head(code: &Code, counter: &str, size: &str, from_one: bool) -> String {
    match (code.is_python(), from_one) {
        (true, false) => format!("for {counter} in range({size})"),
        (true, true) => format!("for {counter} in range(1, {size} + 1)"),
        (false, false) => format!("for·(int {counter}·=·0;·{counter}·<·{size};·{counter}++)"),
        (false, true) => format!("for·(int {counter}·=·1;·{counter}·<=·{size};·{counter}++)"),
    }
}

/// The subscripts of the cell to which a transform takes `[i][j]`.
fn subscripts(code: &Code, transform: Transform, size: &str, from_one: [bool; 2]) -> String {
    // In a pattern of four, row 0 and column 1 can be told apart wherever they go.
    let moved = Point::new(1, 0).after(transform, Size::square(4));
    let subscript = |place| match place {
        0 => "i".into(),
        1 => "j".into(),
        2 => code.mirrored(size, "j", from_one[1]),
        _ => code.mirrored(size, "i", from_one[0]),
    };
    format!("[{}][{}]", subscript(moved.y), subscript(moved.x))
}
