//! The words for a source that does not build.

use super::{
    advice::{Advice, advise},
    language::{Language, say},
};
use crate::contest::judging::{Cause, Limit, Limits};

/// With the advice comes the line that it speaks of. A request for optimisation has its warning.
pub fn advice(language: Language, cause: &Cause) -> (Advice, Option<usize>) {
    match cause {
        Cause::Errors | Cause::Optimize { .. } => {
            let advice = advise! { language,
                seen: "It does not build.", "程序没能通过编译。";
                likely: "Start with the first message; it often causes the rest.",
                    "先改第一条报错，后面的往往都是它引起的。";
            };
            (advice, None)
        }
        Cause::Overran(limit) => (overrun(language, *limit), None),
        Cause::Undeclared { name, header, line } => {
            let advice = advise! { language,
                seen: "On Luogu, nothing that it includes declares {name}.",
                    "程序用到了 {name}，可在洛谷上，你写的那些头文件里都没有它。";
                likely: "If you mean the library's, add #include <{header}>. Some compilers do without \
                    it, but Luogu's does not.",
                    "如果要用库里的 {name}，就加上 #include <{header}>。有的编译器不写也能过，洛谷不行。";
            };
            (advice, Some(*line))
        }
        Cause::OutdatedC { line } => {
            let advice = advise! { language,
                seen: "Luogu builds C with GCC 15, which refuses this line. Older compilers only warn of it.",
                    "洛谷用 GCC 15 编译 C 语言，这一行通不过；旧的编译器只会给个警告。";
                likely: "Declare each function before its use, write out every type (int main), and \
                    keep pointers and returns to their declared types.",
                    "函数要先声明再调用，类型不能省略（要写 int main），指针和返回值的类型也要对得上。";
            };
            (advice, Some(*line))
        }
    }
}

fn overrun(language: Language, limit: Limit) -> Advice {
    let (seconds, megabytes) = (Limits::BUILD.time.as_secs(), Limits::BUILD.megabytes);
    let seen = match limit {
        Limit::Time => say!(
            language,
            "The build was ended, since it took more than {seconds} s.",
            "编译了 {seconds} 秒还没完成，只好中止。"
        ),
        Limit::Memory => say!(
            language,
            "The build was ended, since it took more than {megabytes} MB of memory.",
            "编译用的内存超过了 {megabytes} MB，只好中止。"
        ),
        Limit::Output => say!(
            language,
            "The build was ended, since the compiler's messages had no end.",
            "编译器的报错多得停不下来，只好中止。"
        ),
    };
    let likely = say!(
        language,
        "Look for a huge array with a starting value, or for a template or macro that keeps expanding.",
        "找找有没有带初值的超大数组，或者一层层展开个没完的模板、宏。"
    );
    Advice { seen, likely }
}
