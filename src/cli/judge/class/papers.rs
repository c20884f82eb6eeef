//! The sheet of marks, and a report for each pupil to hand back. Teachers write in both.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use anyhow::{Result, bail};
use foldhash::{HashMap, HashSet};

use super::{
    Class,
    mark::Mark,
    roll::{REPORT_ENDING, Roll, refuse_link},
    sheet,
};
use crate::cli::{escape, input::is_dash, language::tr, output};

/// A file's name may have 255 bytes, and this leaves room for a number and the ending.
const LONGEST_STEM: usize = 220;

pub struct Papers<'a> {
    sheet: Option<&'a Path>,
    /// The report of each pupil, by the path of their work.
    reports: HashMap<&'a Path, PathBuf>,
    force: bool,
    _made: Option<output::NewFolders>,
}

impl<'a> Papers<'a> {
    /// Marking takes a while, so what cannot be written is refused before it.
    pub fn prepare(class: &Class<'a>, roll: &'a Roll) -> Result<Self> {
        class.reports.map(refuse_link).transpose()?;
        let papers = Self {
            sheet: class.csv,
            reports: class.reports.map(|folder| report_paths(folder, roll)).unwrap_or_default(),
            force: class.force,
            _made: class.reports.map(output::NewFolders::make).transpose()?,
        };
        if let Some(path) = class.csv.filter(|path| !is_stream(path)) {
            let sources = Vec::from_iter(roll.pupils.iter().flat_map(|pupil| &pupil.attempts));
            output::refuse_to_replace(path, &sources)?;
            papers.refuse_to_replace(path)?;
            if !path.is_symlink() {
                drop(output::stage(path, |_| Ok(()))?);
            }
        }
        let mut reports = roll.pupils.iter().filter_map(|it| papers.reports.get(&*it.path));
        reports.try_for_each(|path| papers.refuse_to_replace(path))?;
        Ok(papers)
    }

    pub fn write_report(&self, mark: &Mark) -> Result<()> {
        let Some(path) = self.reports.get(&*mark.pupil.path) else { return Ok(()) };
        self.clear_the_way(path)?;
        let text = anstream::adapter::strip_str(&text(mark)).to_string();
        output::write(path, |file| file.write_all(text.as_bytes()))
    }

    pub fn write_sheet(&self, marks: &[Mark]) -> Result<()> {
        let Some(path) = self.sheet else { return Ok(()) };
        if !is_stream(path) {
            self.clear_the_way(path)?;
        }
        output::write(path, |file| sheet::write(file, marks))
    }

    fn refuse_to_replace(&self, path: &Path) -> Result<()> {
        if self.force || path.symlink_metadata().ok().is_none_or(|it| it.is_file() && it.len() == 0)
        {
            return Ok(());
        }
        let name = escape::path(path);
        bail!(tr!(
            "{name} exists already, and may have your comments in it; choose another name, or add --force to replace it",
            "{name} 已经存在，里面可能有你写的批注；请换一个名字，或者加上 --force 覆盖它"
        ))
    }

    /// A link or a pipe may be a pupil's, so it is replaced and not written through.
    fn clear_the_way(&self, path: &Path) -> Result<()> {
        self.refuse_to_replace(path)?;
        if path.symlink_metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            fs::remove_file(path)?;
        }
        Ok(())
    }
}

/// The only links that count are the system's own, such as `/dev/stdout`.
fn is_stream(path: &Path) -> bool {
    let is_the_systems = path.starts_with("/dev") || path.starts_with("/proc");
    is_dash(path) || output::is_stream(path) && (is_the_systems || !path.is_symlink())
}

/// Each is named for the pupil's work, with `_` between the folders that not all of them share.
fn report_paths<'a>(folder: &Path, roll: &'a Roll) -> HashMap<&'a Path, PathBuf> {
    let (mut paths, mut taken) = (HashMap::default(), HashSet::default());
    for pupil in &roll.pupils {
        let own = pupil.path.strip_prefix(&roll.shared).unwrap_or(&pupil.path);
        let parts = own.components().filter(|part| matches!(part, Component::Normal(_)));
        let mut stem = Vec::from_iter(parts.map(Component::as_os_str)).join("_".as_ref());
        if stem.len() > LONGEST_STEM {
            let mut text = stem.to_string_lossy().into_owned();
            while text.len() > LONGEST_STEM {
                text.pop();
            }
            stem = text.into();
        }
        // Two pupils of one name must not share a file, even where capitals make no difference.
        let mut name = stem.clone();
        for number in 2.. {
            if taken.insert(escape::path(name.as_ref()).to_lowercase()) {
                break;
            }
            name = stem.clone();
            name.push(format!(" ({number})"));
        }
        name.push(REPORT_ENDING);
        paths.insert(&*pupil.path, folder.join(name));
    }
    paths
}

fn text(mark: &Mark) -> String {
    let path = escape::path(mark.path);
    let heading = match mark.score() {
        Some(score) => tr!("{path}: {score} out of 100", "{path}：{score} 分（满分 100）"),
        None => path,
    };
    let body = match &mark.result {
        Ok(lesson) => lesson.text(),
        Err(reason) => escape::text(reason) + "\n",
    };
    format!("{heading}\n\n{body}")
}
