//! The two names that Java's tools must be told: the source file's and the main class's.

use crate::contest::Token;

#[derive(Default)]
pub struct Outline {
    /// `javac` insists that the file is named after it.
    pub public_type: Option<String>,
    /// With its package, as `java` takes it.
    pub main_class: Option<String>,
}

impl Outline {
    pub fn of(source: &[Token]) -> Self {
        let tokens = Vec::from_iter(source.iter().map(|token| token.text));
        let (mut outline, mut package) = (Self::default(), String::new());
        // For each open brace, the type that it belongs to, if any.
        let (mut open, mut declared, mut public) = (Vec::new(), None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ..] => {
                    let parts = tokens[at + 1..].iter().copied().take_while(|&it| it != ";");
                    package = parts.chain(["."]).collect();
                }
                ["public", ..] => public = open.is_empty(),
                ["class" | "enum" | "interface", name, ..] | ["record", name, "(" | "<", ..]
                    if source[at + 1].is_word() =>
                {
                    declared = Some(name);
                    if std::mem::take(&mut public) {
                        outline.public_type = Some(name.into());
                    }
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => drop(open.pop()),
                ["void", "main", "(", ..] => {
                    let types: Vec<_> = open.iter().flatten().copied().collect();
                    // Of several, the public type's own is the one meant.
                    if outline.main_class.is_none()
                        || types == [outline.public_type.as_deref().unwrap_or("")]
                    {
                        outline.main_class = Some(package.clone() + &types.join("$"));
                    }
                }
                _ => {}
            }
        }
        outline
    }
}

#[cfg(test)]
mod tests;
