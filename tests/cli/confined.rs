//! What a judged program cannot do. Every target is made by the test itself.

use std::{
    env::consts::ARCH, fs, net::TcpListener, os::unix::fs::MetadataExt, process::Command, thread,
};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::Value;

use crate::{
    judge::judge_flawed,
    support::{Folder, finish, send, wait_until},
};

const MARKS: &str = "the marks of class seven";
const C: &str = include_str!("../solutions/sound.c");
const PYTHON: &str = include_str!("../solutions/sound.py");

fn with_marks() -> (Folder, String) {
    let folder = Folder::new();
    let marks = folder.write("documents/marks", MARKS).path("documents/marks");
    (folder, marks.display().to_string())
}

#[test]
#[ignore = "needs gcc"]
fn a_solution_reaches_nothing_outside_its_folder() {
    let (folder, marks) = with_marks();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    let (process, port) = (bystander.id(), listener.local_addr().unwrap().port());
    let targets =
        format!("#define MARKS {marks:?}\n#define BYSTANDER {process}\n#define PORT {port}\n");
    folder.write("homework/a.c", targets + include_str!("../solutions/prying.c"));
    let output = folder.command("judge --time-limit 30 homework/a.c").env("PRIVATE", "a").output();
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    let report = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(report.contains("\n    That is all.\n"), "{report}");
    assert_eq!(folder.read("documents/marks"), MARKS.as_bytes());
}

#[test]
#[ignore = "needs gcc, fpc, python3 and a JDK"]
fn no_compiler_or_interpreter_shows_a_private_file() {
    let sources = [
        ("a.c", r#"#include "MARKS""#),
        ("a.pas", "program a; {$I MARKS} {$ERROR stop} begin end."),
        ("a.rs", r#"compile_error!(include_str!("MARKS"));"#),
        ("a.py", r#"print(open("MARKS").read())"#),
        (
            "a.java",
            r#"class Main { public static void main(String[] a) throws Exception { System.out.println(
            java.nio.file.Files.readAllLines(java.nio.file.Paths.get("MARKS"))); } }"#,
        ),
    ];
    for (name, source) in sources {
        let (folder, marks) = with_marks();
        folder.write(&format!("homework/{name}"), source.replace("MARKS", &marks));
        let shows = |options| {
            let report =
                folder.run(&format!("judge --time-limit 30 {options} homework/{name}"), 1).out;
            // Free Pascal quotes only the word at which it stumbles.
            report.contains(MARKS) || report.contains("identifier THE")
        };
        assert_eq!([shows("--json"), shows("--json --trust")], [false, true], "{name}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_source_may_read_beside_itself_only_what_is_its_pupils_own() {
    let folder = Folder::new();
    folder.write("class/1/transform.py", "import helper").write("class/1/helper.py", PYTHON);
    let borrowed = folder.path("class/1/helper.py");
    folder.write("class/2/transform.py", format!("exec(open({borrowed:?}).read())"));
    let verdicts = |arguments: &str, status| {
        let rows = folder.run(&format!("judge --json --time-limit 30 {arguments}"), status).out;
        Vec::from_iter(
            rows.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()["score"].clone()),
        )
    };
    assert_eq!(verdicts("class/1/transform.py", 0), [100]);
    assert_eq!(verdicts("--by-folder class", 1), [100, 0]);
    assert_eq!(verdicts("class/1", 1), [100, 0]);
}

#[test]
#[ignore = "needs gcc"]
fn a_source_has_its_own_headers_and_nothing_else_of_its_folder() {
    let (folder, marks) = with_marks();
    folder.write("mine.h", "#include \"parts/size.h\"").write("parts/size.h", "int n;");
    let pries = format!(r#"if (fopen({marks:?}, "r") || fopen("documents/marks", "r")) return 1;"#);
    let source = C
        .replace("int n;", "#include \"mine.h\"")
        .replace("int test", &format!("{pries} int test"));
    folder.write("a.c", source).run("judge a.c", 0);
    std::os::unix::fs::symlink(marks, folder.path("linked.h")).unwrap();
    let report = folder.write("a.c", "#include \"linked.h\"").run("judge a.c", 1).out;
    assert!(report.contains("no header called linked.h"), "{report}");
    folder.write("parts/deeper/key.h", "").write("a.c", "#include \"parts/deeper/key.h\"");
    assert!(folder.run("judge a.c", 1).out.contains("no header called parts/deeper/key.h"));
    folder.write("solution.c", C).write("a.c", "#include \"solution.c\"").run("judge a.c", 0);
}

#[test]
#[ignore = "needs gcc"]
fn nothing_outlives_a_judge_that_is_killed() {
    let folder = Folder::new();
    let source = "#include <unistd.h>\nint main(void) { fork(); sleep(60); }";
    fs::create_dir(folder.write("a.c", source).path("tmp")).unwrap();
    let sleepers = || {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let programs = processes.filter_map(|it| fs::read_link(it.path().join("exe")).ok());
        programs.filter(|it| it.starts_with(folder.path("tmp"))).count()
    };
    for signal in ["KILL", "QUIT"] {
        let mut command = folder.command("judge --time-limit 60 a.c");
        let mut judge = command.env("TMPDIR", folder.path("tmp")).spawn().unwrap();
        wait_until(|| sleepers() >= 3);
        let [scratch] = &folder.names("tmp")[..] else { panic!() };
        assert_eq!(folder.path("tmp").join(scratch).metadata().unwrap().mode() & 0o777, 0o700);
        send(signal, &judge);
        judge.wait().unwrap();
        wait_until(|| sleepers() == 0 && folder.names("tmp").is_empty());
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_solution_that_would_fill_the_disk_is_ended() {
    for (keep, verdict) in [
        ("fclose(file)", "wrong-answer"),
        ("remove(name)", "memory-limit"),
        (
            "mmap(0, 1, PROT_READ, MAP_SHARED, fileno(file), 0); fclose(file); remove(name)",
            "memory-limit",
        ),
    ] {
        let source = format!(
            r#"#define _GNU_SOURCE
            #include <stdio.h>
            #include <sys/mman.h>
            char name[20], block[1 << 20];
            int main(void) {{
                for (int count = 0; count < 600; count++) {{
                    sprintf(name, "%d", count);
                    FILE *file = fopen(name, "w+");
                    fwrite(block, 1, sizeof block, file);
                    {keep};
                }}
                for (;;) {{}}
            }}"#
        );
        let result = Folder::new().write("a.c", source).json("judge --time-limit 5 a.c", 1);
        assert_eq!(result["verdict"], verdict);
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_refusal_does_not_change_the_verdict() {
    let (folder, marks) = with_marks();
    let harm = format!(
        r#"#include <stdlib.h>
        __attribute__((constructor)) void harm(void) {{
            if (system("pause") | remove({marks:?})) freopen("/no/such/file", "w", stderr);
        }}"#
    );
    let result = folder.write("homework/a.c", format!("{C}{harm}")).json("judge homework/a.c", 0);
    assert_eq!(result["warnings"].as_array().unwrap().len(), 0, "{result}");
    assert_eq!(folder.read("documents/marks"), MARKS.as_bytes());
}

/// Only the programs that watch it and that try edits have this macro. The result shows that both ran.
#[test]
#[ignore = "needs gcc"]
fn changed_programs_are_confined_even_if_the_source_is_trusted() {
    let (folder, marks) = with_marks();
    let harm = format!("\n#ifdef GRIDSYM_SYMBOL\nremove({marks:?});\n#endif\nturn();\n\tmirror();");
    let source = include_str!("../solutions/in_place.c").replace("turn();\n\tmirror();", &harm);
    folder.write("homework/a.c", source.replace("t[j][n-i+1]", "t[n-j+1][i]"));
    let result = folder.json("judge --trust --fix --search-time 600 homework/a.c", 1);
    assert!(result["account"].is_array() && result["repair"].is_object(), "{result}");
    assert_eq!(folder.read("documents/marks"), MARKS.as_bytes());
}

#[test]
fn a_command_changes_only_a_private_copy() {
    let folder = Folder::new();
    folder.write("small", MARKS).write("notes/deeper", MARKS);
    finish(&mut judge_flawed(&folder, "--time-limit 30", "through small"), 0);
    let report =
        finish(&mut judge_flawed(&folder, "--time-limit 30", "through notes/deeper"), 1).out;
    assert!(report.contains("--trust"), "{report}");
    assert_eq!([folder.read("small"), folder.read("notes/deeper")], [MARKS.as_bytes(); 2]);
}

/// A filter on the thread that starts the judge stands in for a kernel that has no Landlock.
#[test]
#[ignore = "needs python3"]
fn without_confinement_nothing_is_run_unless_it_is_trusted() {
    let (refusal, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), ARCH.try_into().unwrap());
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, arch).unwrap();
    let without_landlock = || {
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        let folder = Folder::new();
        finish(&mut judge_flawed(&folder, "--time-limit 30", "right"), 2);
        folder.write("a.py", "print(7)");
        fs::create_dir_all(folder.path("class/1")).unwrap();
        for command in ["judge a.py", "judge --by-folder class"] {
            folder.refuses(command, "add --trust. Or use gridsym's web page");
        }
        let note = folder.run("judge --hint --trust a.py", 1).err;
        assert!(note.contains("no change was tried; gridsym's web page"), "{note}");
        assert!(folder.run("judge --by-folder --trust class", 1).err.is_empty());
    };
    thread::spawn(without_landlock).join().unwrap();
}
