use super::*;
use crate::{
    engine::{Size, kernel::CellSize},
    files::raster::cells::blank,
};

/// The edges of every type, and some numbers just beyond each.
const NUMBERS: &str = "0 -1 255 256 2147483647 2147483648 -2147483648 -2147483649 16777217 \
    9007199254740992 9007199254740993 9223372036854775807 9223372036854775808 \
    18446744073709551615 -9223372036854775808 0.5 0.1 1e30 1e300 inf nan";

/// The type that is chosen for one row of `values`, and what they are once converted to it.
fn narrowed(values: &[Value]) -> (Scalar, Vec<Value>) {
    let row_of = |scalar: Scalar| {
        blank(CellSize::of_bytes(scalar.bytes()), Size::new(values.len(), 1)).unwrap()
    };
    let mut stored = row_of(Scalar::ANY);
    Scalar::ANY.encode(values, stored.bytes_mut());
    let (array, mut range) =
        (Array { plane: stored.view(), scalar: Scalar::ANY }, Range::default());
    range.add(&array);
    let (scalar, mut kept) = (range.narrowest(), Vec::new());
    let mut converted = row_of(scalar);
    array.convert(scalar, converted.view_mut());
    scalar.decode(converted.bytes(), &mut kept);
    (scalar, kept)
}

fn parsed(numbers: &str) -> Vec<Value> {
    numbers.split(' ').map(|number| Value::parse(number).unwrap()).collect()
}

#[test]
fn the_narrowest_type_changes_no_number() {
    for &a in &parsed(NUMBERS) {
        for &b in &parsed(NUMBERS) {
            // The row is longer than one run.
            let values = [vec![a; 1500], vec![b]].concat();
            assert!(narrowed(&values).1 == values, "{a} and {b}");
        }
    }
}

#[test]
fn the_narrowest_type_is_no_wider_than_it_must_be() {
    let types = [
        ("0 255", "|u1"),
        ("-1 256", "<i4"),
        ("2147483648", "<i8"),
        ("0.5 nan 1e30", "<f8"),
        ("0.5 nan 9007199254740992", "<f4"),
        ("0.5 9007199254740993", "|V16"),
    ];
    for (numbers, name) in types {
        assert_eq!(narrowed(&parsed(numbers)).0.to_string()[1..], name[1..], "{numbers}");
    }
}

#[test]
fn a_float_is_plain_unless_its_value_has_another_form() {
    let half = Scalar::of_numpy("<f2").unwrap();
    for bits in 0..=u16::MAX {
        let is_odd_nan = half::f16::from_bits(bits).is_nan() && bits != half::f16::NAN.to_bits();
        assert_eq!(half.is_plain(&bits.to_le_bytes()), bits != 0x8000 && !is_odd_nan, "{bits:x}");
    }
    let (single, double) = (Scalar::of_numpy("<f4").unwrap(), Scalar::of_numpy(">f8").unwrap());
    for (float, is_plain) in [(-1.5, true), (f32::NAN, true), (-0.0, false), (-f32::NAN, false)] {
        assert_eq!(single.is_plain(&[1.0, float].map(f32::to_le_bytes).concat()), is_plain);
        assert_eq!(double.is_plain(&f64::from(float).to_be_bytes()), is_plain);
    }
}
