//! Keeping EXIF true. It is changed where it stands, since a maker's notes break if they move.

use std::io::Cursor;

use image::metadata::Orientation;

use crate::{Transform, files::directory::Dialect};

/// Some writers keep this start of a JPEG segment, which is no part of EXIF.
const PREFIX: &[u8] = b"Exif\0\0";

/// These tags give the width and height, or where the subject is. Each has two spellings.
const STALE: [u16; 6] = [0x100, 0x101, 0xa002, 0xa003, 0x9214, 0xa214];
/// These give the resolution along each axis, of the picture and of the sensor.
const BY_AXIS: [[u16; 2]; 2] = [[0x11a, 0x11b], [0xa20e, 0xa20f]];
/// This points to a second directory, with the details of the photograph.
const DETAILS: u16 = 0x8769;
const THUMBNAIL_OFFSET: u16 = 0x201;
const THUMBNAIL_LEN: u16 = 0x202;
const ENTRY_LEN: usize = 12;

pub fn prefix_len(exif: &[u8]) -> usize {
    if exif.starts_with(PREFIX) { PREFIX.len() } else { 0 }
}

/// Returns the orientation, and sets it to upright.
pub fn take_orientation(exif: &mut [u8]) -> Option<Transform> {
    let start = prefix_len(exif);
    Transform::from_exif(Orientation::remove_from_exif_chunk(&mut exif[start..])?.to_exif())
}

/// Removes what `transform` makes untrue. It returns `None` if the EXIF is too damaged for that.
pub fn follow(whole: &mut Vec<u8>, transform: Transform) -> Option<()> {
    let start = prefix_len(whole);
    let exif = &mut whole[start..];
    let (dialect, first) = Dialect::read(&mut Cursor::new(&*exif)).ok()?;
    let directory = |at| dialect.directory(&mut Cursor::new(&*exif), at).ok();
    let main = directory(first)?;
    let thumbnail = Some(main.next).filter(|&at| at != 0).and_then(directory);
    let thumbnail =
        thumbnail.and_then(|it| it.number(THUMBNAIL_OFFSET).zip(it.number(THUMBNAIL_LEN)));
    for at in [Some(first), main.number(DETAILS)].into_iter().flatten() {
        rewrite_directory(exif, dialect, at.try_into().ok()?, transform)?;
    }
    if let Some((at, len)) = thumbnail {
        erase_thumbnail(whole, start + at as usize, len as usize);
    }
    Some(())
}

/// It can be cut off only if it comes last. Otherwise zeros keep all that follows in its place.
fn erase_thumbnail(whole: &mut Vec<u8>, at: usize, len: usize) {
    const JPEG_START: [u8; 2] = [0xff, 0xd8];
    let Some(bytes) = whole.get_mut(at..at + len).filter(|it| it.starts_with(&JPEG_START)) else {
        return;
    };
    bytes.fill(0);
    if at + len == whole.len() {
        whole.truncate(at);
    }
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
        if transform.swaps_axes()
            && let Some(&[x, y]) = BY_AXIS.iter().find(|pair| pair.contains(&tag))
        {
            tag = if tag == x { y } else { x };
        }
        if !STALE.contains(&tag) {
            kept.push((tag, [&short(tag), &entry[2..]].concat()));
        }
    }
    // Entries must stand in the order of their tags.
    kept.sort();
    count.copy_from_slice(&short(kept.len() as u16));
    room.fill(0);
    for (slot, (_, entry)) in room.chunks_exact_mut(ENTRY_LEN).zip(kept) {
        slot.copy_from_slice(&entry);
    }
    Some(())
}
