//! For each thing that can be wrong: what was seen, and what is likely behind it.

use super::{
    grammar::list,
    names::{listed, wording},
};
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{
        Answer,
        explanation::{Base, Formula, in_order},
        judging::{Concern, Crash, MAX_OUTPUT, Missed, Mistake, Shared},
        lesson::phrase::{Advice, Topic, quote},
    },
};

const READ_ROWS: &str =
    "Read each row with cin >> or scanf(\"%s\"), or strip it in Python: those skip any line end.";

pub fn advise(topic: Topic) -> Advice {
    match topic {
        Topic::Mistake(it) => mistake(it),
        Topic::Concern(it) => concern(it),
        Topic::DoesNotBuild => Advice::new(
            "It does not build.",
            "Start with the first message; it often causes the rest.",
        ),
        Topic::Crash { size, crash: it } => crash(size, it),
        Topic::TimedOut { size, limit } => Advice::new(
            format!("At N = {size} it was still running after {} s.", limit.as_secs_f64()),
            "Look for a loop that never ends, or that waits for more input than there is.",
        ),
        Topic::Flooded { size } => Advice::new(
            format!("At N = {size} it printed more than {} MiB.", MAX_OUTPUT >> 20),
            "Look for a print inside a loop that never ends.",
        ),
        Topic::NotAnAnswer("") => Advice::new(
            "For some cases it prints nothing.",
            "Look for a way through the code that reaches the end without a print.",
        ),
        Topic::NotAnAnswer(printed) => Advice::new(
            format!("For one case it printed {}.", quote(printed)),
            "It must print one number from 1 to 7 and nothing else: no prompt, no second number.",
        ),
        Topic::Unexplained => Advice::new(
            "Its answers fit no single common mistake.",
            "On the case below, print each pattern that it builds, and compare it with the drawing. \
             Often a turn overwrites cells that it has yet to read, or a test changes the original.",
        ),
    }
}

fn formula(transform: Transform) -> String {
    format!("{} = a[i][j], counting from 0", Formula(transform, Base::Zero))
}

fn mistake(mistake: &Mistake) -> Advice {
    match mistake {
        Mistake::LineEnds => Advice::new(
            "It is right only when lines end with CRLF, as on Windows.",
            format!("It probably skips two characters after each line. {READ_ROWS}"),
        ),
        Mistake::NoOutput => Advice::new(
            "It never prints anything.",
            "Check that the print is reached, that it goes to standard output or transform.out and \
             no other file, and that the output is flushed.",
        ),
        Mistake::Constant(printed) => Advice::new(
            format!("It prints {} for every case.", quote(printed)),
            "Print both patterns right after reading them. If they are wrong, look at the reading: \
             %c and getchar take line ends too, and no file but transform.in exists. If they are \
             right, the comparison probably always gives the same result.",
        ),
        Mistake::SeveralAnswers => Advice::new(
            "It prints every number that fits.",
            "Print only the smallest: stop at the first match, with return or else-if.",
        ),
        Mistake::Format(printed) => Advice::new(
            format!(
                "Its last digit is always right, but something comes before it: {}.",
                quote(printed)
            ),
            "Print the number alone. A prompt, a space or an empty line before it is a wrong answer.",
        ),
        Mistake::Size(failing) => Advice::new(
            format!("It fails only when N is {}.", list(failing, "or")),
            match (failing.first(), failing.last()) {
                (Some(10), _) => {
                    "Check that arrays hold 10 cells and a closing '\\0', and that N is read as a number: 10 has two digits."
                }
                (_, Some(..=2)) => "Check any shortcut for small N, and loops that then never run.",
                _ => "Check the lengths of arrays and the bounds of loops, and any use of n/2.",
            },
        ),
        Mistake::Priority { right, printed } => Advice::new(
            format!(
                "Where both {right} and {printed} fit, it prints {printed}. The smallest must win."
            ),
            "Test 1, 2, 3, 4, 5, 6 in that order, and stop at the first match.",
        ),
        Mistake::IncompleteCombination(untried) => {
            let turn = |transform| match transform {
                Transverse => "90°",
                Transpose => "270°",
                _ => "180°",
            };
            Advice::new(
                format!(
                    "It misses the mirror followed by {}.",
                    list(in_order(*untried).map(turn), "or")
                ),
                "Answer 5 is three tests: mirror once, then turn and compare three times.",
            )
        }
        Mistake::UnchangedMissed => Advice::new(
            "Where only \"unchanged\" fits, it does not print 6.",
            "Either that test is missing, or the original is overwritten by then. Turn and mirror \
             a copy, and keep the original to compare.",
        ),
        Mistake::CounterClockwise => Advice::new(
            "It exchanges 1 and 3, so it turns the wrong way.",
            format!("Clockwise, the top row becomes the right column: {}.", formula(Rot90Cw)),
        ),
        Mistake::MirrorAxis => Advice::new(
            "It gives 4 for an exchange of top and bottom, and 5 for one of left and right.",
            format!("The problem's mirror exchanges left and right: {}.", formula(FlipLr)),
        ),
        Mistake::WrongFormula { misnumbered, missed } => wrong_formula(misnumbered, *missed),
        Mistake::AnswerMissed(missed) => answer_missed(missed),
        Mistake::PartialComparison(claimed) if *claimed == [5].into() => Advice::new(
            "It prints 5 where some cells differ under each of the three transforms of 5.",
            "One of the three must fit every cell. Give each its own flag, and check that its loops \
             cover every row and column.",
        ),
        Mistake::PartialComparison(_) => Advice::new(
            "It finds a match where some cells differ.",
            "It probably does not compare them all. Check that both loops cover every row and \
             column, and that one wrong cell is enough to say no.",
        ),
    }
}

fn wrong_formula(misnumbered: &[(Transform, u8)], missed: TransformSet) -> Advice {
    if misnumbered.contains(&(Identity, 4)) && missed.contains(FlipLr) {
        return Advice::new(
            "Its mirror changes nothing: it prints 4 for an unchanged pattern, and misses a mirrored one.",
            format!(
                "If it swaps cells in place, it may swap each pair twice; stop at n/2. Or write to a second array: {}.",
                formula(FlipLr)
            ),
        );
    }
    let accepts = |&(transform, code): &(Transform, u8)| {
        format!("test for {code} accepts \"{}\"", wording(transform))
    };
    let likely = match Transform::ALL
        .into_iter()
        .find(|&it| Answer::from(it).code() == misnumbered[0].1)
    {
        Some(FlipTb) | None => {
            "For 5, mirror a fresh copy of the original, then turn it by 90°, 180° and 270°.".into()
        }
        Some(meant) => format!(
            "That test should check {}. If yours says so, see whether an earlier test has changed a.",
            formula(meant)
        ),
    };
    Advice::new(
        format!(
            "Its {}.",
            Vec::from_iter(misnumbered.iter().take(3).map(accepts)).join(", and its ")
        ),
        likely,
    )
}

fn answer_missed(missed: &Missed) -> Advice {
    let names = listed(in_order(missed.transforms).map(Some), "or");
    let first = in_order(missed.transforms).next();
    let (mut seen, likely) = match (missed.shared(), first) {
        (_, None) => (String::new(), "After the six tests fail, print 7. A last else that prints another number probably takes its place.".into()),
        (Some(Shared::Mirror), _) => (
            "It never recognises 4 or 5: all that use the mirror. ".into(),
            format!("Check the mirror: {}.", formula(FlipLr)),
        ),
        (Some(Shared::Turn | Shared::QuarterTurn), _) => (
            format!("It never recognises {names}: all that use its quarter turn. "),
            format!("Check the turn, which must write to a second array: {}.", formula(Rot90Cw)),
        ),
        (Some(Shared::SizeInFormula), _) => (
            "It never recognises 1, 2, 3 or 4, nor most of 5: all with n in their formula. ".into(),
            "An index is probably off by one. The opposite of i is n-1-i counting from 0, and n+1-i counting from 1.".into(),
        ),
        (None, Some(first)) if Answer::from(first) == Answer::Combination => (
            format!("It never recognises {names}. "),
            "For 5, mirror a fresh copy of the original, then turn it by 90°, 180° and 270°, and compare after each turn.".into(),
        ),
        (None, Some(first)) => (
            format!("It never recognises {names}. "),
            format!("The test for {} should check {}. If yours says so, see whether an earlier test has changed a.", Answer::from(first), formula(first)),
        ),
    };
    match missed.instead_of_seven.as_deref() {
        Some("") => seen += "Where nothing matches it prints nothing, not 7.",
        Some(printed) => {
            seen += &format!("Where nothing matches it prints {}, not 7.", quote(printed))
        }
        None => {}
    }
    Advice::new(seen.trim_end(), likely)
}

fn crash(size: usize, crash: Crash) -> Advice {
    let (seen, likely) = match crash {
        Crash::BadMemory => (
            "touched memory that is not its own".into(),
            "Look for an index outside its array, or recursion that never ends.",
        ),
        Crash::StackOverflow => (
            "ran out of stack".into(),
            "Look for recursion that never ends, or a huge array inside a function.",
        ),
        Crash::Abort => (
            "aborted".into(),
            "An assertion may have failed, an exception gone uncaught, or an array been overrun.",
        ),
        Crash::DivisionByZero => ("met an arithmetic fault".into(), "Look for / or % by zero."),
        Crash::IllegalInstruction => (
            "ran into code that should never be reached".into(),
            "A function may end without its return.",
        ),
        Crash::Status(status) => (
            format!("ended with exit status {status}"),
            "A judge wants 0. Look for an uncaught error, or a main that returns something else.",
        ),
        Crash::Signal(signal) => {
            (format!("was ended by signal {signal}"), "It may have taken too much memory.")
        }
    };
    Advice::new(format!("At N = {size} it {seen}."), likely)
}

fn concern(concern: &Concern) -> Advice {
    match concern {
        Concern::LineEnds { crlf: true } => Advice::new(
            "It goes wrong when lines end with CRLF, as in some of Luogu's data.",
            READ_ROWS,
        ),
        Concern::LineEnds { crlf: false } => Advice::new(
            "It goes wrong when the last line has no line end, as in some judges' data.",
            READ_ROWS,
        ),
        Concern::OutOfBounds(size) => Advice::new(
            match size {
                Some(size) => format!("At N = {size} it goes outside an array."),
                None => "The compiler sees an index outside an array.".into(),
            },
            match size {
                Some(..10) => {
                    "Check the index: from 0 it must stay below the length, and never be negative."
                }
                _ => {
                    "Make the array larger, say 12 or more: a row of 10 read as a string takes 11, and so does counting from 1."
                }
            },
        ),
        Concern::MissingReturn { .. } => Advice::new(
            "A function that should return a value can end without one.",
            "With -O2, as on Luogu, anything may then happen. Add the return, or make it void.",
        ),
        Concern::Undefined(said) => Advice::new(
            format!("It does something whose result is undefined: {said}."),
            "Another compiler may give another answer. Give every variable a value before its use.",
        ),
        Concern::MixedIo { reads_file } => Advice::new(
            match reads_file {
                true => {
                    "It reads transform.in but prints to the screen, which suits neither judge."
                }
                false => {
                    "It reads standard input but writes transform.out, which suits neither judge."
                }
            },
            "For Luogu use no file; for USACO use both.",
        ),
        Concern::UsacoHeader => Advice::new(
            "It uses USACO's files, but has no header comment.",
            "For USACO, start with a comment that has the lines ID:, TASK: transform and LANG:. For Luogu, use no file.",
        ),
        Concern::JavaClass(class) => Advice::new(
            format!("Its main class is {class}."),
            "Luogu wants the class Main, outside any package.",
        ),
        Concern::Standard { usual, needed } if needed.starts_with("c++") => Advice::new(
            format!(
                "It builds as {}, but not as Luogu's default, {}.",
                needed.to_uppercase(),
                usual.to_uppercase()
            ),
            format!("Choose {} when you submit it.", needed.to_uppercase()),
        ),
        Concern::Standard { usual, needed } => Advice::new(
            format!("It builds in edition {needed}, but not in {usual}, which Luogu uses."),
            format!("Build it with --std {usual} to see what to change."),
        ),
        Concern::Unstable(answers) => {
            let [first, second] =
                answers.each_ref().map(|it| it.as_deref().map_or("a crash".into(), quote));
            Advice::new(
                format!("The same case gave {first} once, and {second} another time."),
                "Look for a variable or an array that is read before it is given a value.",
            )
        }
        Concern::LineNumbers => Advice::new(
            "Its lines start with line numbers.",
            "They probably came with it from a web page. Remove them.",
        ),
        Concern::FullWidth(symbol) => Advice::new(
            match symbol {
                '\u{a0}' | '\u{3000}' => {
                    "The code has a special space, which looks like a plain one.".into()
                }
                '\u{fffd}' => {
                    "The code has a character that is not ASCII, outside comments and strings."
                        .into()
                }
                _ => format!("The code has the Chinese punctuation mark {symbol}"),
            },
            "Type it again with the keyboard set to English.",
        ),
        Concern::WindowsOnly(name) => Advice::new(
            format!("It uses {name}, which only Windows compilers take. Judges run Linux."),
            match name.strip_suffix("_s") {
                Some(plain) => format!("Use {plain}."),
                None if *name == "void main" => "Write int main, and return 0.".into(),
                None if *name == "__int64" => "Use long long.".into(),
                None => "Remove that #include, and whatever needs it.".into(),
            },
        ),
        Concern::Encoding => {
            Advice::new("The file is not in UTF-8, which Python expects.", "Save it as UTF-8.")
        }
    }
}
