use super::*;

#[test]
fn joined_groups_are_measured_from_their_new_first() {
    use Transform::*;
    let group = |members: &[(usize, Transform, f64)]| {
        let member = |&(file, transform, likeness)| Duplicate {
            likeness,
            ..Duplicate::exact(file, transform)
        };
        Group::from_iter(members.iter().map(member))
    };
    let apart = group(&[(2, Identity, 1.0), (9, FlipLr, 1.0)]);
    let parts = [
        group(&[(3, Identity, 1.0), (4, Rot90Cw, 1.0)]),
        apart.clone(),
        group(&[(1, Identity, 1.0), (4, FlipLr, 0.95)]),
    ];
    let whole = group(&[(1, Identity, 1.0), (3, Transpose, 0.95), (4, FlipLr, 0.95)]);
    assert_eq!(join(parts), [whole, apart]);
}
