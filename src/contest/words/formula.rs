//! The words for what a learner's own formula does, in the learner's own names.

use super::{
    language::{Language, say},
    names::name,
};
use crate::contest::{
    Answer,
    formula::{Effect, FormulaError, Line, Move, Negative, Trial},
};

pub fn trial(language: Language, trial: &Trial) -> String {
    let mut sentences = vec![effect(language, trial)];
    sentences.extend(trial.negative.map(|it| negative(language, it)));
    if let Some(transform) = trial.from_other_base {
        let (base, name) = (trial.base.other() as u8, name(language, transform));
        sentences.push(say!(
            language,
            "Counted from {base}, it would be right: {name}.",
            "如果下标从 {base} 开始，它就是对的：{name}。"
        ));
    }
    if let Effect::Is(transform) = trial.effect
        && trial.line.is_a_guess
        && transform.inverse() != transform
    {
        let (after, answer) = (&trial.line.after.array, Answer::from(transform.inverse()));
        sentences.push(say!(
            language,
            "But if {after} is the pattern before, it is {answer}. The names do not tell.",
            "不过，如果 {after} 才是转换前的图案，那就是第 {answer} 种；光看名字分不出来。"
        ));
    }
    language.join(&sentences)
}

/// What each name was taken for.
pub fn reading(language: Language, trial: &Trial) -> String {
    let Line { before, after, counters: [outer, inner], size, .. } = trial.line;
    let (before, after, n, base) = (&before.array, &after.array, trial.size, trial.base as u8);
    say!(
        language,
        "Read with {before} as before and {after} as after, {outer} and {inner} as the loops' \
        counters, {size} = {n}, and indices from {base}.",
        "这里把 {before} 当作转换前，{after} 当作转换后，{outer} 和 {inner} 是循环变量，\
        {size} = {n}，下标从 {base} 开始。"
    )
}

fn effect(language: Language, trial: &Trial) -> String {
    let Line { before, after, counters: [outer, inner], size, assigns, .. } = trial.line;
    let (before, after) = (&*before.array, &*after.array);
    let (n, first) = (trial.size, trial.base as usize);
    let last = first + n - 1;
    let verb = |array: &str| match assigns.as_deref() == Some(array) {
        true => say!(language, "writes", "写"),
        false => say!(language, "reads", "读"),
    };
    let when = |Move { turn: [i, j], .. }| {
        say!(language, "{outer} = {i}, {inner} = {j}", "{outer} = {i}、{inner} = {j}")
    };
    let outside = |step: Move, array: &str, [row, column]: [i64; 2]| {
        let (when, verb) = (when(step), verb(array));
        say!(
            language,
            "At {when} it {verb} {array}[{row}][{column}], outside the grid: with {size} = {n}, \
            indices go from {first} to {last}.",
            "{when} 时要{verb} {array}[{row}][{column}]，越界了：{size} = {n} 时，下标只能从 {first} 到 {last}。"
        )
    };
    let twice = |steps: [Move; 2], array: &str, [row, column]: [i64; 2]| {
        let ([once, again], verb) = (steps.map(when), verb(array));
        say!(
            language,
            "It {verb} {array}[{row}][{column}] twice: at {once} and at {again}. One index should \
            follow {outer}, and the other {inner}.",
            "{array}[{row}][{column}] 被{verb}了两次：一次在 {once} 时，一次在 {again} 时。\
            两个下标应当一个跟着 {outer} 变，一个跟着 {inner} 变。"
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
                "With {size} = {n} this is \"{name}\", but not at other sizes. Use the size in place of a fixed number.",
                "{size} = {n} 时它是“{name}”，换一个边长就不对了。请把写死的数字换成用边长表示。"
            )
        }
        Effect::FromOutside(step) => outside(step, before, step.from),
        Effect::ToOutside(step) => outside(step, after, step.to),
        Effect::FromTwice(steps) => twice(steps, before, steps[0].from),
        Effect::ToTwice(steps) => twice(steps, after, steps[0].to),
        Effect::Skips([row, column]) => say!(
            language,
            "The loops never reach {before}[{row}][{column}]. See where they start and end.",
            "循环没有走到 {before}[{row}][{column}]。看看循环从几开始、到几结束。"
        ),
        Effect::Shuffles => say!(
            language,
            "Every cell gets a place, but this is none of the eight moves.",
            "每个格子都有了去处，但这不是八种转换中的任何一种。"
        ),
    }
}

fn negative(language: Language, negative: Negative) -> String {
    match negative {
        Negative::FromTheEnd => say!(
            language,
            "That is in Python, where a negative index counts from the end. C and C++ allow none.",
            "这是按 Python 算的：负数下标表示从末尾倒着数。C 和 C++ 不能这样写。"
        ),
        Negative::Outside(Some(transform)) => {
            let name = name(language, transform);
            say!(
                language,
                "In Python, where a negative index counts from the end, it would be right: {name}.",
                "如果是 Python，负数下标表示从末尾倒着数，那它就是对的：{name}。"
            )
        }
        Negative::Outside(None) => say!(
            language,
            "Python would count a negative index from the end, but that gives none of the eight moves either.",
            "Python 会把负数下标从末尾倒着数，但那样也不是八种转换中的任何一种。"
        ),
    }
}

pub fn error(language: Language, error: &FormulaError) -> String {
    match error {
        FormulaError::TooLong(most) => say!(
            language,
            "This has more than {most} characters. Give one line, with its loops if you like.",
            "超过 {most} 个字符了。写一行就够了，也可以带上它的循环。"
        ),
        FormulaError::NoFormula => say!(
            language,
            "A formula is two cells with =, == or != between them, such as b[j][n-1-i] = a[i][j].",
            "公式要有两个格子，中间用 =、== 或 != 连起来，比如 b[j][n-1-i] = a[i][j]。"
        ),
        FormulaError::Several => say!(
            language,
            "This has more than two cells. Try one assignment or comparison at a time.",
            "这里不止两个格子。请一次只试一个赋值或比较。"
        ),
        FormulaError::ForeignMark(mark) => say!(
            language,
            "{mark} is not a mark that code can use. Type it again, with the keyboard set to English.",
            "“{mark}”是中文符号，请切换到英文输入法重新输入。"
        ),
        FormulaError::Unexpected(found) => say!(
            language,
            "An index cannot have \"{found}\" there. It is made of names, numbers, brackets and + - * / %.",
            "下标里的“{found}”看不懂。下标只能由变量名、数字、括号和 + - * / % 组成。"
        ),
        FormulaError::UnknownName(name) => say!(
            language,
            "This line does not tell what {name} holds. Write it out in terms of the two counters and the size.",
            "光看这一行，不知道 {name} 是多少。请把它换成只用两个循环变量和边长写成的式子。"
        ),
        FormulaError::OddLoop => say!(
            language,
            "Only a loop that counts one variable in steps of 1 can be followed here. Leave the loops out.",
            "这里只看得懂一个变量每次加 1 或减 1 的循环。请把循环去掉再试。"
        ),
        FormulaError::AssignsInTest => say!(
            language,
            "A single = assigns, even inside an if. To compare, write == or !=.",
            "一个 = 是赋值，写在 if 里也一样。要比较，请写 == 或 !=。"
        ),
        FormulaError::InPlace(name) => say!(
            language,
            "Both sides are {name}, so cells would be overwritten before they are read. Write to a second array.",
            "两边都是 {name}，有些格子还没读就会被覆盖。请写进另一个数组。"
        ),
        FormulaError::ComparesItself(name) => say!(
            language,
            "Both sides are {name}, so it compares a pattern with itself. One side should be the other pattern.",
            "两边都是 {name}，等于自己和自己比。应当有一边是另一个图案。"
        ),
    }
}
