//! What needs no compiler. `tests/cli/hints.rs` has whole searches.

use super::{code::Seen, *};
use crate::{
    Transform,
    contest::words::Language,
    judge::{source::Source, words::Help},
};

const SOUND: [(Syntax, &str); 6] = [
    (Syntax::C, include_str!("../../../tests/solutions/flags.c")),
    (Syntax::C, include_str!("../../../tests/solutions/in_place.c")),
    (Syntax::Cpp, include_str!("../../../tests/solutions/strings.cpp")),
    (Syntax::Cpp, include_str!("../../../examples/p1205.cpp")),
    (Syntax::Python, include_str!("../../../tests/solutions/loops.py")),
    (Syntax::Python, include_str!("../../../tests/solutions/sound.py")),
];

fn judged(syntax: Syntax, bytes: impl Into<Vec<u8>>) -> Judgement {
    Judgement { source: Some(Source::of_file(syntax, &bytes.into())), ..Judgement::default() }
}

/// The text after each edit of this kind.
fn proposed(syntax: Syntax, text: &str, kind: Kind) -> Vec<String> {
    let (judgement, mut code) = (judged(syntax, text), Code::parse(syntax, text).unwrap());
    let n = code.variable("n", text.len() - 1).map(|it| (it.scope.start, it.name.clone()));
    code.remember(Seen { sizes: n.into_iter().collect(), origin: Some([0, 0]), ..Seen::default() });
    let edits = changes::propose(&code, &[]).into_iter().filter(|it| it.kind == kind);
    edits
        .map(|edit| Draft::new(&judgement).unwrap().with(&code, &[edit], None).unwrap().text)
        .collect()
}

#[test]
fn a_source_keeps_every_byte_in_any_encoding() {
    let text = "int n; // 旋转\r\nint m;\r\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes))
    };
    let saved = [
        text.into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "").into(),
        encoding_rs::GBK.encode(text).0.into_owned(),
        b"int m; // caf\xe9 \xff".into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in saved {
        let source = Source::of_file(Syntax::C, &bytes);
        let edited = source.with_text(source.text().replace("int m", "int k")).bytes();
        let differing = Vec::from_iter(bytes.iter().zip(&edited).filter(|(old, new)| old != new));
        assert_eq!((edited.len(), differing), (bytes.len(), vec![(&b'm', &b'k')]));
    }
}

#[test]
fn every_access_can_become_each_of_the_other_seven() {
    let text = "int n; char a[9][9]; void f() { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) g(a[j][n - 1 - i]); }";
    let texts = proposed(Syntax::C, text, Kind::Subscripts);
    let mut found = Vec::from_iter(
        texts.iter().map(|it| it.split("g(a").nth(1).unwrap().replace(' ', "").replace(");}", "")),
    );
    found.sort();
    let expected = "[i][j] [i][n-1-j] [j][i] [n-1-i][j] [n-1-i][n-1-j] [n-1-j][i] [n-1-j][n-1-i]";
    assert_eq!(found.join(" "), expected);
}

#[test]
fn a_cell_may_lie_in_one_long_row_or_behind_a_function() {
    let with = |access: &str| {
        format!(
            "int n; char a[99]; void f() {{ for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) g({access}); }}"
        )
    };
    let accesses = [
        ["a[j * n + n - 1 - i]", "a[(n - 1 - j) * n + i]"],
        ["get(j, n - 1 - i)", "get(n - 1 - j, i)"],
    ];
    for [old, new] in accesses {
        let texts = proposed(Syntax::C, &with(old), Kind::Subscripts);
        assert!(texts.len() == 7 && texts.contains(&with(new)), "{texts:?}");
    }
}

#[test]
fn an_access_keeps_its_own_indices_and_the_plain_side_stays() {
    let text = "int n, i; char a[9][9]; void f() { for (int j = 0; j < n; j++) { int y = j; if (a[i][j] != a[n - 1 - y][i]) g(); } }";
    let texts = proposed(Syntax::C, text, Kind::Subscripts);
    assert_eq!(texts.len(), 7);
    for text in texts {
        assert!(text.split_once("a[i][j] != ").is_some_and(|it| it.1.contains('y')), "{text}");
    }
}

#[test]
fn a_function_that_is_passed_on_can_become_another_unless_that_is_its_only_use() {
    let text = "int f(int a) { return a; } int g(int a) { return -a; } int main() { test(f, 1); }";
    assert_eq!(proposed(Syntax::C, text, Kind::Function), [""; 0]);
    let twice = text.replace("test(f, 1);", "test(f, 1); test(f, 2);");
    let expected = ["1", "2"].map(|it| twice.replace(&format!("f, {it}"), &format!("g, {it}")));
    assert_eq!(proposed(Syntax::C, &twice, Kind::Function), expected);
}

#[test]
fn a_change_that_takes_the_last_use_of_a_function_leaves_dead_code() {
    let text = "void f(); void f() {} int main() { f(); g(); }";
    let (judgement, code) = (judged(Syntax::C, text), Code::parse(Syntax::C, text).unwrap());
    let leaves_some = |statement| {
        let removal = edit::Edit::new(Kind::StepRemoved, statement).remove(statement);
        let draft = Draft::new(&judgement).unwrap().with(&code, &[removal], None).unwrap();
        draft.leaves_dead_code(&code)
    };
    assert_eq!(Vec::from_iter(code.statements().into_iter().map(leaves_some)), [true, false]);
}

#[test]
fn a_pattern_is_known_through_its_aliases() {
    let text = "#define C char\ntypedef C *Row; using Rows = std::vector<Row>; typedef Row Nine[9];\nRow a; Rows b; Nine c;";
    let code = Code::parse(Syntax::Cpp, text).unwrap();
    assert_eq!(
        ["a", "b", "c"].map(|it| code.variable(it, text.len() - 1).unwrap().rank),
        [1, 2, 2]
    );
}

#[test]
fn a_function_of_the_pupils_reads_by_what_it_calls_and_not_by_its_name() {
    let text = "int get(int i) { return i; } void row() { getchar(); } void input() { row(); } int main() { get(1); input(); }";
    let code = Code::parse(Syntax::C, text).unwrap();
    assert_eq!(
        Vec::from_iter(code.statements().iter().map(|it| it.reads())),
        [false, true, true, false, true]
    );
}

#[test]
fn a_pattern_is_not_written_to_by_way_of_its_length_or_of_a_namesake() {
    let is_written = |name: &str, statement: &str| {
        let code = Code::parse(Syntax::Python, &format!("{name}\n{statement}\n")).unwrap();
        account::writer(code.root(), code.root().names()[0]).is_some()
    };
    let cells = "x[len(m) - 1][0] = m[0][0]";
    assert_eq!(["x", "m"].map(|it| is_written(it, cells)), [true, false]);
    let code = Code::parse(Syntax::Cpp, "void f() { s.data[0][0] = data[0][1]; }").unwrap();
    assert!(account::writer(code.root(), code.root().names().pop().unwrap()).is_none());
}

#[test]
fn a_name_promises_a_move_by_its_number_or_its_angle() {
    let promised = |name| Vec::from_iter((1..=7).filter(|&it| account::promises(name, it)));
    assert_eq!(["rot90", "turn3", "is_180_cw"].map(promised), [[1], [3], [2]]);
    assert_eq!(["rot360", "work5", "rot90x3"].map(promised), [[0; 0]; 3]);
}

#[test]
fn nothing_is_divided_by_one_or_named_out_of_its_scope() {
    let text = "int n; int f(int (*move)(int index), int at) { return at / 2; }";
    assert_eq!(
        proposed(Syntax::C, text, Kind::OffByOne).iter().find(|it| it.contains("/ 1")),
        None
    );
    assert!(
        proposed(Syntax::C, text, Kind::Variable).iter().all(|it| !it.contains("return index"))
    );
}

#[test]
fn new_text_has_the_pupils_indentation_and_line_ends() {
    let text = "void f();\r\nint main()\r\n{\r\n\tf(); // once\r\n\tif(g()) h();\r\n}\r\n";
    let texts = proposed(Syntax::C, text, Kind::Step);
    assert!(texts.contains(&text.replace("\tif", "\tf();\r\n\tif")), "{texts:?}");
    assert!(texts.contains(&text.replace("h();", "{ f(); h(); }")), "{texts:?}");
}

#[test]
fn a_shortcut_can_be_removed() {
    let text = "def f(p):\n    if len(p) == 1:\n        return p\n    else:\n        q = g(p)\n        return q\n";
    let texts = proposed(Syntax::Python, text, Kind::StepRemoved);
    assert!(texts.contains(&"def f(p):\n    q = g(p)\n    return q\n".into()), "{texts:?}");
}

#[test]
fn all_of_numpys_quarter_turns_can_go_the_other_way_at_once() {
    let text = "f(np.rot90(a), np.rot90(a, 2), np.rot90(a, k=3), np.rot90(a, -t))\n";
    let turned = "f(np.rot90(a, -1), np.rot90(a, 2), np.rot90(a, k=-3), np.rot90(a, t))\n";
    assert!(proposed(Syntax::Python, text, Kind::Reversal).contains(&turned.into()));
}

#[test]
fn nothing_is_copied_onto_itself_or_compared_with_itself() {
    let text = "int a[9], b[9], c[9];\nvoid f(int i) {\nif (a[i] != b[i]) a[i] = b[i];\n}";
    let texts = proposed(Syntax::C, text, Kind::Variable);
    assert!(texts.iter().any(|it| it.contains("a[i] = c[i]")), "{texts:?}");
    let idle = ["a[i] = a[i]", "b[i] = b[i]", "a[i] != a[i]", "b[i] != b[i]"];
    assert!(texts.iter().all(|it| idle.iter().all(|step| !it.contains(step))), "{texts:?}");
}

#[test]
fn a_range_that_counts_down_can_reach_the_first_row() {
    let text = "for j in range(n - 1, 0, -1):\n    f(j)\n";
    assert!(proposed(Syntax::Python, text, Kind::Bound).contains(&text.replace('0', "-1")));
}

#[test]
fn a_row_is_emptied_as_a_list_or_as_a_string() {
    let text = "row = f()\nrow += g()\n";
    let texts = proposed(Syntax::Python, text, Kind::Step);
    assert!(["[]", "\"\""].iter().all(|it| texts.contains(&format!("row = {it}\n{text}"))));
}

#[test]
fn a_step_can_lose_its_condition() {
    let text = "void mirror(); void f(int k) { if (k == 0) { mirror(); } if (k) return; }";
    let texts = proposed(Syntax::C, text, Kind::StepRemoved);
    assert!(texts.contains(&text.replace("if (k == 0) { mirror(); }", "mirror();")), "{texts:?}");
    assert!(!texts.contains(&text.replace("if (k) ", "")), "{texts:?}");
}

#[test]
fn no_variable_is_put_into_its_own_declaration() {
    let texts = proposed(Syntax::C, "void f(int k) { int share = k; }", Kind::Variable);
    assert_eq!(texts, [""; 0]);
}

#[test]
fn either_operand_may_be_the_one_that_each_is_compared_with() {
    let texts = proposed(Syntax::Python, "if after == x or y:\n    f()\n", Kind::EachCompared);
    assert_eq!(texts, ["after", "x"].map(|it| format!("if after == x or y == {it}:\n    f()\n")));
}

#[test]
fn a_source_that_is_cut_anywhere_gets_edits_that_stay_within_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for (syntax, sound) in SOUND {
        for round in 0..6 {
            let mut text = sound.replace('t', if round == 1 { "旋" } else { "t" });
            let cuts = Vec::from_iter(text.char_indices().map(|it| it.0));
            let start = random.usize(..cuts.len());
            text.replace_range(
                cuts[start]..cuts[random.usize(start..cuts.len().min(start + 60))],
                "",
            );
            let code = Code::parse(syntax, &text).unwrap();
            let (account, judgement) = Default::default();
            for edit in candidates::find(&code, &Aim::all(&code, &account, &judgement)).0 {
                assert!(
                    edit.lines.iter().all(|line| (1..=text.lines().count()).contains(line)),
                    "{text}"
                );
                assert!(
                    edit.splices
                        .iter()
                        .all(|it| text.get(code.expanded.in_the_source(it).0).is_some()),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_source_that_is_too_deep_is_not_searched() {
    let nested =
        |depth| format!("int main() {{ return {}0{}; }}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!([20, 20_000].map(|it| Code::parse(Syntax::C, &nested(it)).is_some()), [true, false]);
}

#[test]
fn nor_is_one_whose_macros_or_variables_would_take_long() {
    let grown = format!("#define A(x) {}\nint main() {{ A(A(A(1))) }}", "x; ".repeat(100));
    let many = String::from_iter((0..20).map(|it| format!("int a{it}{};", ", b".repeat(20))));
    assert!([grown, many].iter().all(|text| Code::parse(Syntax::C, text).is_none()));
}

#[test]
fn the_lines_of_a_later_edit_are_those_of_the_source_as_given() {
    let text = "int main() {\n  a();\n  b();\n  c();\n}\n";
    let (judgement, code) = (judged(Syntax::C, text), Code::parse(Syntax::C, text).unwrap());
    let statements = code.statements();
    let edit = edit::Edit::new(Kind::Step, statements[0]).remove(statements[0]).insert(
        edit::Side::Before,
        statements[2],
        "x();\ny();",
    );
    let draft = Draft::new(&judgement).unwrap().with(&code, &[edit], None).unwrap();
    assert_eq!(draft.text, "int main() {\n  b();\n  x();\n  y();\n  c();\n}\n");
    assert_eq!([1, 2, 3, 4, 5, 6].map(|line| draft.origin(line)), [1, 3, 2, 2, 4, 5]);

    let exchange = Edit::of(Kind::TestMoved, statements[0], "c();").replace(statements[2], "a();");
    let draft = Draft::new(&judgement).unwrap().with(&code, &[exchange], None).unwrap();
    assert_eq!([2, 3, 4].map(|line| draft.origin(line)), [4, 3, 2]);
}

#[test]
fn the_question_comes_before_the_change_in_both_languages() {
    let judgement = judged(Syntax::C, "a;\nb;\n");
    let code = Code::parse(Syntax::C, "a;\nb;\n").unwrap();
    let edit = edit::Edit::of(
        Kind::TestWritten(Transform::Transpose),
        code.all(&["identifier"])[1],
        "mended",
    );
    let draft = Draft::new(&judgement).unwrap().with(&code, &[edit], None).unwrap();
    let repair = Repair { source: draft.source.with_text(draft.text), proof: Judgement::default() };
    let hint = Hint { repair: Some(repair), mends: draft.mends, ..Hint::default() };
    for (language, mark) in [(Language::English, '?'), (Language::Chinese, '？')] {
        let help = Help::new(language, &judgement, &hint);
        assert_eq!(help.pointers[0].lines, [(2, "b;".into())]);
        assert!(help.pointers[0].words.ends_with(mark));
        assert!(
            matches!(&help.fix.unwrap().diff[..], [DiffLine::Kept(1, _), DiffLine::Removed(2, _), DiffLine::Added(new)] if new == "mended;")
        );
    }
}

/// The line that the first edit has changed is much like the one that the second writes.
#[test]
fn a_line_is_followed_back_one_edit_at_a_time() {
    let text = "int main() {\n  if (a[i] != b[j]) f();\n  g();\n  if (a[i] != b[j] && a[j] != b[i] && h()) f();\n}\n";
    let judgement = judged(Syntax::C, text);
    let mut draft = Draft::new(&judgement).unwrap();
    for (index, new) in [(0, "x"), (1, "a[i] != b[j]")] {
        let code = Code::parse(Syntax::C, &draft.text).unwrap();
        let edit = Edit::of(Kind::Operator, code.branches()[index].condition, new);
        draft = draft.with(&code, &[edit], None).unwrap();
    }
    assert_eq!(draft.origin(4), 4);
}
