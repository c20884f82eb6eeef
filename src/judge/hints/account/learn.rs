//! The experiments that give an account.

use std::collections::{BTreeMap, BTreeSet};

use super::{Account, Demands, Place, SIZES, Slip, Test, cells, fault, moves::Story};
use crate::judge::{
    Run,
    hints::{
        Case, Code, Front, Judgement,
        code::Seen,
        watch::{Record, STEPS, SURVEY, Watch, Watched},
    },
};

/// With more than this, each cell has been taken for a test.
const MOST_TESTS: usize = 24;
/// A loop goes over cells if it takes more turns at the larger of these sizes, or ten at any.
const SURVEYED: [usize; 2] = [3, 6];
const TEN_TURNS: u64 = 11;

/// Returns the account, which is empty if no test was found, and what the program's variables were seen to hold.
pub async fn learn<F: Front>(
    watch: &mut Watch<'_, F>,
    code: &Code,
    judgement: &Judgement,
) -> Result<(Account, Seen), F::Error> {
    let mut switches = comparisons_of_patterns(watch).await?;
    switches.extend(loops_over_cells(watch, code, &switches).await?);
    let (tests, answers, mut stories) = (Vec::new(), BTreeMap::new(), Vec::new());
    let mut learner = Learner { watch, switches, tests, answers, has_more_tests: false };
    for size in SIZES {
        let runs = learner.run(&[vec![STEPS]], &cells::spelling_cases(size)).await?;
        stories.push(Story::of(code, size, &runs));
    }
    let seen = Story::seen(code, &stories);
    // To look at its variables may crash a program, so the tests come from a run of their own.
    let runs = learner.run(&[Vec::new()], &opposites(SIZES[0])[..1]).await?;
    let places = runs[0].tests();
    if places.is_empty() || places.len() > MOST_TESTS {
        return Ok((Account::default(), seen));
    }
    learner.tests = places.iter().map(|it| test_at(code, it, &places)).collect();
    for size in SIZES {
        if !learner.learn_demands(size).await? {
            return Ok((Account::default(), seen));
        }
    }
    let alone = (0..learner.tests.len()).map(|index| vec![index]);
    learner.learn_answers(alone.chain([Vec::new()]).collect()).await?;
    for (index, test) in learner.tests.iter_mut().enumerate() {
        let [odd, even] = [0, 1].map(|it| test.demands[it].1.transform());
        (test.transform, test.printed) =
            (odd.filter(|_| odd == even), learner.answers[&vec![index]].clone());
    }
    let is_true = learner.foretells(judgement).await?;
    let Learner { tests, answers, has_more_tests, .. } = learner;
    let mut account =
        Account { tests, otherwise: answers[&Vec::new()].clone(), is_true, ..Account::default() };
    (account.faults, account.sound) = fault::find(code, &account, &stories, judgement);
    account.faults.retain(|it| is_true && !has_more_tests || !matches!(it.slip, Slip::Missing(_)));
    Ok((account, seen))
}

/// No test succeeds in these, so all are made. A comparison whose operands differ between the two has cells in it.
fn opposites(size: usize) -> [Case; 2] {
    [true, false].map(|first| cells::case(size, |cell| (cell < size * size) == first))
}

async fn comparisons_of_patterns<F: Front>(
    watch: &mut Watch<'_, F>,
) -> Result<Vec<usize>, F::Error> {
    let runs = watch.run(&opposites(SIZES[0]).map(|case| (vec![SURVEY], case))).await?;
    let mut operands = BTreeMap::<usize, [Vec<_>; 2]>::new();
    for (index, run) in runs.iter().enumerate() {
        run.comparisons().for_each(|(node, it)| operands.entry(node).or_default()[index].push(it));
    }
    operands.retain(|_, [first, second]| first.iter().zip(&*second).any(|(a, b)| a != b));
    Ok(operands.into_keys().collect())
}

/// A loop that ends at the first difference is seen whole only when its test succeeds. Until the loops are known,
/// all count as going over cells.
async fn loops_over_cells<F: Front>(
    watch: &mut Watch<'_, F>,
    code: &Code,
    comparisons: &[usize],
) -> Result<Vec<usize>, F::Error> {
    let loops = code.nodes().into_iter().filter(|it| it.is_loop() || it.is(&["for_in_clause"]));
    let failing = [&Vec::from_iter(loops.map(|it| it.id())), comparisons, &[SURVEY]].concat();
    let cases = SURVEYED.map(|size| opposites(size)[0].clone());
    let mut runs = watch.run(&cases.clone().map(|case| (failing.clone(), case))).await?;
    let mut wanted = Vec::new();
    for place in runs[0].tests().into_iter().take(MOST_TESTS) {
        wanted.extend(cases.clone().map(|case| ([&failing[..], &[place.switch]].concat(), case)));
    }
    runs.extend(watch.run(&wanted).await?);
    let mut most = BTreeMap::<usize, [u64; 2]>::new();
    for (index, run) in runs.iter().enumerate() {
        for record in &run.records {
            if let Record::Turns(node, count) = *record {
                let most = &mut most.entry(node).or_default()[index % 2];
                *most = count.max(*most);
            }
        }
    }
    most.retain(|_, [small, large]| small != large || *large >= TEN_TURNS);
    Ok(most.into_keys().collect())
}

/// A test's line is the deepest at which it parts from another.
fn test_at(code: &Code, place: &Place, all: &[&Place]) -> Test {
    let shared = |it: &&Place| place.path.iter().zip(&it.path).take_while(|(a, b)| a == b).count();
    let depth = all.iter().filter(|it| **it != place).map(shared).max().unwrap_or(0);
    let statement = place.path.get(depth).or(place.path.last()).map_or(0, |it| it.0);
    let (outer, comparison) = (code.node(statement), code.node(place.comparison));
    let line = if outer.holds(comparison) { comparison.line() } else { outer.line() };
    Test { line, place: place.clone(), statement, ..Test::default() }
}

struct Learner<'a, 'b, F: Front> {
    watch: &'a mut Watch<'b, F>,
    /// These are on in every run: the comparisons of patterns, and the loops over cells.
    switches: Vec<usize>,
    tests: Vec<Test>,
    /// What is printed when just these tests succeed.
    answers: BTreeMap<Vec<usize>, Option<String>>,
    /// Whether it makes others too, but only once one has succeeded.
    has_more_tests: bool,
}

impl<F: Front> Learner<'_, '_, F> {
    /// Runs each set of further switches on each case.
    async fn run(&mut self, sets: &[Vec<usize>], cases: &[Case]) -> Result<Vec<Watched>, F::Error> {
        let mut wanted = Vec::new();
        for switches in sets.iter().map(|set| [&self.switches[..], set].concat()) {
            wanted.extend(cases.iter().map(|case| (switches.clone(), case.clone())));
        }
        self.watch.run(&wanted).await
    }

    /// Lets each test succeed in turn, and so go through all its cells. It returns whether each did so alike in every case.
    async fn learn_demands(&mut self, size: usize) -> Result<bool, F::Error> {
        let known = Vec::from_iter(self.tests.iter().map(|it| it.place.switch));
        let cases = cells::spelling_cases(size);
        let runs = self.run(&Vec::from_iter(known.iter().map(|&it| vec![it])), &cases).await?;
        let mut places = runs.iter().flat_map(Watched::tests);
        self.has_more_tests |= size == SIZES[0] && places.any(|it| !known.contains(&it.switch));
        for (test, runs) in self.tests.iter_mut().zip(runs.chunks(cases.len())) {
            let operands = runs.iter().map(|run| run.comparisons().map(|it| it.1).collect());
            let Some(demands) = Demands::of(size, &Vec::from_iter(operands)) else {
                return Ok(false);
            };
            test.demands.push((size, demands));
        }
        Ok(true)
    }

    async fn learn_answers(&mut self, mut sets: BTreeSet<Vec<usize>>) -> Result<(), F::Error> {
        sets.retain(|set| !self.answers.contains_key(set));
        let switches =
            |set: &Vec<usize>| set.iter().map(|&it| self.tests[it].place.switch).collect();
        let switches = Vec::from_iter(sets.iter().map(switches));
        let runs = self.run(&switches, &opposites(SIZES[1])[..1]).await?;
        for (set, run) in sets.into_iter().zip(runs) {
            self.answers.insert(set, run.outcome.answer().map(String::from));
        }
        Ok(())
    }

    /// The tests that succeed in a case. There are none if one of them has not been watched at its size, and must be.
    fn succeeding(&self, case: &Case) -> Option<Vec<usize>> {
        let mut succeeding = Vec::new();
        for (index, test) in self.tests.iter().enumerate() {
            succeeding.extend(test.succeeds_in(case)?.then_some(index));
        }
        Some(succeeding)
    }

    /// Holds the account to each answer in the suite. A size at which it fails is watched, and then tried again.
    async fn foretells(&mut self, judgement: &Judgement) -> Result<bool, F::Error> {
        let answered =
            Vec::from_iter(judgement.runs.iter().filter(|run| run.outcome.answer().is_some()));
        for runs in answered.chunk_by(|a, b| a.case.size() == b.case.size()) {
            let size = runs[0].case.size();
            loop {
                let sets: Option<Vec<_>> =
                    runs.iter().map(|run| self.succeeding(&run.case)).collect();
                self.learn_answers(sets.iter().flatten().cloned().collect()).await?;
                let is_foretold = |(set, run): (&Vec<usize>, &&Run)| {
                    self.answers[set].as_deref() == run.outcome.answer()
                };
                if sets.is_some_and(|sets| sets.iter().zip(runs).all(is_foretold)) {
                    break;
                }
                if self.tests[0].demands_at(size).is_some() || !self.learn_demands(size).await? {
                    return Ok(false);
                }
                for test in self.tests.iter_mut().filter(|it| it.differs_at.is_none()) {
                    let (_, demands) = &test.demands[test.demands.len() - 1];
                    test.differs_at =
                        test.transform.filter(|&it| !demands.are_of(it)).map(|_| size);
                }
            }
        }
        // Most of the suite must have been answered, or there was little to foretell.
        Ok(2 * answered.len() > judgement.total)
    }
}
