//! From a source to a solution that is ready to run.

use std::{
    env::consts::EXE_SUFFIX,
    fs, io,
    path::Path,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use super::{
    Error, Flaw, Program, Result, Server, Setting, Solution, Workplace, flags, platform,
    precompiled::Precompiled,
    tools::Compiler,
    warm::{JAVA_SERVER, PYTHON_SERVER},
};
use crate::judge::{Build, Ending, Limits, Purpose, Recipe, Source, Syntax, every_header};

/// A compiler removes its files as it fails, so the disk may have filled up though this much is free.
const ROOM_FOR_A_BUILD: usize = 8 << 20;
/// All forks of one process have the same addresses, and in Python the same order for a set of strings.
/// A solution that is right only by such luck must meet many others.
const FORKS_OF_ONE: usize = 40;
/// These make up for the ways in which Windows differs from Luogu's Linux.
const WINDOWS_FILES: [(&str, &str); 4] = [
    ("include/runtime.c", include_str!("windows/runtime.c")),
    ("include/checks.h", include_str!("windows/checks.h")),
    ("include/sitecustomize.py", include_str!("windows/sitecustomize.py")),
    // MinGW would link its own, and cut the path of that at the space in "Program Files".
    ("include/empty/default-manifest.o", ""),
];

/// Builds the source of one file, or any other text in its place.
pub struct Builder<'a> {
    pub compiler: Compiler,
    /// Its rights are the compiler's, and its limits are those of a case, which a program's stack and
    /// its server must know.
    setting: Setting,
    precompiled: &'a Precompiled,
    /// Each build has a folder of its own, named by its number.
    builds: AtomicUsize,
    has_built_any: AtomicBool,
}

impl<'a> Builder<'a> {
    pub fn new(compiler: Compiler, setting: Setting, precompiled: &'a Precompiled) -> Self {
        Self { compiler, setting, precompiled, builds: 0.into(), has_built_any: false.into() }
    }

    pub fn build(&self, recipe: Recipe) -> Result<Build<Solution>> {
        let build = self.attempt_quickly(recipe)?;
        let is_in_doubt = !self.has_built_any.load(Relaxed) && build.overrun.is_none();
        if is_in_doubt && recipe.purpose == Purpose::Verdict {
            self.make_sure_that_it_works(recipe)?;
        }
        Ok(build)
    }

    /// Uses the precompiled header, if the source wants it and it is to be had.
    fn attempt_quickly(&self, recipe: Recipe) -> Result<Build<Solution>> {
        let wants_header = recipe.source.syntax == Syntax::Cpp
            && recipe.source.text().contains("bits/stdc++.h")
            && recipe.purpose != Purpose::Trial
            && !self.compiler.is_clang();
        if !wants_header {
            return self.attempt(recipe, None);
        }
        let compiler = flags::for_c_family(&self.compiler, recipe);
        let rights = self.setting.rights.as_ref();
        if let Some(headers) = self.precompiled.header(recipe, compiler, rights) {
            let build = self.attempt(recipe, Some(&headers))?;
            // A failure may be the header's, which MinGW often cannot load. And messages about the
            // library's headers would not trace them to the pupil's own line.
            let has_ended = build.program.is_some() || build.overrun.is_some();
            if has_ended && !build.messages.contains("included from") {
                return Ok(build);
            }
        }
        let build = self.attempt(recipe, None)?;
        // A search makes too few builds to gain by the header.
        if build.program.is_some() && self.setting.deadline.is_none() {
            self.precompiled.count(recipe);
        }
        Ok(build)
    }

    fn attempt(&self, recipe: Recipe, headers: Option<&Path>) -> Result<Build<Solution>> {
        let number = self.builds.fetch_add(1, Relaxed);
        let Setting { workspace, rules, rights, .. } = &self.setting;
        let place = Workplace::new(workspace, &format!("build-{number}"), rights.as_ref())?;
        lay_out(recipe, place.folder())?;
        let command = flags::to_build(&self.compiler, recipe, rules.limits)
            .with(headers.into_iter().flat_map(|folder| ["-I".as_ref(), folder]));
        let (ending, _) = place.run(&command, None, Limits::BUILD, || self.setting.is_late())?;
        self.setting.check_time()?;
        let messages = place.read("stderr")? + &place.read("stdout")?;
        let mut build = Build { program: None, messages, overrun: None };
        match ending {
            Ending::Finished => build.program = Some(self.solution(recipe, place.folder())?),
            Ending::Overran(limit) => build.overrun = Some(limit),
            // MinGW's linker says this of a path that it cannot spell.
            Ending::Crashed(_)
                if cfg!(unix) && build.messages.contains("No space left on device") =>
            {
                return Err(Error::Io(io::ErrorKind::StorageFull.into()));
            }
            Ending::Crashed(_) => place.check_room(ROOM_FOR_A_BUILD)?,
        }
        self.has_built_any.fetch_or(build.program.is_some(), Relaxed);
        Ok(build)
    }

    /// A compiler that lacks its linker, its library or the standard refuses every source, through no
    /// fault of theirs.
    fn make_sure_that_it_works(&self, refused: Recipe) -> Result<()> {
        let text = match refused.source.syntax {
            Syntax::C => "#include <stdio.h>\nint main(void) { return 0; }\n",
            Syntax::Cpp => "#include <cstdio>\nint main() {}\n",
            Syntax::Pascal => "begin end.",
            Syntax::Rust => "fn main() {}",
            Syntax::Java => "class Main {}",
            Syntax::Python => "",
        };
        let source = &Source::of_text(refused.source.syntax, text.into());
        let build = self.attempt(Recipe { source, prelude: "", ..refused }, None)?;
        let flaw = match refused.standard {
            _ if build.program.is_some() => return Ok(()),
            Some(standard) if build.messages.contains(&flags::spelling(standard)) => {
                Flaw::LacksTheStandard
            }
            _ if self.setting.rights.is_some() => Flaw::FailsConfined,
            _ => Flaw::Fails,
        };
        let path = self.compiler.program.executable.clone().into();
        Err(Error::BrokenTool { path, messages: build.messages, flaw })
    }

    fn solution(&self, recipe: Recipe, folder: &Path) -> io::Result<Solution> {
        let (compiler, megabytes) = (&self.compiler.program, self.setting.rules.limits.megabytes);
        let (mut program, mut server) =
            (Program::new(folder.join(format!("solution{EXE_SUFFIX}"))), None);
        match recipe.source.syntax {
            Syntax::Python => {
                let (python, file) =
                    (compiler.clone().with(["-B"]), folder.join(recipe.source.file_name()));
                program = python.clone().with([&file]);
                if cfg!(unix) && !self.compiler.is_python_2 {
                    let python = python.with(["-c", PYTHON_SERVER]);
                    let forks = python.with([file]).with([megabytes.to_string()]);
                    server = Some(Server { program: forks, lifetime: FORKS_OF_ONE });
                }
            }
            Syntax::Java => {
                let (java, main_class) =
                    (flags::to_start_java(compiler, folder), recipe.source.main_class());
                program = java.clone().with(&main_class);
                let loaders = java
                    .with([format!("-Xmx{}m", megabytes / 3), "-XX:+ExitOnOutOfMemoryError".into()])
                    .with(["gridsym.Loaders".as_ref(), folder])
                    .with(main_class);
                server = Some(Server { program: loaders, lifetime: usize::MAX });
            }
            Syntax::C | Syntax::Cpp | Syntax::Pascal | Syntax::Rust => {
                platform::make_executable(program.executable.as_ref())?;
            }
        }
        let is_checked = recipe.purpose == Purpose::Checks;
        if cfg!(target_os = "linux")
            && recipe.source.syntax.is_c_family()
            && !is_checked
            && let Some(library) = self.precompiled.server(compiler, self.setting.rights.as_ref())
        {
            // Otherwise each fork would look up the library's functions for itself.
            let mut forks = program.clone().with_variable("LD_BIND_NOW", "1");
            forks = forks.with_variable("LD_PRELOAD", library);
            forks = forks.with_variable("MEGABYTES", megabytes.to_string());
            server = Some(Server { program: forks, lifetime: FORKS_OF_ONE });
        }
        if let Some(server) = server.as_mut().filter(|_| recipe.purpose == Purpose::Trial) {
            server.program.variables.push(("GRIDSYM_TRIAL", "".into()));
            server.lifetime = usize::MAX;
        }
        if is_checked {
            // Contest programs leak by design. A failed assertion aborts, and only a trace has its line.
            program = program.with_variable("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        }
        if cfg!(windows) {
            // On Luogu `system("pause")` fails. With a file that is no program for its shell, it does here.
            program = program.with_variable("COMSPEC", folder.join(WINDOWS_FILES[0].0));
            program = program.with_variable("PYTHONPATH", folder.join("include"));
        }
        Ok(Solution { program, server, purpose: recipe.purpose, folder: Some(folder.into()) })
    }
}

fn lay_out(Recipe { source, prelude, .. }: Recipe, folder: &Path) -> io::Result<()> {
    let write = |name: &dyn AsRef<Path>, bytes: &[u8]| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)
    };
    for companion in source.companions.iter() {
        write(&companion.path, &companion.bytes)?;
    }
    if cfg!(windows) {
        for (name, text) in WINDOWS_FILES {
            write(&name, text.as_bytes())?;
        }
    }
    if source.syntax == Syntax::Cpp {
        write(&"include/bits/stdc++.h", every_header().as_bytes())?;
        write(&"include/prelude.h", prelude.as_bytes())?;
    } else if source.syntax == Syntax::Java {
        write(&"gridsym/Loaders.java", JAVA_SERVER.as_bytes())?;
    }
    write(&source.file_name(), &source.bytes())
}
