//! Hints and repairs, with real compilers. `.ci/run` runs these.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, JUDGE_CLASS, entries};

const C: &str = include_str!("../solutions/in_place.c");
/// A busy machine must not cut a search short.
const FIX: &str = "judge --fix --search-time 600";

/// The source with new text in the place of all from one mark up to another.
fn between(source: &str, [start, end]: [&str; 2], new: &str) -> String {
    [&source[..source.find(start).unwrap()], new, &source[source.find(end).unwrap()..]].concat()
}

fn turned_the_other_way() -> String {
    C.replace("t[j][n-i+1]", "t[n-j+1][i]")
}

/// Each entry of `repairs.json` edits a sound solution. The hint must have a `line` with the given text.
/// The repair must be the sound solution again, or else one that `has` the given text.
#[test]
#[ignore = "needs g++ and python3"]
fn each_slip_gets_the_line_and_the_repair_that_a_teacher_would_give() {
    for slip in entries(include_str!("../solutions/repairs.json")) {
        let path = slip["of"].as_str().unwrap();
        let sound = fs::read_to_string(path).unwrap();
        let (name, mut source) = (path.rsplit('/').next().unwrap(), sound.clone());
        for edit in slip["edits"].as_array().unwrap() {
            let [old, new] = [0, 1].map(|side| edit[side].as_str().unwrap());
            assert_eq!(source.matches(old).count(), 1, "{old}");
            source = source.replace(old, new);
        }
        let result = Folder::new().write(name, &source).json(&format!("{FIX} {name}"), 1);
        let mut lines = result["lines"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| source.lines().nth(it.as_u64().unwrap() as usize - 1).unwrap());
        assert!(
            lines.len() <= 5 && lines.any(|it| it.contains(slip["line"].as_str().unwrap())),
            "{}: {result}",
            slip["name"]
        );
        let repaired = result["repair"]["source"].as_str();
        match slip["has"].as_str() {
            _ if slip["unrepaired"] == true => assert_eq!(repaired, None, "{}", slip["name"]),
            Some(part) => {
                assert!(repaired.is_some_and(|it| it.contains(part)), "{}: {result}", slip["name"])
            }
            None => assert_eq!(repaired, Some(&*sound), "{}", slip["name"]),
        }
    }
}

/// Each makes its tests in another way: in place, cell by cell, by whole rows, through a table, in two halves and with `in`.
#[test]
#[ignore = "needs g++ and python3"]
fn the_account_of_a_sound_solution_has_each_test_and_its_line() {
    let eight =
        "rot90cw:1 rot180:2 rot270cw:3 flip-lr:4 transverse:5 flip-tb:5 transpose:5 identity:6";
    let solutions = [
        ("in_place.c", [36, 38, 40, 43, 45, 47, 49, 50]),
        ("flags.c", [24, 25, 26, 27, 28, 29, 30, 41]),
        ("strings.cpp", [28, 29, 30, 31, 32, 32, 32, 33]),
        ("table.c", [30; 8]),
        ("checks.c", [60, 61, 62, 63, 64, 64, 64, 65]),
        ("methods.py", [16, 18, 20, 22, 24, 24, 24, 27]),
    ];
    for (name, lines) in solutions {
        let source = fs::read(format!("tests/solutions/{name}")).unwrap();
        let result = Folder::new().write(name, source).json(&format!("{FIX} {name}"), 0);
        let tests = result["account"].as_array().unwrap();
        let told = |it: &Value| format!("{}:{}", it["transform"].as_str().unwrap(), it["answer"]);
        assert_eq!(Vec::from_iter(tests.iter().map(told)).join(" "), eight, "{name}");
        assert_eq!(
            Value::from_iter(tests.iter().map(|it| it["line"].clone())),
            json!(lines),
            "{name}"
        );
    }
}

/// Each test has a line of its own, `equal` compares, and a test that succeeds is made again before it answers.
#[test]
#[ignore = "needs g++"]
fn an_account_follows_what_is_written_in_a_roundabout_way() {
    let source = include_str!("../solutions/strings.cpp")
        .replace(
            "int main",
            "bool is(Grid g, Grid b) { return equal(g.begin(), g.end(), b.begin()); }\nint main",
        )
        .replace("(m == b) cout << 4;", "(is(m, b)) { if (is(m, b)) cout << 4; }")
        .replace("turn(m) == b || turn(turn(m)) == b", "is(turn(m), b)\n|| is(turn(turn(m)), b)\n");
    let result = Folder::new().write("a.cpp", source).json(&format!("{FIX} a.cpp"), 0);
    let tests = &result["account"].as_array().unwrap()[3..7];
    let told = Value::from_iter(tests.iter().map(|it| json!([it["line"], it["answer"]])));
    assert_eq!(told, json!([[32, 4], [33, 5], [34, 5], [35, 5]]));
}

#[test]
#[ignore = "needs g++"]
fn a_test_that_is_made_again_once_it_succeeds_hides_no_missing_one() {
    let source = include_str!("../solutions/strings.cpp")
        .replace("(m == b) cout << 4;", "(m == b) { if (m == b) cout << 4; }")
        .replace(" || turn(turn(turn(m))) == b", "");
    let hint = Folder::new().write("a.cpp", source).run(&format!("{FIX} a.cpp"), 1).out;
    assert!(hint.contains("No test looks for mirror+270°"), "{hint}");
}

#[test]
#[ignore = "needs python3"]
fn each_item_of_a_list_of_tests_has_its_own_line() {
    let source = include_str!("../solutions/methods.py").replace("), m.turn()", "),\n m.turn()");
    let result = Folder::new().write("a.py", source).json(&format!("{FIX} a.py"), 0);
    assert_eq!([4, 5, 6].map(|test| &result["account"][test]["line"]), [24, 25, 26]);
}

#[test]
#[ignore = "needs python3"]
fn cells_that_were_never_set_leave_the_others_in_their_places() {
    let source = include_str!("../solutions/loops.py")
        .replace(r#"[""] * n"#, "[0] * n")
        .replace("    return turned", "        return turned");
    let hint = Folder::new().write("a.py", source).run(&format!("{FIX} a.py"), 1).out;
    assert!(["· · A", "· · B", "· · C"].iter().all(|row| hint.contains(row)), "{hint}");
}

/// At N = 1 the mirror crashes, and so the test for 6 is never reached. The test that repeats another cannot succeed.
#[test]
#[ignore = "needs g++"]
fn an_account_says_nothing_of_what_cannot_happen() {
    let source = include_str!("../solutions/strings.cpp")
        .replace("<algorithm>", "<bits/stdc++.h>")
        .replace(
            "for (auto &row : g) reverse(row.begin(), row.end());",
            "for (int r : {0, 1, 2}) reverse(g.at(r).begin(), g.at(r).end());",
        )
        .replace("Grid m = flip(a);", "")
        .replace("(m", "(flip(a)")
        .replace("cout << 3;", "cout << 3; else if (turn(a) == b) cout << 1;");
    let hint = hint_for("a.cpp", source);
    assert!(hint.contains("line 30 looks for 90° - a second time"), "{hint}");
    assert!(hint.contains("looks for \"unchanged\" and answers 6 ✓"), "{hint}");
}

/// At N = 1 the test for 2 compares no cell, and so succeeds before any later one is made.
#[test]
#[ignore = "needs gcc"]
fn a_test_that_is_never_reached_at_some_size_is_not_blamed() {
    let short = "int most(){for(int i=1;i<=n;i++)for(int j=1;j<n;j++)if(c[i][j]!=b[i][j])return 0;return 1;}\nint main";
    let source =
        C.replace("int main", short).replace("same(c,b)){printf(\"2", "most()){printf(\"2");
    let hint = Folder::new().write("a.c", source).run(&format!("{FIX} a.c"), 1).out;
    assert!(hint.contains("goes by only some cells") && !hint.contains("but not at"), "{hint}");
}

/// What a command says of a wrong source, with single spaces.
fn said(command: &str, name: &str, source: String) -> String {
    let said = Folder::new().write(name, source).run(&format!("{command} {name}"), 1).out;
    Vec::from_iter(said.split_whitespace()).join(" ")
}

fn hint_for(name: &str, source: String) -> String {
    said("judge --hint --search-time 600", name, source)
}

#[test]
#[ignore = "needs gcc"]
fn an_account_tells_of_a_size_at_which_no_test_is_made() {
    let shortcut = "\tif(n==1){printf(\"1\");return 0;}\n\tmemcpy(c,a,";
    let hint = hint_for("a.c", C.replace("\tmemcpy(c,a,", shortcut));
    assert!(hint.contains("at N = 1 it makes no test and answers 1 ✗"), "{hint}");
    assert!(hint.contains("looks for 90° and answers 1 ✓"), "{hint}");
}

#[test]
#[ignore = "needs g++"]
fn an_account_follows_a_loop_that_takes_a_turn_for_each_row() {
    let turns = "Grid t = a;\nfor (int k = 1; k <= n; k++) if ((t = turn(t)) == b) return !(cout << k);\nif (false) {}";
    let source = include_str!("../solutions/strings.cpp");
    let hint = hint_for("a.cpp", between(source, ["if (turn(a)", "else if (m =="], turns));
    assert!(hint.contains("looks for 270° and answers 3 ✗ but not at N = 2"), "{hint}");
    assert!(
        hint.contains("| for (int k = 1; k <= n;") && hint.contains("takes more turns"),
        "{hint}"
    );
}

/// No small change mends this mirror, and a pattern of strings of one character cannot be watched.
#[test]
#[ignore = "needs g++"]
fn a_move_that_cannot_be_watched_is_found_by_the_tests_that_it_serves() {
    let halved = "for (auto &row : g) for (size_t c = 0; c < g.size() / 2; c++) row[c] = row[g.size() - 1 - c];";
    let read = "for (auto &row : $) { string s; cin >> s; for (char c : s) row.push_back({c}); }";
    let source = include_str!("../solutions/strings.cpp")
        .replace("vector<string>", "vector<vector<string>>")
        .replace("for (auto &row : g) reverse(row.begin(), row.end());", halved)
        .replace("for (auto &row : a) cin >> row;", &read.replace('$', "a"))
        .replace("for (auto &row : b) cin >> row;", &read.replace('$', "b"))
        .replace("Grid m = flip(a);", "")
        .replace("(m", "(flip(a)");
    let hint = hint_for("a.cpp", source);
    assert!(hint.contains("line 17 | for (auto &row : g)"), "{hint}");
}

/// One comparison's result is thrown away, and the cells are bits, which have no address.
#[test]
#[ignore = "needs g++"]
fn a_comparison_that_decides_nothing_is_given_no_answer() {
    let read =
        "for (auto &row : $) { string s; cin >> s; for (char c : s) row.push_back(c < 'A' - 1); }";
    let source = include_str!("../solutions/strings.cpp")
        .replace("vector<string>", "vector<vector<bool>>")
        .replace("for (auto &row : a) cin >> row;", &read.replace('$', "a"))
        .replace("for (auto &row : b) cin >> row;", &read.replace('$', "b"))
        .replace("Grid m = flip(a);", "Grid m = flip(a); bool unused = m == b;")
        .replace("cout << 2", "cout << 3");
    let hint = hint_for("a.cpp", source);
    assert!(hint.contains("line 27 looks for mirror to no effect -"), "{hint}");
}

#[test]
#[ignore = "needs g++"]
fn a_row_of_n_cells_gets_room_for_the_end_of_a_string() {
    let source = include_str!("../solutions/flags.c")
        .replace("char before[11][11], after[11][11];", "")
        .replace("&size);", "&size);\nchar before[size][size], after[size][size];");
    let result = Folder::new().write("a.c", source).json(&format!("{FIX} a.c"), 1);
    let repaired = result["repair"]["source"].as_str().unwrap_or_default();
    assert!(repaired.contains("before[size][size + 1], after[size][size + 1]"), "{result}");
}

#[test]
#[ignore = "needs gcc"]
fn an_array_that_nothing_is_read_into_is_not_grown_to_suit_a_wrong_index() {
    let turn = "void turn()\n{\n\tchar u[n][n];\n\trep(i,n) rep(j,n) u[j-1][n-i+1]=c[i][j];\n\trep(i,n) rep(j,n) c[i][j]=u[i-1][j-1];\n}\n";
    let hint = hint_for("a.c", between(C, ["void turn", "void mirror"], turn));
    assert!(hint.contains("| rep(i,n) rep(j,n) u[j-1]") && !hint.contains("| char u"), "{hint}");
}

/// Each row is allocated just before the next, whose first cell its end then overwrites.
#[test]
#[ignore = "needs gcc"]
fn a_row_that_is_allocated_too_short_is_blamed_before_the_line_that_overruns_it() {
    let rows = "for (x = 0; x < size; x++) before[x] = malloc(size * sizeof(char));";
    let source = include_str!("../solutions/flags.c")
        .replace("char before[11][11],", "#include <stdlib.h>\nchar *before[11],")
        .replace("&size);", &format!("&size);\n{rows}"))
        .replace("answer = 6;", "answer = 'g' - 'b';");
    let hint = hint_for("a.c", source);
    assert!(hint.contains(&format!("line 16 | {rows}")), "{hint}");
}

/// Both sides of each part of 5 are the one global that every move returns. The test for 6 comes too early as well.
#[test]
#[ignore = "needs g++"]
fn a_test_that_always_succeeds_is_told_before_a_lesser_slip() {
    let source = include_str!("../solutions/strings.cpp")
        .replace("int main", "Grid kept;\nGrid &keep(Grid g) { return kept = g; }\nint main")
        .replace("Grid kept;", "Grid kept; bool same(Grid &p, Grid &q) { return p == q; }")
        .replace("    else if (a == b) cout << 6;\n", "")
        .replace("cout << 1;\n", "cout << 1;\n    else if (a == b) cout << 6;\n");
    let fives = "same(keep(turn(m)), keep(b)) ||\nsame(keep(turn(turn(m))), keep(b)) ||\nsame(keep(turn(turn(turn(m)))), keep(b))";
    let hint = hint_for("a.cpp", between(&source, ["turn(m) == b", ") cout << 5"], fives));
    assert!(hint.contains("line 35 always succeeds and answers 5"), "{hint}");
    assert!(hint.contains("This is what was seen: line 35 |"), "{hint}");
}

/// From C++11 on, the library has an `end` too.
#[test]
#[ignore = "needs g++"]
fn a_solution_that_builds_only_as_old_cpp_has_an_account() {
    let source = include_str!("../solutions/strings.cpp")
        .replace("for (auto &row : g) r", "for (size_t r = 0; r < g.size(); r++) r")
        .replace("row.begin(), row.end()", "g[r].begin(), g[r].end()")
        .replace("for (auto &row : a) cin >> row", "for (int r = 0; r < n; r++) cin >> a[r]")
        .replace("for (auto &row : b) cin >> row", "for (end = 0; end < n; end++) cin >> b[end]")
        .replace("int main", "int end;\nint main")
        .replace("cout << 2", "cout << 3");
    let hint = hint_for("a.cpp", source);
    assert!(hint.contains("looks for 180° and answers 3 ✗"), "{hint}");
}

/// The loop says yes once it has come to the last cell, whatever it has found there.
#[test]
#[ignore = "needs gcc"]
fn an_account_leaves_out_the_cells_that_are_compared_to_no_effect() {
    let source =
        C.replace("if(p[i][j]!=q[i][j]) return 0;", "if(p[i][j]!=q[i][j]) return i+j==2*n;");
    let hint = hint_for("a.c", source);
    assert!(hint.contains("line 36 goes by only some cells"), "{hint}");
}

/// Both patterns are read into one array, so that every test fails for a cause that lies on none of their lines.
#[test]
#[ignore = "needs gcc"]
fn sound_tests_are_not_blamed_for_a_pattern_that_is_gone() {
    let source = C.replace(
        "scanf(\"%s\",b[i]+1);",
        "scanf(\"%s\",b[i]+1);\n\trep(i,n) rep(j,n) a[i][j]=b[i][j],b[i][j]=0;",
    );
    let result = Folder::new().write("a.c", &source).json(&format!("{FIX} a.c"), 1);
    assert!(result["account"].is_array() && result["lines"] == json!([34]), "{result}");
    assert_eq!(result["repair"]["source"], C);
}

#[test]
#[ignore = "needs gcc"]
fn a_right_answer_that_is_never_printed_is_not_blamed() {
    let source = include_str!("../solutions/fives.c")
        .replace("    if (fits1)", "    const char *answer;\n    if (fits1)")
        .replace(") puts(", ") answer = (")
        .replace("else puts", "puts");
    let result = Folder::new().write("a.c", &source).json(&format!("{FIX} a.c"), 1);
    assert!(result["account"].is_array() && result["lines"] == json!([]), "{result}");
}

/// The cell that the three tests share may be one of either pattern.
#[test]
#[ignore = "needs gcc"]
fn an_account_tells_of_tests_that_are_mixed_cell_by_cell() {
    let source = include_str!("../solutions/fives.c")
        .replace(") fits5 = 0;\n            if (", " && ")
        .replace(") fits6 = 0;\n            if (", " && ")
        .replace("fits5 || fits6 || fits7", "fits7");
    let mirrors = "b[i][j] != a[n-1-j][n-1-i] && b[i][j] != a[n-1-i][j] && b[i][j] != a[j][i]";
    let exchanged = "a[i][j] != b[n-1-j][n-1-i] && a[i][j] != b[n-1-i][j] && a[i][j] != b[j][i]";
    assert!(source.contains(mirrors));
    for source in [source.replace(mirrors, exchanged), source] {
        let hint = hint_for("a.c", source);
        assert_eq!(hint.matches("answers 5 ✗ but each cell may fit another").count(), 3, "{hint}");
        assert!(hint.contains("line 17 | if ("), "{hint}");
    }
}

/// The first rows of the eight make a square, which is no pattern.
#[test]
#[ignore = "needs gcc"]
fn a_table_of_flat_patterns_is_not_drawn_as_a_move() {
    let cells = "a[n-1-j][i], a[n-1-i][n-1-j], a[j][n-1-i], a[i][n-j], a[n-1-j][n-1-i], a[n-1-i][j], a[j][i], a[i][j]";
    let source = format!(
        "#include <stdio.h>\n#include <string.h>\nint n, k; char a[12][12], b[101], all[8][101];\nint main() {{
        scanf(\"%d\", &n);
        for (int i = 0; i < n; i++) scanf(\"%s\", a[i]);
        for (int i = 0; i < n; i++) scanf(\"%s\", b + i * n);
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {{
            char cells[] = {{{cells}}};
            for (int t = 0; t < 8; t++) all[t][i * n + j] = cells[t];
        }}
        while (k < 8 && memcmp(all[k], b, n * n)) k++;
        putchar(\"123455567\"[k]);\n}}"
    );
    let hint = hint_for("a.c", source);
    assert!(hint.contains("looks for 90° and answers 1 ✓") && !hint.contains("it gives"), "{hint}");
}

/// The flag for a part of 5 is never cleared, and no small change mends that.
#[test]
#[ignore = "needs gcc"]
fn an_answer_that_is_always_given_is_blamed_and_not_the_tests_behind_it() {
    let source = include_str!("../solutions/fives.c").replace("fits7 = 0", "n += 0");
    let (report, hint) = (said("judge", "a.c", source.clone()), hint_for("a.c", source));
    assert!(hint.contains("line 27 | else if (fits5") && !hint.contains("line 20 |"), "{hint}");
    assert!(report.contains("probably gives 5 whether or not that fits"), "{report}");
    // Here the later tests are not even made.
    let source =
        include_str!("../solutions/strings.cpp").replace("(m == b)", "(m == b || a.size() < 11)");
    let hint = hint_for("a.cpp", source.replace("cout << 6", "cout << 1"));
    assert!(hint.contains("line 31 | else if (m == b ||"), "{hint}");
}

/// The last `else` gives 1, but only after each test has had its say.
#[test]
#[ignore = "needs gcc"]
fn an_answer_that_comes_last_is_not_said_to_hide_a_test() {
    let source = include_str!("../solutions/fives.c")
        .replace("else if (fits2) puts(\"2\");", "")
        .replace("puts(\"7\")", "puts(\"1\")");
    let (report, hint) = (said("judge", "a.c", source.clone()), hint_for("a.c", source));
    assert!(report.contains("The test for 2 should check"), "{report}");
    assert!(!hint.contains("line 23 |"), "{hint}");
}

/// Only the build that is judged crashes here, as one may that goes outside an array.
#[test]
#[ignore = "needs gcc"]
fn an_account_tells_of_a_crash_that_watching_does_not_meet() {
    let crash = "else {\n#ifdef __OPTIMIZE__\nreturn 3;\n#endif\nputs(\"7\"); }";
    let source = include_str!("../solutions/fives.c").replace("else puts(\"7\");", crash);
    let hint = hint_for("a.c", source);
    assert!(hint.contains("if none succeeds, it crashes ✗"), "{hint}");
}

/// The fourth turn only brings the pattern back. The test for 6 is made on the mirror.
#[test]
#[ignore = "needs gcc"]
fn a_test_whose_result_is_dropped_is_not_blamed_where_another_gives_its_answer() {
    let source = C
        .replace("\tturn();\n\tmirror();", "\tturn();\n\tsame(c,b);\n\tmirror();")
        .replace("if(same(a,b))", "turn();\n\tif(same(c,b))");
    let hint = hint_for("a.c", source);
    assert!(hint.contains("line 42 looks for \"unchanged\" to no effect -"), "{hint}");
}

/// Two pairs of answers are out of order, and their tests are made long before.
#[test]
#[ignore = "needs gcc"]
fn where_results_are_stored_the_order_is_that_of_the_answers() {
    let source = include_str!("../solutions/fives.c").replace(
        "    if (fits1)",
        "    if (fits8) { if (fits1 + fits2) printf(\"%d\", 2 - fits1);\nelse puts(\"6\"); }\nelse if (fits6 && !fits1 && !fits2 && !fits3) puts(\"5\");\nelse if (fits1)",
    );
    let result = Folder::new().write("a.c", &source).json(&format!("{FIX} a.c"), 1);
    assert!(result["lines"][0].as_u64() > Some(22), "{result}");
}

#[test]
#[ignore = "needs gcc"]
fn a_flag_that_all_tests_share_is_set_again_before_each_in_one_edit() {
    let fives = include_str!("../solutions/fives.c");
    let mut source = fives[..fives.find("    for (int i = 0; i < n; i++) {").unwrap()].to_owned();
    for (test, answer) in fives.lines().filter(|it| it.contains("!=")).zip("12345556".chars()) {
        let condition = test.split(" fits").next().unwrap();
        source += "for (int i = 0; i < n; i++)\nfor (int j = 0; j < n; j++)\n";
        source +=
            &format!("{condition} fits1 = 0;\nif (fits1) {{ puts(\"{answer}\"); return 0; }}\n");
    }
    source += "puts(\"7\");\n}\n";
    let result = Folder::new().write("a.c", source).json(&format!("{FIX} a.c"), 1);
    assert_eq!(result["repair"]["edits"], 1, "{result}");
}

#[test]
#[ignore = "needs gcc"]
fn a_long_line_is_quoted_to_its_end() {
    let long = format!("t[n-j+1][i]={}c[i][j];", "0+ ".repeat(20));
    let hint = hint_for("a.c", C.replace("t[j][n-i+1]=c[i][j];", &long));
    assert!(hint.contains(&long), "{hint}");
    // The change itself must not be cut off.
    let longer = format!("/* {} */ t[n-j+1][i]=", "long ".repeat(50));
    let source = C.replace("t[j][n-i+1]=", &longer);
    let fix = Folder::new().write("a.c", source).run(&format!("{FIX} a.c"), 1).out;
    assert!(fix.contains("*/ t[j][n-i+1]=c[i][j];"), "{fix}");
}

/// Watching sees sound tests here. Only the suite shows that something else decides too.
#[test]
#[ignore = "needs gcc"]
fn an_account_that_does_not_foretell_the_answers_is_not_shown() {
    let source = C
        .replace("\tmemcpy(c,a,", "\tif(n==7&&a[1][1]=='@') return !printf(\"7\");\n\tmemcpy(c,a,");
    let result = Folder::new().write("a.c", source).json(&format!("{FIX} a.c"), 1);
    assert_eq!(result["account"], Value::Null);
}

#[test]
#[ignore = "needs gcc"]
fn a_repair_is_written_with_every_other_byte_as_it_was() {
    let saved = |text: &str| {
        let text = text.replace("void turn()", "// 顺时针旋转\nvoid turn()").replace('\n', "\r\n");
        encoding_rs::GBK.encode(&text).0.into_owned()
    };
    let numbered: String =
        (1..).zip(C.lines()).map(|(number, line)| format!("{number:2} {line}\n")).collect();
    let folder = Folder::new();
    let wrong = saved(&turned_the_other_way().replace("&n);", "&n）；"));
    folder.write("a.c", &wrong).run(&format!("{FIX} -o b.c a.c"), 1);
    assert_eq!([folder.read("a.c"), folder.read("b.c")], [wrong, saved(C)]);
    assert_eq!(folder.write("a.c", numbered).run(&format!("{FIX} -o - a.c"), 1).out, C);
    folder.refuses(&format!("{FIX} -o ./a.c a.c"), "would be overwritten");
}

#[test]
#[ignore = "needs gcc"]
fn help_comes_in_steps() {
    let folder = Folder::new();
    folder.write("class/a.c", turned_the_other_way()).write("class/b.c", C);
    let [report, hint, fix] = ["judge", "judge --hint --search-time 600", FIX]
        .map(|command| folder.run(&format!("{command} class/a.c"), 1).out);
    assert!(
        report.lines().last().unwrap().contains("--hint") && !report.contains("line 10"),
        "{report}"
    );
    assert!(hint.contains("line 10 | t[n-j+1][i]") && !hint.contains("t[j][n-i+1]"), "{hint}");
    assert!(
        hint.contains("line 36 looks for 270°") && hint.contains("C F I           G D A"),
        "{hint}"
    );
    assert!(report.contains("It probably turns") && !hint.contains("probably"), "{hint}");
    assert!(fix.contains("t[j][n-i+1]") && fix.contains("passed all 490 cases"), "{fix}");

    let rows = folder
        .run(&format!("{JUDGE_CLASS} --fix --search-time 600 --json --reports back class"), 1)
        .out;
    let rows = Vec::from_iter(rows.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()));
    let found = Value::from_iter(rows.iter().map(|row| json!([row["lines"], row["repair"]])));
    assert_eq!(found, json!([[[10], {"edits": 1, "source": C}], [[], null]]));
    let handed_back = String::from_utf8(folder.read("back/a.c.report.txt")).unwrap();
    assert!(
        handed_back.ends_with(&fix)
            && !handed_back.contains(" --h")
            && !handed_back.contains(" --f")
    );
}

#[test]
#[ignore = "needs gcc"]
fn without_a_repair_it_says_so() {
    let folder = Folder::new();
    folder
        .write("seven.c", "#include <stdio.h>\nint main(void) {\n  puts(\"7\");\n}\n")
        .write("a.c", turned_the_other_way());
    let done = folder.run(&format!("{FIX} -o b.c seven.c"), 1);
    assert!(
        done.out.contains("No small change was found") && !done.out.contains("line 3 |"),
        "{}",
        done.out
    );
    assert!(done.err.contains("b.c was not written") && !folder.path("b.c").exists());
    assert!(folder.run("judge --fix --search-time 0.01 a.c", 1).out.contains("ran out of time"));
}

#[test]
fn other_languages_get_the_report_as_before() {
    let folder = Folder::new();
    folder.write("a.rs", "fn main( {");
    let (plain, helped) = (folder.run("judge a.rs", 1), folder.run("judge --fix a.rs", 1));
    assert!(plain.out == helped.out && helped.err.contains("C, C++ and Python"), "{}", helped.err);
}

/// The mirror is on the wrong axis, and is handed a pattern that three turns have left behind.
#[test]
#[ignore = "needs python3"]
fn a_mirror_is_not_asked_to_make_up_for_turns_that_are_left_over() {
    let source = include_str!("../solutions/loops.py")
        .replace("now = mirror(a)", "now = mirror(now)")
        .replace("    for row in copy:\n        row.reverse()\n", "    copy.reverse()\n");
    let hint = hint_for("a.py", source);
    assert!(hint.contains("✗") && !hint.contains("make this move: mirror+"), "{hint}");
}

/// The turn leaves a column unset, which at N = 7 spoils some answers, as an overrun would. The mirror is wrong too.
#[test]
#[ignore = "needs gcc"]
fn an_account_that_holds_only_for_small_patterns_leads_but_is_not_listed() {
    let odd = C.replace("printf(\"7\")", "printf(n==7&&a[1][1]=='@'&&!t[4][1]?\"0\":\"7\")");
    let source = odd.replace("t[j][n-i+1]", "t[j][n-i+2]").replace("t[i][n-j+1]", "t[n-i+1][j]");
    let folder = Folder::new();
    let result = folder.write("a.c", source).json(&format!("{FIX} a.c"), 1);
    assert!(result["account"].is_null() && result["lines"] == json!([10, 15]), "{result}");
    let hint = folder.run(&format!("{FIX} a.c"), 1).out;
    assert!(hint.contains("it gives") && !hint.contains("looks for"), "{hint}");
}

#[test]
#[ignore = "needs gcc"]
fn a_test_that_an_edit_has_moved_is_still_named_by_its_own_line() {
    let start = "int k=7;\nif(same(a,b)){\nk=6;\n}else if(mirror(),same(c,b)){\nk=4;\n}\nmemcpy(c,a,sizeof c);
        for(int i=1;i<4;i++){ turn(); if(same(c,b)){k=i;break;} mirror();\nif(same(c,b)) k=5;\nmirror(); }
        printf(\"%d\",k);\n}\n";
    let hint = hint_for("a.c", C[..C.find("\tturn();").unwrap()].to_owned() + start);
    assert!(
        hint.contains("Suppose that is mended") && !hint.contains("mirror (line 36)"),
        "{hint}"
    );
    assert_eq!(hint.matches("mirror (line 38)").count(), 2, "{hint}");
}

/// No edit makes a 7 of that dash, and one line makes all the tests. Only the edit that helps shows which formula is wrong.
#[test]
#[ignore = "needs gcc"]
fn without_a_repair_the_line_is_that_of_an_edit_that_mends_a_part() {
    let source = include_str!("../solutions/table.c")
        .replace("a[y][n - 1 - x]; }", "a[n - 1 - y][x]; }")
        .replace("printf(\"%d\\n\", answer);", "putchar(\"-123456-\"[answer]);");
    let result = Folder::new().write("a.c", source).json(&format!("{FIX} a.c"), 1);
    assert!(result["repair"].is_null() && result["lines"][0] == 9, "{result}");
}

/// A turn is missing before the mirror. It could be added at many places, but the test for 4 is seen to suffer.
#[test]
#[ignore = "needs gcc"]
fn without_a_repair_a_fault_that_has_a_line_keeps_it() {
    let source = C
        .replace("\tturn();\n\tmirror();", "\tmirror();")
        .replace("printf(\"7\")", "printf(\"none\")");
    let result = Folder::new().write("a.c", source).json(&format!("{FIX} a.c"), 1);
    assert!(result["repair"].is_null() && result["lines"][0] == 42, "{result}");
}

/// The first pattern's rows are one cell shorter than those of the second.
#[test]
#[ignore = "needs g++ and python3"]
fn a_line_end_in_each_row_leaves_the_cells_in_their_places() {
    let python = include_str!("../solutions/loops.py").replace(
        "second = [list(sys.stdin.readline().strip())",
        "second = [list(sys.stdin.readline())",
    );
    let cpp = include_str!("../solutions/strings.cpp")
        .replace("b) cin >> row;", "b) cin >> row, row += '\\n';");
    for (name, source) in [("a.py", python), ("a.cpp", cpp)] {
        let hint = hint_for(name, source);
        assert!(
            hint.contains("needs more than a match for 90°") && !hint.contains("none of the"),
            "{hint}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_second_pattern_that_is_cut_wrongly_from_the_input_is_drawn() {
    let source = include_str!("../solutions/loops.py")
        .replace("first = [", "rows = sys.stdin.read().split()\nfirst = [")
        .replacen(
            "list(sys.stdin.readline().strip()) for _ in range(n)",
            "list(it) for it in rows[:n]",
            1,
        )
        .replace(
            "list(sys.stdin.readline().strip()) for _ in range(n)",
            "list(it) for it in rows[n + 1 :]",
        );
    let hint = hint_for("a.py", source);
    assert!(
        hint.contains("| second = [") && hint.contains("A B C D E F D E F G H I G H I · · ·"),
        "{hint}"
    );
}

/// The test for 4 does not end the program, and the last part of 5 turns the pattern and not its mirror.
#[test]
#[ignore = "needs g++"]
fn each_edit_is_told_as_the_mend_of_its_own_fault() {
    let source = include_str!("../solutions/strings.cpp")
        .replace("cout << 1;", "return !(cout << 1);")
        .replace("cout << 2;", "return !(cout << 2);")
        .replace("cout << 3;", "return !(cout << 3);")
        .replace("cout << 4;\n    else if", "cout << 4;\n    if")
        .replace("turn(turn(turn(m)))", "turn(turn(turn(a)))");
    let hint = hint_for("a.cpp", source);
    assert!(
        hint.contains("cout << 5; Suppose that is mended. The test on line 32 answers 5"),
        "{hint}"
    );
}

/// Each turn of the mirror takes the place of the one before, in a table that one line looks through.
#[test]
#[ignore = "needs python3"]
fn a_line_that_makes_right_tests_for_many_answers_is_not_blamed() {
    let sound = include_str!("../solutions/loops.py");
    let table = "def solve(a, b):
    table = {1: [turn(a)], 2: [turn(turn(a))], 3: [turn(turn(turn(a)))], 4: [mirror(a)], 6: [a]}
    for key in (1, 2, 3):
        table[5] = [mirror(table[key][0])]
    for key in sorted(table):
        if b in table[key]:
            return key\n";
    let source = between(sound, ["def solve", "    return 7"], table);
    let hint = hint_for("a.py", source.clone());
    assert!(hint.contains("This is what was seen: No test looks for mirror+"), "{hint}");
    let result = Folder::new().write("a.py", source).json(&format!("{FIX} a.py"), 1);
    assert!(result["account"].is_array() && result["lines"] == json!([]), "{result}");
}

/// The flag for 6 comes first, and is cleared by the test for 1 too. No row of an account could say so.
#[test]
#[ignore = "needs gcc"]
fn an_answer_that_needs_several_tests_is_not_listed_but_has_a_line() {
    let source = include_str!("../solutions/fives.c")
        .replace("    else if (fits8) puts(\"6\");\n", "")
        .replace("if (fits1) puts", "if (fits8) puts(\"6\");\n    else if (fits1) puts")
        .replace("fits1 = 0;", "fits1 = fits8 = 0;");
    let result = Folder::new().write("a.c", source).json(&format!("{FIX} a.c"), 1);
    assert!(result["account"].is_null() && result["lines"] == json!([20]), "{result}");
}

/// The last part of 5 is compared only in passing, and the turns then go on to the part before it.
#[test]
#[ignore = "needs gcc"]
fn a_test_that_repeats_another_is_at_fault_before_one_whose_result_is_dropped() {
    let source = C.replace(
        "\tturn();\n\tif(same(c,b)){printf(\"5\"); ",
        "\tturn();\n\tsame(c,b);\n\tturn();turn();turn();\n\tif(same(c,b)){printf(\"5\"); ",
    );
    let hint = hint_for("a.c", source);
    assert!(hint.contains("looks for mirror+270° to no effect -"), "{hint}");
}

/// The rings are turned the wrong way.
#[test]
#[ignore = "needs python3"]
fn a_step_that_only_sets_the_middle_cell_is_not_taken_for_the_move() {
    let rings = "    for i in range(n // 2):
        for j in range(i, n - 1 - i):
            turned[i][j] = grid[j][n - 1 - i]
            turned[j][n - 1 - i] = grid[n - 1 - i][n - 1 - j]
            turned[n - 1 - i][n - 1 - j] = grid[n - 1 - j][i]
            turned[n - 1 - j][i] = grid[i][j]
    if n % 2:
        turned[n // 2][n // 2] = grid[n // 2][n // 2]\n";
    let sound = include_str!("../solutions/loops.py");
    let hint = hint_for("a.py", between(sound, ["    for i in", "    return turned"], rings));
    assert!(hint.contains("line 8 | turned[i][j]") && !hint.contains("line 13 |"), "{hint}");
}

/// The test for 6 says yes to a difference, so that nothing foretells the suite. Those for 1 and 3 are exchanged.
#[test]
#[ignore = "needs gcc"]
fn a_test_that_the_suite_bears_out_is_told_of_though_there_is_no_account() {
    let inverted = "int kept() {\nfor (int i = 0; i < n * n; i++) if (a[i/n][i%n] == b[i/n][i%n]) return 0;\nreturn 1;\n}\nint main";
    let source = include_str!("../solutions/checks.c")
        .replace("int main", inverted)
        .replace("same(a)", "kept()")
        .replace("b[c][n-1-r]", "b[n-1-c][r]")
        .replace("b[n-1-steps][u]", "b[steps][n-1-u]");
    let hint = hint_for("a.c", source);
    let first =
        "b[n-1-c][r]) return 0; The test on line 64 answers 1, and what it looks for is 270°";
    assert!(hint.contains(first) && !hint.contains('✗'), "{hint}");
}

#[test]
#[ignore = "needs g++"]
fn a_loop_that_turns_the_pattern_itself_is_not_taken_for_one_over_cells() {
    let turns = "Grid t = a;\nfor (int k = 1; k <= n; k++) {
        Grid u = t;
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) t[c][n - 1 - r] = u[r][c];
        if (t == b) return !(cout << k);\n}\nif (false) {}";
    let source = include_str!("../solutions/strings.cpp");
    let hint = hint_for("a.cpp", between(source, ["if (turn(a)", "else if (m =="], turns));
    assert!(hint.contains("looks for 180°") && hint.contains("takes more turns"), "{hint}");
}

/// The crash hides that a row of ten has no room for its end.
#[test]
#[ignore = "needs g++"]
fn a_warning_that_shows_only_once_the_program_works_is_mended_too() {
    let source = include_str!("../solutions/checks.c")
        .replace("15", "10")
        .replace("int main(void) {", "int start() { n = 0; }\nint main(void) { start();");
    let result = Folder::new().write("a.cpp", source).json(&format!("{FIX} a.cpp"), 1);
    let repaired = result["repair"]["source"].as_str().unwrap_or_default();
    assert!(repaired.contains("void start()") && repaired.contains("a[12][12]"), "{result}");
}

/// Its rows are tuples, which no test takes for lists, and it goes the wrong way too.
#[test]
#[ignore = "needs python3"]
fn a_move_is_blamed_though_its_rows_are_of_another_type_too() {
    let source = include_str!("../solutions/loops.py");
    let turn = "def turn(grid):\n    return list(zip(*grid))[::-1]\n\n\n";
    let hint = hint_for("a.py", between(source, ["def turn", "def mirror"], turn));
    assert!(hint.contains("[::-1] This step should make this move: 90°"), "{hint}");
    assert!(hint.contains("1 small change"), "{hint}");
}

/// The second part of 5 is added to rows that hold the first already.
#[test]
#[ignore = "needs g++"]
fn a_move_that_serves_a_right_test_is_not_blamed_for_rows_that_are_too_long() {
    let fives = "else if (five(m, b)) cout << 5;\n";
    let five = "bool five(Grid m, Grid b) {
        Grid first = turn(m), second = turn(first), third = turn(second);
        if (first == b) return true;
        for (size_t r = 0; r < m.size(); r++) first[r] += third[r];
        return first == b || second == b;\n}\nint main";
    let source = include_str!("../solutions/strings.cpp");
    let source = between(source, ["else if (turn(m)", "else if (a == b)"], fives);
    let hint = hint_for("a.cpp", source.replace("int main", five));
    assert!(hint.contains("needs more than") && !hint.contains("should make"), "{hint}");
}

/// No move is kept, so every test sees the first turn.
#[test]
#[ignore = "needs g++"]
fn tests_that_repeat_one_another_on_many_lines_are_not_blamed() {
    let source = include_str!("../solutions/in_place.c")
        .replace("=c[i][j];\n\tmemcpy(c,t,sizeof c);\n}\nvoid", "=c[i][j];\n}\nvoid")
        .replace("same(c,b)", "same(t,b)")
        .replace("rep(i,n) rep(j,n) t[i][n-j+1]=c[i][j];\n\tmemcpy(c,t,sizeof c);", "");
    let result = Folder::new().write("a.c", source).json(&format!("{FIX} a.c"), 1);
    assert!(result["account"].is_array() && result["lines"] == json!([]), "{result}");
}

#[test]
#[ignore = "needs g++"]
fn a_sound_mirror_is_not_blamed_where_every_answer_is_one_too_small() {
    let mut source = include_str!("../solutions/strings.cpp").replace("cout << ", "cout << -1 + ");
    source = source.replace("Grid m = flip(a);", "").replace("(m", "(flip(a)");
    let hint = hint_for("a.cpp", source);
    assert!(hint.contains("looks for mirror and answers 3"), "{hint}");
    assert!(!hint.contains("should make"), "{hint}");
}

/// The test for 6 is made at each turn, and only the last of those counts.
#[test]
#[ignore = "needs g++"]
fn a_test_that_a_loop_makes_again_has_the_answer_that_it_really_gives() {
    let turns = "else { int last;\nfor (int k = 0; k < 3; k++)
        last = (m = turn(m)) == b ? 5 : a == b ? 6 : 7;\ncout << last; }\n//";
    let source = include_str!("../solutions/strings.cpp");
    let hint = hint_for("a.cpp", between(source, ["else if (turn(m)", "else cout << 7"], turns));
    assert!(hint.contains("looks for \"unchanged\" and answers 6 ✓"), "{hint}");
}

#[test]
#[ignore = "needs g++"]
fn a_wrong_answer_where_no_test_succeeds_is_told_though_it_has_no_line() {
    let source = include_str!("../solutions/strings.cpp").replace("<< 7", "<< \"none\"");
    let hint = hint_for("a.cpp", source);
    assert!(hint.contains("Though no test has succeeded, the program answers"), "{hint}");
}

/// The first number is mended, and no edit turns a word into a number.
#[test]
#[ignore = "needs g++"]
fn a_fault_that_an_edit_has_left_is_told_after_it() {
    let source = include_str!("../solutions/strings.cpp")
        .replace("cout << 1", "cout << 2")
        .replace("cout << 4", "cout << \"four\"");
    let extra = "if (turn(m) == b) cout << 2; else if (turn(a) == b) cout << 1";
    // To remove a test changes the places of those after it.
    for source in [source.replace("if (turn(a) == b) cout << 2", extra), source] {
        let result = Folder::new().write("a.cpp", source).json(&format!("{FIX} a.cpp"), 1);
        assert!(result["repair"].is_null() && result["lines"] == json!([28, 31]), "{result}");
    }
}
