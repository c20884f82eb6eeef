//! A judgement, laid out for one screen.

use crate::{
    cli::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, draw, escape, explain, paint},
    contest::words::Language,
    judge::{
        Column, Judgement, Run, Table, Verdict,
        words::{Finding, Label, Report},
    },
};

pub fn text(language: Language, judgement: &Judgement, has_a_hint: bool) -> String {
    let report = Report::new(language, judgement, has_a_hint);
    let style = if judgement.verdict() == Verdict::Accepted { GOOD } else { BAD };
    let headline =
        [paint(style, language.sentence(&report.verdict)), language.join(&report.summary)];
    let mut text = draw::wrap("", &language.join(&headline));
    text.extend(report.findings.iter().map(|it| finding(language, it)));
    text.extend(report.notes.iter().map(|note| draw::wrap("- ", note)));
    if let Some(said) = &report.said {
        // A compiler's first words matter most, and a crashing program's last.
        let (first, last) = if judgement.compile_error.is_some() { (14, 0) } else { (2, 3) };
        text += &format!("\n{}", excerpt(said, first, last));
    }
    text.extend(judgement.table().map(|it| format!("\n{}", table(language, &it))));
    text.extend(judgement.example().map(|run| format!("\n{}", example(language, judgement, run))));
    text
}

fn finding(language: Language, finding: &Finding) -> String {
    let (lead, style) = if finding.is_aside { ("! ", DOUBTFUL) } else { ("* ", BAD) };
    let sentences = [escape::text(&finding.advice.seen), finding.advice.likely.clone()];
    let mut text = draw::wrap(&paint(style, lead), language.join(&sentences).trim_end());
    text.extend(finding.line.iter().map(|(number, line)| quoted_line(language, *number, line)));
    text
}

pub fn quoted_line(language: Language, number: usize, line: &str) -> String {
    let label = paint(FAINT, format_args!("{} |", language.say(Label::Line(number))));
    // Pupils write two loops and their body on one line, and the slip is then at its end.
    draw::wrap(&format!("    {label} "), &shorten(line, 180))
}

/// The first and last lines of what a program said, indented and made safe to show.
fn excerpt(message: &str, first: usize, last: usize) -> String {
    let mut lines: Vec<_> = message.trim_matches(['\r', '\n']).lines().collect();
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["..."]);
    }
    lines.iter().map(|line| format!("    {}\n", shorten(line, 200))).collect()
}

/// At most so many columns of someone's text, made safe to show.
pub fn shorten(text: &str, columns: usize) -> String {
    let mut short: String =
        escape::text(&text.replace('\t', "    ")).chars().take(columns + 1).collect();
    if draw::width(&short) > columns {
        while draw::width(&short) >= columns {
            short.pop();
        }
        short.push('…');
    }
    short
}

fn table(language: Language, table: &Table) -> String {
    let row = |label, cell: &dyn Fn(&Column) -> String| {
        let cells: String =
            table.columns.iter().map(|column| draw::pad(&cell(column), 7)).collect();
        format!("{}{}\n", draw::pad(&language.say(label), 15), cells.trim_end())
    };
    let printed = |column: &Column| match &column.printed {
        Some(printed) if column.passed => printed.clone(),
        Some(printed) => paint(BAD, format_args!("[{}]", shorten(printed, 4))),
        None => paint(BAD, format_args!("[{}]", language.say(Label::Crashed))),
    };
    let heading = |column: &Column| paint(FAINT, language.say(Label::Column(column.transform)));
    [
        row(Label::OnlyMatch { size: table.size }, &heading),
        row(Label::RightAnswer, &|column| column.right.to_string()),
        row(Label::YourProgram, &printed),
        draw::wrap("", &language.say(Label::TableInWords(table))),
    ]
    .concat()
}

fn example(language: Language, judgement: &Judgement, run: &Run) -> String {
    let case = &run.case;
    let mut panels = explain::patterns(language, case).to_vec();
    panels.extend(judgement.telling_candidate().map(|it| explain::candidate(language, &it)));
    let failure = draw::wrap("", &language.say(Label::Failure(run)));
    let drawn = draw::side_by_side(&panels, explain::PANEL_WIDTH);
    let paste = paint(STRONG, language.say(Label::Paste));
    format!("{failure}{}\n{paste}\n{case}", drawn.trim_end())
}
