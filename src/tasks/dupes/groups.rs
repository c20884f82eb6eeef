//! Groups of copies.

use std::collections::BTreeMap;

use crate::Transform;

/// Files in order.
pub type Group = Vec<Member>;

/// A file, and how it stands to the first of its group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub file: usize,
    /// It turns the first into this one.
    pub transform: Transform,
    /// 1 for an exact copy.
    pub likeness: f64,
}

impl Member {
    pub fn exact(file: usize, transform: Transform) -> Self {
        Self { file, transform, likeness: 1.0 }
    }
}

/// Makes one group of any that share a file, and puts all in order.
pub fn join(groups: impl IntoIterator<Item = Group>) -> Vec<Group> {
    let mut links = BTreeMap::<usize, Vec<Member>>::new();
    for group in groups {
        let first = group[0].file;
        for &member in &group[1..] {
            links.entry(first).or_default().push(member);
            let back = Member { file: first, transform: member.transform.inverse(), ..member };
            links.entry(member.file).or_default().push(back);
        }
    }
    let mut joined = Vec::new();
    while let Some((&first, _)) = links.first_key_value() {
        let (mut group, mut reached) =
            (Group::new(), vec![Member::exact(first, Transform::Identity)]);
        while let Some(member) = reached.pop() {
            let Some(onward) = links.remove(&member.file) else { continue };
            reached.extend(onward.iter().map(|link| Member {
                file: link.file,
                transform: member.transform.then(link.transform),
                likeness: member.likeness.min(link.likeness),
            }));
            group.push(member);
        }
        group.sort_by_key(|member| member.file);
        joined.push(group);
    }
    joined
}

#[test]
fn joined_groups_are_measured_from_their_new_first() {
    use Transform::*;
    let group = |members: &[(usize, Transform, f64)]| {
        let member = |&(file, transform, likeness)| Member { file, transform, likeness };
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
