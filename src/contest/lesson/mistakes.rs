//! The words for each mistake.

use std::collections::BTreeSet;

use super::{
    advice::{Advice, advise, quote, read_whole_rows},
    grammar::list,
    language::{Language, say},
    names::{listed, name},
};
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{
        Answer,
        explanation::{Base, Formula, in_order},
        judging::{Missed, Mistake, Shared},
    },
};

/// A few words, for a list of many solutions.
pub fn in_brief(language: Language, mistake: &Mistake) -> String {
    match mistake {
        Mistake::LineEnds => say!(language, "needs CRLF", "只认 CRLF 换行"),
        Mistake::NoOutput => say!(language, "prints nothing", "没有输出"),
        Mistake::Constant(_) => say!(language, "always prints the same", "输出总是一样"),
        Mistake::SeveralAnswers => say!(language, "prints several numbers", "输出了多个序号"),
        Mistake::Format(_) => say!(language, "prints before the answer", "答案前有多余输出"),
        Mistake::Size(_) => say!(language, "fails at some N", "某些 N 出错"),
        Mistake::Priority { .. } => say!(language, "tests in the wrong order", "判断顺序不对"),
        Mistake::IncompleteCombination(_) => say!(language, "misses part of 5", "组合没试全"),
        Mistake::UnchangedMissed => say!(language, "misses 6", "漏了不改变"),
        Mistake::CounterClockwise => say!(language, "turns the wrong way", "转反了方向"),
        Mistake::MirrorAxis => say!(language, "mirrors top and bottom", "反射成了上下翻转"),
        Mistake::WrongFormula { .. } => say!(language, "wrong formula", "公式写错"),
        Mistake::AnswerMissed(_) => say!(language, "never gives some answer", "有的答案从不出现"),
        Mistake::PartialComparison(_) => say!(language, "overlooks differing cells", "比较不完整"),
    }
}

pub fn advice(language: Language, mistake: &Mistake) -> Advice {
    let (turn, mirror) = (formula(language, Rot90Cw), formula(language, FlipLr));
    match mistake {
        Mistake::LineEnds => {
            let cure = read_whole_rows(language);
            advise! { language,
                seen: "It is right only when lines end with CRLF, as on Windows.",
                    "只有每行以 CRLF（Windows 的换行）结尾时，程序才正确。";
                likely: "It probably skips two characters after each line. {cure}",
                    "多半是每行之后固定跳过了两个字符。{cure}";
            }
        }
        Mistake::NoOutput => advise! { language,
            seen: "It never prints anything.", "程序始终没有输出。";
            likely: "Check that the print is reached, that it goes to standard output or transform.out \
                and no other file, and that the output is flushed.",
                "检查一下：输出语句执行到了吗？是不是写进了 transform.out 以外的文件？缓冲区刷新了吗？";
        },
        Mistake::Constant(printed) => {
            let printed = quote(printed);
            advise! { language,
                seen: "It prints {printed} for every case.", "不管输入什么，程序都输出 {printed}。";
                likely: "Print both patterns right after reading them. If they are wrong, look at the \
                    reading: %c and getchar take line ends too, and no file but transform.in exists. \
                    If they are right, the comparison probably always gives the same result.",
                    "读入后先把两个图案打印出来看看。如果不对，就查读入：%c 和 getchar 会把换行也读进去，\
                    而且除了 transform.in 没有别的文件。如果没错，多半是比较的结果永远不变。";
            }
        }
        Mistake::SeveralAnswers => advise! { language,
            seen: "It prints every number that fits.", "程序把所有符合的序号都输出了。";
            likely: "Print only the smallest: stop at the first match, with return or else-if.",
                "题目只要最小的那个：一旦符合就 return，或者改用 else if。";
        },
        Mistake::Format(printed) => {
            let printed = quote(printed);
            advise! { language,
                seen: "Its last digit is always right, but something comes before it: {printed}.",
                    "最后一个数字总是对的，但它前面还有别的输出：{printed}。";
                likely: "Print the number alone. A prompt, a space or an empty line before it is a wrong answer.",
                    "只输出这个数就好。前面多一句提示、一个空格或一个空行，都算答案错误。";
            }
        }
        Mistake::Size(failing) => at_some_sizes(language, failing),
        Mistake::Priority { right, printed } => advise! { language,
            seen: "Where both {right} and {printed} fit, it prints {printed}. The smallest must win.",
                "{right} 和 {printed} 都符合时，程序输出了 {printed}，而题目要序号最小的。";
            likely: "Test 1, 2, 3, 4, 5, 6 in that order, and stop at the first match.",
                "请按 1、2、3、4、5、6 的顺序判断，一旦符合就停下。";
        },
        Mistake::IncompleteCombination(untried) => {
            let turn = |transform| name(language, FlipLr.then(transform)).replace(" clockwise", "");
            let turns = list(language, in_order(*untried).map(turn), "or").replace('、', "或");
            advise! { language,
                seen: "It misses the mirror followed by {turns}.",
                    "程序漏掉了反射后再{turns}的情况。";
                likely: "Answer 5 is three tests: mirror once, then turn and compare three times.",
                    "“组合”一共有三种：反射一次，然后连转三次，每转一次比较一次。";
            }
        }
        Mistake::UnchangedMissed => advise! { language,
            seen: "Where only \"unchanged\" fits, it does not print 6.",
                "只有“不改变”符合时，程序没有输出 6。";
            likely: "Either that test is missing, or the original is overwritten by then. Turn and \
                mirror a copy, and keep the original to compare.",
                "可能是漏了这个判断，也可能是原图案这时已经被改掉了。旋转和反射都在副本上做，原图案留着比较。";
        },
        Mistake::CounterClockwise => advise! { language,
            seen: "It exchanges 1 and 3, so it turns the wrong way.",
                "程序把 1 和 3 弄反了，也就是转错了方向。";
            likely: "Clockwise, the top row becomes the right column: {turn}.",
                "顺时针转，最上面一行会变成最右边一列：{turn}";
        },
        Mistake::MirrorAxis => advise! { language,
            seen: "It gives 4 for an exchange of top and bottom, and 5 for one of left and right.",
                "上下翻转时程序输出 4，左右翻转时却输出 5。";
            likely: "The problem's mirror exchanges left and right: {mirror}.",
                "题目的“反射”是左右翻转，像照镜子：{mirror}";
        },
        Mistake::WrongFormula { misnumbered, missed } => {
            wrong_formula(language, misnumbered, *missed)
        }
        Mistake::AnswerMissed(missed) => answer_missed(language, missed),
        Mistake::PartialComparison(claimed) if *claimed == [5].into() => advise! { language,
            seen: "It prints 5 where some cells differ under each of the three transforms of 5.",
                "“组合”的三种都有格子不同，程序却输出了 5。";
            likely: "One of the three must fit every cell. Give each its own flag, and check that its \
                loops cover every row and column.",
                "必须有一种让所有格子都对上才算。三种各用各的标记，再看看循环有没有覆盖每一行、每一列。";
        },
        Mistake::PartialComparison(_) => advise! { language,
            seen: "It finds a match where some cells differ.", "明明有格子不同，程序却认为符合。";
            likely: "It probably does not compare them all. Check that both loops cover every row and \
                column, and that one wrong cell is enough to say no.",
                "多半是没有比较完所有格子。两层循环覆盖每一行、每一列了吗？只要有一格不同，就该判为不符合。";
        },
    }
}

/// In Chinese it gets a line of its own, since that text may be broken anywhere.
fn formula(language: Language, transform: Transform) -> String {
    let target = Formula(transform, Base::Zero);
    say!(language, "{target} = a[i][j], counting from 0", "\n{target} = a[i][j]（下标从 0 开始）")
}

/// How to write the test that `transform` has its number from.
fn right_test(language: Language, transform: Transform) -> String {
    let (answer, formula) = (Answer::from(transform), formula(language, transform));
    if answer == Answer::Combination {
        return say!(
            language,
            "For 5, mirror a fresh copy of the original, then turn it by 90°, 180° and 270°, and \
             compare after each turn.",
            "判断 5 时，先把原图案复制一份再反射，然后连转三次，每转一次比较一次。"
        );
    }
    say!(
        language,
        "The test for {answer} should check {formula}. If yours says so, see whether an earlier \
         test has changed a.",
        "看看前面的判断有没有改动 a，再对照 {answer} 的公式：{formula}"
    )
}

fn at_some_sizes(language: Language, failing: &BTreeSet<usize>) -> Advice {
    let sizes = list(language, failing, "or");
    let seen = say!(language, "It fails only when N is {sizes}.", "程序只在 N 为 {sizes} 时出错。");
    let likely = match (failing.first(), failing.last()) {
        (Some(10), _) => say!(
            language,
            "Check that arrays hold 10 cells and a closing '\\0', and that N is read as a number: \
             10 has two digits.",
            "数组放得下 10 个字符再加结尾的 '\\0' 吗？N 是按整数读的吗？10 有两位。"
        ),
        (_, Some(..=2)) => say!(
            language,
            "Check any shortcut for small N, and loops that then never run.",
            "检查对较小的 N 的特判，以及这时一次也不执行的循环。"
        ),
        _ => say!(
            language,
            "Check the lengths of arrays and the bounds of loops, and any use of n/2.",
            "检查数组的大小、循环的边界，以及用到 n/2 的地方。"
        ),
    };
    Advice { seen, likely }
}

fn wrong_formula(
    language: Language,
    misnumbered: &[(Transform, u8)],
    missed: TransformSet,
) -> Advice {
    if misnumbered.contains(&(Identity, 4)) && missed.contains(FlipLr) {
        let mirror = formula(language, FlipLr);
        return advise! { language,
            seen: "Its mirror changes nothing: it prints 4 for an unchanged pattern, and misses a mirrored one.",
                "程序的反射等于什么也没做：图案不变时输出 4，真正反射了却认不出来。";
            likely: "If it swaps cells in place, it may swap each pair twice; stop at n/2. Or write to \
                a second array: {mirror}.",
                "如果是原地交换，可能每一对都换了两次，循环到 n/2 就该停。也可以写进另一个数组：{mirror}";
        };
    }
    let accepts = |&(transform, code): &(Transform, u8)| {
        let name = name(language, transform);
        say!(
            language,
            "test for {code} accepts \"{name}\"",
            "判断 {code} 的代码，实际认的是“{name}”"
        )
    };
    let tests = Vec::from_iter(misnumbered.iter().take(3).map(accepts));
    let tests = tests.join(&say!(language, ", and its ", "；"));
    let has_that_number = |&it: &Transform| Answer::from(it).code() == misnumbered[0].1;
    let meant = Transform::ALL.into_iter().find(has_that_number).expect("a number from 1 to 6");
    Advice {
        seen: say!(language, "Its {tests}.", "{tests}。"),
        likely: right_test(language, meant),
    }
}

fn answer_missed(language: Language, missed: &Missed) -> Advice {
    let (turn, mirror) = (formula(language, Rot90Cw), formula(language, FlipLr));
    let names = listed(language, in_order(missed.transforms).map(Some), "or");
    let mut advice = match (missed.shared(), in_order(missed.transforms).next()) {
        (_, None) => advise! { language,
            seen: "", "";
            likely: "After the six tests fail, print 7. A last else that prints another number \
                probably takes its place.",
                "六种都不符合时应当输出 7。多半是最后一个 else 直接输出了别的数。";
        },
        (Some(Shared::Mirror), _) => advise! { language,
            seen: "It never recognises 4 or 5: all that use the mirror.",
                "程序认不出 4 和 5，它们都要用到反射。";
            likely: "Check the mirror: {mirror}.", "请检查反射：{mirror}";
        },
        (Some(Shared::Turn | Shared::QuarterTurn), _) => advise! { language,
            seen: "It never recognises {names}: all that use its quarter turn.",
                "程序认不出{names}，它们都要用到旋转。";
            likely: "Check the turn, which must write to a second array: {turn}.",
                "请检查转90度的代码，结果要写进另一个数组：{turn}";
        },
        (Some(Shared::SizeInFormula), _) => advise! { language,
            seen: "It never recognises 1, 2, 3 or 4, nor most of 5: all with n in their formula.",
                "程序认不出 1、2、3、4 和大部分的 5，它们的公式里都有 n。";
            likely: "An index is probably off by one. The opposite of i is n-1-i counting from 0, and \
                n+1-i counting from 1.",
                "多半是下标差了 1。和 i 对称的位置，从 0 数是 n-1-i，从 1 数是 n+1-i。";
        },
        (None, Some(first)) => Advice {
            seen: say!(language, "It never recognises {names}.", "程序认不出{names}。"),
            likely: right_test(language, first),
        },
    };
    let on_seven = match missed.instead_of_seven.as_deref() {
        None => return advice,
        Some("") => say!(
            language,
            "Where nothing matches it prints nothing, not 7.",
            "八种都不符合时，程序没有输出 7，而是什么也没输出。"
        ),
        Some(printed) => {
            let printed = quote(printed);
            say!(
                language,
                "Where nothing matches it prints {printed}, not 7.",
                "八种都不符合时，程序输出的是 {printed}，不是 7。"
            )
        }
    };
    advice.seen = language.join(&[advice.seen, on_seven]).trim_start().into();
    advice
}
