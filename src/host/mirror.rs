//! A stand-in for the user's current folder, in which a command can run without changing the real one.

use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use foldhash::HashSet;

use super::platform;

/// Every core has copies of its own, so they are bounded in size, number and sum.
const SMALL: u64 = 1 << 20;
const MOST_COPIES: usize = 4000;
const MOST_BYTES: u64 = 32 << 20;

/// Makes paths that start with `..` work. For a `home` of `/a/b`, this makes `root/a/b` and returns
/// it, while `root` gets a link to everything else in `/`, and `root/a` to everything else in `/a`.
pub fn folders_above(home: &Path, root: PathBuf) -> io::Result<PathBuf> {
    let mut mirror = root;
    for folder in Vec::from_iter(home.ancestors()).into_iter().rev() {
        let (Some(parent), Some(name)) = (folder.parent(), folder.file_name()) else { continue };
        link_entries(parent, &mirror, &[name.into()], false);
        mirror.push(name);
        fs::create_dir_all(&mirror)?;
    }
    Ok(mirror)
}

/// Gives `mirror` a link to each entry of `original` that it lacks, but some, and returns the names of the links.
/// What cannot be listed or linked is left out, since few commands will need it.
pub fn link_entries(
    original: &Path,
    mirror: &Path,
    except: &[OsString],
    worth_a_copy: bool,
) -> HashSet<OsString> {
    let mut linked = HashSet::default();
    let Ok(entries) = original.read_dir() else { return linked };
    for entry in entries.flatten() {
        let name = entry.file_name();
        let link = mirror.join(&name);
        let is_wanted = !except.contains(&name) && !link.exists();
        if is_wanted && platform::link(&entry.path(), &link, worth_a_copy).is_ok() {
            linked.insert(name);
        }
    }
    linked
}

/// A confined command cannot write through a link, so it gets copies of the smallest files to
/// overwrite. This returns their names.
pub fn copy_small_files(
    original: &Path,
    mirror: &Path,
    except: &[OsString],
) -> io::Result<HashSet<OsString>> {
    let entries = original.read_dir().into_iter().flatten().flatten();
    let mut files =
        Vec::from_iter(entries.filter_map(|it| Some((it.metadata().ok()?, it.file_name()))));
    files.retain(|(file, name)| file.is_file() && file.len() <= SMALL && !except.contains(name));
    files.sort_by_key(|(file, _)| file.len());
    let (mut copied, mut bytes) = (HashSet::default(), 0);
    for (file, name) in files.into_iter().take(MOST_COPIES) {
        bytes += file.len();
        // In a folder that others use too, a file may be theirs alone, or have gone by now.
        let Ok(mut content) = File::open(original.join(&name)) else { continue };
        if bytes <= MOST_BYTES {
            let mut copy = File::create(mirror.join(&name))?;
            io::copy(&mut content, &mut copy)?;
            // A tool such as `make` goes by the time.
            copy.set_modified(file.modified()?)?;
            copy.set_permissions(file.permissions())?;
            copied.insert(name);
        }
    }
    Ok(copied)
}
