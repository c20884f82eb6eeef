//! Classes of grids whose cell type is known only by its size.

use foldhash::quality::RandomState;
use hashbrown::HashTable;

use super::fingerprint::fingerprint_under;
use crate::{
    Transform, TransformSet,
    engine::{
        CellSize, Plane, PlaneRef, Size,
        orient::{blocks::packed, compare},
    },
};

/// Where a grid belongs among [`Classes`](crate::Classes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its class. Classes are numbered from 0 as they appear.
    pub class: usize,
    /// The first allowed transform that turns the first grid of the class into it.
    pub transform: Transform,
}

#[derive(Clone)]
pub struct PlaneClasses {
    allowed: TransformSet,
    cell: CellSize,
    /// The first grid of each class, end to end.
    firsts: Vec<u8>,
    /// Where each of those starts, and its size.
    places: Vec<(usize, Size)>,
    /// The classes, by the fingerprint of their first grid.
    by_fingerprint: HashTable<(u64, usize)>,
    /// The least group that holds the allowed transforms.
    group: TransformSet,
    hasher: RandomState,
    scratch: Vec<u8>,
}

impl PlaneClasses {
    pub fn new(cell: CellSize, allowed: TransformSet) -> Self {
        let allowed = allowed.with(Transform::Identity);
        Self {
            allowed,
            cell,
            firsts: Vec::new(),
            places: Vec::new(),
            by_fingerprint: HashTable::new(),
            group: allowed.closure(),
            hasher: RandomState::default(),
            scratch: Vec::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    pub fn first(&self, class: usize) -> PlaneRef<'_> {
        let (start, size) = self.places[class];
        Plane::new(&self.firsts[start..], self.cell, size)
    }

    pub fn insert(&mut self, grid: PlaneRef) -> Member {
        let fingerprint = fingerprint_under(self.group, grid, &self.hasher, &mut self.scratch);
        self.insert_under(fingerprint, grid)
    }

    pub(super) fn insert_under(&mut self, fingerprint: u64, grid: PlaneRef) -> Member {
        let alike = self.by_fingerprint.iter_hash(fingerprint).filter(|old| old.0 == fingerprint);
        let join = |&(_, class): &(u64, usize)| {
            let transform = (compare::matches(&self.first(class), &grid) & self.allowed).first()?;
            Some(Member { class, transform })
        };
        if let Some(member) = alike.filter_map(join).min_by_key(|member| member.class) {
            return member;
        }
        let class = self.len();
        self.places.push((self.firsts.len(), grid.size()));
        self.firsts.extend_from_slice(packed(Transform::Identity, grid, &mut self.scratch).bytes());
        self.by_fingerprint.insert_unique(fingerprint, (fingerprint, class), |old| old.0);
        Member { class, transform: Transform::Identity }
    }
}
