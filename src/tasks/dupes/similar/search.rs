//! Copies that need not be exact.
//!
//! Files are taken in order. Each joins the group whose first it is most like, or starts one. Only
//! the latest thumbnails are held, so an earlier file is read again when it is proposed.

use std::{collections::VecDeque, mem};

use foldhash::HashSet;
use rayon::prelude::*;

use crate::{
    Transform,
    files::{Error, raster::Raster},
    tasks::dupes::{
        Collection, Copies, Group, Member, exact, join,
        similar::{Index, Keys, Picture, likeness},
    },
};

/// It is the same on any number of cores, so that the groups are too.
const BATCH: usize = 16;
/// The latest firsts of groups are held, within both of these.
const RECENT_PICTURES: usize = 256;
const RECENT_BYTES: usize = 64 << 20;

/// Groups in which every file has at least that likeness to the first.
pub fn find(collection: &impl Collection, least_likeness: f64) -> Copies {
    collection.expect_reads(collection.len());
    let index = Index::for_at_most(collection.len());
    let mut search =
        Search { collection, least_likeness, index, groups: Vec::new(), recent: VecDeque::new() };
    let (mut fingerprints, mut known) = (Vec::new(), HashSet::default());
    let mut batch = Vec::new();
    for start in (0..collection.len()).step_by(BATCH) {
        let files = (start..collection.len().min(start + BATCH)).into_par_iter();
        // Part of the search has to go in order, so the other cores read on meanwhile.
        let ((), read): (_, Vec<_>) = rayon::join(
            || search.add(mem::take(&mut batch)),
            || files.map(|file| read(collection, file)).collect(),
        );
        for result in read {
            fingerprints.push(result.map(|(fingerprint, newcomer)| {
                // An exact copy will go wherever its twin went.
                batch.extend(newcomer.filter(|_| known.insert(fingerprint)));
                fingerprint
            }));
        }
    }
    search.add(batch);
    let Copies { groups, unreadable } = exact::confirm(collection, fingerprints);
    let similar = search.groups.into_iter().map(|group| group.members);
    Copies { groups: join(similar.chain(groups)), unreadable }
}

struct Loaded {
    file: usize,
    picture: Picture,
    /// What a viewer does to it.
    orientation: Transform,
}

struct Newcomer {
    loaded: Loaded,
    keys: Vec<Keys>,
}

/// A file's fingerprint, and its picture if it has one.
fn read(collection: &impl Collection, file: usize) -> Result<(u64, Option<Newcomer>), Error> {
    let _share = collection.reserve(file);
    let (raster, orientation) = collection.read(file)?;
    let newcomer = Picture::new(&raster).map(|picture| Newcomer {
        keys: picture.sketches.iter().map(Keys::new).collect(),
        loaded: Loaded { file, picture, orientation },
    });
    Ok((exact::fingerprint(collection, file, &raster)?, newcomer))
}

struct Search<'a, C> {
    collection: &'a C,
    least_likeness: f64,
    /// The first of each group, by the group's number.
    index: Index,
    groups: Vec<Growing>,
    recent: VecDeque<Loaded>,
}

struct Growing {
    members: Group,
    /// The member that shows most, and its richness.
    richest: (Member, (bool, usize)),
}

impl<C: Collection> Search<'_, C> {
    fn add(&mut self, batch: Vec<Newcomer>) {
        self.place(&batch);
        for Newcomer { loaded, .. } in batch {
            if self.groups.binary_search_by_key(&loaded.file, |it| it.members[0].file).is_ok() {
                self.recent.push_front(loaded);
            }
        }
        self.recent.truncate(RECENT_PICTURES);
        let mut held = 0;
        self.recent.retain(|it| {
            held += it.picture.bytes();
            held <= RECENT_BYTES
        });
    }

    /// Puts each in a group, new or old.
    fn place(&mut self, batch: &[Newcomer]) {
        let earlier = self.groups.len();
        let found: Vec<_> = batch.par_iter().map(|it| self.best_group(it, 0, batch)).collect();
        for (newcomer, among_earlier) in batch.iter().zip(found) {
            let (loaded, richness) = (&newcomer.loaded, newcomer.loaded.picture.richness());
            let found = among_earlier.into_iter().chain(self.best_group(newcomer, earlier, batch));
            let best = found.max_by(|a, b| a.1.likeness.total_cmp(&b.1.likeness));
            match best.filter(|&(group, member)| self.admits(group, member, loaded, batch)) {
                Some((group, member)) => {
                    let group = &mut self.groups[group];
                    group.members.push(member);
                    if richness > group.richest.1 {
                        group.richest = (member, richness);
                    }
                }
                None => {
                    for keys in &newcomer.keys {
                        self.index.insert(self.groups.len(), keys);
                    }
                    let first = Member::exact(loaded.file, Transform::Identity);
                    self.groups.push(Growing { members: vec![first], richest: (first, richness) });
                }
            }
        }
    }

    /// Among the groups from number `from` on, the one whose first is most like `newcomer`.
    fn best_group(
        &self,
        newcomer: &Newcomer,
        from: usize,
        batch: &[Newcomer],
    ) -> Option<(usize, Member)> {
        let mut proposals = self.index.propose(&newcomer.keys, from);
        proposals.sort_by_key(|proposal| (proposal.id, proposal.transform));
        let mut best: Option<(usize, Member)> = None;
        for proposals in proposals.chunk_by(|a, b| a.id == b.id) {
            let group = proposals[0].id;
            self.with(self.groups[group].members[0].file, batch, |first| {
                for proposal in proposals {
                    let member = self.compare(first, proposal.transform, &newcomer.loaded);
                    if best.is_none_or(|(_, best)| member.likeness > best.likeness) {
                        best = Some((group, member));
                    }
                }
            });
        }
        best.filter(|(_, member)| member.likeness >= self.least_likeness)
    }

    /// A small or grey first can be like two pictures that are not like each other.
    fn admits(&self, group: usize, member: Member, loaded: &Loaded, batch: &[Newcomer]) -> bool {
        let Growing { members, richest: (richest, _) } = &self.groups[group];
        let agrees = |other: &Loaded| {
            let as_shown = richest.transform.inverse().then(member.transform);
            let as_stored = other.orientation.then(as_shown).then(loaded.orientation.inverse());
            self.compare(other, as_stored, loaded).likeness >= self.least_likeness
        };
        *richest == members[0] || self.with(richest.file, batch, agrees) == Some(true)
    }

    /// `b` as a member of the group of `a`. `transform` is between the two as stored.
    fn compare(&self, a: &Loaded, transform: Transform, b: &Loaded) -> Member {
        let mut found = likeness(&a.picture, transform, &b.picture);
        if found < self.least_likeness
            && a.picture.may_be_turned_by_blocks(transform, &b.picture)
            && let [Some(a), Some(b)] =
                [a, b].map(|it| self.load(it.file, Picture::of_whole_blocks))
        {
            found = found.max(likeness(&a.picture, transform, &b.picture));
        }
        let transform = a.orientation.inverse().then(transform).then(b.orientation);
        Member { file: b.file, transform, likeness: found }
    }

    fn with<T>(
        &self,
        file: usize,
        batch: &[Newcomer],
        look: impl FnOnce(&Loaded) -> T,
    ) -> Option<T> {
        match batch.iter().map(|it| &it.loaded).chain(&self.recent).find(|it| it.file == file) {
            Some(held) => Some(look(held)),
            None => Some(look(&self.load(file, Picture::new)?)),
        }
    }

    /// A file that can no longer be read is like no other.
    fn load(&self, file: usize, reduce: fn(&Raster) -> Option<Picture>) -> Option<Loaded> {
        let _share = self.collection.reserve(file);
        self.collection.expect_reads(1);
        let (raster, orientation) = self.collection.read(file).ok()?;
        Some(Loaded { file, picture: reduce(&raster)?, orientation })
    }
}
