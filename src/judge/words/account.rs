//! The words and the drawings for an account: a row for each test, and a question about each fault.

use super::advice::quote;
use crate::{
    Transform,
    contest::{
        Answer,
        words::{Language, names, say, sentence},
    },
    judge::hints::{Account, Fault, Image, Slip, Test, image_of},
};

/// A pattern of letters. A dot is a place that holds no cell of the pattern.
pub struct Drawing {
    pub title: String,
    /// They are in reading order, and make a square.
    pub cells: Vec<char>,
}

#[derive(Default)]
pub struct Row {
    pub line: Option<usize>,
    /// These three make a sentence: who, what it looks for, and what it answers.
    pub parts: [String; 3],
    /// There is none for a test that changes nothing.
    pub is_right: Option<bool>,
    pub remark: String,
    /// For a test, these are the lettered pattern and what it compared with the second.
    pub drawings: Vec<Drawing>,
}

fn drawing(title: String, image: &Image) -> Drawing {
    let letter = |cell: &Option<usize>| {
        cell.filter(|&it| it < image.len()).map_or('·', |it| char::from(b'A' + it as u8))
    };
    Drawing { title, cells: image.iter().map(letter).collect() }
}

fn lettered(language: Language, like: &Image) -> Drawing {
    drawing(say!(language, "from", "原图案"), &image_of(Transform::Identity, like.len().isqrt()))
}

fn compared(language: Language, test: &Test) -> Vec<Drawing> {
    let image = test.image();
    vec![lettered(language, &image), drawing(say!(language, "it compares", "拿去比较的"), &image)]
}

fn name(language: Language, transform: Transform) -> String {
    let name = names::listed(language, [Some(transform)], "");
    if transform == Transform::Identity { say!(language, "\"{name}\"", "{name}") } else { name }
}

fn output(language: Language, printed: Option<&str>) -> String {
    match printed {
        None => say!(language, "crashes", "运行出错"),
        Some("") => say!(language, "prints nothing", "没有输出"),
        Some(printed) => {
            let printed = quote(printed);
            say!(language, "answers {printed}", "输出 {printed}")
        }
    }
}

pub fn rows(language: Language, account: &Account) -> Vec<Row> {
    let mut rows =
        Vec::from_iter((0..account.tests.len()).map(|index| row(language, account, index)));
    let plain = |parts, is_right| Row { parts, is_right: Some(is_right), ..Row::default() };
    for fault in &account.faults {
        let parts = match &fault.slip {
            Slip::Missing(transform) => {
                let name = name(language, *transform);
                let looks = say!(language, "looks for {name}", "判断{name}");
                [say!(language, "nothing", "没有一处"), looks, String::new()]
            }
            Slip::Shortcut(size, printed) => {
                let answers = output(language, Some(printed));
                [
                    say!(language, "at N = {size}", "N = {size} 时"),
                    say!(language, "it makes no test", "不做判断"),
                    say!(language, "and {answers}", "{answers}"),
                ]
            }
            _ => continue,
        };
        rows.push(plain(parts, false));
    }
    let otherwise = account.otherwise.as_deref();
    let ending = output(language, otherwise);
    let parts = [
        say!(language, "if none", "都不符合"),
        say!(language, "succeeds,", ""),
        say!(language, "it {ending}", "{ending}"),
    ];
    rows.push(plain(parts, otherwise == Some("7")));
    rows
}

fn row(language: Language, account: &Account, index: usize) -> Row {
    let test = &account.tests[index];
    let (line, answers) = (test.line, output(language, test.printed.as_deref()));
    let slip = account.faults.iter().rfind(|it| it.test == Some(index)).map(|it| &it.slip);
    let is_repeated = account.is_repeated(index) && (slip.is_none() || test.is_right());
    let size = test.image().len().isqrt();
    let looks = match (test.usual, test.shown().map(|it| name(language, it))) {
        (Some(transform), _) => {
            let name = name(language, transform);
            say!(language, "looks for {name}", "判断{name}")
        }
        (_, Some(name)) => {
            say!(language, "needs more than a match for {name}", "要求的不只是{name}")
        }
        _ if test.always_succeeds() => say!(language, "always succeeds", "总是成立"),
        _ if test.is_partial() => say!(language, "goes by only some cells", "只取决于部分格子"),
        _ => say!(language, "looks for none of the eight", "判断的不是任何一种转换"),
    };
    let remark = match (test.usual, slip, test.differs_at()) {
        (None, ..) => say!(language, "as seen at N = {size}", "在 N = {size} 时看到的"),
        (_, Some(Slip::Order { other, .. }), _) => {
            let smaller = account.tests[*other].answer().unwrap_or_default();
            say!(language, "even where {smaller} fits too", "{smaller} 也符合时照样输出")
        }
        (_, Some(Slip::Mixed), _) => {
            say!(language, "but each cell may fit another", "但每个格子可以各符合一种")
        }
        _ if is_repeated => say!(language, "a second time", "前面已经判断过"),
        (Some(transform), ..) if !test.is_right() => {
            let (name, due) = (name(language, transform), Answer::from(transform));
            say!(language, "{name} is {due}", "{name}的序号是 {due}")
        }
        (.., Some(size)) => say!(language, "but not at N = {size}", "N = {size} 时却不是这样"),
        _ => String::new(),
    };
    let is_right = match slip {
        Some(_) => Some(false),
        None if is_repeated => None,
        None if test.differs_at().is_some() => Some(false),
        None => test.is_right().then_some(true),
    };
    // A test that repeats another never succeeds alone, and so has no answer of its own.
    let answers = sentence! { language, (is_repeated, slip);
        (true, _) => "", "";
        _ if test.printed.is_none() && test.usual.is_none() => "", "";
        (_, None) if test.printed == account.otherwise && !test.is_right() => "to no effect", "结果不影响输出";
        _ => "and {answers}", "{answers}";
    };
    let parts = [say!(language, "line {line}", "第 {line} 行"), looks, answers];
    Row { line: Some(line), parts, is_right, remark, drawings: compared(language, test) }
}

/// What was seen of a fault, with a question that does not give the change away.
pub fn question(language: Language, account: &Account, fault: &Fault) -> (String, Vec<Drawing>) {
    let test = fault.test.map(|index| &account.tests[index]);
    let ending = match &fault.slip {
        Slip::Shortcut(_, printed) => output(language, Some(printed)),
        _ => output(language, account.otherwise.as_deref()),
    };
    let words = sentence! { language, (&fault.slip, test);
        (Slip::Reading(_), _) => "This is what the program holds of a pattern that it has read. Where does each character of the input go, the line ends too?",
            "读入的图案，到了程序里成了下面这样。输入的每个字符，连同行末的换行，各去了哪里？";
        (Slip::Move { gives, should, .. }, _) => { return of_a_move(language, gives, *should) };
        (Slip::Missing(transform), _) => { missing(language, *transform) };
        (Slip::Turns, _) => "This loop takes more turns when N is larger. How many turns are there to try, whatever N is?",
            "N 越大，这个循环的次数就越多。可不管 N 是多少，要试的转法一共有几种？";
        (Slip::Mixed, _) => "Here a cell passes if it fits any one of these moves, and the next cell may fit another. May the cells of one pattern make different moves?",
            "在这里，一个格子只要符合其中任何一种转换就算通过，下一个格子还可以换一种。同一个图案的格子，能各转各的吗？";
        (Slip::Shortcut(size, _), _) => "At N = {size} the program {ending}, and never compares the patterns. Is that right whatever they are?",
            "N = {size} 时，程序没有比较图案就{ending}。不管图案是什么样，这都对吗？";
        (Slip::Otherwise, _) | (_, None) => "Though no test has succeeded, the program {ending}. How does it get there, and what should it do?",
            "没有任何一个判断符合，程序却{ending}。它是怎么走到这一步的？这时本该做什么？";
        (Slip::Order { other, printed }, Some(test)) => {
            let describe =
                |it: &Test| (it.usual.map(|it| name(language, it)).unwrap_or_default(), it.line);
            let ((first, here), (second, there)) =
                (describe(test), describe(&account.tests[*other]));
            let printed = quote(printed);
            say!(
                language,
                "A pattern can fit both {first} (line {here}) and {second} (line {there}). Your program then prints {printed}. Which number must win, and what should happen once that is found?",
                "一个图案可能既符合{first}（第 {here} 行），又符合{second}（第 {there} 行）。这时你的程序输出了 {printed}。该输出哪个序号？找到它以后，程序还该不该往下做？"
            )
        };
        (slip, Some(test)) => { of_a_test(language, slip, test) };
    };
    let drawings = match (&fault.slip, test) {
        (Slip::Reading(image), _) => {
            vec![lettered(language, image), drawing(say!(language, "it holds", "读到的"), image)]
        }
        (Slip::Comparison | Slip::Looks | Slip::Extra, Some(it)) if it.has_cells() => {
            compared(language, it)
        }
        _ => Vec::new(),
    };
    (words, drawings)
}

fn of_a_move(language: Language, gives: &Image, should: Transform) -> (String, Vec<Drawing>) {
    let (due, name) = (image_of(should, gives.len().isqrt()), name(language, should));
    let misplaced =
        due.iter().zip(gives).filter(|(due, it)| due != it).filter_map(|it| *it.0).min();
    let letter = char::from(b'A' + misplaced.unwrap_or(0) as u8);
    let name = match should {
        Transform::Identity => say!(language, "a plain copy", "原样复制"),
        _ => name,
    };
    let words = say!(
        language,
        "This step should make this move: {name}. Where does it put {letter}, and where should {letter} go?",
        "这一步要做的是{name}。它把 {letter} 放到了哪里？{letter} 本该去哪里？"
    );
    let made = drawing(say!(language, "it gives", "你得到的"), gives);
    let due = drawing(say!(language, "{name} gives", "{name}应得到"), &due);
    (words, vec![lettered(language, gives), made, due])
}

fn of_a_test(language: Language, slip: &Slip, test: &Test) -> String {
    let (line, answers) = (test.line, output(language, test.printed.as_deref()));
    let name = test.usual.map(|it| name(language, it)).unwrap_or_default();
    sentence! { language, slip;
        Slip::Answer => "The test on line {line} looks for {name}. When it alone succeeds, the program {answers}. What becomes of that test's result?",
            "第 {line} 行判断的是{name}。别的判断都不符合、单单它符合时，程序却{answers}。这个判断的结果，后来用到哪里去了？";
        Slip::Looks if test.is_right() => "The test on line {line} looks for {name} a second time. What should have changed since the first?",
            "第 {line} 行又把{name}判断了一遍。和上一次相比，这一次本该有什么不同？";
        Slip::Looks => "The test on line {line} {answers}, and what it looks for is {name}. Which pattern should it compare, and where does this one come from?",
            "第 {line} 行的判断符合时{answers}，可它实际判断的是{name}。它本该拿什么图案去比较？现在这个又是怎么来的？";
        Slip::Extra => "The test on line {line} {answers}, and what it looks for is {name}. Does the problem give that number to it?",
            "第 {line} 行的判断符合时{answers}，可它实际判断的是{name}。按题目的规定，这种转换是这个序号吗？";
        _ if !test.has_cells() => "The test on line {line} compares no cell of the first pattern with one of the second. What does it compare?",
            "第 {line} 行的判断，没有拿第一个图案的格子去和第二个图案比。它比较的是什么？";
        _ if test.is_partial() => "The test on line {line} goes by only the cells that have letters here. What if the patterns differ in another?",
            "第 {line} 行的判断，只取决于下面标着字母的格子。要是别的格子不一样呢？";
        _ if test.shown().is_some() => "The test on line {line} can fail even when all the cells agree. Print the two things that it compares. What else is in them, and are they of one type?",
            "就算每个格子都对得上，第 {line} 行的判断也可能不成立。把它比较的两样东西打印出来：里面还有别的吗？类型一样吗？";
        _ => "The test on line {line} compares this with the second pattern, and it is none of the eight. Which cells are out of place?",
            "第 {line} 行的判断，是拿下面的图案去和第二个图案比，可它不是八种转换里的任何一种。哪些格子放错了？";
    }
}

fn missing(language: Language, transform: Transform) -> String {
    let (name, answer) = (name(language, transform), Answer::from(transform));
    sentence! { language, answer;
        Answer::Combination => "No test looks for {name}. How many turns of the mirror does 5 allow, and which do you try?",
            "程序里没有一处判断{name}。“组合”里，反射之后有几种转法？你试了哪几种？";
        _ => "No test for {name}, which is {answer}, was seen to run. Where does such a test belong, and can the program get there?",
            "没有看到程序判断{name}，它的序号是 {answer}。这个判断该在哪里做？程序走得到那里吗？";
    }
}

/// What was wrong with a test, or what a change has brought about.
pub fn outcome(language: Language, account: &Account, fault: &Fault) -> String {
    let test = fault.test.map(|index| &account.tests[index]);
    let transform = match fault.slip {
        Slip::Move { should: it, .. } | Slip::Missing(it) => it,
        _ => test.and_then(|it| it.usual).unwrap_or(Transform::Identity),
    };
    let (name, due) = (name(language, transform), Answer::from(transform));
    let given = quote(test.and_then(|it| it.printed.as_deref()).unwrap_or_default());
    sentence! { language, fault.slip;
        Slip::Shortcut(size, _) => "N = {size} needs no shortcut, since the tests serve for it too.", "N = {size} 不用特判，后面的判断对它同样适用。";
        Slip::Turns => "The number of turns no longer depends on N.", "现在转的次数和 N 无关了。";
        Slip::Reading(_) => "The pattern is now read as it stands.", "现在图案能原样读进来了。";
        Slip::Move { should: Transform::Identity, .. } => "This step now leaves each cell where it is.", "现在这一步不再挪动任何格子。";
        Slip::Move { .. } => "The move that this step makes is now {name}.", "现在这一步做的才是{name}。";
        Slip::Missing(_) => "A test for {name} is now made.", "现在{name}也判断到了。";
        Slip::Comparison | Slip::Mixed => "The test now has the right cells to compare.", "现在这个判断比较的才是该比的格子。";
        Slip::Looks if given == due.to_string() => "The test only looked for {name} a second time.", "原来这个判断只是把{name}又判断了一遍。";
        Slip::Looks | Slip::Extra => "The test looked for {name}, which is {due} and not {given}.", "原来这里判断的是{name}，它的序号是 {due}，不是 {given}。";
        Slip::Answer => "When the test alone succeeds, {due} is now printed, and nothing else.", "现在单单这个判断符合时，输出的就只有 {due}。";
        Slip::Order { .. } => "Where several numbers fit, the smallest now wins.", "现在几个序号都符合时，输出的是最小的那个。";
        Slip::Otherwise => "Where no test succeeds, 7 is now printed, and nothing else.", "现在所有判断都不符合时，输出的就只有 7。";
    }
}
