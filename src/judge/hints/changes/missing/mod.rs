//! Making one test early, while the patterns are whole, and giving its answer in its turn.
//!
//! Such an edit has two halves. A saver stores the result of a test in a new flag, and a user gives the
//! answer if the flag is set.

mod postponed;
mod savers;
mod users;

use super::{Aim, Branch, Code, Edit, Kind, Node, Side, Site, Transform, spliced};
use crate::{contest::Answer, judge::hints::Test};
use savers::{Place, Saver};

pub fn propose(code: &Code, aim: &Aim) -> Vec<Edit> {
    let is_wanted = |it: &Transform| aim.wants(Kind::TestWritten(*it));
    let is_kept = aim.wants(Kind::Postponed) || aim.wants(Kind::SavedEarlier);
    let early = aim.test().and_then(|it| it.usual).filter(|_| is_kept);
    let Some(transform) = Transform::ALL.into_iter().find(is_wanted).or(early) else {
        return Vec::new();
    };
    let digit = Answer::from(transform).code();
    let flag = if digit == 6 { "unchanged".into() } else { format!("fits{digit}") };
    let flag = code.fresh_name(&flag);
    let own = code.tests().into_iter().filter(|(_, site)| site.digit == digit);
    let own = Vec::from_iter(own.map(|it| it.0));
    let mut places = savers::places(code, &flag);
    // A result that is stored may be overwritten later.
    let made = aim.test().filter(|_| early == Some(transform)).map(|it| code.node(it.statement));
    let stored = made.filter(|it| it.is(&["declaration", "expression_statement"]));
    places.extend(stored.map(|it| Place::new(Side::After, it, &flag)));
    let mut savers = savers::propose(&places, transform, &own);
    if aim.wants(Kind::Postponed) {
        // An early test is written anew only where it was the fourth turn of a loop, which then needs three.
        if let Some(shorter) = made.map(|it| ended_before(it, aim)) {
            let with_it = |it: Saver| Some(Saver { edit: it.edit.and(shorter.clone()?), ..it });
            savers = savers.into_iter().filter_map(with_it).collect();
        }
        savers.extend(postponed::propose(code, digit, &flag, &own));
    }
    let mut edits = Vec::new();
    for user in users::propose(code, transform, &flag, &own, aim.test()) {
        for saver in savers.iter().filter(|it| it.can_go_with(&user)) {
            let edit = saver.edit.clone().and(user.clone());
            edits.push(Edit { flag: Some(flag.clone()), ..edit });
        }
    }
    edits
}

/// The loop around a test ends just before the turn that makes it.
fn ended_before(test: Node, aim: &Aim) -> Option<Edit> {
    let head = *test.loops().first()?;
    let is_an_end = |it: &Node| it.statement() == Some(head) && !["0", "1"].contains(&it.text());
    let end = head.all(&Node::NUMBERS).into_iter().rfind(is_an_end)?;
    let later = &aim.account.tests[aim.fault?.test?..];
    let left = later.iter().take_while(|it| it.place.is_like(&later[0].place));
    let sooner = usize::checked_sub(end.text().parse().ok()?, left.count())?;
    let mut edit = Edit::of(Kind::Bound, end, sooner.to_string());
    // Python's switch would be the whole loop, and clash with every change in it. Only C needs one.
    edit.switches.retain(|_| !test.code.is_python());
    Some(edit.odd(1))
}
