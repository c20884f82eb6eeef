//! Which builds of a source are made: Luogu's standard first, and then the others.

use super::{
    front::{Build, Front, Purpose, Recipe},
    messages,
    source::Source,
};

/// The programs that a solution is judged by.
pub struct Built<P> {
    pub program: P,
    /// The same with the compiler's run-time checks, if it has them.
    pub checked: Option<P>,
    pub messages: String,
    /// The standard that it needs, where the first did not do.
    pub other_standard: Option<&'static str>,
}

/// Builds a source under the first of `standards` that takes it. If none does, the inner error is
/// what the compiler said under the first.
pub async fn build<F: Front>(
    front: &mut F,
    source: &Source,
    standards: &[&'static str],
) -> Result<Result<Built<F::Program>, String>, F::Error> {
    let usual = standards.first().copied();
    let complaint = match build_as(front, source, usual).await? {
        Ok(built) => return Ok(Ok(built)),
        Err(complaint) => complaint,
    };
    if !F::BUILDS_SLOWLY || messages::suggest_another_standard(&complaint) {
        for &standard in standards.iter().skip(1) {
            if let Ok(built) = build_as(front, source, Some(standard)).await? {
                return Ok(Ok(Built { other_standard: Some(standard), ..built }));
            }
        }
    }
    // Warnings would bury the errors.
    if source.syntax.is_c_family() && complaint.contains("warning: ") {
        let recipe = Recipe { source, standard: usual, purpose: Purpose::Errors };
        return Ok(Err(front.build(&[recipe]).await?.remove(0).messages));
    }
    Ok(Err(complaint))
}

/// The checked build is the slower one, so both are asked for at once.
async fn build_as<F: Front>(
    front: &mut F,
    source: &Source,
    standard: Option<&'static str>,
) -> Result<Result<Built<F::Program>, String>, F::Error> {
    let mut recipes = vec![Recipe { source, standard, purpose: Purpose::Verdict }];
    if source.syntax.is_c_family() {
        recipes.push(Recipe { source, standard, purpose: Purpose::Checks });
    }
    let mut builds = front.build(&recipes).await?;
    let Build { program, messages } = builds.remove(0);
    let checked = builds.pop().and_then(|build| build.program);
    Ok(match program {
        Some(program) => Ok(Built { program, checked, messages, other_standard: None }),
        None => Err(messages),
    })
}
