//! The labels and single sentences of a report that a front can ask for.

use super::{advice::quote, mistakes, warnings};
use crate::{
    Transform,
    contest::words::{InWords, Language, Phrase, names, say, sentence},
    judge::{
        diagnosis::{
            mistake::Mistake,
            table::{Column, Table},
        },
        runs::{Run, Suits},
        verdict::Verdict,
        warning::Concern,
    },
};

#[derive(Clone, Copy)]
pub enum Label<'a> {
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

impl InWords for Label<'_> {
    fn in_words(self, language: Language) -> String {
        sentence! { language, self;
            Label::Verdict(Verdict::Accepted) => "Accepted", "通过 (AC)";
            Label::Verdict(Verdict::WrongAnswer) => "Wrong answer", "答案错误 (WA)";
            Label::Verdict(Verdict::TimeLimit) => "Time limit exceeded", "超时 (TLE)";
            Label::Verdict(Verdict::MemoryLimit) => "Memory limit exceeded", "超内存 (MLE)";
            Label::Verdict(Verdict::RuntimeError) => "Runtime error", "运行错误 (RE)";
            Label::Verdict(Verdict::CompileError) => "Compile error", "编译错误 (CE)";
            Label::Score { passed, total, .. } if passed == total => "All {total} cases passed.",
                "{total} 个测试点全部通过。";
            Label::Score { passed, total, stopped: false } => "{passed} of {total} cases passed.",
                "一共 {total} 个测试点，通过了 {passed} 个。";
            Label::Score { passed, total, stopped: true } => "{passed} of {total} cases passed, and not all were run.",
                "一共 {total} 个测试点，没有测完，通过了 {passed} 个。";
            Label::Suits(Suits::Luogu) => "It uses standard input and output, as Luogu wants.",
                "程序用的是标准输入输出，洛谷要的正是这种。";
            Label::Suits(Suits::Usaco) => "Its two files suit USACO, not Luogu.",
                "程序用文件读写，只能交 USACO，不能交洛谷。";
            Label::Suits(Suits::Both) => "It works with files or without, which suits both judges.",
                "有没有文件都能读写，交洛谷和 USACO 都可以。";
            Label::MayFailElsewhere => "But it may fail on a real judge:",
                "不过交上去还是可能出错：";
            Label::Unchecked => "The compiler's run-time checks do not work here, so array bounds were not checked.",
                "这台电脑上的编译器不支持运行时检查，所以这次没有查数组越界。";
            Label::Line(line) => "line {line}", "第 {line} 行";
            Label::OnlyMatch { size } => "N = {size}, only", "N={size}，仅符合";
            Label::RightAnswer => "right answer", "正确答案";
            Label::YourProgram => "your program", "你的输出";
            Label::Only(transform) => { names::listed(language, [transform], "") };
            Label::Column(transform) => { names::heading(language, transform) };
            Label::Crashed => "fail", "出错";
            Label::TableInWords(table) => { table_in_words(language, table) };
            Label::Failure(run) => { failure(language, run) };
            Label::Paste => "Paste this case into your program:", "拿这组数据跑一下你的程序：";
            Label::MistakeInBrief(mistake) => { mistakes::in_brief(language, mistake) };
            Label::ConcernInBrief(concern) => { warnings::in_brief(language, concern) };
        }
    }
}

fn failure(language: Language, run: &Run) -> String {
    let reason = language.say(Phrase::Reason(run.case.matches()));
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
    sentence! { language, errors.len();
        0 => "It gets all nine of these right.", "这九种情况你都答对了。";
        5.. if right == 0 => "It gets none of these nine right.", "这九种情况你都答错了。";
        5.. => "It gets only {right} of these nine right.", "这九种情况你只答对了 {right} 种。";
        _ => "It wrongly {all}.", "{all}。";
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
        false => format!("遇到{cases}的情况，你都"),
    };
    let quoted = quote(printed.unwrap_or(""));
    match printed {
        Some("") => say!(language, "prints nothing for {names}", "{due}没有输出"),
        Some(_) => say!(language, "prints {quoted} for {names}", "{due}输出了 {quoted}"),
        None => say!(language, "gives no answer for {names}", "{due}没能正常运行完"),
    }
}
