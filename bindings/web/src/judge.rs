//! Judging, with the page as the library's front.

use std::{cell::RefCell, time::Duration};

use gridsym::internal::web::{
    self as library, Company, Crash, Front, Hint, Language, Limit, Limits, Purpose, Source, Syntax,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{help::Help, report::Report};

#[wasm_bindgen(typescript_custom_section)]
const TOOLS: &str = "export interface Tools {
    build(recipe: Recipe): Promise<Build>;
    run(batch: Batch): Promise<Outcomes>;
    needsGcc(): Error;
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

    #[wasm_bindgen(method, js_name = needsGcc)]
    fn limit_of_clang(this: &Tools) -> JsValue;
}

/// What the page's compiler and workers must know of the library's rules.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Rules {
    output_bytes: usize,
    memory_bytes: u64,
    stack_bytes: u64,
    build_bytes: u64,
    build_ms: f64,
    clang_flags: &'static str,
    every_header: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Recipe {
    file_name: String,
    code: String,
    /// This is the code in the encoding that it was saved in.
    bytes: Vec<u8>,
    companions: Vec<Companion>,
    prelude: String,
    standard: Option<&'static str>,
    is_trial: bool,
}

/// A header or a module of the pupil's own. Its path leads from the source's folder.
#[derive(Serialize, Tsify)]
pub struct Companion {
    path: String,
    bytes: Vec<u8>,
}

#[derive(Deserialize, Tsify)]
pub struct Build {
    /// The page numbers its programs.
    program: Option<usize>,
    messages: String,
    #[tsify(optional)]
    overrun: Option<Overrun>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Overrun {
    Time,
    Memory,
    Output,
}

impl From<Overrun> for Limit {
    fn from(overrun: Overrun) -> Self {
        match overrun {
            Overrun::Time => Self::Time,
            Overrun::Memory => Self::Memory,
            Overrun::Output => Self::Output,
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    program: usize,
    inputs: Vec<Input>,
    /// Each of these cases should end within this time.
    enough_ms: Option<f64>,
}

#[derive(Serialize, Tsify)]
pub struct Input {
    stdin: String,
    /// `transform.in`, if there is to be one.
    file: Option<String>,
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
    #[tsify(optional)]
    milliseconds: Option<f64>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Finished,
    Overran(Overrun),
    BadMemory,
    StackOverflow,
    DivisionByZero,
    Abort,
    Status(i32),
}

impl From<Outcome> for library::Outcome {
    fn from(Outcome { ending, stdout, file, stderr, milliseconds }: Outcome) -> Self {
        use library::Ending::{Crashed, Finished, Overran};
        let ending = match ending {
            Ending::Finished => Finished,
            // Linux keeps only the last byte of a status.
            Ending::Status(status) if status & 0xff == 0 => Finished,
            Ending::Overran(limit) => Overran(limit.into()),
            Ending::BadMemory => Crashed(Crash::BadMemory),
            Ending::StackOverflow => Crashed(Crash::StackOverflow),
            Ending::DivisionByZero => Crashed(Crash::DivisionByZero),
            Ending::Abort => Crashed(Crash::Abort),
            Ending::Status(status) => Crashed(Crash::Status(status & 0xff)),
        };
        let time = Duration::from_millis(milliseconds.unwrap_or_default() as u64);
        Self { time, ..Self::new(ending, &stdout, file.as_deref(), stderr) }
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
            let companions = recipe.source.companions.iter().map(|it| Companion {
                path: it.path.to_string_lossy().into(),
                bytes: it.bytes.clone(),
            });
            let recipe = Recipe {
                file_name: recipe.source.file_name(),
                code: recipe.source.text().into(),
                bytes: recipe.source.bytes(),
                companions: companions.collect(),
                prelude: recipe.prelude.into(),
                standard: recipe.standard,
                is_trial: recipe.purpose == Purpose::Trial,
            };
            let Build { program, messages, overrun } =
                from_page(self.build_one(to_page(recipe)?).await?)?;
            builds.push(library::Build { program, messages, overrun: overrun.map(Limit::from) });
        }
        Ok(builds)
    }

    /// The page always runs one case at a time.
    async fn run(
        &mut self,
        &program: &usize,
        inputs: &[library::Input],
        _: Company,
        enough: Option<Duration>,
    ) -> Result<Vec<library::Outcome>, JsValue> {
        let input = |library::Input { stdin, file }| Input { stdin, file };
        let inputs = inputs.iter().cloned().map(input).collect();
        let batch = Batch { program, inputs, enough_ms: enough.map(|it| it.as_millis() as f64) };
        let Outcomes { outcomes } = from_page(self.run_batch(to_page(batch)?).await?)?;
        Ok(outcomes.into_iter().map(Into::into).collect())
    }

    fn needs_gcc(&self, _: String) -> JsValue {
        self.limit_of_clang()
    }
}

pub fn to_page<T: Tsify + Serialize>(value: T) -> Result<Ts<T>, JsError> {
    Ok(value.into_ts()?)
}

fn from_page<T: Tsify + DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    Ok(T::from_js(value)?)
}

#[wasm_bindgen]
pub fn rules() -> Result<Ts<Rules>, JsError> {
    to_page(Rules {
        output_bytes: library::MAX_OUTPUT,
        memory_bytes: Limits::LUOGU.bytes(),
        stack_bytes: Limits::LUOGU.stack_bytes(),
        build_bytes: Limits::BUILD.bytes(),
        build_ms: Limits::BUILD.time.as_millis() as f64,
        clang_flags: library::CLANG_FLAGS,
        every_header: library::every_header(),
    })
}

pub fn rules_within(time_limit_ms: u32) -> library::Rules {
    let limits = Limits { time: Duration::from_millis(time_limit_ms.into()), ..Limits::LUOGU };
    library::Rules { limits, ..Default::default() }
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
    let source = Source::of_text(syntax, code);
    let rules = rules_within(time_limit_ms);
    let judgement = library::examine_source(&mut tools, source, None, &rules).await?;
    Ok(Judgement { judgement, hint: RefCell::default() })
}

/// It is kept, so that it can be put into another language, and helped with.
#[wasm_bindgen]
pub struct Judgement {
    judgement: library::Judgement,
    hint: RefCell<Hint>,
}

#[wasm_bindgen]
impl Judgement {
    pub fn report(&self, language: &str) -> Result<Ts<Report>, JsError> {
        to_page(Report::new(Language::of_locale(language), &self.judgement))
    }

    pub fn help(&self, language: &str) -> Result<Ts<Help>, JsError> {
        to_page(Help::new(Language::of_locale(language), &self.judgement, &self.hint.borrow()))
    }

    /// The tools stop it by throwing. The report can still be asked for meanwhile.
    pub async fn search(&self, mut tools: Tools) -> Result<(), JsValue> {
        let mut hint = Hint::new(&self.judgement);
        let ended = hint.search(&mut tools, &self.judgement).await;
        self.hint.replace(hint);
        ended
    }
}
