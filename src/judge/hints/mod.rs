//! Finding where a solution goes wrong, by finding a small change that makes it right.
//!
//! `code` reads the pupil's program, `changes` proposes edits to it, `trial` tries them cheaply, and
//! `search` chooses among them. A repair is kept only once it has been judged as any source is. Like
//! judging, none of this starts a process: a [`Front`] builds and runs what it is asked to.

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

pub use clues::{Clue, Seen};
pub use kind::Kind;
pub use repair::{DiffLine, Repair};

use super::{judgement::Judgement, runs::front::Front, verdict::Verdict};
use crate::contest::syntax::Syntax;
use code::Code;
use repair::Draft;
use search::Found;

/// What is known so far of where a solution goes wrong.
#[derive(Default)]
pub struct Hint {
    pub repair: Option<Repair>,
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
        Self { clues: clues::in_the_judgement(judgement), ..Self::default() }
    }

    /// Whether [`Self::search`] has anything to look for.
    pub fn is_offered(judgement: &Judgement) -> bool {
        let is_known = matches!(judgement.syntax(), Some(Syntax::C | Syntax::Cpp | Syntax::Python));
        is_known && judgement.verdict() != Verdict::Accepted
    }

    /// The lines that the pupil is pointed to, in the source as it was given.
    pub fn lines(&self) -> Vec<usize> {
        let mut lines: Vec<usize> = match &self.repair {
            Some(repair) => repair.mends.iter().flat_map(|mend| mend.lines.clone()).collect(),
            None => self.clues.iter().map(|clue| clue.line).collect(),
        };
        lines.sort();
        lines.dedup();
        lines
    }

    /// A front that is out of time, or is told to stop, ends this with an error of its own. The clues
    /// that were found until then remain.
    pub async fn search<F: Front>(
        &mut self,
        front: &mut F,
        judgement: &Judgement,
    ) -> Result<(), F::Error> {
        let Some(mut draft) = Draft::new(judgement).filter(|_| Self::is_offered(judgement)) else {
            return Ok(());
        };
        let mut latest = None;
        while draft.room() > 0 {
            let standing = latest.as_ref().unwrap_or(judgement);
            let Some(code) = Code::parse(draft.syntax(), draft.text.clone()) else {
                self.searched = Searched::NotSoLargeASource;
                return Ok(());
            };
            let (better, judged) = match remedy(front, &draft, &code, standing).await? {
                Some(remedied) => remedied,
                None if standing.compile_error.is_some() => break,
                None => {
                    match search::search(front, &draft, &code, standing, &mut self.clues).await? {
                        Found::Repair(repair) => {
                            self.repair = Some(*repair);
                            break;
                        }
                        Found::Part(edits) => {
                            let Some(better) = draft.with(&edits) else { break };
                            let judged = better.judge(front).await?;
                            (better, judged)
                        }
                        Found::Nothing => break,
                    }
                }
            };
            if better.is_proven_by(&judged) {
                self.repair = Some(better.finish(judged));
                break;
            }
            (draft, latest) = (better, Some(judged));
        }
        self.searched = Searched::ToItsEnd;
        Ok(())
    }
}

/// The first of the changes that the warnings call for which takes the solution further.
async fn remedy<'a, F: Front>(
    front: &mut F,
    draft: &Draft<'a>,
    code: &Code,
    standing: &Judgement,
) -> Result<Option<(Draft<'a>, Judgement)>, F::Error> {
    let passed = |it: &Judgement| it.runs.iter().filter(|run| run.passed()).count();
    for edit in changes::remedies::propose(code, standing) {
        let Some(changed) = draft.with(&[edit]) else { continue };
        let judged = changed.judge(front).await?;
        let has_fewer_causes = judged.warnings.len() < standing.warnings.len();
        let builds_better = standing.compile_error.is_some()
            && (judged.compile_error.is_none() || has_fewer_causes);
        if builds_better || passed(&judged) > passed(standing) {
            return Ok(Some((changed, judged)));
        }
    }
    Ok(None)
}
