//! The languages that a solution may be written in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    C,
    Cpp,
    Pascal,
    Rust,
    Java,
    Python,
}

impl Syntax {
    pub const ALL: [Self; 6] =
        [Self::C, Self::Cpp, Self::Pascal, Self::Rust, Self::Java, Self::Python];

    /// As GCC has it, a capital `.C` is C++.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp),
            "pp" => Some(Self::Pascal),
            other => Self::ALL.into_iter().find(|syntax| syntax.extension() == other),
        }
    }

    /// The usual one.
    pub fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Pascal => "pas",
            Self::Rust => "rs",
            Self::Java => "java",
            Self::Python => "py",
        }
    }

    /// Every standard, or edition, that the user may insist on.
    pub fn standards(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c99", "c11", "c17"],
            Self::Cpp => &["c++98", "c++11", "c++14", "c++17", "c++20", "c++23"],
            Self::Rust => &["2021", "2024"],
            Self::Pascal | Self::Java | Self::Python => &[],
        }
    }

    /// Luogu's default, and then the others in the order in which they are worth trying: the oldest
    /// first, and the newest last. A wish
    /// for another language's standard is ignored, since a class may be mixed.
    pub fn standards_to_try(self, wish: Option<&str>) -> Vec<&'static str> {
        if let Some(&only) = self.standards().iter().find(|&&known| Some(known) == wish) {
            return vec![only];
        }
        match self {
            Self::C => vec!["c99"],
            Self::Cpp => vec!["c++14", "c++98", "c++17", "c++20", "c++11", "c++23"],
            Self::Rust => vec!["2024", "2021"],
            Self::Pascal | Self::Java | Self::Python => Vec::new(),
        }
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// How each kind of comment starts and ends.
    pub fn comments(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Python => &[("#", "\n")],
            Self::Pascal => &[("//", "\n"), ("{", "}"), ("(*", "*)")],
            Self::C | Self::Cpp | Self::Rust | Self::Java => &[("//", "\n"), ("/*", "*/")],
        }
    }
}
