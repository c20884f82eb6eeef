//! The language that this run of the command speaks.

use std::{env, io, sync::OnceLock};

use clap::Args;

use super::choice::one_of;
use crate::contest::lesson::Language;

static CHOSEN: OnceLock<Language> = OnceLock::new();

#[derive(Args, Default)]
pub struct Lang {
    /// Speak English or simplified Chinese [default: as the system does]
    #[arg(long, value_parser = one_of(&Language::NAMED))]
    lang: Option<Language>,
}

impl Lang {
    pub fn choose(&self) {
        choose(self.lang);
    }
}

/// `None` follows the system. Commands that never call this speak English.
pub fn choose(language: Option<Language>) {
    // Windows has no variable of its own for a script to set.
    let asked = env::var("LANGUAGE").ok().filter(|name| !name.is_empty());
    let of_system =
        || Language::of_locale(&asked.or_else(sys_locale::get_locale).unwrap_or_default());
    CHOSEN.get_or_init(|| language.unwrap_or_else(of_system));
}

pub fn current() -> Language {
    CHOSEN.get().copied().unwrap_or(Language::English)
}

/// As `format!`, given an English template and a Chinese one. It is for the command's own
/// messages; what is said about a case or a solution is the lesson's.
macro_rules! tr {
    ($english:literal, $chinese:literal) => {
        $crate::contest::lesson::say!($crate::cli::language::current(), $english, $chinese)
    };
}
pub(crate) use tr;

/// An error and its causes, on one line.
pub fn describe(error: &anyhow::Error) -> String {
    if current() == Language::English {
        return format!("{error:#}");
    }
    let cause =
        |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref().map(io::Error::kind)
        {
            Some(io::ErrorKind::NotFound) => "找不到这个文件或文件夹".into(),
            Some(io::ErrorKind::PermissionDenied) => "没有权限".into(),
            Some(io::ErrorKind::IsADirectory) => "这是文件夹，不是文件".into(),
            Some(io::ErrorKind::NotADirectory | io::ErrorKind::AlreadyExists) => {
                "已有同名的文件".into()
            }
            Some(io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge) => "磁盘空间不够".into(),
            Some(io::ErrorKind::ReadOnlyFilesystem) => "磁盘是只读的".into(),
            _ => cause.to_string(),
        };
    Vec::from_iter(error.chain().map(cause)).join("：")
}
