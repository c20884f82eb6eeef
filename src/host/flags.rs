//! The command line of each compiler. It is Luogu's, with what the machine at hand needs besides.

use std::{env::consts::EXE_SUFFIX, path::Path};

use super::{Program, tools::Compiler};
use crate::judge::{CLANG_FLAGS, Limits, Purpose, Recipe, Syntax};

/// Python refuses a file that is not UTF-8 unless it declares its encoding. `compile` passes over comments.
const PYTHON_CHECK: &str = r"
import re, sys
sys.tracebacklimit = 0
source = open(sys.argv[1], 'rb').read()
compile(source, sys.argv[1], 'exec')
if not re.match(b'\xef\xbb\xbf|(.*\n)?[ \t]*#.*coding[:=]', source):
    source.decode()
";
/// Compiling sooner matters more to a short run than the speed of the code. Text is UTF-8, as on Luogu.
const JAVA_OPTIONS: &str = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8";
/// With its libraries inside, a program cannot be given another compiler's, which would crash it.
const FOR_MINGW: &str = "include/runtime.c -Binclude/empty/ -static -Wl,--wrap=fflush";
/// The driver would ask for a library that MinGW lacks, so the compiler behind it is told directly.
const CHECKS_OF_MINGW: &str = "-O1 -w -D_GLIBCXX_ASSERTIONS -includeinclude/checks.h \
    -Wp,-fsanitize=bounds,-fsanitize=return,-fsanitize=signed-integer-overflow";

/// It runs in a folder that holds the source and its companions.
pub fn to_build(compiler: &Compiler, recipe: Recipe, limits: Limits) -> Program {
    let Recipe { source, prelude, standard, .. } = recipe;
    let (program, output) = (compiler.program.clone(), format!("solution{EXE_SUFFIX}"));
    let (file, stack) = (&*source.file_name(), stack_flag(compiler, limits));
    match source.syntax {
        Syntax::C | Syntax::Cpp => for_c_family(compiler, recipe)
            .with((!prelude.is_empty()).then_some("-includeinclude/prelude.h"))
            .with([file, "-o", &output])
            .with(stack)
            .with(FOR_MINGW.split(' ').filter(|_| is_mingw(compiler)))
            .with(["-lm"]),
        Syntax::Pascal => {
            // Free Pascal takes no stack of 64 MB or more.
            let stack = format!("-Cs{}", limits.stack_bytes().min(63 << 20));
            program.with(["-dONLINE_JUDGE", "-O2", "-l-", "-v0", "-ve", "-FE.", &stack, file])
        }
        Syntax::Rust => program
            .with(standard.map(|edition| format!("--edition={edition}")))
            .with(["-Copt-level=2", "-Awarnings", "--crate-name=solution", "-o", &output])
            .with(stack.map(|flag| format!("-Clink-arg={}", flag.replace("-Wl,/", "/"))))
            // Microsoft's linkers would share a server for symbols, which ends with the first of them.
            .with(is_microsofts(compiler).then_some("-Clink-arg=/DEBUG:NONE"))
            .with([file]),
        Syntax::Java => program
            .with(JAVA_OPTIONS.split(' ').map(|flag| format!("-J{flag}")))
            // The usual way to join strings takes milliseconds to set up, each time a class is loaded.
            .with(["-XDstringConcat=inline", "-encoding", "UTF-8", "-d", "."])
            .with(["gridsym/Loaders.java", file]),
        Syntax::Python => program.with(["-c", PYTHON_CHECK]).with([file]),
    }
}

/// The compiler of C or C++, with all the flags that decide what a text means.
pub fn for_c_family(compiler: &Compiler, recipe: Recipe) -> Program {
    let Recipe { source, standard, purpose, .. } = recipe;
    let flags = match purpose {
        Purpose::Verdict => "-O2 -Wall -Wextra -Wshadow",
        Purpose::Trial if compiler.is_clang() => "-O0 -w -ferror-limit=0",
        Purpose::Trial => "-O0 -w -pipe",
        Purpose::Checks if is_mingw(compiler) => CHECKS_OF_MINGW,
        Purpose::Checks => {
            "-g1 -w -fsanitize=address,undefined -fno-sanitize=vptr -D_GLIBCXX_ASSERTIONS"
        }
    };
    let for_clang = if compiler.is_clang() { CLANG_FLAGS } else { "" };
    // Newer compilers drop an endless loop that does nothing, where Luogu's GCC 9 would hang.
    let drops_loops = compiler.major_version() >= Some(if compiler.is_clang() { 14 } else { 10 });
    // The library knows where outdated C is an error, so a newer GCC must only warn of it.
    let is_strict =
        source.syntax == Syntax::C && !compiler.is_clang() && compiler.major_version() >= Some(14);
    compiler
        .program
        .clone()
        .with(is_strict.then_some("-fpermissive"))
        // MinGW would take a function that has no type.
        .with(is_mingw(compiler).then_some("-fno-ms-extensions"))
        .with(drops_loops.then_some("-fno-finite-loops"))
        .with(standard.map(|standard| format!("-std={}", spelling(standard))))
        // On Arm a `char` would otherwise be unsigned, and never equal to EOF.
        .with(["-DONLINE_JUDGE", "-fno-asm", "-fsigned-char", "-idirafter", "include"])
        .with(flags.split(' ').chain(for_clang.split_whitespace()))
        // Its messages are read, and so must be in English.
        .with_variable("LC_ALL", "C")
}

fn is_microsofts(compiler: &Compiler) -> bool {
    compiler.version.contains("windows-msvc")
}

fn is_mingw(compiler: &Compiler) -> bool {
    cfg!(windows) && !is_microsofts(compiler)
}

/// A compiler that is older than a standard knows it by the name of its draft, and so do later ones.
pub fn spelling(standard: &str) -> String {
    let name = match standard {
        "c++17" => "c++1z",
        "c++20" => "c++2a",
        "c++23" => "c++2b",
        other => other,
    };
    // Under a strict standard MinGW hides names that Linux always has, such as `y1` and `M_PI`.
    if cfg!(windows) { name.replace("c++", "gnu++") } else { name.into() }
}

/// On Linux a program inherits the size of its stack. Elsewhere the linker must be told.
fn stack_flag(compiler: &Compiler, limits: Limits) -> Option<String> {
    let bytes = limits.stack_bytes();
    match std::env::consts::OS {
        "windows" if is_microsofts(compiler) => Some(format!("-Wl,/STACK:{bytes}")),
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        "macos" => Some(format!("-Wl,-stack_size,{bytes:#x}")),
        _ => None,
    }
}

/// The `java` that belongs to this `javac`. It still needs the name of a class.
pub fn to_start_java(javac: &Program, classes: &Path) -> Program {
    let beside = Path::new(&javac.executable).with_file_name("java");
    Program::new(which::which(beside).unwrap_or("java".into()))
        .with(JAVA_OPTIONS.split(' '))
        // The heap starts small, or garbage alone could pass the memory limit on a large machine.
        .with(["-Xms8m", "-DONLINE_JUDGE", "-cp"])
        .with([classes])
}
