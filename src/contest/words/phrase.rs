//! The labels and single sentences about a case that a front can ask for.

use super::{InWords, Language, formula, grammar::list, input, names, say, sentence};
use crate::{
    Transform, TransformSet,
    contest::{
        Answer, ReadError,
        explanation::{Base, in_order},
        formula::{FormulaError, Trial},
    },
    engine::Point,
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
    /// Both of those, for indices that count from 1.
    DerivationFromOne,
    /// Why the answer wins, where these transforms match.
    Reason(TransformSet),

    Trial(&'a Trial<'a>),
    /// What the names in a formula were taken for.
    Reading(&'a Trial<'a>),
    BadFormula(&'a FormulaError),
}

impl InWords for Phrase<'_> {
    fn in_words(self, language: Language) -> String {
        sentence! { language, self;
            Phrase::BadInput(error) => { input::error(language, error) };
            Phrase::UnevenLine(line) => "line {line}: its length is not that of a row; the cells are taken in order, as if \
                 lines did not matter",
                "第 {line} 行的长度不对；已忽略换行，按顺序读入各个格子";

            Phrase::Before => "before (a)", "转换前 (a)";
            Phrase::After => "after (b)", "转换后 (b)";
            Phrase::TooLargeToDraw => "(too large to draw)", "（太大，画不下）";
            Phrase::Title(transform) => { names::title(language, transform) };
            Phrase::Matches => "matches", "符合";
            Phrase::FirstWrong(Point { x, y }, base) => {
                let (row, column) = (y + base as usize, x + base as usize);
                say!(language, "wrong: row {row}, column {column}", "第 {row} 行第 {column} 列不同")
            };
            Phrase::CountedFrom(Base::Zero) => "0-based", "从0数";
            Phrase::CountedFrom(Base::One) => "1-based", "从1数";
            Phrase::Guide(size) => "Here n = {size}. Each candidate below moves a[i][j], in row i and column j, to the \
                 place in its formula. It matches if the result is b. Its first wrong cell is in \
                 [brackets], with rows and columns counted from 1.",
                "这里 n = {size}。下面每一种转换，都把第 i 行第 j 列的 a[i][j] 搬到公式所写的位置；\
                 搬完正好是 b，就算符合。第一个不同的格子用 [方括号] 标出，行和列都从 1 数起。";
            Phrase::WhyThisFormula => "Why b[j][n-1-i]? Turn the page a quarter clockwise, and watch the top row:",
                "为什么是 b[j][n-1-i]？把纸顺时针转90度，盯住最上面一行：";
            Phrase::Derivation => "Row i stands up as the i-th column from the right, which is column n-1-i. Its j-th \
                 cell is now the j-th from the top, in row j. Turn twice for 180°.",
                "第 i 行竖了起来，成为从右数的第 i 列，也就是第 n-1-i 列；\
                 这一行的第 j 个格子，落到了第 j 行。连转两次，就是转180度。";
            Phrase::DerivationFromOne => {
                let both = [Phrase::WhyThisFormula, Phrase::Derivation].map(|it| language.say(it));
                language.join(&both).replace("n-1-i", "n+1-i")
            };
            Phrase::Reason(matches) => { reason(language, matches) };

            Phrase::Trial(trial) => { formula::trial(language, trial) };
            Phrase::Reading(trial) => { formula::reading(language, trial) };
            Phrase::BadFormula(error) => { formula::error(language, error) };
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
    sentence! { language, matches.len();
        0 => "None of the eight matches, so the answer is 7.",
            "八种都不符合，是无效转换，所以答案是 7。";
        1 => "Only {fitting} matches, so the answer is {answer}.",
            "只有 {fitting}符合，所以答案是 {answer}。";
        8 => "All eight match. The smallest number wins, so the answer is {answer}.",
            "八种全都符合。题目要序号最小的，所以答案是 {answer}。";
        _ => "{fitting} match. The smallest number wins, so the answer is {answer}.",
            "{fitting}都符合。题目要序号最小的，所以答案是 {answer}。";
    }
}
