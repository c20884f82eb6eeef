use super::{Effect::*, FormulaError::*, parse::Assignment, *};
use crate::{
    Transform::{self, *},
    contest::explanation::{Base, Formula},
};

fn trial(text: &str, base: Base) -> Trial {
    Trial::new(&text.parse().unwrap(), 4, base)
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
            assert_eq!(trial(&text, base).effect, Is(transform), "{text}");
            let miscounted = trial(&text, base.other());
            assert_eq!(
                miscounted.from_other_base,
                text.contains('n').then_some(transform),
                "{text}"
            );
        }
    }
}

#[test]
fn a_fault_is_shown_where_it_first_happens() {
    let effect = |text| trial(text, Base::Zero).effect;
    assert_eq!(effect("t[-(1 - N) - j][2*i - i] = s[i][j]"), Is(Rot270Cw));
    assert_eq!(
        effect("b[j][n-i] = a[i][j]"),
        WritesOutside(Move { turn: [0, 0], from: [0, 0], to: [0, 4] })
    );
    assert!(matches!(effect("b[i][j] = a[i/0][j-1]"), ReadsOutside(_)));
    assert!(matches!(
        effect("b[j][n-1-j] = a[i][j]"),
        WritesTwice([Move { turn: [0, 0], .. }, Move { turn: [1, 0], .. }])
    ));
    assert!(matches!(effect("b[i][j] = a[i][i]"), ReadsTwice(_)));
    assert_eq!(effect("b[j][3-i] = a[i][j]"), OnlyAtThisSize(Rot90Cw));
    assert_eq!(effect("b[i][(j+1)%n] = a[i][j]"), Shuffles);
}

#[test]
fn what_is_no_formula_is_placed() {
    let error = |text: &str| text.parse::<Assignment>().unwrap_err();
    assert_eq!(error(""), Unexpected { column: 1, found: None });
    assert_eq!(error("b[j][n－1] = a[i][j]"), Unexpected { column: 7, found: Some('－') });
    assert_eq!(error("b[x][y] = a[y][x]"), UnknownName("x".into()));
    assert_eq!(error("a[j][i] = a[i][j]"), InPlace("a".into()));
    assert_eq!(
        error(&format!("b[{}", "(".repeat(100_000))),
        Unexpected { column: 201, found: None }
    );
}
