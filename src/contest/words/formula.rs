//! The words for what a learner's own formula does, in the learner's own names.

use super::{
    Language,
    names::{name, title},
    say, sentence,
};
use crate::contest::{
    Answer,
    formula::{Effect, FormulaError, Line, Move, Trial},
};

pub fn trial(language: Language, trial: &Trial) -> String {
    let mut sentences = vec![effect(language, trial)];
    if let Some(base) = trial.right_from.map(|base| base as u8) {
        sentences.push(say!(
            language,
            "Counted from {base}, it would be right.",
            "如果下标从 {base} 开始，它就是对的。"
        ));
    }
    if trial.wraps {
        sentences.push(say!(
            language,
            "Only Python allows a negative index, and counts it from the end. C and C++ do not.",
            "只有 Python 能用负数下标，表示从末尾倒着数；C 和 C++ 不能这样写。"
        ));
    }
    language.join(&sentences)
}

/// What each name was taken for.
pub fn reading(language: Language, trial: &Trial) -> String {
    let (before, after, n) = (&trial.line.before.array, &trial.line.after.array, trial.size);
    let ([outer, inner], size) = (&trial.line.counters, size_name(trial.line));
    let [top, left] = trial.bases.map(|base| base as u8);
    say!(
        language,
        "Read with {before} as before and {after} as after, {outer} and {inner} as the loops' \
        counters, and {size} = {n}. Both arrays count rows from {top} and columns from {left}.",
        "这里把 {before} 当作转换前，{after} 当作转换后，{outer} 和 {inner} 是循环变量，\
        {size} = {n}；两个数组都是行从 {top} 开始，列从 {left} 开始。"
    )
}

fn size_name(line: &Line) -> &str {
    line.sizes.first().map_or("N", String::as_str)
}

fn effect(language: Language, trial: &Trial) -> String {
    let (before, after, n) = (&*trial.line.before.array, &*trial.line.after.array, trial.size);
    let ([outer, inner], size) = (&trial.line.counters, size_name(trial.line));
    let verb = |array: &str| match trial.line.assigns && array == after {
        true => say!(language, "writes", "写"),
        false => say!(language, "reads", "读"),
    };
    let when = |Move { turn: [i, j], .. }| {
        say!(language, "{outer} = {i}, {inner} = {j}", "{outer} = {i}、{inner} = {j}")
    };
    let outside = |step: Move, array: &str, [row, column]: [i32; 2]| {
        let [top, left] = trial.bases.map(|base| base as usize);
        let (when, verb, bottom, right) = (when(step), verb(array), top + n - 1, left + n - 1);
        say!(
            language,
            "At {when} it {verb} {array}[{row}][{column}], outside the grid: with {size} = {n}, \
            that goes from [{top}][{left}] to [{bottom}][{right}].",
            "{when} 时要{verb} {array}[{row}][{column}]，越界了：{size} = {n} 时，\
            下标只能从 [{top}][{left}] 到 [{bottom}][{right}]。"
        )
    };
    let twice = |steps: [Move; 2], array: &str, [row, column]: [i32; 2]| {
        let ([once, again], verb) = (steps.map(when), verb(array));
        say!(
            language,
            "It {verb} {array}[{row}][{column}] twice: at {once} and at {again}. One index should \
            follow {outer}, and the other {inner}.",
            "{array}[{row}][{column}] 被{verb}了两次：一次在 {once} 时，一次在 {again} 时。\
            两个下标应当一个跟着 {outer} 变，一个跟着 {inner} 变。"
        )
    };
    sentence! { language, trial.effect;
        Effect::Is(transform) if trial.line.is_a_guess && transform != transform.inverse() => {
            let [one, other] = [transform, transform.inverse()].map(|it| title(language, it));
            say!(
                language,
                "The names do not tell which pattern is before. If {before} is, this is {one}. If \
                {after} is, this is {other}.",
                "光看名字，分不出哪个是转换前。如果是 {before}，这就是“{one}”；如果是 {after}，这就是“{other}”。"
            )
        };
        Effect::Is(transform) => {
            let (answer, name) = (Answer::from(transform), name(language, transform));
            say!(language, "This is {answer}: {name}.", "这是第 {answer} 种：{name}。")
        };
        Effect::OnlyAtThisSize => "With {size} = {n} this is one of the eight moves, but not at every size. Use the size in place of a fixed number.",
            "{size} = {n} 时它是八种转换之一，换一个边长就不对了。请把写死的数字换成用边长表示。";
        Effect::FromOutside(step) => { outside(step, before, step.from) };
        Effect::ToOutside(step) => { outside(step, after, step.to) };
        Effect::FromTwice(steps) => { twice(steps, before, steps[0].from) };
        Effect::ToTwice(steps) => { twice(steps, after, steps[0].to) };
        Effect::Skips([row, column]) => "The loops never reach {before}[{row}][{column}]. See where they start and end.",
            "循环没有走到 {before}[{row}][{column}]。看看循环从几开始、到几结束。";
        Effect::Shuffles => "Every cell gets a place, but this is none of the eight moves.",
            "每个格子都有了去处，但这不是八种转换中的任何一种。";
        Effect::UnknownLength => "This line counts from 1, so its arrays are longer than N, and this box cannot tell by how much. Write n for the size.",
            "这一行的下标从 1 开始，数组就比 N 长，长多少这里看不出来。请把边长写成 n。";
        Effect::Unfinished => "This box could not run the line to its end: a loop goes on too long, or a value cannot be worked out.",
            "这里没能把它运行完：循环转得太久，或者有个值算不出来。";
    }
}

pub fn error(language: Language, error: &FormulaError) -> String {
    sentence! { language, error;
        FormulaError::TooLong(most) => "This has more than {most} characters. Give one line, with its loops if you like.",
            "超过 {most} 个字符了。写一行就够了，也可以带上它的循环。";
        FormulaError::NoFormula => "A formula has two counters, and two cells with =, == or != between them, as in b[j][n-1-i] = a[i][j].",
            "公式要有两个循环变量、两个格子，格子中间用 =、== 或 != 连起来，比如 b[j][n-1-i] = a[i][j]。";
        FormulaError::ForeignMark(mark) => "{mark} is not a mark that code can use. Type it again, with the keyboard set to English.",
            "“{mark}”是中文符号，请切换到英文输入法重新输入。";
        FormulaError::CannotFollow(part) => "Your code may well be right, but this box cannot follow it from “{part}” on. \
            “Judge my code” shows what any loop really does.",
            "你的代码不一定有错，只是从“{part}”起，这里还看不懂。到“测代码”里，什么样的循环都能实际运行。";
        FormulaError::OneArray(name) => "Both sides are {name}, and this box follows only a line with two arrays. If you write \
            into the array that you read, take care: a cell may be overwritten before it is read.",
            "两边都是 {name}，而这里只看得懂用两个数组的写法。如果读和写的是同一个数组，要当心格子还没读就被覆盖。";
        FormulaError::EmptyBody => "A ; right after for (…) or if (…) ends it, so what follows is not inside it. Take that ; away.",
            "for (…) 或 if (…) 后面紧跟着分号，它就到此结束了，管不到后面的语句。请删掉这个分号。";
        FormulaError::UnknownName(name) => "This line does not tell what {name} holds. Write it out in terms of the two counters and the size.",
            "光看这一行，不知道 {name} 是多少。请把它换成只用两个循环变量和边长写成的式子。";
        FormulaError::AssignsInTest => "A single = assigns, even inside an if. To compare, write == or !=.",
            "一个 = 是赋值，写在 if 里也一样。要比较，请写 == 或 !=。";
    }
}
