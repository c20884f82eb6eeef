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
    copies::{Copies, Group},
    format,
    lesson::english::count,
};
use files::Files;
use walk::{Found, PassedOver, Skipped};

#[derive(Args)]
pub struct Dupes {
    /// Folders to search for images and .npy grids, and single files, which may be text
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
        let (mut skipped, mut passed_over) = (Vec::new(), PassedOver::default());
        let files =
            walk::find(&self.paths, self.options.image.limit(), &mut skipped, &mut passed_over);
        let Copies { groups, unreadable } =
            Files::new(&files, self.options, self.across).find_copies();
        let mut compared = files.len();
        for (file, error) in unreadable {
            let Found { path, named, .. } = &files[file];
            if !named && matches!(error.cause(), format::Error::NotAGrid(_)) {
                passed_over.add(path);
                compared -= 1;
            } else {
                skipped.push(Skipped { path: path.clone(), reason: load::describe(&error) });
            }
        }
        note_passed_over(&passed_over);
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
                passed_over: passed_over.0,
            })?;
        } else {
            let summary = format!(
                "{} of copies among {}",
                count(groups.len(), "group"),
                count(compared, "file")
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

fn note_passed_over(PassedOver(counts): &PassedOver) {
    let kind = |(extension, count): (&String, &usize)| match extension.as_str() {
        "" => format!("{count} without an extension"),
        _ => format!("{count} .{extension}"),
    };
    if !counts.is_empty() {
        let kinds: Vec<_> = counts.iter().map(kind).collect();
        console::note(format_args!("not read, so not compared: {}", kinds.join(", ")));
    }
}

fn listing(group: &Group, files: &[Found]) -> String {
    let lines = group.iter().enumerate().map(|(index, &(file, transform))| {
        let label = if index == 0 { paint(FAINT, "first") } else { transform.to_string() };
        format!("{}{}\n", draw::pad(&label, 12), escape::path(&files[file].path))
    });
    lines.collect::<String>() + "\n"
}
