//! Trying the edits that are aimed at a fault, until one is proven or mends a part.

use std::{cmp::Reverse, collections::BTreeSet, slice};

use super::{
    Aim, Case, Code, Draft, Edit, Front, Judgement, MOST_EDITS, Run, Slip, Test,
    candidates::{self, Candidate},
    clues, sample,
    trial::{Choice, Switched},
};

/// Choices are tried in batches of this many, the cheapest first.
const BATCH: usize = 40;
/// Each proof takes a second or two, and a trial that passed is seldom wrong.
const MOST_PROOFS: usize = 4;
/// So many edits for each fault are tried for mending a part, and so many of those that do are compared.
const MOST_FOR_A_PART: usize = 300;
const MOST_PARTS: usize = 12;

/// A draft as it stands, to which one more edit is to be made.
#[derive(Clone, Copy)]
pub struct Round<'a, 'b> {
    pub draft: &'b Draft<'a>,
    pub code: &'b Code,
    pub standing: &'b Judgement,
}

/// A draft that has come further, with its judgement.
type Further<'a, F> = Result<Option<(Draft<'a>, Judgement)>, <F as Front>::Error>;

impl<'a> Round<'a, '_> {
    /// The first of these edits which takes the solution further, or all the way if it is an odd one. Each is judged
    /// as a source of its own.
    pub async fn remedy<F: Front>(self, front: &mut F, edits: Vec<Edit>) -> Further<'a, F> {
        let Self { draft, code, standing } = self;
        let passed = |it: &Judgement| it.runs.iter().filter(|run| run.passed()).count();
        for edit in edits {
            let Some(changed) = draft.with(code, slice::from_ref(&edit), None) else { continue };
            let judged = changed.judge(front).await?;
            let warns_less = judged.warnings.len() < standing.warnings.len();
            let is_better = (judged.compile_error.is_none(), passed(&judged), warns_less)
                > (standing.compile_error.is_none(), passed(standing), false);
            if is_better && edit.oddness == 0 || changed.is_proven_by(&judged) {
                return Ok(Some((changed, judged)));
            }
        }
        Ok(None)
    }

    pub async fn search<F: Front>(self, front: &mut F, aims: &[Aim<'_>]) -> Further<'a, F> {
        let Self { draft, code, standing } = self;
        let (edits, mut candidates) = candidates::find(code, aims);
        let mut refused = BTreeSet::new();
        let trial = Switched::with_edits(front, standing, code, &edits, &mut refused).await?;
        let Some(mut trial) = trial else { return Ok(None) };
        candidates.retain(|it| it.choice.iter().all(|number| !refused.contains(number)));
        let is_apart = |it: &mut Candidate| it.edits.iter().any(|edit| !edit.can_be_switched);
        let apart = Vec::from_iter(candidates.extract_if(.., is_apart));
        let cases = sample::cases(standing);
        let unedited = trial.run(&[Choice::new()], &cases).await?;
        // A trial is built otherwise, and may live through an overrun. Only the loss of its warning then shows a repair.
        let is_blind = unedited.iter().all(Run::passed);
        let warned = clues::suspect_lines(standing);
        candidates.retain(|it| !is_blind || it.edits[0].bears_on(code, &warned));
        let mut search = Search { trial, cases, unedited };
        let with = |it: &Candidate| {
            let better = draft.with(code, &it.edits, aims[it.aim].fault_to_tell());
            // A test that is one too many may have had a function of its own.
            let is_extra = aims[it.aim].fault.is_some_and(|it| it.slip == Slip::Extra);
            better.filter(|it| is_extra || !it.leaves_dead_code(code))
        };

        let mut proofs = 0;
        // An edit that a trial cannot hold, such as one to a global table, is judged as a source of its own.
        let batches = candidates.chunks(BATCH).map(|it| (it, true)).chain([(&apart[..], false)]);
        for (batch, is_tried) in batches {
            let passing = if is_tried { search.sift(batch).await? } else { batch.to_vec() };
            for mut candidate in passing {
                if proofs == MOST_PROOFS {
                    break;
                }
                if is_tried && !search.passes_all(&mut candidate).await? {
                    continue;
                }
                let Some(better) = with(&candidate) else { continue };
                let judged = better.judge(search.trial.front).await?;
                let is_shown =
                    !is_blind || !is_tried || judged.warnings.len() < standing.warnings.len();
                if is_shown && better.is_proven_by(&judged) {
                    return Ok(Some((better, judged)));
                }
                proofs += 1;
            }
        }
        // Only a known fault is mended on the way. Any other edit that helps may be an accident.
        candidates.retain(|it| aims[it.aim].is_sure() && draft.mends.len() + 1 < MOST_EDITS);
        let mut counts = vec![0..; aims.len()];
        candidates.retain(|it| counts[it.aim].next() < Some(MOST_FOR_A_PART));
        candidates.retain(|it| with(it).is_some());
        let best = search.best_part(&candidates, aims).await?;
        let Some(better) = best.and_then(|it| with(&it)) else { return Ok(None) };
        let judged = better.judge(search.trial.front).await?;
        Ok(Some((better, judged)))
    }
}

struct Search<'a, F: Front> {
    trial: Switched<'a, F>,
    cases: Vec<Case>,
    unedited: Vec<Run>,
}

impl<F: Front> Search<'_, F> {
    /// The cases that pass without an edit, or those that fail.
    fn those(&self, is_passed: bool) -> impl Iterator<Item = &Case> {
        self.unedited.iter().filter(move |it| it.passed() == is_passed).map(|it| &it.case)
    }

    /// One failing case for each answer that fails. The rarest answers come first, since a broken program
    /// gives 1 or 7 by accident.
    fn targets(&self) -> Vec<Case> {
        let first_of = |code| self.those(false).find(|case| case.answer().code() == code).cloned();
        [5, 4, 6, 3, 2, 1, 7].into_iter().filter_map(first_of).collect()
    }

    /// Those that pass the targets and the table.
    async fn sift(&mut self, batch: &[Candidate]) -> Result<Vec<Candidate>, F::Error> {
        let table = self.those(true).filter(|it| it.matches().len() <= 1).take(9);
        let cases = [self.targets(), table.cloned().collect()].concat();
        let choices = batch.iter().map(|it| it.choice.clone()).collect();
        let left = self.trial.sift(choices, &cases, Run::passed).await?;
        Ok(batch.iter().filter(|it| left.contains(&it.choice)).cloned().collect())
    }

    /// If it does, this also takes from it each place that it can do without.
    async fn passes_all(&mut self, candidate: &mut Candidate) -> Result<bool, F::Error> {
        let runs = self.trial.run(slice::from_ref(&candidate.choice), &self.cases).await?;
        if !runs.iter().all(Run::passed) {
            return Ok(false);
        }
        for place in (0..candidate.choice.len()).rev() {
            let mut fewer = candidate.choice.clone();
            fewer.remove(place);
            let tried = Vec::from_iter((!fewer.is_empty()).then_some(fewer));
            if let Some(fewer) = self.trial.sift(tried, &self.cases, Run::passed).await?.pop() {
                candidate.choice = fewer;
                candidate.edits.remove(place);
            }
        }
        Ok(true)
    }

    /// Of those that mend part of the table and break none of it, the one that leaves the fewest answers wrong. To count
    /// cases would mislead: switching the test for 6 off passes nearly all.
    async fn best_part(
        &mut self,
        all: &[Candidate],
        aims: &[Aim<'_>],
    ) -> Result<Option<Candidate>, F::Error> {
        // Turning the other way changes which parts of 5 are found, and those may then hide 6. A move that is mended
        // may bring a broken test to life, which then hides 7 too.
        let may_break: &[u8] = match aims[0].fault.map(|it| &it.slip) {
            Some(Slip::Move { .. }) => &[5, 6, 7],
            Some(Slip::Looks) => &[5, 6],
            _ => &[],
        };
        let is_a_guard =
            |it: &&Case| it.matches().len() <= 1 && !may_break.contains(&it.answer().code());
        let guards = Vec::from_iter(self.those(true).filter(is_a_guard).take(9).cloned());
        let mut untried = Vec::from_iter(all.iter().map(|it| it.choice.clone()));
        let (mut helpful, before) = (Vec::new(), worth(&self.unedited));
        for target in self.targets() {
            let mending = self.trial.sift(untried.clone(), &[target], Run::passed).await?;
            untried.retain(|it| !mending.contains(it));
            helpful.extend(self.trial.sift(mending, &guards, starts_right).await?);
        }
        let mut found = Vec::new();
        for candidate in all.iter().filter(|it| helpful.contains(&it.choice)).take(MOST_PARTS) {
            let runs = self.trial.run(slice::from_ref(&candidate.choice), &self.cases).await?;
            let failed = runs.iter().filter(|it| !it.passed()).map(|it| it.case.answer().code());
            let (failed, own) = (BTreeSet::from_iter(failed), aims[candidate.aim].test());
            let misses_its_aim = own.and_then(Test::answer).is_some_and(|it| failed.contains(&it));
            let now = worth(&runs);
            let shortfall = (now[0] <= before[0], misses_its_aim, failed.len(), Reverse(now[0]));
            let rank = (now < before, candidate.aim, shortfall);
            let helps = now[0] > before[0] || now[1] > before[1];
            found.extend(helps.then_some((rank, candidate)));
        }
        Ok(found.into_iter().min_by_key(|it| it.0).map(|it| it.1.clone()))
    }
}

/// The table counts apart, since a test that is mended may then win where a smaller answer fits too.
fn worth(runs: &[Run]) -> [usize; 2] {
    let is_in_the_table = |it: &Run| starts_right(it) && it.case.matches().len() <= 1;
    [is_in_the_table, Run::passed].map(|is_good| runs.iter().filter(|it| is_good(it)).count())
}

/// A test that is mended may give its answer after another's, and that is a fault for the next edit.
fn starts_right(run: &Run) -> bool {
    run.outcome.answer().is_some_and(|it| it.starts_with(&run.case.answer().code().to_string()))
}
