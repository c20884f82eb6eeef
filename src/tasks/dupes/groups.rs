//! Groups of copies.

use std::collections::BTreeMap;

use crate::{Transform, files::Error};

#[derive(Default)]
pub struct Copies {
    /// They stand in the order of their first files.
    pub groups: Vec<Group>,
    pub unreadable: Vec<(usize, Error)>,
}

/// Its files stand in the order of their numbers.
pub type Group = Vec<Duplicate>;

/// A file, and how it stands to the first of its group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duplicate {
    pub file: usize,
    /// It turns the first into this one.
    pub transform: Transform,
    /// It goes from 0 to 1, and only an exact copy has 1.
    pub likeness: f64,
}

impl Duplicate {
    pub fn exact(file: usize, transform: Transform) -> Self {
        Self { file, transform, likeness: 1.0 }
    }
}

/// Makes one group of any that share a file, and puts all in order. These are the connected
/// components of a graph, in which each file is linked with the first of its group. A file's
/// likeness is the least on its way from the new first.
pub fn join(groups: impl IntoIterator<Item = Group>) -> Vec<Group> {
    let mut links = BTreeMap::<usize, Vec<Duplicate>>::new();
    for group in groups {
        let first = group[0].file;
        for &member in &group[1..] {
            links.entry(first).or_default().push(member);
            let back = Duplicate { file: first, transform: member.transform.inverse(), ..member };
            links.entry(member.file).or_default().push(back);
        }
    }
    let mut joined = Vec::new();
    while let Some((&first, _)) = links.first_key_value() {
        let (mut group, mut reached) =
            (Group::new(), vec![Duplicate::exact(first, Transform::Identity)]);
        while let Some(member) = reached.pop() {
            let Some(onward) = links.remove(&member.file) else { continue };
            reached.extend(onward.iter().map(|link| Duplicate {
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
        let member = |&(file, transform, likeness)| Duplicate { file, transform, likeness };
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
