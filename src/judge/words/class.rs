//! The words for a class: why a pupil has no judgement, and the note in their row.

use std::path::{Path, PathBuf};

use super::{Label, escape, report::Report};
use crate::{
    contest::{
        Syntax,
        words::{Language, grammar::list, say, sentence},
    },
    judge::{
        class::{
            Best, Flaw, MOST_ARCHIVE_BYTES, MOST_DEPTH, MOST_FILES, MOST_SOURCE_BYTES, Pupil, Row,
        },
        judgement::Judgement,
    },
};

/// A folder may hold a whole project, and a row must stay a row.
const MOST_NAMED: usize = 12;

/// The usual extensions of the languages, as a list in words.
pub fn known_extensions(language: Language, conjunction: &str) -> String {
    list(language, Syntax::ALL.map(|syntax| format!(".{}", syntax.extension())), conjunction)
}

pub fn flaw(language: Language, path: &Path, flaw: &Flaw) -> String {
    let name = escape::path(path);
    let [source, archive] = [MOST_SOURCE_BYTES, MOST_ARCHIVE_BYTES].map(|bytes| bytes >> 20);
    let known = known_extensions(language, "and");
    sentence! { language, flaw;
        Flaw::Link => "{name} is a link, and in a class no link is followed",
            "{name} 是一个链接，评测全班时不会跟随链接";
        Flaw::Unreadable(cause) => "{name}: {cause}", "无法读取 {name}：{cause}";
        Flaw::NoSource => "{name}: only {known} files can be built", "{name}：只能编译 {known} 文件";
        Flaw::LongSource => "{name} has over {source} MB, which no solution needs",
            "{name} 超过了 {source} MB，不像是这道题的程序";
        Flaw::ForeignArchive => "{name}: only a .zip can be opened, so unpack this first",
            "{name}：只能打开 .zip 压缩包，请先自己解压";
        Flaw::LargeArchive => "{name} holds too much: an archive may unpack to {archive} MB and {MOST_FILES} files, and one within it to an eighth of that size. Unpack it yourself, if you trust it",
            "{name} 里的东西太多：压缩包解开后最多 {archive} MB、{MOST_FILES} 个文件，里面再套的压缩包只能有这个大小的八分之一。如果信得过它，请自己解压";
        Flaw::DeepArchive => "{name} lies within {MOST_DEPTH} other archives, and is not opened",
            "{name} 外面套了 {MOST_DEPTH} 层压缩包，不再打开";
        Flaw::Outside(path) => {
            let path = escape::text(path);
            say!(
                language,
                "{name} is not opened, since its path {path} leads outside it",
                "{name} 里的路径 {path} 指向压缩包以外，所以没有打开"
            )
        };
    }
}

fn no_attempt(language: Language, holdings: &[PathBuf]) -> String {
    let known = known_extensions(language, "or");
    let mut held = paths(language, &holdings[..holdings.len().min(MOST_NAMED)]);
    if holdings.len() > MOST_NAMED {
        held += " …";
    }
    sentence! { language, holdings.is_empty();
        true => "the folder is empty", "文件夹是空的";
        false => "no {known} file; the folder holds {held}", "没有 {known} 文件；文件夹里有 {held}";
    }
}

pub fn passed_over(language: Language, files: &[PathBuf]) -> Option<String> {
    let names = paths(language, files);
    (!files.is_empty()).then(|| {
        say!(
            language,
            "these may be homework too, and were not judged: {names}",
            "这些也可能是作业，但没有评测：{names}"
        )
    })
}

fn paths(language: Language, paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|it| escape::path(it))).join(&say!(language, ", ", "、"))
}

/// `hinted` are the lines of a hint, and `troubles` say why some attempts could not be judged.
pub fn row(
    language: Language,
    pupil: &Pupil,
    best: &Best,
    hinted: &[usize],
    troubles: &[String],
) -> Row {
    let note = match &best.0 {
        Some((_, it)) => language.join(&[&[note(language, it, hinted)], troubles].concat()),
        None => troubles.first().cloned().unwrap_or_else(|| no_attempt(language, &pupil.holdings)),
    };
    Row::new(pupil, best, note)
}

pub fn verdict(language: Language, row: &Row) -> String {
    match (row.verdict, row.score) {
        (Some(verdict), _) => language.say(Label::Verdict(verdict)),
        (None, Some(_)) => say!(language, "No solution", "没有找到程序"),
        (None, None) => say!(language, "Not judged", "未能评测"),
    }
}

/// The first line of a report that is handed back.
pub fn heading(language: Language, row: &Row) -> String {
    let path = escape::path(&row.path);
    let Some(score) = row.score else { return path };
    say!(language, "{path}: {score} out of 100", "{path}：{score} 分（满分 100）")
}

/// The verdict, the first thing that was seen, and the lines of the hint or else of that finding.
fn note(language: Language, judgement: &Judgement, hinted: &[usize]) -> String {
    let report = Report::new(language, judgement, false);
    let mut sentences = vec![language.sentence(&report.verdict)];
    let first = report.findings.into_iter().next();
    let own_line = Vec::from_iter(first.as_ref().and_then(|it| Some(it.line.as_ref()?.0)));
    sentences.extend(first.map(|it| it.advice.seen));
    let lines = list(language, if hinted.is_empty() { &own_line } else { hinted }, "and");
    sentences.extend(
        (!lines.is_empty()).then(|| say!(language, "See line {lines}.", "见第 {lines} 行。")),
    );
    language.join(&sentences)
}
