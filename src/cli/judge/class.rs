//! Many solutions at a glance, for a coach.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::{
    cli::{
        draw, escape,
        language::tr,
        status::Status,
        style::{BAD, DOUBTFUL, GOOD, paint},
    },
    contest::{
        judging::{Judgement, Verdict},
        lesson::{Language, Phrase},
    },
};

pub struct Class {
    language: Language,
    name_width: usize,
    solutions: usize,
    accepted: usize,
    unjudged: usize,
    /// How many made each mistake, and how many drew each warning.
    mistakes: BTreeMap<String, usize>,
    warnings: BTreeMap<String, usize>,
}

impl Class {
    pub fn new(language: Language, paths: &[PathBuf]) -> Self {
        let name_width =
            paths.iter().map(|path| draw::width(&escape::path(path))).max().unwrap_or(0);
        let (mistakes, warnings) = (BTreeMap::new(), BTreeMap::new());
        Self {
            language,
            name_width,
            solutions: paths.len(),
            accepted: 0,
            unjudged: 0,
            mistakes,
            warnings,
        }
    }

    /// Counts a solution, and returns its row. `None` is one that could not be judged.
    pub fn add(&mut self, path: &Path, judgement: Option<&Judgement>) -> String {
        let name = draw::pad(&escape::path(path), self.name_width);
        let Some(judgement) = judgement else {
            self.unjudged += 1;
            return format!("{name}  {}\n", paint(DOUBTFUL, tr!("Not judged", "未能评测")));
        };
        let is_accepted = judgement.verdict() == Verdict::Accepted;
        self.accepted += usize::from(is_accepted);
        let mut remarks = Vec::new();
        for mistake in &judgement.mistakes {
            let brief = self.language.say(Phrase::MistakeInBrief(mistake));
            *self.mistakes.entry(brief.clone()).or_default() += 1;
            remarks.push(brief);
        }
        for warning in &judgement.warnings {
            let brief = self.language.say(Phrase::ConcernInBrief(&warning.concern));
            remarks.push(paint(DOUBTFUL, format_args!("! {brief}")));
            *self.warnings.entry(brief).or_default() += 1;
        }
        let verdict = paint(
            if is_accepted { GOOD } else { BAD },
            self.language.say(Phrase::Verdict(judgement.verdict())),
        );
        let row = format!(
            "{name}  {} {:>3}/{}  {}",
            draw::pad(&verdict, 21),
            judgement.passed(),
            judgement.total,
            remarks.join("; ")
        );
        format!("{}\n", row.trim_end())
    }

    pub fn summary(&self) -> String {
        let Self { accepted, solutions, .. } = self;
        let mut text = tr!(
            "\n{accepted} of {solutions} accepted.\n",
            "\n共 {solutions} 份，{accepted} 份通过。\n"
        );
        for (mark, counts) in [("", &self.mistakes), ("! ", &self.warnings)] {
            let mut counts = Vec::from_iter(counts);
            counts.sort_by_key(|&(_, count)| Reverse(count));
            text.extend(
                counts.into_iter().map(|(brief, count)| format!("{count:>4}  {mark}{brief}\n")),
            );
        }
        text
    }

    pub fn status(&self) -> Status {
        if self.unjudged > 0 { Status::Trouble } else { (self.accepted == self.solutions).into() }
    }
}
