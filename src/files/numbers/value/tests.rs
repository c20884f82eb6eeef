use super::*;

#[test]
fn values_are_equal_just_when_the_numbers_are() {
    let groups: [&[&str]; 10] = [
        &["0", "-0.0", "+0e9"],
        &["1", "1.0", "1.000000000000000000e+00"],
        &["nan", "-NaN"],
        &["inf", "Infinity", "1e999"],
        &["9007199254740993"],
        &["9007199254740992", "9007199254740993.0"],
        &["-9223372036854775808", "-9.223372036854775808e18"],
        &["10000000000000000000", "1e19"],
        &["18446744073709551615"],
        &["18446744073709551616", "1.8446744073709551616e19"],
    ];
    let all = Vec::from_iter(
        (0..).zip(groups).flat_map(|(group, texts)| texts.iter().map(move |text| (group, text))),
    );
    for ((group, a), (other_group, b)) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        assert_eq!(
            Value::parse(a).unwrap() == Value::parse(b).unwrap(),
            group == other_group,
            "{a} and {b}"
        );
    }
    assert_eq!(["", "1,5", "0x1"].map(Value::parse), [None; 3]);
    assert_eq!(Value::from(u64::MAX).distance(Value::from(u64::MAX - 1)), 1.0);
    assert_eq!(Value::from(f64::NAN).distance(Value::from(0.5)), f64::INFINITY);
}
