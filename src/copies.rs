//! Grouping files that are exact copies, without holding them.
//!
//! Every file is read once for a fingerprint. Those that share one are read again, and their cells
//! compared with the first's.

use std::{
    hash::BuildHasher,
    io::{self, Read},
};

use foldhash::{HashMap, quality::FixedState};
use rayon::prelude::*;

use crate::{
    Transform, TransformSet,
    dedup::{PlaneClasses, fingerprint},
    format::Error,
    raster::{Raster, comparable::Comparable},
};

/// Files, numbered from 0.
pub trait Collection: Sync {
    fn len(&self) -> usize;
    /// A file's cells as stored, and what turns them into the grid that is meant.
    fn read(&self, file: usize) -> Result<(Raster, Transform), Error>;
    /// The file itself.
    fn bytes(&self, file: usize) -> io::Result<Box<dyn Read>>;

    /// Whether these files would be of interest as a group.
    fn is_wanted(&self, files: &[usize]) -> bool;
    /// So many more reads will follow.
    fn expect_reads(&self, count: usize);
}

/// Files in order, each with the transform that turns the first into it.
pub type Group = Vec<(usize, Transform)>;

#[derive(Default)]
pub struct Copies {
    /// In order of their first files.
    pub groups: Vec<Group>,
    pub unreadable: Vec<(usize, Error)>,
}

impl Copies {
    /// Adds groups that were found by another reading of the same files.
    pub fn join(&mut self, others: Vec<Group>) {
        for other in others {
            let (mut joined, mut kept) = (other.clone(), Vec::new());
            for group in self.groups.drain(..) {
                let link = group.iter().find_map(|&(file, theirs)| {
                    let &(_, ours) = other.iter().find(|member| member.0 == file)?;
                    Some(ours.then(theirs.inverse()))
                });
                match link {
                    Some(link) => {
                        joined.extend(group.iter().map(|&(file, it)| (file, link.then(it))))
                    }
                    None => kept.push(group),
                }
            }
            joined.sort_by_key(|member| member.0);
            joined.dedup_by_key(|member| member.0);
            let back = joined[0].1.inverse();
            kept.push(joined.into_iter().map(|(file, it)| (file, back.then(it))).collect());
            self.groups = kept;
        }
        self.groups.sort_unstable();
    }
}

/// How many files one task compares with a first. Each task reads that first again, which lets a
/// huge group use every core.
const BATCH: usize = 32;

pub fn find(collection: &impl Collection) -> Copies {
    let mut copies = Copies::default();
    let mut suspects = propose(collection, &mut copies.unreadable);
    let wanted = |files: &[usize]| files.len() > 1 && collection.is_wanted(files);
    // Only a collision of fingerprints, or a file that changes meanwhile, makes a second round.
    loop {
        suspects.retain(|files| wanted(files));
        if suspects.is_empty() {
            break;
        }
        let others = suspects.iter().map(|files| files.len() - 1);
        collection.expect_reads(others.map(|count| count + count.div_ceil(BATCH)).sum());
        let compare = |files: &Vec<usize>| {
            files[1..].par_chunks(BATCH).map(|batch| compare(collection, files[0], batch)).collect()
        };
        let outcomes: Vec<Result<Vec<_>, _>> = suspects.par_iter().map(compare).collect();
        for (files, outcome) in suspects.iter_mut().zip(outcomes) {
            let first = files.remove(0);
            let Ok(batches) = outcome.map_err(|error| copies.unreadable.push((first, error)))
            else {
                continue;
            };
            let mut group = vec![(first, Transform::Identity)];
            for (file, outcome) in
                std::mem::take(files).into_iter().zip(batches.into_iter().flatten())
            {
                match outcome {
                    Ok(Some(transform)) => group.push((file, transform)),
                    Ok(None) => files.push(file),
                    Err(error) => copies.unreadable.push((file, error)),
                }
            }
            if wanted(&Vec::from_iter(group.iter().map(|member| member.0))) {
                copies.groups.push(group);
            }
        }
    }
    copies.groups.sort_unstable();
    copies
}

/// The files by fingerprint.
fn propose(collection: &impl Collection, unreadable: &mut Vec<(usize, Error)>) -> Vec<Vec<usize>> {
    let fingerprint = |file| {
        let (raster, _) = collection.read(file)?;
        if raster.more.is_some() {
            return Ok(hash_of_bytes(&mut collection.bytes(file)?)?);
        }
        let comparable = Comparable::narrowest(&[&raster])?;
        Ok(FixedState::default().hash_one((&comparable.legend, fingerprint(comparable.grid(0)))))
    };
    collection.expect_reads(collection.len());
    let fingerprints: Vec<_> = (0..collection.len()).into_par_iter().map(fingerprint).collect();
    let mut alike = HashMap::<_, Vec<_>>::default();
    for (file, fingerprint) in fingerprints.into_iter().enumerate() {
        match fingerprint {
            Ok(fingerprint) => alike.entry(fingerprint).or_default().push(file),
            Err(error) => unreadable.push((file, error)),
        }
    }
    alike.into_values().collect()
}

fn next_piece(stream: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut piece = Vec::new();
    stream.take(1 << 20).read_to_end(&mut piece)?;
    Ok(piece)
}

fn hash_of_bytes(stream: &mut dyn Read) -> io::Result<u64> {
    let mut hash = 0;
    loop {
        let piece = next_piece(stream)?;
        if piece.is_empty() {
            return Ok(hash);
        }
        hash = FixedState::default().hash_one((hash, piece));
    }
}

fn same_bytes(a: &mut dyn Read, b: &mut dyn Read) -> io::Result<bool> {
    loop {
        let (a, b) = (next_piece(a)?, next_piece(b)?);
        if a != b || a.is_empty() {
            return Ok(a == b);
        }
    }
}

/// For each of `others`, the transform that turns `first` into it, if any.
fn compare(
    collection: &impl Collection,
    first: usize,
    others: &[usize],
) -> Result<Vec<Result<Option<Transform>, Error>>, Error> {
    // A fingerprint is the same in any orientation, so only the comparison needs the right one.
    let read = |file| -> Result<Raster, Error> {
        let (raster, orientation) = collection.read(file)?;
        Ok(raster.transformed(orientation)?)
    };
    let (legend, mut classes) = {
        let raster = read(first)?;
        // A first page does not speak for the rest.
        if raster.more.is_some() {
            let same = |&file: &usize| {
                let same = same_bytes(&mut collection.bytes(first)?, &mut collection.bytes(file)?)?;
                Ok(same.then_some(Transform::Identity))
            };
            return Ok(others.iter().map(same).collect());
        }
        let comparable = Comparable::narrowest(&[&raster])?;
        let mut classes = PlaneClasses::new(comparable.grid(0).cell(), TransformSet::ALL);
        classes.insert(comparable.grid(0));
        (comparable.legend, classes)
    };
    let find = |&file: &usize| {
        let raster = read(file)?;
        let comparable = Comparable::narrowest(&[&raster])?;
        let member = (comparable.legend == legend && raster.more.is_none())
            .then(|| classes.insert(comparable.grid(0)));
        Ok(member.filter(|member| member.class == 0).map(|member| member.transform))
    };
    Ok(others.iter().map(find).collect())
}
