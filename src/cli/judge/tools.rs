//! Finding a compiler that really works.

use std::{
    env,
    ffi::OsString,
    path::{self, Path},
    sync::Mutex,
    time::Duration,
};

use anyhow::{Result, bail};

use super::process::{Program, Workplace};
use crate::{
    cli::{escape, interrupt::Interrupted, language::tr},
    contest::judging::{Ending, Syntax},
};

/// Says where the real interpreter is: a version manager's stand-in can take longer to start than a
/// case takes to run. Python 2, and the stub that Windows puts on the PATH, fail at it.
const PYTHON_PROBE: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";

/// The compilers found so far.
#[derive(Default)]
pub struct Tools([Mutex<Option<Program>>; Syntax::ALL.len()]);

impl Tools {
    pub fn compiler(&self, syntax: Syntax, workspace: &Path) -> Result<Program> {
        let mut known = self.0[syntax as usize].lock().expect("nothing panics with the lock");
        match &*known {
            Some(compiler) => Ok(compiler.clone()),
            None => Ok(known.insert(find(syntax, &Workplace::new(workspace, "probe")?)?).clone()),
        }
    }
}

fn find(syntax: Syntax, place: &Workplace) -> Result<Program> {
    let (variable, names, source): (_, &[_], _) = match syntax {
        Syntax::C => (Some("CC"), &["gcc", "cc", "clang"], GCC),
        Syntax::Cpp => (Some("CXX"), &["g++", "c++", "clang++"], GCC),
        Syntax::Rust => (None, &["rustc"], "https://rustup.rs"),
        Syntax::Java => (None, &["javac"], "https://adoptium.net"),
        Syntax::Python => (None, &["python3", "python", "py"], "https://www.python.org"),
    };
    if let Some((variable, value)) =
        variable.and_then(|it| Some((it, env::var_os(it).filter(|it| !it.is_empty())?)))
    {
        // It may be a path with spaces in it, or a command with arguments.
        let words: Vec<OsString> = match Path::new(&value).is_file() {
            true => vec![value.clone()],
            false => value.to_string_lossy().split_whitespace().map(OsString::from).collect(),
        };
        let value = escape::path(value.as_ref());
        let Some(compiler) = probe(syntax, Program::from_command(&words)?, place)? else {
            bail!(tr!(
                "{variable} is set to {value}, which does not work",
                "环境变量 {variable} 指定的 {value} 无法运行"
            ));
        };
        return Ok(compiler);
    }
    for candidate in names.iter().flat_map(which::which_all_global).flatten() {
        if let Some(compiler) = probe(syntax, Program::new(path::absolute(candidate)?), place)? {
            return Ok(compiler);
        }
    }
    let name = names[0];
    bail!(tr!(
        "it needs {name}, and the PATH has none that works; get it from {source}. gridsym's web page judges C, C++ and Python with nothing installed",
        "需要 {name}，但 PATH 里没有能用的；安装方法：{source}。gridsym 的网页版不用安装任何东西，就能评测 C、C++ 和 Python"
    ))
}

const GCC: &str = if cfg!(windows) {
    "https://winlibs.com"
} else if cfg!(target_os = "macos") {
    "`xcode-select --install`"
} else {
    "`sudo apt install g++`"
};

/// The program to use, if `candidate` runs.
fn probe(syntax: Syntax, candidate: Program, place: &Workplace) -> Result<Option<Program>> {
    let arguments: &[_] = match syntax {
        Syntax::Python => &["-c", PYTHON_PROBE],
        Syntax::Java => &["-J-XX:-UsePerfData", "-version"],
        _ => &["--version"],
    };
    match place.run(&candidate.clone().with(arguments), None, Duration::from_secs(60), || false) {
        Err(error) if error.is::<Interrupted>() => Err(error),
        Ok(Ending::Finished) if syntax == Syntax::Python => {
            Ok(Some(place.stdout()?).filter(|real| Path::new(real).is_absolute()).map(Program::new))
        }
        Ok(Ending::Finished) => Ok(Some(candidate)),
        _ => Ok(None),
    }
}
