//! Lines that are worth a look whether or not there is an account. Each comes with what was seen there.

use super::{Front, Judgement, Run, Watch, watch::Record};
use crate::judge::{Ending, Limit, compiler::messages::Remark, runs::Exception, warning::Concern};

pub struct Clue {
    pub line: usize,
    pub sign: Sign,
}

pub enum Sign {
    Warning(Concern),
    Remark(Remark),
    CompileError,
    /// Python stopped the program here.
    Exception,
    /// At this N the program ran out of time, and this loop does not end.
    Stuck(usize),
}

/// An overrun that is first met at a large N is not behind a fault that was seen at a small one.
pub fn is_for_a_large_size(concern: &Concern) -> bool {
    matches!(concern, Concern::OutOfBounds(Some(5..)) | Concern::BadAddress(5..))
}

pub fn in_the_judgement(judgement: &Judgement) -> Vec<Clue> {
    let mut found = Vec::new();
    for warning in judgement.warnings.iter().filter(|it| judgement.is_explained_by(it)) {
        found.push((warning.line, Sign::Warning(warning.concern.clone())));
    }
    if let Some(refusal) = &judgement.compile_error {
        found.push((refusal.line, Sign::CompileError));
    } else if let (Some(source), Some(said)) = (&judgement.source, judgement.last_words()) {
        found.push((Exception::find(source, said).and_then(|it| it.line), Sign::Exception));
    }
    // The others are often harmless, so only a repair shows that they matter.
    for &(line, remark) in &judgement.remarks {
        let is_never_meant = [Remark::EmptyBody, Remark::Uncalled].contains(&remark);
        found.push((is_never_meant.then_some(line), Sign::Remark(remark)));
    }
    found.retain(|it| it.0.is_some());
    found.dedup_by_key(|it| it.0);
    found.into_iter().filter_map(|(line, sign)| Some(Clue { line: line?, sign })).collect()
}

/// Whether the warning that is likeliest to be behind a failure is gone `now`.
pub fn is_first_cured(judgement: &Judgement, now: &Judgement) -> bool {
    let first = judgement.warnings.iter().find(|it| judgement.is_explained_by(it));
    first.is_some_and(|old| now.warnings.iter().all(|it| it.concern.name() != old.concern.name()))
}

/// The lines of the clues, and of those warnings that may be harmless.
pub fn suspect_lines(judgement: &Judgement) -> Vec<usize> {
    let warned = judgement.warnings.iter().filter_map(|it| it.line);
    warned.chain(in_the_judgement(judgement).iter().map(|it| it.line)).collect()
}

/// A loop is blamed only in a case in which the program really ran out of time. Returns its node, and N.
pub async fn endless_loop<F: Front>(
    watch: &mut Watch<'_, F>,
    judgement: &Judgement,
) -> Result<Option<(usize, usize)>, F::Error> {
    let is_late = |it: &&Run| it.outcome.ending == Ending::Overran(Limit::Time);
    let Some(Run { case, .. }) = judgement.runs.last().filter(is_late) else { return Ok(None) };
    match watch.run(&[Vec::new()], std::slice::from_ref(case)).await?[0].records.last() {
        Some(&Record::Stuck(node)) => Ok(Some((node, case.size()))),
        _ => Ok(None),
    }
}
