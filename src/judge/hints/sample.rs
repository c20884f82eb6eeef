//! The few cases that a trial is first run on. They are small, and each shows one thing.

use super::{Case, Judgement};
use crate::contest::suite;

/// The nine of the report's table come first. Then come the other sets of matches, cases that differ from
/// a match at each edge, the smallest and largest sizes, and what the solution is known to fail.
pub fn cases(judgement: &Judgement) -> Vec<Case> {
    let suite = suite::suite();
    let mut sets = Vec::from_iter(suite.iter().map(Case::matches));
    sets.sort_by_key(|set| (set.len().max(1), set.bits()));
    sets.dedup();
    let mut cases = Vec::new();
    for (index, &set) in sets.iter().enumerate() {
        // Odd and even sizes take turns, since a loop over half a pattern may be right for only one.
        let is_apt = |it: &&Case| it.matches() == set && it.size() >= 4 + index % 2;
        cases.extend(suite.iter().find(is_apt).cloned());
    }
    let near_misses = suite.iter().filter(|it| it.size() == 3 && it.matches().is_empty());
    let mut failures = judgement.runs.iter().filter(|run| !run.passed()).map(|run| &run.case);
    let ends = [suite.first(), suite.get(1), suite.last(), failures.next(), failures.next_back()];
    for case in near_misses.take(8).chain(ends.into_iter().flatten()) {
        if !cases.contains(case) {
            cases.push(case.clone());
        }
    }
    cases
}
