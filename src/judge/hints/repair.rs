//! A pupil's source with some edits made, and the proof that it is then right.

use similar::{ChangeTag, TextDiff};

use super::{Account, Code, Edit, Fault, Front, Judgement, Kind, Node, Splice, Verdict, spliced};
use crate::{
    contest::tokens::{self, Token},
    judge::{Rules, Source, examine_source, warning::Concern},
};

pub const MOST_EDITS: usize = 3;
/// The same change at many places is pointed to at the first few.
const MOST_LINES: usize = 3;

/// One edit of a repair.
#[derive(Clone)]
pub struct Mend {
    pub kind: Kind,
    /// These are lines of the source as it was given.
    pub lines: Vec<usize>,
    /// The fault that it was aimed at, if any, and the account of the program after the edits before this.
    pub fault: Option<(Fault, Account)>,
    /// The phrase that it changes at its first place, and what that becomes.
    pub old: String,
    pub new: String,
}

pub struct Repair {
    pub source: Source,
    /// The judgement of that very source, which is accepted.
    pub proof: Judgement,
}

pub enum DiffLine {
    /// A line with its number in the old source.
    Kept(usize, String),
    Removed(usize, String),
    Added(String),
    /// Some lines that are kept are not shown.
    Gap,
}

impl Repair {
    /// What has changed, with two lines around each change.
    pub fn diff(&self, old: &Source) -> Vec<DiffLine> {
        let diff = TextDiff::from_lines(old.text(), self.source.text());
        let mut lines = Vec::new();
        for group in diff.grouped_ops(2) {
            lines.extend((!lines.is_empty()).then_some(DiffLine::Gap));
            for change in group.iter().flat_map(|it| diff.iter_changes(it)) {
                let (number, text) =
                    (change.old_index().unwrap_or(0) + 1, change.value().trim_end().to_owned());
                lines.push(match change.tag() {
                    ChangeTag::Equal => DiffLine::Kept(number, text),
                    ChangeTag::Delete => DiffLine::Removed(number, text),
                    ChangeTag::Insert => DiffLine::Added(text),
                });
            }
        }
        lines
    }
}

/// A repair in the making.
pub struct Draft<'a> {
    original: &'a Judgement,
    pub source: &'a Source,
    pub text: String,
    pub mends: Vec<Mend>,
    /// For each line of the text, this is the line of the original that it came from, or was added for.
    origins: Vec<usize>,
}

impl<'a> Draft<'a> {
    pub fn new(original: &'a Judgement) -> Option<Self> {
        let source = original.source.as_ref()?;
        let text = source.text().to_owned();
        let origins = (1..=text.split('\n').count()).collect();
        Some(Self { original, source, text, mends: Vec::new(), origins })
    }

    pub fn origin(&self, line: usize) -> usize {
        self.origins[line.clamp(1, self.origins.len()) - 1]
    }

    /// Makes one edit, which may have several places. `code` is that of this draft. There is none if they overlap.
    pub fn with(
        &self,
        code: &Code,
        edits: &[Edit],
        fault: Option<(Fault, Account)>,
    ) -> Option<Self> {
        let mut splices = Vec::from_iter(
            edits.iter().flat_map(|edit| &edit.splices).map(|it| code.expanded.in_the_source(it)),
        );
        splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        // Every use of a macro may have asked for the same change to its definition.
        splices.dedup();
        let text = spliced(&self.text, 0..self.text.len(), &splices)?;
        let (first, mut origins) = (edits.first()?, self.origins.clone());
        let line_at = |byte| self.text[..byte].matches('\n').count();
        // A line that is moved is found in the text that is removed. A lone brace could be any.
        let moved_from = |line: &str| {
            let place = |(it, _): &Splice| Some(it.start + self.text[it.clone()].find(line)?);
            let is_a_move = matches!(first.kind, Kind::TestMoved | Kind::StepMoved);
            splices.iter().find_map(place).filter(|_| is_a_move && line.len() > 1)
        };
        for (bytes, new) in splices.iter().rev() {
            let line = line_at(bytes.start);
            // Whole lines that are added belong to the line that their edit points to.
            let blamed = first.lines.first().filter(|_| bytes.is_empty());
            let origin = blamed.map_or(self.origins[line], |&it| self.origin(it));
            let added = usize::from(bytes.is_empty() && new.starts_with(['\r', '\n']));
            let lines = line + added..line_at(bytes.end) + added;
            origins.splice(lines, vec![origin; new.matches('\n').count()]);
            for (own, text) in origins[line..].iter_mut().zip(new.lines()) {
                *own = moved_from(text.trim()).map_or(*own, |it| self.origins[line_at(it)]);
            }
        }
        let (old, new) = phrase(code, first);
        let lines = edits.iter().flat_map(|it| &it.lines).take(MOST_LINES);
        let lines = lines.map(|&it| self.origin(it)).collect();
        let mend = Mend { kind: first.kind, lines, fault, old, new };
        let mends = self.mends.iter().cloned().chain([mend]).collect();
        Some(Self { text, mends, origins, ..*self })
    }

    pub async fn judge<F: Front>(&self, front: &mut F) -> Result<Judgement, F::Error> {
        let source = self.source.with_text(self.text.clone());
        let rules =
            Rules { is_for_marks: false, is_for_a_proof: true, ..self.original.rules.clone() };
        examine_source(front, source, self.original.wished_standard, &rules).await
    }

    /// Whether a function that had a use is now named only where it is declared.
    pub fn leaves_dead_code(&self, code: &Code) -> bool {
        let [old, new] = [self.source.text(), &self.text].map(|it| tokens::cut(code.syntax, it));
        code.functions.iter().any(|function| {
            let heads = code.functions.iter().filter(|it| it.name == function.name).count();
            let count = |all: &[Token]| all.iter().filter(|it| it.text == function.name).count();
            count(&old) > heads && count(&new) <= heads
        })
    }

    /// It is accepted, and has no kind of warning that the original lacked. That USACO's header is missing shows only
    /// once a program is seen to suit USACO.
    pub fn is_proven_by(&self, judged: &Judgement) -> bool {
        let old = self.original.warnings.iter().map(|it| it.concern.name());
        let old = Vec::from_iter(old.chain([Concern::UsacoHeader.name()]));
        judged.verdict() == Verdict::Accepted
            && judged.warnings.iter().all(|it| old.contains(&it.concern.name()))
    }
}

/// The smallest phrase that has an edit's changes in it and is more than one word, before and after.
fn phrase(code: &Code, edit: &Edit) -> (String, String) {
    let starts = edit.splices.iter().map(|it| it.0.start);
    let bytes =
        starts.min().unwrap_or(0)..edit.splices.iter().map(|it| it.0.end).max().unwrap_or(0);
    let is_a_part = |it: &Node| {
        it.kind().ends_with("argument_list")
            || it.is_under(&["sizeof_expression"])
            || it.is_under(&Node::SUBSCRIPTS)
            || it.is_under(&["subscript_argument_list"])
    };
    let is_a_phrase = |it: &Node| !it.children().is_empty() && !is_a_part(it);
    let node = code.root().around(&bytes).ancestors().find(is_a_phrase).unwrap_or(code.root());
    (node.text().into(), spliced(&code.text, node.range(), &edit.splices).unwrap_or_default())
}
