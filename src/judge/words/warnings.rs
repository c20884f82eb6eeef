//! The words for each warning.

use super::{
    advice::{Advice, advise, quote, read_whole_rows},
    refusals,
};
use crate::{
    contest::{
        Syntax,
        words::{Language, grammar::list, say, sentence},
    },
    judge::{
        diagnosis::source_checks::is_invisible, judgement::Judgement, runs::Limits,
        warning::Concern,
    },
};

/// A few words, for a list of many solutions.
pub fn in_brief(language: Language, concern: &Concern) -> String {
    sentence! { language, concern;
        Concern::LineEnds { .. } => "depends on line ends", "依赖换行格式";
        Concern::OutOfBounds(_) => "index out of bounds", "数组越界";
        Concern::BadAddress(_) => "bad address", "访问了非法地址";
        Concern::WrongType { .. } => "format and type differ", "格式和类型不符";
        Concern::MissingReturn { .. } => "missing return", "缺少 return";
        Concern::Undefined(_) => "undefined behaviour", "未定义行为";
        Concern::MixedIo { .. } | Concern::SplitOutput(_) => "half uses files", "文件和屏幕混用";
        Concern::NotTheFiles { .. } => "does not use the files", "没有按要求读写文件";
        Concern::FileName(_) => "opens another file", "文件名不对";
        Concern::Unsynced { .. } => "mixes unsynced streams", "关同步后混用";
        Concern::LibraryName(_) => "takes a library's name", "和库里的名字冲突";
        Concern::Python2 { .. } => "meant for Python 2", "是为 Python 2 写的";
        Concern::Optimize => "asks for optimisation", "手动开了优化";
        Concern::OutdatedC => "outdated C", "过时的 C 写法";
        Concern::Slow { .. } => "slow", "跑得太慢";
        Concern::UsacoHeader => "no USACO header", "缺少 USACO 注释头";
        Concern::JavaClass(_) => "class is not Main", "类名不是 Main";
        Concern::Standard { .. } => "needs another standard", "需要换语言标准";
        Concern::Unstable(_) => "answers change", "结果不稳定";
        Concern::LineNumbers => "pasted line numbers", "带着行号";
        &Concern::FullWidth(symbol) if is_invisible(symbol) || symbol.is_whitespace() => "invisible character",
            "有看不见的字符";
        Concern::FullWidth(_) => "Chinese punctuation", "中文标点";
        Concern::WindowsOnly(_) | Concern::FlushesInput { .. } => "Windows only", "仅限 Windows";
        Concern::Encoding => "not UTF-8", "不是 UTF-8";
    }
}

pub fn advice(language: Language, concern: &Concern, judgement: &Judgement) -> Advice {
    let (syntax, rules) = (judgement.syntax(), &judgement.rules);
    match concern {
        Concern::LineEnds { crlf } => line_ends(language, *crlf, syntax),
        Concern::OutOfBounds(size) => out_of_bounds(language, *size),
        Concern::BadAddress(size) => advise! { language,
            seen: "At N = {size} it uses an address at which it has no memory.",
                "N = {size} 时，程序访问了一个不存在的内存地址。";
            likely: "Look for an index far outside its array, or a pointer that is null or was never set.",
                "看看是不是下标越界太多，或者指针是空的、还没赋值。";
        },
        Concern::WrongType { wanted, given } => wrong_type(language, wanted, given),
        Concern::MissingReturn { .. } => advise! { language,
            seen: "A function that should return a value can end without one.",
                "这个函数有返回值，却可能没遇到 return 就结束了。";
            likely: "With -O2, as on Luogu, anything may then happen. Add the return, or make it void.",
                "洛谷默认开 O2，这样写什么怪事都可能发生。补上 return，或者把函数改成 void。";
        },
        Concern::Undefined(said) => advise! { language,
            seen: "It does something whose result is undefined: {said}.",
                "程序里有未定义行为（{said}）。";
            likely: "Another compiler may give another answer.", "换一个编译器，结果就可能不一样。";
        },
        Concern::MixedIo { reads_file } => mixed_io(language, *reads_file),
        Concern::SplitOutput(answers) => {
            let answers = list(language, answers, "and");
            advise! { language,
                seen: "It makes transform.out, but prints {answers} to the screen.",
                    "程序用了 transform.out，却把答案 {answers} 输出到了屏幕上。";
                likely: "Every answer must go the same way: to the file for USACO, to the screen for Luogu.",
                    "所有答案都要输出到同一个地方：交 USACO 就写进文件，交洛谷就输出到屏幕。";
            }
        }
        &Concern::NotTheFiles { reads_stdin, prints } => {
            not_the_files(language, reads_stdin, prints, judgement)
        }
        Concern::FileName(name) if rules.files.is_some() => {
            let (input, output) = (rules.input_file(), rules.output_file());
            advise! { language,
                seen: "It opens the file \"{name}\", which this contest does not have.",
                    "程序打开了文件“{name}”，比赛要求的不是这个文件名。";
                likely: "The names are {input} and {output}, letter for letter.",
                    "文件名必须是 {input} 和 {output}，一个字母也不能差。";
            }
        }
        Concern::FileName(name) => advise! { language,
            seen: "It opens the file \"{name}\", which no judge has.",
                "程序打开了文件“{name}”，评测机上可没有这个文件。";
            likely: "For Luogu, use no file. For USACO, the names are transform.in and transform.out.",
                "交洛谷不要读写文件，把这一句去掉；交 USACO，文件名必须是 transform.in 和 transform.out。";
        },
        Concern::Unsynced { stream, function } => advise! { language,
            seen: "It calls sync_with_stdio(false), and then uses both {stream} and {function}.",
                "程序写了 sync_with_stdio(false)，却又把 {stream} 和 {function} 混着用。";
            likely: "Each then has its own buffer, so text gets lost or out of order. Remove that call: \
                this input is tiny.",
                "关掉同步以后，两边各管各的，数据会丢，顺序也会乱。这道题数据很小，删掉这一句就行。";
        },
        Concern::LibraryName(name) => advise! { language,
            seen: "Its global {name} has a name that the library uses too.",
                "你在全局定义的 {name}，和库里的名字撞上了。";
            likely: "Give it another name, such as my_{name}.", "给它换个名字就好，比如 my_{name}。";
        },
        Concern::Python2 { .. } => advise! { language,
            seen: "It is meant for Python 2, which Luogu does not run.",
                "这个程序是为 Python 2 写的，洛谷只支持 Python 3。";
            likely: "In Python 3, write print(x), input() for raw_input(), range for xrange, and // to \
                divide whole numbers.",
                "print 要加括号，raw_input 改成 input，xrange 改成 range，整除要写 //。";
        },
        Concern::Optimize => advise! { language,
            seen: "It asks for optimisation in its code, which Luogu refuses to compile.",
                "程序在代码里手动开了优化，洛谷不允许，会判编译错误。";
            likely: "Remove that request. Luogu turns on O2 by itself.",
                "把它删掉就行，洛谷默认已经开了 O2。";
        },
        Concern::OutdatedC => refusals::outdated_c(language),
        Concern::Slow { size, time } => {
            let (seconds, allowed) = (time.as_secs_f64(), Limits::LUOGU.time.as_secs());
            advise! { language,
                seen: "At N = {size} it takes {seconds:.2} s, and Luogu allows {allowed} s.",
                    "N = {size} 时程序跑了 {seconds:.2} 秒，而洛谷只给 {allowed} 秒。";
                likely: "Eight tests of 100 cells should take no time. Look for a loop that runs far too often.",
                    "最多 100 个格子，比较八次，本该一眨眼就跑完。找找哪个循环多跑了很多遍。";
            }
        }
        Concern::UsacoHeader => advise! { language,
            seen: "It uses USACO's files, but lacks some or all of USACO's header comment.",
                "程序按 USACO 的要求读写了文件，开头却没有写全它要的那段注释。";
            likely: "For USACO, start with a comment that has the lines ID:, TASK: transform and LANG:. \
                For Luogu, use no file.",
                "交 USACO，开头的注释里要有 ID:、TASK: transform 和 LANG: 三行；交洛谷，就不要读写文件。";
        },
        Concern::JavaClass(class) => advise! { language,
            seen: "Its main class is {class}.", "你的主类叫 {class}。";
            likely: "Luogu wants the class Main, outside any package.",
                "洛谷要求主类必须叫 Main，而且不能写 package。";
        },
        Concern::Standard { usual, needed } if needed.starts_with("c++") => {
            let (usual, needed) = (usual.to_uppercase(), needed.to_uppercase());
            advise! { language,
                seen: "It builds as {needed}, but not as Luogu's default, {usual}.",
                    "程序用 {needed} 能编译，用洛谷默认的 {usual} 却通不过。";
                likely: "Choose {needed} when you submit it.", "提交时记得把语言选成 {needed}。";
            }
        }
        Concern::Standard { usual, needed } => advise! { language,
            seen: "It builds in edition {needed}, but not in {usual}, which Luogu uses.",
                "程序用 {needed} 版能编译，用洛谷的 {usual} 版却通不过。";
            likely: "Build it in edition {usual} to see what to change.",
                "用 {usual} 版编译一次，就能看到要改哪里。";
        },
        Concern::Unstable(answers) => {
            let crash = || say!(language, "a crash", "崩溃");
            let [first, second] =
                answers.each_ref().map(|it| it.as_deref().map_or_else(crash, quote));
            advise! { language,
                seen: "The same case gave {first} once, and {second} another time.",
                    "同一组数据跑两遍，结果不一样：一次是 {first}，一次是 {second}。";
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
        Concern::FlushesInput { .. } => {
            let cure = read_whole_rows(language, syntax);
            advise! { language,
                seen: "It calls fflush(stdin), which drops the line end only on Windows. Judges run Linux.",
                    "fflush(stdin) 只在 Windows 上能清掉换行，评测机是 Linux，写了也没用。";
                likely: "Remove it. {cure}", "把它删掉。{cure}";
            }
        }
        Concern::Encoding => advise! { language,
            seen: "The file is not in UTF-8, and is refused in the encoding that it has.",
                "文件不是 UTF-8 编码，照现在的编码读不了。";
            likely: "Save it as UTF-8.", "把文件另存为 UTF-8 编码就行。";
        },
    }
}

fn line_ends(language: Language, crlf: bool, syntax: Option<Syntax>) -> Advice {
    let seen = sentence! { language, crlf;
        true => "It goes wrong when lines end with CRLF, as in some of Luogu's data.",
            "如果行末是 Windows 的换行（\\r\\n），程序就会出错。洛谷有些数据就是这样的。";
        false => "It goes wrong when the last line has no line end, as in some judges' data.",
            "如果最后一行后面没有换行，程序就会出错。有些评测数据就是这样的。";
    };
    Advice { seen, likely: read_whole_rows(language, syntax) }
}

fn out_of_bounds(language: Language, size: Option<usize>) -> Advice {
    let seen = sentence! { language, size;
        Some(size) => "At N = {size} it goes outside an array.",
            "N = {size} 时数组越界了。";
        None => "The compiler sees an index outside an array.",
            "编译器发现这里的下标会越界。";
    };
    let likely = sentence! { language, size;
        Some(..10) => "An index must be at least 0 and less than the length, and a string takes one place more than its characters.",
            "下标不能是负数，也必须小于数组的长度；字符串还要多占一格。";
        _ => "Make the array larger, say 12 or more: a row of 10 read as a string takes 11, and so \
             does counting from 1.",
            "把数组开大一些，比如 12：10 个字符按字符串读要占 11 格，下标从 1 开始也要 11 格。";
    };
    Advice { seen, likely }
}

fn wrong_type(language: Language, wanted: &str, given: &str) -> Advice {
    let seen = say!(
        language,
        "A format here wants {wanted}, but is given {given}.",
        "这里的格式需要 {wanted}，你给的却是 {given}。"
    );
    let likely = sentence! { language, given.contains(['*', '[']);
        true => "The format must suit the variable. A number goes into an int with %d, and a cell into a char with \" %c\".",
            "格式要和变量的类型对应。整数用 %d 读进 int，格子里的字符用 \" %c\" 读进 char。";
        false => "It needs an address. In scanf, put & before the variable.",
            "这里要的是地址。用 scanf 读变量，前面别忘了加 &。";
    };
    Advice { seen, likely }
}

fn mixed_io(language: Language, reads_file: bool) -> Advice {
    let mix = sentence! { language, reads_file;
        true => "transform.in but prints to the screen",
            " transform.in 读入，却输出到屏幕";
        false => "standard input but writes transform.out",
            "键盘读入，却写到 transform.out";
    };
    advise! { language,
        seen: "It reads {mix}, which suits neither judge.", "程序从{mix}，交洛谷和交 USACO 都过不了。";
        likely: "For Luogu use no file; for USACO use both.",
            "交洛谷，读和写都不要用文件；交 USACO，读和写都要用文件。";
    }
}

fn not_the_files(
    language: Language,
    reads_stdin: bool,
    prints: bool,
    judgement: &Judgement,
) -> Advice {
    let (input, output) = (judgement.rules.input_file(), judgement.rules.output_file());
    let reading = sentence! { language, reads_stdin;
        true => "It reads standard input, and not {input}.", "程序从键盘读入，没有读 {input}。";
        false => "", "";
    };
    let printing = sentence! { language, prints;
        true => "It prints to the screen, and not to {output}.", "答案输出到了屏幕上，没有写进 {output}。";
        false => "", "";
    };
    let asks = judgement.source.as_ref().is_some_and(|it| it.text().contains("ONLINE_JUDGE"));
    let likely = sentence! { language, asks;
        true => "Open both files whether or not ONLINE_JUDGE is defined. It is defined here.",
            "不管有没有定义 ONLINE_JUDGE，两个文件都要打开。这里评测时定义了它。";
        false => "Open both files at the start, and check that neither line is commented out.",
            "程序一开始就要打开这两个文件。检查一下，是不是忘了写，或者注释掉了。";
    };
    Advice { seen: language.join(&[reading, printing]).trim().into(), likely }
}

fn full_width(language: Language, symbol: char) -> Advice {
    let number = format!("U+{:04X}", u32::from(symbol));
    let seen = sentence! { language, symbol;
        _ if is_invisible(symbol) => {
            return advise! { language,
                seen: "This line has a zero-width character, {number}, which cannot be seen.",
                    "这一行里藏着一个看不见的零宽字符（{number}）。";
                likely: "It probably came with a paste. Delete the line, and type it again.",
                    "多半是复制时带进来的。把这一行删掉，自己重新敲一遍。";
            };
        };
        _ if symbol.is_whitespace() => "The code has a special space, {number}, which looks like a plain one.",
            "代码里有特殊的空格（{number}），看上去和普通空格一样。";
        '\u{2010}'..='\u{2015}' | '−' => "The code has the dash {symbol}, which looks like a minus sign.",
            "代码里的“{symbol}”看着像减号，其实不是。";
        '‘'..='…' | '、'..='〗' | '！'..='～' => "The code has the Chinese punctuation mark {symbol}",
            "代码里有中文标点“{symbol}”。";
        _ => "The code has the character {symbol} ({number}) outside comments and strings.",
            "注释和字符串之外，出现了字符“{symbol}”（{number}）。";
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
        "It uses {name}, which can be relied on only under Windows. Judges run Linux.",
        "{name} 只有在 Windows 上才靠得住，而评测机是 Linux。"
    );
    let likely = sentence! { language, (name, name.strip_suffix("_s"));
        (_, Some(plain)) => "Use {plain}.",
            "换成 {plain} 就行。";
        ("void main", _) => "Write int main, and return 0.",
            "要写成 int main，最后 return 0。";
        ("__int64", _) => "Use long long.",
            "换成 long long 就行。";
        _ if !name.ends_with(".h") => "Write a loop that does the same.",
            "自己写一个循环来代替它。";
        _ => "Remove that #include, and whatever needs it.",
            "删掉这行 #include，用到它的代码也一起删掉。";
    };
    Advice { seen, likely }
}
