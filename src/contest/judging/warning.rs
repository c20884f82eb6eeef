//! What may fail a solution on a real judge, whatever its verdict here.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub concern: Concern,
    /// A line of the source, from 1.
    pub line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Concern {
    /// It is right here, but not with CRLF, or else not without a final newline.
    LineEnds {
        crlf: bool,
    },
    /// The N at which it happened, unless the compiler foresaw it.
    OutOfBounds(Option<usize>),
    /// Whether it was seen to happen, and not only foreseen by the compiler.
    MissingReturn {
        happened: bool,
    },
    /// In the words of the compiler or its checks.
    Undefined(String),
    /// It reads the file and prints, or else the reverse.
    MixedIo {
        reads_file: bool,
    },
    UsacoHeader,
    /// The name that its main class has.
    JavaClass(String),
    /// It builds only under `needed`.
    Standard {
        usual: &'static str,
        needed: &'static str,
    },
    /// Two answers to one case. `None` is a crash.
    Unstable([Option<String>; 2]),
    LineNumbers,
    FullWidth(char),
    WindowsOnly(&'static str),
    Encoding,
}

impl Concern {
    pub fn name(&self) -> &'static str {
        match self {
            Self::LineEnds { .. } => "line-ends",
            Self::OutOfBounds(_) => "out-of-bounds",
            Self::MissingReturn { .. } => "missing-return",
            Self::Undefined(_) => "undefined",
            Self::MixedIo { .. } => "mixed-io",
            Self::UsacoHeader => "usaco-header",
            Self::JavaClass(_) => "java-class",
            Self::Standard { .. } => "standard",
            Self::Unstable(_) => "unstable",
            Self::LineNumbers => "line-numbers",
            Self::FullWidth(_) => "full-width",
            Self::WindowsOnly(_) => "windows-only",
            Self::Encoding => "encoding",
        }
    }

    /// Whether it can make a solution fail here, and not only on another judge.
    pub(super) fn can_explain_failure(&self) -> bool {
        !matches!(
            self,
            Self::LineEnds { .. }
                | Self::MixedIo { .. }
                | Self::UsacoHeader
                | Self::JavaClass(_)
                | Self::Standard { .. }
        )
    }

    pub(super) fn is_only_foreseen(&self) -> bool {
        matches!(self, Self::OutOfBounds(None) | Self::MissingReturn { happened: false })
    }

    pub(super) fn at(self, line: impl Into<Option<usize>>) -> Warning {
        Warning { concern: self, line: line.into() }
    }
}
