//! The words for a source that does not build.

use super::advice::{Advice, advise};
use crate::{
    contest::words::{Language, say, sentence},
    judge::{
        compiler::{refusal::Cause, typo::Typo},
        runs::{Limit, Limits},
    },
};

/// A request for optimisation has its warning.
pub fn advice(language: Language, cause: &Cause, line: Option<usize>) -> Advice {
    match cause {
        Cause::Errors(typo) => errors(language, typo, line),
        Cause::Optimize => errors(language, &Typo::Other, None),
        Cause::Overran(limit) => overrun(language, *limit),
        Cause::Undeclared { name, header } => advise! { language,
            seen: "On Luogu, nothing that it includes declares {name}.",
                "程序用到了 {name}，可在洛谷上，你写的那些头文件里都没有它。";
            likely: "If you mean the library's, add #include <{header}>. Some compilers do without \
                it, but Luogu's does not.",
                "如果要用库里的 {name}，就加上 #include <{header}>。有的编译器不写也能过，洛谷不行。";
        },
        Cause::OutdatedC => outdated_c(language),
    }
}

pub fn outdated_c(language: Language) -> Advice {
    advise! { language,
        seen: "Luogu builds C with GCC 15, which refuses this line. Older compilers only warn of it.",
            "洛谷用 GCC 15 编译 C 语言，这一行通不过；旧的编译器只会给个警告。";
        likely: "Declare each function before its use, write out every type (int main), and \
            keep pointers and returns to their declared types.",
            "函数要先声明再调用，类型不能省略（要写 int main），指针和返回值的类型也要对得上。";
    }
}

fn errors(language: Language, typo: &Typo, line: Option<usize>) -> Advice {
    match typo {
        Typo::Semicolon => advise! { language,
            seen: "A semicolon is missing at the end of this line.", "这一行末尾少了分号。";
            likely: "Add the ; and judge it again.", "补上英文的 ; 再评测一次。";
        },
        Typo::SemicolonBeforeBrace => advise! { language,
            seen: "A semicolon is missing before a }} on this line.", "这一行的 }} 前面少了分号。";
            likely: "The last statement of a block needs its ; too.", "花括号里的最后一条语句，也要以 ; 结尾。";
        },
        Typo::OpenBrace => advise! { language,
            seen: "A closing brace is missing: there are more {{ than }}.", "少了右花括号：{{ 比 }} 多。";
            likely: "By the indents, it is the {{ on this line that is never closed.",
                "从缩进来看，多半是这一行的 {{ 没有配对的 }}。";
        },
        Typo::SurplusBrace => advise! { language,
            seen: "The braces do not pair up: there are more }} than {{.", "花括号没有配对：}} 比 {{ 多。";
            likely: "By the indents, the }} on this line is one too many, or its {{ is missing.",
                "从缩进来看，多半是这一行的 }} 多写了，或者前面少了和它配对的 {{。";
        },
        Typo::Bracket => advise! { language,
            seen: "A bracket on this line has no partner.", "这一行的括号没有配对。";
            likely: "Count them: each ( needs its ), and each [ its ].", "数一数：每个 ( 都要有 )，每个 [ 都要有 ]。";
        },
        Typo::UnknownName(name) => advise! { language,
            seen: "The name {name} is not declared where this line uses it.", "这一行用到的 {name} 还没有声明。";
            likely: "Check its spelling and capitals. It must be declared further up, and not inside \
                another loop or function.",
                "看看有没有拼错、大小写对不对。要先声明再使用；在别的循环或函数里声明的，这里用不了。";
        },
        Typo::NoNamespace(name) => advise! { language,
            seen: "The compiler knows {name} only as std::{name}.", "编译器只认识 std::{name}，不认识 {name}。";
            likely: "Add using namespace std; below the #include lines.",
                "在 #include 的下面加上 using namespace std;";
        },
        Typo::UnknownHeader(name) => advise! { language,
            seen: "The compiler finds no header called {name}.", "找不到名叫 {name} 的头文件。";
            likely: "Check its spelling. The usual ones are iostream, cstdio and bits/stdc++.h, or stdio.h in C.",
                "看看有没有拼错。常用的是 iostream、cstdio 和 bits/stdc++.h，C 语言是 stdio.h。";
        },
        Typo::NoMain => advise! { language,
            seen: "It has no function called main, which is where a program starts.",
                "程序里没有 main 函数，不知道该从哪里开始运行。";
            likely: "Check the spelling: int main(), or in Java public static void main(String[] args).",
        "看看是不是拼错了，应当写成 int main()；Java 是 public static void main(String[] args)。";
        },
        Typo::Indentation => advise! { language,
            seen: "The indent of this line is wrong.", "这一行的缩进不对。";
            likely: "The lines of a block must line up, and go further in after a colon. Do not mix tabs and spaces.",
                "同一块里的各行要对齐，冒号的下一行要往里缩进。Tab 和空格不要混用。";
        },
        Typo::Colon => advise! { language,
            seen: "A colon is missing on this line.", "这一行少了冒号。";
            likely: "if, elif, else, for, while and def all end with a :", "if、elif、else、for、while 和 def 的末尾都要有英文的 :";
        },
        Typo::SingleEquals => advise! { language,
            seen: "This line has = where nothing can be assigned.", "这一行的 = 用得不对，这里不能赋值。";
            likely: "To compare, write ==.", "要比较是否相等，请写 ==。";
        },
        Typo::Other if line.is_some() => advise! { language,
            seen: "It does not build: the first error is on this line.", "程序没能通过编译，第一处错误在这一行。";
            likely: "Look at this line and the one above it. The first error often causes the rest.",
                "仔细看看这一行和它的上一行。后面的报错往往都是第一处引起的。";
        },
        Typo::Other => advise! { language,
            seen: "It does not build.", "程序没能通过编译。";
            likely: "Start with the first message; it often causes the rest.",
                "先改第一条报错，后面的往往都是它引起的。";
        },
    }
}

fn overrun(language: Language, limit: Limit) -> Advice {
    let (seconds, megabytes) = (Limits::BUILD.time.as_secs(), Limits::BUILD.megabytes);
    let seen = sentence! { language, limit;
        Limit::Time => "The build was ended, since it took more than {seconds} s.",
            "编译了 {seconds} 秒还没完成，只好中止。";
        Limit::Memory => "The build was ended, since it took more than {megabytes} MB of memory.",
            "编译用的内存超过了 {megabytes} MB，只好中止。";
        Limit::Output => "The build was ended, since the compiler's messages had no end.",
            "编译器的报错多得停不下来，只好中止。";
    };
    let likely = say!(
        language,
        "Look for a huge array with a starting value, or for a template or macro that keeps expanding.",
        "找找有没有带初值的超大数组，或者一层层展开个没完的模板、宏。"
    );
    Advice { seen, likely }
}
