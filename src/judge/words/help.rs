//! A hint as sentences, in its two steps: where to look, and then what to change.

use super::{changes, warnings};
use crate::{
    contest::words::{
        grammar::{count, list},
        language::{Language, say},
    },
    judge::{
        hints::{Clue, DiffLine, Hint, Searched, Seen},
        judgement::Judgement,
    },
};

/// One thing to look at.
pub struct Pointer {
    /// The number and the text of each line.
    pub lines: Vec<(usize, String)>,
    /// This is a question or, without a repair, what was seen there.
    pub words: String,
}

pub struct Help {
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
        let quote =
            |&number: &usize| Some((number, judgement.source.as_ref()?.line(number)?.to_owned()));
        let (Some(repair), Some(source)) = (&hint.repair, &judgement.source) else {
            let pointer = |clue: &Clue| Pointer {
                lines: Vec::from_iter(quote(&clue.line)),
                words: seen(language, &clue.seen),
            };
            let why = match hint.searched {
                Searched::ToItsEnd => say!(
                    language,
                    "No small change was found that makes it right.",
                    "没有找到能改对它的小改动。"
                ),
                Searched::UntilOutOfTime => say!(
                    language,
                    "The search ran out of time before it found a change.",
                    "搜索的时间用完了，还没有找到改法。"
                ),
                Searched::NotSoLargeASource => say!(
                    language,
                    "The program is too long to be searched for a change.",
                    "程序太长了，没法搜索改法。"
                ),
            };
            let next = match hint.clues.is_empty() {
                true => say!(
                    language,
                    "Run the case in the report, and print the pattern after each step.",
                    "拿报告里那组数据跑一遍，每做一步就把图案打印出来看看。"
                ),
                false => say!(
                    language,
                    "The slip may be elsewhere, but this is what was seen at these lines.",
                    "错误不一定在下面这几行，但在这几行看到了这些情况。"
                ),
            };
            let lead = language.join(&[why, next]);
            return Self { lead, pointers: hint.clues.iter().map(pointer).collect(), fix: None };
        };

        let (mut pointers, mut reasons) = (Vec::<Pointer>::new(), Vec::new());
        for mend in &repair.mends {
            let words = changes::question(language, mend.kind, &judgement.mistakes);
            let at = pointers.iter().position(|it| it.words == words).unwrap_or(pointers.len());
            pointers.extend((at == pointers.len()).then(|| Pointer { lines: Vec::new(), words }));
            pointers[at].lines.extend(mend.lines.iter().filter_map(quote));
            pointers[at].lines.sort();
            pointers[at].lines.dedup();
            let reason = changes::reason(language, mend.kind);
            reasons.extend((!reasons.contains(&reason)).then_some(reason));
        }
        let (changes, counted) = (repair.mends.len(), count(repair.mends.len(), "small change"));
        let lead =
            say!(language, "It can be made right with {counted}:", "只要改 {changes} 处就能通过：");
        let total = repair.proof.total;
        let mut proof = vec![say!(
            language,
            "This very text was judged, and passed all {total} cases.",
            "改好的程序已经评测过了，{total} 个测试点全部通过。"
        )];
        if !repair.proof.warnings.is_empty() {
            let left =
                repair.proof.warnings.iter().map(|it| warnings::in_brief(language, &it.concern));
            let left = list(language, left, "and");
            proof.push(say!(language, "A warning remains: {left}.", "仍然有警告：{left}。"));
        }
        Self {
            lead,
            pointers,
            fix: Some(Fix { diff: repair.diff(source), reasons, proof: language.join(&proof) }),
        }
    }
}

fn seen(language: Language, seen: &Seen) -> String {
    match seen {
        Seen::Warning(concern) => {
            let brief = warnings::in_brief(language, concern);
            say!(
                language,
                "The report warns of this line: {brief}.",
                "报告里对这一行有警告：{brief}。"
            )
        }
        Seen::CompileError => {
            say!(language, "The compiler's first error is here.", "编译器报的第一个错误在这里。")
        }
        Seen::Exception => {
            say!(language, "The program stopped here with an error.", "程序运行到这里出错停止了。")
        }
        Seen::Stuck(size) => say!(
            language,
            "At N = {size} it was here, still looping, when it was ended.",
            "N = {size} 时程序一直在循环，被中止时正执行到这里。"
        ),
        Seen::Printed { printed, right } => say!(
            language,
            "In a case whose answer is {right}, it came to this line, and gave {printed}.",
            "有一组数据的答案是 {right}，程序却走到了这一行，给出了 {printed}。"
        ),
        Seen::NotTaken(right) => say!(
            language,
            "In a case whose answer is {right}, this test for {right} was made, and {right} was not given.",
            "有一组数据的答案是 {right}。程序做了这个判断，却没有给出 {right}。"
        ),
        Seen::Mostly { failing: [failed, failing], passing: [passed, passing] } => say!(
            language,
            "Among the cases that were traced, it ran in {failed} of the {failing} that fail, and in {passed} of the {passing} that pass.",
            "在跟踪过的数据里，出错的 {failing} 组有 {failed} 组执行了这一行，正确的 {passing} 组只有 {passed} 组。"
        ),
    }
}
