//! What the transforms are called. `None` stands for a case that no transform matches.

use super::{Language, grammar::list, say};
use crate::{
    Transform::{self, *},
    contest::Answer,
};

/// A transform in the problem's words.
pub fn name(language: Language, transform: Transform) -> String {
    match transform {
        Rot90Cw => say!(language, "90° clockwise", "转90度"),
        Rot180 => say!(language, "180°", "转180度"),
        Rot270Cw => say!(language, "270° clockwise", "转270度"),
        FlipLr => say!(language, "mirror", "反射"),
        Transverse => say!(language, "mirror, then 90°", "反射后转90度"),
        FlipTb => say!(language, "mirror, then 180°", "反射后转180度"),
        Transpose => say!(language, "mirror, then 270°", "反射后转270度"),
        Identity => say!(language, "unchanged", "不改变"),
    }
}

/// Its number and its name, to stand above a drawing.
pub fn title(language: Language, transform: Transform) -> String {
    let (answer, name) = (Answer::from(transform), name(language, transform));
    if answer != Answer::Combination {
        return format!("{answer}: {name}");
    }
    let short = name.replace("后转", "+");
    say!(language, "{answer}: {name}", "{answer}: 组合，{short}")
}

/// Several names in a list, and so without commas of their own.
pub fn listed(
    language: Language,
    transforms: impl IntoIterator<Item = Option<Transform>>,
    conjunction: &str,
) -> String {
    let short = |transform| match transform {
        Some(it) => name(language, it).replace(", then ", "+").replace(" clockwise", ""),
        None => say!(language, "no match", "无效转换"),
    };
    list(language, transforms.into_iter().map(short), conjunction)
}

/// The heading of a column that is six characters wide.
pub fn heading(language: Language, transform: Option<Transform>) -> String {
    match transform {
        Some(Rot90Cw) => say!(language, "90°", "转90"),
        Some(Rot180) => say!(language, "180°", "转180"),
        Some(Rot270Cw) => say!(language, "270°", "转270"),
        Some(FlipLr) => say!(language, "mirror", "反射"),
        Some(Transverse) => say!(language, "m+90°", "反+90"),
        Some(FlipTb) => say!(language, "m+180°", "反+180"),
        Some(Transpose) => say!(language, "m+270°", "反+270"),
        Some(Identity) => say!(language, "same", "不改变"),
        None => say!(language, "none", "无效"),
    }
}
