//! Seeing whether new maps would destroy an artist's work.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{
    cli::escape,
    files::name,
    tiles::tiled::{old_map, seal},
};

const CURE: &str = "write elsewhere, or add --force";

/// `maps` are about to be written, each with the text for its number, and the tileset's `picture` with this `content`.
pub fn refuse_to_destroy(
    maps: &[PathBuf],
    text_of: impl Fn(usize) -> String,
    picture: &Path,
    content: &[u8],
) -> Result<()> {
    let mut picture_digests = Vec::new();
    for (number, path) in maps.iter().enumerate() {
        let Some(old) = read(path)? else { continue };
        // Git on Windows changes the line ends, and that is nobody's work.
        let old = String::from_utf8_lossy(&old).replace("\r\n", "\n");
        match seal::verify(&old) {
            Some(digest) => picture_digests.push(digest.to_owned()),
            // A map without a seal loses nothing if it says just what the new one does.
            None => ensure!(old == text_of(number), changed(path)),
        }
    }
    let Some(old) = read(picture)?.filter(|old| old != content) else { return Ok(()) };
    let others = other_users(picture, maps)?;
    ensure!(
        others.is_empty(),
        "{} would change, which spoils {}; cut all their images together, or {CURE}",
        escape::path(picture),
        others.join(", ")
    );
    ensure!(picture_digests.contains(&seal::digest(&old)), changed(picture));
    Ok(())
}

fn changed(path: &Path) -> String {
    let name = escape::path(path);
    format!(
        "{name} was edited, or has no digest to show that it was not, and would be lost; {CURE}"
    )
}

/// What a file holds, if anything.
fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let content = path.is_file().then(|| fs::read(path)).transpose();
    Ok(content.with_context(|| escape::path(path))?.filter(|it| !it.is_empty()))
}

/// The names of Tiled's files beside `picture` that use it, apart from `maps`.
fn other_users(picture: &Path, maps: &[PathBuf]) -> Result<Vec<String>> {
    let ours = Vec::from_iter(maps.iter().filter_map(|path| path.canonicalize().ok()));
    let mut others = Vec::new();
    for entry in Path::new(".").join(picture).with_file_name("").read_dir()? {
        let path = picture.with_file_name(entry?.file_name());
        let is_of_tiled = matches!(
            &*name::extension(&path),
            "tmx" | "tsx" | "tx" | "xml" | "tmj" | "tsj" | "json" | ""
        );
        if is_of_tiled
            && path.is_file()
            && path.canonicalize().is_ok_and(|it| !ours.contains(&it))
            && uses(&path, picture)
        {
            others.push(escape::path(&path));
        }
    }
    others.sort();
    Ok(others)
}

/// A map names its pictures from its own folder.
fn uses(path: &Path, picture: &Path) -> bool {
    let place = |path: &Path| {
        let folder = Path::new(".").join(path).with_file_name("").canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    let names = fs::File::open(path).ok().and_then(old_map::pictures).unwrap_or_default();
    names.iter().any(|name| place(&path.with_file_name(name)) == place(picture))
}
