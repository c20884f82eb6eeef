//! Classes of grids whose cell type is known only by its size.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use hashbrown::HashTable;

use super::fingerprint::{fingerprint_under, hash_of};
use crate::{
    Transform, TransformSet,
    engine::{
        geometry::Size,
        kernel::{CellSize, Plane, PlaneRef},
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
pub struct PlaneClasses<S = RandomState> {
    allowed: TransformSet,
    firsts: Firsts,
    /// The orientations that have been seen, by their hash.
    known: HashTable<(u64, Member)>,
    /// The classes, by the fingerprint of their first grid.
    by_fingerprint: HashTable<(u64, usize)>,
    /// The least group that holds the allowed transforms.
    group: TransformSet,
    hasher: S,
    scratch: [Vec<u8>; 2],
}

/// The first grid of each class, end to end in one buffer.
#[derive(Clone)]
struct Firsts {
    cell: CellSize,
    bytes: Vec<u8>,
    /// Where each starts, and its size.
    places: Vec<(usize, Size)>,
}

impl Firsts {
    #[inline]
    fn get(&self, class: usize) -> PlaneRef<'_> {
        let (start, size) = self.places[class];
        Plane::new(&self.bytes[start..], self.cell, size)
    }

    /// Whether the transform of `member` turns the first grid of its class into `grid`.
    #[inline]
    fn turns_into(&self, Member { class, transform }: Member, grid: &PlaneRef) -> bool {
        let first = self.get(class);
        first.size().after(transform) == grid.size()
            && if transform == Transform::Identity {
                first.bytes().starts_with(grid.bytes())
            } else {
                compare::any_difference(transform, &first, grid).is_none()
            }
    }
}

impl PlaneClasses {
    pub fn new(cell: CellSize, allowed: TransformSet) -> Self {
        Self::with_hasher(cell, allowed, RandomState::default())
    }
}

impl<S: BuildHasher> PlaneClasses<S> {
    pub(super) fn with_hasher(cell: CellSize, allowed: TransformSet, hasher: S) -> Self {
        let firsts = Firsts { cell, bytes: Vec::new(), places: Vec::new() };
        let allowed = allowed.with(Transform::Identity);
        Self {
            allowed,
            firsts,
            known: HashTable::new(),
            by_fingerprint: HashTable::new(),
            group: allowed.closure(),
            hasher,
            scratch: Default::default(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.firsts.places.len()
    }

    pub fn first(&self, class: usize) -> PlaneRef<'_> {
        self.firsts.get(class)
    }

    pub fn insert(&mut self, grid: PlaneRef) -> Member {
        let Self {
            allowed,
            firsts,
            known,
            by_fingerprint,
            group,
            hasher,
            scratch: [scratch, other],
        } = self;
        let grid = packed(Transform::Identity, grid, scratch);
        let hash = hash_of(hasher, &grid);
        if let Some((_, member)) =
            known.find(hash, |old| old.0 == hash && firsts.turns_into(old.1, &grid))
        {
            return *member;
        }

        let fingerprint = fingerprint_under(*group, grid, hasher, other);
        let alike = by_fingerprint.iter_hash(fingerprint).filter(|old| old.0 == fingerprint);
        let join = |&(_, class): &(u64, usize)| {
            let transform = (compare::matches(&firsts.get(class), &grid) & *allowed).first()?;
            Some(Member { class, transform })
        };
        let member = alike
            .filter_map(join)
            .min_by_key(|member| member.class)
            .unwrap_or(Member { class: firsts.places.len(), transform: Transform::Identity });
        if member.class == firsts.places.len() {
            firsts.places.push((firsts.bytes.len(), grid.size()));
            firsts.bytes.extend_from_slice(grid.bytes());
            by_fingerprint.insert_unique(fingerprint, (fingerprint, member.class), |old| old.0);
        }
        known.insert_unique(hash, (hash, member), |old| old.0);
        member
    }
}
