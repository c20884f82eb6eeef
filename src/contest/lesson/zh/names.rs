//! What the transforms are called.

use crate::{
    Transform::{self, *},
    contest::Answer,
};

pub fn wording(transform: Transform) -> String {
    match Answer::from(transform) {
        Answer::Combination => format!("组合，{}", name(transform).replace("后转", "+")),
        _ => name(transform).into(),
    }
}

pub fn name(transform: Transform) -> &'static str {
    match transform {
        Rot90Cw => "转90度",
        Rot180 => "转180度",
        Rot270Cw => "转270度",
        FlipLr => "反射",
        Transverse => "反射后转90度",
        FlipTb => "反射后转180度",
        Transpose => "反射后转270度",
        Identity => "不改变",
    }
}

pub fn listed(transforms: impl IntoIterator<Item = Option<Transform>>) -> String {
    Vec::from_iter(transforms.into_iter().map(|it| it.map_or("无效转换", name))).join("、")
}
