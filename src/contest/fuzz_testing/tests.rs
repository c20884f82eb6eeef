use super::*;

#[test]
fn damaged_cases_are_read_alike_by_both_paths() {
    crate::engine::testing::mutate(
        contest,
        &[b"2\n@-\n--\n-@\n--\n1\r\n@\r\n-\r\n", b"2 @ - - -\n- @ - -", b"\xff\xfe1\0@\0-\0"],
    );
}
