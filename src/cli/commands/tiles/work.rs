//! Seeing whether new maps would destroy an artist's work.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};

use crate::{cli::escape, files::name, tiles::tiled::old_map::OldMap};

/// `maps` and the tileset's `picture` are about to be written, the latter with this `content`.
pub fn refuse_to_destroy(maps: &[PathBuf], picture: &Path, content: &[u8]) -> Result<()> {
    let picture_name = escape::path(picture);
    let mut is_our_picture = false;
    for path in
        maps.iter().filter(|path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0))
    {
        let name = escape::path(path);
        match read(path) {
            Some(old) if !uses(path, &old, picture) => {
                bail!("{name} has a tileset other than {picture_name}, which would be lost; {CURE}")
            }
            Some(OldMap { has_additions: true, .. }) => bail!(
                "{name} has gained layers, objects or properties, which would be lost; {CURE}"
            ),
            Some(_) => is_our_picture = true,
            None => bail!("{name} is not a Tiled map, and would be lost; {CURE}"),
        }
    }
    if !picture.is_file() || fs::read(picture).is_ok_and(|old| old == content) {
        return Ok(());
    }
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
            && read(&path).is_some_and(|old| uses(&path, &old, picture))
        {
            others.push(escape::path(&path));
        }
    }
    others.sort();
    if !others.is_empty() {
        bail!(
            "{picture_name} would change, which spoils {}; cut all their images together, or {CURE}",
            others.join(", ")
        );
    } else if !is_our_picture {
        bail!("{picture_name} belongs to no map here, and would be lost; {CURE}");
    }
    Ok(())
}

const CURE: &str = "write elsewhere, or add --force";

fn read(path: &Path) -> Option<OldMap> {
    OldMap::read(fs::File::open(path).ok()?)
}

/// A map names its pictures from its own folder. The picture itself may have been deleted.
fn uses(path: &Path, map: &OldMap, picture: &Path) -> bool {
    let place = |path: &Path| {
        let folder = Path::new(".").join(path).with_file_name("").canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    map.pictures.iter().any(|name| place(&path.with_file_name(name)) == place(picture))
}
