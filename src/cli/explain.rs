//! The explanation of a contest case, laid out for a terminal.

use super::{
    draw::{self, Panel},
    style::{BAD, FAINT, GOOD, STRONG, paint},
};
use crate::{
    Grid,
    contest::{
        Case,
        explanation::{self, Base, Candidate, Formula},
        words::{Language, Phrase},
    },
    engine::Point,
};

/// Three panels of this width fill the screen, and each holds a pattern of N = 10.
pub const PANEL_WIDTH: usize = 25;
/// The largest pattern that fits the screen.
const MAX_DRAWN: usize = 38;

const QUARTER_TURN: [&str; 3] = [
    "    A B C        . . A      ",
    "    . . .   ->   . . B      ",
    "    . . .        . . C      ",
];

fn pattern(language: Language, cells: &Grid<bool>, mark: Option<Point>) -> Panel {
    if cells.width() > MAX_DRAWN {
        return vec![paint(FAINT, language.say(Phrase::TooLargeToDraw))];
    }
    let symbol = |Point { x, y }| if cells[(x, y)] { "@".into() } else { paint(FAINT, '-') };
    draw::grid(cells.size(), mark, symbol)
}

/// The two patterns of a case.
pub fn patterns(language: Language, case: &Case) -> [Panel; 2] {
    [(Phrase::Before, case.before()), (Phrase::After, case.after())].map(|(title, cells)| {
        let rows = draw::numbered(pattern(language, cells, None));
        draw::titled(paint(STRONG, language.say(title)), rows)
    })
}

pub fn candidate(language: Language, candidate: &Candidate) -> Panel {
    let mut panel = pattern(language, &candidate.pattern, candidate.first_wrong);
    panel.push(match candidate.first_wrong {
        Some(point) => paint(BAD, language.say(Phrase::FirstWrong(point, Base::One))),
        None => paint(GOOD, language.say(Phrase::Matches)),
    });
    draw::titled(paint(STRONG, language.say(Phrase::Title(candidate.transform))), panel)
}

fn derivation(language: Language) -> String {
    let mut text = draw::wrap("", &language.say(Phrase::WhyThisFormula)) + "\n";
    let indent = QUARTER_TURN[0].len();
    let beside = draw::lines(&language.say(Phrase::Derivation), draw::SCREEN_WIDTH - indent);
    for (y, line) in beside.iter().enumerate() {
        text += &format!("{:indent$}{line}\n", QUARTER_TURN.get(y).unwrap_or(&""));
    }
    text + "\n"
}

/// The whole explanation. Its last line is the answer alone.
pub fn case(language: Language, case: &Case) -> String {
    let candidates = explanation::candidates(case).map(|each| {
        let formula = |base| {
            let label = paint(FAINT, language.say(Phrase::CountedFrom(base)));
            format!("{label} {}", Formula(each.transform, base))
        };
        let mut panel = candidate(language, &each);
        panel.splice(1..1, [Base::Zero, Base::One].map(formula));
        panel
    });
    [
        draw::side_by_side(&patterns(language, case), PANEL_WIDTH),
        draw::wrap("", &language.say(Phrase::Guide(case.size()))) + "\n",
        draw::side_by_side(&candidates, PANEL_WIDTH),
        derivation(language),
        draw::wrap("", &language.say(Phrase::Reason(case.matches()))),
        format!("{}\n", case.answer()),
    ]
    .concat()
}

#[cfg(test)]
mod tests;
