//! Help and usage errors in Chinese, for the learner's three commands.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};

use crate::{cli::language, contest::lesson::Language};

const SOLVE: &str = "\
解答“方块转换”（洛谷 P1205）：读入 N 和两个 N×N 的图案，输出符合的最小序号。
1 转90度，2 转180度，3 转270度，4 反射，5 组合，6 不改变，7 无效转换。
空格和换行可以随意，多组数据可以连着写。

用法：gridsym solve [选项] [文件]     不给文件就读标准输入

  --explain        画出八种转换和各自的下标公式，并说明为什么是这个答案
  --json           每组数据输出一行 JSON
  --usaco          像比赛那样，读 transform.in，写 transform.out
  --strict         严格校验：只有一组数据，N 从 1 到 10，一行一排，以 LF 换行
  --max-cells N    图案的格子数超过 N 就拒绝（默认 268435456）
  --lang en|zh     用英文还是中文（默认跟随系统）
  -h, --help       显示这份帮助
";

const JUDGE: &str = "\
评测“方块转换”的解答，并指出错在哪里。解答可以用标准输入输出，也可以读写
transform.in 和 transform.out。它不在沙箱里运行，请只评测你信任的程序。

用法：gridsym judge [选项] 源文件...    .c、.cpp、.rs、.java 或 .py
      gridsym judge [选项] 文件夹       一次评测全班
      gridsym judge [选项] -- 命令...   其他任何程序

  --time-limit 秒   每个测试点的时间限制（默认 2）
  --std 标准        只按这个标准编译，例如 c++17（默认先试洛谷的默认标准）
  --json            以 JSON 输出结果
  --lang en|zh      用英文还是中文（默认跟随系统）
  -h, --help        显示这份帮助
";

const CASES: &str = "\
把评测用的测试点写成 1.in、1.out、2.in……

用法：gridsym cases [选项] 文件夹     文件夹须是新的或空的

  --count K        只写最有代表性的 K 个：先是样例，前 7 个包含全部七种答案
  --lang en|zh     用英文还是中文（默认跟随系统）
  -h, --help       显示这份帮助
";

/// What to print in place of `error`, if the command that failed to parse speaks Chinese.
pub fn translate(arguments: &[OsString], error: &clap::Error) -> Option<String> {
    let words: Vec<_> = arguments
        .iter()
        .skip(1)
        .map(|word| word.to_string_lossy())
        .take_while(|word| word != "--")
        .collect();
    let command = words.iter().find(|word| *word != "help")?;
    let help = match &**command {
        "solve" => SOLVE,
        "judge" => JUDGE,
        "cases" => CASES,
        _ => return None,
    };
    let line = format!("{} ", words.join(" ").replace("--lang=", "--lang "));
    let asked =
        Language::NAMED.into_iter().find(|(name, _)| line.contains(&format!(" --lang {name} ")));
    language::choose(asked.map(|(_, language)| language));
    if language::current() != Language::Chinese {
        return None;
    }

    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (option, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let cause = match error.kind() {
        ErrorKind::DisplayHelp => return Some(help.into()),
        ErrorKind::UnknownArgument => format!("不认识 {option}"),
        ErrorKind::MissingRequiredArgument => format!("缺少 {option}"),
        ErrorKind::ArgumentConflict => {
            format!("{option} 不能和 {} 一起用", context(ContextKind::PriorArg))
        }
        ErrorKind::InvalidValue if value.is_empty() => format!("{option} 缺少取值"),
        ErrorKind::InvalidValue => {
            format!("{option} 不能是 {value}，可选 {}", context(ContextKind::ValidValue))
        }
        ErrorKind::ValueValidation => format!("{option} 应是正数，不能是 {value}"),
        _ => "参数不对".into(),
    };
    Some(format!("{cause}；用法见 gridsym {command} --help"))
}
