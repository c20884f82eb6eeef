//! Advice on a failure that no mistake accounts for: a crash, an overrun, or an odd answer.

use super::advice::{Advice, advise, quote};
use crate::{
    contest::{
        Syntax,
        words::{Language, say, sentence},
    },
    judge::runs::{Crash, Exception, Limit, Limits, MAX_OUTPUT},
};

/// For output that is not one of the seven answers.
pub fn not_an_answer(language: Language, printed: &str) -> Advice {
    if printed.is_empty() {
        return advise! { language,
            seen: "For some cases it prints nothing.", "有些测试点，你的程序什么也没输出。";
            likely: "Look for a way through the code that reaches the end without a print.",
                "看看是不是有哪条分支，一直走到最后也没有输出。";
        };
    }
    let has_odd_blank = printed.trim_end().len() == 1 && printed.len() > 1;
    let printed = quote(printed);
    let seen =
        say!(language, "For one case it printed {printed}.", "有一个测试点，你输出了 {printed}。");
    let likely = sentence! { language, has_odd_blank;
        true => "After the number, Luogu allows only spaces and line ends. A tab is a wrong answer.",
            "答案后面只能跟空格和换行，多一个制表符也算错。";
        false => "It must print one number from 1 to 7 and nothing else: no prompt, no second number.",
            "只能输出 1 到 7 中的一个数，不要加提示语，也不要多输出别的数。";
    };
    Advice { seen, likely }
}

/// For wrong answers that fit no mistake that we know.
pub fn unexplained(language: Language) -> Advice {
    advise! { language,
        seen: "Its answers fit no single common mistake.", "光看输出，还看不出是哪一种常见错误。";
        likely: "On the case below, print each pattern that it builds, and compare it with the drawing. \
            Often a turn overwrites cells that it has yet to read, or a test changes the original.",
            "拿下面这组数据，把每次转换后的图案都输出来，对着图看一看。常见的原因有两个：\
            旋转时把还没用到的格子覆盖了；前面的判断把原图案改掉了。";
    }
}

pub fn overrun(language: Language, size: usize, limit: Limit, limits: Limits) -> Advice {
    let (seconds, megabytes, mebibytes) =
        (limits.time.as_secs_f64(), limits.megabytes, MAX_OUTPUT >> 20);
    match limit {
        Limit::Time => advise! { language,
            seen: "At N = {size} it was still running after {seconds} s.",
                "N = {size} 时，程序跑了 {seconds} 秒还没结束。";
            likely: "Look for a loop that never ends, or that waits for more input than there is.",
                "找找有没有死循环，或者输入已经读完了还在接着读。";
        },
        Limit::Memory => advise! { language,
            seen: "At N = {size} it took more than {megabytes} MB of memory.",
                "N = {size} 时，程序用的内存超过了 {megabytes} MB。";
            likely: "Look for recursion that never ends, a loop that keeps taking memory, or a huge \
                array that gets filled. N is at most 10.",
                "找找有没有停不下来的递归、一直在申请内存的循环，或者把很大的数组整个赋了值。N 最大只有 10。";
        },
        Limit::Output => advise! { language,
            seen: "At N = {size} it printed more than {mebibytes} MiB.",
                "N = {size} 时，程序的输出超过了 {mebibytes} MiB。";
            likely: "Look for a print inside a loop that never ends.", "看看是不是在死循环里不停地输出。";
        },
    }
}

pub fn exception(
    language: Language,
    size: usize,
    Exception { name, message, .. }: Exception,
) -> Advice {
    let seen = say!(
        language,
        "At N = {size} it was stopped by the exception {name}.",
        "N = {size} 时，程序抛出 {name} 异常，停了下来。"
    );
    let quoted = message.split('\'').nth(1).unwrap_or_default();
    let likely = sentence! { language, name;
        _ if name.contains("Index") => "An index is out of range. Counting from 0, the last of n is n-1.",
            "这是下标越界了。从 0 数起，最后一个是 n-1，不是 n。";
        "EOFError" => "No input was left. It has N, and then 2N rows, and an earlier read may have taken them all.",
            "输入已经读完了，程序还在读。输入只有一个 N，再加 2N 行图案；也可能前面已经一次读光了。";
        "NoSuchElementException" => "Nothing was left to read. Make only one Scanner or reader, since the first takes all the \
             input. That has N, and then 2N rows.",
            "已经没有东西可读了。Scanner 只能 new 一个，第一个就会把输入全部取走。输入只有一个 N，再加 2N 行图案。";
        "NameError" | "UnboundLocalError" if !quoted.is_empty() => "The name {quoted} is misspelt, or is used before it is given a value.",
            "{quoted} 这个名字拼错了，或者还没赋值就拿来用了。";
        _ => "The message below says what went wrong.",
            "下面的报错信息里写着出错的原因，先读一读它。";
    };
    Advice { seen, likely }
}

/// `syntax` is unknown for a command.
pub fn crash(language: Language, size: usize, crash: Crash, syntax: Option<Syntax>) -> Advice {
    let Advice { seen, likely } = match crash {
        Crash::BadMemory => advise! { language,
            seen: "touched memory that is not its own", "访问了不该访问的内存";
            likely: "Look for an index outside its array, or a pointer that leads nowhere.",
                "找找有没有数组越界，或者用了空指针。";
        },
        Crash::StackOverflow => advise! { language,
            seen: "ran out of stack", "栈溢出了";
            likely: "Look for recursion that never ends, or a huge array inside a function.",
                "找找有没有停不下来的递归，或者在函数里开了很大的数组。";
        },
        Crash::Abort => advise! { language,
            seen: "aborted", "中途异常退出了";
            likely: "An assertion may have failed, an exception gone uncaught, or an array been overrun.",
                "可能是数组越界了，也可能是断言没通过，或者抛出了异常。";
        },
        Crash::DivisionByZero => advise! { language,
            seen: "met an arithmetic fault", "在做运算时出错了";
            likely: "Look for a division or a remainder by zero.", "找找有没有除以 0，或者对 0 取余。";
        },
        Crash::IllegalInstruction => advise! { language,
            seen: "ran into code that should never be reached", "跑到了不该执行的地方";
            likely: "A function may end without its return.", "可能是哪个函数忘了写 return。";
        },
        Crash::Status(status) => Advice {
            seen: say!(language, "ended with exit status {status}", "的退出码是 {status}，不是 0"),
            likely: on_status(language, syntax),
        },
        Crash::Signal(signal) => advise! { language,
            seen: "was ended by signal {signal}", "被信号 {signal} 终止了";
            likely: "Run it on the case below, and see what it says.", "拿下面这组数据自己跑一遍，看看有什么提示。";
        },
    };
    let seen = say!(language, "At N = {size} it {seen}.", "N = {size} 时，程序{seen}。");
    Advice { seen, likely }
}

fn on_status(language: Language, syntax: Option<Syntax>) -> String {
    sentence! { language, syntax;
        Some(Syntax::C | Syntax::Cpp) => "A judge wants 0. See what main returns, and what any exit is given.",
            "评测机只认 0。看看 main 是不是 return 了别的数，或者 exit 里写了别的数。";
        Some(Syntax::Pascal) => "That is the number of a run-time error, or of a halt. 2 is a missing file, 106 a bad \
             number in the input, and 201 or 216 an index out of range.",
            "这个数是运行错误的编号，或者是 halt 里写的数。2 是找不到文件，106 是读到的不是数字，\
             201 和 216 多半是下标越界。";
        _ => "A judge wants 0. Look for an error that stops it, or an exit with another number.",
            "评测机只认 0。看看程序是不是中途出错了，或者 exit 里写了别的数。";
    }
}
