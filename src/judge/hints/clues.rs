//! Lines worth a look where there is no repair. Each comes with what was seen, and with no guess.

use std::collections::BTreeSet;

use super::{code::Code, trial};
use crate::judge::{
    judgement::Judgement,
    runs::{exception::Exception, run::Run},
    warning::Concern,
};

const MOST_CLUES: usize = 5;

pub struct Clue {
    pub line: usize,
    pub seen: Seen,
}

pub enum Seen {
    Warning(Concern),
    CompileError,
    /// Python stopped the program here.
    Exception,
    /// At this N the program was here when it was ended for looping.
    Stuck(usize),
    /// In a case with the answer `right`, this line gave `printed`.
    Printed {
        printed: u8,
        right: u8,
    },
    /// This test leads to the right answer of a failing case. It ran, and the answer was not given.
    NotTaken(u8),
    /// It ran in so many of the failing cases and of the passing ones, each out of how many.
    Mostly {
        failing: [usize; 2],
        passing: [usize; 2],
    },
}

pub fn in_the_judgement(judgement: &Judgement) -> Vec<Clue> {
    let mut clues = Vec::new();
    for warning in judgement.warnings.iter().filter(|it| judgement.is_explained_by(it)) {
        add(&mut clues, warning.line, Seen::Warning(warning.concern.clone()));
    }
    if let Some(refusal) = &judgement.compile_error {
        add(&mut clues, refusal.cause.line(), Seen::CompileError);
    } else if let (Some(source), Some(said)) = (&judgement.source, judgement.last_words()) {
        add(&mut clues, Exception::find(source, said).and_then(|it| it.line), Seen::Exception);
    }
    clues
}

fn add(clues: &mut Vec<Clue>, line: Option<usize>, seen: Seen) {
    if let Some(line) =
        line.filter(|&line| clues.len() < MOST_CLUES && clues.iter().all(|it| it.line != line))
    {
        clues.push(Clue { line, seen });
    }
}

pub fn add_from_traces(clues: &mut Vec<Clue>, code: &Code, runs: &[Run]) {
    let (passing, failing): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| run.passed());
    if let Some((run, line)) = failing.iter().find_map(|run| Some((run, trial::stuck_at(run)?))) {
        add(clues, Some(line), Seen::Stuck(run.case.size()));
    }
    let (sites, tests) = (code.sites(), code.tests());
    let printing = code.all(&["expression_statement"]).into_iter().filter(|it| it.prints());
    let printing = Vec::from_iter(printing.map(|it| it.line()));
    // Later tests are often built on earlier ones, so the smallest answer that fails tells most.
    let mut telling = failing.clone();
    telling.sort_by_key(|run| (run.case.matches().len() > 1, run.case.answer().code()));
    telling.dedup_by_key(|run| run.case.answer());
    for run in telling.into_iter().take(2) {
        let (trace, right) = (trial::trace(run), run.case.answer().code());
        let has_run = |line| trace.contains(&line);
        let missed =
            tests.iter().find(|(test, site)| site.digit == right && has_run(test.node.line()));
        let is_overwritten = missed.is_some_and(|(test, site)| {
            site.node.line() != test.node.line() && has_run(site.node.line())
        });
        if let Some((test, _)) =
            missed.filter(|_| !is_overwritten && run.number().is_some_and(|it| it > right))
        {
            add(clues, Some(test.node.line()), Seen::NotTaken(right));
        }
        let Some(printed) = run.number() else { continue };
        let mut givers = Vec::from_iter(
            sites
                .iter()
                .filter(|it| it.digit == printed)
                .map(|it| it.node.line())
                .filter(|&it| has_run(it)),
        );
        givers.dedup();
        let prints = |line: &&usize| printing.contains(line);
        // Of two that both ran, it is not known which gave the answer.
        let line = match (&givers[..], &Vec::from_iter(trace.iter().filter(prints))[..]) {
            (&[line], _) | (_, &[&line]) => Some(line),
            _ => None,
        };
        add(clues, line, Seen::Printed { printed, right });
    }

    let traces = |runs: &[&Run]| {
        Vec::from_iter(runs.iter().map(|run| BTreeSet::from_iter(trial::trace(run))))
    };
    let (failing, passing) = (traces(&failing), traces(&passing));
    let share = |traces: &[BTreeSet<usize>], line| {
        [traces.iter().filter(|it| it.contains(&line)).count(), traces.len()]
    };
    let mut lines = Vec::from_iter(BTreeSet::from_iter(failing.iter().flatten().copied()));
    // These only follow from what came before.
    let endings = code.all(&["return_statement", "break_statement"]);
    lines.retain(|&line| endings.iter().all(|it| it.line() != line || !it.starts_its_line()));
    lines.retain(|&line| {
        let ([failed, all_failed], [passed, all_passed]) =
            (share(&failing, line), share(&passing, line));
        2 * failed > all_failed && 3 * passed < all_passed
    });
    // This is Ochiai's measure, squared and scaled to a whole number.
    lines.sort_by_key(|&line| {
        let (failed, passed) = (share(&failing, line)[0], share(&passing, line)[0]);
        std::cmp::Reverse(1000 * failed * failed / (failed + passed))
    });
    for line in lines.into_iter().take(2) {
        add(
            clues,
            Some(line),
            Seen::Mostly { failing: share(&failing, line), passing: share(&passing, line) },
        );
    }
}
