//! The mark out of 100. The share of the cases that pass would be none, since most slips fail only a few.
//!
//! Each of the seven answers is worth a seventh, which is shared among the sizes at which it can occur.
//! A part, which is one answer at one size, counts if all its cases pass.

use std::{collections::BTreeMap, slice};

use super::{Company, Examiner, Front, Run};
use crate::contest::{Answer, Case, suite};

type Part = (Answer, usize);

fn part_of(case: &Case) -> Part {
    (case.answer(), case.size())
}

/// Only a solution that passes every case gets 100.
pub fn score<'a>(runs: impl Iterator<Item = &'a Run>) -> u8 {
    let mut not_passed = BTreeMap::<Part, usize>::new();
    for case in suite::suite() {
        *not_passed.entry(part_of(&case)).or_default() += 1;
    }
    for run in runs.filter(|run| run.passed()) {
        not_passed.entry(part_of(&run.case)).and_modify(|count| *count -= 1);
    }
    let mut score = 0.0;
    for ((answer, _), _) in not_passed.iter().filter(|(_, count)| **count == 0) {
        let sizes = not_passed.keys().filter(|part| part.0 == *answer).count();
        score += 100.0 / 7.0 / sizes as f64;
    }
    if not_passed.values().all(|&count| count == 0) { 100 } else { score.round().min(99.0) as u8 }
}

/// After an overrun has ended `runs`, this runs the cases of each part that may still count.
///
/// Each overrun takes time, so after one it tries a case that is as unlike the latest overruns as can be.
/// Once they have covered every size, with no run in between that ended, it gives up.
pub async fn run_the_rest<F: Front>(
    examiner: &mut Examiner<'_, F>,
    runs: &[Run],
) -> Result<Vec<Run>, F::Error> {
    let mut waiting = suite::suite().split_off(runs.len());
    let (mut later, mut overruns) = (Vec::new(), Vec::<Part>::new());
    let mut latest = runs.to_vec();
    loop {
        for run in &latest {
            let part = part_of(&run.case);
            waiting.retain(|case| *case != run.case && (run.passed() || part_of(case) != part));
            if run.outcome.ending.overran() { overruns.push(part) } else { overruns.clear() }
        }
        let likeness = |case: &&Case| {
            let (answer, size) = part_of(case);
            let of_its_size = overruns.iter().filter(|it| it.1 == size).count();
            [of_its_size, overruns.iter().filter(|it| it.0 == answer).count()]
        };
        latest = match waiting.iter().min_by_key(likeness) {
            None => return Ok(later),
            Some(_) if overruns.len() == suite::MAX_SIZE => return Ok(later),
            Some(_) if overruns.is_empty() => {
                examiner.run_briefly(&waiting, examiner.company).await?
            }
            Some(unlike) => examiner.run_briefly(slice::from_ref(unlike), Company::Alone).await?,
        };
        later.extend_from_slice(&latest);
    }
}
