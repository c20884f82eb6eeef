//! The headings of a lesson. Pupils whose slip has the same heading are taught together.

use super::Label;
use crate::{
    Transform,
    contest::{
        Answer,
        words::{Language, names, sentence},
    },
    judge::{
        Judgement, Mistake,
        hints::{Account, Fault, Hint, Slip, Test, transform_of},
    },
};

/// The first cause that was seen or, if none was, the symptom.
pub fn heading(language: Language, judgement: &Judgement, hint: &Hint) -> String {
    if let Some(warning) = judgement.warnings.iter().find(|it| judgement.is_explained_by(it)) {
        return language.say(Label::ConcernInBrief(&warning.concern));
    }
    // A slide shows the first mend. Where more than a number is printed, no test is to blame for that.
    let mended = hint.mends.first().and_then(|it| it.fault.as_ref());
    let first = hint.account.faults.first().map(|it| (it, &hint.account));
    if let Some((fault, account)) = mended.map(|(fault, it)| (fault, it)).or(first)
        && !matches!(judgement.mistakes[..], [Mistake::Format(_) | Mistake::SeveralAnswers, ..])
    {
        return of_a_fault(language, account, fault);
    }
    let symptom = judgement.mistakes.first().map(Label::MistakeInBrief);
    language.say(symptom.unwrap_or(Label::Verdict(judgement.verdict())))
}

fn of_a_fault(language: Language, account: &Account, fault: &Fault) -> String {
    let test = fault.test.map(|index| &account.tests[index]);
    let answer = test.and_then(Test::answer).unwrap_or_default();
    let name = |transform| names::listed(language, [Some(transform)], "");
    let (due, made) = match &fault.slip {
        Slip::Move { gives, should, .. } => {
            (name(*should), transform_of(gives).map(name).unwrap_or_default())
        }
        Slip::Missing(transform) => (name(*transform), String::new()),
        _ => Default::default(),
    };
    sentence! { language, fault.slip;
        Slip::Shortcut(size, _) => "At N = {size} no test is made", "N = {size} 时没有做判断";
        Slip::Turns => "The number of turns depends on N", "旋转的次数跟着 N 变";
        Slip::Reading(_) => "The pattern is not read as it stands", "图案没有原样读进来";
        Slip::Move { should: Transform::Identity, .. } => "A copy changes the pattern", "复制时图案变了样";
        Slip::Move { .. } if made.is_empty() => "The step for {due} misplaces cells", "{due}这一步，格子放错了";
        Slip::Move { .. } => "The step for {due} gives {made}", "{due}做成了{made}";
        Slip::Comparison if test.is_some_and(Test::is_partial) => "A test goes by only some cells",
            "判断只取决于部分格子";
        Slip::Comparison => "A test compares the wrong things", "判断时比较的内容不对";
        Slip::Mixed => "Each cell may fit another move", "每个格子可以各符合一种转换";
        Slip::Looks | Slip::Extra => "A test for {answer} looks for the wrong move", "输出 {answer} 的判断，找错了转换";
        Slip::Answer if test.and_then(|it| it.printed.as_ref()).is_some_and(|it| it.len() > 1) =>
            "A test succeeds, but what is printed is not one number", "判断成立了，输出的却不是一个序号";
        Slip::Answer => "A test succeeds, but its answer is not given", "判断成立了，却没输出它的序号";
        Slip::Order { .. } => "Where several fit, the smallest does not win", "几种都符合时，没有取最小的序号";
        Slip::Missing(it) if Answer::from(it) == Answer::Combination => "Part of 5 is never tested", "“组合”没有试全";
        Slip::Missing(_) => "No test looks for \"{due}\"", "没有一处判断“{due}”";
        Slip::Otherwise => "Where no test succeeds, the output is not just 7", "判断都不成立时，输出的不是一个 7";
    }
}
