//! Unpacking a `.zip` in memory. It is a stranger's input, so all that it claims is checked first.

use std::{
    io::{self, Cursor},
    path::Path,
};

use zip::ZipArchive;

use super::homework::{Flaw, Homework, is_litter};
use crate::judge::source::encoding::decode;

/// This bounds both an archive and all that it unpacks to.
pub const MOST_ARCHIVE_BYTES: u64 = 256 << 20;
pub const MOST_FILES: usize = 100_000;
/// A class's archive may hold a pupil's, and that one more.
pub const MOST_DEPTH: usize = 3;
/// One pupil's archive must leave room for the others'.
const MOST_INNER_BYTES: u64 = 32 << 20;
/// Each entry of an archive's directory starts with this.
const ENTRY_MARK: &[u8] = b"PK\x01\x02";

/// What an outermost archive has unpacked to so far, and how deep within it we are.
#[derive(Clone, Copy, Default)]
pub struct Room {
    used: u64,
    depth: usize,
}

pub fn unpack(homework: &mut Homework, path: &Path, bytes: &[u8]) -> Result<(), Flaw> {
    let outer = homework.room;
    if outer.depth == MOST_DEPTH {
        return Err(Flaw::DeepArchive);
    }
    // Even to open an archive takes memory for each entry.
    if bytes.windows(ENTRY_MARK.len()).filter(|it| *it == ENTRY_MARK).count() > MOST_FILES {
        return Err(Flaw::LargeArchive);
    }
    let unreadable = |error: zip::result::ZipError| Flaw::Unreadable(error.to_string());
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut entries, mut total) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        let name = decode(entry.name_raw()).replace('\\', "/");
        if name.starts_with('/') || name.split('/').any(|part| part == ".." || part.ends_with(':'))
        {
            return Err(Flaw::Outside(name));
        }
        // The path of each folder above it is kept too.
        let paths = (name.len() * name.matches('/').count()) as u64;
        total = total.saturating_add(entry.size()).saturating_add(paths);
        entries.push((index, name, entry.size(), entry.is_symlink()));
    }
    // Each outermost archive starts with all the room.
    let used = if outer.depth == 0 { 0 } else { outer.used };
    if total > MOST_ARCHIVE_BYTES - used || outer.depth > 0 && total > MOST_INNER_BYTES {
        return Err(Flaw::LargeArchive);
    }
    homework.room = Room { used: used + total, depth: outer.depth + 1 };
    for (index, name, len, is_link) in entries {
        let (mut own, mut parts) =
            (path.to_owned(), name.split('/').filter(|it| *it != ".").peekable());
        while let Some(part) = parts.next().filter(|it| !it.is_empty() && !is_litter(it)) {
            own.push(part);
            if parts.peek().is_some() {
                homework.add_folder(own.clone());
            } else if is_link {
                homework.refuse(own.clone(), Flaw::Link);
            } else {
                homework.add_file(own.clone(), len, || {
                    archive.by_index(index).map_err(io::Error::other)
                });
            }
        }
    }
    homework.room.depth = outer.depth;
    Ok(())
}
