//! Which step is behind a test that goes wrong, and which steps are behind none.

use super::{Account, Answer, Code, Node, Story, Test, wrong_move::is_as_named};

/// What gives a test its wrong answer, of the steps that follow its success and that of no right test. It is the one
/// with a number in it, or else the last to use a name. One with the right number is blamed only if the test `is_apart`.
pub fn step_after<'a>(
    code: &'a Code,
    all: &[Test],
    test: &Test,
    is_apart: bool,
) -> Option<Node<'a>> {
    let is_cleared = |id| all.iter().any(|it| it.is_right() && it.sequel.contains(id));
    let steps = test.sequel.iter().filter(|it| !is_cleared(it)).map(|&it| code.node(it));
    let (sites, due) = (code.sites(), test.usual.map(|it| Answer::from(it).code()));
    let has_a_number = |step: &Node| sites.iter().any(|it| it.node.statement() == Some(*step));
    let step =
        steps.clone().find(has_a_number).or(steps.rev().find(|it| !it.names().is_empty()))?;
    let is_sound = sites.iter().any(|it| step.holds(it.node) && Some(it.digit) == due);
    (is_apart || !is_sound).then_some(step)
}

/// The statement that gives a test's answer, if other tests are made between the two, or for other answers on its line.
pub fn late_answer<'a>(code: &'a Code, all: &[Test], test: &Test) -> Option<Node<'a>> {
    let sites = code.sites().into_iter().filter(|it| Some(it.digit) == test.answer());
    // In Python only the first statement of a line is seen to run.
    let has_run = |step: &Node| test.sequel.iter().any(|&it| code.node(it).line() == step.line());
    let step = sites.filter_map(|it| it.node.statement()).find(has_run)?;
    let mut others = all.iter().filter(|it| (it.line, it.answer()) != (test.line, test.answer()));
    others.any(|it| test.line <= it.line && it.line < step.line()).then_some(step)
}

/// What makes a test look for the wrong thing: its comparison, or a loop or an early yes which leaves cells out. Where no
/// move could be watched, it may be an assignment to cells that runs only on the way to wrong tests.
pub fn step_behind<'a>(
    code: &'a Code,
    account: &Account,
    index: usize,
    story: &Story,
) -> Option<Node<'a>> {
    let (tests, test) = (&account.tests, &account.tests[index]);
    // Neither a move nor a comparison is to blame where the first pattern is gone, though patterns can be watched.
    let is_gone = story.moves.is_empty() && story.tests.iter().all(|it| it.1.is_empty());
    if is_gone && !story.patterns.is_empty() && !test.has_cells() {
        return None;
    }
    // The test for 6 needs no move, so one that comes after moves has been given the wrong pattern.
    let is_late = test.answer() == Some(6) && !story.moves_behind(index, &test.image()).is_empty();
    let comparison = code.node(test.place.comparison);
    // Which of its parts is wrong has not been seen.
    if test.has_parts && is_suspect(tests, test) {
        return comparison.function();
    }
    if is_suspect(tests, test) && !is_late && !comparison.heads().is_empty() {
        return Some(in_the_loops(account, test, comparison));
    }
    // The tests for 2 and 5 stay right with a quarter turn the wrong way, and so clear nothing.
    let clears = |it: &Test| it.is_right() && !matches!(it.answer(), Some(2 | 5));
    let is_cleared =
        |id| story.statements.iter().any(|it| it.0 == id && tests.get(it.1).is_none_or(clears));
    let is_blind = story.moves.iter().all(|it| it.effect.is_none());
    let steps = story.statements.iter().filter(|it| is_blind && it.1 == index).map(|it| it.0);
    let loops = steps.filter(|it| account.over_cells.contains_key(it) && !is_cleared(*it));
    let loops = loops.map(|it| code.node(it)).filter(|it| !it.reads() && !it.holds(comparison));
    let mut assignments = loops.flat_map(|it| it.all(&Node::ASSIGNMENTS));
    assignments.rfind(|it| !it.is_in_a_loops_head())
}

/// A comparison is to blame, unless a loop around it is too short, or it is said yes to before all cells are seen.
fn in_the_loops<'a>(account: &Account, test: &Test, comparison: Node<'a>) -> Node<'a> {
    let heads = comparison.heads().into_iter();
    let takes_n_turns = |it: &Node| account.over_cells.get(&it.id()).copied();
    let short = heads.clone().find(|it| it.counter().is_some() && takes_n_turns(it) == Some(false));
    let is_a_yes = |it: &Node| ["1", "true", "True"].contains(&it.text());
    let steps = test.sequel.iter().map(|&it| comparison.code.node(it));
    let mut yeses = steps.filter(|it| it.children().iter().any(is_a_yes));
    let early = yeses.find(|yes| heads.clone().any(|it| it.holds(*yes)));
    let cause = early.or(heads.clone().rfind(|it| takes_n_turns(it).is_some()));
    short.or(cause.filter(|_| test.is_partial())).unwrap_or(comparison)
}

/// Whether a test's comparison may be what is wrong. It may if it fails all the tests that it serves, or finds
/// the same for all, or is a formula for one wrong test that only the parts of 5 use too.
fn is_suspect(tests: &[Test], test: &Test) -> bool {
    let sharing =
        Vec::from_iter(tests.iter().filter(|it| it.place.comparison == test.place.comparison));
    let but_five = Vec::from_iter(sharing.iter().filter(|it| it.answer() != Some(5)));
    sharing.iter().all(|it| !it.is_right() && (it.usual.is_none() || sharing.len() == 1))
        || sharing.len() > 2 && sharing.iter().all(|it| it.usual == test.usual)
        || matches!(but_five[..], [only] if !only.is_right())
}

/// The test's own statements, the loops around them and the `if` that acts on what those found. Then come those
/// that ran since the test before it, the latest first. The reading comes before all if the test has no cell to compare.
pub fn leading_to(code: &Code, test: &Test, index: usize, story: &Story) -> Vec<usize> {
    let since = story.statements.iter().rev().filter(|it| it.1 == index).map(|it| it.0);
    let mut around = code.node(test.statement).loops();
    let after = around.iter().flat_map(|it| it.later().into_iter().take(1));
    around.extend(after.rev().find(|it| it.is(&["if_statement"])));
    let around = around.into_iter().map(Node::id);
    let mut readers = if test.has_cells() { Vec::new() } else { code.statements() };
    readers.retain(|it| it.is_loop() && it.reads());
    let own = [test.statement].into_iter().chain(around).chain(test.path().rev());
    readers.into_iter().map(Node::id).chain(own).chain(since).collect()
}

/// The statements that are known to do their part.
pub fn sound(code: &Code, account: &Account, story: &Story) -> Vec<usize> {
    let tests = &account.tests;
    let has_read_both = [false, true].iter().all(|it| story.patterns.values().any(|own| own == it))
        && tests.iter().any(Test::has_cells);
    // A loop may store each cell that it reads in all its new places too.
    let moves = |it: &Node| {
        let cells = Vec::from_iter(it.targets().into_iter().filter(|it| it.is_a_cell()));
        cells.len() > 1
            && cells.iter().flat_map(|it| it.descendants()).any(|it| it.operator() == "-")
    };
    let is_a_step = |it: &Node| it.is_loop() || it.is(&["expression_statement"]);
    let only_reads =
        |it: &Node| has_read_both && is_a_step(it) && it.reads() && !it.prints() && !moves(it);
    let mut sound = Vec::from_iter(code.statements().into_iter().filter(only_reads));
    for (index, test) in tests.iter().enumerate() {
        let Some(demands) = test.demands_at(story.size) else { continue };
        let mut chain = story.moves_behind(index, &demands.image());
        let formula = test.usual.filter(|_| chain.is_empty());
        chain.retain(|it| it.is_plain() || test.is_right() && !it.is_broken());
        chain.retain(|it| !story.has_a_twin(it.statement));
        // A step that chooses among moves has been seen to be sound only for one.
        let steps = chain.iter().map(|it| code.node(it.statement)).filter(|it| !it.chooses());
        sound.extend(steps.filter(|it| !it.holds(code.node(test.statement))));
        let comparison = code.node(test.place.comparison);
        let is_sound = test.is_right() && !account.is_repeated(index) && !is_suspect(tests, test);
        let is_sound = is_sound || is_as_named(comparison, formula);
        sound.extend((is_sound && test.mixed.is_none()).then_some(comparison));
    }
    sound.into_iter().map(Node::id).collect()
}
