use crate::judge::{Source, Syntax};

fn names(text: &str) -> [Option<String>; 2] {
    let source = Source::of_text(Syntax::Java, text.into());
    [Some(source.file_name()), source.main_class()]
}

#[test]
fn comments_and_strings_do_not_mislead() {
    let source = r#"/* public class Old { void main( */ package usaco . one; // class X {
        class Grid { char c = '{'; String s = "\"} void main("; Object o = Grid.class; }
        public final class transform { public static void main(String[] a) {} }"#;
    assert_eq!(names(source), [Some("transform.java".into()), Some("usaco.one.transform".into())]);
}

#[test]
fn the_main_class_may_be_private_or_nested() {
    let source =
        "class A { public class B {} static class C { public static void main(String... a) {} } }";
    assert_eq!(names(source), [Some("Main.java".into()), Some("A$C".into())]);
    assert_eq!(names("public class A {}"), [Some("A.java".into()), None]);
}
