//! `gridsym dupes`.

mod files;
mod walk;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::{
    cli::{
        console, draw, escape, json,
        load::{self, GridOptions},
        status::Status,
        style::{FAINT, paint},
    },
    copies::{self, Copies, Group},
    lesson::english::count,
};
use files::Files;
use walk::{Found, Skipped};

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

impl Dupes {
    pub fn run(self) -> Result<Status> {
        ensure!(
            !self.across || self.paths.len() > 1,
            "--across compares two PATHs or more, and only one is given"
        );
        let mut skipped = Vec::new();
        let files = walk::find(&self.paths, &mut skipped);
        let collection = Files::new(&files, self.options, self.across);
        let Copies { groups, unreadable } = copies::find(&collection);
        collection.tell_how_they_were_read();
        for (file, error) in unreadable {
            skipped
                .push(Skipped { path: files[file].path.clone(), reason: load::describe(&error) });
        }
        skipped.sort_by(|a, b| a.path.cmp(&b.path));
        skipped.dedup_by(|a, b| a.path == b.path);
        for Skipped { path, reason } in &skipped {
            console::error(format_args!("{}: {reason}", escape::path(path)));
        }

        if self.json {
            let member = |&(file, transform): &(usize, _)| json::Member {
                path: json::path(&files[file].path),
                transform: json::Name(transform),
            };
            let groups = groups
                .iter()
                .map(|group| json::Group { files: group.iter().map(member).collect() });
            let skipped = skipped
                .iter()
                .map(|it| json::Skipped { path: json::path(&it.path), reason: &it.reason });
            console::print_json(&json::Dupes {
                groups: groups.collect(),
                skipped: skipped.collect(),
            })?;
        } else {
            let summary = format!(
                "{} of copies among {}",
                count(groups.len(), "group"),
                count(files.len(), "file")
            );
            console::print(
                groups.iter().map(|group| listing(group, &files)).collect::<String>()
                    + &summary
                    + "\n",
            )?;
        }
        Ok(if skipped.is_empty() { (!groups.is_empty()).into() } else { Status::Trouble })
    }
}

fn listing(group: &Group, files: &[Found]) -> String {
    let lines = group.iter().enumerate().map(|(index, &(file, transform))| {
        let label = if index == 0 { paint(FAINT, "first") } else { transform.to_string() };
        format!("{}{}\n", draw::pad(&label, 12), escape::path(&files[file].path))
    });
    lines.collect::<String>() + "\n"
}
