//! The labels and single sentences that a front can ask for.

use super::{
    advice::quote,
    formula,
    grammar::list,
    input,
    language::{Language, say},
    mistakes, names, warnings,
};
use crate::{
    Transform, TransformSet,
    contest::{
        Answer, ReadError,
        explanation::{Base, in_order},
        formula::{FormulaError, Trial},
        judging::{Column, Concern, Mistake, Run, Suits, Table, Verdict},
    },
    engine::geometry::Point,
};

#[derive(Clone, Copy)]
pub enum Phrase<'a> {
    BadInput(&'a ReadError),
    /// The cells of this line are not whole rows.
    UnevenLine(u64),

    Before,
    After,
    TooLargeToDraw,
    /// A transform's number, and the problem's words for it.
    Title(Transform),
    Matches,
    FirstWrong(Point, Base),
    CountedFrom(Base),
    /// How to read the candidates of a case of this size.
    Guide(usize),
    /// Where the formula of a quarter turn comes from: a question, and its answer.
    WhyThisFormula,
    Derivation,
    /// Why the answer wins, where these transforms match.
    Reason(TransformSet),

    Trial(&'a Trial<'a>),
    /// What the names in a formula were taken for.
    Reading(&'a Trial<'a>),
    BadFormula(&'a FormulaError),

    Verdict(Verdict),
    Score {
        passed: usize,
        total: usize,
        stopped: bool,
    },
    Suits(Suits),
    /// For an accepted solution with warnings.
    MayFailElsewhere,
    Unchecked,
    /// The label of a quoted line of source.
    Line(usize),
    /// The three rows of the table.
    OnlyMatch {
        size: usize,
    },
    RightAnswer,
    YourProgram,
    /// A transform, or no match: in full, and as the heading of a narrow column.
    Only(Option<Transform>),
    Column(Option<Transform>),
    Crashed,
    TableInWords(&'a Table),
    /// Why a case has its answer, and what was printed instead.
    Failure(&'a Run),
    Paste,
    /// A few words for each, for a list of many solutions.
    MistakeInBrief(&'a Mistake),
    ConcernInBrief(&'a Concern),
}

impl Language {
    pub fn say(self, phrase: Phrase) -> String {
        match phrase {
            Phrase::BadInput(error) => input::error(self, error),
            Phrase::UnevenLine(line) => say!(
                self,
                "line {line}: its length is not that of a row; the cells are taken in order, as if \
                 lines did not matter",
                "第 {line} 行的长度不对；已忽略换行，按顺序读入各个格子"
            ),

            Phrase::Before => say!(self, "before (a)", "转换前 (a)"),
            Phrase::After => say!(self, "after (b)", "转换后 (b)"),
            Phrase::TooLargeToDraw => say!(self, "(too large to draw)", "（太大，画不下）"),
            Phrase::Title(transform) => names::title(self, transform),
            Phrase::Matches => say!(self, "matches", "符合"),
            Phrase::FirstWrong(Point { x, y }, base) => {
                let (row, column) = (y + base as usize, x + base as usize);
                say!(self, "wrong: row {row}, column {column}", "第 {row} 行第 {column} 列不同")
            }
            Phrase::CountedFrom(Base::Zero) => say!(self, "0-based", "从0数"),
            Phrase::CountedFrom(Base::One) => say!(self, "1-based", "从1数"),
            Phrase::Guide(size) => say!(
                self,
                "Here n = {size}. Each candidate below moves a[i][j], in row i and column j, to the \
                 place in its formula. It matches if the result is b. Its first wrong cell is in \
                 [brackets], with rows and columns counted from 1.",
                "这里 n = {size}。下面每一种转换，都把第 i 行第 j 列的 a[i][j] 搬到公式所写的位置；\
                 搬完正好是 b，就算符合。第一个不同的格子用 [方括号] 标出，行和列都从 1 数起。"
            ),
            Phrase::WhyThisFormula => say!(
                self,
                "Why b[j][n-1-i]? Turn the page a quarter clockwise, and watch the top row:",
                "为什么是 b[j][n-1-i]？把纸顺时针转90度，盯住最上面一行："
            ),
            Phrase::Derivation => say!(
                self,
                "Row i stands up as the i-th column from the right, which is column n-1-i. Its j-th \
                 cell is now the j-th from the top, in row j. Turn twice for 180°.",
                "第 i 行竖了起来，成为从右数的第 i 列，也就是第 n-1-i 列；\
                 这一行的第 j 个格子，落到了第 j 行。连转两次，就是转180度。"
            ),
            Phrase::Reason(matches) => reason(self, matches),

            Phrase::Trial(trial) => formula::trial(self, trial),
            Phrase::Reading(trial) => formula::reading(self, trial),
            Phrase::BadFormula(error) => formula::error(self, error),

            Phrase::Verdict(verdict) => match verdict {
                Verdict::Accepted => say!(self, "Accepted", "通过 (AC)"),
                Verdict::WrongAnswer => say!(self, "Wrong answer", "答案错误 (WA)"),
                Verdict::TimeLimit => say!(self, "Time limit exceeded", "超时 (TLE)"),
                Verdict::MemoryLimit => say!(self, "Memory limit exceeded", "超内存 (MLE)"),
                Verdict::RuntimeError => say!(self, "Runtime error", "运行错误 (RE)"),
                Verdict::CompileError => say!(self, "Compile error", "编译错误 (CE)"),
            },
            Phrase::Score { passed, total, .. } if passed == total => {
                say!(self, "All {total} cases passed.", "{total} 个测试点全部通过。")
            }
            Phrase::Score { passed, total, stopped: false } => say!(
                self,
                "{passed} of {total} cases passed.",
                "一共 {total} 个测试点，通过了 {passed} 个。"
            ),
            Phrase::Score { passed, total, stopped: true } => say!(
                self,
                "{passed} of {total} cases passed, and not all were run.",
                "一共 {total} 个测试点，没有测完，通过了 {passed} 个。"
            ),
            Phrase::Suits(Suits::Luogu) => {
                say!(
                    self,
                    "It uses standard input and output, as Luogu wants.",
                    "程序用的是标准输入输出，洛谷要的正是这种。"
                )
            }
            Phrase::Suits(Suits::Usaco) => say!(
                self,
                "Its two files suit USACO, not Luogu.",
                "程序用文件读写，只能交 USACO，不能交洛谷。"
            ),
            Phrase::Suits(Suits::Both) => say!(
                self,
                "It works with files or without, which suits both judges.",
                "有没有文件都能读写，交洛谷和 USACO 都可以。"
            ),
            Phrase::MayFailElsewhere => {
                say!(self, "But it may fail on a real judge:", "不过交上去还是可能出错：")
            }
            Phrase::Unchecked => say!(
                self,
                "The compiler's run-time checks do not work here, so array bounds were not checked.",
                "这台电脑上的编译器不支持运行时检查，所以这次没有查数组越界。"
            ),
            Phrase::Line(line) => say!(self, "line {line}", "第 {line} 行"),
            Phrase::OnlyMatch { size } => say!(self, "N = {size}, only", "N={size}，仅符合"),
            Phrase::RightAnswer => say!(self, "right answer", "正确答案"),
            Phrase::YourProgram => say!(self, "your program", "你的输出"),
            Phrase::Only(transform) => names::listed(self, [transform], ""),
            Phrase::Column(transform) => names::heading(self, transform),
            Phrase::Crashed => say!(self, "fail", "出错"),
            Phrase::TableInWords(table) => table_in_words(self, table),
            Phrase::Failure(run) => failure(self, run),
            Phrase::Paste => {
                say!(self, "Paste this case into your program:", "拿这组数据跑一下你的程序：")
            }
            Phrase::MistakeInBrief(mistake) => mistakes::in_brief(self, mistake),
            Phrase::ConcernInBrief(concern) => warnings::in_brief(self, concern),
        }
    }
}

fn reason(language: Language, matches: TransformSet) -> String {
    let numbered = |transform| {
        let (answer, name) = (Answer::from(transform), names::name(language, transform));
        say!(language, "{answer} ({name})", "{answer}（{name}）")
    };
    let answer = Answer::of(matches);
    let fitting = list(language, in_order(matches).map(numbered), "and");
    match matches.len() {
        0 => say!(
            language,
            "None of the eight matches, so the answer is 7.",
            "八种都不符合，是无效转换，所以答案是 7。"
        ),
        1 => say!(
            language,
            "Only {fitting} matches, so the answer is {answer}.",
            "只有 {fitting}符合，所以答案是 {answer}。"
        ),
        8 => say!(
            language,
            "All eight match. The smallest number wins, so the answer is {answer}.",
            "八种全都符合。题目要序号最小的，所以答案是 {answer}。"
        ),
        _ => say!(
            language,
            "{fitting} match. The smallest number wins, so the answer is {answer}.",
            "{fitting}都符合。题目要序号最小的，所以答案是 {answer}。"
        ),
    }
}

fn failure(language: Language, run: &Run) -> String {
    let reason = reason(language, run.case.matches());
    match run.outcome.answer() {
        None => reason,
        Some("") => say!(language, "{reason} It printed nothing.", "{reason}你什么也没输出。"),
        Some(printed) => {
            let printed = quote(printed);
            say!(language, "{reason} It printed {printed}.", "{reason}你输出了 {printed}。")
        }
    }
}

fn table_in_words(language: Language, table: &Table) -> String {
    let mut errors = Vec::new();
    for (printed, columns) in table.errors() {
        errors.push(error_in_words(language, printed, &columns));
    }
    let right = table.columns.iter().filter(|column| column.passed).count();
    let all = errors.join(&say!(language, "; it ", "；"));
    match errors.len() {
        0 => say!(language, "It gets all nine of these right.", "这九种情况你都答对了。"),
        5.. => say!(
            language,
            "It gets only {right} of these nine right.",
            "这九种情况你只答对了 {right} 种。"
        ),
        _ => say!(language, "It wrongly {all}.", "{all}。"),
    }
}

/// For some columns of the table that have the same thing printed in them.
fn error_in_words(language: Language, printed: Option<&str>, columns: &[&Column]) -> String {
    let names = names::listed(language, columns.iter().map(|column| column.transform), "and");
    // The Chinese tells what is the case and what is due, before what went wrong.
    let cases = names.replace("不改变", "图案不变").replace("无效转换", "哪种都不符合");
    let right = columns[0].right;
    let due = match columns.iter().all(|column| column.right == right) {
        true => format!("{cases}时应输出 {right}，你"),
        false if columns.len() > 3 => format!("有 {} 种情况答错了，你都", columns.len()),
        false => format!("{cases}这几种情况，你都"),
    };
    let quoted = quote(printed.unwrap_or(""));
    match printed {
        Some("") => say!(language, "prints nothing for {names}", "{due}没有输出"),
        Some(_) => say!(language, "prints {quoted} for {names}", "{due}输出了 {quoted}"),
        None => say!(language, "gives no answer for {names}", "{due}没能正常运行完"),
    }
}
