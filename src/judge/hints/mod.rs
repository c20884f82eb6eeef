//! What a solution really does, where it goes wrong, and the change that mends it.
//!
//! `code` reads the pupil's program, and `watch` runs it with its comparisons watched. That gives an `account`,
//! which names the step at fault. `changes` proposes edits, `aim` keeps those that suit the fault, and `search`
//! tries them cheaply in a `trial`. A repair is kept only once it has been judged as any source is. Like
//! judging, none of this starts a process: a [`Front`] builds and runs what it is asked to.

mod account;
mod aim;
mod candidates;
mod changes;
mod clues;
mod code;
mod edit;
mod kind;
mod repair;
mod sample;
mod search;
#[cfg(test)]
mod tests;
mod trial;
mod watch;

use std::collections::BTreeSet;

pub use account::{Account, Fault, Image, Reach, Slip, Test};
pub use clues::{Clue, Sign};
pub use kind::Kind;
pub use repair::{DiffLine, Mend, Repair};
pub use watch::cells::{image_of, transform_of};

use super::{
    Front, Judgement, Outcome, Run, Verdict,
    source::splice::{Splice, spliced},
};
use crate::contest::{Case, Syntax};
use aim::Aim;
use code::{Code, Node};
use edit::Edit;
use repair::{Draft, MOST_EDITS};
use search::Round;
use watch::Watch;

/// A pupil can take in no more at once.
const MOST_FAULTS: usize = 3;

/// What is known so far of a solution.
#[derive(Default)]
pub struct Hint {
    /// Its faults are sure, but its tests can be listed only as [`Self::true_account`] gives them.
    pub account: Account,
    pub repair: Option<Repair>,
    /// These are the edits of the repair or, without one, those that were seen to make the account better.
    pub mends: Vec<Mend>,
    when_mended: Option<Account>,
    /// These are facts to go on with, for when there is no repair.
    pub clues: Vec<Clue>,
    pub searched: Searched,
}

/// How a search ended.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Searched {
    #[default]
    UntilOutOfTime,
    ToItsEnd,
    /// The source is far longer, or more deeply nested, than a solution to this problem need be.
    NotSoLargeASource,
}

impl Hint {
    /// What the judgement itself shows.
    pub fn new(judgement: &Judgement) -> Self {
        let is_accepted = judgement.verdict() == Verdict::Accepted;
        let clues = if is_accepted { Vec::new() } else { clues::in_the_judgement(judgement) };
        Self { clues, ..Self::default() }
    }

    /// Whether its language is one that [`Self::search`] can read.
    pub fn is_offered(judgement: &Judgement) -> bool {
        matches!(judgement.syntax(), Some(Syntax::C | Syntax::Cpp | Syntax::Python))
    }

    /// The account, if it can be listed.
    pub fn true_account(&self) -> Option<&Account> {
        Some(&self.account).filter(|it| it.reach == Reach::Everywhere)
    }

    /// The faults to point to, which no edit has mended. A warning or a crash may be behind them all.
    pub fn faults(&self) -> Vec<&Fault> {
        let are_clear = self.clues.iter().all(|it| match &it.sign {
            Sign::Warning(concern) => clues::is_for_a_large_size(concern),
            sign => matches!(sign, Sign::Remark(_)),
        });
        let (mut faults, mut known) = (Vec::from_iter(&self.account.faults), BTreeSet::new());
        let is_left = |it| self.when_mended.iter().all(|now| now.still_has(it, &self.account));
        faults.retain(|it| is_left(it) && are_clear && self.repair.is_none());
        // Where no line can be named, the first fault is still worth telling.
        let has_lines = faults.iter().any(|it| it.line.is_some());
        faults.retain(|it| (it.line.is_some() || !has_lines) && known.insert(it.line));
        faults.truncate(MOST_FAULTS);
        faults
    }

    /// The lines that the pupil is pointed to, in the source as it was given. The first matters most.
    pub fn lines(&self) -> Vec<usize> {
        let mut lines = Vec::from_iter(self.mends.iter().flat_map(|mend| mend.lines.clone()));
        lines.extend(self.faults().iter().flat_map(|it| it.line));
        lines.extend(self.clues.iter().map(|it| it.line).filter(|_| self.repair.is_none()));
        let mut known = BTreeSet::new();
        lines.retain(|&line| known.insert(line));
        lines
    }

    /// A front that is out of time, or is told to stop, ends this with an error of its own. What was found until
    /// then remains.
    pub async fn search<F: Front>(
        &mut self,
        front: &mut F,
        judgement: &Judgement,
    ) -> Result<(), F::Error> {
        let Some(mut draft) = Draft::new(judgement).filter(|_| Self::is_offered(judgement)) else {
            return Ok(());
        };
        let (mut latest, mut before) = (None, Account::default());
        while draft.mends.len() < MOST_EDITS {
            let standing = latest.as_ref().unwrap_or(judgement);
            let Some(mut code) = Code::parse(draft.source.syntax, &draft.text) else {
                self.searched = Searched::NotSoLargeASource;
                return Ok(());
            };
            let mut account = self.watch(front, &mut code, standing, latest.is_none()).await?;
            account.tests.iter_mut().for_each(|it| it.line = draft.origin(it.line));
            // An edit must not be told as the mend of a fault that is still there.
            let was_aimed = draft.mends.last().is_some_and(|it| it.fault.is_some());
            if let Some(last) = draft.mends.last_mut() {
                last.is_sure &= last.fault.take_if(|it| account.still_has(&it.0, &it.1)).is_none();
            }
            let is_better = account.is_better_than(&before);
            // A lesser slip must not be told first, only because it was the easier to mend.
            let main = self.account.faults.first();
            let is_lesser = main.is_some_and(|it| account.still_has(it, &self.account));
            let is_a_gain = is_better || !was_aimed && clues::is_first_cured(judgement, standing);
            if is_a_gain && !is_lesser && draft.mends.iter().all(|it| it.is_sure) {
                (self.mends, self.when_mended) = (draft.mends.clone(), Some(account.clone()));
            }
            // An edit that passes more cases, and yet leaves the account no better, was an accident.
            if judgement.verdict() == Verdict::Accepted || was_aimed && !is_better {
                break;
            }
            let round = Round { draft: &draft, code: &code, standing };
            let [likely, others] = changes::remedies::propose(&code, &account, standing);
            let mut further = round.remedy(front, likely).await?;
            if further.is_none() && standing.compile_error.is_none() {
                further = round.search(front, &Aim::all(&code, &account, standing)).await?;
            }
            if further.is_none() {
                further = round.remedy(front, others).await?;
            }
            let Some((better, judged)) = further else { break };
            if better.is_proven_by(&judged) {
                let source = better.source.with_text(better.text);
                (self.repair, self.mends) = (Some(Repair { source, proof: judged }), better.mends);
                break;
            }
            (draft, latest, before) = (better, Some(judged), account);
        }
        self.searched = Searched::ToItsEnd;
        Ok(())
    }

    /// What is told to the pupil must be of their own program, and so is kept only if this `is_theirs`.
    async fn watch<F: Front>(
        &mut self,
        front: &mut F,
        code: &mut Code,
        judgement: &Judgement,
        is_theirs: bool,
    ) -> Result<Account, F::Error> {
        let Some(mut watch) = Watch::build(front, judgement, code).await? else {
            return Ok(Account::default());
        };
        if let Some((node, size)) = clues::endless_loop(&mut watch, judgement).await? {
            let clue = Clue { line: code.node(node).line(), sign: Sign::Stuck(size) };
            self.clues.splice(..0, is_theirs.then_some(clue));
            return Ok(Account { endless: Some(node), ..Account::default() });
        }
        // Each experiment would take the whole time limit, and show nothing.
        if judgement.verdict() == Verdict::TimeLimit
            && judgement.runs.iter().all(|it| it.outcome.answer().is_none())
        {
            return Ok(Account::default());
        }
        let (account, seen) = account::learn(&mut watch, code, judgement).await?;
        code.remember(seen);
        if is_theirs {
            let faults = account.faults.iter().filter(|it| it.is_sure).cloned().collect();
            self.account = Account { faults, ..account.clone() };
        }
        Ok(account)
    }
}
