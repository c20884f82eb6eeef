use super::*;

fn translated(syntax: Syntax, text: &str) -> Translation {
    let standard = Some(if syntax == Syntax::C { "c99" } else { "c++14" });
    Translation::new(
        &Source::of_text(syntax, text.into()),
        Target { is_gcc_9: syntax != Syntax::C, standard, is_usaco: false },
    )
}

/// The names that are put out of the library's reach.
fn disguised(text: &str) -> Vec<String> {
    let source = translated(Syntax::Cpp, text).source;
    let tokens = source.tokens().into_iter().filter(|it| without_disguises(it.text) != it.text);
    tokens.map(|it| without_disguises(it.text)).collect()
}

#[test]
fn a_name_is_out_of_reach_unless_a_header_of_gcc_9_brings_it_in() {
    let uses = "memset(); printf(); std::reverse(); fill(); vector<int> v;";
    assert_eq!(disguised(&format!("#include <iostream>\n{uses}")), ["memset", "reverse", "vector"]);
    let more = "#include <iostream>\n#include<string.h>\n# include <queue>\n";
    assert_eq!(disguised(&format!("{more}{uses}")), ["reverse"]);
    for header in ["<bits/stdc++.h>", "\"mine.h\"", "<optional>"] {
        assert_eq!(disguised(&format!("#include {header}\n{uses}")), [""; 0]);
    }
}

#[test]
fn members_keep_their_names() {
    assert_eq!(disguised("int count; set.count(1); p->count(1);"), ["count", "set"]);
    assert_eq!(disguised("struct A { void rotate(); }; a.rotate(); sort();"), ["sort"]);
    assert_eq!(disguised("namespace my { void rotate(); } my::rotate();"), [""; 0]);
    assert_eq!(disguised("#define seek find\nrow.seek(1);"), [""; 0]);
}

#[test]
fn what_only_windows_has_is_out_of_reach_unless_the_source_asks_where_it_is() {
    assert_eq!(
        disguised("#include <bits/stdc++.h>\nstrrev(a); scanf_s(b);"),
        ["strrev", "scanf_s"]
    );
    assert_eq!(disguised("#ifdef _WIN32\nscanf_s(b);\n#endif"), [""; 0]);
    assert_eq!(disguised("#include \"mine.h\"\nstrrev(a);"), [""; 0]);
    let is_refused = |text| translated(Syntax::Cpp, text).source.text().contains("#error");
    assert!(
        ["#include <conio.h>", "#include<bits\\stdc++.h>", "#include <String>"].map(is_refused)
            == [true; 3]
    );
    assert!(!is_refused("#ifdef _WIN32\n#include <conio.h>\n#endif\n#include \"Mine.h\""));
}

#[test]
fn marks_stay_under_what_they_marked() {
    let source = translated(Syntax::Cpp, "rotate(x);").source;
    let marks = format!("{}^", " ".repeat(source.text().find("x)").unwrap()));
    let restored = without_disguises(&format!("  1 | {}\n    | {marks}\n", source.text()));
    assert_eq!(restored, "  1 | rotate(x);\n    |        ^\n");
}

#[test]
fn each_way_to_ask_for_optimisation_is_trapped_and_nothing_else() {
    let is_trapped = |text| translated(Syntax::C, text).source.text() != text;
    for text in [
        "# pragma GCC optimize 2",
        "_Pragma(\"GCC optimize(2)\")",
        "__attribute__((aligned(8), __optimize__(2))) int f();",
        "[[gnu::optimize(2)]] int f();",
    ] {
        assert!(is_trapped(text), "{text}");
    }
    for text in [
        "// #pragma GCC optimize(2)",
        "#pragma GCC target(\"avx\")",
        "#pragma G++ optimize(2)",
        "__attribute__((hot)) void f() { g((optimize)); }",
    ] {
        assert!(!is_trapped(text), "{text}");
    }
}

#[test]
fn only_an_array_that_gcc_would_fill_with_zeros_is_mended() {
    let is_mended = |syntax, value: &str| {
        let mut translation = translated(syntax, &format!("int a[n][b[0]] {value};\nint c;"));
        let error =
            format!("{}:1:5: error: {}", translation.source.file_name(), mends::INITIALISED);
        let has_mended = translation.mend(&error);
        assert_eq!(translation.source.line(2 + value.matches('\n').count()), Some("int c;"));
        has_mended
    };
    for value in ["= {}", "{}", "= {{0, 0},\n{'\\0'}}", "= \"\""] {
        assert!(is_mended(Syntax::Cpp, value), "{value}");
    }
    assert!(!is_mended(Syntax::Cpp, "= {1}") && !is_mended(Syntax::Cpp, "= 0"));
    assert!(is_mended(Syntax::C, "= {}") && !is_mended(Syntax::C, "= {0}"));
}

#[test]
fn a_header_that_gcc_9_would_have_brought_in_is_added_once() {
    let mut translation = translated(Syntax::Cpp, "#include <iostream>\nuint8_t byte;");
    let error = "solution.cpp:2:1: error: 'uint8_t' does not name a type";
    assert!(translation.mend(error) && !translation.mend(error));
    assert_eq!(translation.prelude, "#include <cstdint>\n");
}

#[test]
fn only_what_gcc_really_has_is_called_a_limit_of_the_compiler() {
    let needs_gcc = |syntax, text: &str, error| {
        let source = Source::of_text(syntax, text.into());
        needs_gcc(&source, &format!("{}:1:1: fatal error: {error}", source.file_name()), false)
    };
    assert!(needs_gcc(Syntax::Cpp, "", "'ext/rope' file not found"));
    assert!(!needs_gcc(Syntax::Cpp, "", "'bits/stdc+.h' file not found"));
    let nested = "function definition is not allowed here";
    assert!(needs_gcc(Syntax::C, "int main() { int f() {} }", nested));
    assert!(!needs_gcc(Syntax::C, "int f() { int main() {}", nested));
    assert!(needs_gcc(Syntax::Cpp, "", "use of undeclared identifier '__gcd'"));
}
