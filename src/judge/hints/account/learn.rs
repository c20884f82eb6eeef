//! The experiments that give an account.

use std::collections::BTreeMap;

use super::{
    Account, Code, Demands, Fault, Front, Judgement, Node, Place, Reach, SIZES, Seen, Slip, Story,
    Test, Watch, Watched, blame, cells, fault, is_lettered,
    survey::{self, MOST_TESTS, opposites},
    watch::{DIFFERS, STEPS},
};

/// Returns the account, which is empty if no test was found, and what the program's variables were seen to hold.
pub async fn learn<F: Front>(
    watch: &mut Watch<'_, F>,
    code: &Code,
    judgement: &Judgement,
) -> Result<(Account, Seen), F::Error> {
    let over_cells = survey::survey(watch, code).await?;
    // To look at its variables may crash a program, so the tests come from a run of their own.
    let runs = watch.run(&[Vec::new()], &opposites(SIZES[1])[..1]).await?;
    let places = Vec::from_iter(runs[0].tests().into_iter().cloned());
    let mut calls = Vec::from_iter(places.iter().map(Place::call));
    calls.dedup_by_key(|it| it.switch());
    // A test is taken for one comparison in which every cell counts, unless that does not foretell the suite.
    let mut account = Account::default();
    for (places, doubts) in [(&places, false), (&places, true), (&calls, false)] {
        if account.reach < Reach::Everywhere && (1..=MOST_TESTS).contains(&places.len()) {
            let (tests, over_cells) = (tests_at(code, places), over_cells.clone());
            let blank = Account { tests, over_cells, ..Account::default() };
            let heeded = doubts.then(BTreeMap::new);
            let learnt = Learner { watch, code, account: blank, heeded }.learn(judgement).await?;
            let is_better = |it: &Account| it.reach > account.reach || account.tests.is_empty();
            account = learnt.filter(is_better).unwrap_or(account);
        }
    }
    let mut stories = Vec::new();
    for size in SIZES {
        let runs = watch.run(&[vec![STEPS]], &cells::spelling_cases(size)).await?;
        stories.push(Story::of(code, size, &runs, &account.tests));
    }
    let seen = Story::seen(code, &stories);
    if account.tests.is_empty() {
        return Ok((account, seen));
    }
    // The story of a size with fewer tests would give one test the moves of another.
    let most = stories.iter().map(|it| it.tests.len()).max();
    stories.retain(|it| Some(it.tests.len()) == most);
    account.faults.extend(fault::find(code, &account, &stories, &judgement.runs));
    for index in 0..account.faults.len() {
        account.faults[index].is_sure = account.bears_out(&account.faults[index], &judgement.runs);
    }
    account.sound = blame::sound(code, &account, &stories[0]);
    Ok((account, seen))
}

/// A test's statement is the deepest at which it parts from another.
fn test_at(code: &Code, place: &Place, all: &[Place]) -> Test {
    let shared = |it: &Place| place.path.iter().zip(&it.path).take_while(|(a, b)| a == b).count();
    let depth = all.iter().filter(|it| *it != place).map(shared).max().unwrap_or(0);
    let path = Vec::from_iter(place.path.iter().map(|it| code.node(it.0)));
    let function = path.get(depth).or(path.last()).and_then(|it| it.function());
    // A function that calls itself is on the path many times, and makes its test at the last.
    let outer = path.into_iter().rfind(|it| it.function() == function).unwrap_or(code.root());
    let comparison = code.node(place.comparison);
    let line = if outer.holds(comparison) { comparison.line() } else { outer.line() };
    Test { line, place: place.clone(), statement: outer.id(), ..Test::default() }
}

/// Where one statement makes a test in each operand of an `||`, or each item of a list, each has its own line.
fn tests_at(code: &Code, places: &[Place]) -> Vec<Test> {
    let mut tests = Vec::from_iter(places.iter().map(|it| test_at(code, it, places)));
    for together in tests.chunk_by_mut(|a, b| a.statement == b.statement) {
        let statement = code.node(together[0].statement);
        let parts = statement.field("condition").unwrap_or(statement).descendants();
        let mut lists = parts.into_iter().map(|it| match it.kind() {
            "list" | "tuple" | "initializer_list" => it.children(),
            _ => it.operands(&Node::EITHER),
        });
        let operands = lists.find(|it| it.len() > 1 && it.len() == together.len());
        for (test, operand) in together.iter_mut().zip(operands.unwrap_or_default()) {
            test.line = operand.line();
        }
    }
    tests
}

/// A run may answer though it makes no test. The branch that has led past them is the last to name that size.
fn shortcut(size: usize, run: &Watched, steps: &[Node]) -> Option<Fault> {
    let printed = run.outcome.answer().filter(|_| run.tests().is_empty())?;
    let names_it = |it: Node| it.all(&Node::NUMBERS).iter().any(|it| it.text() == size.to_string());
    let branch =
        steps.iter().rfind(|it| !it.is_loop() && it.field("condition").is_some_and(names_it));
    Some(Fault::at(Slip::Shortcut(size, printed.into()), branch.copied()))
}

struct Learner<'a, 'b, F: Front> {
    watch: &'a mut Watch<'b, F>,
    code: &'a Code,
    account: Account,
    /// At first every cell that a test compares is taken to count. If that is doubted, this tells which do, for each
    /// comparison and size.
    heeded: Option<BTreeMap<[usize; 2], Vec<bool>>>,
}

impl<F: Front> Learner<'_, '_, F> {
    /// There is none if a test is not made alike in every case, or is never made.
    async fn learn(mut self, judgement: &Judgement) -> Result<Option<Account>, F::Error> {
        let is_steady = self.learn_demands(SIZES[0]).await? && self.learn_demands(SIZES[1]).await?;
        if !is_steady || self.account.tests.iter().any(|it| it.made().next().is_none()) {
            return Ok(None);
        }
        self.learn_answers().await?;
        self.heed_crashes(judgement);
        let (blank, mut best) = (self.account.clone(), self.account.clone());
        // Tests are taken to be mixed only if nothing plainer foretells the suite.
        for mixed in [None, Some(0), Some(1)] {
            self.account = blank.clone();
            for together in self.account.tests.chunk_by_mut(|a, b| a.statement == b.statement) {
                let heads = self.code.node(together[0].statement).heads();
                let is_for_a_cell = heads.iter().any(|it| blank.over_cells.contains_key(&it.id()));
                let mixed = mixed.filter(|_| is_for_a_cell && together.len() > 1);
                together.iter_mut().for_each(|it| it.mixed = mixed);
            }
            let is_apt = self.account.tests.iter().any(|it| it.mixed == mixed);
            if is_apt && best.reach < Reach::Everywhere {
                let reach = self.reach(judgement).await?;
                if reach > best.reach {
                    best = Account { reach, ..self.account.clone() };
                }
            }
        }
        Ok(Some(best))
    }

    /// Lets each test succeed in turn, and so go through all its cells. It returns whether each did so alike in every case.
    async fn learn_demands(&mut self, size: usize) -> Result<bool, F::Error> {
        let known = Vec::from_iter(self.account.tests.iter().map(|it| it.place.clone()));
        let cases = cells::spelling_cases(size);
        let runs = self.watch.run(&self.each_alone(), &cases).await?;
        let usual = self.watch.run(&[vec![STEPS]], &opposites(size)[..1]).await?;
        let steps = Vec::from_iter(usual[0].statements().into_iter().map(|it| self.code.node(it)));
        for (test, runs) in self.account.tests.iter_mut().zip(runs.chunks(cases.len())) {
            let is_new = |it: &&Place| size == SIZES[1] && !known.iter().any(|own| own.holds(it));
            test.leads_to_more |= runs.iter().any(|run| run.tests().iter().any(is_new));
            test.has_parts |= runs[0].comparisons().any(|it| it.0 != test.place.comparison);
            let count = runs[0].comparisons().take(size * size).count();
            let key = [test.place.comparison, size];
            if let Some(heeded) = self.heeded.as_mut().filter(|it| !it.contains_key(&key)) {
                // A cell counts if the answer is another when that cell alone differs.
                let sets =
                    Vec::from_iter((0..count).map(|it| vec![test.place.switch(), DIFFERS + it]));
                let doubts = self.watch.run(&sets, &cases[..1]).await?;
                let counts = |it: &Watched| it.outcome.answer() != runs[0].outcome.answer();
                heeded.insert(key, doubts.iter().map(counts).collect());
            }
            // If none of many cells counts, it is the test's result that is lost.
            let heeded = self.heeded.as_ref().map(|it| &it[&key]);
            let heeded = heeded.filter(|it| it.contains(&true) || size == 1);
            let counts = |at| heeded.is_none_or(|it| it.get(at) != Some(&false));
            let operands = runs.iter().map(|run| run.comparisons().map(|it| it.1).collect());
            let Some(demands) = Demands::of(size, &Vec::from_iter(operands), counts) else {
                return Ok(false);
            };
            let reached = runs[0].tests();
            let is_reached = reached.iter().any(|it| test.place.holds(it));
            let is_skipped = !is_reached && reached.iter().any(|it| it.is_like(&test.place));
            // A test whose loops have no turn at this size is made, and succeeds, though it compares nothing.
            let own = self.code.node(test.statement);
            let has_begun = steps.iter().any(|it| *it == own || it.is_loop() && it.holds(own));
            test.skipped_at = is_skipped.then_some(size).or(test.skipped_at);
            test.demands.push((size, (is_reached || has_begun && !is_skipped).then_some(demands)));
        }
        if self.account.tests.iter().all(|it| it.demands_at(size).is_none()) {
            self.account.faults.extend(shortcut(size, &usual[0], &steps));
        }
        Ok(true)
    }

    fn each_alone(&self) -> Vec<Vec<usize>> {
        self.account.tests.iter().map(|it| vec![it.place.switch()]).collect()
    }

    /// Lets each test succeed alone, and then none.
    async fn learn_answers(&mut self) -> Result<(), F::Error> {
        let (mut sets, case) = (self.each_alone(), &opposites(SIZES[1])[..1]);
        sets.push(Vec::new());
        let runs = self.watch.run(&sets, case).await?;
        let mut answers = runs.iter().map(|run| run.outcome.answer().map(String::from));
        for test in &mut self.account.tests {
            let even = test.demands_at(SIZES[1]).and_then(Demands::transform);
            let is_usual = test.made().all(|it| it.1.transform() == even);
            (test.usual, test.printed) = (even.filter(|_| is_usual), answers.next().flatten());
        }
        self.account.otherwise = answers.next().flatten();
        sets.iter_mut().for_each(|it| it.push(STEPS));
        let runs = self.watch.run(&sets, case).await?;
        let anyway = runs[runs.len() - 1].statements();
        for (test, run) in self.account.tests.iter_mut().zip(&runs) {
            test.sequel = run.statements();
            test.sequel.retain(|it| !anyway.contains(it));
        }
        Ok(())
    }

    /// A watched program is built otherwise, and may live through what crashes the real one.
    fn heed_crashes(&mut self, judgement: &Judgement) {
        let runs = judgement.runs.iter().filter(|it| it.case.size() == SIZES[1]);
        for run in runs.filter(|it| it.outcome.answer().is_none()) {
            match self.account.succeeding(&run.case).as_deref() {
                Some([]) => self.account.otherwise = None,
                Some(&[only]) => self.account.tests[only].printed = None,
                _ => {}
            }
        }
    }

    /// Holds the account to the suite: wherever the same tests succeed, the program must print the same. A size at
    /// which that fails is watched, and then tried again.
    async fn reach(&mut self, judgement: &Judgement) -> Result<Reach, F::Error> {
        let (mut answered, crashed): (Vec<_>, Vec<_>) =
            judgement.runs.iter().partition(|run| run.outcome.answer().is_some());
        // Most cases must have been answered, or there was little to foretell.
        let counts =
            [&answered, &crashed].map(|runs| runs.iter().filter(|it| is_lettered(it)).count());
        let partly = if counts[0] > counts[1] { Reach::Partly } else { Reach::Nowhere };
        // The sizes that have been watched set the standard for the others.
        answered.sort_by_key(|run| !is_lettered(run));
        let otherwise = self.account.otherwise.clone();
        let mut answers = BTreeMap::from([(Vec::new(), otherwise.as_deref())]);
        for runs in answered.chunk_by(|a, b| a.case.size() == b.case.size()) {
            let (size, known) = (runs[0].case.size(), answers.clone());
            while !runs.iter().all(|run| self.account.foretells(run, &mut answers)) {
                let is_watched = self.account.tests[0].demands.iter().any(|it| it.0 == size);
                if is_watched || !self.learn_demands(size).await? {
                    self.account.correct_by(&known);
                    return Ok(if is_lettered(runs[0]) { Reach::Nowhere } else { partly });
                }
                answers = known.clone();
            }
        }
        self.account.correct_by(&answers);
        let is_whole = answers.iter().all(|(set, &answer)| self.account.explains(set, answer));
        let holds = is_whole && 2 * answered.len() > judgement.total;
        Ok(if holds { Reach::Everywhere } else { partly })
    }
}
