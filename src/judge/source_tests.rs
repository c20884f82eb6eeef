//! What is read from a source, and from the messages about it.

use super::{
    compiler::{braces, messages, typo},
    diagnosis::{
        habits::{self, character_reader},
        source_checks,
    },
    runs::Exception,
    warning::Concern,
    *,
};
use crate::contest::tokens;

fn cpp(text: &str) -> Source {
    Source::of_text(Syntax::Cpp, text.into())
}

#[test]
fn comments_and_literals_hide_nothing_and_raise_nothing() {
    let harmless = "/* scanf_s；\n*/ puts(\"（\\\"，\"); // void main\n#ifdef _WIN32\n#include <conio.h>\n#endif\n";
    assert_eq!(source_checks::if_it_cannot_start(&cpp(harmless)), []);
    assert_eq!(source_checks::windows_only(&cpp(harmless)), None);
    assert_eq!(source_checks::if_it_cannot_start(&cpp("n – 1")), [Concern::FullWidth('–').at(1)]);
    let faulty = cpp(&format!("{harmless}int big = 1'000;\nvoid  main()｛"));
    assert_eq!(source_checks::if_it_cannot_start(&faulty), [Concern::FullWidth('｛').at(7)]);
    assert_eq!(source_checks::windows_only(&faulty), Some(Concern::WindowsOnly("void main").at(7)));
}

#[test]
fn a_compiler_gets_the_pupils_own_bytes_unless_a_paste_would_mend_them() {
    let submitted = |syntax, bytes: &[u8], files: Option<&str>| {
        let rules = Rules { files: files.map(String::from), ..Rules::default() };
        Source::of_file(syntax, bytes).as_submitted(&rules).bytes()
    };
    let (gbk, utf16) = (b"// \xd0\xfd\xd7\xaa\r\nint n;", b"\xff\xfea\0");
    assert_eq!(Source::of_file(Syntax::Cpp, gbk).line(1), Some("// 旋转"));
    assert_eq!(submitted(Syntax::Cpp, gbk, None), gbk);
    assert_eq!(submitted(Syntax::C, utf16, None), b"a");
    assert_eq!(submitted(Syntax::C, utf16, Some("a")), utf16);
    assert_eq!(submitted(Syntax::Python, utf16, None), utf16);
    assert_eq!(submitted(Syntax::Java, "\u{feff}a".as_bytes(), None), b"a");
}

#[test]
fn each_line_of_a_message_has_its_own_encoding() {
    assert_eq!(decode(&["旋\n".as_bytes(), b"int n\xa3\xbb"].concat()), "旋\nint n；");
}

#[test]
fn a_slow_front_is_spared_other_standards_for_a_plain_slip() {
    let suggests = messages::suggest_another_standard;
    assert!(suggests("error: use of undeclared identifier 'gcd'"));
    assert!(suggests("error: reference to 'end' is ambiguous"));
    assert!(!suggests("error: expected ';' after expression"));
    assert!(!suggests("error: use of undeclared identifier 'sizee'"));
}

#[test]
fn only_code_that_is_sure_to_be_compiled_counts() {
    let conditions = [
        ("#ifdef ONLINE_JUDGE", "a"),
        ("#ifndef ONLINE_JUDGE", "b"),
        ("#if !defined(LOCAL)", "a"),
        ("#define LOCAL\n#ifdef LOCAL", "a"),
        ("#if 0\n#define LOCAL\n#endif\n#if defined LOCAL", "b"),
        ("#ifdef _WIN32", "b"),
        ("#if 0\n#elif 1", "a"),
        ("#if 1\n#elif 1", ""),
        ("#if __GNUC__ > 4", ""),
        ("#ifdef __SIZEOF_INT128__", ""),
    ];
    for (condition, expected) in conditions {
        let source = cpp(&format!("{condition}\na\n#else\nb\n#endif\n"));
        let kept = source.compiled_tokens().into_iter().filter(|it| ["a", "b"].contains(&it.text));
        assert_eq!(String::from_iter(kept.map(|it| it.text)), expected, "{condition}");
    }
}

#[test]
fn a_file_of_another_name_is_found_in_each_language() {
    let found = |syntax, text: &str| {
        habits::foreign_file(&Source::of_text(syntax, text.into()), &Rules::default())
            .map(|it| it.concern)
    };
    let foreign = [
        (Syntax::Cpp, r#"freopen("transform.in", "r", stdin); freopen("a.txt", "w", stdout);"#),
        (Syntax::Cpp, r#"std::ifstream in("a.txt");"#),
        (Syntax::Pascal, "Assign(input, 'a.txt'); { assign(input, 'b.txt'); }"),
        (Syntax::Rust, r#"let text = fs::read_to_string("a.txt");"#),
        (Syntax::Java, r#"new Scanner(new File("a.txt"))"#),
        (Syntax::Python, "with open(r'a.txt') as file:"),
    ];
    for (syntax, text) in foreign {
        assert_eq!(found(syntax, text), Some(Concern::FileName("a.txt".into())), "{text}");
    }
    let sound = [
        r#"if (fopen("a.txt", "r"))
            freopen("a.txt", "r", stdin);"#,
        r#"freopen("log.txt", "w", stderr); puts("a.txt");"#,
        r#"#define file(name) freopen(name ".in", "r", stdin)"#,
        r#"ifstream in("./transform.in"); ofstream out("transform" ".out");"#,
    ];
    assert_eq!(sound.map(|text| found(Syntax::Cpp, text)), [None, None, None, None]);
}

#[test]
fn streams_are_unsynced_only_if_both_kinds_are_used() {
    let found = |rest: &str, is_mute| {
        let source = cpp(&format!("ios::sync_with_stdio(0); cin.tie(0); {rest}"));
        match habits::unsynced(&source, is_mute)?.concern {
            Concern::Unsynced { stream, function } => Some((stream, function)),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(found("cin >> n; getchar();", false), Some(("cin", "getchar")));
    assert_eq!(found("cout << 1; puts(s);", false), Some(("cout", "puts")));
    assert_eq!(found("cout << 1; fclose(stdout);", true), Some(("cout", "fclose")));
    assert_eq!(found("cout << 1; fclose(stdout);", false), None);
    assert_eq!(found("scanf(s); cout << 1;", false), None);
    assert_eq!(found("cin >> n; printf(s);", false), None);
}

#[test]
fn a_reader_of_single_characters_is_named_only_if_there_is_one() {
    let reader = |text| character_reader(&cpp(text));
    assert_eq!(reader(r#"scanf("%c", &c);"#), Some("%c"));
    assert_eq!(reader(r#"fscanf(in, "%c", &c);"#), Some("%c"));
    assert_eq!(reader("c = getchar();"), Some("getchar"));
    assert_eq!(reader(r#"scanf(" %c", &c); printf("%c", c);"#), None);
}

#[test]
fn a_format_is_blamed_only_where_it_does_harm() {
    let is_blamed = |wanted, given| {
        let gcc = format!(
            "format '%d' expects argument of type '{wanted}', but argument 2 has type '{given}'"
        );
        !messages::from_compiler(&format!("a.c:1:1: warning: {gcc} [-Wformat=]"), "a.c").is_empty()
    };
    assert!(
        is_blamed("int *", "char *") && is_blamed("int*", "bool*") && is_blamed("int *", "int")
    );
    assert!(is_blamed("long long int *", "int *"));
    assert!(!is_blamed("char *", "char (*)[12]") && !is_blamed("int *", "long long int *"));
    assert!(!is_blamed("int", "long long int"));
}

#[test]
fn a_collision_needs_a_rival_in_the_library() {
    let ambiguous = "a.cpp:9:5: error: reference to 'end' is ambiguous
/usr/include/c++/iterator:7:1: note: candidates are: 'std::end'
a.cpp:3:5: note:                 'int end'\n";
    let expected = Concern::LibraryName("end".into()).at(3);
    assert_eq!(messages::name_collision(ambiguous, "a.cpp"), Some(expected));
    let own = "a.cpp:4:6: error: 'char turn [3]' redeclared as different kind of entity
a.cpp:3:5: note: previous declaration 'void turn()'\n";
    assert_eq!(messages::name_collision(own, "a.cpp"), None);
}

#[test]
fn an_exception_is_placed_in_the_solutions_own_file() {
    let python = "Traceback (most recent call last):
  File \"a.py\", line 9, in <module>
    main()
  File \"a.py\", line 4, in main
    json.loads(row)
  File \"/lib/json.py\", line 77, in loads
    raise
json.JSONDecodeError: Expecting value: line 1\n";
    let found = Exception::find(&Source::of_text(Syntax::Python, String::new()), python).unwrap();
    assert_eq!((found.name, found.line), ("JSONDecodeError", Some(4)));
    let java = "Exception in thread \"main\" java.util.NoSuchElementException
\tat java.base/java.util.Scanner.next(Scanner.java:1478)
\tat Main.main(Main.java:7)\n";
    let found = Exception::find(&Source::of_text(Syntax::Java, String::new()), java).unwrap();
    assert_eq!((found.name, found.line), ("NoSuchElementException", Some(7)));
}

#[test]
fn a_header_is_found_however_its_line_ends() {
    for end in ["\n", "\r\n", "\r", ";\n", " // Input\n", " int M;\n"] {
        let source =
            Source::of_file(Syntax::C, format!("#include <stdio.h>{end}int N;").as_bytes());
        let tokens = source.tokens();
        let headers = Vec::from_iter(tokens::by_line(&tokens).filter_map(tokens::included));
        assert_eq!((headers, source.line(2)), (vec!["stdio.h".into()], Some("int N;")), "{end:?}");
    }
}

#[test]
fn a_typo_is_found_in_the_words_of_gcc_and_of_clang() {
    use typo::Typo::*;
    let cases = [
        ("int n\nint m;", "2:1: error: expected initializer before 'int'", Semicolon, 1),
        ("int n\nint m;", "1:6: error: expected ';' after top level declarator", Semicolon, 1),
        ("{f();g()}", "1:9: error: expected ';' before '}' token", SemicolonBeforeBrace, 1),
        ("{f();g()}", "1:9: error: expected ';' after expression", SemicolonBeforeBrace, 1),
        ("{{f();} g()\n}", "1:12: error: expected ';' before '}' token", Semicolon, 1),
        ("cout << a b;", "1:10: error: expected ';' before 'b'", Other, 1),
        ("cout << a b;", "1:10: error: expected ';' after expression", Other, 1),
        ("f(a[0];", "1:7: error: expected ')' before ';' token", Bracket, 1),
        ("m = 1;", "1:1: error: use of undeclared identifier 'm'", UnknownName("m".into()), 1),
        (
            "cin >> n;",
            "1:1: error: 'cin' was not declared in this scope; did you mean 'std::cin'?",
            NoNamespace("cin".into()),
            1,
        ),
        ("#include <a>", "1:10: fatal error: 'a' file not found", UnknownHeader("a".into()), 1),
        ("int f();\nint mian() {}", "(.text+0x17): undefined reference to `main'", NoMain, 2),
    ];
    for (text, message, typo, line) in cases {
        let source = cpp(text);
        let messages = format!("{}:{message}", source.file_name());
        assert_eq!(typo::find(&source, &messages), (typo, Some(line)), "{message}");
    }
}

#[test]
fn a_lost_brace_is_found_by_the_indent() {
    let found = |text| {
        let source = cpp(text);
        let is_opening = crate::contest::tokens::open_braces(&source.compiled_tokens()) > 0;
        braces::unmatched(&source).map(|line| (line, is_opening))
    };
    assert_eq!(found("f() {\n  if (a) {\n    b;\n}\ng() {\n}"), Some((2, true)));
    assert_eq!(found("f() {\n  if (a)\n    b;\n  }\n}"), Some((4, false)));
    assert_eq!(found("f() {\nputs(\"{\"); // {\n}"), None);
    assert_eq!(found("#define BEGIN {\nf() BEGIN\n}\n}\n}"), None);
}

#[test]
fn usacos_header_names_the_task_in_one_of_three_ways() {
    for (word, is_known) in [("TASK", true), ("PROG", true), ("PROB", true), ("NAME", false)] {
        let source = cpp(&format!("/*\nID: pupil\n{word}: transform\nLANG: C++\n*/"));
        assert_eq!(source_checks::has_usaco_header(&source), is_known, "{word}");
    }
}

/// Since C++11 this is well defined.
#[test]
fn what_only_may_be_undefined_is_not_reported() {
    let said = "a.cpp:3:9: warning: operation on 'i' may be undefined [-Wsequence-point]
a.cpp:5:9: warning: 'n' is used uninitialized [-Wuninitialized]";
    let expected = Concern::Undefined("'n' is used uninitialized".into()).at(5);
    assert_eq!(messages::from_compiler(said, "a.cpp"), [expected]);
}
