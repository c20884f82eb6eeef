//! The rules that a solution is judged by.

use super::Limits;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub limits: Limits,
    /// In CSP and NOI the input is only in `NAME.in`, and the answer only in `NAME.out`. This is that
    /// name. Without one, a solution may use either the standard streams or USACO's files.
    pub files: Option<String>,
    /// Whether judging goes on after an overrun, for the sake of the score.
    pub is_for_marks: bool,
    /// Whether a solution that passes the suite must pass some hundreds of random cases too.
    pub is_for_a_proof: bool,
}

impl Rules {
    pub fn input_file(&self) -> String {
        format!("{}.in", self.stem())
    }

    pub fn output_file(&self) -> String {
        format!("{}.out", self.stem())
    }

    fn stem(&self) -> &str {
        self.files.as_deref().unwrap_or("transform")
    }
}
