//! The words for each kind of change: a question that leads to the slip, and then why the change works.

use super::account;
use crate::{
    Transform,
    contest::{
        Answer,
        words::{Language, names::name, say, sentence},
    },
    judge::{
        compiler::messages::Remark,
        hints::{Kind, Mend},
    },
};

/// A phrase that is longer than this is left to the diff.
const LONGEST_PHRASE: usize = 45;

fn is_short(phrase: &str) -> bool {
    phrase.len() <= LONGEST_PHRASE && !phrase.contains('\n')
}

/// This is for a change that no fault of the account led to. It must not give the change away.
pub fn question(language: Language, Mend { kind, old, .. }: &Mend) -> String {
    sentence! { language, *kind;
        Kind::Counter => "Which variable does this loop count with? Does each part of its head use that one?",
            "这个循环用哪个变量计数？括号里的三个部分，用的都是它吗？";
        Kind::SharedCounter => "Print this loop's counter before and after a call in its body. Who else counts with it?",
            "在循环体里调用函数的前后，各打印一次循环变量。还有谁也在用它计数？";
        Kind::RowsCompared => "Try this on two arrays with the same cells. What does the name of an array stand for?",
            "拿两个内容一模一样的数组试试这个比较。数组的名字代表的是什么？";
        Kind::Remarked(remark) => { of_a_remark(language, remark) };
        Kind::Number => "What type does this line give? What type does N need?",
            "这一行读到的是什么类型？N 应该是什么类型？";
        Kind::Unsynced => "After this line, C's streams and those of C++ go separate ways. Which of them do you use?",
            "这一行之后，C 和 C++ 的输入输出就各管各的了。你用到了哪几种？";
        Kind::Stream => "Where does this line read or write? Where do the others?",
            "这一行读写的是屏幕还是文件？别的地方呢？";
        Kind::Stop => "Once this line has run, the result is known. What does the program do next?",
            "执行完这一行，结果就已经确定了。程序接下来还会做什么？";
        Kind::Sequence => "Print a row of each pattern that you compare. Are the two of the same type?",
            "把用来比较的两个图案各打印一行出来。它们的类型一样吗？";
        Kind::Copy => "After this line, change one cell, and print both patterns. How many cells have changed?",
            "在这一行之后改动一个格子，再把图案都打印出来。一共有几个格子变了？";
        Kind::Reference => "Print the pattern before and after this step. Has it changed, or only a copy of it?",
            "在这一步的前后各打印一次图案。变的是它本身，还是它的一份副本？";
        Kind::LineEnds => "Each line of the input ends with a character that cannot be seen. Where does it go here?",
            "输入的每一行末尾，都有一个看不见的换行符。在这里，它被读到哪儿去了？";
        Kind::ReadTarget => "Where exactly does this line put what it reads? Where does the rest of the program look for it?",
            "这一行把读到的东西放在了什么位置？后面的代码又是到哪里去找它的？";
        Kind::ExtraText => "What exactly does this line print? What does the problem ask for?",
            "这一行到底输出了哪些字符？题目要求输出的是什么？";
        Kind::ArraySize => "When N is 10, which is the last place of this array that is used? Does the array have it?",
            "N = 10 时，这个数组最后用到的是第几格？它有这一格吗？";
        Kind::RowLength => "Print the length of a row just before this line. Does it have the cell that is written?",
            "在这一行之前，把一行的长度打印出来。要写的那一格，它有吗？";
        Kind::CellType => "The cells are @ and -. Can they be read into this type?",
            "格子里是 @ 和 -。这种类型的变量读得进它们吗？";
        Kind::FileName => "Which files will the judge have, when it runs this line?",
            "评测机执行到这一行时，它那里有哪些文件？";
        Kind::Return => "Follow this function to its closing brace. What does it give back then?",
            "顺着这个函数一直走到最后的大括号。这时它返回的是什么？";
        Kind::LineNumbers => "What does each line start with? Is that a part of the program?",
            "每一行开头的是什么？它是程序的一部分吗？";
        Kind::Punctuation => "Step through this line with the arrow key. Is each character one that an English keyboard types?",
            "用方向键在这一行里一格一格地走。每个字符都是英文输入法打出来的吗？";
        Kind::Rename => "Could one of your names here mean something in the library already?",
            "你在这里起的名字，会不会在库里已经有别的意思了？";
        Kind::Refused => "Luogu builds on Linux, with its own settings. Does it allow all that is on this line?",
            "洛谷在 Linux 上按它自己的设置编译。这一行的写法，它都认吗？";
        Kind::TestMoved | Kind::Postponed => "A pattern can fit this test and another too. Which number must win then, and which does your program find first?",
            "一个图案可能既符合这个判断，又符合别的判断。这时该输出哪个序号？你的程序先找到的是哪个？";
        Kind::Else | Kind::Guard => "Suppose that an earlier test has matched already. Can this line still give its answer?",
            "假如前面已经有一个判断符合了，这一行还会不会给出它的答案？";
        Kind::SavedEarlier | Kind::TestWritten(_) | Kind::TestRepeated => "Which moves can lead to this line? Are the patterns still as they were read when each is tested?",
            "哪几种转换能走到这一行？判断每一种的时候，图案还是刚读入的样子吗？";
        Kind::StepRemoved => "Take the case in the report, and follow it by hand past this line. What does the line change, and does the problem ask for that?",
            "拿报告里那组数据，自己动手推过这一行。这一行改变了什么？题目有这个要求吗？";
        _ if is_short(old) => "Take the case in the report, and follow {old} by hand. Does it do what this step needs?",
            "拿报告里那组数据，自己动手算一遍 {old}。它做的是这一步需要的事吗？";
        _ => "Take the case in the report, and follow it by hand to this line. What do the variables hold, and what should they?",
            "拿报告里那组数据，自己动手推到这一行。这时各个变量里是什么？本该是什么？";
    }
}

pub fn of_a_remark(language: Language, remark: Remark) -> String {
    sentence! { language, remark;
        Remark::EmptyBody => "The compiler finds nothing under this if. Where does the statement end?",
            "编译器发现，这个 if 下面什么语句也没有。它到哪里就结束了？";
        Remark::Uncalled => "The compiler finds that this condition is always true. Is the function in it ever run?",
            "编译器发现，这个条件永远成立。里面的函数真的执行了吗？";
        Remark::Shadow => "A name that is declared here is a global too. Which of the two do your other functions see?",
            "这里定义的变量，和一个全局变量同名。别的函数看到的是哪一个？";
        Remark::FallsThrough => "When this case is done, what runs next?",
            "这个 case 做完以后，接着执行的是哪一句？";
    }
}

pub fn reason(language: Language, Mend { kind, old, new, fault, .. }: &Mend) -> String {
    let is_told = *kind != Kind::Rewritten && is_short(old) && is_short(new);
    let change =
        is_told.then(|| say!(language, "{old} should be {new}.", "{old} 应该写成 {new}。"));
    let outcome = fault.as_ref().map(|(fault, it)| account::outcome(language, it, fault));
    let plain = language.join(&Vec::from_iter(change.into_iter().chain(outcome.clone())));
    let words = |text: &str| {
        Vec::from_iter(text.split(|it: char| !it.is_alphanumeric() && it != '_').map(String::from))
    };
    let own = words(new).into_iter().find(|it| !words(old).contains(it)).unwrap_or_default();
    let tested = if let Kind::TestWritten(it) = *kind { it } else { Transform::Identity };
    let (digit, what) = (Answer::from(tested).code(), name(language, tested));
    sentence! { language, *kind;
        Kind::Counter => "The inner loop counts with {own}, but you wrote {old}.",
            "内层循环的变量是 {own}，你却写了 {old}。";
        Kind::SharedCounter => "A function changed the global that this loop counted with. The loop now has its own.",
            "循环变量是全局的，被调用的函数把它改掉了。现在这个循环有了自己的变量。";
        Kind::RowsCompared => "That compared the addresses of two arrays. strcmp or memcmp compares what is in them.",
            "原来比较的是两个数组的地址。要比较里面的字符，得用 strcmp 或 memcmp。";
        Kind::EachCompared => "A pattern that stands alone beside an or counts as true. Each needs a comparison of its own.",
            "单独写在 or 旁边的图案，总是算作真。每一个都要分别比较。";
        Kind::Remarked(Remark::EmptyBody) => "The semicolon ended the if, so what followed ran in every case.",
            "分号让 if 到这里就结束了，后面的语句不管条件成不成立都会执行。";
        Kind::Remarked(Remark::Uncalled) => "A function runs only if brackets follow its name.",
            "函数名后面要加上括号，才是调用它。";
        Kind::Remarked(Remark::Shadow) => "The local variable hid the global one, which the other functions use.",
            "局部变量遮住了同名的全局变量，而别的函数用的是全局的那个。";
        Kind::Remarked(Remark::FallsThrough) => "Without a break, a case goes on into the next.",
            "没有 break，一个 case 做完就会接着做下一个。";
        Kind::Number => "What is read is a string, until int makes a number of it.",
            "读到的是字符串，要用 int 把它变成整数。";
        Kind::Unsynced => "The two kinds of stream now share what they read and write.",
            "现在两种输入输出又同步了，可以混着用。";
        Kind::ComparisonWritten => "One cell that differs is enough for a no. A yes needs every cell to agree.",
            "只要有一格不同，就可以说“不一样”；要所有格子都相同，才能说“一样”。";
        Kind::Unmixed => "Each move now has a flag of its own, so one and the same move must fit every cell.",
            "现在每种转换各用一个标记，必须是同一种转换对所有格子都成立才行。";
        Kind::SavedEarlier => "The result of the test for 6 is now kept in a flag that nothing changes, and is used only where no smaller number fits.",
            "现在把 6 的判断结果记在一个不会再被改动的标记里，更小的序号都不符合时再用。";
        Kind::TestWritten(_) => "This test for \"{what}\" is made while both patterns are as they were read, and gives {digit} only where no smaller number fits.",
            "趁两个图案还没被改动，先判断一次“{what}”，更小的序号都不符合时才输出 {digit}。";
        Kind::Reset => "Unless it is set here, this variable goes on with the value that it had before.",
            "如果不在这里赋值，这个变量就会带着之前的值继续往下走。";
        Kind::Copy => "One and the same list served as a row in two places, so a change in one showed in the other. Each row is now a list of its own.",
            "原来同一个列表被两处当成自己的一行，改了这一处，那一处也跟着变。现在每一行都是单独的列表。";
        Kind::OwnCopy => "This function changed the very pattern that it was given, while that was still needed. It now changes a copy.",
            "这个函数改动的是传进来的那个图案本身，可这时还要用到原来的图案。现在它改的是一份副本。";
        Kind::Stream => "All input must come the same way, and all answers must go the same way.",
            "读入要都从同一个地方读，答案也要都写到同一个地方。";
        Kind::Step => "This step was missing, so what follows had the wrong pattern to work on.",
            "原来少了这一步，后面的代码拿到的图案就不对了。";
        Kind::StepMoved => "The statement was right, but ran at the wrong moment.",
            "这条语句本身没错，只是执行的时机不对。";
        Kind::Stop => "Once the result is known, nothing later may add to it or change it.",
            "结果确定之后，后面的代码就不能再输出或者改动它了。";
        Kind::Else | Kind::Guard => "This answer is now given only if no smaller one was found.",
            "现在，只有前面没找到更小的序号，才会给出这个答案。";
        Kind::TestMoved => "Where several numbers fit, the smallest must win, so the order of the tests matters.",
            "几个序号都符合时要输出最小的，所以判断的先后顺序不能乱。";
        Kind::TurnUntested => "At that turn the pattern is as it was before the loop, so it is no longer tested.",
            "循环到这一轮时，图案和进循环之前一样，所以不再拿它去判断。";
        Kind::Bracket => "The bracket closed too late, so what followed the or was a part of the argument, and no test of its own.",
            "右括号的位置太靠后了，or 后面的内容成了参数的一部分，没有被单独判断。";
        Kind::TestRepeated => "5 allows three turns after the mirror, and this tests one that was missing.",
            "“组合”里反射之后有三种转法，这里补上了漏掉的一种。";
        Kind::Postponed => "This number is the answer only if all smaller ones fail. So the result of its test is kept, and used after theirs.",
            "只有更小的序号都不符合，才轮到这个序号。所以先把比较的结果记下来，等它们判断完了再用。";
        Kind::Sequence => "A list, a tuple and a string are never equal to one another, even with the same cells.",
            "列表、元组和字符串，即使内容一样，互相比较也永远不相等。";
        Kind::Reference => "Only a copy was changed, and the pattern itself stayed as it was.",
            "原来改的只是一份副本，图案本身没有变。";
        Kind::LineEnds => "Line ends were taken for cells. They are now skipped.",
            "原来把换行符也当成了格子，现在会跳过它。";
        Kind::ReadTarget => "What is read now lands where the program looks for it.",
            "现在读到的内容，正好放在后面要用的位置上。";
        Kind::ExtraText => "The judge wants the number and nothing else.",
            "评测机只要这个数，多一个字都不行。";
        Kind::ArraySize => "There was too little room. A row takes one place more than its N cells if it is read as a string, or is counted from 1.",
            "数组不够大。一行有 N 格；如果按字符串读，或者下标从 1 开始，都要再多占一格。";
        Kind::RowLength => "Writing to an index does not make a string or a vector longer. It needs its length first.",
            "按下标赋值不会让 string 或 vector 变长，得先给它足够的长度。";
        Kind::CellType => "@ and - are characters, and cannot be read as numbers.",
            "@ 和 - 是字符，不能当成整数来读。";
        Kind::FileName => "A judge has only the files that its rules name, and Luogu has none.",
            "评测机上只有题目规定的文件；洛谷上则一个也没有。";
        Kind::Return => "A function must return a value on every path, unless it is void.",
            "函数只要不是 void 的，就必须在每一条路上都返回一个值。";
        Kind::LineNumbers => "The line numbers came with the paste, and are no part of the program.",
            "行号是复制时带进来的，不是程序的一部分。";
        Kind::Punctuation => "Outside strings and comments, only English marks and spaces are understood.",
            "字符串和注释以外，只能用英文的标点和空格。";
        Kind::Rename => "The library has that name already, so yours needs another.",
            "库里已经有这个名字了，所以要换一个。";
        Kind::Refused => "Luogu's compiler refuses that, and the program does not need it.",
            "洛谷的编译器不认这种写法，而且程序也用不着它。";
        Kind::StepRemoved => { outcome.unwrap_or(say!(language, "Nothing needs that part, and it changed what was printed.", "那一部分用不着，留着还会改变输出。")) };
        _ => "{plain}", "{plain}";
    }
}
