//! Exact copies.
//!
//! Every file is read once for a fingerprint. Those that share one are read again, and their cells
//! compared with the first's.

use std::{
    hash::BuildHasher,
    io::{self, Read},
};

use foldhash::{HashMap, quality::FixedState};
use rayon::prelude::*;

use super::{Collection, Copies, Member};
use crate::{
    Transform,
    engine::{classes, orient::compare},
    files::{
        Error,
        raster::{Raster, comparable::Comparable},
    },
};

/// How many files one task compares with a first. Each task reads that first again, which lets a
/// huge group use every core.
const BATCH: usize = 32;

pub fn find(collection: &impl Collection) -> Copies {
    let read = |file| {
        let _share = collection.reserve(file);
        fingerprint(collection, file, &collection.read(file)?.0)
    };
    collection.expect_reads(collection.len());
    confirm(collection, (0..collection.len()).into_par_iter().map(read).collect())
}

/// A hash that all exact copies of a file share.
pub(super) fn fingerprint(
    collection: &impl Collection,
    file: usize,
    raster: &Raster,
) -> Result<u64, Error> {
    if raster.more.is_some() {
        return Ok(hash_of_bytes(&mut collection.bytes(file)?)?);
    }
    let comparable = Comparable::narrowest(&[raster])?;
    Ok(FixedState::default()
        .hash_one((&comparable.legend, classes::fingerprint(comparable.grid(0)))))
}

/// The groups, given the fingerprint of every file.
pub(super) fn confirm(
    collection: &impl Collection,
    fingerprints: Vec<Result<u64, Error>>,
) -> Copies {
    let (mut copies, mut alike) = (Copies::default(), HashMap::<_, Vec<_>>::default());
    for (file, fingerprint) in fingerprints.into_iter().enumerate() {
        match fingerprint {
            Ok(fingerprint) => alike.entry(fingerprint).or_default().push(file),
            Err(error) => copies.unreadable.push((file, error)),
        }
    }
    let wanted = |files: &[usize]| files.len() > 1 && collection.is_wanted(files);
    let mut suspects = Vec::from_iter(alike.into_values().filter(|files| wanted(files)));
    // Only a collision of fingerprints, or a file that changes meanwhile, makes a second round.
    while !suspects.is_empty() {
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
            let mut group = vec![Member::exact(first, Transform::Identity)];
            for (file, outcome) in
                std::mem::take(files).into_iter().zip(batches.into_iter().flatten())
            {
                match outcome {
                    Ok(Some(transform)) => group.push(Member::exact(file, transform)),
                    Ok(None) => files.push(file),
                    Err(error) => copies.unreadable.push((file, error)),
                }
            }
            if wanted(&Vec::from_iter(group.iter().map(|member| member.file))) {
                copies.groups.push(group);
            }
        }
        suspects.retain(|files| wanted(files));
    }
    copies.groups.sort_unstable_by_key(|group| group[0].file);
    copies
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
    let _share = collection.reserve(first);
    let (raster, orientation) = collection.read(first)?;
    // A first page does not speak for the rest.
    if raster.more.is_some() {
        let same = |&file: &usize| {
            let same = same_bytes(&mut collection.bytes(first)?, &mut collection.bytes(file)?)?;
            Ok(same.then_some(Transform::Identity))
        };
        return Ok(others.iter().map(same).collect());
    }
    let ours = Comparable::narrowest(&[&raster])?;
    let find = |&file: &usize| {
        let (other, other_orientation) = collection.read(file)?;
        let theirs = Comparable::narrowest(&[&other])?;
        if ours.legend != theirs.legend || other.more.is_some() {
            return Ok(None);
        }
        let as_stored = compare::matches(&ours.grid(0), &theirs.grid(0));
        Ok(as_stored.iter().map(|it| orientation.inverse().then(it).then(other_orientation)).min())
    };
    Ok(others.iter().map(find).collect())
}
