//! From a source file to a program.

use std::{
    ffi::OsStr,
    fs, io,
    path::{self, Path},
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8};

use super::{
    OUTPUT_FILE, java,
    process::{self, Ending, Workspace},
    program::Program,
};
use crate::cli::escape;

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Checks the syntax, and tells where the real interpreter is: a version manager's stand-in can
/// take longer to start than a case takes to run.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

pub enum Built {
    Program(Program),
    /// What the compiler said.
    Failed(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Language {
    fn of(source: &Path) -> Option<Self> {
        let extension = source.extension()?.to_str()?;
        match &*extension.to_ascii_lowercase() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            _ => None,
        }
    }

    fn compilers(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gcc", "cc", "clang"],
            Self::Cpp => &["g++", "c++", "clang++"],
            Self::Rust => &["rustc"],
            Self::Java => &["javac"],
            Self::Python => &["python3", "python"],
        }
    }

    /// What goes before the source file, and what after.
    fn flags(self) -> [&'static [&'static str]; 2] {
        match self {
            // Judges define ONLINE_JUDGE, and solutions use it to turn off their own test files.
            Self::C => [&["-O2", "-DONLINE_JUDGE", "-o", EXECUTABLE, "-x", "c"], &["-lm"]],
            Self::Cpp => [&["-O2", "-DONLINE_JUDGE", "-o", EXECUTABLE, "-x", "c++"], &[]],
            Self::Rust => {
                [&["-O", "--edition=2021", "--crate-name=solution", "-o", EXECUTABLE], &[]]
            }
            Self::Java => [&["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d", "."], &[]],
            Self::Python => [&["-c", PYTHON_CHECK], &[]],
        }
    }
}

const EXECUTABLE: &str = if cfg!(windows) { "solution.exe" } else { "solution" };

pub fn build(given: &Path, workspace: &Workspace) -> Result<Built> {
    let name = escape::path(given);
    let Some(language) = Language::of(given) else {
        bail!(
            "{name}: only .c, .cpp, .rs, .java and .py files can be built; \
             for anything else, give the command that runs it: gridsym judge -- COMMAND"
        );
    };
    let bytes = fs::read(given).with_context(|| name.clone())?;
    let text = UTF_8.decode(&bytes).0;
    let folder = workspace.path().join("build");
    fs::create_dir(&folder)?;

    // A source stays where it is, beside any file that it includes, unless a compiler would refuse
    // its name or its encoding.
    let outline = java::Outline::of(if language == Language::Java { &text } else { "" });
    let mut source = path::absolute(given)?;
    let file_name = given.file_name().unwrap_or_default();
    if language == Language::Java || Encoding::for_bom(&bytes).is_some_and(|mark| mark.0 != UTF_8) {
        source =
            outline.file_name().map_or_else(|| folder.join(file_name), |name| folder.join(name));
        source.set_extension(given.extension().unwrap_or_default().to_ascii_lowercase());
        fs::write(&source, text.as_bytes())?;
    }

    let done =
        compile(language, &source, &folder).with_context(|| format!("cannot build {name}"))?;
    if !matches!(done.ending, Ending::Exited(status) if status.success()) {
        let message = match done.ending {
            Ending::TimedOut => {
                format!("The compiler ran for more than {} s.", TIME_LIMIT.as_secs())
            }
            _ => done.stderr + &done.stdout,
        };
        return Ok(Built::Failed(message.replace(&*source.to_string_lossy(), &name)));
    }
    Ok(Built::Program(match language {
        Language::C | Language::Cpp | Language::Rust => Program::new(folder.join(EXECUTABLE), &[]),
        Language::Python => Program::new(done.stdout.trim(), &["-B".as_ref(), source.as_ref()]),
        Language::Java => {
            let Some(class) = outline.main_class else {
                return Ok(Built::Failed(
                    "No class has a `public static void main(String[] args)`.".into(),
                ));
            };
            // These shorten the start, which is nearly all of a run, and leave no file behind.
            let flags = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-cp"];
            let arguments = [&flags.map(OsStr::new)[..], &[folder.as_ref(), class.as_ref()]];
            Program::new("java", &arguments.concat())
        }
    }))
}

/// With the first of the language's compilers that exists.
fn compile(language: Language, source: &Path, folder: &Path) -> Result<process::Done> {
    let [before, after] = language.flags();
    for compiler in language.compilers() {
        let mut command = Command::new(compiler);
        command.args(before).arg(source).args(after).stdin(Stdio::null());
        match process::run(&mut command, folder, TIME_LIMIT, &folder.join(OUTPUT_FILE), || false) {
            Err(error)
                if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::NotFound) => {}
            done => return done,
        }
    }
    bail!("it needs {}, and the PATH has no such program", language.compilers().join(" or "))
}
