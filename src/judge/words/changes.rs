//! The words for each kind of change: a question that leads to the slip, and then why the change works.

use crate::{
    Transform,
    contest::{
        Answer,
        words::{
            language::{Language, say},
            names::name,
        },
    },
    judge::{diagnosis::mistake::Mistake, hints::Kind},
};

/// It must not give the change away.
pub fn question(language: Language, kind: Kind, mistakes: &[Mistake]) -> String {
    let lacks_part_of_five = matches!(mistakes, [Mistake::IncompleteCombination(_)]);
    match kind {
        Kind::Subscripts => say!(
            language,
            "Take the top left cell, and then the one beside it. Where do these subscripts send each, and where should it go?",
            "先拿左上角的格子试一试，再试它右边那个。按这里的下标，它们各去了哪里？本来应该去哪里？"
        ),
        Kind::Bound if lacks_part_of_five => say!(
            language,
            "Write down each value that this loop takes. How many turns of the mirror does 5 allow, and are they all reached?",
            "把这个循环取到的值一个个写出来。“组合”里，反射之后有几种转法？每一种都轮到了吗？"
        ),
        Kind::Bound => say!(
            language,
            "Take N = 4, and write down each value that this loop takes. Are those just the ones that it needs?",
            "假设 N = 4，把这个循环取到的值一个个写出来。是不是不多不少，正好是需要的那些？"
        ),
        Kind::OffByOne => say!(
            language,
            "Take N = 3. What is the least that the number here can be, and the most? What should they be?",
            "假设 N = 3，这里算出来的数最小是几，最大是几？本来应该是几？"
        ),
        Kind::Operator => say!(
            language,
            "Read this line aloud, symbol by symbol. Does each operator say what you mean?",
            "把这一行一个符号一个符号地读出来。每个运算符都是你想要的意思吗？"
        ),
        Kind::Truth => say!(
            language,
            "When the two patterns are the same, is the value here a yes or a no? Which does the rest of the program expect?",
            "两个图案相同时，这里的值是真还是假？程序的其他地方，又是按真还是按假来用它的？"
        ),
        Kind::Digit => say!(
            language,
            "What has just been found when this line runs? Which number does the problem give to that?",
            "执行到这一行时，程序刚刚判断出了什么？题目给这种情况的序号是几？"
        ),
        Kind::Variable => say!(
            language,
            "What does each variable on this line hold at that moment? Is each the one that you mean?",
            "执行到这一行时，每个变量里装的是什么？每一个都是你想用的那个吗？"
        ),
        Kind::Function => say!(
            language,
            "What does each function that is called here really do? Is that what this step needs?",
            "这里调用的函数，实际做的是什么？这一步需要的正是它吗？"
        ),
        Kind::Arguments => say!(
            language,
            "What does the function do with its first argument, and with its second? What does this call give it?",
            "这个函数拿第一个参数做什么，拿第二个做什么？这里传给它的又分别是什么？"
        ),
        Kind::Stream => say!(
            language,
            "Where does this line read or write? Where do the others?",
            "这一行读写的是屏幕还是文件？别的地方呢？"
        ),
        Kind::Turns | Kind::Step => say!(
            language,
            "Follow one pattern from the input to here, and draw it after each step. Is it now what the next test needs?",
            "拿一个图案，从读入开始一步步画到这里。这时的图案，是接下来的判断需要的样子吗？"
        ),
        Kind::StepRemoved => say!(
            language,
            "What does this statement change? What would go wrong without it?",
            "这条语句改变了什么？如果没有它，会出什么问题吗？"
        ),
        Kind::StepMoved => say!(
            language,
            "When does this statement run, and how often? When should it?",
            "这条语句什么时候执行，执行几次？本来应该什么时候执行？"
        ),
        Kind::Reset => say!(
            language,
            "Your program keeps a note in a variable. What does that hold here, and what should it?",
            "程序用了一个变量来做标记。执行到这里时，它的值是多少？本来应该是多少？"
        ),
        Kind::Stop => say!(
            language,
            "Once this line has run, the result is known. What does the program do next?",
            "执行完这一行，结果就已经确定了。程序接下来还会做什么？"
        ),
        Kind::Else | Kind::Guard => say!(
            language,
            "Suppose that an earlier test has matched already. Can this line still give its answer?",
            "假如前面已经有一个判断符合了，这一行还会不会给出它的答案？"
        ),
        Kind::TestMoved | Kind::Postponed => say!(
            language,
            "A pattern can fit this test and another too. Which number must win then, and which does your program find first?",
            "一个图案可能既符合这个判断，又符合别的判断。这时该输出哪个序号？你的程序先找到的是哪个？"
        ),
        Kind::TestRepeated => say!(
            language,
            "List the turns that may follow the mirror in 5. Which of them are tested by here?",
            "“组合”里，反射之后有哪几种转法？到这里为止，你试过了哪几种？"
        ),
        Kind::SavedEarlier => say!(
            language,
            "This test is for \"unchanged\". By the time that it runs, do you still have the pattern that was read?",
            "这里判断的是“不改变”。可是执行到这里时，用来比较的还是刚读入的那个图案吗？"
        ),
        Kind::TestWritten(Transform::Identity) => say!(
            language,
            "Suppose that the two patterns are the same, and nothing else fits. Where does your program compare them as they were read?",
            "假如两个图案一模一样，别的转换又都不符合。你的程序在哪里比较过刚读入的这两个图案？"
        ),
        Kind::TestWritten(transform) => {
            let digit = Answer::from(transform).code();
            say!(
                language,
                "List each move that has the answer {digit}. Which of them can lead to this line?",
                "答案是 {digit} 的转换一共有哪几种？其中哪几种能走到这一行？"
            )
        }
        Kind::Reversal => say!(
            language,
            "Try this line on the rows ab and cd. Which order changes: that of the rows, or that within each row?",
            "拿 ab 和 cd 这两行试一试。颠倒的是各行的顺序，还是每一行里面的顺序？"
        ),
        Kind::Sequence => say!(
            language,
            "Print a row of each pattern that you compare. Are the two of the same type?",
            "把用来比较的两个图案各打印一行出来。它们的类型一样吗？"
        ),
        Kind::Copy => say!(
            language,
            "After this line, change one cell, and print both patterns. How many cells have changed?",
            "在这一行之后改动一个格子，再把图案都打印出来。一共有几个格子变了？"
        ),
        Kind::LineEnds => say!(
            language,
            "Each line of the input ends with a character that cannot be seen. Where does it go here?",
            "输入的每一行末尾，都有一个看不见的换行符。在这里，它被读到哪儿去了？"
        ),
        Kind::ReadTarget => say!(
            language,
            "Where exactly does this line put what it reads? Where does the rest of the program look for it?",
            "这一行把读到的东西放在了什么位置？后面的代码又是到哪里去找它的？"
        ),
        Kind::ExtraText => say!(
            language,
            "What exactly does this line print? What does the problem ask for?",
            "这一行到底输出了哪些字符？题目要求输出的是什么？"
        ),
        Kind::ArraySize => say!(
            language,
            "When N is 10, which is the last place of this array that is used? Does the array have it?",
            "N = 10 时，这个数组最后用到的是第几格？它有这一格吗？"
        ),
        Kind::CellType => say!(
            language,
            "The cells are @ and -. Can they be read into this type?",
            "格子里是 @ 和 -。这种类型的变量读得进它们吗？"
        ),
        Kind::FileName => say!(
            language,
            "Which files will the judge have, when it runs this line?",
            "评测机执行到这一行时，它那里有哪些文件？"
        ),
        Kind::Return => say!(
            language,
            "Follow this function to its closing brace. What does it give back then?",
            "顺着这个函数一直走到最后的大括号。这时它返回的是什么？"
        ),
        Kind::LineNumbers => say!(
            language,
            "What does each line start with? Is that a part of the program?",
            "每一行开头的是什么？它是程序的一部分吗？"
        ),
        Kind::Punctuation => say!(
            language,
            "Step through this line with the arrow key. Is each character one that an English keyboard types?",
            "用方向键在这一行里一格一格地走。每个字符都是英文输入法打出来的吗？"
        ),
        Kind::Rename => say!(
            language,
            "Could one of your names here mean something in the library already?",
            "你在这里起的名字，会不会在库里已经有别的意思了？"
        ),
        Kind::Refused => say!(
            language,
            "Luogu builds on Linux, with its own settings. Does it allow all that is on this line?",
            "洛谷在 Linux 上按它自己的设置编译。这一行的写法，它都认吗？"
        ),
    }
}

pub fn reason(language: Language, kind: Kind) -> String {
    match kind {
        Kind::Subscripts => say!(
            language,
            "With these subscripts, each cell goes where this step needs it.",
            "改成这样的下标，每个格子才会去到这一步需要的位置。"
        ),
        Kind::Bound => say!(
            language,
            "The loop now takes each value that it needs, and no other.",
            "现在循环取到的值不多不少，正好是需要的那些。"
        ),
        Kind::OffByOne => say!(
            language,
            "The number was off by a little. Check such a number at both ends of its range.",
            "这个数算偏了一点。遇到这样的式子，把最小和最大的情况各代进去验算一下。"
        ),
        Kind::Operator => say!(
            language,
            "The old operator said something else than was meant.",
            "原来的运算符，表达的不是你想要的意思。"
        ),
        Kind::Truth => {
            say!(language, "Yes and no were the wrong way round here.", "这里的真和假弄反了。")
        }
        Kind::Digit => say!(
            language,
            "This is the number that the problem gives to what was found.",
            "这种情况，题目规定的是这个序号。"
        ),
        Kind::Variable => say!(
            language,
            "It is this variable that holds what is needed at that moment.",
            "这时需要的内容，装在这个变量里。"
        ),
        Kind::Function => say!(
            language,
            "It is this function that does what the step needs.",
            "这一步需要做的事，是这个函数做的。"
        ),
        Kind::Arguments => {
            say!(language, "The two arguments were the wrong way round.", "两个参数的顺序写反了。")
        }
        Kind::Stream => say!(
            language,
            "All input must come the same way, and all answers must go the same way.",
            "读入要都从同一个地方读，答案也要都写到同一个地方。"
        ),
        Kind::Turns => say!(
            language,
            "The pattern is now moved just as often as this test needs.",
            "现在图案转换的次数，正好是这个判断需要的。"
        ),
        Kind::Step => say!(
            language,
            "This step was missing, so what follows worked on something else than was meant.",
            "原来少了这一步，后面处理的就不是你以为的那个东西了。"
        ),
        Kind::StepRemoved => say!(
            language,
            "That statement was one too many. The rest does the whole job.",
            "那条语句是多余的，剩下的代码已经把事情做全了。"
        ),
        Kind::StepMoved => say!(
            language,
            "The statement was right, but ran at the wrong moment.",
            "这条语句本身没错，只是执行的时机不对。"
        ),
        Kind::Reset => say!(
            language,
            "The variable kept its old value, so it must be set here.",
            "这个变量还留着原来的值，需要在这里给它赋值。"
        ),
        Kind::Stop => say!(
            language,
            "Once the result is known, nothing later may add to it or change it.",
            "结果确定之后，后面的代码就不能再输出或者改动它了。"
        ),
        Kind::Else | Kind::Guard => say!(
            language,
            "This answer is now given only if no smaller one was found.",
            "现在，只有前面没找到更小的序号，才会给出这个答案。"
        ),
        Kind::TestMoved => say!(
            language,
            "Where several numbers fit, the smallest must win, so the order of the tests matters.",
            "几个序号都符合时要输出最小的，所以判断的先后顺序不能乱。"
        ),
        Kind::TestRepeated => say!(
            language,
            "5 allows three turns after the mirror, and this tests the one that was missing.",
            "“组合”里反射之后有三种转法，这里补上了漏掉的那一种。"
        ),
        Kind::SavedEarlier => say!(
            language,
            "The pattern was overwritten before the test for 6. The test is now made first, and its result is kept for its turn.",
            "判断 6 之前，原图案已经被改掉了。现在先比较，把结果记下来，轮到 6 时再用。"
        ),
        Kind::Postponed => say!(
            language,
            "6 is the answer only if 1 to 5 all fail. So the result of its test is kept, and used last.",
            "只有 1 到 5 都不符合，答案才是 6。所以先把比较的结果记下来，留到最后再用。"
        ),
        Kind::TestWritten(transform) => {
            let (digit, what) = (Answer::from(transform).code(), name(language, transform));
            say!(
                language,
                "No test found \"{what}\". This one is made while both patterns are as they were read, and its result is used for {digit}.",
                "原来的程序判断不出“{what}”。现在趁两个图案还没被改动，先比较一次，轮到 {digit} 时再用这个结果。"
            )
        }
        Kind::Reversal => say!(
            language,
            "Reversing the list of rows swaps top and bottom. Reversing each row swaps left and right.",
            "把各行的顺序颠倒，是上下翻转；把每一行里面颠倒，才是左右翻转。"
        ),
        Kind::Sequence => say!(
            language,
            "A list, a tuple and a string are never equal to one another, even with the same cells.",
            "列表、元组和字符串，即使内容一样，互相比较也永远不相等。"
        ),
        Kind::Copy => say!(
            language,
            "The rows were shared, so a change to one showed in the other. Each is now a list of its own.",
            "原来有些行其实是同一个列表，改一处，另一处也跟着变。现在每一行都是独立的。"
        ),
        Kind::LineEnds => say!(
            language,
            "Line ends were taken for cells. They are now skipped.",
            "原来把换行符也当成了格子，现在会跳过它。"
        ),
        Kind::ReadTarget => say!(
            language,
            "What is read now lands where the program looks for it.",
            "现在读到的内容，正好放在后面要用的位置上。"
        ),
        Kind::ExtraText => say!(
            language,
            "The judge wants the number and nothing else.",
            "评测机只要这个数，多一个字都不行。"
        ),
        Kind::ArraySize => say!(
            language,
            "Ten cells take eleven places, if they are read as a string or counted from 1.",
            "10 个格子按字符串读，或者下标从 1 开始，都要占 11 格。"
        ),
        Kind::CellType => say!(
            language,
            "@ and - are characters, and cannot be read as numbers.",
            "@ 和 - 是字符，不能当成整数来读。"
        ),
        Kind::FileName => say!(
            language,
            "A judge has only the files that its rules name, and Luogu has none.",
            "评测机上只有题目规定的文件；洛谷上则一个也没有。"
        ),
        Kind::Return => say!(
            language,
            "A function that promises a value must return one on every path.",
            "函数声明了返回值，就必须在每一条路上都 return。"
        ),
        Kind::LineNumbers => say!(
            language,
            "The line numbers came with the paste, and are no part of the program.",
            "行号是复制时带进来的，不是程序的一部分。"
        ),
        Kind::Punctuation => say!(
            language,
            "Outside strings and comments, only English marks and spaces are understood.",
            "字符串和注释以外，只能用英文的标点和空格。"
        ),
        Kind::Rename => say!(
            language,
            "The library has that name already, so yours needs another.",
            "库里已经有这个名字了，所以要换一个。"
        ),
        Kind::Refused => say!(
            language,
            "Luogu's compiler refuses that, and the program does not need it.",
            "洛谷的编译器不认这种写法，而且程序也用不着它。"
        ),
    }
}
