use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::json;

use crate::support::{Folder, SAMPLE};

#[allow(dead_code)]
#[path = "../../examples/p1205.rs"]
mod p1205;

#[test]
fn the_example_solution_agrees_with_the_library() {
    for size in 1..=3_usize {
        // Every pair up to 2×2, and one in seven at 3×3.
        for bits in (0..1_u32 << (2 * size * size)).step_by(if size == 3 { 7 } else { 1 }) {
            let cells: String =
                (0..2 * size * size).map(|at| ['-', '@'][(bits >> at & 1) as usize]).collect();
            let input = format!("{size}\n{cells}");
            assert_eq!(
                p1205::solve(&input),
                gridsym::contest::solve(&input).unwrap().code(),
                "{input}"
            );
        }
    }
}

#[test]
fn answers_before_a_bad_case_are_kept() {
    let done = Folder::new().write("in", format!("{SAMPLE}1\n@\n-\n1\n@\n#\n")).run("solve in", 2);
    assert_eq!(done.out, "1\n7\n");
    assert!(
        done.err.contains("in: line 13, column 1") && done.err.contains("gridsym which"),
        "{}",
        done.err
    );
}

#[test]
fn a_large_file_gives_every_answer_and_the_right_line() {
    let done = Folder::new().write("in", SAMPLE.repeat(200_000) + "0").run("solve in", 2);
    assert!(done.out == "1\n".repeat(200_000));
    assert!(done.err.contains("line 1400001"), "{}", done.err);
}

#[test]
fn json_lists_the_matches() {
    let expected = json!({"n": 2, "answer": 5, "matches": ["identity", "transpose"]});
    assert_eq!(Folder::new().write("in", "2 @--- @---").json("solve in", 0), expected);
}

#[test]
fn a_typed_case_is_answered_at_once() {
    let folder = Folder::new();
    let mut child = folder.command("solve").stdin(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for typed in [SAMPLE, "3\n@-@---@@-@-@@----@"] {
        child.stdin.as_ref().unwrap().write_all(typed.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "1");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::new();
    let mut child = folder.write("in", SAMPLE.repeat(100_000)).command("solve in").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn usaco_writes_one_answer_or_leaves_the_old() {
    let folder = Folder::new();
    folder.write("transform.out", "old").refuses("solve --usaco", "transform.in");
    folder.write("transform.in", &SAMPLE[..9]).refuses("solve --usaco", "line 3");
    assert_eq!(folder.read("transform.out"), b"old");

    let done = folder.write("transform.in", format!("{SAMPLE}notes")).run("solve --usaco", 0);
    assert!(done.out.is_empty() && done.err.contains("warning: transform.in: line 8"));
    assert_eq!(folder.read("transform.out"), b"1\n");
}

#[test]
fn strict_names_the_first_departure() {
    let folder = Folder::new();
    assert_eq!(folder.write("in", SAMPLE).run("solve --strict in", 0).out, "1\n");
    let departures = [
        (
            SAMPLE.replace('\n', "\r\n"),
            "line 1, column 2: --strict wants a line end (LF) here, not a CR",
        ),
        (SAMPLE.trim_end().into(), "line 7, column 4"),
        (format!("{SAMPLE}\n"), "line 8, column 1: --strict wants the end of the file"),
        (format!("0{SAMPLE}"), "not '0'"),
        (format!("\u{feff}{SAMPLE}"), "byte-order mark"),
        ("11\n".into(), "N from 1 to 10"),
    ];
    for (input, words) in departures {
        folder.write("in", input).refuses("solve --strict in", words);
    }
}

#[test]
fn the_limit_can_be_raised() {
    let folder = Folder::new();
    folder.write("in", "16385\n@").refuses("solve in", "--max-cells");
    folder.refuses("solve --max-cells 300000000 in", "ends after 1 of");
}

#[test]
fn control_characters_are_spelled_out() {
    let folder = Folder::new();
    for arguments in ["solve a\x1b[2Jb", "solve --a\x1b[2Jb", "apply a\x1b[2Jb -"] {
        folder.refuses(arguments, r"a\u{1b}[2Jb");
    }
}

#[test]
fn chinese_follows_the_flag_or_the_locale() {
    let folder = Folder::new();
    folder.write("in", SAMPLE).write("short", "2\n@@\n@");
    let in_china = |arguments, status| {
        crate::support::finish(folder.command(arguments).env("LANGUAGE", "zh_CN"), status)
    };
    assert_eq!(
        in_china("solve --explain in", 0).out,
        folder.run("solve --explain --lang zh in", 0).out
    );
    assert_eq!(
        in_china("solve --explain --lang en in", 0).out,
        folder.run("solve --explain in", 0).out
    );
    assert!(
        in_china("solve short", 2)
            .err
            .starts_with("错误：short：第 3 行第 2 列：这一行有 1 个格子")
    );
    assert_eq!(in_china("solve gone", 2).err, "错误：gone：找不到这个文件或文件夹\n");
    assert!(in_china("cases x --count 0", 2).err.contains("--count <K> 应是正数"));
    assert!(in_china("judge --files a.b a.c", 2).err.contains("--files <NAME> 应是 transform"));
    assert!(in_china("which in gone", 2).err.starts_with("error: gone"));
}
