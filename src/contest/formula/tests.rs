use super::{Effect::*, FormulaError::*, *};
use crate::{
    Transform::{self, *},
    contest::{
        explanation::{Base, Formula},
        words::{Language, Phrase},
    },
};

fn with_trial<T>(text: &str, base: Base, look: impl Fn(Trial) -> T) -> T {
    let line = text.parse().unwrap_or_else(|error| panic!("{text}: {error:?}"));
    look(Trial::new(&line, 4, base))
}

fn effect(text: &str) -> Effect {
    with_trial(text, Base::Zero, |trial| trial.effect)
}

fn said(text: &str) -> String {
    with_trial(text, Base::Zero, |trial| Language::English.say(Phrase::Trial(&trial)))
}

#[test]
fn every_formula_that_we_teach_is_recognised_either_way_round() {
    for (transform, base) in
        Transform::ALL.into_iter().flat_map(|it| [(it, Base::Zero), (it, Base::One)])
    {
        let (forward, backward) = (
            Formula(transform, base),
            Formula(transform.inverse(), base).to_string().replace('b', "a"),
        );
        for text in [
            format!("{forward} = a[i][j];"),
            format!("b[i][j]={backward}"),
            format!("a[i][j] != {forward}"),
        ] {
            let renamed = text.replace('i', "row").replace('j', "col").replace('n', "k");
            for same in [&text, &renamed] {
                assert_eq!(with_trial(same, base, |it| it.effect), Is(transform), "{same}");
            }
            let miscounted = with_trial(&text, base.other(), |it| it.from_other_base);
            assert_eq!(miscounted, text.contains('n').then_some(transform), "{text}");
        }
    }
}

#[test]
fn the_names_tell_which_array_is_before_on_either_side_of_a_comparison() {
    let pairs = "before after, A B, s t, src dst, start end, gridOld gridNew, old.cell new.cell, \
        p->from p->to, yuan mubiao";
    for (before, after) in pairs.split(", ").filter_map(|pair| pair.split_once(' ')) {
        let (from, to) = (format!("{before}[i][j]"), format!("{after}[j][n-1-i]"));
        for text in [format!("{from} != {to}"), format!("{to} == {from}")] {
            assert_eq!(said(&text), "This is 1: 90° clockwise.", "{text}");
        }
    }
    for (before, after) in [("p", "q"), ("m1", "m2"), ("g[0]", "g[1]"), ("temp", "b")] {
        let text = format!("{after}[j][n-1-i] != {before}[i][j]");
        let doubt =
            format!("But if {after} is the pattern before, it is 3. The names do not tell.");
        assert_eq!(said(&text), format!("This is 1: 90° clockwise. {doubt}"));
        let mut line: Line = text.parse().unwrap();
        line.swap();
        assert_eq!(Trial::new(&line, 4, Base::Zero).effect, Is(Rot270Cw));
    }
}

#[test]
fn a_line_is_taken_as_it_stands_in_a_program() {
    for text in [
        "if(a[i][j]!=b[j][n-1-i]) return false;",
        "  } else if (!(a[i][j] == b[j][n-1-i])) { ok[0] = 0; break; }",
        "b[j][n-1-i] = a[i][j]; // 顺时针，b[i][j] = a[i][j]",
        "b[j][n-1-i] /* to */ =\u{a0}a[i][j]",
        "b[j][n-1-i] = a[i][j]  # it's a turn",
        "for(int i=1;i<=n;i++) for(int j=1;j<=n;++j) b[j][n-i+1]=a[i][j];",
        "for(t=0;t<3;t++) for(x=n;x>=1;x--)\nfor(y=1;y!=n+1;y+=1) { b[y-1][n-x]=a[x-1][y-1]; }",
        "for (j = 1; j <= n; j++) b[j][n+1-i] = a[i][j];",
        "for r in range(len(a)):\n  for c in range(2 * n // 2 - 1, -1, -1): b[c][len(a)-1-r] = a[r][c]",
        "if a[i][j] != b[j][self.n - 1 - i]: return False",
        "b[j][a.size() - 1 - i] = a[i][j]",
        "b[n][N-1-m] = a[m][n]",
        "b[列][边长-1-行] = a[行][列]",
    ] {
        assert_eq!(effect(text), Is(Rot90Cw), "{text}");
    }
}

#[test]
fn a_negative_index_is_right_in_python_alone() {
    let read = |text| with_trial(text, Base::Zero, |it| (it.effect, it.negative));
    for text in ["b[j][-1-i] = a[i][j]", "b[j][~i] = a[i][j] # turn"] {
        assert_eq!(read(text), (Is(Rot90Cw), Some(Negative::FromTheEnd)));
    }
    assert_eq!(read("b[j][-i] = a[i][j] # turn"), (Shuffles, Some(Negative::FromTheEnd)));
    let (in_c, negative) = read("b[j][-1-i] = a[i][j];");
    assert!(matches!(in_c, ToOutside(_)));
    assert_eq!(negative, Some(Negative::Outside(Some(Rot90Cw))));
    assert_eq!(read("b[j][i-1] = a[i][j]").1, Some(Negative::Outside(None)));
}

#[test]
fn a_fault_is_shown_where_it_first_happens() {
    assert_eq!(effect("t[-(1 - N) - j][2*i - i] = s[i][j]"), Is(Rot270Cw));
    assert_eq!(
        effect("b[j][n-i] = a[i][j]"),
        ToOutside(Move { turn: [0, 0], from: [0, 0], to: [0, 4] })
    );
    assert!(matches!(effect("b[i][j] = a[i/0][j-1]"), FromOutside(_)));
    assert!(matches!(
        effect("b[j][n-1-j] = a[i][j]"),
        ToTwice([Move { turn: [0, 0], .. }, Move { turn: [1, 0], .. }])
    ));
    assert!(matches!(effect("b[i][j] = a[i][i]"), FromTwice(_)));
    assert_eq!(effect("b[j][3-i] = a[i][j]"), OnlyAtThisSize(Rot90Cw));
    assert_eq!(effect("b[i][(j+1)%n] = a[i][j]"), Shuffles);
    let turn = "b[j][n-1-i] = a[i][j];";
    assert_eq!(effect(&format!("for(i=0;i<n;i++) for(j=0;j<n-1;j++) {turn}")), Skips([0, 3]));
    assert!(matches!(effect(&format!("for(i=0;i<=n;i++) {turn}")), FromOutside(_)));
    assert_eq!(
        said("s[x][y] != t[y][m-x]"),
        "At x = 0, y = 0 it reads t[0][4], outside the grid: with m = 4, indices go from 0 to 3."
    );
}

#[test]
fn what_is_no_formula_has_its_cause_named() {
    let errors = [
        ("", NoFormula),
        ("b[j][n-1", NoFormula),
        ("b[j][n-1-] = a[i][j]", NoFormula),
        ("swap(a[i][j], a[j][i]);", NoFormula),
        ("a[i][j], a[j][i] = a[j][i], a[i][j]", Several),
        ("b[j][n－1] = a[i][j]", ForeignMark('－')),
        ("b[2i][j] = a[i][j]", Unexpected("2i".into())),
        ("b[x][y] = a[i][j]", UnknownName("x".into())),
        ("b[j][n-1-i+k] = a[i][j]", UnknownName("k".into())),
        ("b[j][flip(i)] = a[i][j]", UnknownName("flip(i)".into())),
        ("for (j=0,k=n-1; j<n; j++,k--) b[i][k] = a[i][j];", OddLoop),
        ("if (a[i][j] = b[j][i])", AssignsInTest),
        ("a[j][i] = a[i][j]", InPlace("a".into())),
        ("a[j][i] != a[i][j]", ComparesItself("a".into())),
        (&"(".repeat(100_000), TooLong(600)),
    ];
    for (text, error) in errors {
        assert_eq!(text.parse::<Line>().err(), Some(error), "{text}");
    }
}

#[test]
fn no_line_that_is_half_typed_or_half_deleted_panics() {
    let text = "for(i=0;i<9223372036854775807;i++) for j in range(p->n,-1,-1): g.b[j][(len(a)-~i)/1]=a[i][j]";
    let mut tried = 0;
    for start in 0..text.len() {
        for end in start..=text.len() {
            if let Ok(line) = format!("{}{}", &text[..start], &text[end..]).parse() {
                tried += Trial::new(&line, 4, Base::Zero).moves.len().min(1);
            }
        }
    }
    assert!(tried > 100);
}
