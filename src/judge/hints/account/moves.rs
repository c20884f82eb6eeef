//! What each step did to a pattern, and which steps made the pattern that a test compared.

use std::collections::{BTreeMap, BTreeSet};

use super::Image;
use crate::{
    Transform,
    judge::hints::{
        code::{Code, Node, Seen, SeenPattern},
        watch::{
            Place, Record, Watched,
            cells::{self, Cell},
        },
    },
};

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
    pub fn transform(&self, size: usize) -> Option<Transform> {
        cells::transform_of(self.effect.as_ref()?, size)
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
    /// Each test, with how many moves came before it and the last pattern that was named.
    pub tests: Vec<(Place, usize, Image)>,
    /// Each statement that ran, with how many tests came before it.
    pub statements: Vec<(usize, usize)>,
    /// What the first pattern looked like at its best, and where, if it was never whole.
    pub misread: Option<(usize, Image)>,
    origin: [usize; 2],
    /// Each variable that held a whole pattern: whether that was the second, and where it started.
    patterns: BTreeMap<usize, (bool, [usize; 2])>,
    /// The last value of each integer, by the node that named it.
    integers: Vec<(usize, u64)>,
}

/// A statement that is running, with what it named as it began, and how many moves there were by then.
struct Running(usize, Vec<Held>, usize);

impl Story {
    /// The runs are those of the spelling cases, which all take the same steps.
    pub fn of(code: &Code, size: usize, runs: &[Watched]) -> Self {
        let mut story = Self { size, ..Self::default() };
        let held = |index: usize, node: usize, len: usize| {
            let value = |run: &Watched, at: usize| match run.records.get(index) {
                Some(Record::Grid(_, values)) => values.get(at).copied().unwrap_or(0),
                _ => 0,
            };
            let cell = |at| {
                cells::followed(runs.iter().map(|run| value(run, at)))
                    .filter(|&it| it < 2 * size * size)
            };
            Held { node, cells: (0..len).map(cell).collect() }
        };
        let records = &runs[0].records;
        let grids =
            BTreeMap::from_iter(records.iter().enumerate().filter_map(|(index, it)| match it {
                Record::Grid(node, values) if values.len() == (size + 1).pow(2) => {
                    Some((index, held(index, *node, values.len())))
                }
                _ => None,
            }));
        story.find_patterns(code, &Vec::from_iter(grids.values()));

        let (mut running, mut latest) = (Vec::<Running>::new(), Image::new());
        for (index, record) in records.iter().enumerate() {
            let is_a_value = |it: &&Record| matches!(it, Record::Grid(..) | Record::Integer(..));
            let named = || {
                let count = records[index + 1..].iter().take_while(is_a_value).count();
                Vec::from_iter(grids.range(index..=index + count).map(|it| it.1.clone()))
            };
            match record {
                Record::Begins(statement) => {
                    story.statements.push((*statement, story.tests.len()));
                    latest = named().iter().find_map(|it| story.of_the_first(it)).unwrap_or(latest);
                    running.push(Running(*statement, named(), story.moves.len()));
                }
                // A statement that is left by a jump has no end.
                Record::Ends(statement) => {
                    if let Some(at) = running.iter().rposition(|it| it.0 == *statement) {
                        story.add_moves(code, &running.split_off(at)[0], &named());
                    }
                }
                Record::Test(place) => {
                    story.tests.push((place.clone(), story.moves.len(), latest.clone()))
                }
                Record::Integer(node, value) => story.integers.push((*node, *value)),
                _ => {}
            }
        }
        story
    }

    fn block(&self, held: &Held, [top, left]: [usize; 2]) -> Image {
        (0..self.size.pow(2))
            .map(|it| held.cells[(top + it / self.size) * (self.size + 1) + left + it % self.size])
            .collect()
    }

    fn is_whole(&self, image: &Image) -> bool {
        let area = self.size.pow(2);
        let cells = BTreeSet::from_iter(image.iter().flatten());
        cells.len() == area
            && cells.first().map(|it| *it / area) == cells.last().map(|it| *it / area)
    }

    fn find_patterns(&mut self, code: &Code, grids: &[&Held]) {
        let mut names = BTreeSet::new();
        for held in grids {
            if let Some(origin) =
                ORIGINS.into_iter().find(|&it| self.is_whole(&self.block(held, it)))
            {
                let is_second = self.block(held, origin)[0] >= Some(self.size.pow(2));
                self.patterns.entry(held.node).or_insert((is_second, origin));
                names.insert((code.node(held.node).text(), origin));
            }
        }
        let count = |origin: &[usize; 2]| names.iter().filter(|it| it.1 == *origin).count();
        self.origin = ORIGINS.into_iter().rev().max_by_key(count).unwrap_or_default();
        if self.patterns.is_empty() {
            let blocks = grids
                .iter()
                .rev()
                .flat_map(|held| ORIGINS.map(|origin| (held.node, self.block(held, origin))));
            let own =
                |image: &Image| image.iter().flatten().filter(|&&it| it < self.size.pow(2)).count();
            self.misread = blocks.max_by_key(|it| own(&it.1)).filter(|it| own(&it.1) > 0);
        }
    }

    /// There is none unless it has cells of the first pattern. A variable that is only ever read may start elsewhere.
    fn of_the_first(&self, held: &Held) -> Option<Image> {
        let image = self.block(held, self.origin);
        let area = self.size.pow(2);
        (image.iter().flatten().count() > 0 && image.iter().flatten().all(|&it| it < area))
            .then_some(image)
    }

    fn add_moves(
        &mut self,
        code: &Code,
        Running(statement, before, earlier): &Running,
        after: &[Held],
    ) {
        // What a call or a loop does through other statements is theirs.
        if self.moves.len() > *earlier {
            return;
        }
        let node = code.node(*statement);
        let sources =
            Vec::from_iter(before.iter().filter_map(|it| Some((it.node, self.of_the_first(it)?))));
        for target in after {
            let Some(to) = self.of_the_first(target) else { continue };
            let old = before.iter().find(|it| it.node == target.node);
            let other = sources
                .iter()
                .filter(|it| it.0 != target.node)
                .max_by_key(|it| self.is_whole(&it.1));
            let Some((source, from)) = other.or(sources.first()) else { continue };
            let is_idle =
                other.is_none() && node.is_loop() && writer(node, code.node(target.node)).is_some();
            let is_unchanged = old.is_some_and(|it| it.cells == target.cells) || *from == to;
            if is_unchanged && !is_idle || node.reads() {
                continue;
            }
            let place_of =
                |cell: &Option<Cell>| from.iter().position(|it| it.is_some() && it == cell);
            let effect = self.is_whole(from).then(|| to.iter().map(place_of).collect());
            self.moves.push(Move {
                statement: *statement,
                source: *source,
                target: target.node,
                effect,
                from: from.clone(),
                to,
            });
        }
    }

    /// The moves that made what a test compared, the first one first. `image` is what it compared.
    pub fn moves_behind(&self, test: usize, image: &Image) -> Vec<&Move> {
        let Some((_, count, named)) = self.tests.get(test) else { return Vec::new() };
        let mut earlier = &self.moves[..*count];
        let mut wanted = if earlier.iter().any(|it| it.to == *image) { image } else { named };
        let mut chain = Vec::new();
        while let Some(at) = earlier.iter().rposition(|it| it.to == *wanted) {
            chain.insert(0, &earlier[at]);
            (wanted, earlier) = (&earlier[at].from, &earlier[..at]);
            // The pattern as it was read may have been kept, though some moves have made it again.
            if cells::transform_of(wanted, self.size) == Some(Transform::Identity)
                && earlier.iter().all(|it| it.from != it.to)
            {
                break;
            }
        }
        chain
    }

    pub fn seen(code: &Code, stories: &[Self]) -> Seen {
        let variable = |node: usize| {
            let name = code.node(node);
            code.variable(name.text(), name.end()).map(|it| (it.scope.start, it.name.clone()))
        };
        let holding_n = |story: &Self| {
            let last = BTreeMap::from_iter(
                story.integers.iter().filter_map(|&(node, value)| Some((variable(node)?, value))),
            );
            BTreeSet::from_iter(
                last.into_iter().filter(|it| it.1 == story.size as u64).map(|it| it.0),
            )
        };
        let story = &stories[0];
        let pattern = |(&node, &(is_second, origin)): (&usize, &(bool, [usize; 2]))| SeenPattern {
            node,
            is_second,
            origin,
        };
        Seen {
            sizes: &holding_n(story) & &holding_n(&stories[1]),
            integers: story.integers.iter().filter_map(|it| variable(it.0)).collect(),
            patterns: story.patterns.iter().map(pattern).collect(),
            origin: (!story.patterns.is_empty()).then_some(story.origin),
        }
    }
}

/// The innermost statement of a step that writes to a variable.
pub fn writer<'a>(step: Node<'a>, target: Node) -> Option<Node<'a>> {
    let writes = |it: &Node| {
        let is_a_change =
            ["swap", "reverse", "strcpy", "push_back", "append"].contains(&it.callee());
        let written = if it.is(&Node::ASSIGNMENTS) || it.is(&["augmented_assignment"]) {
            it.field("left")
        } else {
            is_a_change.then_some(*it)
        };
        written.is_some_and(|it| it.descendants().iter().any(|name| name.text() == target.text()))
    };
    step.descendants().into_iter().find(writes)?.statement()
}
