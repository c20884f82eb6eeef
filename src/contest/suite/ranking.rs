//! Which cases of the suite tell the most, for a judge that takes only a few.

use std::cmp::Reverse;

use super::{sample, suite};
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{answer::Answer, case::Case},
};

/// The `count` most telling cases, the best first: one for each answer, then those that catch the
/// known mistakes, then one for each other set of matches, and then near misses.
pub fn most_telling(count: usize) -> Vec<Case> {
    let suite = suite();
    let sets = Vec::from_iter(suite.iter().map(Case::matches));
    let ranked_sets = ranked(&sets);
    let worth = |index: usize| {
        let (case, set, size) = (&suite[index], sets[index], suite[index].size());
        let with_this_set = Vec::from_iter((0..suite.len()).filter(|&other| sets[other] == set));
        // One case stands for each set. Each set picks by its own bits, so that the sizes vary.
        let pick = with_this_set[usize::from((!set).bits()) % with_this_set.len()];
        let stands_for_its_set =
            if set == sample().matches() { *case == sample() } else { index == pick };
        if stands_for_its_set {
            Worth::ShowsASet { rank: ranked_sets.iter().position(|&it| it == set) }
        } else if set.is_empty() {
            let is_earlier_peer = |&&other: &&usize| other < index && suite[other].size() == size;
            let nth_of_its_size = with_this_set.iter().filter(is_earlier_peer).count();
            Worth::NearMiss { nth_of_its_size, size: Reverse(size) }
        } else {
            Worth::Repeat { transforms: set.len(), size }
        }
    };
    let mut order = Vec::from_iter(0..suite.len());
    order.sort_by_cached_key(|&index| worth(index));
    order.into_iter().take(count).map(|index| suite[index].clone()).collect()
}

/// Why a case is worth having, the best reason first. The fields order those with the same reason.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    ShowsASet {
        rank: Option<usize>,
    },
    /// Each size has its first near miss before any size has its second.
    NearMiss {
        nth_of_its_size: usize,
        size: Reverse<usize>,
    },
    Repeat {
        transforms: usize,
        size: usize,
    },
}

/// Each of these sets once, the most telling first.
fn ranked(sets: &[TransformSet]) -> Vec<TransformSet> {
    // These show the seven answers. They also catch a turn the wrong way, and the wrong mirror.
    let mut ranked =
        Vec::from([Rot90Cw, Rot180, Rot270Cw, FlipLr, FlipTb, Identity].map(TransformSet::from));
    ranked.push(TransformSet::EMPTY);
    let mut rest = sets.to_vec();
    rest.sort_by_key(|set| (set.len(), set.bits()));
    rest.dedup();
    let mut uncaught = Mistaken::all();
    loop {
        rest.retain(|set| !ranked.contains(set));
        uncaught.retain(|solution| !ranked.iter().any(|&set| solution.fails(set)));
        let caught = |&&set: &&TransformSet| uncaught.iter().filter(|it| it.fails(set)).count();
        let Some(&best) = rest.iter().min_by_key(|set| Reverse(caught(set))) else { return ranked };
        ranked.push(best);
    }
}

/// A solution that compares rightly, but tries the answers in its own order, and may leave out a part of 5.
struct Mistaken {
    order: Vec<u8>,
    untried: TransformSet,
}

impl Mistaken {
    fn all() -> Vec<Self> {
        let mut orders = vec![Vec::new()];
        for code in 1..=6 {
            let with_code_at = |order: &Vec<u8>, at| [&order[..at], &[code], &order[at..]].concat();
            let longer = orders.iter().flat_map(|it| (0..=it.len()).map(|at| with_code_at(it, at)));
            orders = longer.collect();
        }
        let mut all = Vec::new();
        for untried in [None, Some(FlipTb), Some(Transpose), Some(Transverse)] {
            let untried = TransformSet::from_iter(untried);
            all.extend(orders.iter().cloned().map(|order| Self { order, untried }));
        }
        all
    }

    fn fails(&self, matches: TransformSet) -> bool {
        let code = |transform: Transform| Answer::from(transform).code();
        let is_found = |&&tried: &&u8| (matches - self.untried).iter().any(|it| code(it) == tried);
        *self.order.iter().find(is_found).unwrap_or(&7) != Answer::of(matches).code()
    }
}
