//! The words for each warning.

use super::{
    advice::{Advice, advise, quote, read_whole_rows},
    language::{Language, say},
};
use crate::contest::judging::Concern;

/// A few words, for a list of many solutions.
pub fn in_brief(language: Language, concern: &Concern) -> String {
    match concern {
        Concern::LineEnds { .. } => say!(language, "depends on line ends", "依赖换行格式"),
        Concern::OutOfBounds(_) => say!(language, "index out of bounds", "数组越界"),
        Concern::MissingReturn { .. } => say!(language, "missing return", "缺少 return"),
        Concern::Undefined(_) => say!(language, "undefined behaviour", "未定义行为"),
        Concern::MixedIo { .. } => say!(language, "half uses files", "文件读写只用了一半"),
        Concern::UsacoHeader => say!(language, "no USACO header", "缺少 USACO 注释头"),
        Concern::JavaClass(_) => say!(language, "class is not Main", "类名不是 Main"),
        Concern::Standard { .. } => say!(language, "needs another standard", "需要换语言标准"),
        Concern::Unstable(_) => say!(language, "answers change", "结果不稳定"),
        Concern::LineNumbers => say!(language, "pasted line numbers", "带着行号"),
        Concern::FullWidth(_) => say!(language, "Chinese punctuation", "中文标点"),
        Concern::WindowsOnly(_) => say!(language, "Windows only", "仅限 Windows"),
        Concern::Encoding => say!(language, "not UTF-8", "不是 UTF-8"),
    }
}

pub fn advice(language: Language, concern: &Concern) -> Advice {
    match concern {
        Concern::LineEnds { crlf } => line_ends(language, *crlf),
        Concern::OutOfBounds(size) => out_of_bounds(language, *size),
        Concern::MissingReturn { .. } => advise! { language,
            seen: "A function that should return a value can end without one.",
                "有个函数应当返回一个值，却可能没有 return 就结束。";
            likely: "With -O2, as on Luogu, anything may then happen. Add the return, or make it void.",
                "洛谷默认开 O2，这时什么结果都可能出现。补上 return，或者把它改成 void。";
        },
        Concern::Undefined(said) => advise! { language,
            seen: "It does something whose result is undefined: {said}.",
                "程序里有未定义行为（{said}）。";
            likely: "Another compiler may give another answer. Give every variable a value before its use.",
                "换一个编译器，结果就可能不同。每个变量都要先赋值再使用。";
        },
        Concern::MixedIo { reads_file } => mixed_io(language, *reads_file),
        Concern::UsacoHeader => advise! { language,
            seen: "It uses USACO's files, but has no header comment.",
                "程序读写 USACO 的两个文件，却没有它要求的注释头。";
            likely: "For USACO, start with a comment that has the lines ID:, TASK: transform and LANG:. \
                For Luogu, use no file.",
                "交 USACO，开头的注释里要有 ID:、TASK: transform 和 LANG: 三行；交洛谷，就不要读写文件。";
        },
        Concern::JavaClass(class) => advise! { language,
            seen: "Its main class is {class}.", "主类是 {class}。";
            likely: "Luogu wants the class Main, outside any package.",
                "洛谷要求主类名为 Main，并且不写 package。";
        },
        Concern::Standard { usual, needed } if needed.starts_with("c++") => {
            let (usual, needed) = (usual.to_uppercase(), needed.to_uppercase());
            advise! { language,
                seen: "It builds as {needed}, but not as Luogu's default, {usual}.",
                    "程序能按 {needed} 编译，按洛谷默认的 {usual} 却不能。";
                likely: "Choose {needed} when you submit it.", "提交时，语言请选 {needed}。";
            }
        }
        Concern::Standard { usual, needed } => advise! { language,
            seen: "It builds in edition {needed}, but not in {usual}, which Luogu uses.",
                "程序能按 {needed} 版编译，按洛谷使用的 {usual} 版却不能。";
            likely: "Build it with --std {usual} to see what to change.",
                "加上 --std {usual} 再评测，就能看到要改哪里。";
        },
        Concern::Unstable(answers) => {
            let crash = || say!(language, "a crash", "崩溃");
            let [first, second] =
                answers.each_ref().map(|it| it.as_deref().map_or_else(crash, quote));
            advise! { language,
                seen: "The same case gave {first} once, and {second} another time.",
                    "同一组数据运行两次，一次是 {first}，一次是 {second}。";
                likely: "Look for a variable or an array that is read before it is given a value.",
                    "找找有没有变量或数组，还没赋值就拿来用了。";
            }
        }
        Concern::LineNumbers => advise! { language,
            seen: "Its lines start with line numbers.", "每行开头都带着行号。";
            likely: "They probably came with it from a web page. Remove them.",
                "多半是从网页上一起复制下来的，删掉就好。";
        },
        Concern::FullWidth(symbol) => full_width(language, *symbol),
        Concern::WindowsOnly(name) => windows_only(language, name),
        Concern::Encoding => advise! { language,
            seen: "The file is not in UTF-8, which Python expects.",
                "文件不是 UTF-8 编码，Python 读不了。";
            likely: "Save it as UTF-8.", "请另存为 UTF-8。";
        },
    }
}

fn line_ends(language: Language, crlf: bool) -> Advice {
    let seen = match crlf {
        true => say!(
            language,
            "It goes wrong when lines end with CRLF, as in some of Luogu's data.",
            "每行以 CRLF 结尾时程序会出错，而洛谷有些数据正是这样。"
        ),
        false => say!(
            language,
            "It goes wrong when the last line has no line end, as in some judges' data.",
            "最后一行没有换行时程序会出错，而有些评测数据正是这样。"
        ),
    };
    Advice { seen, likely: read_whole_rows(language) }
}

fn out_of_bounds(language: Language, size: Option<usize>) -> Advice {
    let seen = match size {
        Some(size) => {
            say!(language, "At N = {size} it goes outside an array.", "N = {size} 时数组越界了。")
        }
        None => say!(
            language,
            "The compiler sees an index outside an array.",
            "编译器发现有下标超出了数组的范围。"
        ),
    };
    let likely = match size {
        Some(..10) => say!(
            language,
            "Check the index: from 0 it must stay below the length, and never be negative.",
            "检查这里的下标：不能是负数，也必须小于数组的长度。"
        ),
        _ => say!(
            language,
            "Make the array larger, say 12 or more: a row of 10 read as a string takes 11, and so \
             does counting from 1.",
            "把数组开大一些，比如 12：10 个字符按字符串读要占 11 格，下标从 1 开始也要 11 格。"
        ),
    };
    Advice { seen, likely }
}

fn mixed_io(language: Language, reads_file: bool) -> Advice {
    let mix = match reads_file {
        true => say!(
            language,
            "transform.in but prints to the screen",
            " transform.in 读入，却输出到屏幕"
        ),
        false => say!(
            language,
            "standard input but writes transform.out",
            "键盘读入，却写到 transform.out"
        ),
    };
    advise! { language,
        seen: "It reads {mix}, which suits neither judge.", "程序从{mix}，两个评测网站都不认。";
        likely: "For Luogu use no file; for USACO use both.",
            "交洛谷，两个文件都不用；交 USACO，两个都要用。";
    }
}

fn full_width(language: Language, symbol: char) -> Advice {
    let seen = match symbol {
        '\u{a0}' | '\u{3000}' => say!(
            language,
            "The code has a special space, which looks like a plain one.",
            "代码里有特殊的空格，看上去和普通空格一样。"
        ),
        char::REPLACEMENT_CHARACTER => say!(
            language,
            "The code has a character that is not ASCII, outside comments and strings.",
            "注释和字符串之外，出现了中文字符或标点。"
        ),
        _ => say!(
            language,
            "The code has the Chinese punctuation mark {symbol}",
            "代码里有中文标点“{symbol}”。"
        ),
    };
    let likely = say!(
        language,
        "Type it again with the keyboard set to English.",
        "把输入法切换到英文，重新输入一遍。"
    );
    Advice { seen, likely }
}

fn windows_only(language: Language, name: &str) -> Advice {
    let seen = say!(
        language,
        "It uses {name}, which only Windows compilers take. Judges run Linux.",
        "{name} 只有 Windows 上的编译器才认，而评测机是 Linux。"
    );
    let likely = match (name, name.strip_suffix("_s")) {
        (_, Some(plain)) => say!(language, "Use {plain}.", "请改用 {plain}。"),
        ("void main", _) => {
            say!(language, "Write int main, and return 0.", "请写成 int main，最后 return 0。")
        }
        ("__int64", _) => say!(language, "Use long long.", "请改用 long long。"),
        _ => say!(
            language,
            "Remove that #include, and whatever needs it.",
            "请删去这行 #include，以及用到它的代码。"
        ),
    };
    Advice { seen, likely }
}
