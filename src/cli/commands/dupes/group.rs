//! Grouping files without holding them.
//!
//! Every file is read once for a fingerprint. Those that share one are read again, and their cells
//! compared with the first's.

use std::{hash::BuildHasher, io::Cursor};

use anyhow::{Result, ensure};
use foldhash::{HashMap, quality::FixedState};
use rayon::prelude::*;

use super::{Skipped, walk::Found};
use crate::{
    Transform, TransformSet,
    cli::{
        console::{self, count},
        format::{self, Content, Format},
        load::{self, GridOptions},
        progress::Progress,
        raster::{Raster, normal::Normal},
    },
    dedup::{PlaneClasses, fingerprint},
};

/// Files in path order, each with the transform that turns the first into it.
pub type Group<'a> = Vec<(&'a Found, Transform)>;

/// How many files one task compares with a first. Each task reads that first again, which lets a
/// huge group use every core.
const BATCH: usize = 32;

/// The groups, in path order.
pub fn copies<'a>(
    files: &'a [Found],
    options: GridOptions,
    across: bool,
    skipped: &mut Vec<Skipped>,
) -> Vec<Group<'a>> {
    let mut skip = |file: &Found, error: anyhow::Error| {
        skipped.push(Skipped { path: file.path.clone(), reason: format!("{error:#}") });
    };
    let wanted = |files: &[&Found]| {
        files.len() > 1 && (!across || files.iter().any(|it| it.root != files[0].root))
    };

    let mut suspects = propose(files, options, &mut skip);
    let mut groups = Vec::new();
    // Only a collision of fingerprints, or a file that changes meanwhile, makes a second round.
    loop {
        suspects.retain(|files| wanted(files));
        if suspects.is_empty() {
            break;
        }
        let progress =
            Progress::new("comparing", suspects.iter().map(|files| files.len() - 1).sum());
        let compare = |files: &Vec<&Found>| {
            files[1..]
                .par_chunks(BATCH)
                .map(|batch| compare(files[0], batch, options, &progress))
                .collect()
        };
        let outcomes: Vec<Result<Vec<_>>> = suspects.par_iter().map(compare).collect();
        for (files, outcome) in suspects.iter_mut().zip(outcomes) {
            let first = files.remove(0);
            let Ok(batches) = outcome.map_err(|error| skip(first, error)) else { continue };
            let mut group = vec![(first, Transform::Identity)];
            for (file, outcome) in
                std::mem::take(files).into_iter().zip(batches.into_iter().flatten())
            {
                match outcome {
                    Ok(Some(transform)) => group.push((file, transform)),
                    Ok(None) => files.push(file),
                    Err(error) => skip(file, error),
                }
            }
            if wanted(&Vec::from_iter(group.iter().map(|member| member.0))) {
                groups.push(group);
            }
        }
    }
    groups.sort_by_key(|group| &group[0].0.path);
    groups
}

/// The files by fingerprint. It also tells the user how they were read.
fn propose(
    files: &[Found],
    options: GridOptions,
    mut skip: impl FnMut(&Found, anyhow::Error),
) -> Vec<Vec<&Found>> {
    struct Seen {
        fingerprint: u64,
        jpeg: bool,
        turned: bool,
        has_more: bool,
    }
    let progress = Progress::new("reading", files.len());
    let see = |file| {
        progress.step();
        let raster = read(file, options)?;
        let normal = Normal::narrowest(&[&raster])?;
        Ok(Seen {
            fingerprint: FixedState::default()
                .hash_one((&normal.meaning, fingerprint(normal.grid(0)))),
            jpeg: raster.format() == Some(Format::Jpeg),
            turned: options.image.orientation(&raster) != Transform::Identity,
            has_more: raster.has_more(),
        })
    };
    let seen: Vec<Result<_>> = files.par_iter().map(see).collect();
    drop(progress);

    let (mut alike, mut jpegs, mut turned) = (HashMap::<_, Vec<_>>::default(), false, 0);
    for (file, seen) in files.iter().zip(seen) {
        let Ok(seen) = seen.map_err(|error| skip(file, error)) else { continue };
        alike.entry(seen.fingerprint).or_default().push(file);
        jpegs |= seen.jpeg;
        turned += usize::from(seen.turned);
        if seen.has_more {
            load::warn_of_more(&file.path);
        }
    }
    if turned > 0 {
        console::note(format_args!(
            "EXIF orientation was applied to {}; --stored takes pixels as stored",
            count(turned, "file")
        ));
    }
    if jpegs {
        console::note(
            "only exact copies are found: a JPEG that was re-compressed, as most editors do on turning it, is not",
        );
    }
    alike.into_values().collect()
}

/// For each of `others`, the transform that turns `first` into it, if any.
fn compare(
    first: &Found,
    others: &[&Found],
    options: GridOptions,
    progress: &Progress,
) -> Result<Vec<Result<Option<Transform>>>> {
    let (meaning, mut classes) = {
        let raster = read_as_shown(first, options)?;
        let normal = Normal::narrowest(&[&raster])?;
        let mut classes = PlaneClasses::new(normal.grid(0).cell(), TransformSet::ALL);
        classes.insert(normal.grid(0));
        (normal.meaning, classes)
    };
    let find = |file: &&Found| {
        progress.step();
        let raster = read_as_shown(file, options)?;
        let normal = Normal::narrowest(&[&raster])?;
        let member = (normal.meaning == meaning).then(|| classes.insert(normal.grid(0)));
        Ok(member.filter(|member| member.class == 0).map(|member| member.transform))
    };
    Ok(others.iter().map(find).collect())
}

/// A fingerprint is the same in any orientation, so only the comparison needs this.
fn read_as_shown(file: &Found, options: GridOptions) -> Result<Raster> {
    let raster = read(file, options)?;
    let orientation = options.image.orientation(&raster);
    raster.transformed(orientation)
}

fn read(file: &Found, options: GridOptions) -> Result<Raster> {
    let limit = options.image.limit();
    let content = match &file.spooled {
        Some(bytes) => format::read(&mut Cursor::new(bytes), &file.path, limit),
        None => format::open(&file.path, limit),
    }?;
    ensure!(
        file.named || matches!(content, Content::Image(_)),
        "it is named as an image, but is empty or text"
    );
    content.into_raster(options.cells, limit)
}
