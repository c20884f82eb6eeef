//! Making whichever compiler is at hand take the C and C++ that Luogu's takes, and no more.
//!
//! Luogu builds C with GCC 15, and C++ with GCC 9 unless another is chosen. Both are patched to refuse
//! requests for optimisation. Here there may be an older GCC, a newer one, or Clang with another
//! library. So the compiler is given a copy of the source that is changed a little, always with
//! each line in its place, and what it says is read with the differences in mind.

pub mod headers;
mod mends;
mod optimize;
mod strictness;
#[cfg(test)]
mod tests;
pub mod windows;

pub use headers::without_disguises;

use super::{
    messages,
    refusal::{Cause, Refusal},
    typo::{self, Typo},
};
use crate::{
    contest::{Syntax, Token, tokens},
    judge::source::Source,
};

/// These make warnings of what some GCC takes and Clang does not. `-Wvla` finds an error of GCC's alone.
pub const CLANG_FLAGS: &str = "-Wno-unknown-warning-option -Wno-error=c++11-narrowing \
    -Wno-error=parentheses -Wno-error=register -Wno-error=reserved-user-defined-literal \
    -Wno-error=non-pod-varargs -Wno-error=invalid-constexpr -Wvla -Wimplicit-fallthrough \
    -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion \
    -Wno-error=incompatible-pointer-types -Wno-error=return-mismatch";

/// The line of a `sync_with_stdio(false)`, which gives `cin` and `cout` buffers of their own.
pub fn unsyncs(tokens: &[Token]) -> Option<usize> {
    ["false", "0", "NULL"]
        .iter()
        .find_map(|no| tokens::line_of(tokens, &format!("sync_with_stdio ( {no}")))
}

/// The judge's compiler that a build stands for.
#[derive(Clone, Copy, Default)]
pub struct Target {
    /// Whether `headers.txt`, which describes GCC 9, is to be obeyed.
    pub is_gcc_9: bool,
    /// The standard to try now.
    pub standard: Option<&'static str>,
    /// USACO's compiler takes requests for optimisation, and outdated C.
    pub is_usaco: bool,
}

/// What the compiler is given in place of a source. Other languages than C and C++ pass unchanged.
pub struct Translation {
    pub source: Source,
    pub prelude: String,
    pub target: Target,
}

impl Translation {
    pub fn new(source: &Source, target: Target) -> Self {
        let (tokens, mut edits, mut prelude) = (source.tokens(), Vec::new(), String::new());
        if source.syntax.is_c_family() {
            edits = windows::missing_headers(source);
            if !target.is_usaco {
                edits.extend(optimize::traps(&tokens));
            }
            let mut absent = windows::names(&tokens);
            if target.is_gcc_9 {
                absent.extend(headers::absent_names(&tokens));
            }
            if target.standard == Some("c++98") {
                absent.extend(headers::NEWER_THAN_98);
            }
            edits.extend(headers::disguises(&tokens, &absent));
            if unsyncs(&source.compiled_tokens()).is_some() {
                prelude += include_str!("unsynced.h");
            }
            prelude.extend(windows::lacking_declaration(source, &tokens));
        }
        Self { source: source.edited(edits), prelude, target }
    }

    /// Changes what the compiler refused but Luogu's would take. It returns whether there was any.
    pub fn mend(&mut self, messages: &str) -> bool {
        if !self.source.syntax.is_c_family() {
            return false;
        }
        let (tokens, prelude_len) = (self.source.tokens(), self.prelude.len());
        let errors = messages::errors(messages, &self.source.file_name());
        if self.target.is_gcc_9 {
            for header in headers::wanted(&tokens, &errors) {
                let include = format!("#include <{header}>\n");
                if !self.prelude.contains(&include) {
                    self.prelude += &include;
                }
            }
        }
        let edits = mends::edits(&self.source, &tokens, &errors);
        let has_mended = !edits.is_empty() || self.prelude.len() > prelude_len;
        self.source = self.source.edited(edits);
        has_mended
    }

    /// Whether the judge's compiler would have refused what this one built with these messages.
    pub fn is_refused(&self, messages: &str) -> bool {
        messages.lines().any(|message| strictness::is_fatal(self, message))
    }

    pub fn refusal(&self, messages: &str) -> Refusal {
        let plain_errors = |messages: &str| {
            let (mut typo, line) = typo::find(&self.source, messages);
            if let Typo::UnknownName(name) | Typo::NoNamespace(name) = &mut typo {
                *name = without_disguises(name);
            }
            Refusal { messages: without_disguises(messages), cause: Cause::Errors(typo), line }
        };
        if !self.source.syntax.is_c_family() {
            return plain_errors(messages);
        }
        let file_name = self.source.file_name();
        let messages = messages::without_warnings(&strictness::raise(self, messages));
        let errors = messages::errors(&messages, &file_name);
        if let Some(line) = optimize::sprung(&errors) {
            let messages = format!("{file_name}:{line}: error: {}\n", optimize::COMPLAINT);
            return Refusal { messages, cause: Cause::Optimize, line: Some(line) };
        }
        let Some(&(line, said)) = errors.first() else { return plain_errors(&messages) };
        let is_outdated = self.source.syntax == Syntax::C && strictness::is_outdated_c(said);
        let known = headers::undeclared(self.source.syntax, said)
            .or(is_outdated.then_some(Cause::OutdatedC));
        let Some(cause) = known else { return plain_errors(&messages) };
        Refusal { messages: without_disguises(&messages), cause, line: Some(line) }
    }
}

/// Whether the first error is about something that Luogu's GCC has, and the compiler at hand lacks beyond mending.
pub fn needs_gcc(source: &Source, messages: &str, has_an_old_gcc: bool) -> bool {
    const HEADERS: [&str; 4] = ["'bits/extc++.h", "'bits/stl_", "'ext/", "'tr1/"];
    let errors = messages::errors(messages, &source.file_name());
    let Some(&(_, said)) = errors.first().filter(|_| source.syntax.is_c_family()) else {
        return false;
    };
    let is_c = source.syntax == Syntax::C;
    match said {
        _ if has_an_old_gcc => !is_c && is_too_new(source, said),
        _ if said.ends_with("file not found") => HEADERS.iter().any(|it| said.starts_with(it)),
        mends::INITIALISED => !is_c,
        // A missing brace gets this message too.
        "function definition is not allowed here" => {
            is_c && tokens::open_braces(&source.tokens()) == 0
        }
        _ => ["'__lg'", "'__gcd'"].iter().any(|it| said.contains(&format!("identifier {it}"))),
    }
}

/// Whether an old GCC's error is about a header, a name or a binding of C++17 or later.
fn is_too_new(source: &Source, said: &str) -> bool {
    const NAMES: &str = "any bit clamp concept concepts contains ends_with format gcd lcm numbers \
        optional ranges span ssize starts_with string_view variant views";
    // Without every header, an unknown name may be the pupil's own slip.
    let has_every_header = source.text().contains("bits/stdc++.h");
    let is_named = |name| {
        said.starts_with(&format!("{name}: No such file"))
            || has_every_header && said.contains(&format!("'{name}'"))
    };
    NAMES.split(' ').any(is_named)
        || said.starts_with("expected unqualified-id before '['")
            && tokens::position(&source.tokens(), "auto [").is_some()
}
