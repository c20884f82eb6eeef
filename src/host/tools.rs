//! Finding a compiler that really works.

use std::{
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
    sync::Mutex,
};

use super::{Error, Program, Result, Workplace, confine::installation_of};
use crate::judge::{Source, Syntax};

/// Says where the real interpreter is: a version manager's stand-in can take longer to start than a
/// case takes to run. Python 2, and the stub that Windows puts on the PATH, fail at it.
const PYTHON_PROBE: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
/// Says where its own library is, and then where `pip install --user` has put any others.
const PYTHON_LIBRARIES: &str = "import os, site; print(os.__file__); \
    print(site.ENABLE_USER_SITE and site.getusersitepackages())";
const PYTHON_2_PROBE: &str = "import sys; print sys.executable,";

#[derive(Clone)]
pub struct Compiler {
    pub program: Program,
    /// What it says of itself.
    pub version: String,
    pub is_python_2: bool,
    /// What it must be able to read, and so must the programs that it builds.
    pub installation: Vec<PathBuf>,
}

impl Compiler {
    pub fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }

    /// For C and C++, which say `g++ (Debian 12.2.0-14) 12.2.0` or `Apple clang version 15.0.0`.
    pub fn major_version(&self) -> Option<u32> {
        let (_, number) =
            self.version.split_once(if self.is_clang() { "version " } else { ") " })?;
        number.split('.').next()?.parse().ok()
    }
}

/// The compilers found so far.
#[derive(Default)]
pub struct Tools([Mutex<Option<Compiler>>; Syntax::ALL.len()]);

impl Tools {
    pub fn compiler(&self, source: &Source, workspace: &Path) -> Result<Compiler> {
        // No pupil's text is given to a tool here, and a version manager needs the home folder.
        let place = Workplace::new(workspace, "probe", None)?;
        if source.asks_for_python_2()
            && let Some(python) =
                search(&["python2", "python2.7"], &["-c", PYTHON_2_PROBE], &place)?
        {
            return Ok(Compiler { is_python_2: true, ..locate(Syntax::Python, python, &place)? });
        }
        let mut known =
            self.0[source.syntax as usize].lock().expect("nothing panics with the lock");
        if let Some(compiler) = &*known {
            return Ok(compiler.clone());
        }
        let found = locate(source.syntax, find(source.syntax, &place)?, &place)?;
        Ok(known.insert(found).clone())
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
        Syntax::Java => &["-J-XX:-UsePerfData", "-J-XshowSettings:properties", "-version"],
        Syntax::Python => &["-c", PYTHON_PROBE],
    };
    let value = variable.and_then(env::var_os).filter(|it| !it.is_empty());
    if let Some((variable, value)) = variable.zip(value) {
        // It may be a path with spaces in it, or a command with arguments.
        let words: Vec<OsString> = match Path::new(&value).is_file() {
            true => vec![value.clone()],
            false => value.to_string_lossy().split_whitespace().map(OsString::from).collect(),
        };
        let compiler = probe(Program::from_command(&words)?, question, place)?;
        return compiler.ok_or(Error::BadVariable { name: variable, value: value.into() });
    }
    search(names, question, place)?.ok_or(Error::NoTool { name: names[0], source })
}

const GCC: &str = if cfg!(windows) {
    "https://winlibs.com"
} else if cfg!(target_os = "macos") {
    "`xcode-select --install`"
} else {
    "`sudo apt install g++`"
};

/// Editors for Windows keep their compilers here, under Program Files, and off the PATH.
const IN_EDITORS: [&str; 5] = [
    "RedPanda-Cpp/mingw64/bin",
    "Embarcadero/Dev-Cpp/TDM-GCC-64/bin",
    "CodeBlocks/MinGW/bin",
    "Dev-Cpp/MinGW64/bin",
    "Dev-Cpp/MinGW32/bin",
];

/// The first program that has one of these names and answers the question.
fn search(names: &[&str], question: &[&str], place: &Workplace) -> Result<Option<Compiler>> {
    let mut candidates = Vec::from_iter(names.iter().flat_map(which::which_all_global).flatten());
    for folder in IN_EDITORS {
        for root in ["PROGRAMFILES", "PROGRAMFILES(X86)"].into_iter().filter_map(env::var_os) {
            candidates.extend(which::which(Path::new(&root).join(folder).join(names[0])));
        }
    }
    for candidate in candidates {
        if let Some(compiler) = probe(Program::new(path::absolute(candidate)?), question, place)? {
            return Ok(Some(compiler));
        }
    }
    Ok(None)
}

fn probe(mut program: Program, question: &[&str], place: &Workplace) -> Result<Option<Compiler>> {
    if !place.succeeds(&program.clone().with(question))? {
        return Ok(None);
    }
    let answer = place.read("stdout")?;
    // Python is asked where it really is.
    if question[0] == "-c" {
        let real = Path::new(answer.trim_end());
        if !real.is_absolute() {
            return Ok(None);
        }
        // It would otherwise write in the system's encoding, which may have no Chinese.
        program = Program::new(real).with_variable("PYTHONUTF8", "1");
    }
    let version = answer + &place.read("stderr")?;
    Ok(Some(Compiler { program, version, is_python_2: false, installation: Vec::new() }))
}

/// Asks a tool where it is installed, since what the PATH has may be a script or a version manager's
/// stand-in. Such a stand-in cannot run confined, so the real tool takes its place.
fn locate(syntax: Syntax, mut compiler: Compiler, place: &Workplace) -> Result<Compiler> {
    let ask = |question: &[&str]| paths_from(&compiler.program.clone().with(question), place);
    let mut program = compiler.program.clone();
    let real =
        |homes: Vec<PathBuf>, name| homes.iter().find_map(|it| which::which(it.join(name)).ok());
    let mut files = Vec::new();
    match syntax {
        Syntax::C | Syntax::Cpp => {
            files = ask(&["-print-file-name=include"])?;
            // ccache often stands in for the compiler, and could not write to its cache.
            program = program.with_variable("CCACHE_DISABLE", "1");
        }
        Syntax::Pascal => {
            files = ask(&["-PB"])?;
            if let Some(home) = env::home_dir().filter(|home| home.join(".fpc.cfg").exists()) {
                files.push(home.join(".fpc.cfg"));
                program = program.with_variable("HOME", home);
            }
        }
        Syntax::Rust => {
            program = real(ask(&["--print=sysroot"])?, "bin/rustc").map_or(program, Program::new);
        }
        Syntax::Java => {
            let settings = compiler.version.lines().map(str::trim);
            let homes =
                settings.filter_map(|it| Some(it.strip_prefix("java.home = ")?.into())).collect();
            program = real(homes, "bin/javac").map_or(program, Program::new);
        }
        Syntax::Python => {
            files = ask(&["-c", PYTHON_LIBRARIES])?;
            if let Some(packages) = files.get(1) {
                // Python would look for them by the home folder, which it is not told.
                program = program.with_variable("PYTHONPATH", packages);
            }
        }
    }
    if !matches!(syntax, Syntax::Java | Syntax::Python) {
        program = with_its_helpers(program, syntax, &mut files, place)?;
    }
    // CC may be a command such as `sh wrapper.sh`, and most compilers go on to start a linker.
    let words = program.arguments.iter().map(PathBuf::from);
    files.extend(words.filter(|word| word.is_absolute() && word.is_file()));
    let started = ["cc".into(), "as".into(), "ld".into(), program.executable.clone()];
    files.extend(started.iter().filter_map(|name| which::which(name).ok()));
    compiler.installation = files.iter().flat_map(|file| installation_of(file)).collect();
    Ok(Compiler { program, ..compiler })
}

/// Lets a compiler find the programs and libraries that it works with, and adds those to `files`.
fn with_its_helpers(
    mut program: Program,
    syntax: Syntax,
    files: &mut Vec<PathBuf>,
    place: &Workplace,
) -> Result<Program> {
    let Ok(path) = which::which(&program.executable) else { return Ok(program) };
    // A Mac's /usr/bin has only stand-ins, which ask xcrun. Confined, that could not write its cache.
    if let Ok(xcrun) = which::which("xcrun")
        && let [clang] = &paths_from(&Program::new(&xcrun).with(["--find", "clang"]), place)?[..]
        && let [sdk] = &paths_from(&Program::new(&xcrun).with(["--show-sdk-path"]), place)?[..]
    {
        if syntax.is_c_family() && path.parent() == xcrun.parent() {
            let name = if syntax == Syntax::C { "clang" } else { "clang++" };
            program.executable = clang.with_file_name(name).into();
        }
        files.extend([clang.clone(), sdk.clone()]);
        return Ok(program.with_variable("SDKROOT", sdk).with_path_to(clang));
    }
    // MinGW's inner programs look on the PATH for their libraries, and another's would crash them.
    Ok(if cfg!(windows) { program.with_path_to(&path) } else { program })
}

/// The files that a tool names in its answer, one on each line.
fn paths_from(question: &Program, place: &Workplace) -> Result<Vec<PathBuf>> {
    place.succeeds(question)?;
    let mut paths = Vec::from_iter(place.read("stdout")?.lines().map(PathBuf::from));
    paths.retain(|path| path.is_absolute() && path.exists());
    Ok(paths)
}
