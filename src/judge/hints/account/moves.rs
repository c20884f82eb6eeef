//! What each step did to a pattern, and which steps made the pattern that a test compared.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Code, Image, Node, Record, Seen, Test, Transform, Transform::*, Watched, cells};

/// The moves that the problem names. A step that makes one of them is meant to make one of them.
pub const PLAIN: [Transform; 4] = [Rot90Cw, Rot180, Rot270Cw, FlipLr];
/// A solution makes a dozen or two.
const MOST_MOVES: usize = 100;
/// Rows and columns may each count from 0 or from 1.
const ORIGINS: [[usize; 2]; 4] = [[0, 0], [1, 1], [1, 0], [0, 1]];

/// What a variable held at some moment.
#[derive(Clone)]
struct Held {
    node: usize,
    /// Its first N + 1 rows and columns.
    cells: Vec<Option<Cell>>,
}

/// One run of a statement that changed the first pattern, or a copy of it.
#[derive(Clone)]
pub struct Move {
    pub statement: usize,
    /// The nodes that name what it read and what it wrote.
    pub source: usize,
    pub target: usize,
    /// What it makes of a lettered pattern. That is not known if its source had lost cells already.
    pub effect: Option<Image>,
    from: Image,
    to: Image,
}

impl Move {
    pub fn transform(&self) -> Option<Transform> {
        cells::transform_of(self.effect.as_ref()?)
    }

    /// Whether it starts from the pattern as that was read.
    pub fn starts_afresh(&self) -> bool {
        cells::transform_of(&self.from) == Some(Identity)
    }

    pub fn is_plain(&self) -> bool {
        self.transform().is_some_and(|it| PLAIN.contains(&it))
    }

    pub fn is_broken(&self) -> bool {
        self.effect.is_some() && self.transform().is_none()
    }

    /// The middle cell, or the middle row, may be left to a later step.
    fn is_completed_by(&self, next: &Self) -> bool {
        let agrees = self.to.iter().zip(&next.to).all(|(own, now)| own.is_none() || own == now);
        agrees && self.to.contains(&None) && self.from == next.from && next.transform().is_some()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let has_its_effect =
            self.effect.is_none() || other.effect.is_none() || self.effect == other.effect;
        self.target == other.target && has_its_effect
    }
}

/// A run at one size in which no test succeeds.
#[derive(Default)]
pub struct Story {
    pub size: usize,
    pub moves: Vec<Move>,
    /// For each test, this is how many moves came before it, and the pattern that its statements name.
    pub tests: Vec<(usize, Image)>,
    /// Each statement that ran, with how many tests came before it.
    pub statements: Vec<(usize, usize)>,
    /// What a pattern that was never whole looked like at its best, and where.
    pub misread: Option<(usize, Image)>,
    origin: [usize; 2],
    /// Each node that named a whole pattern, and whether that was the second.
    pub patterns: BTreeMap<usize, bool>,
    /// Each value of an integer, with the node that named it.
    integers: Vec<(usize, u64)>,
}

/// A statement that is running, with what it named as it began, and how many moves and tests there were by then.
struct Running(usize, Vec<Held>, [usize; 2]);

impl Story {
    /// The runs are those of the spelling cases, which all take the same steps.
    pub fn of(code: &Code, size: usize, runs: &[Watched], tests: &[Test]) -> Self {
        let mut story = Self { size, ..Self::default() };
        let (records, mut grids) = (&runs[0].records, BTreeMap::new());
        for (index, record) in records.iter().enumerate() {
            let Record::Grid(node, _) = *record else { continue };
            let value = |run: &Watched, at: usize| match run.records.get(index) {
                Some(Record::Grid(_, values)) => values.get(at).copied().unwrap_or(0),
                _ => 0,
            };
            let cell = |at| cells::followed(runs.iter().map(|run| value(run, at)));
            let cells =
                (0..(size + 1).pow(2)).map(|at| cell(at).filter(|&it| it < 2 * size * size));
            grids.insert(index, Held { node, cells: cells.collect() });
        }
        story.find_patterns(code, &Vec::from_iter(grids.values()));

        let (mut running, mut latest) = (Vec::<Running>::new(), None::<&Test>);
        for (index, record) in records.iter().enumerate() {
            let is_a_value = |it: &&Record| matches!(it, Record::Grid(..) | Record::Integer(..));
            let named = || {
                let count = records[index + 1..].iter().take_while(is_a_value).count();
                Vec::from_iter(grids.range(index..=index + count).map(|it| it.1.clone()))
            };
            match record {
                Record::Begins(statement) => {
                    story.statements.push((*statement, story.tests.len()));
                    let counts = [story.moves.len(), story.tests.len()];
                    running.push(Running(*statement, named(), counts));
                }
                // A statement that is left by a jump has no end.
                Record::Ends(statement) => {
                    if let Some(at) = running.iter().rposition(|it| it.0 == *statement) {
                        story.add_moves(code, &running.split_off(at)[0], &named());
                    }
                }
                Record::Test(place) if latest.is_none_or(|it| !it.place.holds(place)) => {
                    latest = tests.iter().find(|it| it.place.holds(place));
                    let leads_here = |it: &&Running| {
                        place.path.iter().any(|step| code.node(it.0).holds(code.node(step.0)))
                    };
                    let mut named = running.iter().rev().filter(leads_here).flat_map(|it| &it.1);
                    let image = named.find_map(|it| story.of_the_first(it)).unwrap_or_default();
                    story.tests.push((story.moves.len(), image));
                }
                Record::Integer(node, value) => story.integers.push((*node, *value)),
                _ => {}
            }
        }
        story
    }

    fn block(&self, held: &Held, [top, left]: [usize; 2]) -> Image {
        let rows = held.cells.chunks(self.size + 1).skip(top).take(self.size);
        rows.flat_map(|row| &row[left..][..self.size]).copied().collect()
    }

    fn is_whole(&self, image: &Image) -> bool {
        let area = self.size.pow(2);
        let cells = BTreeSet::from_iter(image.iter().flatten());
        cells.len() == area
            && cells.first().map(|it| *it / area) == cells.last().map(|it| *it / area)
    }

    fn find_patterns(&mut self, code: &Code, grids: &[&Held]) {
        let (area, mut names, mut blocks) = (self.size.pow(2), BTreeSet::new(), Vec::new());
        for held in grids {
            let all = ORIGINS.map(|origin| (origin, self.block(held, origin)));
            if let Some((origin, block)) = all.iter().find(|it| self.is_whole(&it.1)) {
                self.patterns.entry(held.node).or_insert(block[0] >= Some(area));
                names.insert((code.node(held.node).text(), *origin));
            }
            blocks.extend(all.map(|it| (held.node, it.1)));
        }
        let count = |origin: &[usize; 2]| names.iter().filter(|it| it.1 == *origin).count();
        self.origin = ORIGINS.into_iter().rev().max_by_key(count).unwrap_or_default();
        let lost = [false, true].into_iter().find(|it| self.patterns.values().all(|own| own != it));
        // An array that holds both patterns is watched only as far as the first row of the second.
        blocks.retain(|it| lost != Some(true) || it.1.iter().flatten().all(|&it| it >= area));
        for cell in blocks.iter_mut().flat_map(|it| &mut it.1) {
            *cell = cell.filter(|&it| Some(it >= area) == lost).map(|it| it % area);
        }
        let own = |it: &(usize, Image)| it.1.iter().flatten().count();
        self.misread = blocks.into_iter().rev().max_by_key(own).filter(|it| own(it) > 0);
    }

    /// There is none unless it has cells of the first pattern. A variable that is only ever read may start elsewhere.
    fn of_the_first(&self, held: &Held) -> Option<Image> {
        let image = self.block(held, self.origin);
        let last = image.iter().flatten().max()?;
        (*last < self.size.pow(2)).then_some(image)
    }

    fn add_moves(&mut self, code: &Code, running: &Running, after: &[Held]) {
        let &Running(statement, ref before, [earlier, tests]) = running;
        let node = code.node(statement);
        let calls = node.own_call().is_some();
        // What a call or a loop does through other statements is theirs. One that makes many tests makes many moves.
        let is_many = calls && self.tests.len() > tests + 1;
        if self.moves.len() > earlier.min(MOST_MOVES) || node.reads() || is_many {
            return;
        }
        let sources = before.iter().filter_map(|it| Some((it.node, self.of_the_first(it)?)));
        let sources = Vec::from_iter(sources);
        // A loop of Python's that takes one pattern after another makes none of them.
        let taken = node.field("left").filter(|_| node.is_loop());
        let is_made = |held: &&Held| taken.is_none_or(|it| !it.holds(code.node(held.node)));
        for held @ &Held { node: target, .. } in after.iter().filter(is_made) {
            let Some(to) = self.of_the_first(held) else { continue };
            let others = sources.iter().filter(|it| it.0 != target);
            let other = others.max_by_key(|it| (it.1 == to, self.is_whole(&it.1)));
            let Some((source, from)) = other.or(sources.first()).cloned() else { continue };
            // A loop that writes what was there already, as by swapping each pair twice, is meant as a move too.
            let name = code.node(target);
            let writer = writer(node, name).filter(|_| node.is_loop() && !calls);
            let swaps = |it: Node| other.is_none() && uses(it, name) > 1;
            let is_as_it_was = before.iter().any(|it| it.node == target && it.cells == held.cells);
            if writer.is_some_and(swaps) || from != to && (!is_as_it_was || writer.is_some()) {
                let place_of = |cell: &Option<Cell>| from.iter().position(|it| it == cell);
                let effect = self.is_whole(&from).then(|| to.iter().map(place_of).collect());
                let step = Move { statement, source, target, effect, from, to };
                let last = self.moves.last_mut().filter(|it| it.is_completed_by(&step));
                match last.filter(|it| code.node(it.target).text() == name.text()) {
                    Some(begun) => (begun.effect, begun.to) = (step.effect, step.to),
                    None => self.moves.push(step),
                }
            }
        }
        // A loop may compare each cell as soon as it has moved it.
        self.tests[tests..].iter_mut().for_each(|it| it.0 = self.moves.len());
    }

    /// Whether another step ever makes the same of the same pattern. Which of the two serves a test is then not known.
    pub fn has_a_twin(&self, statement: usize) -> bool {
        let mut own = self.moves.iter().filter(|it| it.statement == statement);
        let are_twins =
            |a: &Move, b: &Move| a.target != b.target && a.from == b.from && a.to == b.to;
        own.any(|own| self.moves.iter().any(|it| are_twins(it, own)))
    }

    /// The moves between a test and the one before it.
    pub fn moves_just_before(&self, test: usize) -> Vec<&Move> {
        let count =
            |test: Option<usize>| test.and_then(|it| self.tests.get(it)).map_or(0, |it| it.0);
        self.moves.iter().take(count(Some(test))).skip(count(test.checked_sub(1))).collect()
    }

    /// The moves that made what a test compared, the first one first. `image` is what it compared.
    pub fn moves_behind(&self, test: usize, image: &Image) -> Vec<&Move> {
        let Some((count, named)) = self.tests.get(test) else { return Vec::new() };
        let mut earlier = &self.moves[..*count];
        let mut wanted = if earlier.iter().any(|it| it.to == *image) { image } else { named };
        let mut chain = Vec::new();
        while let Some(at) = earlier.iter().rposition(|it| it.to == *wanted) {
            chain.insert(0, &earlier[at]);
            (wanted, earlier) = (&earlier[at].from, &earlier[..at]);
            // The pattern as it was read may have been kept, though some moves have made it again.
            let may_be_kept = earlier.iter().all(|it| it.from != it.to)
                || earlier.last().is_some_and(|it| it.to != *wanted);
            if may_be_kept && chain[0].starts_afresh() {
                break;
            }
        }
        chain
    }

    pub fn seen(code: &Code, stories: &[Self]) -> Seen {
        let variable =
            |node| code.node(node).variable().map(|it| (it.scope.start, it.name.clone()));
        let ends_as_n = |story: &Self, wanted: &(usize, String)| {
            let last = story.integers.iter().rfind(|it| variable(it.0).as_ref() == Some(wanted));
            last.is_some_and(|it| it.1 == story.size as u64)
        };
        let story = &stories[0];
        let sizes = story.integers.iter().filter(|it| it.1 == story.size as u64);
        let mut sizes = Vec::from_iter(sizes.filter_map(|it| variable(it.0)));
        sizes.retain(|it| stories.iter().all(|story| ends_as_n(story, it)));
        Seen {
            sizes,
            integers: story.integers.iter().filter_map(|it| variable(it.0)).collect(),
            patterns: story.patterns.clone(),
            origin: (!story.patterns.is_empty()).then_some(story.origin),
        }
    }
}

/// The innermost statement of a step that writes to a variable.
pub fn writer<'a>(step: Node<'a>, target: Node) -> Option<Node<'a>> {
    let writes = |it: &Node| match it.callee() {
        "swap" | "reverse" | "strcpy" | "push_back" | "append" => uses(*it, target) > 0,
        _ => {
            it.kind().contains("assignment")
                && it.field("left").is_some_and(|it| uses(it, target) > 0)
        }
    };
    step.descendants().into_iter().find(writes)?.statement()
}

/// How often a phrase names a pattern. Its length in an index does not count, nor does another's member of that name.
fn uses(phrase: Node, pattern: Node) -> usize {
    let mut parts = phrase.descendants();
    let indices = Vec::from_iter(parts.iter().filter_map(|it| Some(it.subscript()?.1)));
    parts.retain(|it| it.text() == pattern.text() && !it.is_field("field"));
    parts.iter().filter(|it| !indices.iter().any(|index| index.holds(**it))).count()
}
