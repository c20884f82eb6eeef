//! A judgement with its hint and its fix, laid out for one screen.

use super::report::{quoted_line, shorten};
use crate::{
    cli::{BAD, FAINT, GOOD, STRONG, draw, json, language, paint, tr},
    judge::{
        Judgement, Verdict,
        hints::{DiffLine, Hint, Searched},
        words::{AccountRow, Drawing, Fix, Help},
    },
};

/// How much help the pupil has asked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Step {
    Report,
    Hint,
    Fix,
}

/// A judgement, with whatever help was asked for.
pub struct Lesson {
    pub judgement: Judgement,
    pub step: Step,
    pub hint: Option<Hint>,
}

impl Lesson {
    /// The report, and after it the help.
    pub fn text(&self) -> String {
        let language = language::current();
        let has_seen = |it: &Hint| !it.mends.is_empty() || !it.faults().is_empty();
        let report = super::report::text(language, &self.judgement, self.hint.iter().any(has_seen));
        let Some(hint) = &self.hint else { return report };
        let help = Help::new(language, &self.judgement, hint);
        let mut text = report + &the_account(&help.account);
        if !help.lead.is_empty() {
            text += &format!("\n{}", draw::wrap("", &paint(STRONG, &help.lead)));
        }
        for pointer in &help.pointers {
            for (number, line) in &pointer.lines {
                text += &quoted_line(language, *number, line);
            }
            text += &draw::wrap("  ", &pointer.words);
            text += &drawings(&pointer.drawings);
        }
        text.extend(help.fix.as_ref().filter(|_| self.step == Step::Fix).map(the_fix));
        text
    }

    /// The flag that gives more help, if one does. A report that is handed out names none.
    pub fn next_step(&self) -> Option<String> {
        match &self.hint {
            _ if self.judgement.verdict() == Verdict::Accepted => None,
            None if self.step == Step::Report && Hint::is_offered(&self.judgement) => Some(tr!(
                "Stuck? Add --hint to see which line to look at.",
                "卡住了？加上 --hint，看看问题出在哪一行。"
            )),
            Some(Hint { repair: Some(_), .. }) if self.step == Step::Hint => Some(tr!(
                "Still stuck? Add --fix to see the change.",
                "还是想不出来？加上 --fix，看看该怎么改。"
            )),
            Some(Hint { searched: Searched::UntilOutOfTime, .. }) => Some(tr!(
                "--search-time gives the search more time.",
                "可以用 --search-time 多给一些时间。"
            )),
            _ => None,
        }
    }

    /// Why help that was asked for is not given. The report is then as it would be without.
    pub fn note(&self) -> Option<String> {
        if self.step == Step::Report || self.judgement.verdict() == Verdict::Accepted {
            return None;
        }
        if !Hint::is_offered(&self.judgement) {
            return Some(tr!(
                "hints are for sources in C, C++ and Python",
                "只有 C、C++ 和 Python 的源文件才有提示"
            ));
        }
        self.hint.is_none().then(|| {
            let cure = super::trouble::how_to_confine();
            tr!(
                "this system cannot confine programs, so no change was tried. {cure}The web page of gridsym gives the same hints, inside the browser",
                "这个系统无法隔离程序，所以没有尝试任何改动。{cure}gridsym 的网页版在浏览器里运行，能给出同样的提示"
            )
        })
    }

    pub fn json(&self) -> json::Judge<'_> {
        json::Judge::new(&self.judgement, self.step > Step::Report, self.hint.as_ref())
    }
}

fn the_account(rows: &[AccountRow]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let widths = [0, 1, 2]
        .map(|part| rows.iter().map(|row| draw::width(&row.parts[part])).max().unwrap_or(0));
    let heading = tr!("What your program was seen to do:", "你的程序实际在做的事：");
    let mut text = format!("\n{}\n", paint(STRONG, heading));
    for row in rows {
        let parts = [0, 1, 2].map(|part| draw::pad(&row.parts[part], widths[part]));
        let mark = match row.is_right {
            Some(true) => paint(GOOD, "✓"),
            Some(false) => paint(BAD, "✗"),
            None => paint(FAINT, "-"),
        };
        text +=
            &format!("{}\n", format!("  {}  {mark} {}", parts.join(" "), row.remark).trim_end());
    }
    text
}

fn drawings(drawings: &[Drawing]) -> String {
    let panel = |Drawing { title, cells }: &Drawing| {
        let rows = cells
            .chunks(cells.len().isqrt())
            .map(|row| String::from_iter(row.iter().flat_map(|&it| [it, ' '])));
        draw::titled(paint(FAINT, title), rows.collect())
    };
    let text = draw::side_by_side(&Vec::from_iter(drawings.iter().map(panel)), 14);
    text.lines().filter(|line| !line.is_empty()).map(|line| format!("    {line}\n")).collect()
}

fn the_fix(fix: &Fix) -> String {
    let mut text = format!("\n{}\n", paint(STRONG, tr!("The change:", "这样改：")));
    for line in &fix.diff {
        let row = match line {
            DiffLine::Kept(number, line) => {
                format!("{}   {}", paint(FAINT, format_args!("{number:>4}")), shorten(line, 200))
            }
            DiffLine::Removed(number, line) => {
                paint(BAD, format_args!("{number:>4} - {}", shorten(line, 1000)))
            }
            DiffLine::Added(line) => paint(GOOD, format_args!("     + {}", shorten(line, 1000))),
            DiffLine::Gap => paint(FAINT, " ..."),
        };
        text += &format!("{}\n", row.trim_end());
    }
    text.extend(fix.reasons.iter().map(|reason| draw::wrap("", reason)));
    text + &draw::wrap("", &fix.proof)
}
