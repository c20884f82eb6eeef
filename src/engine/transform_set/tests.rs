use std::collections::HashSet;

use super::*;

#[test]
fn every_set_iterates_in_order() {
    for set in (0..=u8::MAX).map(TransformSet) {
        let members = Transform::ALL.into_iter().filter(|&member| set.contains(member));
        assert!(set.iter().eq(members));
        assert_eq!(set.iter().collect::<TransformSet>(), set);
        assert_eq!(set.iter().count(), set.len());
    }
}

#[test]
fn operators_work_member_by_member() {
    let (a, b) = (TransformSet::FLIPS, TransformSet::ROTATIONS);
    for transform in Transform::ALL {
        let (in_a, in_b) = (a.contains(transform), b.contains(transform));
        let results = [a | b, a & b, a ^ b, a - b, !a].map(|set| set.contains(transform));
        assert_eq!(results, [in_a | in_b, in_a & in_b, in_a ^ in_b, in_a & !in_b, !in_a]);
    }
    let mut assigned = [a; 4];
    assigned[0] |= b;
    assigned[1] &= b;
    assigned[2] ^= b;
    assigned[3] -= b;
    assert_eq!(assigned, [a | b, a & b, a ^ b, a - b]);
    assert_eq!(TransformSet::EMPTY.to_string(), "{}");
}

#[test]
fn ten_subgroups_have_thirty_five_cosets() {
    let groups: HashSet<_> = (0..=u8::MAX).map(|bits| TransformSet(bits).closure()).collect();
    let cosets = groups.iter().flat_map(|group| Transform::ALL.map(|next| group.then(next)));
    assert_eq!((groups.len(), cosets.collect::<HashSet<_>>().len()), (10, 35));
}
