//! Choosing which edits to try, alone and together, until one choice is proven.

use std::cmp::Reverse;

use super::{
    candidates::{Candidate, Plan},
    clues::{self, Clue},
    code::Code,
    edit::Edit,
    repair::{Draft, Repair},
    sample,
    trial::{Choice, Trial},
};
use crate::{
    contest::{Case, suite},
    judge::{
        judgement::Judgement,
        runs::{front::Front, run::Run},
    },
};

/// Choices are tried in batches of this many, the cheapest first.
const BATCH: usize = 120;
/// So many edits that mend a part are each searched on from.
const BEAM: usize = 3;
/// Each proof takes seconds, and a trial that passed is seldom wrong.
const MOST_PROOFS: usize = 4;

pub enum Found {
    Repair(Box<Repair>),
    /// These mend a part. With them made, the diagnosis may call for edits that it did not before.
    Part(Vec<Edit>),
    Nothing,
}

/// `judgement` is that of the draft as it stands. What the first runs show is added to `clues`.
pub async fn search<F: Front>(
    front: &mut F,
    draft: &Draft<'_>,
    code: &Code,
    judgement: &Judgement,
    clues: &mut Vec<Clue>,
) -> Result<Found, F::Error> {
    let plan = Plan::new(code, judgement);
    let Some(mut trial) = Trial::build(front, judgement, code, &plan.edits, &plan.flags()).await?
    else {
        return Ok(Found::Nothing);
    };
    let (cases, no_edit) = (sample::cases(judgement), Choice::new());
    let traced =
        trial.run(&Vec::from_iter(cases.iter().map(|case| (&no_edit, case))), true).await?;
    // A clue must be a fact about the pupil's own program.
    if draft.is_untouched() {
        clues::add_from_traces(clues, code, &traced);
    }
    let candidates = plan.candidates(code, &mut trial, &cases).await?;
    // A run of Python takes about six times as long.
    let most_runs = if code.is_python() { 4_000 } else { 24_000 };
    let mut search = Search { trial, draft, cases, most_runs, proofs: 0 };
    search.run(&candidates, traced.iter().map(Run::passed).collect()).await
}

struct Search<'a, F: Front> {
    trial: Trial<'a, F>,
    draft: &'a Draft<'a>,
    cases: Vec<Case>,
    /// The search is bounded by runs, and not by time, so that it ends the same on any machine.
    most_runs: usize,
    proofs: usize,
}

/// Some edits that are kept for now, and which of the cases pass with them.
struct Base {
    kept: Candidate,
    passed: Vec<bool>,
}

impl<F: Front> Search<'_, F> {
    /// Tries every candidate on its own. Then it keeps one that mends a part, and tries them all again.
    async fn run(
        &mut self,
        candidates: &[Candidate],
        passed: Vec<bool>,
    ) -> Result<Found, F::Error> {
        let (room, unchanged) = (self.draft.room(), Base { kept: Candidate::default(), passed });
        let beside = |base: &Base, most: usize| {
            let together = candidates.iter().filter_map(|it| base.kept.and(it));
            Vec::from_iter(together.filter(|it| it.edits.len() <= most))
        };
        if let Some(repair) =
            self.find_a_whole_repair(&beside(&unchanged, room), &unchanged).await?
        {
            return Ok(Found::Repair(Box::new(repair)));
        }
        let partial = self.find_partial_repairs(&beside(&unchanged, room - 1), &unchanged).await?;
        for base in partial.iter().take(BEAM) {
            if let Some(repair) = self.find_a_whole_repair(&beside(base, room), base).await? {
                return Ok(Found::Repair(Box::new(repair)));
            }
        }
        Ok(partial.into_iter().next().map_or(Found::Nothing, |best| Found::Part(best.kept.edits)))
    }

    fn is_spent(&self) -> bool {
        self.trial.runs > self.most_runs || self.proofs >= MOST_PROOFS
    }

    /// The cases that a base passes, or those that it fails.
    fn those(&self, base: &Base, is_passed: bool) -> Vec<Case> {
        let cases = self.cases.iter().zip(&base.passed).filter(|(_, passed)| **passed == is_passed);
        cases.map(|(case, _)| case.clone()).collect()
    }

    /// One failing case for each answer that fails. The rarest answers come first, since a broken program
    /// gives 1 or 7 by accident.
    fn targets(&self, base: &Base) -> Vec<Case> {
        let failing = self.those(base, false);
        let first_of = |code| failing.iter().find(|case| case.answer().code() == code).cloned();
        [5, 4, 6, 3, 2, 1, 7].into_iter().filter_map(first_of).collect()
    }

    async fn find_a_whole_repair(
        &mut self,
        candidates: &[Candidate],
        base: &Base,
    ) -> Result<Option<Repair>, F::Error> {
        let targets = self.targets(base);
        let table = self.those(base, true).into_iter().filter(|it| it.matches().len() <= 1).take(9);
        let first_cases = Vec::from_iter(targets.iter().cloned().chain(table));
        for batch in candidates.chunks(BATCH).filter(|_| !targets.is_empty()) {
            let choices = batch.iter().map(|it| it.choice.clone()).collect();
            let left = self.trial.sift(choices, &first_cases, Run::passed).await?;
            for candidate in batch.iter().filter(|it| left.contains(&it.choice)) {
                if self.is_spent() {
                    return Ok(None);
                }
                if let Some(repair) = self.prove(candidate, base).await? {
                    return Ok(Some(repair));
                }
            }
            if self.is_spent() {
                break;
            }
        }
        Ok(None)
    }

    async fn prove(
        &mut self,
        candidate: &Candidate,
        base: &Base,
    ) -> Result<Option<Repair>, F::Error> {
        let mut cases = [self.those(base, false), self.those(base, true)].concat();
        // In Python a proof costs no more than these would.
        cases.extend(self.draft.syntax().is_c_family().then(suite::suite).unwrap_or_default());
        let mut done = 0;
        while done < cases.len() {
            let next = &cases[done..cases.len().min(8 + 3 * done)];
            if self.trial.passes(&candidate.choice, next).await?.contains(&false) {
                return Ok(None);
            }
            done += next.len();
        }
        let Some(draft) = self.draft.with(&candidate.edits) else { return Ok(None) };
        self.proofs += 1;
        let judged = draft.judge(self.trial.front).await?;
        Ok(draft.is_proven_by(&judged).then(|| draft.finish(judged)))
    }

    /// The best few that mend part of the table and break none of it. Counting the cases that pass would
    /// mislead: switching the test for 6 off passes nearly all.
    async fn find_partial_repairs(
        &mut self,
        candidates: &[Candidate],
        base: &Base,
    ) -> Result<Vec<Base>, F::Error> {
        let mut guards = Vec::new();
        for (index, case) in self.cases.iter().enumerate().filter(|(index, _)| base.passed[*index])
        {
            let code = case.answer().code();
            let is_whole = self.right_answers(&base.passed).contains(&code);
            // Turning the other way changes which parts of 5 are found, and a test that is never true gets 7 right.
            if sample::is_in_the_table(index) && (code != 5 || is_whole)
                || is_whole && code != 7 && guards.len() < 12
            {
                guards.push(case.clone());
            }
        }
        let mut helpful = Vec::new();
        let mut untried = Vec::from_iter(candidates.iter().map(|it| it.choice.clone()));
        for target in self.targets(base).into_iter().take(4) {
            if self.is_spent() {
                return Ok(Vec::new());
            }
            let mending = self.trial.sift(untried.clone(), &[target], Run::passed).await?;
            untried.retain(|it| !mending.contains(it));
            helpful.extend(self.trial.sift(mending, &guards, Run::passed).await?);
        }
        let count = |passed: &[bool]| passed.iter().filter(|it| **it).count();
        let mut found = Vec::new();
        let mut best = Vec::from_iter(candidates.iter().filter(|it| helpful.contains(&it.choice)));
        best.truncate(6 * BEAM);
        // A repair has only one new flag, which a later edit may need.
        best.sort_by_key(|it| it.edits.iter().any(|edit| edit.kind.adds_a_flag()));
        for candidate in best {
            let passed = self.trial.passes(&candidate.choice, &self.cases).await?;
            // Edits that pass the same cases would lead to the same place.
            if count(&passed) > count(&base.passed)
                && found.iter().all(|it: &Base| it.passed != passed)
            {
                found.push(Base { kept: candidate.clone(), passed });
            }
        }
        found.sort_by_key(|it| (Reverse(self.right_answers(&it.passed).len()), it.kept.cost));
        Ok(found)
    }

    /// The answers for which every case passes.
    fn right_answers(&self, passed: &[bool]) -> Vec<u8> {
        let fails = |code| {
            self.cases
                .iter()
                .zip(passed)
                .any(|(case, passed)| !passed && case.answer().code() == code)
        };
        (1..=7).filter(|&code| !fails(code)).collect()
    }
}
