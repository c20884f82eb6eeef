//! A contest case, explained to a beginner.

use super::{
    console::{BAD, FAINT, GOOD, STRONG, list, paint},
    draw::{self, Panel},
};
use crate::{
    Grid,
    Transform::{self, *},
    contest::{Answer, Case},
    orient::compare,
    transform::Steps,
};

/// The eight in the order in which the problem lists them.
pub const CANDIDATES: [Transform; 8] =
    [Rot90Cw, Rot180, Rot270Cw, FlipLr, Transverse, FlipTb, Transpose, Identity];

/// Three panels of this width fill the screen, and each holds a pattern of N = 10.
pub const PANEL_WIDTH: usize = 25;
/// The largest pattern that fits the screen.
const MAX_DRAWN: usize = 38;

const DERIVATION: &str = "\
Why b[j][n-1-i]? Turn the page a quarter clockwise, and watch the top row:

    A B C        . . A      Row i stands up as the i-th column from the right,
    . . .   ->   . . B      which is column n-1-i. Its j-th cell is now the j-th
    . . .        . . C      from the top, in row j. Turn twice for 180°.

";

/// A transform in the problem's words.
pub fn wording(transform: Transform) -> &'static str {
    match transform {
        Rot90Cw => "90° clockwise",
        Rot180 => "180°",
        Rot270Cw => "270° clockwise",
        FlipLr => "mirror",
        Transverse => "mirror, then 90°",
        FlipTb => "mirror, then 180°",
        Transpose => "mirror, then 270°",
        Identity => "unchanged",
    }
}

pub fn title(transform: Transform) -> String {
    format!("{}: {}", Answer::from(transform), wording(transform))
}

/// Where `a[i][j]` goes, if the first and last index add up to `ends`.
fn formula(transform: Transform, ends: &str) -> String {
    let Steps { transpose, flip_lr, flip_tb } = transform.steps();
    let (row, column) = if transpose { ('j', 'i') } else { ('i', 'j') };
    let index = |flip, name| if flip { format!("[{ends}-{name}]") } else { format!("[{name}]") };
    format!("b{}{}", index(flip_tb, row), index(flip_lr, column))
}

fn pattern(cells: &Grid<bool>, mark: Option<(usize, usize)>) -> Panel {
    if cells.width() > MAX_DRAWN {
        return vec![paint(FAINT, "(too large to draw)")];
    }
    draw::grid((cells.width(), cells.height()), mark, |x, y| match cells.get(x, y) {
        Some(true) => "@".into(),
        _ => paint(FAINT, '-'),
    })
}

/// The two patterns of a case.
pub fn patterns(case: &Case) -> [Panel; 2] {
    [("before (a)", case.before()), ("after (b)", case.after())].map(|(title, cells)| {
        draw::titled(paint(STRONG, title), draw::numbered(pattern(cells, None)))
    })
}

/// What a transform makes of the first pattern, and how that compares with the second.
pub fn candidate(case: &Case, transform: Transform) -> Panel {
    let (before, after) = (case.before().view().plane, case.after().view().plane);
    let wrong = compare::difference(transform, &before, &after, |_| ()).first;
    let mut panel = pattern(&crate::apply(transform, case.before()), wrong);
    panel.push(match wrong {
        Some(point) => paint(BAD, "wrong: ") + &draw::place(point),
        None => paint(GOOD, "matches"),
    });
    draw::titled(paint(STRONG, title(transform)), panel)
}

/// Why the answer wins, in a sentence.
pub fn reason(case: &Case) -> String {
    let (matches, answer) = (case.matches(), case.answer());
    let fitting: Vec<_> = CANDIDATES
        .into_iter()
        .filter(|&transform| matches.contains(transform))
        .map(|transform| format!("{} ({})", Answer::from(transform), wording(transform)))
        .collect();
    match &fitting[..] {
        [] => "None of the eight matches, so the answer is 7.".into(),
        [only] => format!("Only {only} matches, so the answer is {answer}."),
        _ => {
            let list = if fitting.len() == 8 { "All eight".into() } else { list(fitting, "and") };
            format!("{list} match. The smallest number wins, so the answer is {answer}.")
        }
    }
}

/// The whole explanation. Its last line is the answer alone.
pub fn case(case: &Case) -> String {
    let candidates = CANDIDATES.map(|transform| {
        let mut panel = candidate(case, transform);
        let formulas = [("0-based ", "n-1"), ("1-based ", "n+1")];
        panel.splice(
            1..1,
            formulas.map(|(base, ends)| paint(FAINT, base) + &formula(transform, ends)),
        );
        panel
    });
    let guide = format!(
        "Here n = {}. Each candidate below moves a[i][j], in row i and column j, to the place in its \
         formula. It matches if the result is b. Its first wrong cell is in [brackets], with rows and \
         columns counted from 1.",
        case.size()
    );
    [
        draw::side_by_side(&patterns(case), PANEL_WIDTH),
        draw::wrap("", &guide) + "\n",
        draw::side_by_side(&candidates, PANEL_WIDTH),
        DERIVATION.into(),
        draw::wrap("", &reason(case)),
        format!("{}\n", case.answer()),
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wording_is_what_happens() {
        let turns = [Rot90Cw, Rot180, Rot270Cw];
        assert_eq!(CANDIDATES[4..7], turns.map(|turn| FlipLr.then(turn)));
        assert_eq!(
            CANDIDATES.map(|transform| Answer::from(transform).code()),
            [1, 2, 3, 4, 5, 5, 5, 6]
        );
    }

    #[test]
    fn formulas_move_a_cell_as_the_engine_does() {
        // With n = 7, i = 1 and j = 2.
        let values = [("n-1-i", "5"), ("n-1-j", "4"), ("i", "1"), ("j", "2")];
        for transform in Transform::ALL {
            let worked =
                values.iter().fold(formula(transform, "n-1"), |text, (a, b)| text.replace(a, b));
            let (x, y) = transform.map_point((2, 1), (7, 7));
            assert_eq!(worked, format!("b[{y}][{x}]"));
        }
    }

    #[test]
    fn it_fits_the_screen_at_any_size() {
        for size in [1, 10, 11, MAX_DRAWN, MAX_DRAWN + 1] {
            let corner = Grid::from_fn(size, size, |x, y| x + y == 2 * (size - 1));
            let text = case(&Case::new(Grid::new(size, size), corner).unwrap());
            assert!(text.lines().all(|line| draw::width(line) <= draw::SCREEN_WIDTH), "{text}");
            assert!(text.ends_with("\n7\n"));
        }
    }
}
