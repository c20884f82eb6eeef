//! Labels and single sentences.

use super::{
    formula,
    names::{listed, name, wording},
};
use crate::{
    Transform::*,
    TransformSet,
    contest::{
        Answer, ReadError,
        error::{Fault, Shortfall},
        explanation::in_order,
        judging::{Concern, Mistake, Suits, Table, Verdict},
        lesson::phrase::{Phrase, quote},
    },
};

pub fn say(phrase: Phrase) -> String {
    match phrase {
        Phrase::BadInput(error) => bad_input(error),
        Phrase::UnevenLine(line) => {
            format!("第 {line} 行的长度不对；已忽略换行，按顺序读入各个格子")
        }

        Phrase::Before => "转换前 (a)".into(),
        Phrase::After => "转换后 (b)".into(),
        Phrase::TooLargeToDraw => "（太大，画不下）".into(),
        Phrase::Title(transform) => format!("{}: {}", Answer::from(transform), wording(transform)),
        Phrase::Matches => "符合".into(),
        Phrase::FirstWrong((x, y)) => format!("第 {} 行第 {} 列不同", y + 1, x + 1),
        Phrase::CountedFrom(base) => format!("从{}数", base as u8),
        Phrase::Guide(size) => format!(
            "这里 n = {size}。下面每一种转换，都把第 i 行第 j 列的 a[i][j] 搬到公式所写的位置；\
             搬完正好是 b，就算符合。第一个不同的格子用 [方括号] 标出，行和列都从 1 数起。"
        ),
        Phrase::WhyThisFormula => "为什么是 b[j][n-1-i]？把纸顺时针转90度，盯住最上面一行：".into(),
        Phrase::Derivation => "第 i 行竖了起来，成为从右数的第 i 列，也就是第 n-1-i 列；\
            这一行的第 j 个格子，落到了第 j 行。连转两次，就是转180度。"
            .into(),
        Phrase::Reason(matches) => reason(matches),

        Phrase::Trial(trial) => formula::trial(trial),
        Phrase::BadFormula(error) => formula::error(error),

        Phrase::Verdict(Verdict::Accepted) => "通过 (AC)".into(),
        Phrase::Verdict(Verdict::WrongAnswer) => "答案错误 (WA)".into(),
        Phrase::Verdict(Verdict::TimeLimit) => "超时 (TLE)".into(),
        Phrase::Verdict(Verdict::RuntimeError) => "运行错误 (RE)".into(),
        Phrase::Verdict(Verdict::CompileError) => "编译错误 (CE)".into(),
        Phrase::Score { passed, total, .. } if passed == total => {
            format!("{total} 个测试点全部通过。")
        }
        Phrase::Score { passed, total, stopped: false } => {
            format!("{total} 个测试点，通过 {passed} 个。")
        }
        Phrase::Score { passed, total, .. } => {
            format!("{total} 个测试点，评测中止前通过 {passed} 个。")
        }
        Phrase::Suits(Suits::Luogu) => "输入输出方式适合洛谷。".into(),
        Phrase::Suits(Suits::Usaco) => "读写文件，适合 USACO，不适合洛谷。".into(),
        Phrase::Suits(Suits::Both) => "输入输出方式洛谷和 USACO 都适合。".into(),
        Phrase::MayFailElsewhere => "但交上去仍有可能不通过：".into(),
        Phrase::Unchecked => "这里的编译器无法做运行时检查，所以没有检查数组是否越界。".into(),
        Phrase::Pragma { line } => {
            format!("洛谷不允许 #pragma GCC optimize，会判编译错误。提交前请删去第 {line} 行。")
        }
        Phrase::Line(line) => format!("第 {line} 行"),
        Phrase::OnlyMatch { size } => format!("N={size}，仅符合"),
        Phrase::RightAnswer => "正确答案".into(),
        Phrase::YourProgram => "你的输出".into(),
        Phrase::Only(transform) => listed([transform]),
        Phrase::Column(transform) => match transform {
            Some(Rot90Cw) => "转90",
            Some(Rot180) => "转180",
            Some(Rot270Cw) => "转270",
            Some(FlipLr) => "反射",
            Some(Transverse) => "反+90",
            Some(FlipTb) => "反+180",
            Some(Transpose) => "反+270",
            Some(Identity) => "不改变",
            None => "无效",
        }
        .into(),
        Phrase::Crashed => "出错".into(),
        Phrase::TableInWords(table) => table_in_words(table),
        Phrase::Failure(run) => {
            reason(run.case.matches())
                + &match run.outcome.answer() {
                    None => String::new(),
                    Some("") => "程序没有输出。".into(),
                    Some(printed) => format!("程序输出了 {}。", quote(printed)),
                }
        }
        Phrase::Paste => "把这组数据粘贴给你的程序试试：".into(),
        Phrase::MistakeInBrief(mistake) => mistake_in_brief(mistake).into(),
        Phrase::ConcernInBrief(concern) => concern_in_brief(concern).into(),
    }
}

fn reason(matches: TransformSet) -> String {
    let answer = Answer::of(matches);
    let numbered = |transform| format!("{}（{}）", Answer::from(transform), name(transform));
    let fitting = Vec::from_iter(in_order(matches).map(numbered)).join("、");
    match matches.len() {
        0 => "八种都不符合，是无效转换，所以答案是 7。".into(),
        1 => format!("只有 {fitting}符合，所以答案是 {answer}。"),
        8 => format!("八种全都符合。题目要序号最小的，所以答案是 {answer}。"),
        _ => format!("{fitting}都符合。题目要序号最小的，所以答案是 {answer}。"),
    }
}

fn table_in_words(table: &Table) -> String {
    let errors = table.errors();
    let right = table.columns.iter().filter(|column| column.passed).count();
    let error = |(printed, transforms): (Option<&str>, _)| match printed {
        Some("") => format!("遇到{}，没有输出", listed(transforms)),
        Some(printed) => format!("遇到{}，错输出成 {}", listed(transforms), quote(printed)),
        None => format!("遇到{}，没能正常结束", listed(transforms)),
    };
    match errors.len() {
        0 => "这九种情况都答对了。".into(),
        5.. => format!("这九种情况只答对 {right} 种。"),
        _ => Vec::from_iter(errors.into_iter().map(error)).join("；") + "。",
    }
}

fn bad_input(error: &ReadError) -> String {
    let short = |&Shortfall { size, read, at_end }: &Shortfall| {
        let (cells, then) =
            (2 * (size as u128).pow(2), if at_end { "输入就结束了" } else { "就遇到了数字" });
        format!("两个 {size}×{size} 的图案共需 {cells} 个格子，只读到 {read} 个{then}")
    };
    let cause = match error.fault() {
        Fault::Io(_) => "无法读取输入".into(),
        Fault::Encoding => "这不是 UTF-8 文本，也不是带 BOM 的 UTF-16；请另存为 UTF-8".into(),
        Fault::Symbol(symbol) => format!("{symbol:?} 既不是 '@' 也不是 '-'"),
        Fault::LongDash(dash) => {
            format!("{dash:?} 是破折号，网页常把 '--' 或 '---' 显示成它；请改回减号")
        }
        Fault::AfterCtrlZ => "Ctrl-Z 表示文件结束，但它后面还有内容".into(),
        Fault::Empty => "输入是空的；一组数据应以边长 N 开头".into(),
        Fault::NoSize(symbol) => format!("开头应是边长 N（正整数），而不是 {symbol:?}"),
        Fault::Surplus(symbol) => format!("上一组数据已经读完，这里应是新的 N，而不是 {symbol:?}"),
        Fault::Zero => "N 是 0，但它至少应为 1".into(),
        Fault::TooLarge(limit) => format!("这么大的图案超过了 {limit} 个格子的上限"),
        Fault::Short(shortfall) => short(shortfall),
        Fault::ShortAfterOddLine(odd, shortfall) => format!(
            "这一行有 {} 个格子，而每行应有 {} 个；{}",
            odd.cells,
            odd.size,
            short(shortfall)
        ),
        Fault::Trailing => "这组数据后面还有多余的内容".into(),
    };
    format!("第 {} 行第 {} 列：{cause}", error.line(), error.column())
}

fn mistake_in_brief(mistake: &Mistake) -> &'static str {
    match mistake {
        Mistake::LineEnds => "只认 CRLF 换行",
        Mistake::NoOutput => "没有输出",
        Mistake::Constant(_) => "输出总是一样",
        Mistake::SeveralAnswers => "输出了多个序号",
        Mistake::Format(_) => "答案前有多余输出",
        Mistake::Size(_) => "某些 N 出错",
        Mistake::Priority { .. } => "判断顺序不对",
        Mistake::IncompleteCombination(_) => "组合没试全",
        Mistake::UnchangedMissed => "漏了不改变",
        Mistake::CounterClockwise => "转反了方向",
        Mistake::MirrorAxis => "反射成了上下翻转",
        Mistake::WrongFormula { .. } => "公式写错",
        Mistake::AnswerMissed(_) => "有的答案从不出现",
        Mistake::PartialComparison(_) => "比较不完整",
    }
}

fn concern_in_brief(concern: &Concern) -> &'static str {
    match concern {
        Concern::LineEnds { .. } => "依赖换行格式",
        Concern::OutOfBounds(_) => "数组越界",
        Concern::MissingReturn { .. } => "缺少 return",
        Concern::Undefined(_) => "未定义行为",
        Concern::MixedIo { .. } => "文件读写只用了一半",
        Concern::UsacoHeader => "缺少 USACO 注释头",
        Concern::JavaClass(_) => "类名不是 Main",
        Concern::Standard { .. } => "需要换语言标准",
        Concern::Unstable(_) => "结果不稳定",
        Concern::LineNumbers => "带着行号",
        Concern::FullWidth(_) => "中文标点",
        Concern::WindowsOnly(_) => "仅限 Windows",
        Concern::Encoding => "不是 UTF-8",
    }
}
