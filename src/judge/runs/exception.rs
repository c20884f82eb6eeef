//! Reading what Python and Java print when an exception ends a program.

use crate::{
    contest::Syntax,
    judge::{compiler::messages::line_in, source::Source},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exception<'a> {
    /// Its class, without a package.
    pub name: &'a str,
    pub message: &'a str,
    /// The innermost line of the solution's own that was running.
    pub line: Option<usize>,
}

impl<'a> Exception<'a> {
    /// Python's complaint about a syntax error has this form too.
    pub fn find(source: &Source, stderr: &'a str) -> Option<Self> {
        let (headline, line) = match source.syntax {
            Syntax::Python => in_python(stderr)?,
            Syntax::Java => {
                let (_, trace) = stderr.rsplit_once("Exception in thread \"main\" ")?;
                (trace.lines().next()?, line_in(trace, &source.file_name()))
            }
            _ => return None,
        };
        let (class, message) = headline.split_once(": ").unwrap_or((headline, ""));
        let name = class.rsplit('.').next()?;
        name.chars().all(char::is_alphanumeric).then_some(Self { name, message, line })
    }
}

/// Each call is a line such as `File "a.py", line 3, in turn`. The first is the solution's own.
fn in_python(stderr: &str) -> Option<(&str, Option<usize>)> {
    let call = |line| str::strip_prefix(line, "  File ")?.split_once(", line ");
    let calls = Vec::from_iter(stderr.lines().filter_map(call));
    let own_file = calls.first()?.0;
    let (_, place) = calls.iter().rfind(|(file, _)| *file == own_file)?;
    let line = place.split(',').next()?.parse().ok();
    let after_calls = stderr.rsplit("  File ").next()?;
    Some((after_calls.lines().skip(1).find(|line| !line.starts_with(' '))?, line))
}
