//! The words for what a learner's own formula does.

use super::{
    language::{Language, say},
    names::name,
};
use crate::contest::{
    Answer,
    formula::{Effect, FormulaError, Move, Trial},
};

pub fn trial(language: Language, trial: &Trial) -> String {
    let effect = effect(language, trial);
    let Some(transform) = trial.from_other_base else { return effect };
    let (base, name) = (trial.base.other() as u8, name(language, transform));
    say!(
        language,
        "{effect} Counted from {base}, it would be right: {name}.",
        "{effect}如果下标从 {base} 开始，它就是对的：{name}。"
    )
}

fn effect(language: Language, trial: &Trial) -> String {
    let (n, first) = (trial.size, trial.base as usize);
    let last = first + n - 1;
    let (reads, writes) = (say!(language, "reads", "读"), say!(language, "writes", "写"));
    let cell = |array: char, [row, column]: [i64; 2]| format!("{array}[{row}][{column}]");
    let when = |Move { turn: [i, j], .. }| say!(language, "i = {i}, j = {j}", "i = {i}、j = {j}");
    let outside = |step: Move, verb: String, cell: String| {
        let when = when(step);
        say!(
            language,
            "At {when} it {verb} {cell}, outside the grid: with n = {n}, indices go from {first} to {last}.",
            "{when} 时要{verb} {cell}，越界了：n = {n} 时，下标只能从 {first} 到 {last}。"
        )
    };
    let twice = |steps: [Move; 2], verb: String, cell: String| {
        let [once, again] = steps.map(when);
        say!(
            language,
            "It {verb} {cell} twice: at {once} and at {again}. One index should follow i, and the other j.",
            "{cell} 被{verb}了两次：一次在 {once} 时，一次在 {again} 时。两个下标应当一个跟着 i 变，一个跟着 j 变。"
        )
    };
    match trial.effect {
        Effect::Is(transform) => {
            let (answer, name) = (Answer::from(transform), name(language, transform));
            say!(language, "This is {answer}: {name}.", "这是第 {answer} 种：{name}。")
        }
        Effect::OnlyAtThisSize(transform) => {
            let name = name(language, transform);
            say!(
                language,
                "With n = {n} this is \"{name}\", but not at other sizes. Use n in place of a fixed number.",
                "n = {n} 时它是“{name}”，换一个 n 就不对了。请把写死的数字换成用 n 表示。"
            )
        }
        Effect::ReadsOutside(step) => outside(step, reads, cell('a', step.from)),
        Effect::WritesOutside(step) => outside(step, writes, cell('b', step.to)),
        Effect::ReadsTwice(steps) => twice(steps, reads, cell('a', steps[0].from)),
        Effect::WritesTwice(steps) => twice(steps, writes, cell('b', steps[0].to)),
        Effect::Shuffles => say!(
            language,
            "Every cell gets a place, but this is none of the eight moves.",
            "每个格子都有了去处，但这不是八种转换中的任何一种。"
        ),
    }
}

pub fn error(language: Language, error: &FormulaError) -> String {
    let form =
        say!(language, "Write it like b[j][n-1-i] = a[i][j].", "请照这样写：b[j][n-1-i] = a[i][j]");
    match error {
        FormulaError::Unexpected { found: None, .. } => {
            say!(language, "The formula is not finished. {form}", "公式还没写完。{form}")
        }
        FormulaError::Unexpected { column, found: Some(found @ '\u{80}'..) } => say!(
            language,
            "Character {column}, {found:?}, does not belong there. {form}",
            "第 {column} 个字符“{found}”是中文符号，请切换到英文输入法。"
        ),
        FormulaError::Unexpected { column, found: Some(found) } => say!(
            language,
            "Character {column}, {found:?}, does not belong there. {form}",
            "第 {column} 个字符 {found:?} 不该出现在这里。{form}"
        ),
        FormulaError::UnknownName(name) => say!(
            language,
            "An index can use i, j, n and numbers, but not {name}.",
            "下标里只能用 i、j、n 和数字，不能用 {name}。"
        ),
        FormulaError::InPlace(name) => say!(
            language,
            "Both sides are {name}, so cells would be overwritten before they are read. Write to a second array.",
            "两边都是 {name}，有些格子还没读就会被覆盖。请写进另一个数组。"
        ),
    }
}
