//! A text file for each pupil, to hand back.

use std::{
    ffi::OsString,
    path::{Component, Path},
};

use anyhow::Result;
use foldhash::HashSet;

use super::{mark::Mark, roll::REPORT_ENDING};
use crate::cli::{escape, language::tr, output};

pub fn write(folder: &Path, marks: &[Mark]) -> Result<()> {
    let mut taken = HashSet::default();
    for (mark, stem) in marks.iter().zip(stems(marks)) {
        // Two pupils of one name must not share a file, even where capitals make no difference.
        let mut name = stem.clone();
        for number in 2.. {
            if taken.insert(escape::path(name.as_ref()).to_lowercase()) {
                break;
            }
            name = OsString::from_iter([stem.clone(), format!(" ({number})").into()]);
        }
        name.push(REPORT_ENDING);
        let text = anstream::adapter::strip_str(&text(mark)).to_string();
        output::write(&folder.join(name), |file| file.write_all(text.as_bytes()))?;
    }
    Ok(())
}

/// Each pupil's name, without the folders that all of them share, and with `_` between the others.
fn stems(marks: &[Mark]) -> Vec<OsString> {
    let names = || marks.iter().map(|mark| &mark.pupil.name);
    let folders = names().take(1).flat_map(|first| first.ancestors().skip(1));
    let shared = folders.into_iter().find(|folder| names().all(|name| name.starts_with(folder)));
    let stem = |name: &Path| {
        let own = shared.and_then(|it| name.strip_prefix(it).ok()).unwrap_or(name);
        let parts = own.components().filter(|part| matches!(part, Component::Normal(_)));
        Vec::from_iter(parts.map(Component::as_os_str)).join("_".as_ref())
    };
    names().map(|name| stem(name)).collect()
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
