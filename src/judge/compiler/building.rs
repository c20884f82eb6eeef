//! Which builds of a source are made: Luogu's standard first, and then the others.

use super::{
    dialect::{self, Target, Translation},
    messages,
    refusal::{Cause, Refusal},
    typo::Typo,
};
use crate::{
    contest::Syntax,
    judge::{Front, Purpose, Recipe, Source},
};

/// The programs that a solution is judged by.
pub struct Built<P> {
    pub program: P,
    /// The same with the compiler's run-time checks, if it has them.
    pub checked: Option<P>,
    pub messages: String,
    pub target: Target,
    /// Where it needs another standard than the first, this is why.
    pub usual_refusal: Option<Refusal>,
}

type Attempt<F> = Result<Built<<F as Front>::Program>, Refusal>;

/// Builds a source under the first of `standards` that takes it. If none does, the inner error is
/// the refusal under the first.
pub async fn build<F: Front>(
    front: &mut F,
    source: &Source,
    standards: &[&'static str],
    is_usaco: bool,
) -> Result<Attempt<F>, F::Error> {
    let usual = standards.first().copied();
    let target = Target { is_gcc_9: usual == Some("c++14"), standard: usual, is_usaco };
    let refusal = match build_as(front, source, target, Purpose::Verdict).await? {
        Ok(built) => return Ok(Ok(built)),
        Err(refusal) => refusal,
    };
    let is_worth_trying =
        !F::BUILDS_SLOWLY || messages::suggest_another_standard(&refusal.messages);
    let has_errors = matches!(refusal.cause, Cause::Errors(_));
    if has_errors && is_worth_trying {
        let mut others = standards.get(1..).unwrap_or_default();
        if !F::BUILDS_SLOWLY && is_refused_by_all(front, source, target, others, &refusal).await? {
            others = &[];
        }
        for &standard in others {
            let target = Target { standard: Some(standard), ..target };
            match build_as(front, source, target, Purpose::Verdict).await? {
                Ok(built) => return Ok(Ok(Built { usual_refusal: Some(refusal), ..built })),
                Err(Refusal { cause: Cause::Overran(_), .. }) => break,
                Err(_) => {}
            }
        }
    }
    Ok(Err(refusal))
}

/// Builds a trial under the standard that its solution was judged by. The inner error has each line that
/// the compiler named.
#[cfg(feature = "hints")]
pub async fn build_trial<F: Front>(
    front: &mut F,
    source: &Source,
    target: Target,
) -> Result<Result<F::Program, Vec<usize>>, F::Error> {
    let light = dialect::headers::with_few_headers(source.text(), &source.tokens());
    if !F::BUILDS_SLOWLY
        && light != source.text()
        && let Ok(built) = build_as(front, &source.with_text(light), target, Purpose::Trial).await?
    {
        return Ok(Ok(built.program));
    }
    let attempt = build_as(front, source, target, Purpose::Trial).await?;
    let line = |message: &str| messages::line_in(message, &source.file_name());
    let lines = |refusal: Refusal| refusal.messages.lines().filter_map(line).collect();
    Ok(attempt.map(|built| built.program).map_err(lines))
}

/// Whether the oldest standard and the newest both give the first error that the usual one gave, as they
/// do for a missing semicolon. Those between them then need not be tried.
async fn is_refused_by_all<F: Front>(
    front: &mut F,
    source: &Source,
    target: Target,
    others: &[&'static str],
    refusal: &Refusal,
) -> Result<bool, F::Error> {
    let first = messages::errors(&refusal.messages, &source.file_name()).first().copied();
    let (Some(first), &[oldest, .., newest]) = (first, others) else {
        return Ok(false);
    };
    // Where a name is in dispute, it may have come and gone.
    if messages::suggest_another_standard(&refusal.messages) {
        return Ok(false);
    }
    let ends = [oldest, newest]
        .map(|it| Translation::new(source, Target { standard: Some(it), ..target }));
    let recipes = ends.each_ref().map(|it| recipe(it, Purpose::Verdict));
    let builds = front.build(&recipes).await?;
    Ok(builds.iter().all(|build| {
        let said = dialect::without_disguises(&build.messages);
        messages::errors(&said, &source.file_name()).contains(&first)
    }))
}

/// Builds again for as long as the errors are ones that Luogu's compiler would not have given.
async fn build_as<F: Front>(
    front: &mut F,
    source: &Source,
    target: Target,
    purpose: Purpose,
) -> Result<Attempt<F>, F::Error> {
    let mut translation = Translation::new(source, target);
    let refused = |cause| Ok(Err(Refusal { messages: String::new(), cause, line: None }));
    loop {
        // The checked build is the slower one, so both are asked for at once.
        let mut recipes = vec![recipe(&translation, purpose)];
        if source.syntax.is_c_family() && purpose == Purpose::Verdict {
            recipes.push(Recipe { purpose: Purpose::Checks, ..recipes[0] });
        }
        let mut builds = front.build(&recipes).await?;
        let build = builds.remove(0);
        if let Some(limit) = build.overrun {
            return refused(Cause::Overran(limit));
        }
        match build.program {
            Some(_) if source.syntax == Syntax::Java && source.main_class().is_none() => {
                return refused(Cause::Errors(Typo::NoMain));
            }
            Some(program) if !translation.is_refused(&build.messages) => {
                let checked = builds.pop().and_then(|build| build.program);
                let messages = dialect::without_disguises(&build.messages);
                return Ok(Ok(Built { program, checked, messages, target, usual_refusal: None }));
            }
            None if translation.mend(&build.messages) => {}
            _ => return Ok(Err(translation.refusal(&build.messages))),
        }
    }
}

fn recipe(Translation { source, prelude, target }: &Translation, purpose: Purpose) -> Recipe<'_> {
    Recipe { source, prelude, standard: target.standard, purpose }
}
