//! What the editor needs before anything is judged.

use gridsym::internal::web::Syntax;
use wasm_bindgen::prelude::*;

/// The usual extension of the language that a file's extension names, if the command builds it.
#[wasm_bindgen(js_name = usualExtension)]
pub fn usual_extension(extension: &str) -> Option<String> {
    Syntax::of_extension(extension).map(|syntax| syntax.extension().into())
}

#[wasm_bindgen(js_name = wrongSolution)]
pub fn wrong_solution() -> String {
    include_str!("../../../examples/mistaken.cpp").into()
}
