//! `gridsym dupes`.

mod group;
mod walk;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use crate::cli::{
    Status,
    console::{self, FAINT, count, paint},
    draw,
    load::GridOptions,
};
use group::Group;

#[derive(Args)]
pub struct Dupes {
    /// Folders to search for images, and single images or text grids
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Keep only groups that span two PATHs, such as a training set and a test set
    #[arg(long)]
    across: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GridOptions,
}

/// A path that could not be read.
pub struct Skipped {
    path: PathBuf,
    reason: String,
}

impl Dupes {
    pub fn run(self) -> Result<Status> {
        ensure!(
            !self.across || self.paths.len() > 1,
            "--across compares two PATHs or more, and only one is given"
        );
        let mut skipped = Vec::new();
        let files = walk::find(&self.paths, &mut skipped);
        let groups = group::copies(&files, self.options, self.across, &mut skipped);
        skipped.sort_by(|a, b| a.path.cmp(&b.path));
        skipped.dedup_by(|a, b| a.path == b.path);
        for Skipped { path, reason } in &skipped {
            console::error(format_args!("{}: {reason}", console::name(path)));
        }

        if self.json {
            let file = |&(file, transform): &(&walk::Found, crate::Transform)| json!({"path": file.path.to_string_lossy(), "transform": transform.name()});
            let groups =
                groups.iter().map(|group| json!({"files": Vec::from_iter(group.iter().map(file))}));
            let skipped = skipped
                .iter()
                .map(|it| json!({"path": it.path.to_string_lossy(), "reason": it.reason}));
            console::print_json(
                json!({"groups": Vec::from_iter(groups), "skipped": Vec::from_iter(skipped)}),
            )?;
        } else {
            let summary = format!(
                "{} of copies among {}",
                count(groups.len(), "group"),
                count(files.len(), "file")
            );
            console::print(groups.iter().map(listing).collect::<String>() + &summary + "\n")?;
        }
        Ok(if skipped.is_empty() { (!groups.is_empty()).into() } else { Status::Trouble })
    }
}

fn listing(group: &Group) -> String {
    let lines = group.iter().enumerate().map(|(index, (file, transform))| {
        let label = if index == 0 { paint(FAINT, "first") } else { transform.to_string() };
        format!("{}{}\n", draw::pad(&label, 12), console::name(&file.path))
    });
    lines.collect::<String>() + "\n"
}
