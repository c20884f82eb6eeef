//! Judging, with the page as the library's front.

use std::time::Duration;

use gridsym::internal::web::{self as library, Company, Crash, Front, Language, Source, Syntax};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::report::Report;

#[wasm_bindgen(typescript_custom_section)]
const TOOLS: &str = "export interface Tools {
    build(recipe: Recipe): Promise<Build>;
    run(batch: Batch): Promise<Outcomes>;
}";

#[wasm_bindgen]
extern "C" {
    /// The page's compilers and workers.
    #[wasm_bindgen(typescript_type = "Tools")]
    pub type Tools;

    #[wasm_bindgen(method, catch, js_name = build)]
    async fn build_one(this: &Tools, recipe: Ts<Recipe>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = run)]
    async fn run_batch(this: &Tools, batch: Ts<Batch>) -> Result<JsValue, JsValue>;
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Recipe {
    file_name: String,
    code: String,
    standard: Option<&'static str>,
    errors_only: bool,
}

#[derive(Deserialize, Tsify)]
pub struct Build {
    /// The page numbers its programs.
    program: Option<usize>,
    messages: String,
}

#[derive(Serialize, Tsify)]
pub struct Batch {
    program: usize,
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

impl Front for Tools {
    type Program = usize;
    /// Whatever the page throws is thrown back at it.
    type Error = JsValue;
    const BUILDS_SLOWLY: bool = true;

    async fn build(
        &mut self,
        recipes: &[library::Recipe<'_>],
    ) -> Result<Vec<library::Build<usize>>, JsValue> {
        let mut builds = Vec::new();
        for recipe in recipes {
            let recipe = Recipe {
                file_name: recipe.source.file_name(),
                code: recipe.source.text().into(),
                standard: recipe.standard,
                errors_only: recipe.purpose == library::Purpose::Errors,
            };
            let Build { program, messages } = from_page(self.build_one(to_page(recipe)?).await?)?;
            builds.push(library::Build { program, messages });
        }
        Ok(builds)
    }

    /// The page always runs one case at a time.
    async fn run(
        &mut self,
        &program: &usize,
        inputs: &[library::Input],
        _: Company,
    ) -> Result<Vec<library::Outcome>, JsValue> {
        let input = |library::Input { text, on_stdin, in_file }| Input { text, on_stdin, in_file };
        let batch = Batch { program, inputs: inputs.iter().cloned().map(input).collect() };
        let Outcomes { outcomes } = from_page(self.run_batch(to_page(batch)?).await?)?;
        Ok(outcomes.into_iter().map(Into::into).collect())
    }
}

fn to_page<T: Tsify + Serialize>(value: T) -> Result<Ts<T>, JsError> {
    Ok(value.into_ts()?)
}

fn from_page<T: Tsify + DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    Ok(T::from_js(value)?)
}

/// The usual extension of the language that a file's extension names, if the command builds it.
#[wasm_bindgen(js_name = usualExtension)]
pub fn usual_extension(extension: &str) -> Option<String> {
    Syntax::of_extension(extension).map(|syntax| syntax.extension().into())
}

#[wasm_bindgen(js_name = maxOutput)]
pub fn max_output() -> usize {
    library::MAX_OUTPUT
}

#[wasm_bindgen(js_name = wrongSolution)]
pub fn wrong_solution() -> String {
    include_str!("../../../examples/mistaken.cpp").into()
}

#[wasm_bindgen]
pub async fn examine(
    mut tools: Tools,
    code: String,
    extension: String,
    time_limit_ms: u32,
) -> Result<Judgement, JsValue> {
    let syntax =
        Syntax::of_extension(&extension).ok_or_else(|| JsError::new("no such language"))?;
    let (source, limit) =
        (Source::of_text(syntax, code), Duration::from_millis(time_limit_ms.into()));
    Ok(Judgement(library::examine_source(&mut tools, source, None, limit).await?))
}

/// It is kept, so that it can be put into another language.
#[wasm_bindgen]
pub struct Judgement(library::Judgement);

#[wasm_bindgen]
impl Judgement {
    pub fn report(&self, language: &str) -> Result<Ts<Report>, JsError> {
        to_page(Report::new(Language::of_locale(language), &self.0))
    }
}
