//! A judgement, as the page shows it.

use gridsym::internal::web::{self as library, Judgement, Label, Language, Mistake, Phrase, Run};
use serde::Serialize;
use tsify::Tsify;

use crate::pattern::{cell_number, cells};

/// A compiler can say thousands of lines, and its first matter most.
const MOST_SAID: usize = 4000;

#[derive(Serialize, Tsify)]
pub struct Report {
    /// These three are the names of `gridsym judge --json`.
    verdict: &'static str,
    mistakes: Vec<&'static str>,
    warnings: Vec<&'static str>,
    headline: String,
    summary: String,
    findings: Vec<Finding>,
    notes: Vec<String>,
    said: Option<String>,
    table: Option<Table>,
    example: Option<Example>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    seen: String,
    likely: String,
    is_aside: bool,
    line: Option<Line>,
}

#[derive(Serialize, Tsify)]
pub struct Line {
    number: usize,
    label: String,
    text: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Row>,
    in_words: String,
}

#[derive(Serialize, Tsify)]
pub struct Row {
    name: String,
    right: u8,
    printed: String,
    passed: bool,
}

#[derive(Serialize, Tsify)]
pub struct Example {
    input: String,
    sentences: String,
    patterns: Vec<Pattern>,
    paste: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Pattern {
    title: String,
    cells: Vec<bool>,
    first_wrong: Option<usize>,
}

impl Line {
    pub fn new(language: Language, (number, text): (usize, String)) -> Self {
        Self { number, label: language.say(Label::Line(number)), text }
    }
}

impl Report {
    pub fn new(language: Language, judgement: &Judgement) -> Self {
        let report = library::Report::new(language, judgement, false);
        let finding = |it: library::Finding| Finding {
            seen: it.advice.seen,
            likely: it.advice.likely,
            is_aside: it.is_aside,
            line: it.line.map(|line| Line::new(language, line)),
        };
        Self {
            verdict: judgement.verdict().name(),
            mistakes: judgement.mistakes.iter().map(Mistake::name).collect(),
            warnings: judgement.warnings.iter().map(|it| it.concern.name()).collect(),
            headline: report.verdict,
            summary: language.join(&report.summary),
            findings: report.findings.into_iter().map(finding).collect(),
            notes: report.notes,
            said: report.said.map(|it| it.chars().take(MOST_SAID).collect()),
            table: judgement.table().map(|it| table(language, &it)),
            example: judgement.example().map(|run| example(language, judgement, run)),
        }
    }
}

fn table(language: Language, table: &library::Table) -> Table {
    let row = |column: &library::Column| Row {
        name: language.say(Label::Only(column.transform)),
        right: column.right.code(),
        printed: column
            .printed
            .as_ref()
            .map_or_else(|| language.say(Label::Crashed), |it| it.chars().take(12).collect()),
        passed: column.passed,
    };
    Table {
        headings: [Label::OnlyMatch { size: table.size }, Label::RightAnswer, Label::YourProgram]
            .map(|it| language.say(it))
            .into(),
        rows: table.columns.iter().map(row).collect(),
        in_words: language.say(Label::TableInWords(table)),
    }
}

pub fn example(language: Language, judgement: &Judgement, run: &Run) -> Example {
    let case = &run.case;
    let pattern = |title, grid, first_wrong: Option<_>| Pattern {
        title: language.say(title),
        cells: cells(grid),
        first_wrong: first_wrong.map(|point| cell_number(case.size(), point)),
    };
    let candidate = judgement.telling_candidate();
    let mut patterns = vec![
        pattern(Phrase::Before, case.before(), None),
        pattern(Phrase::After, case.after(), None),
    ];
    patterns.extend(
        candidate
            .as_ref()
            .map(|it| pattern(Phrase::Title(it.transform), &it.pattern, it.first_wrong)),
    );
    Example {
        input: case.to_string(),
        sentences: language.say(Label::Failure(run)),
        patterns,
        paste: language.say(Label::Paste),
    }
}
