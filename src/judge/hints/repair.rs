//! A pupil's source with some edits made, and the proof that it is then right.

use std::cmp::Reverse;

use similar::{Algorithm, ChangeTag, DiffTag, TextDiff, capture_diff_slices};

use super::{Account, Code, Edit, Fault, Front, Judgement, Kind, Node, Verdict, spliced};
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
    /// Whether they are worth pointing to without a repair. An edit that lies away from its fault may be an accident.
    pub(super) is_sure: bool,
    /// The fault that it was aimed at, if any, and the account of the program after the edits before this.
    pub fault: Option<(Fault, Account)>,
    /// The whole text that it was made to.
    earlier: String,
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
}

impl<'a> Draft<'a> {
    pub fn new(original: &'a Judgement) -> Option<Self> {
        let source = original.source.as_ref()?;
        Some(Self { original, source, text: source.text().into(), mends: vec![] })
    }

    /// The line of the original that a line of this text comes from.
    pub fn origin(&self, mut line: usize) -> usize {
        let mut new = &self.text;
        for old in self.mends.iter().rev().map(|it| &it.earlier) {
            (line, new) = (line_before_an_edit(old, new, line), old);
        }
        line
    }

    /// Makes one edit, which may have several places. `code` is that of this draft. There is none if they overlap.
    pub fn with(
        &self,
        code: &Code,
        edits: &[Edit],
        fault: Option<(Fault, Account)>,
    ) -> Option<Self> {
        let splices = edits.iter().flat_map(|edit| &edit.splices);
        let mut splices = Vec::from_iter(splices.map(|it| code.expanded.in_the_source(it)));
        splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        // Every use of a macro may have asked for the same change to its definition.
        splices.dedup();
        let text = spliced(&self.text, 0..self.text.len(), &splices)?;
        let first = edits.first()?;
        let (old, new) = phrase(code, first);
        let lines = edits.iter().flat_map(|it| &it.lines).take(MOST_LINES);
        let lines = lines.map(|&it| self.origin(it)).collect();
        let seen_at = fault.as_ref().and_then(|it| it.0.line);
        let is_at_the_fault = seen_at.is_none_or(|it| first.lines.contains(&it));
        // A test that is written anew could stand on many lines.
        let is_sure = is_at_the_fault && !matches!(first.kind, Kind::TestWritten(_));
        let mend =
            Mend { kind: first.kind, lines, is_sure, fault, earlier: self.text.clone(), old, new };
        let mends = self.mends.iter().cloned().chain([mend]).collect();
        Some(Self { text, mends, ..*self })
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

/// The old line that a new one was kept, moved, changed or copied from, or else stands beside.
fn line_before_an_edit(old: &str, new: &str, line: usize) -> usize {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines().map(str::trim)));
    let mut steps = capture_diff_slices(Algorithm::Myers, &old, &new).into_iter();
    let gone = steps.clone().filter(|it| it.tag() != DiffTag::Equal).flat_map(|it| it.old_range());
    let Some(own) = steps.find(|it| it.new_range().contains(&(line - 1))) else { return line };
    let (text, start) = (new[line - 1], own.old_range().start);
    let place = own.old_range().take(line - own.new_range().start).next_back();
    let likeness = |at: usize| (100.0 * TextDiff::from_chars(old[at], text).ratio()) as u8;
    let likeliest = place.into_iter().chain(gone).min_by_key(|&it| Reverse(likeness(it)));
    let copied = old[..start].iter().rposition(|&it| it == text);
    likeliest.filter(|&it| likeness(it) > 50).or(place).or(copied).unwrap_or(start) + 1
}

/// The smallest phrase that has an edit's changes in it and is more than one word, before and after.
fn phrase(code: &Code, edit: &Edit) -> (String, String) {
    let starts = edit.splices.iter().map(|it| it.0.start);
    let bytes =
        starts.min().unwrap_or(0)..edit.splices.iter().map(|it| it.0.end).max().unwrap_or(0);
    let is_a_part = |it: &Node| {
        it.kind().ends_with("argument_list")
            || it.is_under(&["sizeof_expression", "subscript_argument_list"])
            || it.is_under(&Node::SUBSCRIPTS)
    };
    let is_a_phrase = |it: &Node| !it.children().is_empty() && !is_a_part(it);
    let node = code.root().around(&bytes).ancestors().find(is_a_phrase).unwrap_or(code.root());
    (node.text().into(), spliced(&code.text, node.range(), &edit.splices).unwrap_or_default())
}
