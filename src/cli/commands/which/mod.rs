//! `gridsym which`.

mod diff;
mod pair;
mod rank;
mod report;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use crate::{
    Transform, TransformSet,
    cli::{
        Status, console,
        format::Format,
        input,
        load::GridOptions,
        output,
        raster::{Raster, normal::Normal},
        spelling::Tool,
    },
    contest::Answer,
    orient::compare,
};
use rank::Candidate;

#[derive(Args)]
pub struct Which {
    /// The grid before
    a: PathBuf,
    /// The grid after
    b: PathBuf,
    /// Spell the answer as this tool does
    #[arg(long = "as", value_name = "TOOL")]
    tool: Option<Tool>,
    /// Let images match if their mean error per channel, from 0 to 255, is at most this
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// List all eight candidates, and draw small grids
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Write B, marked where the closest candidate differs
    #[arg(long, value_name = "FILE.png")]
    diff: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GridOptions,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&error| error >= 0.0).ok_or("expected a number of 0 or more")
}

impl Which {
    pub fn run(self) -> Result<Status> {
        if let Some(diff) = &self.diff {
            ensure!(
                Format::suits(Some(Format::Png), diff),
                "{}: --diff writes a PNG",
                console::name(diff)
            );
            output::refuse_to_replace(diff, &[&self.a, &self.b])?;
        }
        let [a, b] = &pair::read([&self.a, &self.b], self.options)?;
        ensure!(
            self.tolerance.is_none() || a.image().is_some(),
            "--tolerance is for images, and these are text"
        );
        let normal = &Normal::together(&[a, b])?;

        // With a tolerance, the ranks decide.
        let exact = match self.tolerance {
            Some(_) => TransformSet::EMPTY,
            None => compare::matches(&normal.grid(0), &normal.grid(1)),
        };
        let needs_ranks = exact.is_empty() || self.explain || self.diff.is_some();
        let ranked = if needs_ranks { rank::candidates(normal) } else { Vec::new() };
        let matches: Vec<_> = match self.tolerance {
            Some(most) => ranked
                .iter()
                .filter(|it| it.mean_error <= Some(most))
                .map(Candidate::transform)
                .collect(),
            None => exact.iter().collect(),
        };
        self.advise([a, b], !matches.is_empty());

        match (&self.diff, ranked.first()) {
            (Some(path), Some(best)) => {
                output::write(path, |out| diff::write(out, normal, best.transform()))?
            }
            (Some(path), None) => console::warn(format_args!(
                "no shape fits, so {} is not written",
                console::name(path)
            )),
            (None, _) => {}
        }
        let result = self.result(normal, &matches, &ranked);
        // After `--diff -`, standard output holds a picture.
        if self.diff.as_deref().is_some_and(input::is_dash) {
            result.lines().for_each(|line| console::note(anstream::adapter::strip_str(line)));
        } else {
            console::print(result)?;
        }
        Ok((!matches.is_empty()).into())
    }

    fn result(&self, normal: &Normal, matches: &[Transform], ranked: &[Candidate]) -> String {
        if self.json {
            let closest = ranked.first().filter(|_| matches.is_empty()).map(|closest| {
                json!({
                    "transform": closest.transform().name(),
                    "differing": closest.difference.differing,
                    "first": closest.difference.first.map(console::point),
                    "mean_error": closest.mean_error,
                })
            });
            return format!(
                "{}\n",
                json!({"matches": console::names(matches.iter().copied()), "closest": closest})
            );
        }
        let explanation =
            if self.explain { report::explanation(normal, ranked, matches) } else { String::new() };
        let spell = |&transform: &Transform| {
            self.tool.map_or(transform.to_string(), |tool| tool.spell(transform))
        };
        explanation
            + &match self.tool {
                Some(Tool::Contest) => {
                    format!("{}\n", Answer::of(matches.iter().copied().collect()))
                }
                _ if matches.is_empty() => report::no_match(normal, ranked, self.tool),
                _ => matches.iter().map(|transform| spell(transform) + "\n").collect(),
            }
    }

    /// Points out what most often makes a right answer look wrong.
    fn advise(&self, rasters: [&Raster; 2], matched: bool) {
        for (raster, path) in rasters.into_iter().zip([&self.a, &self.b]) {
            let name = input::name(path);
            let turned = self.options.image.orientation(raster) != Transform::Identity;
            if turned && self.tool.is_some_and(|tool| tool != Tool::Contest) {
                console::warn(format_args!(
                    "{name}: most tools ignore its EXIF orientation; for an answer about the pixels they see, use --stored"
                ));
            }
            if !matched && pair::filled_size(raster) != raster.cells.size() {
                console::note(format_args!(
                    "{name}: its last row or column is blank, and counts as cells"
                ));
            }
        }
        let is_jpeg = |raster: &&Raster| raster.format() == Some(Format::Jpeg);
        if !matched && self.tolerance.is_none() && rasters.iter().any(is_jpeg) {
            console::note(
                "JPEG changes pixels a little each time it is saved; --tolerance 8 allows for that",
            );
        }
    }
}
