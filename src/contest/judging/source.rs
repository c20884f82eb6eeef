//! The text of a solution.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Syntax {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            _ => None,
        }
    }

    /// Luogu's default, and then the others that are worth trying.
    pub fn standards(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c99"],
            Self::Cpp => &["c++14", "c++98", "c++17", "c++20", "c++11"],
            Self::Rust => &["2024", "2021"],
            Self::Java | Self::Python => &[],
        }
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// How each kind of comment and literal starts and ends.
    fn brackets(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Python => {
                &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")]
            }
            _ => &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub syntax: Syntax,
    /// What compilers and their checks call it.
    pub file_name: String,
    pub text: String,
    /// Whether some bytes of the file were not text, and were replaced.
    pub damaged: bool,
}

impl Source {
    /// A line, counted from 1, without its indent.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?).map(str::trim)
    }

    /// A compiler places a missing return at a function's closing brace, which tells a reader little.
    /// For a `line` that is no such brace, it is that line.
    pub(super) fn start_of_block_ending_at(&self, line: usize) -> usize {
        let code = self.code();
        let lines: Vec<_> = code.lines().take(line).map(str::trim).collect();
        let mut open = 0;
        for (index, text) in lines.iter().enumerate().rev() {
            open += text.matches('}').count() as isize - text.matches('{').count() as isize;
            if open <= 0 {
                return if text.starts_with('{') { index.max(1) } else { index + 1 };
            }
        }
        line
    }

    /// The text with a space for each comment and literal. Lines keep their numbers.
    pub fn code(&self) -> String {
        let (mut code, mut rest) = (String::new(), self.text.chars());
        loop {
            let opened =
                self.syntax.brackets().iter().find(|(start, _)| rest.as_str().starts_with(start));
            let Some(&(start, end)) = opened else {
                let Some(symbol) = rest.next() else { return code };
                code.push(symbol);
                continue;
            };
            code.push(' ');
            rest = rest.as_str()[start.len()..].chars();
            while !rest.as_str().starts_with(end)
                && let Some(mut symbol) = rest.next()
            {
                if symbol == '\\' && start.starts_with(['"', '\'']) {
                    symbol = rest.next().unwrap_or(symbol);
                }
                if symbol == '\n' {
                    code.push('\n');
                    // A lone quote, such as a lifetime's, must not swallow the file.
                    if end.len() == 1 {
                        break;
                    }
                }
            }
            if end != "\n" {
                rest = rest.as_str().strip_prefix(end).unwrap_or(rest.as_str()).chars();
            }
        }
    }
}
