//! `gridsym cases`.

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::{
    cli::{
        console, escape,
        interrupt::{self, Interrupted},
        language::{Lang, tr},
        output,
        status::Status,
    },
    contest::{Case, lesson::grammar, suite},
};

#[derive(Args)]
pub struct Cases {
    #[arg(help = tr!("A new or empty folder", "新的或空的文件夹"))]
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(help = tr!(
        "Write only the K most telling; the sample comes first, and the first 7 have every answer",
        "只写最有代表性的 K 个：先是样例，前 7 个包含全部七种答案"
    ))]
    #[arg(long, value_name = "K")]
    count: Option<NonZeroUsize>,
    #[command(flatten)]
    lang: Lang,
}

impl Cases {
    pub fn run(self) -> Result<Status> {
        self.lang.choose();
        let name = escape::path(&self.folder);
        let entries = fs::create_dir_all(&self.folder).and_then(|()| self.folder.read_dir());
        let empty = entries
            .with_context(|| tr!("cannot use {name} as a folder", "无法使用文件夹 {name}"))?
            .next()
            .is_none();
        ensure!(
            empty,
            tr!(
                "{name} is not empty; name a new or empty folder",
                "{name} 不是空的；请指定一个新的或空的文件夹"
            )
        );

        let cases = match self.count {
            Some(count) => suite::most_telling_first().into_iter().take(count.get()).collect(),
            None => suite::suite(),
        };
        write_all(&self.folder, &cases)?;
        let (count, counted) = (cases.len(), grammar::count(cases.len(), "case"));
        console::note(tr!("wrote {counted} to {name}", "已把 {count} 个测试点写入 {name}"));
        Ok(Status::Yes)
    }
}

/// Half a suite would pass for a whole one, so a failure or a signal takes back what was written.
fn write_all(folder: &Path, cases: &[Case]) -> Result<()> {
    interrupt::defer();
    let files = (1..).zip(cases).flat_map(|(number, case)| {
        [("in", case.to_string()), ("out", format!("{}\n", case.answer()))]
            .map(|(extension, text)| (folder.join(format!("{number}.{extension}")), text))
    });
    let write = |(path, text): (PathBuf, String)| {
        ensure!(!interrupt::has_happened(), Interrupted);
        output::write(&path, |file| file.write_all(text.as_bytes()))
    };
    files.clone().try_for_each(write).inspect_err(|_| {
        // This stops at the first file that was never written.
        let _ = files.map(|(path, _)| path).try_for_each(fs::remove_file);
    })
}
