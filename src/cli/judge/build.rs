//! From a source to a program, with the flags that Luogu uses.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{self, Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use anyhow::Result;

use super::process::{Program, Workplace};
use crate::{
    cli::{escape, language::tr},
    contest::judging::{Build, Ending, Purpose, Recipe, Source, Syntax},
};

const TIME_LIMIT: Duration = Duration::from_secs(60);
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// Builds the source of one file, or any other text in its place.
pub struct Builder {
    compiler: Program,
    /// What the user calls the file.
    name: String,
    original: PathBuf,
    workspace: PathBuf,
    /// Each build has a folder of its own, named by its number.
    builds: AtomicUsize,
}

impl Builder {
    pub fn new(compiler: Program, file: &Path, workspace: &Path) -> Result<Self> {
        let (name, original) = (escape::path(file), path::absolute(file)?);
        Ok(Self { compiler, name, original, workspace: workspace.into(), builds: 0.into() })
    }

    pub fn build(&self, recipe: Recipe) -> Result<Build<Program>> {
        let number = self.builds.fetch_add(1, Relaxed);
        let place = Workplace::new(&self.workspace, &format!("build-{number}"))?;
        let file = self.lay_out(recipe.source, place.folder())?;
        let ending = place.run(&self.command(recipe, &file), None, TIME_LIMIT, || false)?;
        let said = place.start_of_stderr()? + &place.stdout()?;
        let has_no_main =
            recipe.source.syntax == Syntax::Java && recipe.source.main_class().is_none();
        let seconds = TIME_LIMIT.as_secs();
        let complaint = match ending {
            Ending::Finished if has_no_main => tr!(
                "No class has a `public static void main(String[] args)`.",
                "没有哪个类带有 `public static void main(String[] args)`。"
            ),
            Ending::Finished => {
                let program = self.program(recipe, place.folder(), &file);
                return Ok(Build { program: Some(program), messages: said });
            }
            Ending::TimedOut => {
                tr!("The compiler ran for more than {seconds} s.", "编译超过了 {seconds} 秒。")
            }
            _ => said.replace(&*file.to_string_lossy(), &self.name),
        };
        Ok(Build { program: None, messages: complaint })
    }

    /// Returns the path to give a compiler that runs in `folder`.
    fn lay_out(&self, source: &Source, folder: &Path) -> Result<PathBuf> {
        // Rust and Python look for modules beside the file, so they get the original if it will do.
        if matches!(source.syntax, Syntax::Rust | Syntax::Python)
            && fs::read(&self.original)? == source.for_compiler()
        {
            return Ok(self.original.clone());
        }
        fs::write(folder.join(source.file_name()), source.for_compiler())?;
        // The path is relative, since GCC on Windows cannot open one with Chinese in it.
        Ok(Path::new(".").join(source.file_name()))
    }

    fn command(&self, Recipe { source, standard, purpose }: Recipe, file: &Path) -> Program {
        let (compiler, output) = (self.compiler.clone(), format!("solution{EXE_SUFFIX}"));
        match source.syntax {
            Syntax::C | Syntax::Cpp => compiler
                .with(standard.map(|standard| format!("-std={standard}")))
                .with(["-DONLINE_JUDGE", "-fno-asm", "-o", &output, "-iquote"])
                .with(self.original.parent())
                .with([file])
                .with(c_flags(purpose).split(' '))
                .with(["-lm"])
                // Its warnings are read, and so must be in English.
                .with_variable("LC_ALL", "C"),
            Syntax::Rust => compiler
                .with(standard.map(|edition| format!("--edition={edition}")))
                .with(["-Copt-level=2", "-Awarnings", "--crate-name=solution", "-o", &output])
                .with([file]),
            Syntax::Java => {
                compiler.with(["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d", "."]).with([file])
            }
            Syntax::Python => compiler.with(["-c", PYTHON_CHECK]).with([file]),
        }
    }

    fn program(&self, recipe: Recipe, folder: &Path, file: &Path) -> Program {
        let mut program = match recipe.source.syntax {
            Syntax::C | Syntax::Cpp | Syntax::Rust => {
                Program::new(folder.join(format!("solution{EXE_SUFFIX}")))
            }
            Syntax::Python => self.compiler.clone().with(["-B"]).with([folder.join(file)]),
            Syntax::Java => {
                let beside = Path::new(self.compiler.executable()).with_file_name("java");
                let java = which::which(beside).unwrap_or("java".into());
                // These options shorten the start, which is nearly all of a run.
                Program::new(java)
                    .with(["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"])
                    .with(["-DONLINE_JUDGE", "-cp"])
                    .with([folder])
                    .with(recipe.source.main_class())
            }
        };
        if recipe.purpose == Purpose::Checks {
            // Contest programs leak by design. A failed assertion aborts, and only a trace has its line.
            program = program.with_variable("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        }
        // The DLLs of a MinGW program are beside its compiler, which CXX may name without the PATH.
        program.with_path_to(&self.compiler)
    }
}

fn c_flags(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Verdict => "-O2 -Wall",
        Purpose::Errors => "-O2 -w",
        Purpose::Checks => {
            "-g1 -w -fsanitize=address,undefined -fno-sanitize=vptr -D_GLIBCXX_ASSERTIONS"
        }
    }
}
