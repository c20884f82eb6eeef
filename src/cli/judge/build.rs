//! From a source file to a program, as Luogu does it.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{self, Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use encoding_rs::UTF_8;

use super::{
    java::Outline,
    process::{Place, Program},
    tools::{self, Tools},
};
use crate::{
    cli::{escape, language::tr},
    contest::judging::{Build, Ending, Source, Syntax},
};

/// What `--std` takes: for C, for C++, and Rust's editions.
pub const STANDARDS: [&str; 11] =
    ["c99", "c11", "c17", "c++98", "c++11", "c++14", "c++17", "c++20", "c++23", "2021", "2024"];

const TIME_LIMIT: Duration = Duration::from_secs(60);
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub fn syntax_of(path: &Path) -> Option<Syntax> {
    Syntax::of_extension(path.extension()?.to_str()?)
}

fn syntax_of_standard(standard: &str) -> Syntax {
    match standard.as_bytes() {
        [b'c', b'+', ..] => Syntax::Cpp,
        [b'c', ..] => Syntax::C,
        _ => Syntax::Rust,
    }
}

pub struct Builder {
    source: Source,
    /// What the user calls the file.
    name: String,
    /// What the compiler is given.
    file: PathBuf,
    /// The folder of the original, for anything that it includes.
    home: PathBuf,
    compiler: Program,
    /// In the order in which they are tried. Java and Python have one, with no name.
    standards: Vec<String>,
    main_class: Option<String>,
    workspace: PathBuf,
}

impl Builder {
    /// A `standard` of another language is ignored, since a class may be mixed.
    pub fn new(
        path: &Path,
        standard: Option<&str>,
        tools: &mut Tools,
        workspace: &Path,
    ) -> Result<Self> {
        let name = escape::path(path);
        let bytes = fs::read(path).with_context(|| name.clone())?;
        let Some(syntax) = syntax_of(path) else {
            bail!(tr!(
                "{name}: only .c, .cpp, .rs, .java and .py files can be built; for anything else, give the command that runs it: gridsym judge -- COMMAND",
                "{name}：只能编译 .c、.cpp、.rs、.java 和 .py 文件；其他程序请给出运行它的命令：gridsym judge -- 命令"
            ));
        };
        let place = Place::new(workspace, "build")?;
        let compiler = tools
            .compiler(syntax, &place)
            .with_context(|| tr!("cannot build {name}", "无法编译 {name}"))?;

        let (text, encoding, damaged) = UTF_8.decode(&bytes);
        let mut source = Source { syntax, file_name: String::new(), text: text.into(), damaged };
        let outline =
            if syntax == Syntax::Java { Outline::of(&source.code()) } else { Outline::default() };
        source.file_name = match syntax {
            Syntax::C => "solution.c".into(),
            Syntax::Cpp => "solution.cpp".into(),
            Syntax::Rust => "solution.rs".into(),
            Syntax::Java => outline.file_name(),
            Syntax::Python => "solution.py".into(),
        };
        // GCC on Windows cannot open a path with Chinese in it, and javac insists on a name, so they
        // get a copy by a relative path. The others find their modules beside the original.
        let original = path::absolute(path)?;
        let file = if matches!(syntax, Syntax::Rust | Syntax::Python) && encoding == UTF_8 {
            original.clone()
        } else {
            let keeps_bytes = encoding == UTF_8 && syntax != Syntax::Java;
            fs::write(
                workspace.join(&source.file_name),
                if keeps_bytes { &bytes } else { source.text.as_bytes() },
            )?;
            Path::new("..").join(&source.file_name)
        };
        let standards = match standard.filter(|it| syntax_of_standard(it) == syntax) {
            Some(only) => vec![only.into()],
            None if syntax.standards().is_empty() => vec![String::new()],
            None => syntax.standards().iter().map(|&it| it.into()).collect(),
        };
        let home = original.parent().unwrap_or(&original).into();
        Ok(Self {
            source,
            name,
            file,
            home,
            compiler,
            standards,
            main_class: outline.main_class,
            workspace: workspace.into(),
        })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// If it builds under no standard, the messages are those under the first.
    pub fn build(&self) -> Result<(Build, Program)> {
        let place = Place::new(&self.workspace, "build")?;
        let mut build = self.compile(&place, &self.standards[0], &["-O2", "-Wall"])?;
        for standard in &self.standards[1..] {
            if !build.failed {
                break;
            }
            let other = self.compile(&place, standard, &["-O2", "-Wall"])?;
            if !other.failed {
                build = Build { other_standard: Some(standard.clone()), ..other };
            }
        }
        if self.source.syntax == Syntax::Java && !build.failed && self.main_class.is_none() {
            build.failed = true;
            build.messages = tr!(
                "No class has a `public static void main(String[] args)`.",
                "没有哪个类带有 `public static void main(String[] args)`。"
            );
        }
        if build.failed {
            // Its warnings would bury the errors.
            if self.source.syntax.is_c_family() && build.messages.contains("warning: ") {
                build = self.compile(&place, &self.standards[0], &["-O2", "-w"])?;
            }
            build.messages = build.messages.replace(&*self.file.to_string_lossy(), &self.name);
        }
        Ok((build, self.program(&place)))
    }

    /// With the compiler's run-time checks, if it has them.
    pub fn build_checked(&self, standard: Option<&str>) -> Result<Option<Program>> {
        if !self.source.syntax.is_c_family() {
            return Ok(None);
        }
        let place = Place::new(&self.workspace, "checked")?;
        let flags = [
            "-g1",
            "-w",
            "-fsanitize=address,undefined",
            "-fno-sanitize=vptr",
            "-D_GLIBCXX_ASSERTIONS",
        ];
        let build = self.compile(&place, standard.unwrap_or(&self.standards[0]), &flags)?;
        // Contest programs leak by design. A failed assertion aborts, and needs a trace for its line.
        Ok((!build.failed).then(|| {
            self.program(&place).with_variable("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1")
        }))
    }

    fn compile(&self, place: &Place, standard: &str, c_flags: &[&str]) -> Result<Build> {
        let (compiler, output) = (self.compiler.clone(), format!("solution{EXE_SUFFIX}"));
        let command = match self.source.syntax {
            Syntax::C | Syntax::Cpp => compiler
                .with([
                    &format!("-std={standard}"),
                    "-DONLINE_JUDGE",
                    "-fno-asm",
                    "-o",
                    &output,
                    "-iquote",
                ])
                .with([&self.home, &self.file])
                .with(c_flags)
                .with(["-lm"])
                // Its warnings are read, and so must be in English.
                .with_variable("LC_ALL", "C"),
            Syntax::Rust => compiler
                .with([
                    "-Copt-level=2",
                    "-Awarnings",
                    "--edition",
                    standard,
                    "--crate-name=solution",
                    "-o",
                    &output,
                ])
                .with([&self.file]),
            Syntax::Java => compiler
                .with(["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d", "."])
                .with([&self.file]),
            Syntax::Python => compiler.with(["-c", PYTHON_CHECK]).with([&self.file]),
        };
        let ending = place.run(&command, None, TIME_LIMIT, || false)?;
        let seconds = TIME_LIMIT.as_secs();
        let messages = match ending {
            Ending::TimedOut => {
                tr!("The compiler ran for more than {seconds} s.", "编译超过了 {seconds} 秒。")
            }
            _ => place.start_of_stderr()? + &place.stdout()?,
        };
        Ok(Build {
            failed: ending != Ending::Finished,
            messages,
            other_standard: None,
            main_class: self.main_class.clone(),
        })
    }

    fn program(&self, place: &Place) -> Program {
        let program = match self.source.syntax {
            Syntax::C | Syntax::Cpp | Syntax::Rust => {
                Program::new(place.folder().join(format!("solution{EXE_SUFFIX}")))
            }
            Syntax::Python => {
                self.compiler.clone().with(["-B"]).with([place.folder().join(&self.file)])
            }
            Syntax::Java => {
                let beside = Path::new(self.compiler.executable())
                    .with_file_name(format!("java{EXE_SUFFIX}"));
                let java = Some(beside)
                    .into_iter()
                    .filter(|it| it.is_file())
                    .chain(tools::on_path("java"))
                    .next();
                // The -XX options shorten the start, which is nearly all of a run.
                Program::new(java.unwrap_or("java".into()))
                    .with([
                        "-DONLINE_JUDGE",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                    ])
                    .with([place.folder()])
                    .with(&self.main_class)
            }
        };
        // The DLLs of a MinGW program are beside its compiler, which CXX may name without the PATH.
        program.with_path_to(&self.compiler)
    }
}
