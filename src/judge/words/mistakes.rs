//! The words for each mistake.

use std::collections::BTreeSet;

use super::{
    advice::{Advice, advise, quote, read_whole_rows},
    failures,
};
use crate::{
    Transform::{self, *},
    contest::{
        Answer, Syntax,
        explanation::{Base, Formula, in_order},
        suite::MAX_SIZE,
        words::{
            Language,
            grammar::list,
            names::{listed, name},
            say, sentence,
        },
    },
    judge::{
        Source,
        diagnosis::{
            habits::character_reader,
            mistake::{Misnumbering, Missed, Mistake, Shared},
        },
        runs::number,
    },
};

/// A few words, for a list of many solutions.
pub fn in_brief(language: Language, mistake: &Mistake) -> String {
    sentence! { language, mistake;
        Mistake::LineEnds => "needs CRLF", "只认 CRLF 换行";
        Mistake::NoOutput => "prints nothing", "没有输出";
        Mistake::Constant(_) => "always prints the same", "输出总是一样";
        Mistake::SeveralAnswers => "prints several numbers", "输出了多个序号";
        Mistake::Format(_) => "prints before the answer", "答案前有多余输出";
        Mistake::Size(_) => "fails at some N", "某些 N 出错";
        Mistake::SizeAndOthers(_, others) => { in_brief(language, &others[0]) };
        Mistake::Priority { .. } => "tests in the wrong order", "判断顺序不对";
        Mistake::IncompleteCombination(_) => "misses part of 5", "组合没试全";
        Mistake::UnchangedMissed => "misses 6", "漏判了 6";
        Mistake::CounterClockwise => "turns the wrong way", "转反了方向";
        Mistake::MirrorAxis => "mirrors top and bottom", "反射成了上下翻转";
        Mistake::WrongFormula(_) => "wrong formula", "公式写错";
        Mistake::AnswerMissed(missed) if missed.transforms.is_empty() => "wrong where nothing fits",
            "都不符合时输出不对";
        Mistake::AnswerMissed(_) => "never gives some answer", "漏判了某些情况";
        Mistake::PartialComparison(_) => "overlooks differing cells", "有格子没比到";
    }
}

/// The advice fits the source, if there is one.
pub fn advice(language: Language, mistake: &Mistake, source: Option<&Source>) -> Advice {
    let syntax = source.map(|source| source.syntax);
    let [turn, mirror] = [Rot90Cw, FlipLr].map(|it| formula(language, it));
    match mistake {
        Mistake::LineEnds => {
            let cure = read_whole_rows(language, syntax);
            advise! { language,
                seen: "It is right only when lines end with CRLF, as on Windows.",
                    "只有行末是 Windows 的换行（\\r\\n）时，你的答案才是对的。";
                likely: "It probably skips two characters after each line. {cure}",
                    "多半是每读完一行，都跳过了两个字符。{cure}";
            }
        }
        Mistake::NoOutput => advise! { language,
            seen: "It never prints anything.", "你的程序一直没有输出。";
            likely: "Check that the print is reached, and that the output is flushed before the end.",
                "检查一下：输出语句真的执行到了吗？结束之前，缓冲区刷新了吗？";
        },
        Mistake::Constant(printed) => constant(language, printed, source),
        Mistake::SeveralAnswers => advise! { language,
            seen: "It prints every number that fits.", "你把所有符合的序号都输出了。";
            likely: "Print only the smallest: stop at the first match.",
                "题目只要最小的那个。找到一个符合的，就别再往下判断了。";
        },
        Mistake::Format(printed) => {
            let printed = quote(printed);
            advise! { language,
                seen: "Its last digit is always right, but something comes before it: {printed}.",
                    "答案是对的，可前面多输出了别的东西：{printed}。";
                likely: "Print the number alone. A prompt, a space or an empty line before it is a wrong answer.",
                    "只输出这个数就好。前面多一句提示、一个空格或一个空行，都算答案错误。";
            }
        }
        Mistake::Size(failing) => at_some_sizes(language, failing, syntax),
        // The others get advice of their own.
        Mistake::SizeAndOthers(size, _) => Advice {
            seen: say!(
                language,
                "When N is {size}, it also goes wrong in a way of its own.",
                "另外，N 是 {size} 时还有别的错。"
            ),
            ..at_some_sizes(language, &[*size].into(), syntax)
        },
        Mistake::Priority { right, printed } => advise! { language,
            seen: "In a case where several numbers fit, it prints {printed}. The smallest, {right}, must win.",
                "有一组数据同时符合几种转换，应输出最小的序号 {right}，你输出了 {printed}。";
            likely: "Test 1, 2, 3, 4, 5, 6 in that order, and stop at the first match.",
                "要按 1、2、3、4、5、6 的顺序判断，一符合就停下来。";
        },
        Mistake::IncompleteCombination(untried) => {
            // To a solution with the wrong mirror, the right one is a part of 5.
            let names = listed(language, in_order(*untried).map(Some), "or");
            advise! { language,
                seen: "It never recognises {names}.", "你的程序判断不出“{names}”。";
                likely: "Answer 5 is three tests: mirror once, then turn and compare three times.",
                    "“组合”一共有三种：反射一次，然后连转三次，每转一次比较一次。";
            }
        }
        Mistake::UnchangedMissed => advise! { language,
            seen: "Where only \"unchanged\" fits, it does not print 6, or not 6 alone.",
                "图案不变、别的转换又都不符合时，你没有输出 6，或者输出的不只是 6。";
            likely: "Is there such a test, and does it still have the original to compare? Does another \
                test give its answer first?",
                "看看有没有这个判断，它比较的还是不是原图案，是不是有别的判断抢先输出了答案。";
        },
        Mistake::CounterClockwise => advise! { language,
            seen: "It exchanges 1 and 3.",
                "你把 1 和 3 弄反了。";
            likely: "It probably turns the wrong way. Clockwise, the top row becomes the right column: {turn}.",
                "多半是转错了方向。顺时针转，最上面一行会变成最右边一列：{turn}";
        },
        Mistake::MirrorAxis => advise! { language,
            seen: "It gives 4 for an exchange of top and bottom, where 5 is right.",
                "上下翻转时应输出 5，你输出了 4。";
            likely: "The problem's mirror exchanges left and right: {mirror}.",
                "题目的“反射”是左右翻转，像照镜子：{mirror}";
        },
        Mistake::WrongFormula(wrong) => wrong_formula(language, wrong),
        Mistake::AnswerMissed(missed) => answer_missed(language, missed),
        Mistake::PartialComparison(claimed) if *claimed == [5].into() => advise! { language,
            seen: "It prints 5 where some cells differ under each of the three transforms of 5.",
                "“组合”的三种情况都对不上，你却输出了 5。";
            likely: "One of the three must fit every cell. Give each its own flag, and check that its \
                loops cover every row and column.",
                "必须有一种让所有格子都对上才算。三种情况各用一个标记，再看看循环是不是每一行、每一列都比到了。";
        },
        Mistake::PartialComparison(_) => advise! { language,
            seen: "It finds a match where some cells differ.", "明明有格子不一样，你却判成了符合。";
            likely: "It probably does not compare them all. Check that its loops cover every row and \
                column, and that one wrong cell is enough to say no.",
                "多半是有格子没比到。每一行、每一列都比较了吗？只要有一格不一样，就不算符合。";
        },
    }
}

/// In Chinese it gets lines of its own, since that text may be broken anywhere.
fn formula(language: Language, transform: Transform) -> String {
    let [zero, one] = [Base::Zero, Base::One].map(|base| Formula(transform, base));
    say!(
        language,
        "{zero} = a[i][j], counting from 0, or {one} = a[i][j], counting from 1",
        "\n{zero} = a[i][j]（下标从 0 开始）\n{one} = a[i][j]（下标从 1 开始）"
    )
}

/// How to write the test that `transform` has its number from.
fn right_test(language: Language, transform: Transform) -> String {
    let (answer, formula) = (Answer::from(transform), formula(language, transform));
    sentence! { language, answer;
        Answer::Combination => "For 5, mirror a fresh copy of the original, then turn it by 90°, 180° and \
             270°, and compare after each turn.",
            "判断 5 时，先把原图案复制一份再反射，然后连转三次，每转一次比较一次。";
        _ => "The test for {answer} should check {formula}. If yours says so, see whether an earlier \
             test has changed the original.",
            "先看看前面的判断有没有把原图案改掉，再对一对第 {answer} 种的公式：{formula}";
    }
}

fn constant(language: Language, printed: &str, source: Option<&Source>) -> Advice {
    let printed = quote(printed);
    let reading = sentence! { language, source.and_then(character_reader);
        Some(reader) => "look at the reading: {reader} meets the line ends too",
            "就是读入有问题：{reader} 会读到行末的换行";
        None => "look at the reading", "就是读入有问题";
    };
    advise! { language,
        seen: "It prints {printed} for every case.", "不管输入什么，你都输出 {printed}。";
        likely: "Print both patterns right after reading them. If they are wrong, {reading}. If they \
            are right, the comparison probably always gives the same result.",
            "读完以后，先把两个图案输出来看看。如果不对，{reading}。如果没错，多半是比较写错了，结果总是一样。";
    }
}

fn at_some_sizes(language: Language, failing: &BTreeSet<usize>, syntax: Option<Syntax>) -> Advice {
    let right = Vec::from_iter((1..=MAX_SIZE).filter(|size| !failing.contains(size)));
    // The smallest patterns are so symmetric that a wrong program is often right on them.
    if right.iter().all(|&size| size <= 2) {
        let sizes = list(language, right, "or");
        let seen = say!(
            language,
            "It is right only when N is {sizes}.",
            "只有 N 是 {sizes} 时，你的答案才全对。"
        );
        return Advice { seen, ..failures::unexplained(language) };
    }
    let sizes = list(language, failing, "or");
    let seen = say!(language, "It fails only when N is {sizes}.", "只有 N 是 {sizes} 时才会出错。");
    let likely = sentence! { language, (failing.first(), failing.last());
        (Some(10), _) if syntax.is_some_and(Syntax::is_c_family) => "Check that arrays hold 10 cells and a closing '\\0', and that N is read as a number: \
             10 has two digits.",
            "数组放得下 10 个字符再加结尾的 '\\0' 吗？N 是按整数读的吗？10 可是两位数。";
        (Some(10), _) => "Check that there is room for 10 cells, and that N is read as a number: 10 has two digits.",
            "数组放得下 10 个格子吗？N 是按整数读的吗？10 可是两位数。";
        (_, Some(..=2)) => "Check any shortcut for small N, and loops that then never run.",
            "看看 N 很小时有没有写特判，有没有哪个循环这时一次也不执行。";
        _ => "Check the lengths of arrays and the bounds of loops, and any use of n/2.",
            "检查一下数组的大小、循环的边界，还有用到 n/2 的地方。";
    };
    Advice { seen, likely }
}

fn wrong_formula(language: Language, wrong: &Misnumbering) -> Advice {
    let (first_wrong, shown_by) = wrong.first_wrong_test();
    if (first_wrong, shown_by) == (4, Identity) && wrong.missed.contains(FlipLr) {
        let mirror = formula(language, FlipLr);
        return advise! { language,
            seen: "Its mirror changes nothing: it prints 4 for an unchanged pattern, and misses a mirrored one.",
                "你的反射等于没做：图案不变时你输出了 4，真的反射了却判断不出来。";
            likely: "If it swaps cells in place, it may swap each pair twice; stop at n/2. Or write to \
                a second array: {mirror}.",
                "如果是在原数组里交换，可能每一对都换了两次，循环到 n/2 就该停。也可以写进另一个数组：{mirror}";
        };
    }
    let mut tests = Vec::new();
    if Answer::from(shown_by).code() == first_wrong {
        let name = name(language, shown_by);
        tests.push(say!(
            language,
            "test for {first_wrong} misses \"{name}\"",
            "你判断 {first_wrong} 的代码，判断不出“{name}”"
        ));
    }
    for &(transform, code) in wrong.misnumbered.iter().take(3 - tests.len()) {
        let name = name(language, transform);
        tests.push(say!(
            language,
            "test for {code} accepts \"{name}\"",
            "你判断 {code} 的代码，其实判断的是“{name}”"
        ));
    }
    let tests = tests.join(&say!(language, ", and its ", "；"));
    let has_that_number = |&it: &Transform| Answer::from(it).code() == first_wrong;
    let meant = Transform::ALL.into_iter().find(has_that_number).expect("a number from 1 to 6");
    Advice {
        seen: say!(language, "Its {tests}.", "{tests}。"),
        likely: right_test(language, meant),
    }
}

fn answer_missed(language: Language, missed: &Missed) -> Advice {
    let [turn, mirror] = [Rot90Cw, FlipLr].map(|it| formula(language, it));
    let names = listed(language, in_order(missed.transforms).map(Some), "or");
    let mut advice = match (missed.shared(), in_order(missed.transforms).next()) {
        (_, None) => advise! { language,
            seen: "", "";
            likely: "After the six tests fail, print 7. A last else that prints another number \
                probably takes its place.",
                "前六种都不符合时应输出 7。多半是最后一个 else 直接输出了别的数。";
        },
        (Some(Shared::Mirror), _) => advise! { language,
            seen: "It never recognises 4 or 5: all that use the mirror.",
                "4 和 5 你都判断不出来，这两种都要用到反射。";
            likely: "Check the mirror: {mirror}.", "检查一下反射：{mirror}";
        },
        (Some(Shared::Turn), _) => advise! { language,
            seen: "It never recognises {names}: all that use its quarter turn.",
                "{names}你都判断不出来，这几种都要用到旋转。";
            likely: "Check the turn, which must write to a second array: {turn}.",
                "检查一下转90度的代码，结果要写进另一个数组：{turn}";
        },
        (Some(Shared::SizeInFormula), _) => advise! { language,
            seen: "It never recognises 1, 2, 3 or 4, nor most of 5: all with n in their formula.",
                "1、2、3、4 和大部分的 5 你都判断不出来，它们的公式里都有 n。";
            likely: "An index is probably off by one. The opposite of i is n-1-i counting from 0, and \
                n+1-i counting from 1.",
                "多半是下标差了 1。和 i 对称的位置，从 0 数是 n-1-i，从 1 数是 n+1-i。";
        },
        (None, Some(first)) => Advice {
            seen: say!(language, "It never recognises {names}.", "你的程序判断不出“{names}”。"),
            likely: sentence! { language, missed.instead_of_seven.as_deref().and_then(number);
                Some(code @ 1..6) if Transform::ALL.iter().all(|&it| missed.transforms.contains(it) == (Answer::from(it).code() > code)) =>
                    "It probably gives {code} whether or not that fits, before any later test.",
                    "多半是不管 {code} 符不符合都输出了它，后面的判断就轮不到了。";
                _ => { right_test(language, first) };
            },
        },
    };
    let Some(printed) = missed.instead_of_seven.as_deref() else { return advice };
    let quoted = quote(printed);
    let on_seven = sentence! { language, printed;
        "" => "Where nothing matches it prints nothing, not 7.",
            "哪种都不符合时应输出 7，你什么也没输出。";
        _ => "Where nothing matches it prints {quoted}, not 7.",
            "哪种都不符合时应输出 7，你输出了 {quoted}。";
    };
    advice.seen = language.join(&[advice.seen, on_seven]).trim_start().into();
    advice
}
