use super::*;

#[test]
fn the_group_laws_hold() {
    for a in Transform::ALL {
        assert_eq!([a.then(Identity), Identity.then(a)], [a; 2]);
        assert_eq!([a.then(a.inverse()), a.inverse().then(a)], [Identity; 2]);
        for b in Transform::ALL {
            for c in Transform::ALL {
                assert_eq!(a.then(b).then(c), a.then(b.then(c)));
            }
        }
    }
}

#[test]
fn composing_is_one_move_after_another() {
    let (point, size) = ((1, 0), (5, 3));
    for a in Transform::ALL {
        for b in Transform::ALL {
            let in_turn = b.map_point(a.map_point(point, size), a.map_size(size));
            assert_eq!(a.then(b).map_point(point, size), in_turn, "{a} then {b}");
        }
    }
}

#[test]
fn names_are_read_in_any_case() {
    for transform in Transform::ALL {
        assert_eq!(transform.name().to_uppercase().parse(), Ok(transform));
        assert_eq!(format!("Exif:{}", transform.exif()).parse(), Ok(transform));
    }
    assert_eq!(["mirror", "rot270ccw"].map(str::parse), [Ok(FlipLr), Ok(Rot90Cw)]);
    for text in ["", "exif:0", "exif:9", "exif:11", "flip"] {
        assert_eq!(text.parse::<Transform>(), Err(ParseTransformError(Unparsed::Unknown)));
    }
}

#[test]
fn a_turn_needs_a_direction() {
    let message = "rot90".parse::<Transform>().unwrap_err().to_string();
    assert!(message.contains("rot90cw") && message.contains("rot90ccw"));
}
