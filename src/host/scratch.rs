//! The one temporary folder of a run. It is the user's alone, and goes with the judge.

use std::{
    env, io,
    path::{self, Path},
};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::platform::{self, Guardian, Strays};
use crate::cli::{escape, language::tr};

pub struct Scratch {
    folder: TempDir,
    _guardian: Guardian,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let make = || {
            let folder = TempDir::with_prefix_in("gridsym-", path::absolute(env::temp_dir())?)?;
            platform::make_private(folder.path())?;
            io::Result::Ok(Self { _guardian: Guardian::start(folder.path())?, folder })
        };
        make().with_context(|| tr!("cannot make a temporary folder", "无法创建临时文件夹"))
    }

    /// A new folder, which lasts until it is dropped.
    pub fn folder(&self) -> io::Result<TempDir> {
        TempDir::with_prefix_in("", &self.folder)
    }

    /// Gives `work` a folder of its own, and then ends whatever still runs in it and removes it.
    pub fn in_workspace<T>(&self, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let done = self.folder().map_err(Into::into).and_then(|workspace| {
            // This is dropped first, or a stray could write to the folder while it is removed.
            let _strays = Strays::adopt(workspace.path());
            work(workspace.path())
        });
        done.map_err(|error| if is_lack_of_room(&error) { error.context(no_room()) } else { error })
    }
}

fn is_lack_of_room(error: &anyhow::Error) -> bool {
    let kind = error.root_cause().downcast_ref().map(io::Error::kind);
    matches!(kind, Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded))
}

fn no_room() -> String {
    let folder = escape::path(&env::temp_dir());
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    tr!(
        "cannot judge: make room in {folder}, or name another temporary folder in {variable}",
        "没法评测：请清理 {folder}，或者用环境变量 {variable} 换一个临时文件夹"
    )
}
