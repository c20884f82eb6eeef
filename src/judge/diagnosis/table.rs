//! A solution's answers where just one transform matches, or none.

use crate::{
    Transform, TransformSet,
    contest::{Answer, explanation::CANDIDATES},
    judge::runs::Run,
};

pub struct Table {
    pub size: usize,
    /// The eight in the problem's order, and then no match.
    pub columns: Vec<Column>,
}

pub struct Column {
    pub transform: Option<Transform>,
    pub right: Answer,
    /// `None` is a crash or an overrun.
    pub printed: Option<String>,
    pub passed: bool,
}

impl Table {
    /// `None` unless all nine cases were run, and one at least to its end.
    pub fn new(runs: &[Run], size: usize) -> Option<Self> {
        let mut columns = Vec::new();
        for transform in CANDIDATES.map(Some).into_iter().chain([None]) {
            let matches = TransformSet::from_iter(transform);
            let run =
                runs.iter().find(|run| run.case.size() == size && run.case.matches() == matches)?;
            let (right, printed) = (run.case.answer(), run.outcome.answer().map(String::from));
            columns.push(Column { transform, right, printed, passed: run.passed() });
        }
        columns.iter().any(|column| column.printed.is_some()).then_some(Self { size, columns })
    }

    /// The wrong columns, gathered by what was printed.
    pub fn errors(&self) -> Vec<(Option<&str>, Vec<&Column>)> {
        let mut errors: Vec<(_, Vec<_>)> = Vec::new();
        for column in self.columns.iter().filter(|column| !column.passed) {
            match errors.iter_mut().find(|(printed, _)| *printed == column.printed.as_deref()) {
                Some((_, columns)) => columns.push(column),
                None => errors.push((column.printed.as_deref(), vec![column])),
            }
        }
        errors
    }
}
