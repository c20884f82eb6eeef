//! Advice on a failure that no mistake accounts for: a crash, an overrun, or a failed build.

use std::time::Duration;

use super::{
    advice::{Advice, advise, quote},
    language::{Language, say},
};
use crate::contest::judging::{Crash, Ending, MAX_OUTPUT, Run};

pub fn does_not_build(language: Language) -> Advice {
    advise! { language,
        seen: "It does not build.", "程序没能通过编译。";
        likely: "Start with the first message; it often causes the rest.",
            "先改第一条报错，后面的往往都是它引起的。";
    }
}

/// For output that is not one of the seven answers.
pub fn not_an_answer(language: Language, printed: &str) -> Advice {
    if printed.is_empty() {
        return advise! { language,
            seen: "For some cases it prints nothing.", "有些测试点，程序没有任何输出。";
            likely: "Look for a way through the code that reaches the end without a print.",
                "看看是不是有哪条分支，走到结束也没有输出。";
        };
    }
    let printed = quote(printed);
    advise! { language,
        seen: "For one case it printed {printed}.", "有一个测试点，程序输出了 {printed}。";
        likely: "It must print one number from 1 to 7 and nothing else: no prompt, no second number.",
            "只能输出 1 到 7 中的一个数，不要有提示语，也不要有第二个数。";
    }
}

/// For wrong answers that fit no mistake that we know.
pub fn unexplained(language: Language) -> Advice {
    advise! { language,
        seen: "Its answers fit no single common mistake.", "程序的输出和哪一种常见错误都对不上。";
        likely: "On the case below, print each pattern that it builds, and compare it with the drawing. \
            Often a turn overwrites cells that it has yet to read, or a test changes the original.",
            "用下面这组数据，把每次转换得到的图案都打印出来，和图对照。常见的原因是：旋转时覆盖了\
            还没读的格子，或者前面的判断改动了原图案。";
    }
}

/// There is nothing to say of a run that finished.
pub fn bad_ending(language: Language, run: &Run, time_limit: Duration) -> Option<Advice> {
    let (size, seconds, mebibytes) = (run.case.size(), time_limit.as_secs_f64(), MAX_OUTPUT >> 20);
    let Advice { seen, likely } = match run.outcome.ending {
        Ending::Finished => return None,
        Ending::Crashed(crash) => on_crash(language, crash),
        Ending::TimedOut => advise! { language,
            seen: "was still running after {seconds} s", "运行了 {seconds} 秒还没结束";
            likely: "Look for a loop that never ends, or that waits for more input than there is.",
                "找找有没有死循环，或者输入已经读完了还在等。";
        },
        Ending::Flooded => advise! { language,
            seen: "printed more than {mebibytes} MiB", "的输出超过了 {mebibytes} MiB";
            likely: "Look for a print inside a loop that never ends.", "找找是不是在死循环里输出。";
        },
    };
    let seen = say!(language, "At N = {size} it {seen}.", "N = {size} 时，程序{seen}。");
    Some(Advice { seen, likely })
}

/// What was seen is only the end of a sentence.
fn on_crash(language: Language, crash: Crash) -> Advice {
    match crash {
        Crash::BadMemory => advise! { language,
            seen: "touched memory that is not its own", "访问了不属于它的内存";
            likely: "Look for an index outside its array, or recursion that never ends.",
                "找找有没有数组越界，或者停不下来的递归。";
        },
        Crash::StackOverflow => advise! { language,
            seen: "ran out of stack", "栈溢出了";
            likely: "Look for recursion that never ends, or a huge array inside a function.",
                "找找有没有停不下来的递归，或者开在函数里的大数组。";
        },
        Crash::Abort => advise! { language,
            seen: "aborted", "异常中止了";
            likely: "An assertion may have failed, an exception gone uncaught, or an array been overrun.",
                "可能是断言失败、异常没有捕获，或者数组越界。";
        },
        Crash::DivisionByZero => advise! { language,
            seen: "met an arithmetic fault", "出现了算术错误";
            likely: "Look for / or % by zero.", "找找有没有除以 0，或者对 0 取余。";
        },
        Crash::IllegalInstruction => advise! { language,
            seen: "ran into code that should never be reached", "执行到了不该到达的地方";
            likely: "A function may end without its return.",
                "可能是某个函数没有 return 就结束了。";
        },
        Crash::Status(status) => advise! { language,
            seen: "ended with exit status {status}", "结束时的返回值是 {status}";
            likely: "A judge wants 0. Look for an uncaught error, or a main that returns something else.",
                "评测要求返回 0。看看是不是有没处理的错误，或者 main 返回了别的数。";
        },
        Crash::Signal(signal) => advise! { language,
            seen: "was ended by signal {signal}", "被信号 {signal} 终止了";
            likely: "It may have taken too much memory.", "可能是用了太多内存。";
        },
    }
}
