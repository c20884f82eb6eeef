//! EXIF, changed where it stands, since a maker's notes break if they move.

use std::io::Cursor;

use image::metadata::Orientation;

use crate::{Transform, files::directory::Dialect};

/// Some writers keep this start of a JPEG segment, which is no part of EXIF.
const PREFIX: &[u8] = b"Exif\0\0";

/// The width and height, twice over, and where the subject is, twice over.
const STALE: [u16; 6] = [0x100, 0x101, 0xa002, 0xa003, 0x9214, 0xa214];
/// The resolutions along each axis, of the picture and of the sensor.
const BY_AXIS: [[u16; 2]; 2] = [[0x11a, 0x11b], [0xa20e, 0xa20f]];
const DETAILS: u16 = 0x8769;
const THUMBNAIL: [u16; 2] = [0x201, 0x202];
const ENTRY_LEN: usize = 12;

pub fn prefix_len(exif: &[u8]) -> usize {
    if exif.starts_with(PREFIX) { PREFIX.len() } else { 0 }
}

pub fn take_orientation(exif: &mut [u8]) -> Option<Transform> {
    let start = prefix_len(exif);
    Transform::from_exif(Orientation::remove_from_exif_chunk(&mut exif[start..])?.to_exif())
}

/// `None` if it is too damaged to be kept true.
pub fn follow(whole: &mut Vec<u8>, transform: Transform) -> Option<()> {
    let start = prefix_len(whole);
    let exif = &mut whole[start..];
    let (dialect, first) = Dialect::read(&mut Cursor::new(&*exif)).ok()?;
    let directory = |at| dialect.directory(&mut Cursor::new(&*exif), at).ok();
    let main = directory(first)?;
    let thumbnail = Some(main.next).filter(|&at| at != 0).and_then(directory);
    let thumbnail = thumbnail.and_then(|it| it.number(THUMBNAIL[0]).zip(it.number(THUMBNAIL[1])));
    for at in [Some(first), main.number(DETAILS)].into_iter().flatten() {
        rewrite_directory(exif, dialect, at.try_into().ok()?, transform)?;
    }
    if let Some((at, len)) = thumbnail.map(|(at, len)| (start + at as usize, len as usize)) {
        match whole.get_mut(at..at + len) {
            Some(bytes) if bytes.starts_with(&[0xff, 0xd8]) => bytes.fill(0),
            _ => return Some(()),
        }
        if at + len == whole.len() {
            whole.truncate(at);
        }
    }
    Some(())
}

/// Leaves out the stale entries, and the link to the thumbnail's directory.
fn rewrite_directory(
    exif: &mut [u8],
    dialect: Dialect,
    at: usize,
    transform: Transform,
) -> Option<()> {
    let short = if dialect.big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
    let (count, rest) = exif.get_mut(at..)?.split_at_mut_checked(2)?;
    let len = dialect.number(count) as usize * ENTRY_LEN;
    let room = rest.get_mut(..len + 4)?;
    let mut kept = Vec::new();
    for entry in room[..len].chunks(ENTRY_LEN) {
        let mut tag = dialect.number(&entry[..2]) as u16;
        if let Some([x, y]) =
            BY_AXIS.into_iter().find(|pair| transform.swaps_axes() && pair.contains(&tag))
        {
            tag = if tag == x { y } else { x };
        }
        if !STALE.contains(&tag) {
            kept.push((tag, [&short(tag), &entry[2..]].concat()));
        }
    }
    kept.sort();
    count.copy_from_slice(&short(kept.len() as u16));
    room.fill(0);
    room.chunks_exact_mut(ENTRY_LEN)
        .zip(kept)
        .for_each(|(slot, (_, entry))| slot.copy_from_slice(&entry));
    Some(())
}
