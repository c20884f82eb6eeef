//! Judging, with the page running the inputs.

use std::time::Duration;

use gridsym::internal::web::{
    self as library, Crash, Judgement, Language, Source, Submission, Syntax,
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::report::Report;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Build {
    failed: bool,
    messages: String,
    other_standard: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Batch {
    inputs: Vec<Input>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Input {
    text: String,
    on_stdin: bool,
    in_file: bool,
}

#[derive(Deserialize, Tsify)]
pub struct Outcomes {
    outcomes: Vec<Outcome>,
}

#[derive(Deserialize, Tsify)]
pub struct Outcome {
    ending: Ending,
    stdout: String,
    /// `transform.out`, if it was made.
    file: Option<String>,
    stderr: String,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Finished,
    TimedOut,
    Flooded,
    BadMemory,
    StackOverflow,
    DivisionByZero,
    Abort,
    Status(i32),
}

impl From<Outcome> for library::Outcome {
    fn from(Outcome { ending, stdout, file, stderr }: Outcome) -> Self {
        use library::Ending::{Crashed, Finished, Flooded, TimedOut};
        let ending = match ending {
            Ending::Finished => Finished,
            Ending::TimedOut => TimedOut,
            Ending::Flooded => Flooded,
            Ending::BadMemory => Crashed(Crash::BadMemory),
            Ending::StackOverflow => Crashed(Crash::StackOverflow),
            Ending::DivisionByZero => Crashed(Crash::DivisionByZero),
            Ending::Abort => Crashed(Crash::Abort),
            Ending::Status(status) => Crashed(Crash::Status(status)),
        };
        Self::new(ending, &stdout, file.as_deref(), stderr)
    }
}

fn syntax(extension: &str) -> Result<Syntax, JsError> {
    Syntax::of_extension(extension).ok_or_else(|| JsError::new("no such language"))
}

#[wasm_bindgen]
pub fn standards(extension: &str) -> Result<Vec<String>, JsError> {
    Ok(syntax(extension)?.standards().iter().map(|&it| it.into()).collect())
}

#[wasm_bindgen(js_name = maxOutput)]
pub fn max_output() -> usize {
    library::MAX_OUTPUT
}

#[wasm_bindgen(js_name = wrongSolution)]
pub fn wrong_solution() -> String {
    include_str!("../../../examples/mistaken.cpp").into()
}

/// The library cannot wait for a worker. So it is started afresh for each step, is given the
/// outcomes so far, and stops at the first batch that has none yet.
#[wasm_bindgen]
pub struct Examination {
    submission: Submission,
    recorded: Vec<Vec<library::Outcome>>,
    judgement: Option<Judgement>,
}

#[wasm_bindgen]
impl Examination {
    #[wasm_bindgen(constructor)]
    pub fn new(
        text: String,
        extension: &str,
        build: Ts<Build>,
        time_limit_ms: u32,
    ) -> Result<Self, JsError> {
        let Build { failed, messages, other_standard } = build.to_rust()?;
        let submission = Submission {
            source: Some(Source {
                syntax: syntax(extension)?,
                file_name: "solution".into(),
                text,
                damaged: false,
            }),
            build: library::Build { failed, messages, other_standard, main_class: None },
            time_limit: Duration::from_millis(time_limit_ms.into()),
        };
        Ok(Self { submission, recorded: Vec::new(), judgement: None })
    }

    /// The inputs to run now. Once there are none, the report is ready.
    #[wasm_bindgen(js_name = next)]
    pub fn next_batch(&mut self) -> Result<Option<Ts<Batch>>, JsError> {
        let mut recorded = self.recorded.iter().cloned();
        match library::examine(&self.submission, |batch| recorded.next().ok_or(batch)) {
            Ok(judgement) => {
                self.judgement = Some(judgement);
                Ok(None)
            }
            Err(batch) => {
                let input =
                    |library::Input { text, on_stdin, in_file }| Input { text, on_stdin, in_file };
                Ok(Some(Batch { inputs: batch.inputs.into_iter().map(input).collect() }.into_ts()?))
            }
        }
    }

    pub fn record(&mut self, outcomes: Ts<Outcomes>) -> Result<(), JsError> {
        self.recorded.push(outcomes.to_rust()?.outcomes.into_iter().map(Into::into).collect());
        Ok(())
    }

    pub fn report(&self, language: &str) -> Result<Ts<Report>, JsError> {
        let judgement =
            self.judgement.as_ref().ok_or_else(|| JsError::new("there are inputs left to run"))?;
        Ok(Report::new(Language::of_locale(language), judgement).into_ts()?)
    }
}
