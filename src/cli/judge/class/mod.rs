//! Marking a class: who handed in what, how each did, and the papers that a teacher needs.

mod mark;
mod papers;
mod roll;
mod sheet;
mod table;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::help::Lesson;
use crate::{
    cli::{
        console, escape,
        input::is_dash,
        json,
        language::{self, tr},
        progress,
        status::Status,
    },
    host::referee::{Referee, known_extensions, syntax_of},
};
use mark::Mark;
use papers::Papers;
use roll::Roll;
use table::Table;

/// What the teacher asked for.
pub struct Class<'a> {
    pub given: &'a [PathBuf],
    pub by_folder: bool,
    /// The name that the contest gives the problem, if it has one of its own.
    pub problem: Option<&'a str>,
    pub json: bool,
    pub force: bool,
    pub csv: Option<&'a Path>,
    pub reports: Option<&'a Path>,
}

impl Class<'_> {
    pub fn mark(&self, referee: &Referee) -> Result<Status> {
        let mut roll = self.take_roll()?;
        if self.json {
            roll.pupils.sort_by(|a, b| a.path.cmp(&b.path));
        }
        let papers = Papers::prepare(self, &roll)?;
        let shows_table = !self.json && !self.csv.is_some_and(is_dash);
        let table = Table::new(&roll.pupils);
        let progress = progress::bar(tr!("judging", "评测中"), roll.pupils.len());
        progress.tick();
        let (mut marks, mut has_lost_a_report) = (Vec::new(), false);
        let ended = mark::all(&roll, referee, |mark| {
            progress.inc(1);
            let shown = progress.suspend(|| {
                mark.troubles.iter().for_each(console::error);
                if let Err(error) = papers.write_report(&mark) {
                    console::error(language::describe(&error));
                    has_lost_a_report = true;
                }
                match (self.json, shows_table) {
                    (true, _) => console::print_json(&as_json(&mark)),
                    (_, true) => console::print(table.row(&mark)),
                    _ => Ok(()),
                }
            });
            marks.push(mark);
            shown
        });
        drop(progress);
        marks.sort_by(|a, b| a.pupil.roll_order(b.pupil));
        if let Err(error) = ended {
            if !marks.is_empty() {
                papers.write_sheet(&marks)?;
            }
            let (marked, all) = (marks.len(), roll.pupils.len());
            console::note(tr!(
                "stopped with {marked} of {all} marked",
                "已中止：共 {all} 份，评完了 {marked} 份"
            ));
            return Err(error);
        }

        if shows_table {
            console::print(table::summary(&marks))?;
        }
        let mut notes =
            Vec::from_iter(marks.iter().flat_map(|mark| &mark.result).filter_map(Lesson::note));
        notes.sort();
        notes.dedup();
        notes.iter().for_each(console::note);
        note_what_was_passed_over(&roll);
        papers.write_sheet(&marks)?;
        if has_lost_a_report || marks.iter().any(|mark| !mark.troubles.is_empty()) {
            return Ok(Status::Trouble);
        }
        Ok(marks.iter().all(Mark::is_accepted).into())
    }

    fn take_roll(&self) -> Result<Roll> {
        // The papers of an earlier run may lie among the homework.
        let ours = Vec::from_iter(
            self.csv.filter(|it| syntax_of(it).is_none()).into_iter().chain(self.reports),
        );
        let roll = match self.by_folder {
            true => Roll::of_folders(self.given, self.problem, &ours)?,
            false => Roll::of_files(self.given, &ours),
        };
        if roll.pupils.is_empty() {
            note_what_was_passed_over(&roll);
        }
        let (name, known) = (escape::path(&self.given[0]), known_extensions("or"));
        ensure!(
            !roll.pupils.is_empty(),
            match self.by_folder {
                true => tr!("{name} holds no pupil's folder", "{name} 里没有学生的文件夹"),
                false => tr!("{name} holds no {known} file", "{name} 里没有 {known} 文件"),
            }
        );
        Ok(roll)
    }
}

fn as_json<'a>(mark: &'a Mark) -> json::Pupil<'a> {
    json::Pupil {
        pupil: mark.pupil.has_folder.then(|| json::path(&mark.pupil.name)),
        path: json::path(mark.path),
        result: match &mark.result {
            Ok(lesson) => json::Judged::Yes(lesson.json()),
            Err(error) => json::Judged::No { verdict: (), score: mark.score(), error },
        },
    }
}

fn note_what_was_passed_over(roll: &Roll) {
    if !roll.passed_over.is_empty() {
        let names = roll::listed(roll.passed_over.iter().map(PathBuf::as_path));
        console::note(tr!(
            "these may be homework too, and were not judged: {names}",
            "这些也可能是作业，但没有评测：{names}"
        ));
    }
}
