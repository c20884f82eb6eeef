//! Lines that are worth a look whether or not there is an account. Each comes with what was seen there.

use super::{
    code::Code,
    watch::{Record, Watch},
};
use crate::judge::{
    compiler::messages::Remark,
    judgement::Judgement,
    runs::{
        exception::Exception,
        front::Front,
        run::{Ending, Limit},
    },
    warning::Concern,
};

pub struct Clue {
    pub line: usize,
    pub seen: Seen,
}

pub enum Seen {
    Warning(Concern),
    Remark(Remark),
    CompileError,
    /// Python stopped the program here.
    Exception,
    /// At this N the program ran out of time, and this loop does not end.
    Stuck(usize),
}

pub fn in_the_judgement(judgement: &Judgement) -> Vec<Clue> {
    let mut found = Vec::new();
    for warning in judgement.warnings.iter().filter(|it| judgement.is_explained_by(it)) {
        found.push((warning.line, Seen::Warning(warning.concern.clone())));
    }
    if let Some(refusal) = &judgement.compile_error {
        found.push((refusal.cause.line(), Seen::CompileError));
    } else if let (Some(source), Some(said)) = (&judgement.source, judgement.last_words()) {
        found.push((Exception::find(source, said).and_then(|it| it.line), Seen::Exception));
    }
    // The others are often harmless, so only a repair shows that they matter.
    let is_never_meant =
        |it: &&(usize, Remark)| [Remark::EmptyBody, Remark::Uncalled].contains(&it.1);
    found.extend(
        judgement
            .remarks
            .iter()
            .filter(is_never_meant)
            .map(|&(line, it)| (Some(line), Seen::Remark(it))),
    );
    let mut clues = Vec::from_iter(
        found.into_iter().filter_map(|(line, seen)| Some(Clue { line: line?, seen })),
    );
    clues.dedup_by_key(|clue| clue.line);
    clues
}

/// A loop is blamed only in a case in which the program really ran out of time.
pub async fn endless_loop<F: Front>(
    watch: &mut Watch<'_, F>,
    code: &Code,
    judgement: &Judgement,
) -> Result<Option<Clue>, F::Error> {
    let Some(run) =
        judgement.runs.last().filter(|it| it.outcome.ending == Ending::Overran(Limit::Time))
    else {
        return Ok(None);
    };
    let watched = watch.run(&[(Vec::new(), run.case.clone())]).await?;
    Ok(watched[0].records.iter().find_map(|record| match record {
        Record::Stuck(node) => {
            Some(Clue { line: code.node(*node).line(), seen: Seen::Stuck(run.case.size()) })
        }
        _ => None,
    }))
}
