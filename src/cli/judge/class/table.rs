//! The marks at a glance, for the terminal.

use std::cmp::Reverse;

use super::{mark::Mark, roll::Pupil};
use crate::{
    cli::{
        draw, escape,
        language::{self, tr},
        style::{BAD, DOUBTFUL, GOOD, paint},
    },
    contest::words::grammar::list,
    judge::words::Label,
};

const VERDICT_WIDTH: usize = 21;

pub struct Table {
    name_width: usize,
}

impl Table {
    pub fn new(pupils: &[Pupil]) -> Self {
        let widths = pupils.iter().map(|pupil| draw::width(&escape::path(pupil.shown())));
        Self { name_width: widths.max().unwrap_or(0) }
    }

    pub fn row(&self, mark: &Mark) -> String {
        let name = draw::pad(&escape::path(mark.pupil.shown()), self.name_width);
        let (style, mut remarks) = match &mark.result {
            Ok(_) if mark.is_accepted() => (GOOD, remarks(mark)),
            Ok(_) => (BAD, remarks(mark)),
            Err(reason) if mark.troubles.is_empty() => (BAD, vec![reason.clone()]),
            Err(_) => (DOUBTFUL, Vec::new()),
        };
        if let Ok(lesson) = &mark.result
            && lesson.hint.repair.is_some()
        {
            let lines = list(language::current(), lesson.hint.lines(), "and");
            remarks.push(tr!("see line {lines}", "看第 {lines} 行"));
        }
        let verdict = draw::pad(&paint(style, verdict(mark)), VERDICT_WIDTH);
        let score = mark.score().map(|score| tr!("{score:>3}/100", "{score:>3} 分"));
        let row =
            format!("{name}  {verdict} {}  {}", score.unwrap_or_default(), remarks.join("; "));
        format!("{}\n", row.trim_end())
    }
}

fn verdict(mark: &Mark) -> String {
    match &mark.result {
        Ok(lesson) => language::current().say(Label::Verdict(lesson.judgement.verdict())),
        Err(_) if mark.troubles.is_empty() => tr!("No solution", "没有找到程序"),
        Err(_) => tr!("Not judged", "未能评测"),
    }
}

/// A few words for each mistake, and then for each warning.
fn remarks(mark: &Mark) -> Vec<String> {
    let (language, Some(judgement)) = (language::current(), mark.judgement()) else {
        return Vec::new();
    };
    let mistakes = judgement.mistakes.iter().map(|it| language.say(Label::MistakeInBrief(it)));
    let warnings = judgement.warnings.iter().map(|warning| {
        let brief = language.say(Label::ConcernInBrief(&warning.concern));
        paint(DOUBTFUL, format_args!("! {brief}"))
    });
    mistakes.chain(warnings).collect()
}

/// How many got each verdict, and how many made each mistake or drew each warning.
pub fn summary(marks: &[Mark]) -> String {
    let (all, accepted) = (marks.len(), marks.iter().filter(|it| it.is_accepted()).count());
    let mut text = tr!("\n{accepted} of {all} accepted.\n", "\n共 {all} 份，{accepted} 份通过。\n");
    text += &tally(marks.iter().filter(|mark| !mark.is_accepted()).map(verdict).collect());
    let slips = tally(marks.iter().flat_map(remarks).collect());
    if !slips.is_empty() {
        text += &tr!("\nMistakes and warnings:\n{slips}", "\n错误和警告：\n{slips}");
    }
    text
}

/// A line for each distinct text, the commonest first.
fn tally(mut texts: Vec<String>) -> String {
    texts.sort();
    let mut groups = Vec::from_iter(texts.chunk_by(String::eq));
    groups.sort_by_key(|group| Reverse(group.len()));
    groups.iter().map(|group| format!("{:>4}  {}\n", group.len(), group[0])).collect()
}
