//! A hint as sentences, in its two steps: where to look, and then what to change.

use super::{
    account::{self, Drawing, Row},
    changes, warnings,
};
use crate::{
    contest::words::{
        Language,
        grammar::{count, list},
        say, sentence,
    },
    judge::{
        Judgement, Verdict,
        hints::{Clue, DiffLine, Hint, Kind, Searched, Sign},
    },
};

/// One thing to look at.
pub struct Pointer {
    /// The number and the text of each line.
    pub lines: Vec<(usize, String)>,
    /// This is what was seen there, or a question, or both.
    pub words: String,
    pub drawings: Vec<Drawing>,
}

pub struct Help {
    /// It is empty where there is no true account.
    pub account: Vec<Row>,
    /// It is empty for a solution that is accepted and has an account.
    pub lead: String,
    pub pointers: Vec<Pointer>,
    pub fix: Option<Fix>,
}

pub struct Fix {
    pub diff: Vec<DiffLine>,
    pub reasons: Vec<String>,
    /// What the repaired source was seen to do.
    pub proof: String,
}

impl Help {
    pub fn new(language: Language, judgement: &Judgement, hint: &Hint) -> Self {
        let account = hint.true_account().map(|it| account::rows(language, it)).unwrap_or_default();
        let pointer = |lines: &[usize], (words, drawings)| {
            let quote = |&number: &usize| {
                Some((number, judgement.source.as_ref()?.line(number)?.to_owned()))
            };
            let mut lines = Vec::from_iter(lines.iter().filter_map(quote));
            lines.dedup();
            Pointer { lines, words, drawings }
        };
        let (mut pointers, mut reasons) = (Vec::new(), Vec::new());
        for mend in &hint.mends {
            // These lie far from the test that suffers, and so have a question of their own.
            let is_far = matches!(
                mend.kind,
                Kind::Copy | Kind::Sequence | Kind::Counter | Kind::Reference | Kind::ExtraText
            );
            // A test that seemed to be missing was there after all, if a flag brings it back.
            let fault =
                mend.fault.as_ref().filter(|it| mend.kind != Kind::Reset || it.0.test.is_some());
            let is_asked =
                |words: &str| pointers.iter().any(|it: &Pointer| it.words.ends_with(words));
            let about = fault.map(|(fault, it)| account::question(language, it, fault));
            let words = match about.filter(|(words, _)| !is_far && !is_asked(words)) {
                None => (changes::question(language, mend), Vec::new()),
                Some(first) if pointers.is_empty() => first,
                Some((words, drawings)) => {
                    let lead =
                        say!(language, "Suppose that is mended.", "假设上面的问题已经改好。");
                    (language.join(&[lead, words]), drawings)
                }
            };
            pointers.push(pointer(&mend.lines, words));
            let reason = changes::reason(language, mend);
            reasons.extend((!reason.is_empty() && !reasons.contains(&reason)).then_some(reason));
        }
        let (Some(repair), Some(source)) = (&hint.repair, &judgement.source) else {
            let about = |fault| account::question(language, &hint.account, fault);
            pointers
                .extend(hint.faults().into_iter().map(|it| pointer(it.line.as_slice(), about(it))));
            let is_mended = |line| hint.mends.iter().any(|it| it.lines.contains(&line));
            for Clue { line, sign } in hint.clues.iter().filter(|it| !is_mended(it.line)) {
                pointers.push(pointer(&[*line], (of_a_sign(language, sign), Vec::new())));
            }
            let lead = without_a_repair(language, judgement, hint, &pointers);
            return Self { account, lead, pointers, fix: None };
        };
        let (changes, counted) = (hint.mends.len(), count(hint.mends.len(), "small change"));
        let lead =
            say!(language, "It can be made right with {counted}:", "只要改 {changes} 处就能通过：");
        let total = repair.proof.total;
        let mut proof = vec![say!(
            language,
            "This very text was judged, and passed all {total} cases and some hundreds of random ones.",
            "改好的程序已经评测过了，{total} 个测试点和几百组随机数据全部通过。"
        )];
        if !repair.proof.warnings.is_empty() {
            let left =
                repair.proof.warnings.iter().map(|it| warnings::in_brief(language, &it.concern));
            let left = list(language, left, "and");
            proof.push(say!(language, "A warning remains: {left}.", "仍然有警告：{left}。"));
        }
        let fix = Fix { diff: repair.diff(source), reasons, proof: language.join(&proof) };
        Self { account, lead, pointers, fix: Some(fix) }
    }
}

fn without_a_repair(
    language: Language,
    judgement: &Judgement,
    hint: &Hint,
    pointers: &[Pointer],
) -> String {
    if judgement.verdict() == Verdict::Accepted {
        return sentence! { language, hint.true_account();
            Some(_) => "", "";
            None => "The way in which it compares the patterns could not be followed.",
                "没能看懂这个程序是怎样比较图案的。";
        };
    }
    let why = sentence! { language, hint.searched;
        Searched::ToItsEnd if judgement.compile_error.is_some() => "It must build before it can be watched.", "程序要先通过编译，才能看它在做什么。";
        Searched::ToItsEnd => "No small change was found that makes it right.", "没有找到能改对它的小改动。";
        Searched::UntilOutOfTime => "The search ran out of time before it found a change.",
            "搜索的时间用完了，还没有找到改法。";
        Searched::NotSoLargeASource => "The program is too long to be searched for a change.",
            "程序太长了，没法搜索改法。";
    };
    let next = sentence! { language, pointers;
        [] => "Run the case in the report, and print the pattern after each step.",
            "拿报告里那组数据跑一遍，每做一步就把图案打印出来看看。";
        _ => "This is what was seen:", "不过看到了这些情况：";
    };
    language.join(&[why, next])
}

fn of_a_sign(language: Language, sign: &Sign) -> String {
    sentence! { language, sign;
        Sign::Warning(concern) => {
            let brief = warnings::in_brief(language, concern);
            say!(
                language,
                "The report warns of this line: {brief}.",
                "报告里对这一行有警告：{brief}。"
            )
        };
        Sign::CompileError => "The compiler's first error is here.", "编译器报的第一个错误在这里。";
        Sign::Exception => "The program stopped here with an error.", "程序运行到这里出错停止了。";
        Sign::Remark(remark) => { changes::of_a_remark(language, *remark) };
        Sign::Stuck(size) => "At N = {size} this loop goes on and on. What should end it?",
            "N = {size} 时，这个循环一直停不下来。它本该靠什么结束？";
    }
}
