//! Finding a compiler that really works.

use std::{
    env,
    ffi::OsString,
    path::{self, Path},
    sync::Mutex,
};

use anyhow::{Context, Result, bail};

use super::{process::Workplace, program::Program};
use crate::{
    cli::{escape, interrupt::Interrupted, language::tr},
    contest::judging::{Ending, Limits, Source, Syntax},
};

/// Says where the real interpreter is: a version manager's stand-in can take longer to start than a
/// case takes to run. Python 2, and the stub that Windows puts on the PATH, fail at it.
const PYTHON_PROBE: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
const PYTHON_2_PROBE: &str = "import sys; print sys.executable,";

#[derive(Clone)]
pub struct Compiler {
    pub program: Program,
    /// What it says of itself.
    pub version: String,
    pub is_python_2: bool,
}

/// The compilers found so far.
#[derive(Default)]
pub struct Tools([Mutex<Option<Compiler>>; Syntax::ALL.len()]);

impl Tools {
    pub fn compiler(&self, source: &Source, workspace: &Path) -> Result<Compiler> {
        let place = Workplace::new(workspace, "probe")?;
        if source.asks_for_python_2()
            && let Some(python) =
                search(&["python2", "python2.7"], &["-c", PYTHON_2_PROBE], &place)?
        {
            return Ok(Compiler { is_python_2: true, ..python });
        }
        let mut known =
            self.0[source.syntax as usize].lock().expect("nothing panics with the lock");
        match &*known {
            Some(compiler) => Ok(compiler.clone()),
            None => Ok(known.insert(find(source.syntax, &place)?).clone()),
        }
    }
}

fn find(syntax: Syntax, place: &Workplace) -> Result<Compiler> {
    let (variable, names, source): (_, &[_], _) = match syntax {
        Syntax::C => (Some("CC"), &["gcc", "cc", "clang"], GCC),
        Syntax::Cpp => (Some("CXX"), &["g++", "c++", "clang++"], GCC),
        Syntax::Pascal => (None, &["fpc"], "https://www.freepascal.org"),
        Syntax::Rust => (None, &["rustc"], "https://rustup.rs"),
        Syntax::Java => (None, &["javac"], "https://adoptium.net"),
        Syntax::Python => (None, &["python3", "python", "py"], "https://www.python.org"),
    };
    let question: &[_] = match syntax {
        Syntax::C | Syntax::Cpp => &["--version"],
        Syntax::Pascal => &["-iV"],
        Syntax::Rust => &["-vV"],
        Syntax::Java => &["-J-XX:-UsePerfData", "-version"],
        Syntax::Python => &["-c", PYTHON_PROBE],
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
        let Some(compiler) = probe(Program::from_command(&words)?, question, place)? else {
            bail!(tr!(
                "{variable} is set to {value}, which does not work",
                "环境变量 {variable} 指定的 {value} 运行不了"
            ));
        };
        return Ok(compiler);
    }
    let name = names[0];
    search(names, question, place)?.with_context(|| tr!(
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

/// The first program on the PATH that has one of these names and answers the question.
fn search(names: &[&str], question: &[&str], place: &Workplace) -> Result<Option<Compiler>> {
    for candidate in names.iter().flat_map(which::which_all_global).flatten() {
        if let Some(compiler) = probe(Program::new(path::absolute(candidate)?), question, place)? {
            return Ok(Some(compiler));
        }
    }
    Ok(None)
}

fn probe(mut program: Program, question: &[&str], place: &Workplace) -> Result<Option<Compiler>> {
    match place.run(&program.clone().with(question), None, Limits::BUILD, || false) {
        Err(error) if error.is::<Interrupted>() => return Err(error),
        // On a full disk every compiler would seem broken.
        ended => {
            place.check_room(1 << 16)?;
            if !matches!(ended, Ok((Ending::Finished, _))) {
                return Ok(None);
            }
        }
    }
    let answer = place.stdout()?;
    // Python is asked where it really is.
    if question[0] == "-c" {
        let real = Path::new(answer.trim_end());
        if !real.is_absolute() {
            return Ok(None);
        }
        program = Program::new(real);
    }
    Ok(Some(Compiler { program, version: answer, is_python_2: false }))
}
