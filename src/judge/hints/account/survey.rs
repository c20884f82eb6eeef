//! The first experiments: which comparisons have cells in them, and which loops go over cells.

use std::{collections::BTreeMap, slice};

use super::{Case, Code, Front, Node, Record, Watch, cells, watch::SURVEY};

/// With more than this, each cell has been taken for a test.
pub const MOST_TESTS: usize = 24;
/// A loop goes over cells if it takes more turns at the larger of these sizes, or ten at any.
const SURVEYED: [usize; 2] = [3, 6];
const TEN_TURNS: u64 = 11;

/// Leaves the switches of those comparisons and loops on. It returns the loops, and whether each takes N turns.
pub async fn survey<F: Front>(
    watch: &mut Watch<'_, F>,
    code: &Code,
) -> Result<BTreeMap<usize, bool>, F::Error> {
    force_comparisons(watch, &[vec![SURVEY]]).await?;
    // Until the loops are known, all count as going over cells.
    let loops = code.nodes().into_iter().filter(|it| it.is_loop() || it.is(&["for_in_clause"]));
    let failing = Vec::from_iter(loops.map(|it| it.id()).chain([SURVEY]));
    let cases = SURVEYED.map(|size| opposites(size)[0].clone());
    let mut runs = watch.run(slice::from_ref(&failing), &cases).await?;
    // What follows the first difference is seen only when a test succeeds.
    let places = runs[0].tests().into_iter().take(MOST_TESTS);
    let sets = Vec::from_iter(places.map(|it| [&failing[..], &[it.switch()]].concat()));
    runs.extend(watch.run(&sets, &cases).await?);
    force_comparisons(watch, &sets).await?;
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
    let growing = Vec::from_iter(most.keys().map(|&it| code.node(it)));
    for step in runs[0].tests().into_iter().flat_map(|it| &it.path) {
        most.retain(|&id, _| !counts_tests(code.node(id), code.node(step.0), &growing));
    }
    watch.0.always.extend(most.keys());
    // A loop comes to its test once more than it has turns.
    Ok(most.into_iter().map(|(id, [_, large])| (id, large > SURVEYED[1] as u64)).collect())
}

/// No test succeeds in these, so all are made.
pub fn opposites(size: usize) -> [Case; 2] {
    [true, false].map(|first| cells::case(size, |cell| (cell < size * size) == first))
}

/// A comparison whose operands differ between the two opposites has cells in it.
async fn force_comparisons<F: Front>(
    watch: &mut Watch<'_, F>,
    sets: &[Vec<usize>],
) -> Result<(), F::Error> {
    let mut operands = BTreeMap::<usize, [Vec<_>; 2]>::new();
    let runs = watch.run(sets, &opposites(SURVEYED[0])).await?;
    for (side, run) in [0, 1].into_iter().cycle().zip(&runs) {
        run.comparisons().for_each(|(node, it)| operands.entry(node).or_default()[side].push(it));
    }
    operands.retain(|_, [first, second]| first.iter().zip(&*second).any(|(a, b)| a != b));
    watch.0.always.extend(operands.into_keys());
    Ok(())
}

/// A loop does not go over cells if two of the `growing` ones within it do. Nor does one that leaves its work to
/// functions, and takes no cell or row by its counter.
fn counts_tests(head: Node, test: Node, growing: &[Node]) -> bool {
    let is_inner = |it: &Node| *it != head && head.holds(*it) && growing.contains(it);
    let has_a_nest = growing.iter().any(|it| it.loops().iter().any(is_inner));
    let mut users = head.field("body").map(Node::descendants).unwrap_or_default();
    users.retain(|it| it.is_an_own_call() || it.subscript().is_some());
    let is_own = |it: Node| it.variable().is_some_and(|it| it.scope.start > head.start());
    let counter = head.counter().filter(|it| it.chars().all(char::is_alphanumeric));
    let may_be_an_index = |it: Node| {
        counter.is_none_or(|counter| counter == it.text()) || is_own(it) && it.sort() == "int"
    };
    let only_calls = users.iter().any(|it| it.is_an_own_call())
        && !users.into_iter().flat_map(Node::names).any(may_be_an_index);
    head.holds(test) && (has_a_nest || only_calls)
}
