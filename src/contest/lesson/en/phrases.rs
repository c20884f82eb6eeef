//! Labels and single sentences.

use super::grammar::list;
use super::{
    formula,
    names::{listed, wording},
};
use crate::{
    Transform::*,
    TransformSet,
    contest::{
        Answer,
        explanation::in_order,
        judging::{Concern, Mistake, Suits, Table, Verdict},
        lesson::phrase::{Phrase, quote},
    },
};

pub fn say(phrase: Phrase) -> String {
    match phrase {
        Phrase::BadInput(error) => error.to_string(),
        Phrase::UnevenLine(line) => format!(
            "line {line}: its length is not that of a row; the cells are taken in order, as if \
             lines did not matter"
        ),

        Phrase::Before => "before (a)".into(),
        Phrase::After => "after (b)".into(),
        Phrase::TooLargeToDraw => "(too large to draw)".into(),
        Phrase::Title(transform) => format!("{}: {}", Answer::from(transform), wording(transform)),
        Phrase::Matches => "matches".into(),
        Phrase::FirstWrong((x, y)) => format!("wrong: row {}, column {}", y + 1, x + 1),
        Phrase::CountedFrom(base) => format!("{}-based", base as u8),
        Phrase::Guide(size) => format!(
            "Here n = {size}. Each candidate below moves a[i][j], in row i and column j, to the \
             place in its formula. It matches if the result is b. Its first wrong cell is in \
             [brackets], with rows and columns counted from 1."
        ),
        Phrase::WhyThisFormula => {
            "Why b[j][n-1-i]? Turn the page a quarter clockwise, and watch the top row:".into()
        }
        Phrase::Derivation => "Row i stands up as the i-th column from the right, which is column \
            n-1-i. Its j-th cell is now the j-th from the top, in row j. Turn twice for 180°."
            .into(),
        Phrase::Reason(matches) => reason(matches),

        Phrase::Trial(trial) => formula::trial(trial),
        Phrase::BadFormula(error) => formula::error(error),

        Phrase::Verdict(Verdict::Accepted) => "Accepted".into(),
        Phrase::Verdict(Verdict::WrongAnswer) => "Wrong answer".into(),
        Phrase::Verdict(Verdict::TimeLimit) => "Time limit exceeded".into(),
        Phrase::Verdict(Verdict::RuntimeError) => "Runtime error".into(),
        Phrase::Verdict(Verdict::CompileError) => "Compile error".into(),
        Phrase::Score { passed, total, .. } if passed == total => {
            format!("All {total} cases passed.")
        }
        Phrase::Score { passed, total, stopped: false } => {
            format!("{passed} of {total} cases passed.")
        }
        Phrase::Score { passed, total, .. } => {
            format!("{passed} of {total} cases passed before judging stopped.")
        }
        Phrase::Suits(Suits::Luogu) => "Its input and output suit Luogu.".into(),
        Phrase::Suits(Suits::Usaco) => "Its two files suit USACO, not Luogu.".into(),
        Phrase::Suits(Suits::Both) => "Its input and output suit both judges.".into(),
        Phrase::MayFailElsewhere => "But it may fail on a real judge:".into(),
        Phrase::Unchecked => {
            "The compiler's run-time checks do not work here, so array bounds were not checked."
                .into()
        }
        Phrase::Pragma { line } => format!(
            "Luogu refuses to compile #pragma GCC optimize. Remove line {line} before you submit there."
        ),
        Phrase::Line(line) => format!("line {line}"),
        Phrase::OnlyMatch { size } => format!("N = {size}, only"),
        Phrase::RightAnswer => "right answer".into(),
        Phrase::YourProgram => "your program".into(),
        Phrase::Only(transform) => listed([transform], ""),
        Phrase::Column(transform) => match transform {
            Some(Rot90Cw) => "90°",
            Some(Rot180) => "180°",
            Some(Rot270Cw) => "270°",
            Some(FlipLr) => "mirror",
            Some(Transverse) => "m+90°",
            Some(FlipTb) => "m+180°",
            Some(Transpose) => "m+270°",
            Some(Identity) => "same",
            None => "none",
        }
        .into(),
        Phrase::Crashed => "fail".into(),
        Phrase::TableInWords(table) => table_in_words(table),
        Phrase::Failure(run) => {
            reason(run.case.matches())
                + &match run.outcome.answer() {
                    None => String::new(),
                    Some("") => " It printed nothing.".into(),
                    Some(printed) => format!(" It printed {}.", quote(printed)),
                }
        }
        Phrase::Paste => "Paste this case into your program:".into(),
        Phrase::MistakeInBrief(mistake) => mistake_in_brief(mistake).into(),
        Phrase::ConcernInBrief(concern) => concern_in_brief(concern).into(),
    }
}

fn reason(matches: TransformSet) -> String {
    let answer = Answer::of(matches);
    let numbered = |transform| format!("{} ({})", Answer::from(transform), wording(transform));
    let fitting = list(in_order(matches).map(numbered), "and");
    match matches.len() {
        0 => "None of the eight matches, so the answer is 7.".into(),
        1 => format!("Only {fitting} matches, so the answer is {answer}."),
        8 => format!("All eight match. The smallest number wins, so the answer is {answer}."),
        _ => format!("{fitting} match. The smallest number wins, so the answer is {answer}."),
    }
}

fn table_in_words(table: &Table) -> String {
    let errors = table.errors();
    let right = table.columns.iter().filter(|column| column.passed).count();
    if errors.is_empty() {
        return "It gets all nine of these right.".into();
    }
    let error = |(printed, transforms): (Option<&str>, _)| match printed {
        Some("") => format!("prints nothing for {}", listed(transforms, "and")),
        Some(printed) => format!("prints {} for {}", quote(printed), listed(transforms, "and")),
        None => format!("gives no answer for {}", listed(transforms, "and")),
    };
    match errors.len() {
        5.. => format!("It gets only {right} of these nine right."),
        _ => format!("It wrongly {}.", Vec::from_iter(errors.into_iter().map(error)).join("; it ")),
    }
}

fn mistake_in_brief(mistake: &Mistake) -> &'static str {
    match mistake {
        Mistake::LineEnds => "needs CRLF",
        Mistake::NoOutput => "prints nothing",
        Mistake::Constant(_) => "always prints the same",
        Mistake::SeveralAnswers => "prints several numbers",
        Mistake::Format(_) => "prints before the answer",
        Mistake::Size(_) => "fails at some N",
        Mistake::Priority { .. } => "tests in the wrong order",
        Mistake::IncompleteCombination(_) => "misses part of 5",
        Mistake::UnchangedMissed => "misses 6",
        Mistake::CounterClockwise => "turns the wrong way",
        Mistake::MirrorAxis => "mirrors top and bottom",
        Mistake::WrongFormula { .. } => "wrong formula",
        Mistake::AnswerMissed(_) => "never gives some answer",
        Mistake::PartialComparison(_) => "overlooks differing cells",
    }
}

fn concern_in_brief(concern: &Concern) -> &'static str {
    match concern {
        Concern::LineEnds { .. } => "depends on line ends",
        Concern::OutOfBounds(_) => "index out of bounds",
        Concern::MissingReturn { .. } => "missing return",
        Concern::Undefined(_) => "undefined behaviour",
        Concern::MixedIo { .. } => "half uses files",
        Concern::UsacoHeader => "no USACO header",
        Concern::JavaClass(_) => "class is not Main",
        Concern::Standard { .. } => "needs another standard",
        Concern::Unstable(_) => "answers change",
        Concern::LineNumbers => "pasted line numbers",
        Concern::FullWidth(_) => "Chinese punctuation",
        Concern::WindowsOnly(_) => "Windows only",
        Concern::Encoding => "not UTF-8",
    }
}
