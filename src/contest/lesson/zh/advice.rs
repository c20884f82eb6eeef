//! For each thing that can be wrong: what was seen, and what is likely behind it.

use super::names::{listed, name};
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{
        Answer,
        explanation::{Base, Formula, in_order},
        judging::{Concern, Crash, MAX_OUTPUT, Missed, Mistake, Shared},
        lesson::phrase::{Advice, Topic, quote},
    },
};

const READ_ROWS: &str =
    "用 cin >> 或 scanf(\"%s\") 读每一行（Python 用 strip），就不用自己处理换行了。";
const COMBINATION: &str = "判断 5 时，先把原图案复制一份再反射，然后连转三次，每转一次比较一次。";

pub fn advise(topic: Topic) -> Advice {
    match topic {
        Topic::Mistake(it) => mistake(it),
        Topic::Concern(it) => concern(it),
        Topic::DoesNotBuild => {
            Advice::new("程序没能通过编译。", "先改第一条报错，后面的往往都是它引起的。")
        }
        Topic::Crash { size, crash: it } => crash(size, it),
        Topic::TimedOut { size, limit } => Advice::new(
            format!("N = {size} 时，程序运行了 {} 秒还没结束。", limit.as_secs_f64()),
            "找找有没有死循环，或者输入已经读完了还在等。",
        ),
        Topic::Flooded { size } => Advice::new(
            format!("N = {size} 时，程序的输出超过了 {} MiB。", MAX_OUTPUT >> 20),
            "找找是不是在死循环里输出。",
        ),
        Topic::NotAnAnswer("") => Advice::new(
            "有些测试点，程序没有任何输出。",
            "看看是不是有哪条分支，走到结束也没有输出。",
        ),
        Topic::NotAnAnswer(printed) => Advice::new(
            format!("有一个测试点，程序输出了 {}。", quote(printed)),
            "只能输出 1 到 7 中的一个数，不要有提示语，也不要有第二个数。",
        ),
        Topic::Unexplained => Advice::new(
            "程序的输出和哪一种常见错误都对不上。",
            "用下面这组数据，把每次转换得到的图案都打印出来，和图对照。常见的原因是：旋转时覆盖了\
             还没读的格子，或者前面的判断改动了原图案。",
        ),
    }
}

/// On a line of its own, since Chinese may be broken anywhere.
fn formula(transform: Transform) -> String {
    format!("\n{} = a[i][j]（下标从 0 开始）", Formula(transform, Base::Zero))
}

fn mistake(mistake: &Mistake) -> Advice {
    match mistake {
        Mistake::LineEnds => Advice::new(
            "只有每行以 CRLF（Windows 的换行）结尾时，程序才正确。",
            format!("多半是每行之后固定跳过了两个字符。{READ_ROWS}"),
        ),
        Mistake::NoOutput => Advice::new(
            "程序始终没有输出。",
            "检查一下：输出语句执行到了吗？是不是写进了 transform.out 以外的文件？缓冲区刷新了吗？",
        ),
        Mistake::Constant(printed) => Advice::new(
            format!("不管输入什么，程序都输出 {}。", quote(printed)),
            "读入后先把两个图案打印出来看看。如果不对，就查读入：%c 和 getchar 会把换行也读进去，\
             而且除了 transform.in 没有别的文件。如果没错，多半是比较的结果永远不变。",
        ),
        Mistake::SeveralAnswers => Advice::new(
            "程序把所有符合的序号都输出了。",
            "题目只要最小的那个：一旦符合就 return，或者改用 else if。",
        ),
        Mistake::Format(printed) => Advice::new(
            format!("最后一个数字总是对的，但它前面还有别的输出：{}。", quote(printed)),
            "只输出这个数就好。前面多一句提示、一个空格或一个空行，都算答案错误。",
        ),
        Mistake::Size(failing) => Advice::new(
            format!(
                "程序只在 N 为 {} 时出错。",
                Vec::from_iter(failing.iter().map(usize::to_string)).join("、")
            ),
            match (failing.first(), failing.last()) {
                (Some(10), _) => {
                    "数组放得下 10 个字符再加结尾的 '\\0' 吗？N 是按整数读的吗？10 有两位。"
                }
                (_, Some(..=2)) => "检查对较小的 N 的特判，以及这时一次也不执行的循环。",
                _ => "检查数组的大小、循环的边界，以及用到 n/2 的地方。",
            },
        ),
        Mistake::Priority { right, printed } => Advice::new(
            format!("{right} 和 {printed} 都符合时，程序输出了 {printed}，而题目要序号最小的。"),
            "请按 1、2、3、4、5、6 的顺序判断，一旦符合就停下。",
        ),
        Mistake::IncompleteCombination(untried) => {
            let turn = |transform| match transform {
                Transverse => "转90度",
                Transpose => "转270度",
                _ => "转180度",
            };
            Advice::new(
                format!(
                    "程序漏掉了反射后再{}的情况。",
                    Vec::from_iter(in_order(*untried).map(turn)).join("或")
                ),
                "“组合”一共有三种：反射一次，然后连转三次，每转一次比较一次。",
            )
        }
        Mistake::UnchangedMissed => Advice::new(
            "只有“不改变”符合时，程序没有输出 6。",
            "可能是漏了这个判断，也可能是原图案这时已经被改掉了。旋转和反射都在副本上做，原图案留着比较。",
        ),
        Mistake::CounterClockwise => Advice::new(
            "程序把 1 和 3 弄反了，也就是转错了方向。",
            format!("顺时针转，最上面一行会变成最右边一列：{}", formula(Rot90Cw)),
        ),
        Mistake::MirrorAxis => Advice::new(
            "上下翻转时程序输出 4，左右翻转时却输出 5。",
            format!("题目的“反射”是左右翻转，像照镜子：{}", formula(FlipLr)),
        ),
        Mistake::WrongFormula { misnumbered, missed } => wrong_formula(misnumbered, *missed),
        Mistake::AnswerMissed(missed) => answer_missed(missed),
        Mistake::PartialComparison(claimed) if *claimed == [5].into() => Advice::new(
            "“组合”的三种都有格子不同，程序却输出了 5。",
            "必须有一种让所有格子都对上才算。三种各用各的标记，再看看循环有没有覆盖每一行、每一列。",
        ),
        Mistake::PartialComparison(_) => Advice::new(
            "明明有格子不同，程序却认为符合。",
            "多半是没有比较完所有格子。两层循环覆盖每一行、每一列了吗？只要有一格不同，就该判为不符合。",
        ),
    }
}

fn should_check(transform: Transform) -> String {
    format!(
        "看看前面的判断有没有改动 a，再对照 {} 的公式：{}",
        Answer::from(transform),
        formula(transform)
    )
}

fn wrong_formula(misnumbered: &[(Transform, u8)], missed: TransformSet) -> Advice {
    if misnumbered.contains(&(Identity, 4)) && missed.contains(FlipLr) {
        return Advice::new(
            "程序的反射等于什么也没做：图案不变时输出 4，真正反射了却认不出来。",
            format!(
                "如果是原地交换，可能每一对都换了两次，循环到 n/2 就该停。也可以写进另一个数组：{}",
                formula(FlipLr)
            ),
        );
    }
    let accepts = |&(transform, code): &(Transform, u8)| {
        format!("判断 {code} 的代码，实际认的是“{}”", name(transform))
    };
    let likely =
        match Transform::ALL.into_iter().find(|&it| Answer::from(it).code() == misnumbered[0].1) {
            Some(FlipTb) | None => COMBINATION.into(),
            Some(meant) => should_check(meant),
        };
    Advice::new(Vec::from_iter(misnumbered.iter().take(3).map(accepts)).join("；") + "。", likely)
}

fn answer_missed(missed: &Missed) -> Advice {
    let names = listed(in_order(missed.transforms).map(Some));
    let first = in_order(missed.transforms).next();
    let (mut seen, likely) = match (missed.shared(), first) {
        (_, None) => (
            String::new(),
            "六种都不符合时应当输出 7。多半是最后一个 else 直接输出了别的数。".into(),
        ),
        (Some(Shared::Mirror), _) => (
            "程序认不出 4 和 5，它们都要用到反射。".into(),
            format!("请检查反射：{}", formula(FlipLr)),
        ),
        (Some(Shared::Turn | Shared::QuarterTurn), _) => (
            format!("程序认不出{names}，它们都要用到旋转。"),
            format!("请检查转90度的代码，结果要写进另一个数组：{}", formula(Rot90Cw)),
        ),
        (Some(Shared::SizeInFormula), _) => (
            "程序认不出 1、2、3、4 和大部分的 5，它们的公式里都有 n。".into(),
            "多半是下标差了 1。和 i 对称的位置，从 0 数是 n-1-i，从 1 数是 n+1-i。".into(),
        ),
        (None, Some(first)) if Answer::from(first) == Answer::Combination => {
            (format!("程序认不出{names}。"), COMBINATION.into())
        }
        (None, Some(first)) => (format!("程序认不出{names}。"), should_check(first)),
    };
    match missed.instead_of_seven.as_deref() {
        Some("") => seen += "八种都不符合时，程序没有输出 7，而是什么也没输出。",
        Some(printed) => {
            seen += &format!("八种都不符合时，程序输出的是 {}，不是 7。", quote(printed))
        }
        None => {}
    }
    Advice::new(seen, likely)
}

fn crash(size: usize, crash: Crash) -> Advice {
    let (seen, likely) = match crash {
        Crash::BadMemory => {
            ("访问了不属于它的内存".into(), "找找有没有数组越界，或者停不下来的递归。")
        }
        Crash::StackOverflow => {
            ("栈溢出了".into(), "找找有没有停不下来的递归，或者开在函数里的大数组。")
        }
        Crash::Abort => ("异常中止了".into(), "可能是断言失败、异常没有捕获，或者数组越界。"),
        Crash::DivisionByZero => ("出现了算术错误".into(), "找找有没有除以 0，或者对 0 取余。"),
        Crash::IllegalInstruction => {
            ("执行到了不该到达的地方".into(), "可能是某个函数没有 return 就结束了。")
        }
        Crash::Status(status) => (
            format!("结束时的返回值是 {status}"),
            "评测要求返回 0。看看是不是有没处理的错误，或者 main 返回了别的数。",
        ),
        Crash::Signal(signal) => (format!("被信号 {signal} 终止了"), "可能是用了太多内存。"),
    };
    Advice::new(format!("N = {size} 时，程序{seen}。"), likely)
}

fn concern(concern: &Concern) -> Advice {
    match concern {
        Concern::LineEnds { crlf: true } => {
            Advice::new("每行以 CRLF 结尾时程序会出错，而洛谷有些数据正是这样。", READ_ROWS)
        }
        Concern::LineEnds { crlf: false } => {
            Advice::new("最后一行没有换行时程序会出错，而有些评测数据正是这样。", READ_ROWS)
        }
        Concern::OutOfBounds(size) => Advice::new(
            match size {
                Some(size) => format!("N = {size} 时数组越界了。"),
                None => "编译器发现有下标超出了数组的范围。".into(),
            },
            match size {
                Some(..10) => "检查这里的下标：不能是负数，也必须小于数组的长度。",
                _ => {
                    "把数组开大一些，比如 12：10 个字符按字符串读要占 11 格，下标从 1 开始也要 11 格。"
                }
            },
        ),
        Concern::MissingReturn { .. } => Advice::new(
            "有个函数应当返回一个值，却可能没有 return 就结束。",
            "洛谷默认开 O2，这时什么结果都可能出现。补上 return，或者把它改成 void。",
        ),
        Concern::Undefined(said) => Advice::new(
            format!("程序里有未定义行为（{said}）。"),
            "换一个编译器，结果就可能不同。每个变量都要先赋值再使用。",
        ),
        Concern::MixedIo { reads_file } => Advice::new(
            match reads_file {
                true => "程序从 transform.in 读入，却输出到屏幕，两个评测网站都不认。",
                false => "程序从键盘读入，却写到 transform.out，两个评测网站都不认。",
            },
            "交洛谷，两个文件都不用；交 USACO，两个都要用。",
        ),
        Concern::UsacoHeader => Advice::new(
            "程序读写 USACO 的两个文件，却没有它要求的注释头。",
            "交 USACO，开头的注释里要有 ID:、TASK: transform 和 LANG: 三行；交洛谷，就不要读写文件。",
        ),
        Concern::JavaClass(class) => {
            Advice::new(format!("主类是 {class}。"), "洛谷要求主类名为 Main，并且不写 package。")
        }
        Concern::Standard { usual, needed } if needed.starts_with("c++") => Advice::new(
            format!(
                "程序能按 {} 编译，按洛谷默认的 {} 却不能。",
                needed.to_uppercase(),
                usual.to_uppercase()
            ),
            format!("提交时，语言请选 {}。", needed.to_uppercase()),
        ),
        Concern::Standard { usual, needed } => Advice::new(
            format!("程序能按 {needed} 版编译，按洛谷使用的 {usual} 版却不能。"),
            format!("加上 --std {usual} 再评测，就能看到要改哪里。"),
        ),
        Concern::Unstable(answers) => {
            let [first, second] =
                answers.each_ref().map(|it| it.as_deref().map_or("崩溃".into(), quote));
            Advice::new(
                format!("同一组数据运行两次，一次是 {first}，一次是 {second}。"),
                "找找有没有变量或数组，还没赋值就拿来用了。",
            )
        }
        Concern::LineNumbers => {
            Advice::new("每行开头都带着行号。", "多半是从网页上一起复制下来的，删掉就好。")
        }
        Concern::FullWidth(symbol) => Advice::new(
            match symbol {
                '\u{a0}' | '\u{3000}' => "代码里有特殊的空格，看上去和普通空格一样。".into(),
                '\u{fffd}' => "注释和字符串之外，出现了中文字符或标点。".into(),
                _ => format!("代码里有中文标点“{symbol}”。"),
            },
            "把输入法切换到英文，重新输入一遍。",
        ),
        Concern::WindowsOnly(name) => Advice::new(
            format!("{name} 只有 Windows 上的编译器才认，而评测机是 Linux。"),
            match name.strip_suffix("_s") {
                Some(plain) => format!("请改用 {plain}。"),
                None if *name == "void main" => "请写成 int main，最后 return 0。".into(),
                None if *name == "__int64" => "请改用 long long。".into(),
                None => "请删去这行 #include，以及用到它的代码。".into(),
            },
        ),
        Concern::Encoding => {
            Advice::new("文件不是 UTF-8 编码，Python 读不了。", "请另存为 UTF-8。")
        }
    }
}
