//! What a learner's own formula does.

use super::names::name;
use crate::contest::{
    Answer,
    formula::{Effect, FormulaError, Move, Trial},
};

pub fn trial(trial: &Trial) -> String {
    let (n, first) = (trial.size, trial.base as usize);
    let when = |Move { turn: [i, j], .. }| format!("i = {i}、j = {j}");
    let outside = |step, verb, [row, column]: [i64; 2]| {
        format!(
            "{} 时要{verb}[{row}][{column}]，越界了：n = {n} 时，下标只能从 {first} 到 {}。",
            when(step),
            first + n - 1
        )
    };
    let twice = |[a, b]: [Move; 2], array, [row, column]: [i64; 2], verb| {
        format!(
            "{array}[{row}][{column}] 被{verb}了两次：一次在 {} 时，一次在 {} 时。两个下标应当一个跟着 i 变，一个跟着 j 变。",
            when(a),
            when(b)
        )
    };
    let effect = match trial.effect {
        Effect::Is(transform) => {
            format!("这是第 {} 种：{}。", Answer::from(transform), name(transform))
        }
        Effect::OnlyAtThisSize(transform) => format!(
            "n = {n} 时它是“{}”，换一个 n 就不对了。请把写死的数字换成用 n 表示。",
            name(transform)
        ),
        Effect::ReadsOutside(step) => outside(step, "读 a", step.from),
        Effect::WritesOutside(step) => outside(step, "写 b", step.to),
        Effect::ReadsTwice(steps) => twice(steps, 'a', steps[0].from, "读"),
        Effect::WritesTwice(steps) => twice(steps, 'b', steps[0].to, "写"),
        Effect::Shuffles => "每个格子都有了去处，但这不是八种转换中的任何一种。".into(),
    };
    match trial.from_other_base {
        Some(transform) => format!(
            "{effect}如果下标从 {} 开始，它就是对的：{}。",
            trial.base.other() as u8,
            name(transform)
        ),
        None => effect,
    }
}

pub fn error(error: &FormulaError) -> String {
    const FORM: &str = "请照这样写：b[j][n-1-i] = a[i][j]";
    match error {
        FormulaError::Unexpected { found: None, .. } => format!("公式还没写完。{FORM}"),
        FormulaError::Unexpected { column, found: Some(found @ '\u{80}'..) } => {
            format!("第 {column} 个字符“{found}”是中文符号，请切换到英文输入法。")
        }
        FormulaError::Unexpected { column, found: Some(found) } => {
            format!("第 {column} 个字符 {found:?} 不该出现在这里。{FORM}")
        }
        FormulaError::UnknownName(name) => format!("下标里只能用 i、j、n 和数字，不能用 {name}。"),
        FormulaError::InPlace(name) => {
            format!("两边都是 {name}，有些格子还没读就会被覆盖。请写进另一个数组。")
        }
    }
}
