//! What the search chooses among: single edits, pairs of halves, and one slip made at several places.

use foldhash::HashMap;

use super::{
    changes::{
        self,
        missing::{self, MissingTest},
    },
    code::Code,
    edit::Edit,
    kind::Kind,
    trial::{self, Choice, Trial},
};
use crate::{
    Transform, TransformSet,
    contest::Case,
    judge::{
        diagnosis::mistake::Mistake,
        judgement::Judgement,
        runs::{front::Front, run::Run},
    },
};

/// A build with more would be slow. The dearest edits are the ones left out.
const MOST_EDITS: usize = 1500;

/// Some edits as the pupil sees them, and the switches that turn them on in a trial.
#[derive(Clone, Default)]
pub struct Candidate {
    pub choice: Choice,
    pub edits: Vec<Edit>,
    pub cost: i32,
}

impl Candidate {
    /// There is none if the two do not go together.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let clash =
            |a: &Edit, b: &Edit| a.clashes_with(b) || a.kind.adds_a_flag() && b.kind.adds_a_flag();
        let fits = !self.edits.iter().any(|a| other.edits.iter().any(|b| clash(a, b)))
            && self.choice.iter().all(|it| !other.choice.contains(it));
        fits.then(|| Self {
            choice: [&self.choice[..], &other.choice].concat(),
            edits: [&self.edits[..], &other.edits].concat(),
            cost: self.cost + other.cost,
        })
    }
}

/// All that a trial is built with. An edit's place in `edits` is its number.
pub struct Plan<'a> {
    mistakes: &'a [Mistake],
    pub edits: Vec<Edit>,
    /// So many of the edits, from the first on, stand alone.
    singles: usize,
    /// Each test's edits start at the given number: a saver and its teller in turn, and then the users.
    tests: Vec<(MissingTest, usize)>,
}

impl<'a> Plan<'a> {
    pub fn new(code: &Code, judgement: &'a Judgement) -> Self {
        let fails_alone = |it: &Transform| {
            judgement.runs.iter().any(|run| run.case.matches() == (*it).into() && !run.passed())
        };
        let missed = TransformSet::from_iter(Transform::ALL.into_iter().filter(fails_alone));
        let mut edits = changes::propose(code, missed);
        edits.sort_by_key(|edit| edit.cost(&judgement.mistakes));
        edits.truncate(MOST_EDITS);
        let (singles, mut tests) = (edits.len(), Vec::new());
        // A repair adds one test at most, which is no use where many are missing.
        let others = missed - Transform::Identity.into();
        for transform in others.iter().filter(|_| others.len() <= 2).chain([Transform::Identity]) {
            let (test, first) = (missing::propose(code, transform), edits.len());
            edits.extend(test.savers.iter().flat_map(|it| [it.edit.clone(), it.teller.clone()]));
            edits.extend(test.users.iter().cloned());
            tests.push((test, first));
        }
        Self { mistakes: &judgement.mistakes, edits, singles, tests }
    }

    pub fn flags(&self) -> Vec<&str> {
        let mut flags = Vec::from_iter(self.tests.iter().map(|(test, _)| test.flag.as_str()));
        flags.dedup();
        flags
    }

    /// The cheapest comes first.
    pub async fn candidates<F: Front>(
        &self,
        code: &Code,
        trial: &mut Trial<'_, F>,
        cases: &[Case],
    ) -> Result<Vec<Candidate>, F::Error> {
        let singles = self.edits[..self.singles].iter().enumerate();
        let mut candidates =
            Vec::from_iter(singles.map(|(number, edit)| self.of(vec![number], edit.clone())));
        candidates.extend(twins(code, &candidates));
        for (test, first) in &self.tests {
            let savers = right_savers(test, *first, trial, cases).await?;
            candidates.extend(self.pairs(test, *first, &savers));
        }
        candidates.retain(|it| it.choice.iter().all(|number| !trial.refused.contains(number)));
        candidates.sort_by_key(|it| it.cost);
        Ok(candidates)
    }

    fn of(&self, choice: Choice, edit: Edit) -> Candidate {
        Candidate { choice, cost: edit.cost(self.mistakes), edits: vec![edit] }
    }

    /// Each user with its best saver, and with the next best in case that does not build as real source.
    fn pairs(&self, test: &MissingTest, first: usize, savers: &[usize]) -> Vec<Candidate> {
        let mut pairs = Vec::new();
        for (index, user) in test.users.iter().enumerate() {
            let mut usable =
                Vec::from_iter(savers.iter().map(|&it| (first + 2 * it, &test.savers[it])));
            usable.retain(|(_, saver)| {
                let is_in_scope = |(bytes, _): &_| touches(&saver.scope, bytes);
                user.splices.iter().all(is_in_scope) && !saver.edit.clashes_with(user)
            });
            usable.sort_by_key(|(_, saver)| saver.edit.cost(self.mistakes));
            for (number, saver) in usable.into_iter().take(2) {
                let whole = Edit {
                    kind: saver.edit.kind,
                    splices: [&saver.edit.splices[..], &user.splices].concat(),
                    switches: [&saver.edit.switches[..], &user.switches].concat(),
                    ..user.clone().odd(saver.edit.oddness)
                };
                pairs.push(self.of(vec![number, first + 2 * test.savers.len() + index], whole));
            }
        }
        pairs
    }
}

fn touches(a: &std::ops::Range<usize>, b: &std::ops::Range<usize>) -> bool {
    a.start <= b.end && b.start <= a.end
}

/// The savers that set their flag just when the transform matches. They have found the two patterns.
async fn right_savers<F: Front>(
    test: &MissingTest,
    first: usize,
    trial: &mut Trial<'_, F>,
    cases: &[Case],
) -> Result<Vec<usize>, F::Error> {
    let lone = cases.iter().filter(|it| it.matches() == test.transform.into());
    let near_misses = cases.iter().filter(|it| it.matches().is_empty());
    let telling = Vec::from_iter(lone.chain(near_misses.take(7)).cloned());
    let numbers = (0..test.savers.len()).map(|index| first + 2 * index);
    let told =
        numbers.filter(|it| !trial.refused.contains(it)).map(|it| vec![it, it + 1]).collect();
    let is_right =
        |run: &Run| trial::flag(run) == Some(run.case.matches().contains(test.transform));
    let right = trial.sift(told, &telling, is_right).await?;
    Ok(right.iter().map(|choice| (choice[0] - first) / 2).collect())
}

/// A slip is often made twice, as in both loops of a pair, and then neither edit alone mends anything.
fn twins(code: &Code, singles: &[Candidate]) -> Vec<Candidate> {
    use Kind::*;
    let mut groups: HashMap<_, Vec<&Candidate>> = HashMap::default();
    for single in singles {
        let Edit { kind, splices, .. } = &single.edits[0];
        if let ([(bytes, new)], Bound | OffByOne | Stop | Else | Reset | Stream | Guard) =
            (&splices[..], kind)
        {
            groups.entry((kind, &code.text[bytes.clone()], new.trim())).or_default().push(single);
        }
    }
    let mut twins = Vec::new();
    for group in groups.values_mut() {
        group.sort_by_key(|it| it.edits[0].splices[0].0.start);
        for alike in group.windows(2).chain(group.windows(3).filter(|_| group.len() <= 6)) {
            twins.extend(alike[1..].iter().try_fold(alike[0].clone(), |all, next| all.and(next)));
        }
    }
    for twin in &mut twins {
        twin.cost = twin.cost.max(0) + 30;
    }
    // The order of the groups differs from run to run.
    twins.sort_by(|a, b| a.choice.cmp(&b.choice));
    twins
}
